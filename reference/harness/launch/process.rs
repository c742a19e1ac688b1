//! An entry's process on a terminal of its own. No wait is unbounded, and nothing outlives it.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::process::{Child, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::signals::Signals;
use super::timer::Timer;
use crate::text::screen::{COLUMNS, ROWS};
use crate::text::visible::visible;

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
struct Family(Child);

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

        let entry = Command::new(&command[0]).args(&command[1..]);
        let entry = entry.env("TERM", "xterm").env_remove("COLUMNS").env_remove("LINES");
        let entry = entry.env("RUST_BACKTRACE", "0").envs(variables);
        // The library's error repeats its source, so only its text is kept.
        let child = entry.spawn(other_end).map_err(|error| {
            anyhow::anyhow!("cannot start {}: {error}", visible(&command[0].to_string_lossy()))
        })?;
        Ok(Self { terminal, family: Family(child), signals })
    }

    pub fn id(&self) -> u32 {
        self.family.0.id()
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
            exited = self.family.0.try_wait()?.is_some();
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
            let status = self.family.0.try_wait()?;
            if status.is_some() || timer.is_up() {
                return Ok(status);
            }
            if !self.terminal.read(&mut [0; 4096]).is_ok_and(|length| length > 0) {
                std::thread::sleep(GLANCE.min(started.elapsed() / 2));
            }
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to end.
        let group = Pid::from_child(&self.0);
        let _ = kill_process_group(group, Signal::KILL);
        let _ = self.0.wait();
        // The rest of the group have become the judge's own children.
        while waitpgid(group, WaitOptions::empty()).is_ok() {}
    }
}
