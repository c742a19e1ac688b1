//! What the dealer takes from each hand that stays. Most of the solver's time goes here.
//!
//! A stake of 1 returns 2 unless the dealer ties (which takes 1 back) or wins (which takes 2).
//! So the dealer's busts are never listed, and a hand meets only totals as high as its own.
//!
//! A finished dealer's hand is a multiset. Its weight is its number of legal orders, which
//! depends on the rules alone, times its picks from what the player left. Picks are a product
//! over ranks, so a hand is cut into two *parts*, its aces and twos and the rest. There are far
//! fewer parts than hands, and a hand's picks are then one multiplication.

use std::array::from_fn;
use std::cmp::Reverse;

use super::draws::Draws;
use super::lanes::{LANES, Lanes};
use super::weight::Weight;
use crate::game::{Card, Rules};

/// The lowest total that a dealer stays on.
const LOWEST_FINISH: u8 = 17;
/// How many ranks, from the ace up, go in a hand's low part.
const LOW_RANKS: usize = 2;

/// A smaller part and one more card. Part 0 is empty.
#[derive(Clone, Copy)]
struct Part<W> {
    smaller: usize,
    rank: usize,
    /// How many of that rank the smaller part holds.
    held: W,
}

/// The dealer's ways to one total with one number of cards.
struct Finishes<W, const STARTS: usize> {
    total: u8,
    size: usize,
    /// Each as its two parts.
    hands: Vec<[usize; 2]>,
    /// For each start: which of the hands it leads to, and in how many orders.
    orders: [Vec<(usize, W)>; STARTS],
}

/// The dealer's play from each of `STARTS` starts at once: ten upcards, or one known hand.
pub(super) struct Dealer<W, const STARTS: usize> {
    /// From 21 down.
    finishes: Vec<Finishes<W, STARTS>>,
    parts: Vec<Part<W>>,
}

/// For each draw, in how many orders the dealer comes to hold it from each start.
pub(super) fn count_orders<const STARTS: usize>(
    rules: &Rules,
    draws: &Draws,
    starts: [Option<usize>; STARTS],
) -> Vec<[i32; STARTS]> {
    let mut orders = vec![[0; STARTS]; draws.list.len()];
    for (start, index) in starts.into_iter().enumerate() {
        if let Some(index) = index {
            orders[index][start] = 1;
        }
    }
    for (index, draw) in draws.list.iter().enumerate() {
        if rules.dealer_hits(draw.hand) {
            for child in draw.children() {
                orders[child] = from_fn(|start| orders[child][start] + orders[index][start]);
            }
        }
    }
    orders
}

impl<W: Weight, const STARTS: usize> Dealer<W, STARTS> {
    /// Leaves out a blackjack that the peek would have found.
    pub fn new(rules: &Rules, draws: &Draws, orders: &[[i32; STARTS]]) -> Self {
        let is_finish = |&index: &usize| {
            let hand = draws.list[index].hand;
            let peeked_at = rules.dealer_peeks() && hand.is_blackjack();
            !rules.dealer_hits(hand) && !peeked_at && orders[index] != [0; STARTS]
        };
        let kind = |index: usize| (Reverse(draws.list[index].hand.total()), draws.list[index].size);
        let mut finishes: Vec<usize> = (0..draws.list.len()).filter(is_finish).collect();
        finishes.sort_by_key(|&index| kind(index));

        let empty = Part { smaller: 0, rank: 0, held: W::from(0) };
        let mut dealer = Self { finishes: Vec::new(), parts: vec![empty] };
        let mut part_of = vec![0; draws.list.len()];
        for group in finishes.chunk_by(|&a, &b| kind(a) == kind(b)) {
            let (Reverse(total), size) = kind(group[0]);
            let cut = |&index: &usize| {
                [0..LOW_RANKS, LOW_RANKS..10].map(|ranks| {
                    let counts = draws.list[index].counts;
                    let cards = ranks.rev().flat_map(|rank| (0..counts[rank]).map(move |_| rank));
                    let part = draws.find(cards.map(Card::of_rank));
                    dealer.part(draws, part.expect("part of a hand is a hand"), &mut part_of)
                })
            };
            let hands = group.iter().map(cut).collect();
            let orders = from_fn(|start| {
                let all = group.iter().map(|&index| orders[index][start]).enumerate();
                all.filter(|&(_, orders)| orders > 0).map(|(at, n)| (at, W::from(n))).collect()
            });
            dealer.finishes.push(Finishes { total, size: size.into(), hands, orders });
        }
        dealer
    }

