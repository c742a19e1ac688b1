//! The choices that the challenge leaves to an answer.

use crate::game::{Aces, Deal, DealerStays, Rules};

/// A reading of the challenge's rules. What is `None` is left to the rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    pub(crate) aces: Option<Aces>,
    pub(crate) dealer_stays: Option<DealerStays>,
    pub(crate) deal: Option<Deal>,
    pub table: Option<TableKind>,
    /// Whether a round is dealt from what the last one left.
    pub carries_shoe: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    /// The challenge's, which is the best for ordinary blackjack.
    Chart,
    /// The best for the reading itself.
    Best,
}

/// What one launch plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounds {
    One,
    Endless,
    /// Endless, with a wait for the reply yes after each round.
    Pause,
    #[default]
    Ask,
}

impl Reading {
    pub fn of(self, mut rules: Rules) -> Rules {
        rules.aces = self.aces.unwrap_or(rules.aces);
        rules.dealer_stays = self.dealer_stays.unwrap_or(rules.dealer_stays);
        rules.deal = self.deal.unwrap_or(rules.deal);
        rules
    }
}

impl Rounds {
    pub fn have_a_prompt(self) -> bool {
        matches!(self, Self::Pause | Self::Ask)
    }
}
