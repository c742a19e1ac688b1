//! Works out a wording from an entry's play. `docs/judge.md` gives the method.
//!
//! In order: `probe` finds the replies, `example` records rounds, `syntax` cuts them into words and
//! values, `player` and `dealer` give each value a meaning (`slots`), and `vocabulary` picks one
//! text for each key. `search` tries that under each reading, and `lexicon` holds words to what
//! they say. `excuse` keeps a poor wording from failing a right entry.

mod dealer;
mod example;
mod excuse;
mod lexicon;
mod manner;
mod player;
mod probe;
mod search;
mod slots;
mod syntax;
mod vocabulary;

use anyhow::Result;
use itertools::{Itertools, iproduct};

use self::example::Example;
use self::excuse::{has_misread_reply, remarks_in, strange_lines, without_line};
use self::lexicon::may_lack_blackjack;
use self::manner::Manner;
use self::probe::Prober;
use super::difference::FailedRound;
use super::entry::Entry;
use super::launch::Launcher;
use super::own_lines::OwnLines;
use crate::game::{Aces, Action, Deal, DealerStays, RuleSet, Rules, Shoe};
use crate::text::game::Game;
use crate::text::wording::{Key, Reading, TableKind, Wording};

/// The share of the recorded rounds that a wording must explain before any is called a fault.
const ENOUGH: f64 = 0.75;
const MOST_UNPLACED: usize = 8;
pub const NO_ONE_WORDING: &str = "no one wording fits all its rounds";

#[derive(Clone)]
pub struct Lesson {
    /// With the wording that was learnt, or the best draft of one.
    pub game: Game,
    /// Why it is only a draft.
    pub doubt: Option<String>,
    /// Whether it explains every round that was recorded.
    fits_all: bool,
    /// Whether every wording was tried. If not, a better one may exist.
    is_thorough: bool,
}

impl Lesson {
    /// Why an entry that has kept to this wording in every round still cannot pass.
    pub fn reservation(&self) -> Option<&'static str> {
        if !self.fits_all {
            Some(NO_ONE_WORDING)
        } else if may_lack_blackjack(&self.game.wording) {
            Some("a blackjack's result has a value that it cannot explain, as if the dealer drew")
        } else {
            None
        }
    }
}

pub struct Learner<'a> {
    entry: &'a Entry,
    prober: Prober<'a>,
    /// These two are empty until the sample's wording has failed.
    manner: Option<Manner>,
    examples: Vec<Example>,
    /// Those that a round has failed under.
    earlier: Vec<Lesson>,
}

impl<'a> Learner<'a> {
    pub fn new(entry: &'a Entry, launcher: &'a Launcher<'a>) -> Result<Self> {
        let (manner, examples, earlier) = Default::default();
        Ok(Self { entry, prober: Prober::new(launcher)?, manner, examples, earlier })
    }

    /// If not, there is nothing to learn from, and the entry fails under any wording.
    pub fn has_met_a_prompt(&self) -> bool {
        self.prober.has_met_a_prompt()
    }

    /// The sample's wording if that fits, and else one that is worked out.
    pub fn first_lesson(&mut self) -> Result<Lesson> {
        let examples = self.prober.examples_of_the_sample()?;
        let sets =
            RuleSet::GOLFED.iter().filter(|&&set| self.entry.rules.is_none_or(|it| it == set));
        let games = sets.filter_map(|set| self.game(set.rules(), Wording::default()));
        let scored = games.map(|game| (examples.iter().filter(|it| it.fits(&game)).count(), game));
        match scored.min_by_key(|it| examples.len() - it.0) {
            Some((count, game)) if count as f64 >= ENOUGH * examples.len() as f64 => Ok(Lesson {
                game,
                doubt: None,
                fits_all: count == examples.len(),
                is_thorough: true,
            }),
            _ if !self.has_met_a_prompt() => Ok(self.draft(None)),
            _ => self.learn(),
        }
    }

    /// Another wording than that of `old`, if there is one that explains this round too.
    pub fn with_round(&mut self, old: &Lesson, round: &FailedRound) -> Result<Option<Lesson>> {
        if old.game.rules.allow(Action::Split) {
            return Ok(None);
        }
        self.record()?;
        let Some(manner) = &self.manner else { return Ok(None) };
        let example = manner.example_of(round);
        // A wording that was bent to explain a faulty round must not get a right one blamed.
        let is_new = |it: &&Lesson| it.game != old.game && example.fits(&without_frame(&it.game));
        let earlier = self.earlier.iter().find(is_new).cloned();
        self.earlier.push(old.clone());
        self.examples.push(example);
        let new = self.learn()?;
        if !new.is_thorough || self.improves_on(old, &new) {
            return Ok(Some(new));
        } else if earlier.is_some() || old.game.wording == Wording::default() {
            return Ok(earlier);
        }
        // An unlucky set of rounds can teach a poor wording, so a second set has its say.
        let manner = self.manner.as_ref().expect("it was needed for the example");
        let from_judge = self.examples.iter().filter(|it| it.is_from_judge).cloned();
        self.examples = self.prober.examples(manner)?.into_iter().chain(from_judge).collect();
        let second = self.learn()?;
        Ok(self.improves_on(old, &second).then_some(second))
    }

    /// Whether `new` explains each round that the judge has stumbled on.
    fn improves_on(&self, old: &Lesson, new: &Lesson) -> bool {
        let bare = without_frame(&new.game);
        let explains = self.examples.iter().filter(|it| it.is_from_judge).all(|it| it.fits(&bare));
        explains && new.doubt.is_none() && new.game != old.game
    }

