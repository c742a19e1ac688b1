//! Holds an entry to one game: tries each ending, and then plays many rounds.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::chooser::Chooser;
use super::ending::{Ending, Terms};
use super::fairness::Fairness;
use super::live::Live;
use super::verdict::{Failure, Halt, Report, Verdict};
use crate::game::{Action, Card};
use crate::harness::launch::{CLOCK_TICK, Launcher, Variety};
use crate::harness::output_file::OutputFile;
use crate::text::wording::{Reply, Rounds, Strictness};

/// Enough to tell five decks from dealing with replacement.
pub const USUAL_ROUNDS: u64 = 50_000;
/// How far a run of the usual length goes on while cells of the table are unseen.
pub(super) const MOST_USUAL_ROUNDS: u64 = 400_000;
/// Weighing the shoe less often than each round lets the true fault pull ahead of similar ones.
pub(super) const ROUNDS_BETWEEN_WEIGHINGS: u64 = 500;
/// A fair shoe begins this many rounds in a row alike less than once in 10^10.
const MOST_REPEATS: u64 = 10;
const LEAST_TIME: Duration = Duration::from_secs(3);
/// The moves in the kind of round that is best to show as a sample.
const SAMPLE: [Reply; 2] = [Reply::Move(Action::Hit), Reply::Move(Action::Stay)];

pub struct Trial<'a> {
    pub terms: Terms<'a>,
    pub launcher: &'a Launcher<'a>,
    /// `None` for the usual length.
    pub rounds: Option<u64>,
    pub deadline: Instant,
    /// Whether a run of the usual length ends at the deadline.
    pub is_hurried: bool,
    pub progress: &'a ProgressBar,
}

/// What the launches have shown so far.
struct Tally<'a> {
    report: Report,
    fairness: Fairness,
    chooser: Chooser,
    save: Option<&'a mut OutputFile>,
    begun: u64,
    has_begun_the_last: bool,
    /// The last round's first cards, and how many rounds in a row had them before it.
    repeats: (Vec<Card>, u64),
    halt: Option<Halt>,
}

fn lock<'a, 'b>(tally: &'a Mutex<Tally<'b>>) -> MutexGuard<'a, Tally<'b>> {
    tally.lock().expect("no launch panics")
}

