//! Starts a program as the leader of a new session, with a given terminal.

use std::collections::BTreeMap;
use std::ffi::OsString;

use anyhow::{Result, anyhow};
use pty_process::blocking::{Command, Pts, Pty};
use rustix::process::Pid;

use crate::text::visible::visible;

pub type Variables = BTreeMap<OsString, OsString>;

/// The caller must wait for the process.
pub fn spawn(command: &[OsString], variables: &Variables, pty: (&Pty, Pts)) -> Result<Pid> {
    // Only a fork can run a script that has no `#!` line.
    #[cfg(target_os = "linux")]
    if let Ok(pid) = without_a_fork(command, variables, pty.0) {
        return Ok(pid);
    }
    let entry = Command::new(&command[0]).args(&command[1..]).env_clear().envs(variables);
    // The library's error repeats its source, so only its text is kept.
    let child = entry.spawn(pty.1).map_err(|error| {
        anyhow!("cannot start {}: {error}", visible(&command[0].to_string_lossy()))
    })?;
    Ok(Pid::from_child(&child))
}

/// A fork makes the judge copy each page that it writes next, which takes a third of a short launch.
#[cfg(target_os = "linux")]
fn without_a_fork(command: &[OsString], variables: &Variables, terminal: &Pty) -> Result<Pid> {
    use std::ffi::CString;

    use anyhow::Context;
    use itertools::Itertools;
    use nix::fcntl::OFlag;
    use nix::spawn::{PosixSpawnAttr, PosixSpawnFileActions, PosixSpawnFlags, posix_spawnp};
    use nix::sys::{signal::Signal, stat::Mode};

    // The first terminal that a session's leader opens becomes its controlling terminal.
    let mut files = PosixSpawnFileActions::init()?;
    files.add_open(
        0,
        &*rustix::pty::ptsname(terminal, Vec::new())?,
        OFlag::O_RDWR,
        Mode::empty(),
    )?;
    files.add_dup2(0, 1)?;
    files.add_dup2(0, 2)?;
    let mut settings = PosixSpawnAttr::init()?;
    let new_session = PosixSpawnFlags::from_bits_retain(nix::libc::POSIX_SPAWN_SETSID.into());
    settings.set_flags(new_session | PosixSpawnFlags::POSIX_SPAWN_SETSIGDEF)?;
    // Rust ignores this one, and the entry would inherit that.
    settings.set_sigdefault(&Signal::SIGPIPE.into())?;

    let joined = |parts: &[&OsString]| {
        CString::new(parts.iter().map(|it| it.as_encoded_bytes()).collect_vec().join(&b'='))
    };
    let words: Vec<_> = command.iter().map(|word| joined(&[word])).try_collect()?;
    let variables: Vec<_> = variables.iter().map(|it| joined(&[it.0, it.1])).try_collect()?;
    let pid = posix_spawnp(&words[0], &files, &settings, &words, &variables)?;
    Pid::from_raw(pid.as_raw()).context("the new process has no id")
}
