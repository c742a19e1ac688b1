//! `scripts/refresh`: brings what the docs say of the entries up to date.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::harness::entry::{EntryFlags, OURS, Ours, ROOT};
use blackjack::harness::launch::Guard;
use blackjack::text::io::{self, Status};
use blackjack::text::visible::path_name;
use itertools::Itertools;

use crate::candidate::Candidate;
use crate::mutate::Mutation;
use crate::survivors::Survivors;

/// After a change in golf/, update the byte counts, the table of mutations and the survivors
///
/// The mutations take minutes for each entry, and no file changes until all have passed. Exits
/// with 1 if a new survivor needs a reason in scripts/golfing/survivors/.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  scripts/refresh golf/main.rs")]
pub struct Refresh {
    /// The entries that have changed [default: all]
    #[arg(value_name = "ENTRY")]
    entries: Vec<PathBuf>,
}

impl Refresh {
    pub fn run(self, guard: &Guard) -> Result<Status> {
        let ours = |path: &PathBuf| {
            let is_it = |it: &Ours| same_file::is_same_file(it.path(), path).unwrap_or(false);
            let entry = OURS.into_iter().find(is_it);
            entry.with_context(|| format!("{} is not an entry in golf/", path_name(path)))
        };
        let named: Vec<Ours> = self.entries.iter().map(ours).try_collect()?;
        let (mut tested, mut are_all_explained) = (Vec::new(), true);
        for entry in OURS.into_iter().filter(|it| named.is_empty() || named.contains(it)) {
            io::print(&format!("golf/{}.rs\n", entry.stem))?;
            let candidate = Candidate::new(&entry.path(), EntryFlags::default(), guard)?;
            let mutation = Mutation::of(&candidate, &entry.path())?;
            are_all_explained &= mutation.report(&candidate)? == Status::Fine;
            let changes = mutation.survivors().map(|it| it.shown(&candidate.source)).collect_vec();
            tested.push((entry, changes, mutation.counts()));
        }
        if !are_all_explained {
            io::note("Nothing was changed. Give each survivor a reason, and run this again.");
            return Ok(Status::Differs);
        }
        for (entry, changes, counts) in tested {
            let (stem, bytes) = (entry.stem, fs::metadata(entry.path())?.len().to_string());
            rewrite("README.md", &format!("(golf/{stem}.rs) | "), " |", &bytes)?;
            match stem {
                "main" => {
                    rewrite("README.md", "blackjack in **", " bytes**", &bytes)?;
                    rewrite("README.md", "golf/main.rs: ", " bytes", &bytes)?;
                    rewrite("README.md", "```rust\n", "\n```", &fs::read_to_string(entry.path())?)?;
                }
                "terse" => rewrite("README.md", "takes **", " bytes**", &bytes)?,
                _ => {}
            }
            Survivors::rewrite(entry, &changes)?;
            let row = format!("| `golf/{stem}.rs` | ");
            rewrite("docs/testing.md", &row, " |\n", &counts.iter().join(" | "))?;
        }
        Ok(Status::Fine)
    }
}

/// Replaces what stands between `before` and `after` in a page.
fn rewrite(page: &str, before: &str, after: &str, new: &str) -> Result<()> {
    let path = Path::new(ROOT).join(page);
    let text = fs::read_to_string(&path).with_context(|| format!("cannot read {page}"))?;
    let parts =
        text.split_once(before).and_then(|(head, it)| Some((head, it.split_once(after)?.1)));
    let (head, tail) = parts.with_context(|| format!("{page} has no {before:?}"))?;
    Ok(fs::write(path, [head, before, new, after, tail].concat())?)
}
