//! The changes that can be made to a set of rules, and which of them go together.

use super::rules::{DealerStays, Doubling, HoleCard, SplitAces, Splitting, Surrender};
use super::{Amount, DoubleOn, EarlySurrender, Rules};

/// A change that makes no sense under the rules that it was made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// An ace is always 11.
    #[error("these rules have no soft hands")]
    NoSoftHands,
    /// No hand may double.
    #[error("these rules have no doubling")]
    NoDoubling,
    /// No pair may split.
    #[error("these rules have no splits")]
    NoSplits,
    /// The option is for [`Rules::CASINO`] and what is made from it.
    #[error("only the casino rules have this option")]
    OnlyForCasino,
    /// The number of hands is not from 2 to [`Rules::MOST_HANDS`].
    #[error("splitting makes 2 to {most} hands, not {0}", most = Rules::MOST_HANDS)]
    MaxHands(u8),
    /// Aces may be resplit, but a round may have only two hands.
    #[error("resplitting aces needs a limit of 3 or 4 hands")]
    ResplitNeedsMoreHands,
    /// Split aces may hit without the option.
    #[error("split aces may already hit under these rules")]
    SplitAcesHitAlready,
    /// Late surrender and no hole card were both asked for.
    #[error("late surrender follows the peek, and with no hole card there is none")]
    NoPeekToSurrenderAfter,
}

impl Rules {
    /// The dealer draws to a soft 17.
    pub fn with_hit_soft_17(self) -> Result<Self, RuleError> {
        let changed = Self { dealer_stays: DealerStays::OnHard17, ..self };
        self.has_soft_hands().then_some(changed).ok_or(RuleError::NoSoftHands)
    }

    /// A blackjack wins `amount` times the stake.
    pub fn with_blackjack_paying(self, amount: Amount) -> Self {
        Self { blackjack_pays: amount, ..self }
    }

    /// Only these hands may double, after a split too.
    pub fn with_double_on(self, on: DoubleOn) -> Result<Self, RuleError> {
        let doubling = self.doubling.ok_or(RuleError::NoDoubling)?;
        Ok(Self { doubling: Some(Doubling { on, ..doubling }), ..self })
    }

    /// A split hand may not double.
    pub fn with_no_double_after_split(self) -> Result<Self, RuleError> {
        let doubling = self.splitting.and(self.doubling).ok_or(RuleError::NoSplits)?;
        Ok(Self { doubling: Some(Doubling { after_split: false, ..doubling }), ..self })
    }

    /// A split hand that draws another card of the pair may split again, until the round has
    /// `max_hands` hands. Aces need [`Rules::with_resplit_aces`] as well.
    ///
    /// ```
    /// use blackjack::game::{RuleError, Rules};
    ///
    /// assert!(Rules::CASINO.with_max_hands(4)?.with_resplit_aces().is_ok());
    /// assert_eq!(Rules::CASINO.with_resplit_aces(), Err(RuleError::ResplitNeedsMoreHands));
    /// # Ok::<(), RuleError>(())
    /// ```
    pub fn with_max_hands(self, max_hands: u8) -> Result<Self, RuleError> {
        if !(2..=Self::MOST_HANDS).contains(&max_hands) {
            return Err(RuleError::MaxHands(max_hands));
        }
        self.with_splitting(|splitting| Splitting { max_hands, ..splitting })
    }

    /// Aces may split again like any other pair. Call [`Rules::with_max_hands`] first.
    pub fn with_resplit_aces(self) -> Result<Self, RuleError> {
        self.with_splitting(|splitting| Splitting { resplit_aces: true, ..splitting })
    }

    /// A split ace may hit, though not double.
    pub fn with_hit_split_aces(self) -> Result<Self, RuleError> {
        if self.splitting.is_some_and(|splitting| splitting.aces == SplitAces::HitOrDouble) {
            return Err(RuleError::SplitAcesHitAlready);
        }
        self.with_splitting(|splitting| Splitting { aces: SplitAces::Hit, ..splitting })
    }

    /// The dealer's second card comes after all play, and a blackjack then takes every stake,
    /// doubled and split ones too.
    pub fn with_no_hole_card(self) -> Result<Self, RuleError> {
        Self { hole_card: HoleCard::None, ..self.casino()? }.checked()
    }

    /// The first two cards may give up half the stake, once the dealer has peeked for blackjack.
    pub fn with_surrender(self) -> Result<Self, RuleError> {
        Self { surrender: Surrender { late: true, ..self.surrender }, ..self.casino()? }.checked()
    }

    /// The first two cards may give up half the stake before the dealer peeks for blackjack.
    pub fn with_early_surrender(self, against: EarlySurrender) -> Result<Self, RuleError> {
        let surrender = Surrender { early: Some(against), ..self.surrender };
        Ok(Self { surrender, ..self.casino()? })
    }

    /// Against an ace, the player may bet half the stake on the dealer's blackjack, at 2:1.
    pub fn with_insurance(self) -> Result<Self, RuleError> {
        Ok(Self { has_insurance: true, ..self.casino()? })
    }

    fn casino(self) -> Result<Self, RuleError> {
        self.is_casino().then_some(self).ok_or(RuleError::OnlyForCasino)
    }

    fn with_splitting(self, change: impl Fn(Splitting) -> Splitting) -> Result<Self, RuleError> {
        let splitting = self.splitting.ok_or(RuleError::NoSplits)?;
        Self { splitting: Some(change(splitting)), ..self }.checked()
    }

    /// Refuses two options that clash, whichever of them came first.
    fn checked(self) -> Result<Self, RuleError> {
        if self.surrender.late && !self.dealer_peeks() {
            Err(RuleError::NoPeekToSurrenderAfter)
        } else if self.splitting.is_some_and(|it| it.resplit_aces && it.max_hands == 2) {
            Err(RuleError::ResplitNeedsMoreHands)
        } else {
            Ok(self)
        }
    }
}
