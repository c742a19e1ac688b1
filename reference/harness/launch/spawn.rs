//! Starts a program as the leader of a new session, with a given terminal.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString};
use std::io::PipeWriter;

use anyhow::{Result, anyhow};
use itertools::Itertools;
use pty_process::blocking::{Command, Pts, Pty};
use rustix::process::Pid;

use crate::text::visible::visible;

pub type Variables = BTreeMap<OsString, OsString>;

pub struct Spawner {
    command: Vec<OsString>,
    pub variables: Variables,
    /// The same two as the system takes them, made once for all launches.
    c_strings: [Vec<CString>; 2],
}

fn joined(parts: &[&OsStr]) -> Result<CString> {
    Ok(CString::new(parts.iter().map(|it| it.as_encoded_bytes()).collect_vec().join(&b'='))?)
}

impl Spawner {
    pub fn new(command: &[OsString], preload: Option<OsString>) -> Result<Self> {
        let own = [("TERM", "xterm".into()), ("RUST_BACKTRACE", "0".into())];
        let own = own.into_iter().chain(preload.map(|library| ("LD_PRELOAD", library)));
        let inherited =
            std::env::vars_os().filter(|(name, _)| name != "COLUMNS" && name != "LINES");
        let variables: Variables =
            inherited.chain(own.map(|(name, value)| (name.into(), value))).collect();
        let c_strings = [
            command.iter().map(|word| joined(&[word])).try_collect()?,
            variables.iter().map(|(name, value)| joined(&[name, value])).try_collect()?,
        ];
        Ok(Self { command: command.into(), variables, c_strings })
    }

    /// The caller must wait for the process.
    pub fn spawn(
        &self,
        variable: Option<(&str, String)>,
        (terminal, other_end): (&Pty, Pts),
        errors: Option<PipeWriter>,
    ) -> Result<Pid> {
        // Only a fork can run a script that has no `#!` line.
        #[cfg(target_os = "linux")]
        if let Ok(pid) = self.without_a_fork(variable.as_ref(), terminal, errors.as_ref()) {
            return Ok(pid);
        }
        let (program, arguments) = (&self.command[0], &self.command[1..]);
        let mut entry = Command::new(program).args(arguments).env_clear();
        entry = entry.envs(&self.variables).envs(variable);
        if let Some(errors) = errors {
            entry = entry.stderr(errors);
        }
        // The library's error repeats its source, so only its text is kept.
        let child = entry.spawn(other_end).map_err(|error| {
            anyhow!("cannot start {}: {error}", visible(&program.to_string_lossy()))
        })?;
        Ok(Pid::from_child(&child))
    }

    /// A fork makes the judge copy each page that it writes next, which takes a third of a short launch.
    #[cfg(target_os = "linux")]
    fn without_a_fork(
        &self,
        variable: Option<&(&str, String)>,
        terminal: &Pty,
        errors: Option<&PipeWriter>,
    ) -> Result<Pid> {
        use std::os::fd::AsRawFd;

        use anyhow::Context;
        use nix::fcntl::OFlag;
        use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawnp};
        use nix::sys::{signal::Signal, stat::Mode};

        // The first terminal that a session's leader opens becomes its controlling terminal.
        let (mut files, path) =
            (PosixSpawnFileActions::init()?, rustix::pty::ptsname(terminal, Vec::new())?);
        files.add_open(0, &*path, OFlag::O_RDWR, Mode::empty())?;
        files.add_dup2(0, 1)?;
        files.add_dup2(errors.map_or(0, |pipe| pipe.as_raw_fd()), 2)?;
        let mut settings = PosixSpawnAttr::init()?;
        let new_session = PosixSpawnFlags::from_bits_retain(nix::libc::POSIX_SPAWN_SETSID.into());
        settings.set_flags(new_session | PosixSpawnFlags::POSIX_SPAWN_SETSIGDEF)?;
        // Rust ignores this one, and the entry would inherit that.
        settings.set_sigdefault(&Signal::SIGPIPE.into())?;

        let [words, variables] = &self.c_strings;
        let own =
            variable.map(|(name, value)| joined(&[name.as_ref(), value.as_ref()])).transpose()?;
        let variables = own.iter().chain(variables).collect_vec();
        let pid = posix_spawnp(&words[0], &files, &settings, words, &variables)?;
        Pid::from_raw(pid.as_raw()).context("the new process has no id")
    }
}
