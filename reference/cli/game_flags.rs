//! The flags that give a game words and a table of its own.

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result};
use blackjack::solver::Table;

use super::io;
use crate::text::dialogue::Game;
use crate::text::numbers::counted;
use crate::text::table_file;
use crate::text::wording::Wording;

#[derive(clap::Args, Clone)]
pub struct GameFlags {
    /// The game's own texts and replies, as TOML (`reference play --print-wording` gives a start)
    #[arg(long, value_name = "FILE")]
    pub wording: Option<PathBuf>,
    /// The moves that it suggests, in the form that `reference chart --format tsv` prints
    #[arg(long, value_name = "FILE")]
    pub table: Option<PathBuf>,
}

impl GameFlags {
    pub fn game(&self, mut game: Game) -> Result<Game> {
        if let Some(path) = &self.wording {
            let wording = io::read_small(path).and_then(|text| Wording::read(&text, game.rules));
            game.wording = wording.with_context(|| format!("--wording {}", io::name(path)))?;
        }
        if let Some(path) = &self.table {
            game.table = TableFile::open(path)?.written_over(game.table)?;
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
pub struct TableFile {
    name: String,
    text: String,
    /// A batch lays one file over many tables.
    note: Once,
}

impl TableFile {
    pub fn open(path: &Path) -> Result<Self> {
        let name = io::name(path);
        let text = io::read_small(path).with_context(|| format!("--table {name}"))?;
        Ok(Self { name, text, note: Once::new() })
    }

    /// `table` with the file's rows in place of its own.
    pub fn written_over(&self, mut table: Table) -> Result<Table> {
        let Self { name, text, note } = self;
        let left_out =
            table_file::read(text, &mut table).with_context(|| format!("--table {name}"))?;
        if left_out > 0 {
            let rows = counted(left_out as u64, "row");
            note.call_once(|| {
                io::note(&format!("note: {name} leaves out {rows}, taken from the best table"))
            });
        }
        Ok(table)
    }
}
