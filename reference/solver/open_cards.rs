//! The open-cards problem: both of the dealer's cards and the rest of one deck are known.

use std::cell::LazyCell;

use num_rational::Ratio;

use super::advice::Advice;
use super::dealer::Dealer;
use super::hands::Hands;
use super::lanes::LANES;
use super::stand::{BELOW_EVERY_FINISH, Rest, Showdown, taken};
use super::weight::{DEPTHS, Weight};
use crate::game::{Action, Amount, ByCard, Card, Hand, Moves, Rules, Shoe, ShoeError};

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
        let mut counts = ByCard::all(0);
        deck.iter().for_each(|card| counts[*card] += 1);
        Ok(Self {
            player: RULES.hand(&player),
            dealer: RULES.hand(&dealer),
            deck: Shoe::from_counts(counts.0)?,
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
        let (deck, size) = (self.deck.counts(), self.deck.size() as usize);
        let player = Hands::new(&RULES, self.player, deck);
        let dealer = Hands::new(&RULES, self.dealer, deck);
        let (picks, per_pick) = (player.picks::<W>(deck), W::per_pick(size as i32));
        let rest = |index: usize| {
            let hand = &player.list[index];
            Rest { left: deck - hand.counts.map(i32::from), cards_out: hand.size.into() }
        };
        let taken_by_finishing = taken_by_finishing(&player, &dealer, &per_pick, rest);

        // The dealer may use up the deck and be left short of 17: one more way to finish.
        let longest = dealer.list.iter().map(|hand| usize::from(hand.size)).max().unwrap_or(0);
        let orders = LazyCell::new(|| count_orders(&dealer));
        let taken_when_short = |index: usize| -> Option<W> {
            let held =
                Some(&player.list[index]).filter(|held| size <= longest + held.size as usize)?;
            let rest = rest(index).left.iter();
            let rest = rest.flat_map(|(card, left)| (1..=left).map(move |copy| (card, copy)));
            let rest: Vec<_> = rest.collect();
            let at = dealer.find(rest.iter().map(|&(card, _)| card))?;
            let hand = Some(dealer.list[at].hand).filter(|&hand| RULES.dealer_hits(hand))?;
            let stakes = taken(held.hand.total(), hand.total());
            let picks =
                rest.into_iter().fold(picks[index], |picks, (_, copy)| picks * W::from(copy));
            Some(picks * per_pick[size] * W::from(stakes * orders[at]))
        };

        let zero = W::from(0);
        let mut best = vec![zero; player.list.len()];
        let (mut stay, mut hit) = (zero, zero);
        for (index, held) in player.list.iter().enumerate().rev() {
            let chance = picks[index] * per_pick[usize::from(held.size)];
            let taken = if RULES.dealer_hits(self.dealer) {
                picks[index] * taken_by_finishing[index] + taken_when_short(index).unwrap_or(zero)
            } else {
                chance * W::from(taken(held.hand.total(), self.dealer.total()))
            };
            stay = chance + chance - taken;
            hit = held.children().fold(zero, |sum, child| sum + best[child]);
            best[index] = if held.hand.total() < 21 && hit > stay { hit } else { stay };
        }
        (stay, hit, per_pick[0])
    }
}

/// What the dealer takes from each of the player's hands, by drawing to 17 or more.
fn taken_by_finishing<W: Weight>(
    player: &Hands,
    dealer: &Hands,
    per_pick: &[W; DEPTHS],
    rest: impl Fn(usize) -> Rest,
) -> Vec<W> {
    let dealer = Dealer::new(&RULES, dealer, [Some(0)]);
    let (mut showdown, runs) = (Showdown::new(&dealer, per_pick), player.runs());
    let mut taken = vec![W::from(0); player.list.len()];
    for total in BELOW_EVERY_FINISH..=21 {
        let runs = runs
            .iter()
            .filter(|run| player.list[run.start].hand.total().max(BELOW_EVERY_FINISH) == total);
        showdown.stand_on(total);
        for batch in runs.flat_map(Clone::clone).collect::<Vec<_>>().chunks(LANES) {
            batch.iter().enumerate().for_each(|(lane, &index)| showdown.seat(lane, &rest(index)));
            let [by_dealer] = showdown.play();
            batch.iter().zip(by_dealer.0).for_each(|(&index, by_dealer)| taken[index] = by_dealer);
        }
    }
    taken
}

/// For each hand, in how many orders the dealer comes to hold it.
fn count_orders(hands: &Hands) -> Vec<i32> {
    let mut orders = vec![0; hands.list.len()];
    orders[0] = 1;
    for (index, held) in hands.list.iter().enumerate() {
        if RULES.dealer_hits(held.hand) {
            held.children().for_each(|child| orders[child] += orders[index]);
        }
    }
    orders
}
