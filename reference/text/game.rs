//! A game at the prompt.

use super::wording::{Reading, TableKind, Wording};
use crate::game::{Rules, Shoe};
use crate::solver::{SolveError, Solver, Table};

#[derive(Clone, PartialEq)]
pub struct Game {
    /// As the wording reads them.
    pub rules: Rules,
    pub shoe: Shoe,
    /// What it suggests from.
    pub table: Table,
    pub wording: Wording,
}

impl Game {
    pub fn new(rules: Rules, shoe: Shoe, wording: Wording) -> Result<Self, SolveError> {
        let solver = Self::solver(rules, shoe, wording.reading)?;
        let table = match wording.reading.table {
            None => solver.table(),
            Some(TableKind::Chart) => solver.ordinary_table(),
            Some(TableKind::Best) => solver.own_table(),
        };
        Ok(Self { rules: wording.reading.of(rules), shoe, table, wording })
    }

    /// One card is always hit, so a start with two cards changes no move and no value.
    pub fn solver(rules: Rules, shoe: Shoe, reading: Reading) -> Result<Solver, SolveError> {
        Solver::new(Reading { deal: None, ..reading }.of(rules), shoe)
    }
}
