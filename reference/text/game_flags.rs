//! The flags that give a game its rule set, its words and its table.

use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::Itertools;

use super::game::Game;
use super::wording::Wording;
use super::wrap::wrapped;
use super::{io, table_file};
use crate::game::{RuleSet, Rules, Shoe};
use crate::solver::{Row, Table};

/// In place of a file's name, the wording of the challenge's sample.
pub const SAMPLE: &str = "sample";

/// Reads the name of one of `sets`.
pub fn rule_set(sets: &'static [RuleSet]) -> impl TypedValueParser<Value = RuleSet> {
    let with_help = |&set: &RuleSet| {
        PossibleValue::new(set.name()).help(match set {
            RuleSet::Standard => "Stay or hit. An ace is 1 or 11, and the dealer stays on 17",
            RuleSet::Literal => "Stay or hit. An ace is always 11, and the dealer stays on 18",
            RuleSet::Extra => "As standard, with double and split",
            RuleSet::Casino => {
                "As in a casino: two cards each, a hole card, and 3:2 for a blackjack"
            }
        })
    };
    let names = PossibleValuesParser::new(sets.iter().map(with_help));
    names.try_map(|name| RuleSet::named(&name).ok_or("no such rule set"))
}

#[derive(clap::Args, Clone, Default)]
pub struct GameFlags {
    /// The game's own texts and replies, as TOML, or `sample` for those of the challenge's sample
    #[arg(long, value_name = "FILE")]
    pub wording: Option<PathBuf>,
    /// The moves that it suggests, as a strategy table such as `reference chart` prints
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
}

impl GameFlags {
    pub fn game(&self, rules: Rules, shoe: Shoe) -> Result<Game> {
        self.game_with(rules, shoe, self.table_file()?.as_ref())
    }

    pub fn table_file(&self) -> Result<Option<TableFile>> {
        self.table.as_deref().map(TableFile::open).transpose()
    }

    /// For a caller that has read the table already, which standard input allows only once.
    pub fn game_with(&self, rules: Rules, shoe: Shoe, table: Option<&TableFile>) -> Result<Game> {
        let wording = match &self.wording {
            Some(path) if path != Path::new(SAMPLE) => {
                let wording = io::read_small(path).and_then(|text| Wording::read(&text, rules));
                wording.with_context(|| format!("--wording {}", io::name(path)))?
            }
            _ => Wording::default(),
        };
        let mut game = Game::new(rules, shoe, wording)?;
        if let Some(file) = table {
            game.table = file.written_over(game.table)?;
        }
        Ok(game)
    }

    /// Each flag that was given, with its file.
    pub fn given(&self) -> impl Iterator<Item = (&str, &Path)> {
        let flags = [("--wording", &self.wording), ("--table", &self.table)];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }
}

/// The file that `--table` names.
#[derive(Clone)]
pub struct TableFile {
    name: String,
    text: String,
    /// A batch lays one file over many tables.
    note: Arc<Once>,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self> {
        let name = io::name(path);
        let text = io::read_small(path).with_context(|| format!("--table {name}"))?;
        Ok(Self { name, text, note: Arc::new(Once::new()) })
    }

    /// `table` with the file's rows in place of its own.
    pub fn written_over(&self, table: Table) -> Result<Table> {
        Ok(self.with_rows_left_out(table)?.0)
    }

    /// The same, with the rows that the file leaves out in whole or in part.
    pub fn with_rows_left_out(&self, mut table: Table) -> Result<(Table, Vec<Row>)> {
        let Self { name, text, note } = self;
        let left_out =
            table_file::read(text, &mut table).with_context(|| format!("--table {name}"))?;
        if !left_out.is_empty() {
            let rows = in_ranges(&left_out);
            let text = format!(
                "note: {name} leaves out cells of {rows}. They are taken from the best table."
            );
            note.call_once(|| io::note(&wrapped(&text)));
        }
        Ok((table, left_out))
    }
}

/// Such as `hard 4-11, hard 17, pair 2-11`.
fn in_ranges(rows: &[Row]) -> String {
    let number = |row: &Row| match *row {
        Row::Hard(total) | Row::Soft(total) => total,
        Row::Pair(card) => card.value(),
    };
    let runs =
        rows.chunk_by(|a, b| discriminant(a) == discriminant(b) && number(a) + 1 == number(b));
    let range = |run: &[Row]| match run {
        [first, .., last] => format!("{first}-{}", number(last)),
        _ => run[0].to_string(),
    };
    runs.map(range).join(", ")
}
