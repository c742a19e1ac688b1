//! A file that a flag asks to have written, and that must never be one of the command's inputs.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::io;

/// It has no buffer, so it is whole however the command ends.
pub struct OutputFile {
    file: File,
    /// What to say if it cannot be written.
    failure: String,
}

impl OutputFile {
    /// Standard input counts as one of the `inputs`.
    pub fn create<'a>(
        flag: &str,
        path: &Path,
        inputs: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self> {
        ensure!(
            path != Path::new(io::STDIN),
            "{flag} -: standard output is in use, so name a file (./- for one with that name)"
        );
        let name = io::name(path);
        // Only a regular file has anything to lose, and opening a pipe to look at it could block.
        let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        if let Some(output) = identity(path) {
            let mut inputs = inputs.into_iter().filter_map(identity).chain(Handle::stdin());
            ensure!(
                inputs.all(|input| input != output),
                "{flag} {name}: this command reads that file, and will not overwrite it"
            );
        }
        let failure = format!("{flag}: cannot write {name}");
        Ok(Self { file: File::create(path).context(failure.clone())?, failure })
    }

    pub fn write(&mut self, text: &str) -> Result<()> {
        // A broken pipe here is a lost file, not a reader of the results who has seen enough.
        let written = self.file.write_all(text.as_bytes());
        written.map_err(|error| anyhow::anyhow!("{}: {error}", self.failure))
    }
}
