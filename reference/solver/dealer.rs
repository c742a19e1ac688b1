//! What the dealer takes from each hand that stays. Nearly all of the solver's time goes here.
//!
//! A stake of 1 returns 2 unless the dealer ties (which takes 1 back) or wins (which takes 2).
//! So the dealer's busts are never listed, and a hand meets only totals as high as its own.
//!
//! A finished dealer's hand is a multiset. Its weight is its number of legal orders, which
//! depends on the rules alone, times its picks from what the player left. Picks are a product
//! over ranks, and hands that agree on their high ranks share that part of it as a *stem*.

use std::array::from_fn;

use super::draws::Draws;
use super::weight::{DEPTHS, Weight};
use crate::game::Rules;

/// How many of the player's hands go through the arithmetic side by side.
const LANES: usize = 16;
/// More cards than any dealer's hand can hold.
const MOST_CARDS: usize = 16;
/// The lowest total that a dealer stays on.
const LOWEST_FINISH: u8 = 17;

type Lanes<W> = [W; LANES];

/// A stem and then some cards of one lower rank.
#[derive(Clone, Copy)]
struct Product {
    stem: u16,
    rank: u8,
    count: u8,
}

struct Finish {
    product: Product,
    size: u8,
    /// How many of [`Finishes::orders`] are this hand's.
    starts: u8,
}

/// The dealer's ways to one total.
struct Finishes<W> {
    total: u8,
    /// The stems that no higher total has needed.
    stems: Vec<Product>,
    hands: Vec<Finish>,
    /// For each hand in turn, each start that leads to it and in how many orders.
    orders: Vec<(u8, W)>,
}

/// The dealer's play from each of `STARTS` starts at once: ten upcards, or one known hand.
pub(super) struct Dealer<W, const STARTS: usize> {
    /// From 21 down.
    finishes: Vec<Finishes<W>>,
    stems: usize,
    /// The most cards of each rank in a finished hand.
    most: [u8; 10],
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
        let mut dealer = Self { finishes: Vec::new(), stems: 1, most: [0; 10] };
        let mut stem_of = vec![None; draws.list.len()];
        stem_of[0] = Some(0);

