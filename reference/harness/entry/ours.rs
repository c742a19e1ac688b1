//! The entries in `golf/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Entry, EntryFlags};
use crate::game::RuleSet;
use crate::text::game_flags::{GameFlags, SAMPLE};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ours {
    /// Of its file in `golf/`.
    pub stem: &'static str,
    pub rules: RuleSet,
}

pub const OURS: [Ours; 4] = [
    Ours { stem: "main", rules: RuleSet::Standard },
    Ours { stem: "literal", rules: RuleSet::Literal },
    Ours { stem: "extra", rules: RuleSet::Extra },
    Ours { stem: "terse", rules: RuleSet::Literal },
];

impl Ours {
    pub fn path(self) -> PathBuf {
        Path::new(ROOT).join(format!("golf/{}.rs", self.stem))
    }

    /// Its wording's file, if it has words of its own.
    pub fn wording(self) -> Option<PathBuf> {
        Some(self.path().with_extension("toml")).filter(|path| path.exists())
    }

    pub fn entry(self) -> Result<Entry> {
        let files = GameFlags { wording: self.wording().or(Some(SAMPLE.into())), table: None };
        Entry::new(EntryFlags { rules: Some(self.rules), files }, Some(&self.path()), Vec::new())
    }

    /// The files in `tests/transcripts/` that are named after its rule set.
    pub fn transcripts(self) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for file in fs::read_dir(Path::new(ROOT).join("tests/transcripts"))? {
            let file = file?;
            if file.file_name().to_string_lossy().starts_with(self.rules.name()) {
                paths.push(file.path());
            }
        }
        paths.sort();
        Ok(paths)
    }
}
