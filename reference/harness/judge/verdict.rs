//! What the judge found.

use std::fmt;

use blackjack::game::Rules;

use super::fairness::Fairness;
use super::{Finding, ShoeTest};
use crate::harness::coverage::Coverage;
use crate::harness::difference::Difference;
use crate::text::replay::Played;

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
        })
    }
}

pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// The round at fault, where one round is.
    pub round: Option<Difference>,
    /// Whether a lenient judge would get past it.
    pub is_excusable: bool,
}

impl Failure {
    pub fn new(verdict: Verdict, reason: String) -> Self {
        Self { verdict, reason, round: None, is_excusable: false }
    }

    /// Whether the entry dealt a card before it failed.
    pub fn is_in_a_game(&self) -> bool {
        self.round.as_ref().is_some_and(|it| it.round > 1 || !it.played.cards.is_empty())
    }
}

pub struct Report {
    pub failure: Option<Failure>,
    pub rounds: u64,
    pub coverage: Coverage,
    pub shoe: Vec<(ShoeTest, Finding)>,
    /// A short round that the entry played.
    pub sample: Played,
}

impl Report {
    /// For an entry that has not played yet.
    pub fn new(rules: Rules) -> Self {
        let (coverage, shoe) = (Coverage::new(rules), Fairness::new().findings());
        Self { failure: None, rounds: 0, coverage, shoe, sample: Played::default() }
    }
}
