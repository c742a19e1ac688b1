//! Launches an entry by forking an interpreter that is already running.
//!
//! The program that does so is `fork` in `languages.toml`. It reads a line with the paths of
//! standard input, output and error. It answers with the new process's id, and when that has ended,
//! with its status as `wait` gives it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

pub struct Forker {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Forker {
    pub fn start(command: &[OsString], variables: &super::spawn::Variables) -> Result<Self> {
        let mut interpreter = Command::new(&command[0]);
        interpreter.args(&command[1..]).env_clear().envs(variables).process_group(0);
        interpreter.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = interpreter.spawn().context("cannot start the interpreter")?;
        let answers = BufReader::new(process.stdout.take().expect("it was piped"));
        Ok(Self { process, answers })
    }

    /// Returns the new process's id.
    pub fn fork(&mut self, paths: [&str; 3]) -> Result<i32> {
        let orders = self.process.stdin.as_mut().expect("it was piped");
        orders.write_all((paths.join(" ") + "\n").as_bytes())?;
        self.answer()
    }

    pub fn has_an_answer(&self) -> bool {
        let mut files = [PollFd::new(self.answers.get_ref(), PollFlags::IN)];
        !self.answers.buffer().is_empty() || poll(&mut files, Some(&Timespec::default())) == Ok(1)
    }

    pub fn answer(&mut self) -> Result<i32> {
        let mut line = String::new();
        self.answers.read_line(&mut line)?;
        line.trim().parse().context("the interpreter that forks the entry has stopped")
    }
}

impl Drop for Forker {
    fn drop(&mut self) {
        // Each fails only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
