//! Starts an entry, as often as the judge or the learner asks.

mod clock;
mod idle;
mod process;
mod signals;
mod spawn;
#[cfg(target_os = "linux")]
mod strays;
mod terminal;
mod timer;

use std::ffi::OsString;
use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use self::clock::FalseClock;
pub(super) use self::process::Heard;
use self::process::Process;
pub use self::signals::{Guard, Interrupted};
pub(super) use self::terminal::{LAST_WORDS, MOST_OUTPUT, Terminal};
pub(super) use self::timer::Timer;

/// Long enough for a seed taken from the clock's seconds to change.
pub(super) const CLOCK_TICK: Duration = Duration::from_millis(1100);
/// How many launches are started together, to see whether they deal alike. Two will do for an
/// entry that is launched only a few times in all.
const LAUNCHES_AT_ONCE: [usize; 2] = [2, 8];
/// A fair shoe deals the same first cards again after each of these less than once in 10^5.
const TICKS_COMPARED: usize = 5;

/// How the deal changes from one launch to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variety {
    EachLaunch,
    /// The seed is a clock that the judge cannot set.
    EachSecond,
    Never,
}

pub(super) struct Launcher<'a> {
    command: &'a [OsString],
    guard: &'a Guard,
    /// The longest wait for a prompt.
    pub timeout: Duration,
    clock: Option<FalseClock>,
    pub variety: Variety,
}

/// What a launch printed for some replies.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Recording {
    /// The text before each reply that it lived to take, and the text after the last.
    pub turns: Vec<String>,
    /// `None` if it was still running.
    pub status: Option<ExitStatus>,
}

impl Recording {
    pub fn has_failed(&self) -> bool {
        self.status.is_some_and(|status| !status.success())
    }

    /// Whether it printed something, and then waited.
    pub fn has_prompted(&self) -> bool {
        let first = &self.turns[0];
        (self.turns.len() > 1 || self.status.is_none()) && (1..MOST_OUTPUT).contains(&first.len())
    }
}

impl<'a> Launcher<'a> {
    /// Finds out whether the entry's seed is the clock. If so, each launch gets a time of its own.
    pub fn new(
        command: &'a [OsString],
        guard: &'a Guard,
        timeout: Duration,
        is_launched_often: bool,
    ) -> Result<Self> {
        let at_once = LAUNCHES_AT_ONCE[usize::from(is_launched_often)];
        let mut launcher =
            Self { command, guard, timeout, clock: None, variety: Variety::EachLaunch };
        if !launcher.deals_alike(at_once)? {
            return Ok(launcher);
        }
        launcher.clock = FalseClock::build();
        if launcher.clock.is_none() || launcher.deals_alike(at_once)? {
            launcher.clock = None;
            launcher.variety = launcher.variety_over_time()?;
        }
        Ok(launcher)
    }

    fn deals_alike(&self, at_once: usize) -> Result<bool> {
        let launches: Vec<Recording> = std::thread::scope(|scope| {
            let started = (0..at_once).map(|_| scope.spawn(|| self.record(&[]))).collect_vec();
            started.into_iter().map(|it| it.join().expect("no launch panics")).try_collect()
        })?;
        let deals = launches.iter().map(|launch| &launch.turns).unique().count();
        // A launch that ends with no prompt may have been dealt a blackjack.
        let has_played =
            |it: &Recording| it.has_prompted() || it.status.is_some() && !it.turns[0].is_empty();
        Ok(deals <= at_once / 2 && launches.iter().any(has_played))
    }

    fn variety_over_time(&self) -> Result<Variety> {
        // Some entries show no card until a line has been typed.
        let record = || self.record(&["1", "h", ""]);
        let first = record()?;
        for _ in 0..TICKS_COMPARED {
            std::thread::sleep(CLOCK_TICK);
            if record()? != first {
                return Ok(Variety::EachSecond);
            }
        }
        // One that always ends at once has a worse fault than its seed.
        Ok(if first.has_prompted() { Variety::Never } else { Variety::EachLaunch })
    }

    pub fn start(&self) -> Result<Terminal> {
        let variables = self.clock.iter().flat_map(FalseClock::variables);
        Ok(Terminal::new(Process::start(self.command, variables, self.guard.signals())?))
    }

    /// Types each reply once the entry waits, with no knowledge of its dialogue.
    pub fn record(&self, replies: &[&str]) -> Result<Recording> {
        let (mut terminal, mut turns) = (self.start()?, Vec::new());
        for reply in replies.iter().map(Some).chain([None]) {
            let (start, mut timer) = (terminal.shown().len(), Timer::new(self.timeout));
            let heard = terminal.listen_until_idle(start, &mut timer)?;
            turns.push(terminal.shown().get(start..).unwrap_or_default().to_owned());
            match reply {
                _ if heard == Heard::End => {
                    return Ok(Recording {
                        turns,
                        status: terminal.process.exit_status(&mut timer)?,
                    });
                }
                Some(reply) if !terminal.is_flooded() && !timer.is_up() => {
                    terminal.type_line(reply)
                }
                _ => break,
            }
        }
        Ok(Recording { turns, status: None })
    }
}
