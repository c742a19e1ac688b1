//! The flags that give a game words and a table of its own.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::game::{Rules, Shoe};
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
    pub fn game(&self, rules: Rules, shoe: Shoe) -> Result<Game> {
        let mut game = Game::new(rules, shoe).context("--shoe")?;
        if let Some(path) = &self.wording {
            let wording = io::read_small(path).and_then(|text| Wording::read(&text, rules));
            game.wording = wording.with_context(|| format!("--wording {}", io::name(path)))?;
        }
        if let Some(path) = &self.table {
            read_table(path, &mut game.table)?;
        }
        Ok(game)
    }

    /// Each flag that was given, with its file.
    pub fn given(&self) -> impl Iterator<Item = (&str, &Path)> {
        let flags = [("--wording", &self.wording), ("--table", &self.table)];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }
}

/// Writes the rows of the file that `--table` names over those of `table`.
pub fn read_table(path: &Path, table: &mut Table) -> Result<()> {
    let name = io::name(path);
    let read = io::read_small(path).and_then(|text| table_file::read(&text, table));
    let left_out = read.with_context(|| format!("--table {name}"))?;
    if left_out > 0 {
        let rows = counted(left_out as u64, "row");
        io::note(&format!("note: {name} leaves out {rows}, taken from the best table"));
    }
    Ok(())
}
