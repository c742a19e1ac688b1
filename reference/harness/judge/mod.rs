//! Judges a running entry: plays it at a terminal, and tests its text, its shoe and its ending.

mod fairness;
mod live;
#[cfg(test)]
mod power;
mod process;
mod replies;
mod verdict;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use blackjack::game::Card;

use self::fairness::Fairness;
pub use self::fairness::{Finding, ShoeTest};
use self::live::{Ending, Live, Stop};
pub use self::process::Interrupted;
use self::process::Signals;
pub use self::verdict::{Failure, Report, Verdict};
use super::coverage::Coverage;
use super::difference::Difference;
use super::follower::Follower;
use crate::text::dialogue::Game;

/// Enough to tell five decks from dealing with replacement.
pub const USUAL_ROUNDS: u64 = 50_000;
/// How far a run of the usual length goes on while cells of the table are unseen.
const MOST_USUAL_ROUNDS: u64 = 400_000;
/// At four cards or more a round, a fair shoe deals the same twice less than once in 10^10.
const SHORT_GAME_ROUNDS: u64 = 6;
/// Long enough for a seed taken from the clock's seconds to change.
const CLOCK_TICK: Duration = Duration::from_millis(1100);
/// Weighing the shoe less often than each round lets the true fault pull ahead of similar ones.
const ROUNDS_BETWEEN_WEIGHINGS: u64 = 500;

pub struct Trial<'a> {
    pub game: &'a Game,
    pub command: &'a [OsString],
    /// `None` for the usual length.
    pub rounds: Option<u64>,
    pub timeout: Duration,
    pub save: Option<PathBuf>,
}

/// Fails only if the entry cannot be started, `save` cannot be written, or a signal arrives.
pub fn judge(trial: &Trial, progress: &dyn Fn(u64)) -> Result<Report> {
    let mut judge = Judge {
        trial,
        signals: Signals::catch()?,
        coverage: Coverage::new(trial.game.rules),
        fairness: Fairness::new(),
        rounds: 0,
    };
    let failure = match judge.short_games().and_then(|()| judge.long_game(progress)) {
        Ok(()) => None,
        Err(Halt::Failed(failure)) => Some(*failure),
        Err(Halt::Error(error)) => return Err(error),
    };
    let (rounds, coverage) = (judge.rounds, judge.coverage);
    Ok(Report { failure, rounds, coverage, shoe: judge.fairness.findings() })
}

enum Halt {
    Failed(Box<Failure>),
    Error(anyhow::Error),
}

impl Halt {
    fn failed(verdict: Verdict, reason: String) -> Self {
        Self::Failed(Box::new(Failure { verdict, reason, round: None }))
    }
}

struct Judge<'a> {
    trial: &'a Trial<'a>,
    signals: Signals,
    coverage: Coverage,
    fairness: Fairness,
    /// Finished in the long game.
    rounds: u64,
}

impl Judge<'_> {
    /// Ends the input at each kind of prompt, and compares the cards of the launches.
    fn short_games(&mut self) -> Result<(), Halt> {
        let first = self.short_game(Ending::EndOfInputAtMove)?;
        if first != self.short_game(Ending::EndOfInputAfterRound)? {
            return Ok(());
        }
        std::thread::sleep(CLOCK_TICK);
        if first != self.short_game(Ending::EndOfInputAfterRound)? {
            return Ok(());
        }
        let cards: Vec<String> = first.iter().take(10).map(Card::to_string).collect();
        let reason = format!("three launches all dealt the same cards: {},…", cards.join(","));
        Err(Halt::failed(Verdict::SameEveryRun, reason))
    }

    /// Returns the cards. The replies depend on nothing else, so equal shoes give equal games.
    fn short_game(&mut self, ending: Ending) -> Result<Vec<Card>, Halt> {
        let mut coverage = Coverage::new(self.trial.game.rules);
        let live = Live::start(self.trial, &self.signals).map_err(Halt::Error)?;
        let mut follower = Follower::new(live, &mut coverage);
        let mut cards = Vec::new();
        let played = loop {
            let last = follower.round + u64::from(ending != Ending::EndOfInputAtMove);
            let ending = (last >= SHORT_GAME_ROUNDS).then_some(ending);
            let played = play(self.trial.game, &mut follower, ending);
            if follower.round <= SHORT_GAME_ROUNDS {
                cards.extend(&follower.cards);
            }
            if played.is_err() || ending.is_some() {
                break played;
            }
        };
        played.map(|()| cards)
    }

    fn long_game(&mut self, progress: &dyn Fn(u64)) -> Result<(), Halt> {
        let live = Live::start(self.trial, &self.signals).map_err(Halt::Error)?;
        let mut follower = Follower::new(live, &mut self.coverage);
        loop {
            let next = self.rounds + 1;
            let is_last = match self.trial.rounds {
                Some(rounds) => next == rounds,
                None if follower.coverage.is_whole() => next >= USUAL_ROUNDS,
                None => next == MOST_USUAL_ROUNDS,
            };
            play(self.trial.game, &mut follower, is_last.then_some(Ending::No))?;
            self.fairness.weigh(&follower.cards);
            self.rounds = next;
            progress(next);
            if (is_last || next.is_multiple_of(ROUNDS_BETWEEN_WEIGHINGS))
                && let Some(reason) = self.fairness.convict()
            {
                return Err(Halt::failed(Verdict::UnfairShoe, reason));
            }
            if is_last {
                return Ok(());
            }
        }
    }
}

/// Plays one round. With an `ending` it is the last, and the entry must then stop.
fn play(game: &Game, follower: &mut Follower<Live>, ending: Option<Ending>) -> Result<(), Halt> {
    follower.source.begin_round(ending);
    let played = match follower.follow_round(game) {
        Ok(true) => Ok(()),
        Ok(false) => follower.source.expect_exit(),
        Err(Stop::InputEnded) => follower.source.expect_stop_at_end_of_input(),
        Err(stop) => Err(stop),
    };
    let failed = played.err().map(|stop| follower.source.diagnose(stop)).transpose();
    follower.source.save_round().map_err(Halt::Error)?;
    let Some((verdict, reason)) = failed.map_err(Halt::Error)? else { return Ok(()) };
    let difference = Difference::new(game, follower.round, follower.source.round_lines());
    let round = Some((follower.round, difference));
    Err(Halt::Failed(Box::new(Failure { verdict, reason, round })))
}
