//! What the judge found.

use super::fairness::{Fairness, Finding, ShoeTest};
use crate::harness::coverage::Coverage;
use crate::harness::difference::FailedRound;
use crate::text::dialogue::Turn;
use crate::text::game::Game;
use crate::text::io::Status;
use std::fmt;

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
    /// The entry may be right or wrong.
    CannotFollow,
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
        })
    }
}

/// Why an entry did not pass.
pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// The round at fault, where one round is.
    pub round: Option<FailedRound>,
    /// Whether a lenient judge would get past it.
    pub is_excusable: bool,
    /// Lines that no text of the wording accounts for.
    pub unplaced: Vec<String>,
}

impl Failure {
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self {
            verdict,
            reason: reason.into(),
            round: None,
            is_excusable: false,
            unplaced: Vec::new(),
        }
    }

    /// Whether the entry dealt a card before it failed.
    pub(super) fn is_in_a_game(&self) -> bool {
        let difference = self.round.as_ref().map(|round| &round.difference);
        difference.is_some_and(|it| it.round > 1 || !it.played.cards.is_empty())
    }
}

/// What brings the judging to an early end.
pub(super) enum Halt {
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

/// What the site allows, and what weakens a pass.
#[derive(Clone, Default)]
pub struct Remarks {
    /// The first line before the game.
    pub before: Option<String>,
    /// How a launch ended, if by an error.
    pub error: Option<String>,
    /// Whether the judge had to wait for the clock before each deal.
    pub is_paced: bool,
}

pub struct Report {
    /// What the entry was held to.
    pub game: Game,
    pub failure: Option<Failure>,
    pub rounds: u64,
    pub coverage: Coverage,
    pub shoe: Vec<(ShoeTest, Finding)>,
    /// A short round that the entry played.
    pub sample: Vec<Turn>,
    pub remarks: Remarks,
    /// The version of `rand` that it was built with.
    pub rand: Option<String>,
}

impl Report {
    /// For an entry that has not played yet.
    pub(super) fn new(game: &Game, failure: Option<Failure>) -> Self {
        let (coverage, shoe) = (Coverage::new(game.rules), Fairness::new(game, true).findings());
        let (rounds, sample, remarks, rand) = Default::default();
        Self { game: game.clone(), failure, rounds, coverage, shoe, sample, remarks, rand }
    }

    pub fn status(&self) -> Status {
        match self.failure.as_ref().map(|failure| failure.verdict) {
            None => Status::Fine,
            Some(Verdict::CannotFollow) => Status::BadInput,
            Some(_) => Status::Differs,
        }
    }
}
