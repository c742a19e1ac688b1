//! The best table, by policy iteration.
//!
//! A cell's best code depends on how often each of its hands arises and on how each is played on,
//! and both depend on the rest of the table. So the search plays a round by the table, gives each
//! cell the code that would have returned most, and repeats until no cell changes.
//!
//! Two changes that each gain can lose together, and undo each other for ever. So after a few passes
//! only one cell in each column may change. A hand never comes to one cell twice, so such a change
//! raises the round's value by just what the tallies say, and the search must end.

use super::analysis::Analysis;
use super::by_table::{self, Tallies};
use super::odds::ByUpcard;
use super::table::{Code, ROW_SLOTS, Row, Table};
use super::tree::Splits;
use crate::game::{Action, ByCard, Card, Rules};

/// The passes in which every cell may change. Most shoes need only one or two.
const BOLD_PASSES: usize = 6;
/// A gain of less than this a round may be only rounding.
const LEAST_GAIN: f64 = 1e-15;

/// Returns the table with its profit. `values` and `splits` are those of perfect play, which gives
/// the first guess.
pub(super) fn best_table(
    analysis: &Analysis,
    splits: &Splits,
    mut values: Vec<ByUpcard>,
) -> (Table, f64) {
    let (first, mut tallies) = (&analysis.first, Tallies::new());
    for spot in first.openings.iter().filter(|spot| spot.moves.are_a_choice()) {
        let all = ByCard::all(1.0);
        tallies.add_spot(spot, &first.returns(spot, &values, splits), all, all);
    }
    let search = Search { rules: *analysis.rules(), cells: cells_that_arise(analysis) };
    let mut table = search.change_all(Table::blank(search.rules), &tallies);
    for pass in 1.. {
        let (profit, tallies) = by_table::play(analysis, &table, &mut values);
        let change =
            if pass < BOLD_PASSES { Search::change_all } else { Search::change_one_in_each_column };
        let next = change(&search, table.clone(), &tallies);
        if next == table {
            return (table, profit);
        }
        table = next;
    }
    unreachable!("the passes have no end")
}

/// Those that the shoe can deal a hand in: the rows of totals first, and then the pairs.
fn cells_that_arise(analysis: &Analysis) -> Vec<(Row, Card)> {
    let first = &analysis.first;
    let mut arises = [ByCard::all(false); ROW_SLOTS];
    // Returns whether the whole row is now known to arise.
    let mut mark = |row: Row, chance: ByUpcard| {
        let row = &mut arises[row.slot()];
        *row = row.zip(chance, |arises, chance| arises || chance > 0.0);
        *row == ByCard::all(true)
    };
    for spot in first.openings.iter().filter(|spot| spot.moves.are_a_choice()) {
        let chance = ByCard::from_fn(|up| first.given(spot, up));
        mark(Row::of(spot.hand), chance);
        if let Some(pair) = Row::of_pair(spot.hand, spot.moves) {
            mark(pair, chance);
        }
    }
    for level in first.levels_with_a_choice() {
        let is_long = |&index: &usize| first.odds.layout.hands.list[index].size > 2;
        for index in level.hands.clone().filter(is_long) {
            if mark(level.row, first.extra_stake(first.chance(index))) {
                break;
            }
        }
    }
    let rows = Table::blank(*analysis.rules()).rows();
    let cells = rows.into_iter().flat_map(|row| Card::ALL.map(|up| (row, up)));
    cells.filter(|&(row, up)| arises[row.slot()][up]).collect()
}

struct Search {
    rules: Rules,
    cells: Vec<(Row, Card)>,
}

impl Search {
    fn change_all(&self, mut table: Table, tallies: &Tallies) -> Table {
        for &(row, up) in &self.cells {
            table.row_mut(row)[up] = self.cell(&table, tallies, row, up).best_code();
        }
        table
    }

    fn change_one_in_each_column(&self, mut table: Table, tallies: &Tallies) -> Table {
        let mut changes = ByCard::all((LEAST_GAIN, None));
        for &(row, up) in &self.cells {
            let cell = self.cell(&table, tallies, row, up);
            let code = cell.best_code();
            let gain = cell.returns(code) - cell.returns(table.code(row, up));
            if gain > changes[up].0 {
                changes[up] = (gain, Some((row, code)));
            }
        }
        for (up, (_, change)) in changes.iter() {
            if let Some((row, code)) = change {
                table.row_mut(row)[up] = code;
            }
        }
        table
    }

    fn cell<'a>(&'a self, table: &Table, tallies: &'a Tallies, row: Row, up: Card) -> Cell<'a> {
        let by_total = match row {
            Row::Pair(card) => Some(table.code(Row::of(self.rules.hand(&[card; 2])), up)),
            _ => None,
        };
        Cell { rules: &self.rules, tallies, row, up, by_total }
    }
}

struct Cell<'a> {
    rules: &'a Rules,
    tallies: &'a Tallies,
    row: Row,
    up: Card,
    /// For a pair, the code of its total.
    by_total: Option<Code>,
}

impl Cell<'_> {
    /// What the cell's hands return together by following `code`.
    fn returns(&self, code: Code) -> f64 {
        let code = self.by_total.filter(|_| code == Code::PlayTotal).unwrap_or(code);
        let tallies = self.tallies.of(self.row).iter();
        tallies
            .map(|(moves, returns)| {
                returns[code.action(self.rules.against(*moves, self.up))][self.up]
            })
            .sum()
    }

    /// Of `codes`, the first that returns most.
    fn best_of<const N: usize>(&self, codes: [Code; N]) -> Code {
        let scored = codes.into_iter().map(|code| (code, self.returns(code)));
        let best = scored.reduce(|best, next| if next.1 > best.1 { next } else { best });
        best.expect("there are codes").0
    }

    fn best_code(&self) -> Code {
        use Code::*;
        let stay = self.best_of([Stay, DoubleElseStay, SurrenderElseStay]);
        let hit = self.best_of([Hit, DoubleElseHit, SurrenderElseHit]);
        // Where every hand of a cell can double, `Dh` and `Ds` tie: the better plain move decides.
        let unsplit =
            self.best_of(if self.best_of([Stay, Hit]) == Hit { [hit, stay] } else { [stay, hit] });
        let may_surrender =
            |tally: &(_, _)| self.rules.against(tally.0, self.up).allow(Action::Surrender);
        if self.by_total.is_none() {
            unsplit
        } else if !self.rules.is_casino() {
            self.best_of([PlayTotal, Split])
        } else if self.tallies.of(self.row).iter().any(may_surrender)
            && self.best_of([Stay, Hit, Split]) == Split
        {
            self.best_of([SurrenderElseSplit, PlayTotal, Split, unsplit])
        } else {
            self.best_of([PlayTotal, Split, unsplit])
        }
    }
}
