//! Judges a running entry: plays it at a terminal, and tests its text, its shoe and its ending.

mod chooser;
pub(super) mod explain;
mod fairness;
mod referee;
pub mod report;
mod trial;
mod verdict;
mod worded;

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

pub use self::chooser::Chooser;
pub use self::fairness::{Fairness, Finding, ShoeTest};
pub use self::referee::{Heard, Next, Referee, Seen, replay};
use self::trial::{PROGRESS_STEPS, Trial};
pub use self::verdict::{Dialogue, Failure, Halt, Report, Verdict};
pub use self::worded::Terms;
use super::entry::{Entry, Prepared};
use super::launch::{Guard, Interrupted, Launcher, Variety};
use super::learn::learn;
use super::output_file::OutputFile;
use super::own_lines::OwnLines;
use super::session::{Mode, Output, Program, Stop};
use crate::game::{Action, RuleSet, Rules, Shoe};
use crate::text::game::Game;
use crate::text::wording::{Key, Rounds, Strictness, Wording};

/// So many launches in a row all end on a blackjack less than once in 10^10.
const MOST_BLACKJACKS: usize = 8;
const UNSET_CLOCK: &str =
    "its seed is a clock that the judge cannot set, so it deals alike for a second at a time";

pub struct Settings {
    /// `None` to play until all is decided.
    pub rounds: Option<u64>,
    pub timeout: Duration,
    /// For a wording that is pinned. One that is learnt is always taken leniently.
    pub strictness: Strictness,
    pub save: Option<OutputFile>,
    pub shows_progress: bool,
}

pub struct Judge<'a> {
    entry: &'a Entry,
    settings: Settings,
    progress: ProgressBar,
    /// Whether launches deal alike, so that only one long game is of any use.
    is_one_launch: bool,
}

/// Fails only if the entry cannot be started, the game cannot be saved, or a signal arrives.
pub fn judge(entry: &Entry, settings: Settings, guard: &Guard) -> Result<Report> {
    let mut judge = Judge::new(entry, settings)?;
    let runnable = match entry.prepare(guard)? {
        Prepared::Runs(runnable) => runnable,
        Prepared::DidNotCompile(said) => {
            return judge.halted(Failure::new(Verdict::DidNotCompile, said).into());
        }
    };
    let mut launcher = match Launcher::new(&runnable, guard, judge.settings.timeout) {
        Ok(launcher) => launcher,
        Err(error) => return judge.halted(error.into()),
    };
    let plays_one = entry.game.wording.rounds == Rounds::One;
    let failure = match launcher.variety {
        Variety::Never => {
            Some(Failure::new(Verdict::SameEveryRun, "every launch printed the same"))
        }
        Variety::EachSecond if !entry.is_pinned() => {
            Some(Failure::new(Verdict::CannotFollow, UNSET_CLOCK))
        }
        Variety::EachSecond if plays_one && judge.settings.rounds.is_none() => {
            Some(Failure::new(Verdict::Undecided, UNSET_CLOCK))
        }
        _ => None,
    };
    judge.is_one_launch = launcher.variety == Variety::EachSecond;
    launcher.is_paced = judge.is_one_launch && plays_one;
    let mut report = match failure {
        Some(failure) => judge.halted(failure.into())?,
        None => judge.play(&launcher)?,
    };
    report.notes.extend((launcher.is_paced && report.rounds > 0).then(|| UNSET_CLOCK.into()));
    Ok(Report { rand: runnable.rand.clone(), ..report })
}

impl<'a> Judge<'a> {
    pub fn new(entry: &'a Entry, settings: Settings) -> Result<Self> {
        let progress = if settings.shows_progress {
            ProgressBar::new(PROGRESS_STEPS)
        } else {
            ProgressBar::hidden()
        };
        progress.set_style(ProgressStyle::with_template("{bar:12} {wide_msg}")?);
        Ok(Self { entry, settings, progress, is_one_launch: false })
    }

    pub fn play(&mut self, program: &dyn Program) -> Result<Report> {
        let report = match self.entry.is_pinned() {
            true => self
                .hold_to(program, &self.entry.game, self.settings.strictness)
                .map_err(Halt::Error),
            false => self.learn_and_hold(program),
        };
        self.progress.finish_and_clear();
        report.or_else(|halt| self.halted(halt))
    }

    /// The report on an entry that was stopped before any round could be counted.
    fn halted(&self, halt: Halt) -> Result<Report> {
        let game = &self.entry.game;
        let dialogue = if self.entry.is_pinned() { Dialogue::Worded } else { Dialogue::Unknown };
        with_halt(Report::new(game, dialogue, Fairness::new(game, false, false, 1)), Some(halt))
    }

    fn hold_to(
        &mut self,
        program: &dyn Program,
        game: &Game,
        strictness: Strictness,
    ) -> Result<Report> {
        let (terms, mode) =
            (Terms::new(game, strictness), Mode { knows_prompts: true, ..Mode::default() });
        let may_carry = !self.entry.is_pinned() || game.wording.reading.carries_shoe;
        let start = |trials| {
            let shoe = Fairness::new(game, game.wording.hides_dealers_cards(), may_carry, trials);
            Report::new(game, Dialogue::Worded, shoe)
        };
        self.trial(program, &game.wording, &|| Box::new(terms.referee()), mode, start)
    }

