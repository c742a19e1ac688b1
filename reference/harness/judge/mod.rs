//! Judges a running entry: plays it at a terminal, and tests its text, its shoe and its ending.

mod diagnosis;
mod ending;
mod fairness;
mod live;
#[cfg(test)]
mod power;
mod process;
mod replies;
mod signals;
#[cfg(target_os = "linux")]
mod strays;
mod terminal;
mod timer;
mod verdict;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use blackjack::game::{Action, Card};
use itertools::Itertools;

use self::ending::Ending;
use self::fairness::Fairness;
pub use self::fairness::{BEYOND_THE_TESTS, Finding, ShoeTest};
use self::live::{Live, Stop};
pub use self::signals::Interrupted;
use self::signals::Signals;
pub use self::verdict::{Failure, Report, Verdict};
use super::cursor::Strictness;
use super::difference::{Difference, MOST_LINES_AFTER};
use super::follower::follow_round;
use crate::text::dialogue::Game;
use crate::text::replay::{Played, Replies};
use crate::text::wording::Reply;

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
/// The replies in the kind of round that is best to show as a sample.
const SAMPLE: [Reply; 3] = [Reply::Move(Action::Hit), Reply::Move(Action::Stay), Reply::Yes];

pub struct Trial<'a> {
    pub game: &'a Game,
    pub command: &'a [OsString],
    /// `None` for the usual length.
    pub rounds: Option<u64>,
    pub timeout: Duration,
    pub strictness: Strictness,
}

/// Is told how the judging goes.
pub trait Observer {
    /// The long game has come to this many rounds.
    fn progress(&mut self, rounds: u64);

    /// More lines of the long game, or of a short one that has failed.
    fn save(&mut self, text: &str) -> Result<()>;
}

/// Fails only if the entry cannot be started, the game cannot be saved, or a signal arrives.
pub fn judge(trial: &Trial, observer: &mut dyn Observer) -> Result<Report> {
    let (signals, report) = (Signals::catch()?, Report::new(trial.game.rules));
    let mut judge = Judge { trial, observer, signals, report };
    match judge.short_games().and_then(|()| judge.long_game()) {
        Ok(()) => {}
        Err(Halt::Failed(failure)) => judge.report.failure = Some(*failure),
        Err(Halt::Error(error)) => return Err(error),
    }
    Ok(judge.report)
}

enum Halt {
    Failed(Box<Failure>),
    Error(anyhow::Error),
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

struct Judge<'a> {
    trial: &'a Trial<'a>,
    observer: &'a mut dyn Observer,
    signals: Signals,
    report: Report,
}

impl Judge<'_> {
    /// Tries each ending, and compares the cards of the launches.
    fn short_games(&mut self) -> Result<(), Halt> {
        let endings: &[Ending] = match self.trial.strictness {
            Strictness::Strict => {
                &[Ending::No, Ending::EndOfInputAtMove, Ending::EndOfInputAfterRound]
            }
            Strictness::Lenient => &[Ending::No, Ending::No],
        };
        let launches: Vec<_> = endings.iter().map(|&it| self.short_game(it)).try_collect()?;
        if !launches.iter().all_equal() {
            return Ok(());
        }
        std::thread::sleep(CLOCK_TICK);
        if launches[0] != self.short_game(Ending::No)? {
            return Ok(());
        }
        let cards = launches[0].iter().take(10).join(",");
        let reason = format!("every launch dealt the same cards: {cards},…");
        Err(Failure::new(Verdict::SameEveryRun, reason).into())
    }

    /// Returns the cards. The replies depend on nothing else, so equal shoes give equal games.
    fn short_game(&mut self, ending: Ending) -> Result<Vec<Card>, Halt> {
        let mut live = Live::start(self.trial, &self.signals, self.report.coverage.clone())?;
        let last = SHORT_GAME_ROUNDS + u64::from(ending == Ending::EndOfInputAtMove);
        let (mut cards, mut text) = (Vec::new(), String::new());
        for number in 1..=last {
            let played = play(&mut live, number, (number == last).then_some(ending));
            text += &shown(&live);
            match played {
                Ok(played) if number <= SHORT_GAME_ROUNDS => cards.extend(played.cards),
                Ok(_) => {}
                Err(Halt::Failed(failure)) if failure.is_in_a_game() => {
                    return self
                        .observer
                        .save(&text)
                        .map_err(Halt::Error)
                        .and(Err(Halt::Failed(failure)));
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok(cards)
    }

    fn long_game(&mut self) -> Result<(), Halt> {
        let mut live = Live::start(self.trial, &self.signals, self.report.coverage.clone())?;
        let mut fairness = Fairness::new();
        let played = self.play_to_the_end(&mut live, &mut fairness);
        (self.report.coverage, self.report.shoe) = (live.coverage, fairness.findings());
        played
    }

    fn play_to_the_end(&mut self, live: &mut Live, fairness: &mut Fairness) -> Result<(), Halt> {
        loop {
            let number = self.report.rounds + 1;
            let is_last = match self.trial.rounds {
                Some(rounds) => number == rounds,
                None if live.coverage.is_whole() => number >= USUAL_ROUNDS,
                None => number == MOST_USUAL_ROUNDS,
            };
            let played = play(live, number, is_last.then_some(Ending::No));
            self.observer.save(&shown(live))?;
            let played = played?;
            fairness.weigh(&played.cards);
            if self.report.sample.replies != SAMPLE {
                self.report.sample = played;
            }
            self.report.rounds = number;
            self.observer.progress(number);
            if (is_last || number.is_multiple_of(ROUNDS_BETWEEN_WEIGHINGS))
                && let Some(reason) = fairness.convict()
            {
                return Err(Failure::new(Verdict::UnfairShoe, reason).into());
            }
            if is_last {
                return Ok(());
            }
        }
    }
}

/// Plays one round. With an `ending` it is the last, and the entry must then stop.
fn play(live: &mut Live, number: u64, ending: Option<Ending>) -> Result<Played, Halt> {
    let game = live.trial.game;
    live.begin_round(ending);
    let followed = follow_round(game, number, live);
    let ended = match followed.end {
        Ok(true) => Ok(()),
        Ok(false) => ending::after_no(live),
        Err(Stop::InputEnds) => ending::at_end_of_input(live),
        Err(stop) => Err(stop),
    };
    let Err(stop) = ended else { return Ok(followed.played) };
    let failure = diagnosis::diagnose(live, stop)?;
    let wrong_line = live.cursor.line;
    let lines = live.terminal.lines_from(0).take(wrong_line + MOST_LINES_AFTER);
    let actual = lines.map(String::from).collect();
    let round = Difference::new(game, number, followed.played, Replies::Shown, actual, wrong_line);
    Err(Failure { round: Some(round), ..failure }.into())
}

fn shown(live: &Live) -> String {
    live.terminal.lines_from(0).flat_map(|line| [line, "\n"]).collect()
}
