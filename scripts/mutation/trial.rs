//! Builds one version of an entry and puts it through the harness, quickest step first.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::rig::{Entry, ROOT, Rig, Script, rustc, succeed};

/// The census has counted the shoe exactly, so the judge is here for the prompts and the ending.
const JUDGED_ROUNDS: &str = "300";

pub enum Fate {
    DidNotBuild(anyhow::Error),
    Caught(anyhow::Error),
    Survived,
}

pub struct Harness {
    entry: Entry,
    reference: PathBuf,
    rand: PathBuf,
    scripts: Vec<Script>,
}

impl Harness {
    pub fn new(entry: Entry) -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--bin=reference", "--message-format=json"]).current_dir(ROOT);
        let messages = succeed(&mut cargo)?;
        let built = |name: &str| {
            let mut all = messages.lines().flat_map(serde_json::from_str::<Value>);
            let message = all.find(|message| message["target"]["name"] == name);
            let path = message.and_then(|it| it["filenames"][0].as_str().map(PathBuf::from));
            path.with_context(|| format!("cargo did not build {name}"))
        };
        let mut scripts = Vec::new();
        for path in entry.transcripts()? {
            scripts.push(Script::of(&fs::read_to_string(path)?));
        }
        scripts.push(entry.seeded_game());
        Ok(Self { entry, reference: built("reference")?, rand: built("rand")?, scripts })
    }

    pub fn rig(&self) -> Result<Rig> {
        Rig::new(self.entry, &self.reference)
    }

    pub fn try_out(&self, rig: &Rig, text: &str) -> Result<Fate> {
        let source = rig.file("entry.rs");
        fs::write(&source, text)?;
        if let Err(error) = rig.build(&source, &[]) {
            return Ok(Fate::DidNotBuild(error));
        }
        let tried = rig.census().and_then(|dealer| {
            self.scripts.iter().try_for_each(|script| dealer.play(script).map(drop))?;
            self.judge(&source, &rig.file("live"))
        });
        Ok(tried.map_or_else(Fate::Caught, |()| Fate::Survived))
    }

    /// With the real `rand`, at a terminal.
    fn judge(&self, source: &Path, program: &Path) -> Result<()> {
        let mut build = rustc(source, program);
        build.arg(format!("--extern=rand={}", self.rand.display()));
        succeed(build.arg("-L").arg(self.rand.parent().context("rand is in a folder")?))?;
        let mut check = Command::new(&self.reference);
        check.args(["check", "--rules", self.entry.rules_name, "--rounds", JUDGED_ROUNDS, "--"]);
        succeed(check.arg(program)).map(drop)
    }
}
