//! The dealer's play as a list of steps, which is the same whatever the player holds.
//!
//! Only the hands that the dealer still hits are listed. From each, one more card finishes, or
//! busts, or steps to a longer hand on the list.

use std::array::from_fn;
use std::cmp::Reverse;

use super::draws::Draws;
use crate::game::{Card, Hand, Rules};

/// For each rank, the total that the dealer would stay on with it, or else 0.
pub(super) type Finishes = [u8; 10];

/// A hand that the dealer hits.
pub(super) struct Unfinished {
    pub counts: [u8; 10],
    pub size: u8,
    /// Which of [`Dealer::finishes`] it has.
    pub finishes: u8,
    /// How many of [`Dealer::steps`] are from it.
    pub steps: u8,
    /// Where a sweep keeps its value.
    pub slot: u16,
}

/// One more card, which leaves the hand unfinished.
pub(super) struct Step {
    /// The card's rank, plus ten for each of that rank that the hand holds already.
    pub pick: u16,
    /// The slot of the longer hand.
    pub to: u16,
}

/// The dealer's play from each of `STARTS` starts at once: ten upcards, or one known hand.
pub(super) struct Dealer<const STARTS: usize> {
    /// The longest first.
    pub hands: Vec<Unfinished>,
    /// In the order of their hands.
    pub steps: Vec<Step>,
    /// There are few, as they depend on little but the total.
    pub finishes: Vec<Finishes>,
    pub start_slots: [Option<u16>; STARTS],
}

fn finishes(rules: &Rules, hand: Hand) -> Finishes {
    from_fn(|rank| {
        let hand = rules.add(hand, Card::of_rank(rank));
        let peeked_at = rules.dealer_peeks() && hand.is_blackjack();
        if hand.is_bust() || rules.dealer_hits(hand) || peeked_at { 0 } else { hand.total() }
    })
}

impl<const STARTS: usize> Dealer<STARTS> {
    /// `starts` are indices into `draws`, of at most one card. Leaves out a blackjack that the peek
    /// would have found.
    pub fn new(rules: &Rules, draws: &Draws, starts: [Option<usize>; STARTS]) -> Self {
        let is_hit = |&index: &usize| rules.dealer_hits(draws.list[index].hand);
        let mut is_reached = vec![false; draws.list.len()];
        starts.iter().flatten().for_each(|&start| is_reached[start] = true);
        let mut unfinished = Vec::new();
        for index in (0..draws.list.len()).filter(is_hit) {
            if is_reached[index] {
                draws.list[index].children().for_each(|child| is_reached[child] = true);
                unfinished.push(index);
            }
        }
        // Like hands in a row have equally many steps, which the CPU can then foresee.
        unfinished.sort_by_key(|&index| {
            let draw = &draws.list[index];
            (Reverse(draw.size), draw.hand.is_soft(), draw.hand.total())
        });

        let (mut hands, mut steps, mut known) = (Vec::new(), Vec::new(), Vec::new());
        let mut slots = vec![None; draws.list.len()];
        for alike in unfinished.chunk_by(|&a, &b| draws.list[a].size == draws.list[b].size) {
            for (place, &index) in (0..).zip(alike) {
                let draw = &draws.list[index];
                let step = |rank: usize| {
                    let pick = u16::from(draw.counts[rank]) * 10 + rank as u16;
                    Some(Step { pick, to: slots[draw.child(rank)?]? })
                };
                let earlier_steps = steps.len();
                steps.extend((0..10).filter_map(step));
                let finishes = finishes(rules, draw.hand);
                let kind = known.iter().position(|&other| other == finishes).unwrap_or_else(|| {
                    known.push(finishes);
                    known.len() - 1
                });
                // Only hands of one more card are still needed, so two sizes share all the slots.
                // That keeps a sweep's values in the cache.
                let slot = 2 * place + u16::from(draw.size % 2);
                slots[index] = Some(slot);
                hands.push(Unfinished {
                    counts: draw.counts,
                    size: draw.size,
                    finishes: kind as u8,
                    steps: (steps.len() - earlier_steps) as u8,
                    slot,
                });
            }
        }
        Self { hands, steps, finishes: known, start_slots: starts.map(|start| slots[start?]) }
    }
}
