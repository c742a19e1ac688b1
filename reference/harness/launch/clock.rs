//! Gives each launch another time, so that `srand(time(0))` deals another round.

use std::ffi::OsString;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// Takes the place of the C library's `time`, and sets it back by a number of seconds.
const SOURCE: &str = r#"
#include <stdlib.h>
#include <sys/time.h>
time_t time(time_t *into) {
    struct timeval now;
    const char *back = getenv("BLACKJACK_CLOCK_BACK");
    gettimeofday(&now, 0);
    now.tv_sec -= back ? atol(back) : 0;
    if (into) *into = now.tv_sec;
    return now.tv_sec;
}
"#;
/// Times are far apart, since close seeds give some generators close first numbers.
const MOST_SECONDS_BACK: u32 = 1_000_000_000;

pub struct FalseClock(TempDir);

impl FalseClock {
    /// `None` where there is no C compiler.
    pub fn build() -> Option<Self> {
        let folder = TempDir::new().ok()?;
        std::fs::write(folder.path().join("clock.c"), SOURCE).ok()?;
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", "clock.so", "clock.c"]).current_dir(&folder);
        cc.stdin(Stdio::null()).output().ok()?.status.success().then_some(Self(folder))
    }

    /// The environment for one launch.
    pub fn variables(&self) -> [(&'static str, OsString); 2] {
        let back = rand::random_range(0..MOST_SECONDS_BACK).to_string();
        [
            ("LD_PRELOAD", self.0.path().join("clock.so").into()),
            ("BLACKJACK_CLOCK_BACK", back.into()),
        ]
    }
}
