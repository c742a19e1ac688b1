//! Starts an entry on a terminal, as often as the judge asks, and leaves nothing running.

pub(super) mod clock;
mod fork;
#[cfg(target_os = "linux")]
mod idle;
mod process;
mod signals;
mod spawn;
#[cfg(target_os = "linux")]
mod strays;
mod terminal;
mod timer;

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use tempfile::TempDir;

use self::fork::Forker;
use self::process::{Process, Start};
pub use self::signals::{Guard, Interrupted};
use self::spawn::Spawner;
use self::terminal::Terminal;
use super::entry::Runnable;
use super::session::{Mode, Output, Program, Session, Stop, side_by_side};

/// Long enough for a seed taken from the clock's seconds to change.
const CLOCK_TICK: Duration = Duration::from_millis(1100);
/// How many launches are started together, to see whether they deal alike.
const LAUNCHES_COMPARED: usize = 8;
/// A fair shoe deals the same first cards again after each of these less than once in 10^5.
const TICKS_COMPARED: usize = 5;

/// How the deal changes from one launch to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    EachLaunch,
    /// The seed is a clock that the judge cannot set.
    EachSecond,
    Never,
}

pub struct Launcher<'a> {
    entry: &'a Runnable,
    guard: &'a Guard,
    /// The longest wait for a prompt.
    timeout: Duration,
    spawner: Spawner,
    sets_the_clock: bool,
    _clock_library: Option<TempDir>,
    /// Those that are not in use.
    forkers: Mutex<Vec<Forker>>,
    cores: usize,
    pub variety: Variety,
    /// Whether each launch waits for the clock to tick.
    pub is_paced: bool,
}

impl<'a> Launcher<'a> {
    /// Finds out whether the entry's seed is the clock. If so, each launch gets a time of its own.
    pub fn new(entry: &'a Runnable, guard: &'a Guard, timeout: Duration) -> Result<Self> {
        let mut launcher = Self {
            entry,
            guard,
            timeout,
            spawner: Spawner::new(&entry.command, None)?,
            sets_the_clock: entry.has_our_clock,
            _clock_library: None,
            forkers: Mutex::default(),
            cores: std::thread::available_parallelism()?.get(),
            variety: Variety::EachLaunch,
            is_paced: false,
        };
        let mut alike = launcher.common_opening(Mode::default())?;
        if alike.is_some()
            && !entry.has_our_clock
            && let Some((library, folder)) = clock::build_library()
        {
            launcher.spawner = Spawner::new(&entry.command, Some(library))?;
            (launcher.sets_the_clock, launcher._clock_library) = (true, Some(folder));
            alike = launcher.common_opening(Mode::default())?;
        }
        // One that fails at once has a worse fault than its seed.
        if alike.is_some_and(|opening| !opening.stop.is_an_error()) {
            launcher.variety = launcher.variety_over_time()?;
        }
        Ok(launcher)
    }

    /// What launches print first, if too many of them print the same.
    fn common_opening(&self, mode: Mode) -> Result<Option<Output>> {
        let first = |_| self.launch(Mode { knows_prompts: true, ..mode })?.next(None);
        let mut openings = side_by_side(LAUNCHES_COMPARED, LAUNCHES_COMPARED, first)?;
        openings.retain(|it| matches!(it.stop, Stop::Waits | Stop::Exited(_)));
        let (count, deals) = (openings.len(), openings.iter().unique_by(|it| &it.text).count());
        // The clock may have ticked once or twice meanwhile.
        let is_alike = count == LAUNCHES_COMPARED && deals <= 3;
        Ok(openings.pop().filter(|it| is_alike && !it.text.is_empty()))
    }

    fn variety_over_time(&self) -> Result<Variety> {
        // Some entries show no card until a line has been typed.
        let record = || {
            let mut session = self.launch(Mode { knows_prompts: true, ..Mode::default() })?;
            let mut outputs = vec![session.next(None)?];
            for reply in ["1", "h", ""] {
                if outputs.last().is_some_and(|last| last.stop == Stop::Waits) {
                    outputs.push(session.next(Some(reply))?);
                }
            }
            anyhow::Ok(outputs.into_iter().map(|it| it.text).collect_vec())
        };
        let first = record()?;
        if record()? != first && record()? != record()? {
            return Ok(Variety::EachLaunch);
        }
        for _ in 0..TICKS_COMPARED {
            std::thread::sleep(CLOCK_TICK);
            if record()? != first {
                return Ok(Variety::EachSecond);
            }
        }
        // One that always ends at once has a worse fault than its seed.
        Ok(if first.len() > 1 { Variety::Never } else { Variety::EachLaunch })
    }
}

impl Program for Launcher<'_> {
    fn launch(&self, mode: Mode) -> Result<Box<dyn Session + '_>> {
        self.guard.check()?;
        if self.is_paced {
            std::thread::sleep(CLOCK_TICK);
        }
        let start = match self.entry.fork.as_ref().filter(|_| mode.may_fork) {
            Some(command) => {
                let idle = self.forkers.lock().expect("no launch panics").pop();
                let start = || Forker::start(command, &self.spawner.variables);
                Start::Fork(idle.map_or_else(start, Ok)?, &self.forkers)
            }
            None => Start::Spawn(&self.spawner, self.sets_the_clock.then(clock::variable)),
        };
        let process = Process::start(start, mode.errors_apart)?;
        Ok(Box::new(Terminal::new(process, self.guard, self.timeout, mode.knows_prompts)))
    }

    /// With two to a core, one runs while the other waits for the judge.
    fn at_once(&self) -> usize {
        if self.is_paced { 1 } else { 2 * self.cores }
    }

    fn can_fork(&self) -> bool {
        let mode = Mode { may_fork: true, ..Mode::default() };
        cfg!(target_os = "linux")
            && self.entry.fork.is_some()
            && !self.sets_the_clock
            && matches!(self.common_opening(mode), Ok(None))
    }
}
