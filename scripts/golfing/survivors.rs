//! The files in `survivors/`, which say why each surviving change is still the same game.
//!
//! A line that starts with `# ` is the reason for the changes below it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::harness::entry::{Ours, ROOT};
use itertools::Itertools;

pub const UNEXPLAINED: &str = "UNEXPLAINED";

pub struct Survivors(String);

fn path(entry: Ours) -> PathBuf {
    Path::new(ROOT).join(format!("scripts/golfing/survivors/{}.txt", entry.stem))
}

impl Survivors {
    pub fn read(entry: Ours) -> Result<Self> {
        let path = path(entry);
        fs::read_to_string(&path).map(Self).with_context(|| format!("cannot read {path:?}"))
    }

    /// Letters are not compared, so that a reason outlives the renaming of a variable.
    pub fn reason(&self, change: &str) -> &str {
        let shape = |text: &str| text.replace(char::is_alphabetic, "_");
        let from_change_up = self.0.lines().rev().skip_while(|&line| shape(line) != shape(change));
        from_change_up.filter_map(|line| line.strip_prefix("# ")).next().unwrap_or(UNEXPLAINED)
    }

    /// A file of just these changes, each under the reason that it has here.
    fn text_for(&self, changes: &[String]) -> String {
        let with_changes = |reason: &str| {
            let mut its_own = changes.iter().filter(|change| self.reason(change) == reason);
            format!("# {reason}\n{}\n", its_own.join("\n"))
        };
        changes.iter().map(|change| self.reason(change)).unique().map(with_changes).join("\n")
    }

    pub fn rewrite(entry: Ours, changes: &[String]) -> Result<()> {
        Ok(fs::write(path(entry), Self::read(entry)?.text_for(changes))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reason_follows_its_change_through_a_renaming() {
        let known = Survivors("# Gone.\np/2\tp/3\n\n# Never 41.\np>42\tp>41\n".into());
        let changes = ["q>42\tq>41", "q+1\tq|1"].map(String::from);
        assert_eq!(
            known.text_for(&changes),
            "# Never 41.\nq>42\tq>41\n\n# UNEXPLAINED\nq+1\tq|1\n"
        );
    }
}
