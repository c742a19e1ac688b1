//! An entry's process on a terminal of its own. No wait is unbounded, and nothing outlives it.

use std::io::{ErrorKind, PipeReader, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use pty_process::Size;
use pty_process::blocking::Pty;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, ioctl_fionbio, retry_on_intr};
use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid, waitpid};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::fork::Forker;
use super::spawn::Spawner;
use crate::text::screen::{COLUMNS, ROWS};

pub enum Start<'a> {
    /// With any variable that only this launch has.
    Spawn(&'a Spawner, Option<(&'static str, String)>),
    /// The forker goes back to this pool afterwards.
    Fork(Forker, &'a Mutex<Vec<Forker>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    Text,
    /// The entry has let go of the terminal.
    End,
    Nothing,
}

pub struct Process<'a> {
    // Fields are dropped in order. On macOS a process cannot finish exiting while its terminal is
    // open with output unread, so that is closed before the wait.
    terminal: Pty,
    /// Standard error, if it is kept apart.
    errors: Option<PipeReader>,
    family: Family<'a>,
}

/// The entry and its process group.
struct Family<'a> {
    leader: Pid,
    /// Once the leader has been waited for.
    status: Option<ExitStatus>,
    parent: Option<(Forker, &'a Mutex<Vec<Forker>>)>,
}

impl<'a> Process<'a> {
    pub fn start(start: Start<'a>, errors_apart: bool) -> Result<Self> {
        let (terminal, other_end) = pty_process::blocking::open().context("cannot open a pty")?;
        terminal.resize(Size::new(ROWS, COLUMNS))?;
        // With no echo and no CR added, what is read is just what the entry wrote.
        let mut modes = tcgetattr(&other_end)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&other_end, OptionalActions::Now, &modes)?;
        ioctl_fionbio(&terminal, true)?;
        let (errors, errors_end) = errors_apart.then(std::io::pipe).transpose()?.unzip();
        errors.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;

        let (leader, parent) = match start {
            Start::Spawn(spawner, variable) => {
                (spawner.spawn(variable, (&terminal, other_end), errors_end)?, None)
            }
            Start::Fork(mut forker, pool) => {
                let path = rustix::pty::ptsname(&terminal, Vec::new())?.into_string()?;
                let pipe = errors_end.as_ref().map(|end| end.as_raw_fd());
                let pipe = pipe.map(|end| format!("/proc/{}/fd/{end}", std::process::id()));
                let pid = forker.fork([&path, &path, pipe.as_ref().unwrap_or(&path)])?;
                (Pid::from_raw(pid).context("the new process has no id")?, Some((forker, pool)))
            }
        };
        Ok(Self { terminal, errors, family: Family { leader, status: None, parent } })
    }

    pub fn id(&self) -> Pid {
        self.family.leader
    }

    /// Waits for output for at most `wait`, and adds one read of it to `shown` or to `errors`.
    pub fn listen(
        &mut self,
        wait: Duration,
        shown: &mut Vec<u8>,
        errors: &mut Vec<u8>,
    ) -> Result<Heard> {
        if !wait.is_zero() {
            let pipe = self.errors.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN));
            let mut files: smallvec::SmallVec<[_; 2]> = pipe.collect();
            files.push(PollFd::new(&self.terminal, PollFlags::IN));
            match poll(&mut files, Some(&Timespec::try_from(wait)?)) {
                Ok(_) | Err(Errno::INTR) => {}
                Err(error) => return Err(error.into()),
            }
        }
        let mut chunk = [0; 4096];
        match self.errors.as_mut().map(|pipe| pipe.read(&mut chunk)) {
            Some(Ok(0)) => self.errors = None,
            Some(Ok(length)) => {
                errors.extend(&chunk[..length]);
                return Ok(Heard::Text);
            }
            _ => {}
        }
        Ok(match self.terminal.read(&mut chunk) {
            Ok(length @ 1..) => {
                shown.extend(&chunk[..length]);
                Heard::Text
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => Heard::Nothing,
            // A terminal that nobody holds reads as EIO.
            _ => Heard::End,
        })
    }

    /// Types `text`. If the entry is gone or never reads, listening finds that out.
    pub fn send(&mut self, text: &str) {
        let _ = self.terminal.write(text.as_bytes());
    }

    /// Whether something that was typed has yet to be read.
    pub fn has_unread_input(&self) -> Result<bool> {
        let path = rustix::pty::ptsname(&self.terminal, Vec::new())?;
        let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
        let other_end = rustix::fs::open(path, flags, Mode::empty())?;
        Ok(poll(&mut [PollFd::new(&other_end, PollFlags::IN)], Some(&Timespec::default())) != Ok(0))
    }

    /// Whether the entry has set the terminal so that what is typed may come back as output. A line
    /// editor does: it takes each key as it comes, and shows it itself.
    pub fn may_echo(&self) -> bool {
        tcgetattr(&self.terminal).is_ok_and(|modes| {
            let modes = modes.local_modes;
            modes.contains(LocalModes::ECHO) || !modes.contains(LocalModes::ICANON)
        })
    }

    /// `None` while the entry runs.
    pub fn status(&mut self) -> Result<Option<ExitStatus>> {
        let Family { leader, status, parent } = &mut self.family;
        if status.is_none() {
            let raw = match parent {
                Some((forker, _)) => forker.has_an_answer().then(|| forker.answer()).transpose()?,
                None => waitpid(Some(*leader), WaitOptions::NOHANG)?.map(|(_, it)| it.as_raw()),
            };
            *status = raw.map(ExitStatus::from_raw);
        }
        Ok(*status)
    }
}

impl Drop for Family<'_> {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to end.
        let _ = kill_process_group(self.leader, Signal::KILL);
        if let Some((mut forker, pool)) = self.parent.take()
            && (self.status.is_some() || forker.answer().is_ok())
        {
            pool.lock().expect("no launch panics").push(forker);
        }
        // As each one ends, its children become the judge's own.
        while retry_on_intr(|| waitpgid(self.leader, WaitOptions::empty())).is_ok() {}
    }
}
