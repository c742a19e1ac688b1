//! Reads a strategy table as people keep one. `docs/tables.md` gives the grammar.

mod label;
mod layout;
mod moves;
mod section;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use itertools::{Itertools, iproduct};

use self::label::Label;
use self::layout::Cell;
use self::moves::Move;
use crate::game::{Action, Card, Rules};
use crate::solver::{Code, Row, Table};

/// Writes the file's cells over those of `table`, and returns the rows that it leaves out, in
/// whole or in part.
pub fn read(source: &str, table: &mut Table) -> Result<Vec<Row>> {
    let (cells, rules) = (layout::cells(source)?, table.rules());
    let labels = cells.iter().flat_map(|cell| &cell.labels);
    let pairs_are_totals =
        labels.into_iter().any(|label| matches!(label.hand, label::Hand::PairOrTotal(12..)));
    let mut given: HashMap<(Row, Card, bool), (Code, &Cell)> = HashMap::new();
    // Rows that say only when to surrender are laid over the others.
    let labelled = cells.iter().flat_map(|cell| cell.labels.iter().map(move |label| (label, cell)));
    for (label @ &Label { is_for_surrender, .. }, cell) in
        labelled.sorted_by_key(|it| it.0.is_for_surrender)
    {
        let (row, upcard) = (label.row(pairs_are_totals).context(cell.place.clone())?, cell.upcard);
        let is_never_dealt = !matches!(row, Row::Pair(_)) && !table.rows().contains(&row);
        if is_never_dealt {
            continue;
        }
        let mut set = || {
            let said = Move::read(&cell.text)?;
            let code = match given.get(&(row, upcard, false)) {
                _ if !is_for_surrender => said.code(row, rules)?,
                _ if !rules.allow(Action::Surrender) && said.suits_a_row_for_surrender() => {
                    return Ok(());
                }
                own => {
                    said.laid_over(playing_the_total(table, rules, row, upcard), own.is_some())?
                }
            };
            let (earlier, other) =
                *given.entry((row, upcard, is_for_surrender)).or_insert((code, cell));
            ensure!(earlier == code, "it says {code}, but {} says {earlier}", other.place);
            Ok(table.set(row, upcard, code)?)
        };
        set().with_context(|| format!("{} ({row} against {upcard})", cell.place))?;
    }
    ensure!(!given.is_empty(), "it has no row that these rules can deal");

    for (card, upcard) in iproduct!(Card::ALL, Card::ALL).filter(|_| rules.allow(Action::Split)) {
        let (pair, total) = (Row::Pair(card), Row::of(rules.hand(&[card; 2])));
        if table.code(pair, upcard) == table.code(total, upcard)
            && table.code(pair, upcard) != Code::Impossible
        {
            table.set(pair, upcard, Code::PlayTotal)?;
        }
    }
    let is_left_out =
        |&row: &Row| Card::ALL.iter().any(|&upcard| !given.contains_key(&(row, upcard, false)));
    Ok(table.rows().into_iter().filter(is_left_out).collect())
}

/// A cell's code, or for a pair that plays its total, the code of that.
fn playing_the_total(table: &Table, rules: Rules, row: Row, upcard: Card) -> Code {
    match (row, table.code(row, upcard)) {
        (Row::Pair(card), Code::PlayTotal) => table.code(Row::of(rules.hand(&[card; 2])), upcard),
        (_, code) => code,
    }
}
