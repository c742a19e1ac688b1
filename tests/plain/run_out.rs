//! Whether any way to deal and play a round needs more cards than there are.
//!
//! Doubling and surrender take no card that hitting and staying could not, so they are left out.

use std::collections::HashSet;

use super::house::{Game, House};
use super::{ACE, Counts, Points, draws};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Round {
    upcard: usize,
    dealer: Points,
    /// The hand in play: its points, its first card, and its size up to 3.
    hand: Points,
    first: usize,
    cards: usize,
    /// Hands in all, and those of them that have yet to begin.
    hands: usize,
    waiting: usize,
    has_a_live_hand: bool,
}

struct Search(House, HashSet<(Round, Counts)>);

pub fn could_run_out(house: House, shoe: Counts) -> bool {
    let mut search = Search(house, HashSet::new());
    any_card(shoe, |first, shoe| {
        any_card(shoe, |upcard, shoe| {
            let (hand, dealer) = (Points::of(&[first]), Points::of(&[upcard]));
            let round =
                Round { upcard, dealer, hand, first, cards: 1, hands: 1, ..Round::default() };
            match house.peeks() {
                true => {
                    any_card(shoe, |hole, shoe| match house.blackjack_under(upcard) == Some(hole) {
                        true => any_card(shoe, |_, _| false),
                        false => search.play(Round { dealer: dealer.and(hole), ..round }, shoe),
                    })
                }
                false => search.play(round, shoe),
            }
        })
    })
}

fn any_card(shoe: Counts, mut runs_out: impl FnMut(usize, Counts) -> bool) -> bool {
    shoe == [0; 10] || draws(shoe).any(|(rank, _, rest)| runs_out(rank, rest))
}

impl Search {
    fn play(&mut self, round: Round, shoe: Counts) -> bool {
        if !self.1.insert((round, shoe)) {
            return false;
        }
        let (house, Round { hand, first, cards, hands, .. }) = (self.0, round);
        let (score, split) = (house.score(hand), (hands > 1).then_some(first));
        if score == 21 && cards == 2 && hands == 1 {
            return house.no_hole_card
                && house.blackjack_under(round.upcard).is_some()
                && shoe == [0; 10];
        }
        let is_short = cards == 1 && (hands > 1 || house.game == Game::Casino);
        let hit = |rank, rest| {
            self.play(Round { hand: hand.and(rank), cards: 3.min(cards + 1), ..round }, rest)
        };
        let splits =
            cards == 2 && hand == Points::of(&[first, first]) && hands < house.max_hands_of(first);
        (is_short || score < 21 && house.may_hit(split)) && any_card(shoe, hit)
            || splits
                && self.next_hand(
                    Round { hands: hands + 1, waiting: round.waiting + 2, ..round },
                    shoe,
                )
            || !is_short
                && self.next_hand(
                    Round { has_a_live_hand: round.has_a_live_hand || score <= 21, ..round },
                    shoe,
                )
    }

    fn next_hand(&mut self, round: Round, shoe: Counts) -> bool {
        if let Some(waiting) = round.waiting.checked_sub(1) {
            self.play(Round { hand: Points::of(&[round.first]), cards: 1, waiting, ..round }, shoe)
        } else if round.has_a_live_hand {
            self.dealer(round.dealer, shoe)
        } else {
            self.0.no_hole_card && self.0.insurance && round.upcard == ACE && shoe == [0; 10]
        }
    }

    fn dealer(&self, held: Points, shoe: Counts) -> bool {
        self.0.dealer_hits(held) && any_card(shoe, |rank, rest| self.dealer(held.and(rank), rest))
    }
}