        for total in (LOWEST_FINISH..=21).rev() {
            let mut group =
                Finishes { total, stems: Vec::new(), hands: Vec::new(), orders: Vec::new() };
            for (index, draw) in draws.list.iter().enumerate() {
                if draw.hand.total() != total
                    || rules.dealer_hits(draw.hand)
                    || rules.dealer_peeks() && draw.hand.is_blackjack()
                    || orders[index] == [0; STARTS]
                {
                    continue;
                }
                let before = group.orders.len();
                let used = (0..).zip(orders[index]).filter(|&(_, orders)| orders > 0);
                group.orders.extend(used.map(|(start, orders)| (start, W::from(orders))));
                let starts = (group.orders.len() - before) as u8;
                let product = dealer.product(draws, index, &mut stem_of, &mut group.stems);
                group.hands.push(Finish { product, size: draw.size, starts });
            }
            dealer.finishes.push(group);
        }
        dealer
    }

    /// Writes a draw as a product, adding to `new_stems` those that it is the first to need.
    fn product(
        &mut self,
        draws: &Draws,
        index: usize,
        stem_of: &mut [Option<u16>],
        new_stems: &mut Vec<Product>,
    ) -> Product {
        let rank = draws.list[index].lowest;
        let count = draws.list[index].counts[usize::from(rank)];
        self.most[usize::from(rank)] = self.most[usize::from(rank)].max(count);

        let higher = (0..count).fold(index, |index, _| draws.list[index].parent.into());
        let stem = stem_of[higher].unwrap_or_else(|| {
            let product = self.product(draws, higher, stem_of, new_stems);
            new_stems.push(product);
            self.stems += 1;
            self.stems as u16 - 1
        });
        stem_of[higher] = Some(stem);
        Product { stem, rank, count }
    }

    /// For each of the player's hands and each start: the weight of a tie, plus twice that of a
    /// loss. `picks` is [`Draws::picks`].
    pub fn takings(&self, player: &Draws, picks: &[W]) -> Vec<[W; STARTS]> {
        // Hands that meet the same totals go together. All below 17 meet every one.
        let mut by_total = vec![Vec::new(); 22];
        for (index, draw) in player.list.iter().enumerate() {
            by_total[usize::from(draw.hand.total().max(LOWEST_FINISH - 1))].push(index);
        }

        let zero = [W::from(0); LANES];
        let per_pick = W::per_pick(player.shoe.size() as i32);
        let held = player.shoe.counts();
        let mut takings = vec![[W::from(0); STARTS]; player.list.len()];
        let mut stems = vec![zero; self.stems];
        let mut rank_picks = [[[W::from(1); LANES]; MOST_CARDS]; 10];

        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (total, hands) in (0..).zip(&by_total) {
                    for batch in hands.chunks(LANES) {
                        // A short batch repeats its hands to fill the lanes.
                        let indices: Lanes<usize> = from_fn(|lane| batch[lane % batch.len()]);
                        let draws = indices.map(|index| &player.list[index]);

                        for (rank, of_rank) in rank_picks.iter_mut().enumerate() {
                            let mut left: Lanes<W> = lanes(|lane| {
                                W::from(held[rank] - i32::from(draws[lane].counts[rank]))
                            });
                            for count in 1..=usize::from(self.most[rank]) {
                                of_rank[count] = times(&of_rank[count - 1], &left);
                                left = lanes(|lane| left[lane] - W::from(1));
                            }
                        }
                        let mut by_size = [zero; MOST_CARDS];
                        for (size, weights) in by_size.iter_mut().enumerate() {
                            *weights = lanes(|lane| {
                                per_pick[(usize::from(draws[lane].size) + size).min(DEPTHS - 1)]
                            });
                        }
                        stems[0] = lanes(|lane| picks[indices[lane]]);

                        let taken = self.take(total, &rank_picks, &by_size, &mut stems);
                        for (lane, &index) in batch.iter().enumerate() {
                            takings[index] = from_fn(|start| taken[start][lane]);
                        }
                    }
                }
            },
        );
        takings
    }

    /// The takings from one batch of hands that all score `total`.
    #[inline(always)]
    fn take(
        &self,
        total: u8,
        rank_picks: &[[Lanes<W>; MOST_CARDS]; 10],
        by_size: &[Lanes<W>; MOST_CARDS],
        stems: &mut [Lanes<W>],
    ) -> [Lanes<W>; STARTS] {
        let mut taken = [[W::from(0); LANES]; STARTS];
        let mut next_stem = 1;
        for group in self.finishes.iter().take_while(|group| group.total >= total) {
            for stem in &group.stems {
                stems[next_stem] = stem.picks(stems, rank_picks);
                next_stem += 1;
            }
            let mut orders = group.orders.iter();
            for hand in &group.hands {
                let picks = hand.product.picks(stems, rank_picks);
                let weight = times(&picks, &by_size[usize::from(hand.size)]);
                for &(start, orders) in orders.by_ref().take(hand.starts.into()) {
                    let sum = &mut taken[usize::from(start)];
                    *sum = lanes(|lane| sum[lane] + weight[lane] * orders);
                }
            }
            // Every total so far beats the hand. Only a tie can follow.
            if group.total == total + 1 {
                for sum in &mut taken {
                    *sum = lanes(|lane| sum[lane] + sum[lane]);
                }
            }
        }
        taken
    }
}

impl Product {
    #[inline(always)]
    fn picks<W: Weight>(
        self,
        stems: &[Lanes<W>],
        rank_picks: &[[Lanes<W>; MOST_CARDS]; 10],
    ) -> Lanes<W> {
        let of_rank = &rank_picks[usize::from(self.rank)][usize::from(self.count)];
        times(&stems[usize::from(self.stem)], of_rank)
    }
}

/// `array::from_fn`, but certain to be inlined, so that it gets the vector instructions chosen.
#[inline(always)]
fn lanes<W: Weight>(value: impl Fn(usize) -> W) -> Lanes<W> {
    let mut lanes = [W::from(0); LANES];
    for (lane, slot) in lanes.iter_mut().enumerate() {
        *slot = value(lane);
    }
    lanes
}

#[inline(always)]
fn times<W: Weight>(left: &Lanes<W>, right: &Lanes<W>) -> Lanes<W> {
    lanes(|lane| left[lane] * right[lane])
}
