//! An entry's process on a terminal of its own. No wait is unbounded, and nothing outlives it.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pty_process::Size;
use pty_process::blocking::Pty;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid, waitpid};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::signals::Signals;
use super::spawn::spawn;
use super::timer::Timer;
use crate::text::screen::{COLUMNS, ROWS};

/// How often a silent entry is looked at.
const GLANCE: Duration = Duration::from_millis(10);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    Text,
    /// The entry has exited, or has let go of the terminal.
    End,
    Nothing,
}

pub struct Process {
    // Fields are dropped in order. On macOS a process cannot finish exiting while its terminal is
    // open with output unread, so that is closed before the wait.
    terminal: Pty,
    family: Family,
    signals: Signals,
}

/// The entry and its process group.
struct Family {
    leader: Pid,
    /// Once the leader has been waited for.
    status: Option<ExitStatus>,
}

impl Process {
    pub fn start(
        command: &[OsString],
        variables: impl Iterator<Item = (&'static str, OsString)>,
        signals: Signals,
    ) -> Result<Self> {
        let (terminal, other_end) = pty_process::blocking::open().context("cannot open a pty")?;
        terminal.resize(Size::new(ROWS, COLUMNS))?;
        // With no echo and no CR added, what is read is just what the entry wrote.
        let mut modes = tcgetattr(&other_end)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&other_end, OptionalActions::Now, &modes)?;
        rustix::io::ioctl_fionbio(&terminal, true)?;

        let own = [("TERM", "xterm".into()), ("RUST_BACKTRACE", "0".into())];
        let own = own.into_iter().chain(variables).map(|(name, value)| (name.into(), value));
        let inherited =
            std::env::vars_os().filter(|(name, _)| name != "COLUMNS" && name != "LINES");
        let leader = spawn(command, &inherited.chain(own).collect(), (&terminal, other_end))?;
        Ok(Self { terminal, family: Family { leader, status: None }, signals })
    }

    pub fn id(&self) -> Pid {
        self.family.leader
    }

    /// Waits for output, and adds one read of it to `into`.
    pub fn listen(&mut self, into: &mut Vec<u8>, timer: &mut Timer) -> Result<Heard> {
        let mut exited = false;
        loop {
            self.signals.check()?;
            let mut waiting = [PollFd::new(&self.terminal, PollFlags::IN)];
            match poll(&mut waiting, Some(&Timespec::try_from(GLANCE.min(timer.left()))?)) {
                Ok(_) | Err(rustix::io::Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
            let mut chunk = [0; 4096];
            match self.terminal.read(&mut chunk) {
                Ok(length @ 1..) => {
                    into.extend(&chunk[..length]);
                    return Ok(Heard::Text);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock && !exited => {}
                // A terminal that nobody holds reads as EIO.
                _ => return Ok(Heard::End),
            }
            // A child of the entry may hold the terminal open after it. Read once more, then end.
            exited = self.family.status()?.is_some();
            if !exited && timer.is_up() {
                return Ok(Heard::Nothing);
            }
        }
    }

    /// Types `text`. If the entry is gone or never reads, listening finds that out.
    pub fn send(&mut self, text: &str) {
        let _ = self.terminal.write(text.as_bytes());
    }

    /// Whether the entry has set the terminal so that what is typed may come back as output. A line
    /// editor does: it takes each key as it comes, and shows it itself.
    pub fn may_echo(&self) -> bool {
        tcgetattr(&self.terminal).is_ok_and(|modes| {
            let modes = modes.local_modes;
            modes.contains(LocalModes::ECHO) || !modes.contains(LocalModes::ICANON)
        })
    }

    /// Waits for the entry to exit. What it prints meanwhile is read, so that it cannot block on a
    /// full terminal, and thrown away.
    pub fn exit_status(&mut self, timer: &mut Timer) -> Result<Option<ExitStatus>> {
        let started = Instant::now();
        loop {
            self.signals.check()?;
            let status = self.family.status()?;
            if status.is_some() || timer.is_up() {
                return Ok(status);
            }
            if !self.terminal.read(&mut [0; 4096]).is_ok_and(|length| length > 0) {
                std::thread::sleep(GLANCE.min(started.elapsed() / 2));
            }
        }
    }
}

impl Family {
    /// `None` while the leader runs.
    fn status(&mut self) -> Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let ended = waitpid(Some(self.leader), WaitOptions::NOHANG)?;
            self.status = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
        }
        Ok(self.status)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to end.
        let _ = kill_process_group(self.leader, Signal::KILL);
        // As each one ends, its children become the judge's own.
        while retry_on_intr(|| waitpgid(self.leader, WaitOptions::empty())).is_ok() {}
    }
}
