use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use blackjack::harness::entry::{Entry, EntryFlags};
use blackjack::harness::judge::report;

use super::judging::JudgeFlags;
use super::{Status, io};

/// Judge an entry in any language: play it, and test its text, its shoe and its ending
#[derive(clap::Args)]
#[command(after_help = "\
The judge works out the entry's dialogue and its reading of the rules, unless --wording, or a \
.toml file with the entry's name, pins them. If it cannot follow the entry, the exit status is 2.

The entry runs with your rights: the judge is not a sandbox.

Examples:
  reference check entry.py
  reference check --print-wording entry.py > words.toml
  reference check --wording sample golf/main.rs
  reference check entry.k -- k entry.k
  reference check --rules extra --rounds 8000 --save game.txt -- golf-extra")]
pub struct Check {
    /// The entry's source, to count and run: .rs .c .py .js .pl .rb .sh .lua or .awk
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    entry: EntryFlags,
    /// Print the wording that was worked out, to keep or to correct. The verdict goes to stderr
    #[arg(long, conflicts_with = "json")]
    print_wording: bool,
    #[command(flatten)]
    flags: JudgeFlags,
    /// What to run in place of FILE, with no shell
    #[arg(value_name = "COMMAND", required_unless_present = "file", last = true)]
    command: Vec<OsString>,
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let entry = Entry::new(self.entry, self.file.as_deref(), self.command)?;
        let (report, strictness) = (self.flags.judge(&entry)?, self.flags.strictness(&entry));
        if self.flags.json {
            io::print_json(&report::json(&entry, &report, strictness))?;
        } else if self.print_wording {
            io::note(report::with_size(&entry, &report, strictness).trim_end());
            io::print(&report.game.wording.to_string())?;
        } else {
            io::print(&report::with_size(&entry, &report, strictness))?;
        }
        Ok(report.status())
    }
}