    /// Lines of the recorded rounds that the lesson has no text for. Failing those, a round that
    /// it does not explain.
    pub fn unplaced(&self, lesson: &Lesson) -> Vec<String> {
        let (bare, own_lines) = (without_frame(&lesson.game), OwnLines::of(&lesson.game.wording));
        let misfits = self.examples.iter().filter(|example| !example.fits(&bare));
        let lines = misfits.flat_map(|example| &example.turns).flat_map(|turn| turn.text.lines());
        let first = self.prober.first_text().lines().filter(|_| self.examples.is_empty());
        let lines = lines.chain(first).filter(|line| !line.trim().is_empty());
        let strange = lines.clone().filter(|line| !own_lines.include(line)).unique().collect_vec();
        let shown = if strange.is_empty() { lines.collect() } else { strange };
        shown.into_iter().take(MOST_UNPLACED).map(String::from).collect()
    }

    /// Why a failed round leaves it open whether the entry is at fault, with the lines in question.
    pub fn excuse(
        &self,
        lesson: &Lesson,
        round: &FailedRound,
    ) -> Option<(&'static str, Vec<String>)> {
        let is_first_turn = round.difference.round == 1 && round.turns.len() == 1;
        let is_banner = |line: &str| is_first_turn && self.prober.has_in_banner(line);
        let strange = strange_lines(round, &lesson.game.wording, is_banner);
        if !strange.is_empty() {
            let shown = strange.into_iter().take(MOST_UNPLACED).collect();
            return Some(("some of its lines fit no wording", shown));
        }
        let (manner, bare) = (self.manner.as_ref()?, without_frame(&lesson.game));
        let example = Some(manner.example_of(round)).filter(|it| !it.fits(&bare))?;
        let is_spare = |line: &String| {
            let examples = self.examples.iter().map(|it| without_line(it, line)).collect_vec();
            let best = search::best(&examples, &self.readings(manner), self.file_name());
            best.is_some_and(|(game, _)| examples.iter().all(|it| it.fits(&game)))
        };
        if let Some(line) = remarks_in(&example, &bare.wording).into_iter().find(is_spare) {
            return Some(("it prints a line in only some rounds", vec![line.trim_end().into()]));
        }
        let reason = "a reply seems to hit at some prompts and to stay at others";
        has_misread_reply(example, &bare).then_some((reason, Vec::new()))
    }

    fn file_name(&self) -> Option<&'a str> {
        self.entry.file.as_ref()?.path.file_name()?.to_str()
    }

    fn record(&mut self) -> Result<()> {
        if self.manner.is_none() {
            self.manner = self.prober.manner()?;
            let examples = self.manner.as_ref().map(|manner| self.prober.examples(manner));
            self.examples = examples.transpose()?.unwrap_or_default();
        }
        Ok(())
    }

    fn learn(&mut self) -> Result<Lesson> {
        self.record()?;
        let Some(manner) = &self.manner else {
            return Ok(self.draft(Some("none of the usual replies hits while another stays")));
        };
        let Some((mut game, is_thorough)) =
            search::best(&self.examples, &self.readings(manner), self.file_name())
        else {
            return Ok(
                self.draft(Some("it cannot find the cards or the totals in what the entry prints"))
            );
        };
        let (fitting, all) =
            (self.examples.iter().filter(|it| it.fits(&game)).count(), self.examples.len());
        let doubt = match game.wording.check(game.rules) {
            _ if (fitting as f64) < ENOUGH * all as f64 => {
                Some(format!("the best wording that it found explains {fitting} of {all} rounds"))
            }
            _ if !is_thorough => Some("it ran out of time to look for a wording".to_owned()),
            checked => {
                checked.err().map(|error| format!("in the best wording that it found, {error}"))
            }
        };
        lexicon::hold_to_meanings(&mut game.wording);
        manner.frame(&mut game.wording);
        Ok(Lesson { game, doubt, fits_all: fitting == all, is_thorough })
    }

    fn draft(&self, doubt: Option<&str>) -> Lesson {
        let mut game = self.entry.game.clone();
        if let Some(manner) = &self.manner {
            game.wording = manner.blank_wording();
        }
        Lesson { game, doubt: doubt.map(String::from), fits_all: true, is_thorough: true }
    }

    /// A game with no texts yet for each reading. Where two explain the same rounds, the first is
    /// the narrower: a dealer who stays on 18 could also pass for one who stays on 17.
    fn readings(&self, manner: &Manner) -> Vec<Game> {
        let readings = iproduct!(
            [Aces::AlwaysEleven, Aces::OneOrEleven].map(Some),
            [Deal::OneCard, Deal::TwoCards].map(Some),
            [DealerStays::On18, DealerStays::OnAny17].map(Some),
            [TableKind::Chart, TableKind::Best].map(Some)
        );
        let game = |(aces, deal, dealer_stays, table)| {
            let mut wording = manner.blank_wording();
            wording.reading = Reading { aces, dealer_stays, deal, table, carries_shoe: false };
            let game = self.game(Rules::STANDARD, wording)?;
            let is_pinned_to =
                |set: RuleSet| Reading { deal, ..Reading::default() }.of(set.rules()) == game.rules;
            self.entry.rules.is_none_or(is_pinned_to).then_some(game)
        };
        readings.filter_map(game).collect()
    }

    /// `None` if the entry's own table is not one for these rules.
    fn game(&self, rules: Rules, wording: Wording) -> Option<Game> {
        let mut game = Game::new(rules, Shoe::FIVE_DECKS, wording).ok()?;
        if let Some(file) = &self.entry.table {
            game.table = file.written_over(game.table).ok()?;
        }
        Some(game)
    }
}

/// An example has no greeting, and no text from between two rounds.
fn without_frame(game: &Game) -> Game {
    let mut bare = game.clone();
    bare.wording.remove(Key::Greeting);
    bare
}
