//! The open-cards problem: both of the dealer's cards and the rest of one deck are known.

use std::cell::LazyCell;

use num_rational::Ratio;

use super::advice::Advice;
use super::dealer::Dealer;
use super::draws::Draws;
use super::takings::{stakes_taken, takings};
use super::weight::Weight;
use crate::game::{Action, Amount, Card, Hand, Moves, Rules, Shoe, ShoeError};

/// An exact value, in lowest terms.
pub type Fraction = Ratio<i128>;

/// Scoring and the dealer's play are those of the prompt game.
const RULES: Rules = Rules::STANDARD;

/// One case. When the deck runs out, each side stays on what it has.
///
/// ```
/// use blackjack::game::{Action, Card};
/// use blackjack::solver::{Fraction, OpenCards};
///
/// let [five, six, nine] = [5, 6, 9].map(|value| Card::new(value).unwrap());
/// let case = OpenCards::new([Card::TEN, six], [Card::TEN, nine], &[five, nine, Card::TEN])?;
///
/// assert_eq!(case.solve().best(), Action::Hit);
/// assert_eq!(case.solve_exactly().best_value(), Fraction::new(-1, 3));
/// # Ok::<(), blackjack::game::ShoeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenCards {
    player: Hand,
    dealer: Hand,
    deck: Shoe,
    blackjack_pays: Amount,
}

impl OpenCards {
    /// A case in which a blackjack pays 3:2. One deck must hold all the cards.
    pub fn new(player: [Card; 2], dealer: [Card; 2], deck: &[Card]) -> Result<Self, ShoeError> {
        Shoe::ONE_DECK.without(&player)?.without(&dealer)?.without(deck)?;
        let mut counts = [0; 10];
        deck.iter().for_each(|card| counts[card.rank()] += 1);
        Ok(Self {
            player: RULES.hand(&player),
            dealer: RULES.hand(&dealer),
            deck: Shoe::from_counts(counts)?,
            blackjack_pays: Amount::THREE_TO_TWO,
        })
    }

    /// A blackjack wins `amount` times the wager.
    pub fn with_blackjack_paying(self, amount: Amount) -> Self {
        Self { blackjack_pays: amount, ..self }
    }

    /// The values of staying and, where it is legal, of hitting, on a wager of 1.
    pub fn solve(&self) -> Advice {
        self.advise(|profit: f64, stake| profit / stake, self.blackjack_pays.to_f64())
    }

    /// The same with no rounding, which takes a few times as long.
    pub fn solve_exactly(&self) -> Advice<Fraction> {
        let (won, staked) = self.blackjack_pays.fraction();
        self.advise(Fraction::new, Fraction::new(won.into(), staked.into()))
    }

    fn advise<W: Weight, Value: Copy + PartialOrd>(
        &self,
        divide: impl Fn(W, W) -> Value,
        blackjack: Value,
    ) -> Advice<Value> {
        let only_stay = Moves::NONE.and(Action::Stay, true);
        let whole = |profit: i32| divide(W::from(profit), W::from(1));
        match (self.player.is_blackjack(), self.dealer.is_blackjack()) {
            (true, true) => Advice::new(only_stay, |_| whole(0)),
            (true, false) => Advice::new(only_stay, |_| blackjack),
            (false, true) => Advice::new(only_stay, |_| whole(-1)),
            (false, false) => {
                let (stay, hit, stake) = self.returns::<W>();
                Advice::new(only_stay.and(Action::Hit, self.deck.size() > 0), |action| {
                    divide(if action == Action::Hit { hit } else { stay } - stake, stake)
                })
            }
        }
    }

    /// What staying returns, what hitting returns, and the stake, all as weights.
    fn returns<W: Weight>(&self) -> (W, W, W) {
        let player = Draws::new(&RULES, self.player, self.deck);
        let dealer = Draws::new(&RULES, self.dealer, self.deck);
        let picks = player.picks::<W>();
        let takings = takings(&Dealer::new(&RULES, &dealer, [Some(0)]), &player, &picks);
        let size = self.deck.size() as usize;
        let per_pick = W::per_pick(size as i32);

        // The dealer may use up the deck and be left short of 17: one more way to finish.
        let longest = dealer.list.last().map_or(0, |draw| usize::from(draw.size));
        let orders = LazyCell::new(|| count_orders(&dealer));
        let taken_when_short = |index: usize| -> Option<W> {
            let draw =
                Some(&player.list[index]).filter(|draw| size <= longest + draw.size as usize)?;
            let rest = (0..)
                .zip(player.left(index))
                .flat_map(|(rank, left)| (1..=left).map(move |copy| (Card::of_rank(rank), copy)));
            let at = dealer.find(rest.clone().map(|(card, _)| card))?;
            let hand = Some(dealer.list[at].hand).filter(|&hand| RULES.dealer_hits(hand))?;
            let stakes = stakes_taken(hand.total(), draw.hand.total());
            let picks = rest.fold(picks[index], |picks, (_, copy)| picks * W::from(copy));
            Some(picks * per_pick[size] * W::from(stakes * orders[at]))
        };

        let zero = W::from(0);
        let mut best = vec![zero; player.list.len()];
        let (mut stay, mut hit) = (zero, zero);
        for (index, draw) in player.list.iter().enumerate().rev() {
            let chance = picks[index] * per_pick[usize::from(draw.size)];
            let taken = if RULES.dealer_hits(self.dealer) {
                takings[index][0] + taken_when_short(index).unwrap_or(zero)
            } else {
                chance * W::from(stakes_taken(self.dealer.total(), draw.hand.total()))
            };
            stay = chance + chance - taken;
            hit = draw.children().fold(zero, |sum, child| sum + best[child]);
            best[index] = if draw.hand.total() < 21 && hit > stay { hit } else { stay };
        }
        (stay, hit, per_pick[0])
    }
}

/// For each draw, in how many orders the dealer comes to hold it.
fn count_orders(draws: &Draws) -> Vec<i32> {
    let mut orders = vec![0; draws.list.len()];
    orders[0] = 1;
    for (index, draw) in draws.list.iter().enumerate() {
        if RULES.dealer_hits(draw.hand) {
            draw.children().for_each(|child| orders[child] += orders[index]);
        }
    }
    orders
}