    /// Lists a draw as a part, after the smaller ones that it is built on.
    fn part(&mut self, draws: &Draws, index: usize, part_of: &mut [usize]) -> usize {
        if index > 0 && part_of[index] == 0 {
            let draw = &draws.list[index];
            let smaller = self.part(draws, draw.parent.into(), part_of);
            let rank = usize::from(draw.lowest);
            part_of[index] = self.parts.len();
            self.parts.push(Part {
                smaller,
                rank,
                held: W::from(i32::from(draw.counts[rank]) - 1),
            });
        }
        part_of[index]
    }

    /// For each of the player's hands and each start: the weight of a tie, plus twice that of a
    /// loss. `picks` is [`Draws::picks`].
    pub fn takings(&self, player: &Draws, picks: &[W]) -> Vec<[W; STARTS]> {
        pulp::Arch::new().dispatch(Takings { dealer: self, player, picks })
    }
}

/// A call of [`Dealer::takings`], which `pulp` compiles once for each set of vector instructions.
struct Takings<'a, W, const STARTS: usize> {
    dealer: &'a Dealer<W, STARTS>,
    player: &'a Draws,
    picks: &'a [W],
}

impl<W: Weight, const STARTS: usize> pulp::WithSimd for Takings<'_, W, STARTS> {
    type Output = Vec<[W; STARTS]>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        let Self { dealer, player, picks } = self;
        // Hands that meet the same totals go together. All below 17 meet every one.
        let mut by_total = vec![Vec::new(); 22];
        for (index, draw) in player.list.iter().enumerate() {
            by_total[usize::from(draw.hand.total().max(LOWEST_FINISH - 1))].push(index);
        }
        let (held, per_pick) = (player.shoe.counts(), W::per_pick(player.shoe.size() as i32));
        let (zero, one) = (Lanes::all(W::from(0)), Lanes::all(W::from(1)));
        let most_hands = dealer.finishes.iter().map(|group| group.hands.len()).max();
        let most_cards = dealer.finishes.iter().map(|group| group.size).max();

        let mut takings = vec![[W::from(0); STARTS]; player.list.len()];
        let mut left = [zero; 10];
        let mut by_size = vec![zero; most_cards.unwrap_or(0) + 1];
        let mut part_picks = vec![one; dealer.parts.len()];
        let mut hand_picks = vec![one; most_hands.unwrap_or(0)];
        for (total, hands) in (0..).zip(&by_total) {
            for batch in hands.chunks(LANES) {
                for (lane, &index) in batch.iter().enumerate() {
                    let draw = &player.list[index];
                    for (rank, left) in left.iter_mut().enumerate() {
                        left.0[lane] = W::from(held[rank] - i32::from(draw.counts[rank]));
                    }
                    for (weight, &per_pick) in by_size.iter_mut().zip(&per_pick[draw.size.into()..])
                    {
                        weight.0[lane] = picks[index] * per_pick;
                    }
                }
                for (index, part) in dealer.parts.iter().enumerate().skip(1) {
                    let choices = left[part.rank] - Lanes::all(part.held);
                    part_picks[index] = part_picks[part.smaller] * choices;
                }

                let mut taken = [zero; STARTS];
                for group in dealer.finishes.iter().take_while(|group| group.total >= total) {
                    for (picks, &[low, high]) in hand_picks.iter_mut().zip(&group.hands) {
                        *picks = part_picks[low] * part_picks[high];
                    }
                    let stakes = W::from(if group.total == total { 1 } else { 2 });
                    let scale = by_size[group.size] * Lanes::all(stakes);
                    for (taken, orders) in taken.iter_mut().zip(&group.orders) {
                        let mut sum = zero;
                        for &(hand, orders) in orders {
                            sum = sum + hand_picks[hand] * Lanes::all(orders);
                        }
                        *taken = *taken + sum * scale;
                    }
                }
                for (lane, &index) in batch.iter().enumerate() {
                    takings[index] = from_fn(|start| taken[start].0[lane]);
                }
            }
        }
        takings
    }
}
