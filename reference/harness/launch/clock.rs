//! Gives each launch another time, so that `srand(time(0))` deals another round.
//!
//! `clock.c` is linked into an entry in C or C++, and loaded into any other program as it starts.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Times are far apart, since close seeds give some generators close first numbers.
const MOST_SECONDS_BACK: u32 = 1_000_000_000;

/// Writes `clock.c` in `folder`, and returns its path.
pub fn write_source(folder: &Path) -> std::io::Result<PathBuf> {
    let path = folder.join("clock.c");
    std::fs::write(&path, include_str!("clock.c")).map(|()| path)
}

/// The setting for one launch.
pub fn variable() -> (&'static str, String) {
    ("BLACKJACK_CLOCK_BACK", rand::random_range(0..MOST_SECONDS_BACK).to_string())
}

/// The library for `LD_PRELOAD`, which lasts as long as its folder. `None` with no C compiler.
pub fn build_library() -> Option<(OsString, TempDir)> {
    let folder = TempDir::new().ok()?;
    let (source, library) = (write_source(folder.path()).ok()?, folder.path().join("clock.so"));
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-o"]).args([&library, &source]).stdin(Stdio::null());
    cc.output().ok()?.status.success().then_some((library.into(), folder))
}
