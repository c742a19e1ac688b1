//! The file that a game is saved in. One that is not empty is replaced only if the user forces that.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::text::io;

/// It has no buffer, so it is whole however the command ends.
pub struct OutputFile {
    file: File,
    path: PathBuf,
    flag: &'static str,
    /// What it held stays until the first write.
    holds_old_text: bool,
}

impl OutputFile {
    pub fn open(flag: &'static str, path: &Path, is_forced: bool) -> Result<Self> {
        ensure!(
            path != Path::new(io::STDIN),
            "{flag} -: standard output is in use, so name a file (./- for one with that name)"
        );
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.with_context(|| format!("{flag}: cannot write {}", io::name(path)))?;
        // Only a regular file has anything to lose.
        let holds_old_text = file.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        ensure!(
            is_forced || !holds_old_text,
            "{flag} {}: that file is not empty. Add --force to replace it",
            io::name(path)
        );
        Ok(Self { file, path: path.into(), flag, holds_old_text })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        let is_due = !text.is_empty() && std::mem::take(&mut self.holds_old_text);
        let emptied = if is_due { self.file.set_len(0).and(self.file.rewind()) } else { Ok(()) };
        // A broken pipe here is a lost file, not a reader of the results who has seen enough.
        let written = emptied.and_then(|()| self.file.write_all(text.as_bytes()));
        written.map_err(|error| {
            anyhow!("{}: cannot write {}: {error}", self.flag, io::name(&self.path))
        })
    }
}
