//! An entry's file with the game that it should play, and the two ways to test it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use blackjack::game::{RuleSet, Shoe};
use serde_json::Value;

use crate::golfed_rules::parse_rules;
use crate::rig::{Census, ENTRIES, Entry, ROOT, Rig, Script, Stop};
use crate::text::dialogue::Game;
use crate::text::visible::path_name;
use crate::text::wording::Wording;

const MOST_BYTES: u64 = 10_000;
/// With the cards scripted, the judge is only needed for the prompts, the endings and real `rand`.
pub const SHORT_RUN: [&str; 2] = ["--rounds", "100"];

#[derive(clap::Args, Default)]
pub struct GameFlags {
    /// The rule set: standard, literal or extra [default: by the file's name, or else standard]
    #[arg(long, value_name = "R", value_parser = parse_rules)]
    rules: Option<RuleSet>,
    /// The entry's own texts and replies [default: the .toml file of the same name, if there is one]
    #[arg(long, value_name = "FILE")]
    wording: Option<PathBuf>,
}

pub struct Trial {
    pub path: PathBuf,
    pub source: String,
    pub game: Game,
    /// Our entry for the same rules and the same kind of wording.
    pub ours: Entry,
    wording: Option<PathBuf>,
    reference: PathBuf,
}

impl Trial {
    pub fn new(path: PathBuf, flags: GameFlags) -> Result<Self> {
        let source = read(&path).with_context(|| path_name(&path))?;
        ensure!(path.extension() == Some("rs".as_ref()), "{}: not a .rs file", path_name(&path));
        let named = ENTRIES.iter().find(|it| path.file_stem() == Some(it.stem.as_ref()));
        let rules = flags.rules.or(named.map(|it| it.rules)).unwrap_or(RuleSet::Standard);
        let wording = flags.wording.or(Some(path.with_extension("toml")).filter(|it| it.is_file()));
        let mut game = Game::new(rules.rules(), Shoe::FIVE_DECKS)?;
        if let Some(path) = &wording {
            let read = || Wording::read(&read_text(path)?, game.rules);
            game.wording = read().with_context(|| format!("--wording {}", path_name(path)))?;
        }
        let has_own_words = game.wording != Wording::default();
        let same_rules = ENTRIES.into_iter().filter(|it| it.rules == rules);
        let ours = same_rules.min_by_key(|it| it.wording().is_some() != has_own_words);
        let ours = ours.expect("each rule set has an entry");
        Ok(Self { path, source, game, ours, wording, reference: build_reference()? })
    }

    /// Counts the shoe of the entry that `rig` has built, and plays `script`.
    pub fn scripted(&self, rig: &Rig, script: &Script) -> Result<Census, Stop> {
        let census = Census::take(rig, &self.game)?;
        census.play(rig, &self.game, script)?;
        Ok(census)
    }

    /// Runs `reference check` on `file`. The report is an `Err` if the entry fails.
    pub fn judge(&self, file: &Path, flags: &[&str]) -> Result<Result<String, String>> {
        let mut check = Command::new(&self.reference);
        check.args(["check", "--rules", self.ours.rules.name()]).args(flags);
        check.args(self.wording.iter().flat_map(|path| [Path::new("--wording"), path]));
        let ran =
            check.arg(Path::new(".").join(file)).output().context("cannot start the judge")?;
        let [report, errors] = [ran.stdout, ran.stderr].map(String::from_utf8);
        match ran.status.code() {
            Some(0) => Ok(Ok(report?)),
            Some(1) => Ok(Err(report?)),
            _ => bail!("the judge could not run: {}", errors?),
        }
    }
}

fn read(path: &Path) -> Result<String> {
    let about = fs::metadata(path)?;
    ensure!(about.is_file(), "not a file");
    ensure!((1..=MOST_BYTES).contains(&about.len()), "an entry has 1 to {MOST_BYTES} bytes");
    Ok(fs::read_to_string(path)?)
}

/// Decoded by its byte-order mark if it has one, as the reference does.
fn read_text(path: &Path) -> Result<String> {
    let bytes = File::open(path)?.take(100 * MOST_BYTES);
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    Ok(std::io::read_to_string(decoded)?)
}

fn build_reference() -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--bin=reference", "--message-format=json-render-diagnostics"]);
    let built = cargo.current_dir(ROOT).output().context("cannot start cargo")?;
    ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<Value>();
    let path = messages.find_map(|message| Some(message.ok()?["executable"].as_str()?.into()));
    path.context("cargo did not build the reference")
}
