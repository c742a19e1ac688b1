//! Plays an entry under a referee: a few short games, and then rounds until all is decided.

use std::sync::{Mutex, MutexGuard};

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;

use super::chooser::Chooser;
use super::fairness::{Counts, Finding};
use super::referee::{Next, Referee, Seen};
use super::verdict::{Failure, Halt, Report, Verdict};
use crate::game::{Action, Card};
use crate::harness::output_file::OutputFile;
use crate::harness::session::{Mode, Program, side_by_side};
use crate::text::dialogue::Turn;
use crate::text::numbers::counted;
use crate::text::wording::{Reply, Rounds, Wording};

/// A right entry is decided long before this.
const MOST_ROUNDS: u64 = 1_000_000;
/// Looking at the evidence less often than each round lets the true fault pull ahead of similar ones.
const ROUNDS_BETWEEN_LOOKS: u64 = 250;
/// A fair shoe begins this many rounds in a row alike less than once in 10^10.
const MOST_REPEATS: u64 = 12;
/// The replies of the kind of round that is best to show as a sample, and how often one is tried for.
const SAMPLE: [Reply; 2] = [Reply::Move(Action::Hit), Reply::Move(Action::Stay)];
const TRIES_FOR_A_SAMPLE: usize = 8;
const ROUNDS_BEFORE_AN_ENDING: usize = 3;
pub const PROGRESS_STEPS: u64 = 1000;

pub struct Trial<'a> {
    pub program: &'a dyn Program,
    /// It has the replies, and what a launch plays.
    pub wording: &'a Wording,
    pub referee: &'a (dyn Fn() -> Box<dyn Referee + 'a> + Sync),
    pub mode: Mode,
    /// Whether it must end at end of input.
    pub is_strict: bool,
    /// `None` to play until all is decided.
    pub rounds: Option<u64>,
    /// How many launches are played side by side.
    pub at_once: usize,
    pub progress: &'a ProgressBar,
}

/// What one launch is for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Sample,
    Leaving,
    EndOfInputAtMove,
    EndOfInputAfterRound,
    /// Only these rounds are counted.
    Rounds,
}

/// What the launches have shown so far.
struct Tally<'a> {
    report: Report,
    save: Option<&'a mut OutputFile>,
    halt: Option<Halt>,
    is_full: bool,
}

/// What carries over from one round to the next on one thread.
struct Player {
    chooser: Chooser,
    last_round: Counts,
    first_cards: Vec<Card>,
    /// How many rounds in a row have begun with those.
    repeats: u64,
}

fn lock<'a, 'b>(tally: &'a Mutex<Tally<'b>>) -> MutexGuard<'a, Tally<'b>> {
    tally.lock().expect("no launch panics")
}

