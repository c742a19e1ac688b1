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

/// Each split hand makes the moves that are best as it sees the shoe, whatever resplits have taken.
pub(super) fn split_profit(split: &Split, seen: &mut Vec<ByUpcard>) -> ByUpcard {
    let (guide, no_splits) = (&split.as_seen, &Splits::default());
    play(guide, no_splits, seen);
    if !split.can_resplit() {
        return guide.profit(seen);
    }
    let (mut profit, mut values) = (ByUpcard::default(), Vec::new());
    for tree in split.trees() {
        tree.stay_or_hit(&mut values, |index, stay, hit| {
            let hits = seen[index].zip(guide.stay[index], is_better);
            ByCard::from_fn(|up| if hits[up] { hit[up] } else { stay[up] })
        });
        for spot in tree.openings.iter().rev() {
            let as_seen = guide.openings.iter().find(|seen| seen.index == spot.index);
            let as_seen = as_seen.expect("the guide is dealt every second card");
            let moves = best_moves(guide, as_seen, &guide.returns(as_seen, seen, no_splits));
            values[spot.index] = tree.returns(spot, &values, no_splits).of(moves);
        }
        profit += tree.profit(&values);
    }
    profit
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
