//! Perfect play: the best move for the very cards held, from the longest hands back to the first.

use super::analysis::{Analysis, Split};
use super::odds::ByUpcard;
use super::tree::{Returns, Splits, Spot, Tree};
use crate::game::{Action, ByCard};

/// Returns that differ by less than this share are equal but for rounding.
const TIE: f64 = 1e-12;

/// Of two equal moves the first is kept, so that rounding never chooses between them.
#[inline(always)]
fn is_better(challenger: f64, best: f64) -> bool {
    challenger - best > TIE * challenger.abs()
}

/// Fills `values` with what each hand returns.
pub(super) fn play(tree: &Tree, splits: &Splits, values: &mut Vec<ByUpcard>) {
    tree.stay_or_hit(values, |_, stay, hit| {
        stay.zip(hit, |stay, hit| if hit > stay { hit } else { stay })
    });
    for spot in tree.openings.iter().rev() {
        let returns = tree.returns(spot, values, splits);
        values[spot.index] = returns.of(best_moves(tree, spot, &returns));
    }
}

pub(super) fn splits(analysis: &Analysis, scratch: &mut Vec<ByUpcard>) -> Splits {
    let mut splits = Splits::default();
    for split in analysis.splits() {
        splits[split.card] = split_profit(split, scratch);
    }
    splits
}

/// The best over each limit on resplits, since a player need not split again.
pub(super) fn split_profit(split: &Split, seen: &mut Vec<ByUpcard>) -> ByUpcard {
    let guide = &split.as_seen;
    play(guide, &Splits::default(), seen);
    let mut best = if split.is_as_seen { guide.profit(seen) } else { ByCard::all(f64::MIN) };
    let mut values = Vec::new();
    for trees in split.limits() {
        let profits = trees.iter().map(|tree| guided_profit(tree, guide, seen, &mut values));
        best = best.zip(profits.fold(ByUpcard::default(), |sum, profit| sum + profit), f64::max);
    }
    best
}

/// A split hand makes the moves that are best as it sees the shoe, whatever resplits have taken.
/// `seen` has the values of `guide` under perfect play.
fn guided_profit(
    tree: &Tree,
    guide: &Tree,
    seen: &[ByUpcard],
    values: &mut Vec<ByUpcard>,
) -> ByUpcard {
    let no_splits = &Splits::default();
    tree.stay_or_hit(values, |index, stay, hit| {
        let hits = seen[index].zip(guide.stay[index], is_better);
        ByCard::from_fn(|up| if hits[up] { hit[up] } else { stay[up] })
    });
    for spot in tree.openings.iter().rev() {
        let as_seen = guide.openings.iter().find(|seen| seen.index == spot.index);
        let as_seen = as_seen.expect("the guide is dealt every second card");
        let moves = best_moves(guide, as_seen, &guide.returns(as_seen, seen, no_splits));
        values[spot.index] = tree.returns(spot, values, no_splits).of(moves);
    }
    tree.profit(values)
}

fn best_moves(tree: &Tree, spot: &Spot, returns: &Returns) -> ByCard<Action> {
    if let Some(action) = tree.forced_move(spot) {
        return ByCard::all(action);
    }
    ByCard::from_fn(|up| {
        let better =
            |best, next| if is_better(returns[next][up], returns[best][up]) { next } else { best };
        tree.rules().against(spot.moves, up).iter().fold(Action::Stay, better)
    })
}
