//! Builds an entry against the stand-in for `rand`, and runs it on given numbers and replies.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::NoPass;
use super::fake_rand::STACK_GROWS;

/// Only an entry that hangs is silent for this long.
const LONGEST_SILENCE: Duration = Duration::from_secs(5);
/// An entry that prints more than these allow is stopped.
const MOST_OUTPUT_A_ROUND: usize = 100_000;
const USUAL_OUTPUT_A_REPLY: usize = 1000;
/// The stand-in for `rand`, once compiled.
const STAND_IN: &str = "librand.rlib";

/// A folder to build and run one entry at a time in.
pub struct Rig {
    folder: TempDir,
}

/// What an entry is given.
#[derive(Clone, Default)]
pub(super) struct Feed {
    pub numbers: Vec<u32>,
    pub refused: Vec<u32>,
    pub replies: String,
}

pub(super) struct Ran {
    /// Standard output and standard error, as one stream.
    pub shown: String,
    /// `None` if it had to be stopped.
    pub status: Option<ExitStatus>,
}

impl Ran {
    pub fn code(&self) -> Option<i32> {
        self.status?.code()
    }
}

fn compile(source: &Path, output: &Path, flags: &[&str]) -> Result<()> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Awarnings", "--crate-name=entry"]).args(flags);
    let ran = rustc.arg("-o").arg(output).arg("--").arg(source).output();
    let ran = ran.context("cannot start rustc")?;
    ensure!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    Ok(())
}

impl Rig {
    pub fn new() -> Result<Self> {
        let rig = Self { folder: TempDir::new()? };
        let source = rig.file("rand.rs");
        fs::write(&source, include_str!("fake_rand.rs"))?;
        compile(&source, &rig.file(STAND_IN), &["--crate-type=lib", "-Copt-level=1"])?;
        Ok(rig)
    }

    /// A rig for another entry, which need not compile the stand-in again.
    pub fn another(&self) -> Result<Self> {
        let rig = Self { folder: TempDir::new()? };
        fs::copy(self.file(STAND_IN), rig.file(STAND_IN))?;
        Ok(rig)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The error is the compiler's message.
    pub fn build(&self, source: &Path, flags: &[&str]) -> Result<()> {
        let rand = format!("--extern=rand={}", self.file(STAND_IN).display());
        compile(source, &self.file("entry"), &[&[&rand[..]], flags].concat())
    }

    /// The size of the range that the entry drew from in its last run, if it drew at all.
    pub(super) fn range_size(&self) -> Option<u128> {
        fs::read_to_string(self.file("size")).ok()?.parse().ok()
    }

    pub(super) fn run(&self, feed: &Feed) -> Result<Ran, NoPass> {
        // Some file systems go to the disk when a file is written over, but not for a new one.
        for name in ["size", "numbers", "refused", "replies", "shown"] {
            let _ = fs::remove_file(self.file(name));
        }
        for (name, numbers) in [("numbers", &feed.numbers), ("refused", &feed.refused)] {
            let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
            fs::write(self.file(name), bytes)?;
        }
        fs::write(self.file("replies"), &feed.replies)?;
        let screen = File::create(self.file("shown"))?;
        let mut command = Command::new(self.file("entry"));
        command.env("RIG", self.folder.path()).env("RUST_BACKTRACE", "0");
        command.stdin(File::open(self.file("replies"))?);
        let mut child = command.stdout(screen.try_clone()?).stderr(screen.try_clone()?).spawn()?;

        let (started, most_output) = (
            Instant::now(),
            MOST_OUTPUT_A_ROUND + feed.replies.lines().count() * USUAL_OUTPUT_A_REPLY,
        );
        let (mut printed, mut last_heard) = (0, started);
        let mut status = None;
        while status.is_none() && last_heard.elapsed() < LONGEST_SILENCE && printed < most_output {
            std::thread::sleep((started.elapsed() / 8).min(Duration::from_millis(10)));
            status = child.try_wait()?;
            let length = screen.metadata()?.len() as usize;
            if length > printed {
                (printed, last_heard) = (length, Instant::now());
            }
        }
        child.kill()?;
        if child.wait()?.code() == Some(STACK_GROWS) {
            return Err(NoPass::Unscriptable("its stack keeps growing, and may overflow".into()));
        }
        Ok(Ran { shown: String::from_utf8_lossy(&fs::read(self.file("shown"))?).into(), status })
    }
}