impl Trial<'_> {
    /// Adds what it finds to `report`. The halt is what ended it early, if anything did.
    pub fn run(&self, report: Report, save: Option<&mut OutputFile>) -> (Report, Option<Halt>) {
        let tally = Mutex::new(Tally { report, save, halt: None, is_full: false });
        let player = |seed| Player {
            chooser: Chooser::new(seed as u64),
            last_round: Counts::default(),
            first_cards: Vec::new(),
            repeats: 0,
        };
        let play = |purpose, player: &mut Player| {
            if lock(&tally).halt.is_none()
                && let Err(halt) = self.play(purpose, player, &tally)
            {
                lock(&tally).halt.get_or_insert(halt);
            }
        };
        let rounds = self.wording.rounds;
        let endings = [
            (Purpose::Leaving, rounds == Rounds::Ask),
            (Purpose::EndOfInputAtMove, self.is_strict),
            (Purpose::EndOfInputAfterRound, self.is_strict && rounds.have_a_prompt()),
        ];
        endings
            .into_iter()
            .filter(|&(_, applies)| applies)
            .for_each(|(it, _)| play(it, &mut player(0)));
        for _ in 0..TRIES_FOR_A_SAMPLE {
            if !lock(&tally).report.sample.iter().filter_map(|turn| turn.reply).eq(SAMPLE) {
                play(Purpose::Sample, &mut player(0));
            }
        }
        let played = side_by_side(self.at_once, self.at_once, |seed| {
            let mut player = player(seed);
            while lock(&tally).wants_more() {
                play(Purpose::Rounds, &mut player);
            }
            Ok(())
        });
        let Tally { mut report, halt, .. } = tally.into_inner().expect("no launch panics");
        let halt = halt.or(played.err().map(Halt::Error)).or_else(|| match report.shoe.convict() {
            Some(reason) => Some(Failure::new(Verdict::UnfairShoe, reason).into()),
            None if self.rounds.is_some() || report.is_decided() => None,
            None => Some(Failure::new(Verdict::Undecided, "more rounds would hardly tell").into()),
        });
        (report, halt)
    }

    fn play(
        &self,
        purpose: Purpose,
        player: &mut Player,
        tally: &Mutex<Tally>,
    ) -> Result<(), Halt> {
        let mode = Mode { may_fork: self.mode.may_fork && purpose == Purpose::Rounds, ..self.mode };
        let (mut session, mut referee) = (self.program.launch(mode)?, (self.referee)());
        let (mut turns, mut reply, mut finished) = (Vec::<Turn>::new(), None, 0);
        loop {
            let output = session.next(reply.take().map(|reply| self.wording.reply(reply)))?;
            let (heard, tally) = (referee.hear(&output), &mut *lock(tally));
            let is_in_a_game = finished > 0 || !turns.is_empty();
            let heard = match heard {
                Ok(heard) if matches!(heard.next, Next::MoreText) => continue,
                Ok(heard) => heard,
                Err(failure) => {
                    turns.push(Turn { text: output.text, reply: None });
                    tally.save(self.wording, if is_in_a_game { &turns } else { &[] }, "")?;
                    return Err(Halt::Failed(failure));
                }
            };
            let notes = &mut tally.report.notes;
            notes
                .extend(heard.note.filter(|note| !notes.iter().any(|old| old[..10] == note[..10])));
            finished += heard.rounds.len();
            for seen in heard.rounds.iter().filter(|_| purpose == Purpose::Rounds) {
                self.count(seen, player, tally)?;
            }
            let is_done = match purpose {
                Purpose::Rounds => !tally.wants_more(),
                Purpose::Sample => finished > 0,
                _ => finished >= ROUNDS_BEFORE_AN_ENDING || self.wording.rounds == Rounds::One,
            };
            let is_rounds_end = !heard.rounds.is_empty();
            reply = match (&heard.next, purpose) {
                (Next::Move(_), Purpose::EndOfInputAtMove)
                | (Next::Again, Purpose::EndOfInputAfterRound)
                    if is_done =>
                {
                    let failure = Failure::new(Verdict::DidNotStop, "it ran on at end of input");
                    let failure = Failure { is_excusable: true, ..failure };
                    return if session.ends_with_its_input()? {
                        Ok(())
                    } else {
                        Err(failure.into())
                    };
                }
                (_, Purpose::Sample) if is_done => None,
                (Next::Move(_), Purpose::Sample) => Some(SAMPLE[turns.len().min(1)]),
                (Next::Move(_), _) if is_done && is_rounds_end => None,
                (Next::Move(ways), _) => {
                    Some(Reply::Move(player.chooser.choose(ways, &tally.report.coverage)))
                }
                (Next::Again, _) if !is_done || purpose == Purpose::EndOfInputAtMove => {
                    Some(Reply::Yes)
                }
                (Next::Again, _) => Some(Reply::No).filter(|_| self.wording.rounds == Rounds::Ask),
                _ => None,
            };
            let is_open = !output.text.is_empty() && !output.text.ends_with('\n');
            turns.push(Turn { text: output.text, reply });
            if purpose == Purpose::Rounds && (is_rounds_end || reply.is_none()) {
                let end = match heard.next {
                    Next::End if is_open => "\n",
                    Next::Move(_) | Next::Again if reply.is_none() => "^C\n",
                    _ => "",
                };
                tally.save(self.wording, &std::mem::take(&mut turns), end)?;
            }
            match reply {
                Some(reply) => referee.replied(reply),
                None if purpose == Purpose::Sample => break tally.report.sample = turns,
                None => break,
            }
        }
        Ok(())
    }

    fn count(&self, seen: &Seen, player: &mut Player, tally: &mut Tally) -> Result<(), Failure> {
        if !tally.wants_more() {
            return Ok(());
        }
        let report = &mut tally.report;
        report.rounds += 1;
        report.coverage.see_what_is_certain(&seen.decisions);
        report.shoe.weigh(seen, &mut player.last_round);

        let first_cards = &seen.cards[0][..2];
        player.repeats = if player.first_cards == first_cards { player.repeats + 1 } else { 0 };
        player.first_cards = first_cards.into();
        if player.repeats == MOST_REPEATS {
            let reason = "round after round begins with the same cards, as if each took its seed from the clock";
            return Err(Failure::new(Verdict::Undecided, reason));
        }
        let is_a_look = report.rounds.is_multiple_of(ROUNDS_BETWEEN_LOOKS);
        if let Some(reason) = is_a_look.then(|| report.shoe.convict()).flatten() {
            return Err(Failure::new(Verdict::UnfairShoe, reason));
        }
        tally.is_full = report.rounds == self.rounds.unwrap_or(MOST_ROUNDS)
            || self.rounds.is_none() && report.is_decided();
        if report.rounds.is_multiple_of(ROUNDS_BETWEEN_LOOKS / 10) && !self.progress.is_hidden() {
            self.show_progress(report);
        }
        Ok(())
    }

    fn show_progress(&self, Report { rounds, coverage, shoe, .. }: &Report) {
        let of_cells = coverage.seen() as f64 / coverage.cells() as f64;
        let share =
            self.rounds.map_or(shoe.progress().min(of_cells), |all| *rounds as f64 / all as f64);
        let tests = shoe
            .findings()
            .into_iter()
            .filter(|(_, it)| *it != Finding::Pass)
            .map(|(it, _)| it.to_string());
        let cells = (!coverage.is_whole())
            .then(|| counted((coverage.cells() - coverage.seen()) as u64, "cell"));
        self.progress.set_position((share * PROGRESS_STEPS as f64) as u64);
        self.progress
            .set_message(format!("{rounds} rounds. To decide: {}", tests.chain(cells).join(", ")));
    }
}

impl Tally<'_> {
    fn wants_more(&self) -> bool {
        self.halt.is_none() && !self.is_full
    }

    fn save(&mut self, wording: &Wording, turns: &[Turn], end: &str) -> Result<()> {
        let Some(file) = &mut self.save else { return Ok(()) };
        let typed =
            |turn: &Turn| turn.reply.map_or(String::new(), |it| format!("{}\n", wording.reply(it)));
        file.write(&(turns.iter().map(|turn| turn.text.clone() + &typed(turn)).join("") + end))
    }
}
