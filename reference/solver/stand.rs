//! What a hand loses to the dealer if it stands. Most of the solver's time goes here.
//!
//! A stake of 1 comes back as 2, unless the dealer ties (which takes 1 of that) or wins (which
//! takes 2). So the dealer's busts count for nothing, and need not be followed. What an unfinished
//! hand of the dealer's takes is
//!
//! ```text
//!   the sum, over the cards that finish it, of   copies left × what that finish takes
//! + the sum, over its steps, of                  copies left × what the longer hand takes
//! ```
//!
//! One sweep from the longest hands to the shortest gives that for every upcard.

use super::dealer::{Dealer, Finishes, LOW_CARDS};
use super::lanes::Lanes;
use super::weight::{DEPTHS, Weight};
use crate::game::{ByCard, Outcome};

/// The dealer stays on nothing this low, so all the player's totals up to it fare alike.
pub(super) const BELOW_EVERY_FINISH: u8 = 16;

/// How much the dealer takes of the 2 that a stake could come back as.
pub(super) fn taken(total: u8, dealer_total: u8) -> i32 {
    (1 - Outcome::of_scores(total, dealer_total).sign()).into()
}

/// The shoe as a hand leaves it for the dealer.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub left: ByCard<i32>,
    pub cards_out: usize,
}

/// Room to play the dealer's hands against many of the player's at once, a lane each.
pub(super) struct Showdown<'a, W, const STARTS: usize> {
    dealer: &'a Dealer<STARTS>,
    per_pick: &'a [W; DEPTHS],
    /// For each of [`Dealer::finishes`], what each last card takes.
    last_card_takes: Vec<ByCard<i32>>,
    /// For each of [`Dealer::hands`], the sum of that over its own cards, which cannot come again.
    own_cards_take: Vec<W>,
    left: ByCard<Lanes<W>>,
    /// The weight of one pick of a last card, by the size of the dealer's hand before it.
    by_size: Vec<Lanes<W>>,
    /// For each of [`Dealer::finishes`], what all the cards left would take as the last.
    all_cards_take: Vec<Lanes<W>>,
    /// The copies left for each of [`Dealer::draws`].
    copies: Vec<Lanes<W>>,
    /// What each of the dealer's hands takes, by its slot.
    takes: Vec<Lanes<W>>,
}

impl<'a, W: Weight, const STARTS: usize> Showdown<'a, W, STARTS> {
    pub fn new(dealer: &'a Dealer<STARTS>, per_pick: &'a [W; DEPTHS]) -> Self {
        let zero = Lanes::all(W::from(0));
        let longest = dealer.kinds.first().map_or(0, |(kind, _)| kind.size);
        Self {
            dealer,
            per_pick,
            last_card_takes: Vec::new(),
            own_cards_take: Vec::new(),
            left: ByCard::all(zero),
            by_size: vec![zero; longest + 1],
            all_cards_take: vec![zero; dealer.finishes.len()],
            copies: vec![zero; dealer.draws.len()],
            takes: vec![zero; dealer.slots],
        }
    }

    /// Gives a lane to a hand of the player's.
    #[inline(always)]
    pub fn seat(&mut self, lane: usize, rest: &Rest) {
        for (left, count) in self.left.0.iter_mut().zip(rest.left.0) {
            left.0[lane] = W::from(count);
        }
        for (weight, &per_pick) in self.by_size.iter_mut().zip(&self.per_pick[rest.cards_out + 1..])
        {
            weight.0[lane] = per_pick;
        }
    }

    /// Plays the dealer against the hands that are seated. Returns what is taken from each, for each
    /// start, as a weight that leaves out the ways to pick the player's cards and that start.
    pub fn play(&mut self) -> [&Lanes<W>; STARTS] {
        pulp::Arch::new().dispatch(&mut *self);
        self.dealer.start_slots.map(|slot| &self.takes[usize::from(slot)])
    }

    /// Sets the total of all the hands that are played from now on.
    pub fn stand_on(&mut self, total: u8) {
        let by_card = |finishes: &Finishes| finishes.map(|finish| taken(total, finish));
        self.last_card_takes = self.dealer.finishes.iter().map(by_card).collect();
        self.own_cards_take.clear();
        let mut hands = self.dealer.hands.iter();
        for &(ref kind, count) in &self.dealer.kinds {
            let takes = self.last_card_takes[kind.finishes];
            let own =
                hands.by_ref().take(count).map(|hand| (takes * hand.counts.map(i32::from)).sum());
            self.own_cards_take.extend(own.map(W::from));
        }
    }
}

/// The sweep. `pulp` compiles it once for each set of vector instructions, and picks at run time.
impl<W: Weight, const STARTS: usize> pulp::WithSimd for &mut Showdown<'_, W, STARTS> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Showdown { dealer, left, by_size, all_cards_take, .. } = self;
        let (copies, takes) = (&mut self.copies[..], &mut self.takes[..]);
        for (copies, &(card, held)) in copies.iter_mut().zip(&dealer.draws) {
            *copies = left[card] - Lanes::all(W::from(held.into()));
        }
        for (sum, by_card) in all_cards_take.iter_mut().zip(&self.last_card_takes) {
            let mut total = Lanes::all(W::from(0));
            for (&left, takes) in left.0.iter().zip(by_card.0) {
                if takes != 0 {
                    total = total.plus_product::<S>(left, Lanes::all(W::from(takes)));
                }
            }
            *sum = total;
        }

        let numbers: [W; 32] = std::array::from_fn(|number| W::from(number as i32));
        let low_left = dealer.low_cards.map(|card| left[card]);
        let mut hands = dealer.hands.iter().zip(&self.own_cards_take);
        let mut steps = dealer.steps.as_slice();
        for &(ref kind, count) in &dealer.kinds {
            let by_any_card = all_cards_take[kind.finishes] * by_size[kind.size];
            let minus_weight = Lanes::all(W::from(0)) - by_size[kind.size];
            for (hand, &own) in hands.by_ref().take(count) {
                let mut sum = by_any_card.plus_product::<S>(minus_weight, Lanes::all(own));
                let steps = steps.split_off(..kind.steps_each).expect("they were counted");
                for (at, &left) in low_left.iter().enumerate() {
                    if let Some(step) = steps.get(at) {
                        let copies = left - Lanes::all(numbers[usize::from(step.held)]);
                        sum = sum.plus_product::<S>(copies, takes[usize::from(step.to)]);
                    }
                }
                for step in steps.iter().skip(LOW_CARDS) {
                    let copies = copies[usize::from(step.draw)];
                    sum = sum.plus_product::<S>(copies, takes[usize::from(step.to)]);
                }
                takes[usize::from(hand.slot)] = sum;
            }
        }
    }
}
