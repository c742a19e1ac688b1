//! The player's side: what each move returns, from one backward sweep over the draws.
//!
//! A *return* is what a stake of 1 comes back as (0 for a loss, 2 for a win), times the chance
//! of the hand's cards in one order, of the upcard, and of no blackjack at the peek. A bust
//! returns 0, so a hit returns just the sum over the children.

use std::array::from_fn;

use super::dealer::Dealer;
use super::draws::{Draw, Draws};
use super::takings::takings;
use super::weight::{DEPTHS, Weight};
use crate::game::{Action, Card, Moves, Rules};

/// One number for each upcard, from the ace to the ten.
pub(super) type ByUpcard = [f64; 10];
/// By [`Action`]. Only the legal moves mean anything.
pub(super) type Returns = [ByUpcard; 5];
/// What the two halves of each pair return together, times the chance of the pair.
pub(super) type Splits = [ByUpcard; 10];

/// Every hand that one start can become, with what it returns by staying.
pub(super) struct Tree {
    pub draws: Draws,
    rules: Rules,
    picks: Vec<f64>,
    per_pick: [f64; DEPTHS],
    stay: Vec<ByUpcard>,
    /// A split ace makes no decisions.
    decides: bool,
}

impl Tree {
    pub fn new(rules: Rules, draws: Draws, dealer: &Dealer<10>, decides: bool) -> Self {
        let picks = draws.picks();
        let per_pick = f64::per_pick(draws.shoe.size() as i32);
        let stay = takings(dealer, &draws, &picks);
        let mut tree = Self { draws, rules, picks, per_pick, stay, decides };

        let blackjack = 1.0 + rules.blackjack_pays().to_f64();
        for index in 0..tree.stay.len() {
            let (chance, taken) = (tree.chance(index), tree.stay[index]);
            let left = tree.draws.left(index).map(f64::from);
            tree.stay[index] = if tree.draws.list[index].hand.is_blackjack() {
                chance.map(|chance| blackjack * chance)
            } else {
                from_fn(|up| 2.0 * chance[up] - left[up] * taken[up])
            };
        }
        tree
    }

    /// The chance of a draw's cards in one order, whatever the dealer holds.
    pub fn chance_of_cards(&self, index: usize) -> f64 {
        self.picks[index] * self.per_pick[usize::from(self.draws.list[index].size)]
    }

    /// The chance of a draw's cards in one order, of each upcard, and of getting past the peek.
    pub fn chance(&self, index: usize) -> ByUpcard {
        let draw = &self.draws.list[index];
        let (left, size) = (self.draws.left(index).map(f64::from), usize::from(draw.size));
        let mut chance = left.map(|left| left * self.picks[index] * self.per_pick[size + 1]);
        if self.rules.dealer_peeks() {
            let (ace, ten) = (Card::ACE.rank(), Card::TEN.rank());
            let unseen = f64::from(self.draws.shoe.size()) - f64::from(draw.size) - 1.0;
            let with_hole = self.picks[index] * self.per_pick[size + 2];
            chance[ace] = left[ace] * (unseen - left[ten]) * with_hole;
            chance[ten] = left[ten] * (unseen - left[ace]) * with_hole;
        }
        chance
    }

    pub fn moves(&self, draw: &Draw) -> Moves {
        if self.decides { self.rules.moves(draw.hand) } else { Moves::NONE }
    }

    pub fn is_short(&self, draw: &Draw) -> bool {
        self.rules.is_short(draw.hand)
    }

    /// Fills in what each move returns, given what the `later` hands do.
    pub fn returns(&self, index: usize, later: &[ByUpcard], splits: &Splits, into: &mut Returns) {
        let draw = &self.draws.list[index];
        into[Action::Stay as usize] = self.stay[index];
        into[Action::Hit as usize] = sum_over_children(draw, later);
        if draw.hand.cards() != 2 {
            return;
        }
        // A second stake is paid out of what comes back.
        let (chance, one_card) = (self.chance(index), sum_over_children(draw, &self.stay));
        into[Action::Double as usize] = from_fn(|up| 2.0 * one_card[up] - chance[up]);
        into[Action::Surrender as usize] = chance.map(|chance| chance / 2.0);
        if let Some(card) = draw.hand.pair() {
            into[Action::Split as usize] = from_fn(|up| splits[card.rank()][up] - chance[up]);
        }
    }

    /// Fills `values` with what each hand returns when `choose` makes the decisions.
    pub fn sweep(
        &self,
        splits: &Splits,
        values: &mut Vec<ByUpcard>,
        mut choose: impl FnMut(usize, Moves, &Returns) -> ByUpcard,
    ) {
        values.resize(self.stay.len(), [0.0; 10]);
        let mut returns = Returns::default();
        for (index, draw) in self.draws.list.iter().enumerate().rev() {
            values[index] = match self.moves(draw) {
                Moves::NONE if self.is_short(draw) => sum_over_children(draw, values),
                Moves::NONE => self.stay[index],
                moves => {
                    self.returns(index, values, splits, &mut returns);
                    choose(index, moves, &returns)
                }
            };
        }
    }
}

/// Perfect play: the best legal move against each upcard.
pub(super) fn best_return(moves: Moves, returns: &Returns) -> ByUpcard {
    moves.iter().fold(returns[Action::Stay as usize], |best, action| {
        from_fn(|up| best[up].max(returns[action as usize][up]))
    })
}

fn sum_over_children(draw: &Draw, values: &[ByUpcard]) -> ByUpcard {
    draw.children().fold([0.0; 10], |sum, child| from_fn(|up| sum[up] + values[child][up]))
}
