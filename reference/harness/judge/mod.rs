//! Judges a running entry: plays it at a terminal, and tests its text, its shoe and its ending.

mod chooser;
mod diagnosis;
mod ending;
mod fairness;
mod live;
#[cfg(test)]
mod power;
pub mod report;
mod trial;
mod verdict;

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use self::ending::Terms;
use self::fairness::Fairness;
pub use self::fairness::{BEYOND_THE_TESTS, Finding, ShoeTest};
use self::trial::{ROUNDS_BETWEEN_WEIGHINGS, Trial, USUAL_ROUNDS};
pub use self::verdict::{Failure, Report, Verdict};
use super::entry::{Entry, Prepared};
use super::launch::{Guard, Launcher, Variety};
use super::learn::{Learner, Lesson, NO_ONE_WORDING};
use super::output_file::OutputFile;
use super::own_lines::OwnLines;
use crate::text::game::Game;
use crate::text::wording::{Rounds, Strictness, Wording};

/// With the last round and the report, a verdict then takes less than a minute.
const USUAL_TIME: Duration = Duration::from_secs(52);
/// How often a wording is learnt again, with a round that it did not fit.
const MOST_LESSONS: usize = 16;

pub struct Settings {
    /// `None` for the usual length.
    pub rounds: Option<u64>,
    pub timeout: Duration,
    /// For a wording that is pinned. One that is learnt is always taken leniently.
    pub strictness: Strictness,
    pub save: Option<OutputFile>,
    pub shows_progress: bool,
}

/// Fails only if the entry cannot be started, the game cannot be saved, or a signal arrives.
pub fn judge(entry: &Entry, settings: Settings, guard: &Guard) -> Result<Report> {
    let started = Instant::now();
    let program = match entry.prepare()? {
        Prepared::Runs(program) => program,
        Prepared::DidNotCompile(said) => {
            return Ok(Report::new(&entry.game, Some(Failure::new(Verdict::DidNotCompile, said))));
        }
    };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds {msg}")?;
    let progress =
        if settings.shows_progress { ProgressBar::no_length() } else { ProgressBar::hidden() };
    let is_launched_often = !entry.is_pinned() || entry.game.wording.rounds == Rounds::One;
    let launcher = &Launcher::new(&program.command, guard, settings.timeout, is_launched_often)?;
    let (progress, deadline) = (progress.with_style(style), started + USUAL_TIME);
    let mut judge = Judge { entry, launcher, settings, progress, deadline, weighed_trials: 0 };
    let report = match launcher.variety {
        Variety::Never => {
            let failure = Failure::new(Verdict::SameEveryRun, "every launch printed the same");
            Ok(Report::new(&entry.game, Some(failure)))
        }
        _ if entry.is_pinned() => judge.hold_to(&entry.game),
        _ => judge.learn_and_hold(),
    };
    judge.progress.finish_and_clear();
    Ok(Report { rand: program.rand, ..report? })
}

struct Judge<'a> {
    entry: &'a Entry,
    launcher: &'a Launcher<'a>,
    settings: Settings,
    progress: ProgressBar,
    deadline: Instant,
    /// Earlier trials that went on long enough to have a chance of convicting the shoe.
    weighed_trials: i32,
}

impl Judge<'_> {
    fn hold_to(&mut self, game: &Game) -> Result<Report> {
        let Settings { rounds, timeout, strictness, ref mut save, .. } = self.settings;
        let is_pinned = self.entry.is_pinned();
        self.progress.set_length(rounds.unwrap_or(USUAL_ROUNDS));
        self.progress.set_message("");
        let strictness = if is_pinned { strictness } else { Strictness::Lenient };
        let terms = Terms { game, own_lines: OwnLines::of(&game.wording), strictness, timeout };
        let is_hurried =
            game.wording.rounds == Rounds::One || !is_pinned && game.wording != Wording::default();
        let (launcher, deadline, progress) = (self.launcher, self.deadline, &self.progress);
        let fairness = Fairness::new(game, is_pinned).after_trials(self.weighed_trials);
        let trial = Trial { terms, launcher, rounds, deadline, is_hurried, progress };
        let report = trial.run(fairness, save.as_mut())?;
        self.weighed_trials += i32::from(report.rounds >= ROUNDS_BETWEEN_WEIGHINGS);
        Ok(report)
    }

    /// A round that does not fit is the entry's fault only if no wording explains it, and the
    /// wording that explains most of the others has a place for each of its lines.
    fn learn_and_hold(&mut self) -> Result<Report> {
        self.progress.set_length(USUAL_ROUNDS);
        self.progress.set_message("(working out the dialogue)");
        let mut learner = Learner::new(self.entry, self.launcher)?;
        let mut lesson = learner.first_lesson()?;
        for _ in 0..MOST_LESSONS {
            if let Some(doubt) = lesson.doubt.clone() {
                return Ok(cannot_follow(&lesson, doubt, learner.unplaced(&lesson)));
            }
            let report = self.hold_to(&lesson.game)?;
            let round = match &report.failure {
                Some(Failure { round: Some(round), .. }) if learner.has_met_a_prompt() => round,
                None if let Some(reason) = lesson.reservation() => {
                    return Ok(cannot_follow(&lesson, reason.into(), learner.unplaced(&lesson)));
                }
                _ => return Ok(report),
            };
            if let Some(better) = learner.with_round(&lesson, round)? {
                lesson = better;
                continue;
            }
            return Ok(match learner.excuse(&lesson, round) {
                Some((reason, unplaced)) => cannot_follow(&lesson, reason.into(), unplaced),
                None => report,
            });
        }
        Ok(cannot_follow(&lesson, NO_ONE_WORDING.into(), learner.unplaced(&lesson)))
    }
}

fn cannot_follow(lesson: &Lesson, reason: String, unplaced: Vec<String>) -> Report {
    Report::new(
        &lesson.game,
        Some(Failure { unplaced, ..Failure::new(Verdict::CannotFollow, reason) }),
    )
}