impl Trial<'_> {
    pub fn run(mut self, fairness: Fairness, save: Option<&mut OutputFile>) -> Result<Report> {
        let (game, chooser) = (self.terms.game, Chooser::new());
        let (begun, has_begun_the_last, repeats, halt) = Default::default();
        let mut report = Report::new(game, None);
        let plays_one = game.wording.rounds == Rounds::One;
        report.remarks.is_paced = plays_one && self.launcher.variety == Variety::EachSecond;
        // With two to a core, one runs while the other waits for the judge.
        let cores = std::thread::available_parallelism()?.get();
        let at_once = if plays_one && !report.remarks.is_paced { 2 * cores } else { 1 };
        self.deadline = self.deadline.max(Instant::now() + LEAST_TIME);

        let tally =
            Tally { report, fairness, chooser, save, begun, has_begun_the_last, repeats, halt };
        let tally = Mutex::new(tally);
        let keep = |played: Result<(), Halt>| {
            let mut tally = lock(&tally);
            tally.halt = tally.halt.take().or(played.err());
        };
        keep(self.try_endings(&tally));
        std::thread::scope(|scope| {
            (0..at_once).for_each(|_| drop(scope.spawn(|| keep(self.play_on(&tally)))));
        });

        let Tally { mut report, mut fairness, halt, .. } =
            tally.into_inner().expect("no launch panics");
        report.failure = match halt {
            Some(Halt::Error(error)) => return Err(error),
            Some(Halt::Failed(failure)) => Some(*failure),
            None => fairness.convict().map(|reason| Failure::new(Verdict::UnfairShoe, reason)),
        };
        report.shoe = fairness.findings();
        report.game.wording.reading.carries_shoe |= fairness.looks_carried();
        Ok(report)
    }

    /// A short game for each ending, so that a bad one is found at once.
    fn try_endings(&self, tally: &Mutex<Tally>) -> Result<(), Halt> {
        let rounds = self.terms.game.wording.rounds;
        let is_strict = self.terms.strictness == Strictness::Strict;
        let endings = [
            (Ending::Leave, rounds == Rounds::Ask),
            (Ending::EndOfInputAtMove, is_strict),
            (Ending::EndOfInputAfterRound, is_strict && rounds.have_a_prompt()),
        ];
        for (ending, _) in endings.into_iter().filter(|&(_, applies)| applies) {
            let (mut live, mut text) =
                (Live::new(&self.terms, self.launcher.start()?), String::new());
            let last = if rounds == Rounds::One { 1 } else { 3 };
            for number in 1..=last {
                let played =
                    self.play(&mut live, number, (number == last).then_some(ending), tally);
                text += live.shown();
                if matches!(&played, Err(Halt::Failed(failure)) if failure.is_in_a_game()) {
                    lock(tally).save(&text)?;
                }
                played?;
            }
        }
        Ok(())
    }

    fn play(
        &self,
        live: &mut Live,
        number: u64,
        ending: Option<Ending>,
        tally: &Mutex<Tally>,
    ) -> Result<(), Halt> {
        live.play(number, ending, |round, decision| {
            let Tally { chooser, report, .. } = &mut *lock(tally);
            chooser.choose(round, decision, &report.coverage)
        })
    }

    /// Plays until the tally is full: one long game, or else launch after launch.
    fn play_on(&self, tally: &Mutex<Tally>) -> Result<(), Halt> {
        let rounds = self.terms.game.wording.rounds;
        let (mut running, mut number) = (None::<Live>, 0);
        while let Some(is_last) = self.begin_round(tally) {
            let live = match running.take() {
                Some(live) if rounds != Rounds::One => live,
                old => {
                    let usual_spaces = old.map(|old| old.usual_spaces).unwrap_or_default();
                    let mut live = Live::new(&self.terms, self.launcher.start()?);
                    (live.usual_spaces, number) = (usual_spaces, 0);
                    live
                }
            };
            let live = running.insert(live);
            number += 1;
            let played = self.play(live, number, is_last.then_some(Ending::Leave), tally);
            let mut tally = lock(tally);
            let is_no_game =
                matches!(&played, Err(Halt::Failed(failure)) if !failure.is_in_a_game());
            if tally.halt.is_none() && !is_no_game {
                tally.save(live.shown())?;
                tally.save(match rounds {
                    Rounds::One if !live.shown().ends_with('\n') => "\n",
                    Rounds::Endless | Rounds::Pause if is_last => "^C\n",
                    _ => "",
                })?;
            }
            let counted = played.and_then(|()| tally.count(live));
            tally.halt = tally.halt.take().or(counted.err());
            self.show_progress(&tally.report);
        }
        Ok(())
    }

    /// `None` if no more rounds are wanted, and else whether this is the last.
    fn begin_round(&self, tally: &Mutex<Tally>) -> Option<bool> {
        let mut tally = lock(tally);
        if tally.halt.is_some() || tally.has_begun_the_last {
            return None;
        }
        tally.begun += 1;
        let is_paced = tally.report.remarks.is_paced;
        if is_paced {
            std::thread::sleep(CLOCK_TICK);
        }
        let usual = if tally.report.coverage.is_whole() { USUAL_ROUNDS } else { MOST_USUAL_ROUNDS };
        let is_hurried = is_paced || self.is_hurried && self.rounds.is_none();
        tally.has_begun_the_last = tally.begun >= self.rounds.unwrap_or(usual)
            || is_hurried && Instant::now() > self.deadline;
        Some(tally.has_begun_the_last)
    }

    fn show_progress(&self, report: &Report) {
        if Some(report.rounds) > self.progress.length() {
            self.progress.set_length(report.rounds);
            self.progress.set_message("(looking for the last cells)");
        }
        self.progress.set_position(report.rounds);
    }
}

impl Tally<'_> {
    fn save(&mut self, text: &str) -> Result<()> {
        self.save.as_mut().map_or(Ok(()), |file| file.write(text))
    }

    fn count(&mut self, live: &Live) -> Result<(), Halt> {
        let (report, played) = (&mut self.report, &live.ways[0].played);
        report.rounds += 1;
        report.coverage.see_what_is_certain(&live.ways);
        report.remarks.before =
            report.remarks.before.take().or_else(|| live.remarks.before.clone());
        report.remarks.error = report.remarks.error.take().or_else(|| live.remarks.error.clone());
        if !report.sample.iter().filter_map(|turn| turn.reply).take(2).eq(SAMPLE) {
            report.sample = live.turns.clone();
        }
        self.fairness.weigh(&live.ways);

        // An entry that takes its seed from the clock for each round deals alike for a second.
        let first_cards = &played.cards[..2];
        let count = if self.repeats.0 == first_cards { self.repeats.1 + 1 } else { 0 };
        self.repeats = (first_cards.into(), count);
        let reason = if count < MOST_REPEATS {
            report
                .rounds
                .is_multiple_of(ROUNDS_BETWEEN_WEIGHINGS)
                .then(|| self.fairness.convict())
                .flatten()
        } else if std::mem::replace(&mut report.remarks.is_paced, true) {
            Some("round after round begins with the same cards".to_owned())
        } else {
            self.fairness.forget();
            (self.repeats.1, report.rounds) = (0, report.rounds.saturating_sub(count).max(1));
            None
        };
        reason.map_or(Ok(()), |reason| Err(Failure::new(Verdict::UnfairShoe, reason).into()))
    }
}
