//! The dealer's chance of each way to finish, against one upcard.

use std::fmt;

use super::dealer::Dealer;
use super::lanes::LANES;
use super::odds::Odds;
use super::stand::{Rest, Showdown};
use crate::game::{ByCard, Card};

/// How the dealer's hand ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// From 17 to 21.
    Total(u8),
    /// Over 21.
    Bust,
    /// 21 on two cards, where the rules tell that from another 21.
    Blackjack,
}

impl Finish {
    /// Every finish.
    #[rustfmt::skip]
    pub const ALL: [Self; 7] = [
        Self::Total(17), Self::Total(18), Self::Total(19), Self::Total(20), Self::Total(21),
        Self::Bust, Self::Blackjack,
    ];
}

/// As `17` to `21`, `bust` or `blackjack`.
impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Total(total) => f.pad(&total.to_string()),
            Self::Bust => f.pad("bust"),
            Self::Blackjack => f.pad("blackjack"),
        }
    }
}

/// One number for each of [`Finish::ALL`].
pub(super) type ByFinish = [f64; 7];

/// How many cards of each value are out of the shoe, in six bits each, so that two such add up.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct CardsOut(pub u64);

impl CardsOut {
    pub fn and(self, count: usize, card: Card) -> Self {
        Self(self.0 + ((count as u64) << (6 * card.rank())))
    }

    fn counts(self) -> ByCard<i32> {
        ByCard::from_fn(|card| (self.0 >> (6 * card.rank()) & 63) as i32)
    }
}

/// For each of `hands`: the chance of its cards in one given order, with `upcard` and each finish.
pub(super) fn finishes(odds: &Odds, upcard: Card, hands: &[CardsOut]) -> Vec<ByFinish> {
    let dealer = Dealer::new(&odds.rules, &odds.layout.hands, [odds.layout.hands.find([upcard])]);
    let mut showdowns = [17, 18, 19, 20, 21].map(|total| {
        let mut showdown = Showdown::new(&dealer, &odds.per_pick);
        showdown.stand_on(total);
        showdown
    });
    let (shoe, mut all) = (odds.shoe.counts(), Vec::with_capacity(hands.len()));
    for hands in hands.chunks(LANES) {
        let seat = |(lane, hand): (usize, &CardsOut)| {
            let out = hand.counts();
            let rest = Rest { left: shoe - out, cards_out: out.sum() as usize };
            showdowns.iter_mut().for_each(|showdown| showdown.seat(lane, &rest));
            let each = out
                .iter()
                .flat_map(|(card, count)| (0..count).map(move |taken| shoe[card] - taken));
            (each.map(|left| f64::from(left.max(0))).product(), rest)
        };
        let seated: Vec<(f64, Rest)> = hands.iter().enumerate().map(seat).collect();
        let taken = showdowns.each_mut().map(|showdown| *showdown.play()[0]);
        for (lane, (picks, rest)) in seated.into_iter().enumerate() {
            let (chance, mut by_finish, mut higher) = (odds.chance(picks, &rest), [0.0; 7], 0.0);
            // From a hand that stands on a total, the dealer takes 1 by a tie and 2 by a higher one.
            for (finish, taken) in by_finish.iter_mut().zip(&taken).rev() {
                *finish = taken.0[lane] * picks * f64::from(rest.left[upcard]) - 2.0 * higher;
                higher += *finish;
            }
            by_finish[5] = chance.no_blackjack[upcard] - higher;
            by_finish[6] = chance.any[upcard] - chance.no_blackjack[upcard];
            all.push(by_finish);
        }
    }
    all
}
