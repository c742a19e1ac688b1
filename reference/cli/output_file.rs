//! The file that a game is saved in. Nothing else is written over unless the user forces that.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};

use super::io;
use crate::harness::transcript::is_saved_game;
use crate::text::dialogue::Game;

/// It has no buffer, so it is whole however the command ends.
pub struct OutputFile {
    file: File,
    /// What it held stays until the first write.
    holds_old_text: bool,
    /// What to say if it cannot be written.
    failure: String,
}

impl OutputFile {
    pub fn open(flag: &str, path: &Path, is_forced: bool, game: &Game) -> Result<Self> {
        ensure!(
            path != Path::new(io::STDIN),
            "{flag} -: standard output is in use, so name a file (./- for one with that name)"
        );
        let name = io::name(path);
        // Only a regular file has anything to lose, and opening a pipe to look at it could block.
        let holds_old_text = path.metadata().is_ok_and(|about| about.is_file() && about.len() > 0);
        ensure!(
            is_forced || !holds_old_text || is_saved_game(game, || io::open(path)),
            "{flag} {name}: that file is not a saved game. Add --force to replace it"
        );
        let failure = format!("{flag}: cannot write {name}");
        let file = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self { file: file.context(failure.clone())?, holds_old_text, failure })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        let is_due = !text.is_empty() && std::mem::take(&mut self.holds_old_text);
        let emptied = if is_due { self.file.set_len(0) } else { Ok(()) };
        // A broken pipe here is a lost file, not a reader of the results who has seen enough.
        let written = emptied.and_then(|()| self.file.write_all(text.as_bytes()));
        written.map_err(|error| anyhow!("{}: {error}", self.failure))
    }
}
