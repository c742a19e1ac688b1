//! A copy of `tests/entries/extra.py` with one change, for the judge to find or to allow.

use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Folder, Ran, assert_has, read, run};

pub const NEXT_ROUND: &str = "print(\"Next round:\")";
pub const START: &str = "import random";
/// A new seed for each launch and the same ones in each test, so that no test is left to chance.
const COUNTED_SEED: &str = "random.Random(open('launches', 'a').write('.') \
                            + __import__('os').path.getsize('launches'))";

/// `python3` is often a wrapper that takes longer to start than the interpreter does.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]), "").fine()
});

pub struct Planted(pub Folder);

impl Planted {
    pub fn new(old: &str, new: &str) -> Self {
        let source = read("tests/entries/extra.py");
        assert_has(&source, old);
        let source = source.replacen(old, new, 1).replace("random.Random()", COUNTED_SEED);
        Self(Folder::with(&[("entry.py", format!("import os, sys, time\n{source}"))]))
    }

    /// With `code` run before the game.
    pub fn after(code: &str) -> Self {
        Self::new(START, &format!("{START}\n{code}"))
    }

    pub fn judge(&self, flags: &str) -> Command {
        let mut judge = self.0.command(&format!("check --rules extra --wording sample {flags} --"));
        judge.args([PYTHON.trim(), "-S", "entry.py"]);
        judge
    }

    pub fn check(&self, flags: &str) -> Ran {
        run(&mut self.judge(flags), "")
    }

    /// The report of a failure.
    pub fn report(&self, flags: &str) -> Value {
        serde_json::from_str(&self.check(&format!("--json {flags}")).failed()).unwrap()
    }
}
