//! Who wins, and how much. [`Round`](super::Round) and the solver both ask here.

use std::cmp::Ordering;

use super::{Hand, Rules};

/// Insurance is a side bet of this share of the stake.
const INSURANCE_STAKE: f64 = 0.5;
const INSURANCE_PAYS: f64 = 2.0;

/// How a hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Won, with 21 on the first two cards.
    Blackjack,
    /// Lost, over 21.
    Busted,
    /// Won, as the dealer went over 21.
    DealerBusted,
    /// Won on the score.
    Won,
    /// Lost on the score, or to the dealer's blackjack.
    Lost,
    /// Neither won nor lost.
    Tied,
    /// Gave up half the stake.
    Surrendered,
}

/// A hand's outcome and its stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settlement {
    /// How it ended.
    pub outcome: Outcome,
    /// Whether twice the stake was on it.
    pub doubled: bool,
}

impl Outcome {
    /// Of a hand that has stayed on `total`, where neither side has a blackjack.
    pub(crate) fn of_scores(total: u8, dealer_total: u8) -> Self {
        match total.cmp(&dealer_total) {
            _ if dealer_total > 21 => Self::DealerBusted,
            Ordering::Greater => Self::Won,
            Ordering::Less => Self::Lost,
            Ordering::Equal => Self::Tied,
        }
    }

    /// 1 for a win, 0 for a tie and -1 for a loss.
    pub fn sign(self) -> i8 {
        match self {
            Self::Blackjack | Self::DealerBusted | Self::Won => 1,
            Self::Tied => 0,
            Self::Busted | Self::Lost | Self::Surrendered => -1,
        }
    }
}

impl Rules {
    /// The outcome of a hand that has not surrendered, against the dealer's last hand.
    pub(crate) fn settle(&self, hand: Hand, dealer: Hand) -> Outcome {
        match (hand.is_blackjack(), self.is_dealer_blackjack(dealer)) {
            _ if hand.is_bust() => Outcome::Busted,
            (true, true) => Outcome::Tied,
            (true, false) => Outcome::Blackjack,
            (false, true) => Outcome::Lost,
            (false, false) => Outcome::of_scores(hand.total(), dealer.total()),
        }
    }

    pub(crate) fn is_dealer_blackjack(&self, dealer: Hand) -> bool {
        self.dealer_can_have_blackjack() && dealer.is_blackjack()
    }

    /// What an outcome wins on a stake of 1. A loss is below zero.
    pub(crate) fn profit(&self, outcome: Outcome) -> f64 {
        match outcome {
            Outcome::Blackjack => self.blackjack_pays.to_f64(),
            Outcome::Surrendered => -0.5,
            _ => outcome.sign().into(),
        }
    }
}

/// What insurance wins beside a stake of 1, given the chance that the dealer has a blackjack.
pub(crate) fn insurance_profit(chance_of_blackjack: f64) -> f64 {
    INSURANCE_STAKE * ((1.0 + INSURANCE_PAYS) * chance_of_blackjack - 1.0)
}
