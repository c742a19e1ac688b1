use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;

use super::judging::{JudgeFlags, Judging};
use super::{Status, io, report};

/// Judge an entry in any language: play it, and test its text, its shoe and its ending
#[derive(clap::Args)]
#[command(after_help = "\
The entry runs with your rights: the judge is not a sandbox.

Examples:
  reference check entry.py
  reference check --lenient --wording terse.toml terse.pl
  reference check entry.k -- k entry.k
  reference check --rules extra --rounds 8000 --save game.txt -- golf-extra")]
pub struct Check {
    /// The entry's source, to count and run: .rs .c .py .js .pl .rb .sh .lua or .awk
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: JudgeFlags,
    /// What to run in place of FILE, with no shell
    #[arg(value_name = "COMMAND", required_unless_present = "file", last = true)]
    command: Vec<OsString>,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let judging = Judging::new(self.flags, self.file.as_deref(), self.command)?;
        let report = judging.run()?;
        io::print(&if judging.flags.json {
            format!("{}\n", report::json(&judging, &report))
        } else {
            report::text(&judging, &report)
        })?;
        Ok(if report.failure.is_some() { Status::Differs } else { Status::Fine })
    }
}
