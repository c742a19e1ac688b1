//! Plays a round by a table, and tallies what each move would have returned in each of its cells.
//!
//! A cell holds many hands. Each counts by its chance, times its *paths*: the number of orders in
//! which play by the table comes to hold those cards.

use super::analysis::Analysis;
use super::lanes::vectorised;
use super::odds::ByUpcard;
use super::table::{Code, ROW_SLOTS, Row, Table};
use super::tree::{Returns, Splits, Spot, Tree};
use crate::game::{Action, ByCard, Moves};

/// The share of hands that are counted as making a move against the table's word. It is too small
/// to sway a cell that the table reaches, and it gives every other cell hands to be judged by.
const STRAY: f64 = 1e-12;

/// For each row, what each move would return over all its hands that have the same legal moves.
#[derive(Debug)]
pub(super) struct Tallies([Vec<(Moves, Returns)>; ROW_SLOTS]);

impl Tallies {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Vec::new()))
    }

    pub fn of(&self, row: Row) -> &[(Moves, Returns)] {
        &self.0[row.slot()]
    }

    /// A pair that may split counts in the row of its total too, as far as `plays_total`.
    pub fn add_spot(
        &mut self,
        spot: &Spot,
        returns: &Returns,
        paths: ByUpcard,
        plays_total: ByUpcard,
    ) {
        let mut add = |row: Row, paths: ByUpcard| {
            for (sum, &returned) in self.sums(row, spot.moves).0.iter_mut().zip(&returns.0) {
                *sum += returned * paths;
            }
        };
        match Row::of_pair(spot.hand, spot.moves) {
            Some(pair) => {
                add(pair, paths);
                add(Row::of(spot.hand), paths * plays_total);
            }
            None => add(Row::of(spot.hand), paths),
        }
    }

    fn sums(&mut self, row: Row, moves: Moves) -> &mut Returns {
        let of_row = &mut self.0[row.slot()];
        let at = of_row.iter().position(|tally| tally.0 == moves).unwrap_or_else(|| {
            of_row.push((moves, Returns::default()));
            of_row.len() - 1
        });
        &mut of_row[at].1
    }
}

/// Returns the round's profit. `scratch` is only room to work in.
pub(super) fn play(
    analysis: &Analysis,
    table: &Table,
    scratch: &mut Vec<ByUpcard>,
) -> (f64, Tallies) {
    let mut pass = Pass { table, tallies: Tallies::new(), work: scratch };
    let first = &analysis.first;
    let first_paths = pass.opening_paths(first, ByCard::all(1.0));
    let mut splits = Splits::default();
    for split in analysis.splits() {
        let pair = first.openings.iter().position(|spot| spot.hand.pair() == Some(split.card));
        let pair = pair.expect("every pair is an opening");
        let paths = first_paths[pair] * pass.share(first, &first.openings[pair], Action::Split);
        for tree in split.trees() {
            splits[split.card] += pass.play(tree, paths, &Splits::default());
        }
    }
    (pass.play(first, ByCard::all(1.0), &splits).sum(), pass.tallies)
}

struct Pass<'a> {
    table: &'a Table,
    tallies: Tallies,
    /// Each hand's paths, on the way from the start. On the way back its value takes their place.
    work: &'a mut Vec<ByUpcard>,
}

impl Pass<'_> {
    /// Returns the tree's profit.
    fn play(&mut self, tree: &Tree, paths_to_start: ByUpcard, splits: &Splits) -> ByUpcard {
        let opening_paths = self.opening_paths(tree, paths_to_start);
        self.longer_paths(tree);
        self.longer_values(tree);
        for (spot, paths) in tree.openings.iter().zip(opening_paths).rev() {
            let returns = tree.returns(spot, self.work, splits);
            self.work[spot.index] = returns.of(self.moves(tree, spot));
            if spot.moves.are_a_choice() {
                let pair = Row::of_pair(spot.hand, spot.moves)
                    .map_or(ByCard::all(Code::PlayTotal), |row| self.table.row(row));
                self.tallies.add_spot(spot, &returns, paths, share_of(pair, Code::PlayTotal));
            }
        }
        tree.profit(self.work)
    }

    /// Returns the paths to the openings, and leaves in `work` those that lead on from them.
    fn opening_paths(&mut self, tree: &Tree, to_start: ByUpcard) -> Vec<ByUpcard> {
        self.work.clear();
        self.work.resize(tree.stay.len(), ByUpcard::default());
        self.work[0] = to_start;
        let pass_on = |spot: &Spot| {
            let paths = std::mem::take(&mut self.work[spot.index]);
            let onward = paths * self.share(tree, spot, Action::Hit);
            tree.draws(spot.index).for_each(|(_, child)| self.work[child] += onward);
            paths
        };
        tree.openings.iter().map(pass_on).collect()
    }

    fn longer_paths(&mut self, tree: &Tree) {
        let (table, paths) = (self.table, &mut self.work[..]);
        vectorised(
            #[inline(always)]
            || {
                for level in tree.levels_with_a_choice() {
                    let hits = share_of(table.stay_or_hit(level.row), Action::Hit);
                    for index in level.hands.clone() {
                        let onward = paths[index] * hits;
                        for child in tree.children(level, index) {
                            paths[child] += onward;
                        }
                    }
                }
            },
        );
    }

    fn longer_values(&mut self, tree: &Tree) {
        let (table, tallies, work) = (self.table, &mut self.tallies, &mut self.work[..]);
        tree.fill_in_21s(work);
        vectorised(
            #[inline(always)]
            || {
                for level in tree.levels_with_a_choice().rev() {
                    let hits =
                        table.stay_or_hit(level.row).map(|action| f64::from(action == Action::Hit));
                    let stays = ByCard::all(1.0) - hits;
                    let (mut by_staying, mut by_hitting) = Default::default();
                    for index in level.hands.clone() {
                        let (paths, stay, hit) =
                            (work[index], tree.stay[index], tree.hit(level, index, work));
                        by_staying = paths * stay + by_staying;
                        by_hitting = paths * hit + by_hitting;
                        work[index] = stays * stay + hits * hit;
                    }
                    let sums = tallies.sums(level.row, Moves::STAY_OR_HIT);
                    sums[Action::Stay] += by_staying;
                    sums[Action::Hit] += by_hitting;
                }
            },
        );
    }

    fn moves(&self, tree: &Tree, spot: &Spot) -> ByCard<Action> {
        match tree.forced_move(spot) {
            Some(action) => ByCard::all(action),
            None => self.table.actions(spot.hand, |up| tree.rules().against(spot.moves, up)),
        }
    }

    /// The share of the hands at `spot` that make `action`.
    fn share(&self, tree: &Tree, spot: &Spot, action: Action) -> ByUpcard {
        let can = spot.moves.allow(action) || tree.forced_move(spot) == Some(action);
        if can { share_of(self.moves(tree, spot), action) } else { ByUpcard::default() }
    }
}

#[inline(always)]
fn share_of<T: Copy + PartialEq>(chosen: ByCard<T>, choice: T) -> ByUpcard {
    chosen.map(|chosen| if chosen == choice { 1.0 } else { STRAY })
}
