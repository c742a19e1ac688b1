//! The best table, by policy iteration.
//!
//! A cell holds many hands, and its best code depends on how often each arises and on how each
//! is played on, both of which depend on the table. So: play a round by the table, tally what
//! each move would return in each cell, take the best codes, and repeat until none changes.

use std::array::from_fn;

use super::analysis::{Edge, Solver};
use super::table::{Code, ROW_SLOTS, Row, Table};
use super::tree::{ByUpcard, Returns, Splits, Tree, best_return};
use crate::game::{Action, Card, Hand, Moves, Rules};

/// The share of hands that hit or split against the table's word. It is too small to sway a cell
/// that the table reaches, and it gives the others hands to be judged by.
const STRAY: f64 = 1e-12;
/// Ends a cycle between codes whose returns differ only by rounding.
const MOST_PASSES: usize = 16;

pub(super) fn best_table(solver: &Solver) -> (Table, Edge) {
    let mut pass = Pass::new(solver);
    let perfect = pass.play(None);
    let mut next = pass.best_codes();
    for passes in 1.. {
        let edge = Edge { table: pass.play(Some(&next)), perfect };
        let table = std::mem::replace(&mut next, pass.best_codes());
        if table == next || passes == MOST_PASSES {
            return (table, edge);
        }
    }
    unreachable!("the last pass returns")
}

pub(super) fn profit_by(solver: &Solver, table: &Table) -> f64 {
    Pass::new(solver).play(Some(table))
}

/// What each move would return over all the hands of one row that have the same legal moves.
#[derive(Clone)]
struct Tally {
    moves: Moves,
    returns: Returns,
    /// Whether any hand arises at all.
    arises: [bool; 10],
}

struct Pass<'a> {
    solver: &'a Solver,
    /// By [`Row::slot`].
    tallies: Vec<Vec<Tally>>,
    values: Vec<ByUpcard>,
    first_paths: Vec<ByUpcard>,
    half_paths: Vec<ByUpcard>,
}

impl<'a> Pass<'a> {
    fn new(solver: &'a Solver) -> Self {
        let [values, first_paths, half_paths] = Default::default();
        Self { solver, tallies: vec![Vec::new(); ROW_SLOTS], values, first_paths, half_paths }
    }

    /// Plays a round by `table`, or else perfectly. Returns the profit and leaves the tallies.
    fn play(&mut self, table: Option<&Table>) -> f64 {
        let Self { solver, tallies, values, first_paths, half_paths } = self;
        tallies.iter_mut().for_each(Vec::clear);
        let mut sweep = |tree: &Tree, paths: &[ByUpcard], splits: &Splits| {
            tree.sweep(splits, values, |index, moves, returns| {
                let hand = tree.draws.list[index].hand;
                tally(tallies, table, hand, moves, &paths[index], returns, || tree.chance(index));
                match table.map(|table| table.actions(hand, moves)) {
                    Some(actions) => from_fn(|up| returns[actions[up] as usize][up]),
                    None => best_return(moves, returns),
                }
            });
            values[0]
        };

        count_paths(&solver.first, table, [1.0; 10], first_paths);
        let splits = solver.splits(|half| {
            let pair = &solver.first.draws.list[half.pair];
            let share = share(table, pair.hand, solver.first.moves(pair), Action::Split);
            let both = solver.both_halves(half);
            let start = from_fn(|up| first_paths[half.pair][up] * share[up] * both);
            count_paths(&half.tree, table, start, half_paths);
            sweep(&half.tree, half_paths, &Splits::default())
        });
        solver.profit(sweep(&solver.first, first_paths, &splits))
    }

    fn best_codes(&self) -> Table {
        let rules: Rules = self.solver.rules;
        let mut table = Table::blank(rules);
        for row in (2..=20).flat_map(|total| [Row::Hard(total), Row::Soft(total)]) {
            table.codes[row.slot()] = from_fn(|up| best_for_total(&self.tallies[row.slot()], up));
        }
        for card in Card::ALL {
            let by_total = table.codes[Row::of(rules.hand(&[card; 2])).slot()];
            let slot = Row::Pair(card).slot();
            if let [pair] = &self.tallies[slot][..] {
                table.codes[slot] = from_fn(|up| best_for_pair(pair, by_total[up], up));
            }
        }
        table
    }
}

