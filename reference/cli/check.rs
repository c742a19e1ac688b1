use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use blackjack::harness::entry::{Entry, EntryFlags};
use blackjack::harness::judge::{Dialogue, report};

use super::judging::JudgeFlags;
use super::{Status, io};

/// Judge an entry in any language: play it, and test its text, its shoe and its ending
#[derive(clap::Args)]
#[command(after_help = "\
The judge works out the entry's dialogue and its reading of the rules, unless --wording, or a \
.toml file with the entry's name, pins them. If it cannot follow the entry, or cannot decide, the exit status is 2.

The entry runs with your rights: the judge is not a sandbox.

Examples:
  reference check entry.py
  reference check --rounds 500 entry.py
  reference check --wording sample golf/main.rs
  reference check entry.k -- k entry.k
  reference check --rules extra --rounds 8000 --save game.txt -- golf-extra")]
pub struct Check {
    /// The entry's source, to count and run: .rs .c .cpp .py .js .pl .rb .php .sh .lua or .awk
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    entry: EntryFlags,
    /// Print the entry's wording, if that is pinned or is the sample's. The verdict goes to stderr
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
            ensure!(
                matches!(report.dialogue, Dialogue::Worded),
                "--print-wording: a dialogue that is learnt has no wording. To write one, start \
                 from `reference play --print-wording`"
            );
            io::print(&report.game.wording.to_string())?;
        } else {
            io::print(&report::with_size(&entry, &report, strictness))?;
        }
        Ok(report.status())
    }
}
