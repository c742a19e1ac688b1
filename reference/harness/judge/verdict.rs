//! What the judge found.

use std::fmt;

use super::fairness::Fairness;
use crate::harness::coverage::Coverage;
use crate::harness::difference::Difference;
use crate::harness::session::{MOST_OUTPUT, Output, Stop};
use crate::text::dialogue::Turn;
use crate::text::game::Game;
use crate::text::io::Status;
use crate::text::legend::Texts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongOutput,
    UnfairShoe,
    SameEveryRun,
    TimedOut,
    Crashed,
    TooMuchOutput,
    DidNotStop,
    DidNotCompile,
    // With these two, the entry may be right or wrong.
    CannotFollow,
    Undecided,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongOutput => "wrong output",
            Self::UnfairShoe => "unfair shoe",
            Self::SameEveryRun => "same every run",
            Self::TimedOut => "timed out",
            Self::Crashed => "crashed",
            Self::TooMuchOutput => "too much output",
            Self::DidNotStop => "did not stop",
            Self::DidNotCompile => "did not compile",
            Self::CannotFollow => "cannot follow",
            Self::Undecided => "undecided",
        })
    }
}

/// Why an entry did not pass.
pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// The round in question, where one round is.
    pub round: Option<Box<FailedRound>>,
    /// Whether a lenient judge would get past it.
    pub is_excusable: bool,
}

pub struct FailedRound {
    /// Counted from 1 in each launch.
    pub number: u64,
    /// As the terminal showed it.
    pub text: String,
    /// Where there is a wording to compare it with.
    pub difference: Option<Difference>,
}

impl Failure {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), round: None, is_excusable: false }
    }

    /// For an entry that has stopped where the game should go on.
    pub fn of_stop(output: &Output) -> Self {
        match output.stop {
            Stop::Exited(status) if !status.success() => {
                Self::new(Verdict::Crashed, status.to_string())
            }
            Stop::Exited(_) => {
                Self::new(Verdict::WrongOutput, "it exited before the game was over")
            }
            Stop::ClosedItsOutput => Self::new(Verdict::Crashed, "it closed its output"),
            Stop::Flooded => Self::new(
                Verdict::TooMuchOutput,
                format!("more than {MOST_OUTPUT} bytes with no wait for a reply"),
            ),
            Stop::Waits | Stop::TimedOut => Self::new(
                Verdict::TimedOut,
                "no prompt within --timeout: it hangs, has left out a line, or has not flushed its prompt",
            ),
        }
    }

    pub fn in_round(self, number: u64, text: String) -> Self {
        Self { round: Some(Box::new(FailedRound { number, text, difference: None })), ..self }
    }
}

/// What brings the judging to an early end.
pub enum Halt {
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

pub struct Report {
    /// What the entry was held to.
    pub game: Game,
    pub dialogue: Dialogue,
    pub failure: Option<Failure>,
    pub rounds: u64,
    pub coverage: Coverage,
    pub shoe: Fairness,
    /// A launch's first round, with a hit and a stay.
    pub sample: Vec<Turn>,
    pub notes: Vec<String>,
    /// The version of `rand` that it was built with.
    pub rand: Option<String>,
}

/// How much is known of an entry's words.
pub enum Dialogue {
    Unknown,
    /// They are those of the game's wording.
    Worded,
    Learnt(Texts),
}

impl Report {
    /// For an entry that has not played yet.
    pub(super) fn new(game: &Game, dialogue: Dialogue, shoe: Fairness) -> Self {
        let (failure, rounds, sample, notes, rand) = Default::default();
        let coverage = Coverage::new(game.rules);
        Self { game: game.clone(), dialogue, failure, rounds, coverage, shoe, sample, notes, rand }
    }

    /// Whether every cell has been seen, and every suspect cleared.
    pub fn is_decided(&self) -> bool {
        self.coverage.is_whole() && self.shoe.is_cleared()
    }

    pub fn texts(&self) -> Option<&Texts> {
        if let Dialogue::Learnt(texts) = &self.dialogue { Some(texts) } else { None }
    }

    pub fn status(&self) -> Status {
        match self.failure.as_ref().map(|failure| failure.verdict) {
            None => Status::Fine,
            Some(Verdict::CannotFollow | Verdict::Undecided) => Status::BadInput,
            Some(_) => Status::Differs,
        }
    }
}
