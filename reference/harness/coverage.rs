//! Which cells of the table a game has shown.

use std::fmt;

use foldhash::HashSet;

use crate::game::{Action, Card, Decision, Rules};
use crate::solver::Row;

use super::decisions::reachable;

/// A place where an entry's table could be wrong. A total counts twice where only some of its
/// hands may double, as the suggestion can differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    row: Row,
    upcard: Card,
    may_double: bool,
}

impl Cell {
    fn of(decision: Decision) -> Self {
        let (row, Decision { upcard, moves, .. }) = (Row::of_decision(decision), decision);
        Self { row, upcard, may_double: !moves.allow(Action::Split) && moves.allow(Action::Double) }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cards = if self.may_double { " on two cards" } else { "" };
        write!(f, "{}{cards} against {}", self.row, self.upcard)
    }
}

/// The default has no cells, for a caller that counts none.
#[derive(Clone, Default)]
pub struct Coverage {
    cells: usize,
    unseen: HashSet<Cell>,
}

impl Coverage {
    pub fn new(rules: Rules) -> Self {
        let reached = reachable(rules, |_| None);
        let unseen: HashSet<Cell> =
            reached.iter().map(|&(decision, ..)| Cell::of(decision)).collect();
        Self { cells: unseen.len(), unseen }
    }

    pub fn see_all(&mut self, decisions: &[Decision]) {
        for &decision in decisions {
            self.unseen.remove(&Cell::of(decision));
        }
    }

    /// Where a round can be explained in several ways, only what they all agree on was seen.
    pub fn see_what_is_certain(&mut self, ways: &[Vec<Decision>]) {
        for (index, &decision) in ways[0].iter().enumerate() {
            if ways
                .iter()
                .all(|way| way.get(index).copied().map(Cell::of) == Some(Cell::of(decision)))
            {
                self.see_all(&[decision]);
            }
        }
    }

    pub fn lacks(&self, decision: Decision) -> bool {
        self.unseen.contains(&Cell::of(decision))
    }

    pub fn cells(&self) -> usize {
        self.cells
    }

    pub fn seen(&self) -> usize {
        self.cells - self.unseen.len()
    }

    pub fn is_whole(&self) -> bool {
        self.unseen.is_empty()
    }

    /// In the order of a chart.
    pub fn unseen(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.unseen.iter().copied().collect();
        cells.sort_by_key(|cell| {
            let row = match cell.row {
                Row::Hard(total) => (0, total),
                Row::Soft(total) => (1, total),
                Row::Pair(card) => (2, card.value()),
            };
            (row, cell.may_double, cell.upcard.value())
        });
        cells
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} cells of the table seen", self.seen(), self.cells)
    }
}
