//! `scripts/refresh`: brings what the docs say of the entries up to date.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::mutate::Mutation;
use crate::rig::{ENTRIES, Entry, ROOT};
use crate::survivors::Survivors;
use crate::text::visible::path_name;
use crate::trial::{GameFlags, Trial};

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
    pub fn run(self) -> Result<bool> {
        let ours = |path: &PathBuf| {
            let is_it = |it: &Entry| same_file::is_same_file(it.path(), path).unwrap_or(false);
            let entry = ENTRIES.into_iter().find(is_it);
            entry.with_context(|| format!("{} is not an entry in golf/", path_name(path)))
        };
        let named: Vec<Entry> = self.entries.iter().map(ours).try_collect()?;
        let (mut tested, mut are_all_explained) = (Vec::new(), true);
        for entry in ENTRIES.into_iter().filter(|it| named.is_empty() || named.contains(it)) {
            println!("golf/{}.rs", entry.stem);
            let trial = Trial::new(entry.path(), GameFlags::default())?;
            let mutation = Mutation::of(&trial)?;
            are_all_explained &= mutation.report(&trial)?;
            let changes = mutation.survivors().map(|it| it.shown(&trial.source)).collect_vec();
            tested.push((entry, changes, mutation.counts()));
        }
        if !are_all_explained {
            println!("Nothing was changed. Give each survivor a reason, and run this again.");
            return Ok(false);
        }
        for (entry, changes, counts) in tested {
            let (stem, bytes) = (entry.stem, fs::metadata(entry.path())?.len().to_string());
            rewrite("README.md", &format!("(golf/{stem}.rs) | "), " |", &bytes)?;
            if entry == ENTRIES[0] {
                rewrite("README.md", "blackjack in **", " bytes**", &bytes)?;
            }
            Survivors::rewrite(entry, &changes)?;
            let row = format!("| `golf/{stem}.rs` | ");
            rewrite("docs/testing.md", &row, " |\n", &counts.iter().join(" | "))?;
        }
        Ok(true)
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
