//! The dealer's play as a list of steps, which is the same whatever the player holds.
//!
//! Only the hands that the dealer still hits are listed. From each, one more card finishes the
//! hand, or busts it, or is a *step* to a longer hand on the list:
//!
//! ```text
//!   10,4 --A--> 10,4,A --A--> 10,4,A,A        A 3 to 7 finishes 10,4 on 17 to 21,
//!     `----2--> 10,4,2                        and anything higher busts it.
//! ```
//!
//! A hand's value comes from those of the hands that it steps to, so the longest are listed first.

use std::cmp::Reverse;

use super::hands::Hands;
use crate::game::{ByCard, Card, Hand, Rules};

/// Most steps are by one of the two lowest cards, an ace or a two. A sweep is bound by its reads
/// from memory, so it keeps what is left of those cards in registers.
pub(super) const LOW_CARDS: usize = 2;

/// For each card, the total that the dealer would stay on with it, or else 0.
pub(super) type Finishes = ByCard<u8>;

/// Where a sweep keeps a hand's value.
pub(super) type Slot = u8;

/// A hand that the dealer hits.
#[derive(Debug)]
pub(super) struct Unfinished {
    pub counts: ByCard<u8>,
    pub slot: Slot,
}

/// One more card, which leaves the hand unfinished.
#[derive(Debug)]
pub(super) struct Step {
    /// Which of [`Dealer::draws`] it is.
    pub draw: u8,
    /// How many of that card the hand holds already.
    pub held: u8,
    /// The longer hand.
    pub to: Slot,
}

/// Hands in a row that differ only in their cards.
#[derive(Debug, PartialEq)]
pub(super) struct Kind {
    pub size: usize,
    /// Which of [`Dealer::finishes`] they have.
    pub finishes: usize,
    pub steps_each: usize,
}

/// The dealer's play from each of `STARTS` starts at once: ten upcards, or one known hand.
#[derive(Debug)]
pub(super) struct Dealer<const STARTS: usize> {
    pub hands: Vec<Unfinished>,
    /// In the order of their hands. Those of one hand begin with the [`LOW_CARDS`].
    pub steps: Vec<Step>,
    /// In the order of the hands, each with how many of them it has.
    pub kinds: Vec<(Kind, usize)>,
    /// A card, with how many of its value the dealer holds already.
    pub draws: Vec<(Card, u8)>,
    /// There are few, as they depend on little but the total.
    pub finishes: Vec<Finishes>,
    pub low_cards: [Card; LOW_CARDS],
    pub start_slots: [Slot; STARTS],
    /// How many slots are used. The first stays at zero, for any hand that the dealer does not hit.
    pub slots: usize,
}

impl<const STARTS: usize> Dealer<STARTS> {
    /// `starts` are indices into `all`, of at most one card.
    pub fn new(rules: &Rules, all: &Hands, starts: [Option<usize>; STARTS]) -> Self {
        let (hands, steps, kinds, draws, finishes) = Default::default();
        let (low_cards, start_slots) = (std::array::from_fn(|at| all.cards[at]), [0; STARTS]);
        let mut dealer =
            Self { hands, steps, kinds, draws, finishes, low_cards, start_slots, slots: 1 };
        let mut slots = vec![None; all.list.len()];
        let mut free_slots = Vec::new();
        let unfinished = unfinished(rules, all, &starts);
        let mut uses_left = vec![0; all.list.len()];
        unfinished
            .iter()
            .flat_map(|&index| all.list[index].children())
            .for_each(|child| uses_left[child] += 1);
        for index in unfinished {
            // Giving a slot to another hand as soon as it can spare it keeps a sweep in the cache.
            for child in all.list[index].children() {
                uses_left[child] -= 1;
                free_slots.extend(slots[child].filter(|_| uses_left[child] == 0));
            }
            slots[index] = Some(free_slots.pop().unwrap_or_else(|| dealer.new_slot()));
            dealer.add(rules, all, index, &slots);
        }
        Self {
            start_slots: starts.map(|start| start.and_then(|start| slots[start]).unwrap_or(0)),
            ..dealer
        }
    }

    fn new_slot(&mut self) -> Slot {
        self.slots += 1;
        Slot::try_from(self.slots - 1).expect("under 256 hands are needed at once")
    }

    fn add(&mut self, rules: &Rules, all: &Hands, index: usize, slots: &[Option<Slot>]) {
        let (hand, earlier_steps) = (&all.list[index], self.steps.len());
        let to: [Slot; 10] = std::array::from_fn(|place| {
            hand.child(place).and_then(|child| slots[child]).unwrap_or(0)
        });
        let places = to.iter().rposition(|&to| to != 0).map_or(0, |last| last + 1);
        // A sweep takes a hand's first two steps to be by the two low cards. Where one of those
        // finishes the hand instead, it gets a step to slot 0, which adds nothing.
        for place in (0..places).filter(|&place| place < LOW_CARDS || to[place] != 0) {
            let (card, held) = (all.cards[place], hand.counts[all.cards[place]]);
            let draw = place_in(&mut self.draws, (card, held)) as u8;
            self.steps.push(Step { draw, held, to: to[place] });
        }
        let kind = Kind {
            size: hand.size.into(),
            finishes: place_in(&mut self.finishes, finishes(rules, hand.hand)),
            steps_each: self.steps.len() - earlier_steps,
        };
        match self.kinds.last_mut() {
            Some((last, hands)) if *last == kind => *hands += 1,
            _ => self.kinds.push((kind, 1)),
        }
        self.hands.extend(slots[index].map(|slot| Unfinished { counts: hand.counts, slot }));
    }
}

/// The hands that the dealer can come to hold and must hit: the longest first, and like with like.
fn unfinished(rules: &Rules, all: &Hands, starts: &[Option<usize>]) -> Vec<usize> {
    let mut is_reached = vec![false; all.list.len()];
    starts.iter().flatten().for_each(|&start| is_reached[start] = true);
    let mut unfinished = Vec::new();
    for (index, hand) in all.list.iter().enumerate() {
        if is_reached[index] && rules.dealer_hits(hand.hand) {
            hand.children().for_each(|child| is_reached[child] = true);
            unfinished.push(index);
        }
    }
    unfinished.sort_by_key(|&index| Reverse(all.list[index].size));
    unfinished
}

/// A dealer's blackjack is no finish here. The solver counts it apart, as the peek may find it.
fn finishes(rules: &Rules, hand: Hand) -> Finishes {
    ByCard::from_fn(|card| {
        let hand = rules.add(hand, card);
        let is_finish =
            !hand.is_bust() && !rules.dealer_hits(hand) && !rules.is_dealer_blackjack(hand);
        if is_finish { hand.total() } else { 0 }
    })
}

/// The index of `item`, which is added if it is new.
pub(super) fn place_in<T: PartialEq>(known: &mut Vec<T>, item: T) -> usize {
    known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    })
}
