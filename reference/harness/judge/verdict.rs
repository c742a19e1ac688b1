//! What the judge found.

use std::fmt;

use super::{Finding, ShoeTest};
use crate::harness::coverage::Coverage;
use crate::harness::difference::Difference;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongOutput,
    UnfairShoe,
    SameEveryRun,
    TimedOut,
    Crashed,
    TooMuchOutput,
    DidNotStop,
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
        })
    }
}

pub struct Failure {
    pub verdict: Verdict,
    pub reason: String,
    /// The round at fault and its number, where one round is.
    pub round: Option<(u64, Difference)>,
}

pub struct Report {
    pub failure: Option<Failure>,
    pub rounds: u64,
    pub coverage: Coverage,
    pub shoe: Vec<(ShoeTest, Finding)>,
}