    fn trial<'b>(
        &mut self,
        program: &'b dyn Program,
        wording: &'b Wording,
        referee: &'b (dyn Fn() -> Box<dyn Referee + 'b> + Sync),
        mode: Mode,
        start: impl Fn(u8) -> Report,
    ) -> Result<Report> {
        let Settings { rounds, strictness, ref mut save, .. } = self.settings;
        let is_strict = self.entry.is_pinned() && strictness == Strictness::Strict;
        let at_once = if self.is_one_launch || save.is_some() { 1 } else { program.at_once() };
        let may_fork = wording.rounds == Rounds::One && at_once > 1 && program.can_fork();
        let mut run = |may_fork_now| {
            let (mode, progress) = (Mode { may_fork: may_fork_now, ..mode }, &self.progress);
            let referee = &|| -> Box<dyn Referee> { referee() };
            let trial =
                Trial { program, wording, referee, mode, is_strict, rounds, at_once, progress };
            let (report, halt) = trial.run(start(1 + u8::from(may_fork)), save.as_mut());
            with_halt(report, halt)
        };
        // Nothing is held against an entry that was not seen in real launches.
        let is_final = |it: &Report| it.failure.as_ref().is_none_or(|it| it.reason == INTERRUPTED);
        match may_fork.then(|| run(true)) {
            Some(Ok(report)) if is_final(&report) => Ok(report),
            _ => run(false),
        }
    }

    fn learn_and_hold(&mut self, program: &dyn Program) -> Result<Report, Halt> {
        self.progress.set_message("Working out the dialogue");
        let (opening, offers_double) = first_look(program)?;
        if offers_double && self.entry.rules.is_none_or(|set| set == RuleSet::Extra) {
            return Ok(self.hold_to_extra(program)?);
        } else if self.entry.rules == Some(RuleSet::Extra) {
            let reason = "it learns no words for double and split but the sample's";
            return Err(Failure::new(Verdict::CannotFollow, reason)
                .in_round(1, opening.text)
                .into());
        }
        let learnt = learn(self.entry, program, &opening.text)?;
        let (reader, own) = (&learnt.reader, &learnt.reader.game);
        let terms = Terms::new(own, Strictness::Lenient);
        let is_the_samples = own.wording.has_the_samples_texts()
            && learnt.recordings.iter().all(|it| replay(&mut terms.referee(), it).is_ok());
        let start = |trials| {
            let dialogue = if is_the_samples {
                Dialogue::Worded
            } else {
                Dialogue::Learnt(learnt.texts.clone())
            };
            let mut report = Report::new(
                own,
                dialogue,
                Fairness::new(own, learnt.hides_dealers_cards, true, trials),
            );
            report.notes.extend(own.wording.ends_by_error.then(|| "it ends by an error".into()));
            report
        };
        Ok(match reader.first_problem(&learnt.recordings) {
            Some(failure) => with_halt(start(1), Some(Halt::Failed(failure)))?,
            None => self.trial(
                program,
                &own.wording,
                &|| Box::new(reader.referee()),
                learnt.mode,
                start,
            )?,
        })
    }

    /// Double and split are followed only in the sample's words, so a line in others is no fault.
    fn hold_to_extra(&mut self, program: &dyn Program) -> Result<Report> {
        let game = self.entry.files.game_with(
            Rules::EXTRA,
            Shoe::FIVE_DECKS,
            self.entry.table.as_ref(),
        )?;
        let mut report = self.hold_to(program, &game, Strictness::Lenient)?;
        if let Some(failure @ Failure { verdict: Verdict::WrongOutput, .. }) = &mut report.failure
            && let Some(difference) = failure.round.as_ref().and_then(|it| it.difference.as_ref())
            && !difference
                .actual
                .iter()
                .all(|line| line.len() < 2 || OwnLines::of(&game.wording).include(line))
        {
            failure.verdict = Verdict::CannotFollow;
        }
        Ok(report)
    }
}

const INTERRUPTED: &str = "it was interrupted";

fn with_halt(report: Report, halt: Option<Halt>) -> Result<Report> {
    let failure = match halt {
        Some(Halt::Error(error)) if error.downcast_ref().is_some_and(Interrupted::is_ctrl_c) => {
            Some(Failure::new(Verdict::Undecided, INTERRUPTED))
        }
        Some(Halt::Error(error)) => return Err(error),
        Some(Halt::Failed(failure)) => Some(*failure),
        None => None,
    };
    Ok(Report { failure, ..report })
}

/// What a launch prints before it first waits, and whether the sample's menu then offers to double.
fn first_look(program: &dyn Program) -> Result<(Output, bool), Halt> {
    let [hit, double] = [Action::Hit, Action::Double]
        .map(|it| Wording::default().template(Key::Menu(it)).to_string());
    let mut last = None;
    for _ in 0..MOST_BLACKJACKS {
        let mut session = program.launch(Mode::default())?;
        let first = session.next(None)?;
        let second = (first.stop == Stop::Waits && first.text.contains(&hit))
            .then(|| session.next(Some("h")));
        match (first.stop, second.transpose()?) {
            (_, Some(second)) if second.text.contains(&hit) => {
                return Ok((first, second.text.contains(&double)));
            }
            (Stop::Waits, None) => return Ok((first, false)),
            (Stop::Waits | Stop::Exited(_), _) => last = Some(first),
            _ => return Err(Failure::of_stop(&first).in_round(1, first.text).into()),
        }
    }
    match last.expect("it was launched") {
        first if first.stop == Stop::Waits => Ok((first, false)),
        first => Err(Failure::of_stop(&first).in_round(1, first.text).into()),
    }
}
