//! The chance of each hand of the player's, from one shoe.

use std::ops::Range;
use std::sync::Mutex;

use super::dealer::Dealer;
use super::hands::Hands;
use super::stand::Rest;
use super::weight::{DEPTHS, Weight};
use crate::game::{ByCard, Card, Hand, Rules, Shoe};

/// One number for each card that the dealer can show.
pub(super) type ByUpcard = ByCard<f64>;

/// The player's hands and the dealer's steps, which do not depend on the shoe. A hand that the shoe
/// cannot deal is listed too, and has no chance.
#[derive(Debug)]
pub(super) struct Layout {
    pub hands: Hands,
    /// See [`Hands::runs`].
    pub runs: Vec<Range<usize>>,
    pub dealer: Dealer<10>,
}

impl Layout {
    /// All the rules have only a few layouts between them, so each is built once and kept.
    fn of(rules: &Rules) -> &'static Self {
        static BUILT: Mutex<Vec<(Rules, &Layout)>> = Mutex::new(Vec::new());
        let (rules, mut built) = (rules.dealer_only(), BUILT.lock().expect("no holder panics"));
        if let Some(&(_, layout)) = built.iter().find(|(known, _)| *known == rules) {
            return layout;
        }
        // The dealer starts from nothing too, so one list of hands serves both sides.
        let hands = Hands::new(&rules, Hand::EMPTY, ByCard::all(i32::MAX));
        let dealer = Dealer::new(&rules, &hands, ByCard::from_fn(|up| hands.find([up])).0);
        let layout = Box::leak(Box::new(Self { runs: hands.runs(), hands, dealer }));
        built.push((rules, layout));
        layout
    }
}

/// The chance of some cards of the player's in one given order, together with each upcard.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chance {
    /// Whatever the dealer's second card is.
    pub any: ByUpcard,
    /// With a second card that gives the dealer no blackjack.
    pub no_blackjack: ByUpcard,
}

#[derive(Debug)]
pub(super) struct Odds {
    pub rules: Rules,
    pub shoe: Shoe,
    pub layout: &'static Layout,
    pub per_pick: [f64; DEPTHS],
    counts: ByCard<i32>,
    size: f64,
    picks: Vec<f64>,
}

impl Odds {
    pub fn new(rules: Rules, shoe: Shoe) -> Self {
        let (layout, counts) = (Layout::of(&rules), shoe.counts());
        let (per_pick, picks) = (f64::per_pick(counts.sum()), layout.hands.picks(counts));
        Self { rules, shoe, layout, per_pick, counts, size: shoe.size().into(), picks }
    }

    pub fn removal(&self, card: Card, count: usize) -> Removal {
        let mut left = self.counts;
        left[card] -= count as i32;
        let picks = |held| {
            (0..count).map(|taken| f64::from(self.counts[card] - (held + taken) as i32)).product()
        };
        Removal { card, count, left, picks: std::array::from_fn(picks) }
    }

    /// Takes out hand `index` and the `removal`. Returns the ways to pick them all, and what is left.
    #[inline(always)]
    pub fn deal(&self, index: usize, removal: &Removal) -> (f64, Rest) {
        let hand = &self.layout.hands.list[index];
        let picks = self.picks[index] * removal.picks[usize::from(hand.counts[removal.card])];
        let left = removal.left - hand.counts.map(i32::from);
        (picks, Rest { left, cards_out: usize::from(hand.size) + removal.count })
    }

    /// The chance of what [`Odds::deal`] has dealt.
    #[inline(always)]
    pub fn chance(&self, picks: f64, &Rest { left, cards_out }: &Rest) -> Chance {
        let (left, unseen) = (left.map(f64::from), self.size - cards_out as f64 - 1.0);
        let (upcard, second_card) = (self.per_pick[cards_out + 1], self.per_pick[cards_out + 2]);
        let without_blackjack = ByCard::from_fn(|up| match up {
            _ if !self.rules.dealer_can_have_blackjack() => upcard,
            Card::ACE => (unseen - left[Card::TEN]) * second_card,
            Card::TEN => (unseen - left[Card::ACE]) * second_card,
            _ => upcard,
        });
        Chance { any: left * (picks * upcard), no_blackjack: left * without_blackjack * picks }
    }
}

/// Some copies of one card, which are out of the shoe besides a hand's own.
pub(super) struct Removal {
    card: Card,
    count: usize,
    left: ByCard<i32>,
    /// The ways to pick them, by how many of that card the hand has drawn.
    picks: [f64; 22],
}
