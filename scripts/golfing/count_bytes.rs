//! `scripts/count-bytes`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use blackjack::harness::entry::{OURS, Ours, ROOT, SourceFile};
use blackjack::text::io::{self, Status};
use blackjack::text::numbers::counted;
use blackjack::text::visible::path_name;
use itertools::Itertools;

/// Print the size of each entry, and its characters where they differ
///
/// It warns of bytes that an editor may have added.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  scripts/count-bytes golf/main.rs entry.py")]
pub struct CountBytes {
    /// [default: the entries in golf/]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl CountBytes {
    pub fn run(self) -> Result<Status> {
        let are_ours = self.files.is_empty();
        let paths = if are_ours { OURS.map(Ours::path).into() } else { self.files };
        let files: Vec<_> = paths.iter().map(|path| SourceFile::read(path)).try_collect()?;
        for file in files {
            let from_root = file.path.strip_prefix(Path::new(ROOT)).ok().filter(|_| are_ours);
            let (name, bytes) = (path_name(from_root.unwrap_or(&file.path)), file.bytes.len());
            let characters = match str::from_utf8(&file.bytes).map(|text| text.chars().count()) {
                Ok(count) if count != bytes => format!(", {}", counted(count as u64, "character")),
                _ => String::new(),
            };
            io::print(&format!("{name}: {}{characters}\n", counted(bytes as u64, "byte")))?;
            file.waste().iter().for_each(|waste| io::note(&format!("warning: {name} {waste}")));
        }
        Ok(Status::Fine)
    }
}
