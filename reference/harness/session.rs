//! An entry as the judge meets it: a program that prints, and then waits for a reply or ends.
//!
//! `launch/` does this with real processes, and the tests with a game in their own process.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;
use itertools::Itertools;

/// Bytes between two prompts. A right entry prints a few hundred at most.
pub const MOST_OUTPUT: usize = 65_536;

pub trait Program: Sync {
    fn launch(&self, mode: Mode) -> Result<Box<dyn Session + '_>>;

    /// How many launches are worth running side by side.
    fn at_once(&self) -> usize;

    /// Whether forked launches can stand in for real ones, as far as their first cards show.
    fn can_fork(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Default)]
pub struct Mode {
    /// Whether standard error is kept apart, so that a last error is not taken for the game.
    pub errors_apart: bool,
    /// Whether it may be forked from an interpreter that is already running.
    pub may_fork: bool,
    /// Whether the caller can tell a whole prompt from part of one, and will ask for more. A
    /// silence may then be reported as a wait.
    pub knows_prompts: bool,
}

/// One launch.
pub trait Session {
    /// Types `reply` and Enter, if there is one, and listens until the entry stops.
    fn next(&mut self, reply: Option<&str>) -> Result<Output>;

    /// Ends its input, and says whether it then exits.
    fn ends_with_its_input(&mut self) -> Result<bool>;
}

/// What a terminal has shown since the last reply.
#[derive(Clone)]
pub struct Output {
    pub text: String,
    pub stop: Stop,
    /// What came on standard error before a failure, if that is kept apart.
    pub error: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Waits,
    Exited(ExitStatus),
    ClosedItsOutput,
    /// It printed more than [`MOST_OUTPUT`].
    Flooded,
    TimedOut,
}

impl Stop {
    pub fn is_an_error(self) -> bool {
        matches!(self, Self::Exited(status) if !status.success())
    }
}

/// Does `work` for each number below `count`, on up to `at_once` threads, and keeps the order.
pub fn side_by_side<T: Send>(
    count: usize,
    at_once: usize,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take_turns = || -> Result<Vec<(usize, T)>> {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        numbers.take_while(|&number| number < count).map(|it| Ok((it, work(it)?))).collect()
    };
    let done: Vec<_> = std::thread::scope(|scope| {
        let others = (1..at_once.min(count)).map(|_| scope.spawn(take_turns)).collect_vec();
        let others = others.into_iter().map(|thread| thread.join().expect("no launch panics"));
        [take_turns()].into_iter().chain(others).flatten_ok().try_collect()
    })?;
    Ok(done.into_iter().sorted_by_key(|(number, _)| *number).map(|(_, it)| it).collect())
}
