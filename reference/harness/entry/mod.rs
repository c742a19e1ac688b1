//! The one description of an entry: its file, how it is run, and what is pinned of its game.

mod language;
mod ours;
mod rust;
mod source;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, ensure};

pub use self::language::{Kind, Language};
pub use self::ours::{OURS, Ours, ROOT};
pub use self::rust::{RAND_VERSION, uses_rand};
pub use self::source::{Prepared, Runnable, SourceFile};
use super::launch::Guard;
use crate::game::{Action, RuleSet, Shoe};
use crate::text::game::Game;
use crate::text::game_flags::{GameFlags, TableFile, rule_set};
use crate::text::visible::path_name;

#[derive(clap::Args, Default)]
pub struct EntryFlags {
    /// The rule set to hold the entry to [default: the one that FILE is named after, if any]
    #[arg(long, value_name = "R", value_parser = rule_set(RuleSet::GOLFED))]
    pub rules: Option<RuleSet>,
    #[command(flatten)]
    pub files: GameFlags,
}

#[derive(Clone)]
pub struct Entry {
    pub file: Option<SourceFile>,
    /// Empty if the file's extension is to say.
    pub command: Vec<OsString>,
    pub rules: Option<RuleSet>,
    /// Whether it is the file's name that gives the rules.
    pub is_named_after_rules: bool,
    pub files: GameFlags,
    pub table: Option<TableFile>,
    /// With the sample's wording and the standard rules where no others are pinned.
    pub game: Game,
}

impl Entry {
    /// For `entry.py`, the default wording is `entry.toml` if that exists.
    pub fn new(flags: EntryFlags, path: Option<&Path>, command: Vec<OsString>) -> Result<Self> {
        let file = path.map(SourceFile::read).transpose()?;
        if let Some(file) = &file {
            ensure!(!file.bytes.is_empty(), "{} is empty", path_name(&file.path));
        }
        let stem = path.and_then(|path| path.file_stem()?.to_str());
        let by_name = stem.and_then(RuleSet::named).filter(|set| RuleSet::GOLFED.contains(set));
        let beside = path.map(|path| path.with_extension("toml"));
        let beside = beside.filter(|it| it.is_file() && Some(it.as_path()) != path);
        let files = GameFlags { wording: flags.files.wording.or(beside), ..flags.files };

        let (rules, table) = (flags.rules.or(by_name), files.table_file()?);
        let set = rules.unwrap_or(RuleSet::Standard);
        let game = files.game_with(set.rules(), Shoe::FIVE_DECKS, table.as_ref())?;
        ensure!(
            flags.rules.is_none() || game.rules.dealer_only() == set.rules().dealer_only(),
            "--rules {set} does not go with the wording, which reads the rules in another way"
        );
        let is_named_after_rules = flags.rules.is_none() && by_name.is_some();
        Ok(Self { file, command, rules, is_named_after_rules, files, table, game })
    }

    /// Whether its wording is given. If not, the judge learns one.
    pub fn is_pinned(&self) -> bool {
        self.files.wording.is_some()
    }

    /// The rule set that is nearest to the rules of `game`.
    pub fn rule_set_of(&self, game: &Game) -> RuleSet {
        self.rules.unwrap_or(match game.rules {
            rules if rules.allow(Action::Split) => RuleSet::Extra,
            rules if rules.has_soft_hands() => RuleSet::Standard,
            _ => RuleSet::Literal,
        })
    }

    pub(super) fn prepare(&self, guard: &Guard) -> Result<Prepared> {
        match &self.file {
            Some(file) if self.command.is_empty() => file.prepare(guard),
            _ => Ok(Prepared::Runs(Runnable {
                command: self.command.clone(),
                ..Runnable::default()
            })),
        }
    }
}
