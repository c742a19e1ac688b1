//! An entry's process on a terminal of its own. No wait is unbounded, and nothing outlives it.

use std::ffi::OsString;
use std::io::{ErrorKind, Read, Write};
use std::process::{Child, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pty_process::blocking::{Command, Pty};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::text::visible::visible;

/// How often a silent entry is looked at.
const GLANCE: Duration = Duration::from_millis(10);

/// The judge was told to stop, by the signal with this number.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted(pub i32);

/// Holds back the signals that would end the judge before it has ended the entry.
#[derive(Clone)]
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    pub fn catch() -> Result<Self> {
        let caught = Arc::default();
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    fn check(&self) -> Result<(), Interrupted> {
        match self.0.load(Ordering::Relaxed) {
            0 => Ok(()),
            signal => Err(Interrupted(signal as i32)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    Text,
    /// The entry has exited, or has let go of the terminal.
    End,
    Nothing,
}

pub struct Process {
    terminal: Pty,
    child: Child,
    signals: Signals,
}

impl Process {
    pub fn start(command: &[OsString], signals: &Signals) -> Result<Self> {
        let (terminal, other_end) = pty_process::blocking::open().context("cannot open a pty")?;
        // With no echo and no CR added, what is read is just what the entry wrote.
        let mut modes = tcgetattr(&other_end)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&other_end, OptionalActions::Now, &modes)?;
        rustix::io::ioctl_fionbio(&terminal, true)?;
        #[cfg(target_os = "linux")]
        strays::adopt()?;

        let child = Command::new(&command[0]).args(&command[1..]).spawn(other_end);
        // The library's error repeats its source, so only its text is kept.
        let child = child.map_err(|error| {
            anyhow::anyhow!("cannot start {}: {error}", visible(&command[0].to_string_lossy()))
        })?;
        Ok(Self { terminal, child, signals: signals.clone() })
    }

    /// Waits for output, and adds one read of it to `into`.
    pub fn listen(&mut self, into: &mut Vec<u8>, deadline: Instant) -> Result<Heard> {
        let mut exited = false;
        loop {
            self.signals.check()?;
            let mut waiting = [PollFd::new(&self.terminal, PollFlags::IN)];
            match poll(&mut waiting, Some(&Timespec::try_from(GLANCE)?)) {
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
            exited = self.child.try_wait()?.is_some();
            if !exited && Instant::now() >= deadline {
                return Ok(Heard::Nothing);
            }
        }
    }

    /// Types `text`. If the entry is gone or never reads, listening finds that out.
    pub fn send(&mut self, text: &str) {
        let _ = self.terminal.write(text.as_bytes());
    }

    pub fn exit_status(&mut self, deadline: Instant) -> Result<Option<ExitStatus>> {
        loop {
            self.signals.check()?;
            let status = self.child.try_wait()?;
            if status.is_some() || Instant::now() >= deadline {
                return Ok(status);
            }
            std::thread::sleep(GLANCE / 10);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to end.
        let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.wait();
        #[cfg(target_os = "linux")]
        strays::end();
    }
}

/// Processes of the entry that have left its group.
#[cfg(target_os = "linux")]
mod strays {
    use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, waitpid};

    /// Makes each a child of the judge once its own parent is gone.
    pub fn adopt() -> rustix::io::Result<()> {
        rustix::process::set_child_subreaper(Some(getpid()))
    }

    pub fn end() {
        let ended = |&child: &Pid| {
            kill_process(child, Signal::KILL).is_ok()
                && waitpid(Some(child), WaitOptions::empty()).is_ok()
        };
        while children().iter().filter(|child| ended(child)).count() > 0 {}
    }

    fn children() -> Vec<Pid> {
        let judge = format!("\nPPid:\t{}\n", std::process::id());
        let child = |folder: std::fs::DirEntry| {
            let pid = Pid::from_raw(folder.file_name().to_str()?.parse().ok()?)?;
            let status = std::fs::read(folder.path().join("status")).ok()?;
            String::from_utf8_lossy(&status).contains(&judge).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}
