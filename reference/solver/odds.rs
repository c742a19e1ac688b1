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

    /// Takes out hand `index`, and `more` copies of one card. Returns the ways to pick them all, and
    /// what they leave.
    #[inline(always)]
    pub fn deal(&self, index: usize, card: Card, more: usize) -> (f64, Rest) {
        let hand = &self.layout.hands.list[index];
        let (left, mut picks) = (self.counts - hand.counts.map(i32::from), self.picks[index]);
        let copies = self.counts[card] - i32::from(hand.counts[card]);
        for taken in 0..more as i32 {
            picks *= f64::from(copies - taken);
        }
        let left = left - ByCard::from_fn(|other| if other == card { more as i32 } else { 0 });
        (picks, Rest { left, cards_out: usize::from(hand.size) + more })
    }

    /// The chance of what [`Odds::deal`] has dealt.
    #[inline(always)]
    pub fn chance(&self, picks: f64, Rest { left, cards_out }: Rest) -> Chance {
        let left = left.map(f64::from);
        let any = left * (picks * self.per_pick[cards_out + 1]);
        let mut no_blackjack = any;
        if self.rules.dealer_can_have_blackjack() {
            let unseen = self.size - cards_out as f64 - 1.0;
            let with_second_card = picks * self.per_pick[cards_out + 2];
            for (up, second) in [(Card::ACE, Card::TEN), (Card::TEN, Card::ACE)] {
                no_blackjack[up] = left[up] * (unseen - left[second]) * with_second_card;
            }
        }
        Chance { any, no_blackjack }
    }
}