/// The share of hands that make `action` against each upcard. With no table all of them stray,
/// so the first table is judged by the hands of fewest cards.
fn share(table: Option<&Table>, hand: Hand, moves: Moves, action: Action) -> ByUpcard {
    table.map_or([STRAY; 10], |table| {
        table.actions(hand, moves).map(|chosen| if chosen == action { 1.0 } else { STRAY })
    })
}

/// Fills `paths` with the number of orders in which play comes to each hand.
fn count_paths(tree: &Tree, table: Option<&Table>, start: ByUpcard, paths: &mut Vec<ByUpcard>) {
    paths.clear();
    paths.resize(tree.draws.list.len(), [0.0; 10]);
    paths[0] = start;
    for (index, draw) in tree.draws.list.iter().enumerate() {
        let hits = match tree.moves(draw) {
            Moves::NONE if tree.is_short(draw) => [1.0; 10],
            Moves::NONE => continue,
            moves => share(table, draw.hand, moves, Action::Hit),
        };
        let onward: ByUpcard = from_fn(|up| paths[index][up] * hits[up]);
        for child in draw.children() {
            paths[child] = from_fn(|up| paths[child][up] + onward[up]);
        }
    }
}

fn tally(
    tallies: &mut [Vec<Tally>],
    table: Option<&Table>,
    hand: Hand,
    moves: Moves,
    paths: &ByUpcard,
    returns: &Returns,
    chance: impl Fn() -> ByUpcard,
) {
    let mut add = |row: Row, paths: &ByUpcard| {
        let of_row = &mut tallies[row.slot()];
        let at = of_row.iter().position(|tally| tally.moves == moves).unwrap_or_else(|| {
            of_row.push(Tally { moves, returns: Returns::default(), arises: [false; 10] });
            of_row.len() - 1
        });
        let tally = &mut of_row[at];
        for action in moves.iter().map(|action| action as usize) {
            let sum = &mut tally.returns[action];
            *sum = from_fn(|up| sum[up] + paths[up] * returns[action][up]);
        }
        if tally.arises != [true; 10] {
            let chance = chance();
            tally.arises = from_fn(|up| tally.arises[up] || paths[up] * chance[up] > 0.0);
        }
    };
    match hand.pair().filter(|_| moves.allow(Action::Split)) {
        None => add(Row::of(hand), paths),
        Some(card) => {
            add(Row::Pair(card), paths);
            let plays_total = |up: usize| {
                table
                    .is_some_and(|table| table.codes[Row::Pair(card).slot()][up] == Code::PlayTotal)
            };
            add(
                Row::of(hand),
                &from_fn(|up| paths[up] * if plays_total(up) { 1.0 } else { STRAY }),
            );
        }
    }
}

/// Of `codes`, the first with the highest score.
fn highest<const N: usize>(codes: [Code; N], score: impl Fn(Code) -> f64) -> Code {
    codes
        .into_iter()
        .fold(codes[0], |best, code| if score(code) > score(best) { code } else { best })
}

fn best_for_total(tallies: &[Tally], up: usize) -> Code {
    use Code::*;
    if !tallies.iter().any(|tally| tally.arises[up]) {
        return Impossible;
    }
    let score = |code: Code| -> f64 {
        tallies.iter().map(|tally| tally.returns[code.action(tally.moves) as usize][up]).sum()
    };
    // Where every hand of a cell can double, `Dh` and `Ds` tie: the better plain move decides.
    let [stay, hit] =
        [[Stay, DoubleElseStay, SurrenderElseStay], [Hit, DoubleElseHit, SurrenderElseHit]]
            .map(|codes| highest(codes, score));
    highest(if score(Hit) > score(Stay) { [hit, stay] } else { [stay, hit] }, score)
}

fn best_for_pair(pair: &Tally, by_total: Code, up: usize) -> Code {
    use Code::*;
    if !pair.arises[up] {
        return Impossible;
    }
    let action = |code: Code| if code == PlayTotal { by_total } else { code }.action(pair.moves);
    let score = |code: Code| pair.returns[action(code) as usize][up];
    let surrender = match highest([Stay, Hit, Split], score) {
        _ if !pair.moves.allow(Action::Surrender) => return highest([PlayTotal, Split], score),
        Split => return highest([SurrenderElseSplit, PlayTotal, Split], score),
        Hit => SurrenderElseHit,
        _ => SurrenderElseStay,
    };
    highest([PlayTotal, Split, surrender], score)
}
