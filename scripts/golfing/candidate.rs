//! A Rust entry that could take the place of one of ours, and the two ways to test it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use blackjack::harness::entry::{Entry, EntryFlags, OURS, Ours, SourceFile};
use blackjack::harness::judge::{Report, Settings, judge};
use blackjack::harness::launch::Guard;
use blackjack::harness::rig::{Census, NoPass, Rig, Script};
use blackjack::text::game_flags::SAMPLE;
use blackjack::text::visible::path_name;
use blackjack::text::wording::Strictness;

const MOST_BYTES: usize = 10_000;
/// With the cards scripted, the judge is only needed for the prompts, the endings and real `rand`.
pub const SHORT_RUN: Option<u64> = Some(100);

pub struct Candidate<'a> {
    pub entry: Entry,
    pub source: String,
    /// Our entry for the same rules and the same kind of wording.
    pub ours: Ours,
    pub guard: &'a Guard,
}

impl<'a> Candidate<'a> {
    /// With no wording of its own it is held to the sample's, as ours are.
    pub fn new(path: &Path, flags: EntryFlags, guard: &'a Guard) -> Result<Self> {
        let (name, mut entry) = (path_name(path), Entry::new(flags, Some(path), Vec::new())?);
        let source = String::from_utf8(SourceFile::read(path)?.bytes).context(name.clone())?;
        ensure!(path.extension() == Some("rs".as_ref()), "{name}: not a .rs file");
        ensure!(source.len() <= MOST_BYTES, "{name}: an entry has at most {MOST_BYTES} bytes");
        entry.files.wording.get_or_insert(SAMPLE.into());
        let has_own_words = !entry.game.wording.has_the_samples_texts();
        let unlike = |it: &Ours| {
            (it.wording().is_some() != has_own_words, it.rules != entry.rule_set_of(&entry.game))
        };
        let ours = OURS.into_iter().min_by_key(unlike).expect("there are entries");
        Ok(Self { entry, source, ours, guard })
    }

    /// Counts the shoe of the entry that `rig` has built, and plays `script`.
    pub fn scripted(&self, rig: &Rig, script: &Script) -> Result<Census, NoPass> {
        let census = Census::take(rig, &self.entry.game)?;
        census.play(rig, &self.entry.game, script)?;
        Ok(census)
    }

    /// What `reference check` makes of `file`, as an entry for the same game.
    pub fn judge(&self, file: &Path, rounds: Option<u64>) -> Result<Report> {
        let entry = Entry { file: Some(SourceFile::read(file)?), ..self.entry.clone() };
        let (timeout, strictness) = (Duration::from_secs(5), Strictness::Strict);
        judge(
            &entry,
            Settings { rounds, timeout, strictness, save: None, shows_progress: false },
            self.guard,
        )
    }
}
