//! What the dealer takes from each hand that stays. Most of the solver's time goes here.
//!
//! A stake of 1 returns 2 unless the dealer ties (which takes 1 back) or wins (which takes 2), so
//! the dealer's busts count for nothing. An unfinished hand takes what it can with one last card,
//! plus what the longer hands that it steps to take. One backward sweep serves every upcard.

use super::dealer::{Dealer, Finishes, Unfinished};
use super::draws::Draws;
use super::lanes::{LANES, Lanes};
use super::weight::Weight;

/// The dealer stays on nothing this low, so all the player's totals up to it fare alike.
const BELOW_EVERY_FINISH: u8 = 16;

/// How much the dealer takes of the 2 that a stake could return.
pub(super) fn stakes_taken(dealer_total: u8, player_total: u8) -> i32 {
    1 + dealer_total.cmp(&player_total) as i32
}

/// For each of the player's hands and each start that the dealer hits: the weight of a tie, plus
/// twice that of a loss. It leaves out the ways to pick the start. `picks` is [`Draws::picks`].
pub(super) fn takings<W: Weight, const STARTS: usize>(
    dealer: &Dealer<STARTS>,
    player: &Draws,
    picks: &[W],
) -> Vec<[W; STARTS]> {
    pulp::Arch::new().dispatch(Call { dealer, player, picks })
}

/// A call of [`takings`], which `pulp` compiles once for each set of vector instructions.
struct Call<'a, W, const STARTS: usize> {
    dealer: &'a Dealer<STARTS>,
    player: &'a Draws,
    picks: &'a [W],
}

impl<W: Weight, const STARTS: usize> pulp::WithSimd for Call<'_, W, STARTS> {
    type Output = Vec<[W; STARTS]>;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) -> Self::Output {
        let Self { dealer, player, picks } = self;
        let mut by_total = vec![Vec::new(); 22];
        for (index, draw) in player.list.iter().enumerate() {
            by_total[usize::from(draw.hand.total().max(BELOW_EVERY_FINISH))].push(index);
        }
        let per_pick = W::per_pick(player.shoe.size() as i32);
        let mut batch = Batch::new(dealer);
        let mut takings = vec![[W::from(0); STARTS]; player.list.len()];
        for (total, hands) in (0..).zip(&by_total).filter(|(_, hands)| !hands.is_empty()) {
            let stakes = Stakes::against(total, dealer);
            for hands in hands.chunks(LANES) {
                for (lane, &index) in hands.iter().enumerate() {
                    for (left, count) in batch.left.iter_mut().zip(player.left(index)) {
                        left.0[lane] = W::from(count);
                    }
                    let per_pick = &per_pick[usize::from(player.list[index].size) + 1..];
                    for (weight, &per_pick) in batch.by_size.iter_mut().zip(per_pick) {
                        weight.0[lane] = picks[index] * per_pick;
                    }
                }
                batch.sweep(dealer, &stakes);
                for (start, slot) in dealer.start_slots.iter().enumerate() {
                    let Some(slot) = slot.map(usize::from) else { continue };
                    for (&index, taken) in hands.iter().zip(batch.taken[slot].0) {
                        takings[index][start] = taken;
                    }
                }
            }
        }
        takings
    }
}

/// What the dealer's last card takes from one total of the player's.
struct Stakes<W> {
    /// For each of [`Dealer::finishes`], by rank.
    of_last_card: Vec<[i32; 10]>,
    /// For each of [`Dealer::hands`], the sum of those over its own cards, which cannot come again.
    of_own_cards: Vec<W>,
}

impl<W: Weight> Stakes<W> {
    #[inline(always)]
    fn against<const STARTS: usize>(total: u8, dealer: &Dealer<STARTS>) -> Self {
        let of_last_card = |finishes: &Finishes| finishes.map(|finish| stakes_taken(finish, total));
        let of_last_card: Vec<[i32; 10]> = dealer.finishes.iter().map(of_last_card).collect();
        let of_own_cards = |hand: &Unfinished| {
            let stakes = &of_last_card[usize::from(hand.finishes)];
            W::from((0..10).map(|rank| stakes[rank] * i32::from(hand.counts[rank])).sum())
        };
        Self { of_own_cards: dealer.hands.iter().map(of_own_cards).collect(), of_last_card }
    }
}

/// Hands of the player's with one total, a lane each.
struct Batch<W> {
    /// The cards that are left for each [`Step::pick`](super::dealer::Step::pick).
    left: Vec<Lanes<W>>,
    /// The weight of one pick of a last card, by the size of the dealer's hand before it.
    by_size: Vec<Lanes<W>>,
    /// For each of [`Dealer::finishes`], the sum of the stakes over all the cards left.
    last_cards: Vec<Lanes<W>>,
    /// By [`Unfinished::slot`].
    taken: Vec<Lanes<W>>,
}

impl<W: Weight> Batch<W> {
    fn new<const STARTS: usize>(dealer: &Dealer<STARTS>) -> Self {
        let zeros = |count: usize| vec![Lanes::all(W::from(0)); count];
        let sizes = dealer.hands.first().map_or(0, |longest| usize::from(longest.size)) + 1;
        let slots = dealer.hands.iter().map(|hand| usize::from(hand.slot) + 1).max();
        Self {
            left: zeros(10 * sizes),
            by_size: zeros(sizes),
            last_cards: zeros(dealer.finishes.len()),
            taken: zeros(slots.unwrap_or(0)),
        }
    }

    /// Fills in `taken`, from `by_size` and the first ten of `left`.
    #[inline(always)]
    fn sweep<const STARTS: usize>(&mut self, dealer: &Dealer<STARTS>, stakes: &Stakes<W>) {
        // As slices, their lengths stay in registers.
        let [left, by_size, last_cards, taken] =
            [&mut self.left[..], &mut self.by_size, &mut self.last_cards, &mut self.taken];
        for pick in 10..left.len() {
            left[pick] = left[pick - 10] - Lanes::all(W::from(1));
        }
        for (last_cards, stakes) in last_cards.iter_mut().zip(&stakes.of_last_card) {
            let mut sum = Lanes::all(W::from(0));
            for (&left, &stakes) in left.iter().zip(stakes) {
                sum = sum + left * Lanes::all(W::from(stakes));
            }
            *last_cards = sum;
        }
        let mut steps = dealer.steps.as_slice();
        for (hand, &own) in dealer.hands.iter().zip(&stakes.of_own_cards) {
            let last_cards = last_cards[usize::from(hand.finishes)] - Lanes::all(own);
            let mut sum = last_cards * by_size[usize::from(hand.size)];
            for step in steps.split_off(..hand.steps.into()).expect("they were counted") {
                sum = sum + left[usize::from(step.pick)] * taken[usize::from(step.to)];
            }
            taken[usize::from(hand.slot)] = sum;
        }
    }
}
