use super::{Action, Amount, Card, Hand, Moves};

/// A set of rules: start from a constant, and change it with the `with_` methods.
///
/// ```
/// use blackjack::game::Rules;
///
/// let harsh = Rules::CASINO.with_hit_soft_17()?.with_blackjack_paying("6:5".parse()?);
/// assert_eq!(harsh.blackjack_pays().fraction(), (6, 5));
/// assert!(Rules::STANDARD.with_surrender().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// Aces are always 11, and the dealer draws to 17 as well.
    literal: bool,
    /// Two cards each before any decision, a peek, and one card to each split ace.
    casino: bool,
    double_and_split: bool,
    double_after_split: bool,
    surrender: bool,
    hit_soft_17: bool,
    blackjack_pays: Amount,
}

/// A change that makes no sense under the rules that it was made to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RuleError(&'static str);

impl Rules {
    /// The prompt game: stay or hit, with an ace as 1 or 11 and a dealer who stays on 17.
    pub const STANDARD: Self = Self {
        literal: false,
        casino: false,
        double_and_split: false,
        double_after_split: false,
        surrender: false,
        hit_soft_17: false,
        blackjack_pays: Amount::ONE,
    };
    /// The prompt game with an ace always 11 and a dealer who stays on 18.
    pub const LITERAL: Self = Self { literal: true, ..Self::STANDARD };
    /// The prompt game with double and split.
    pub const EXTRA: Self =
        Self { double_and_split: true, double_after_split: true, ..Self::STANDARD };
    /// Blackjack as published analyses have it: a hole card, a peek, and 3:2 for a blackjack.
    pub const CASINO: Self =
        Self { casino: true, blackjack_pays: Amount::THREE_TO_TWO, ..Self::EXTRA };

    /// The dealer draws to a soft 17.
    pub fn with_hit_soft_17(self) -> Result<Self, RuleError> {
        (!self.literal)
            .then_some(Self { hit_soft_17: true, ..self })
            .ok_or(RuleError("these rules have no soft hands"))
    }

    /// A half of a split may not double.
    pub fn with_no_double_after_split(self) -> Result<Self, RuleError> {
        self.double_and_split
            .then_some(Self { double_after_split: false, ..self })
            .ok_or(RuleError("these rules have no splits"))
    }

    /// The first two cards may give up half the stake, after the peek.
    pub fn with_surrender(self) -> Result<Self, RuleError> {
        self.casino
            .then_some(Self { surrender: true, ..self })
            .ok_or(RuleError("surrender follows the peek, which only the casino rules have"))
    }

    /// A blackjack wins `amount` times the stake.
    pub fn with_blackjack_paying(self, amount: Amount) -> Self {
        Self { blackjack_pays: amount, ..self }
    }

    /// What a blackjack wins on a stake of 1.
    pub fn blackjack_pays(&self) -> Amount {
        self.blackjack_pays
    }

    /// Whether the dealer has a hole card, and ends the round at once with a blackjack.
    pub fn dealer_peeks(&self) -> bool {
        self.casino
    }

    /// `hand` with one more card.
    pub fn add(&self, hand: Hand, card: Card) -> Hand {
        hand.with(card, !self.literal)
    }

    /// The hand that holds `cards`.
    pub fn hand(&self, cards: &[Card]) -> Hand {
        cards.iter().fold(Hand::EMPTY, |hand, &card| self.add(hand, card))
    }

    /// Whether a dealer who holds `hand` takes another card.
    pub fn dealer_hits(&self, hand: Hand) -> bool {
        hand.total() <= self.dealer_hits_up_to()
            || self.hit_soft_17 && hand.is_soft() && hand.total() == 17
    }

    /// The highest hard total that the dealer draws to.
    pub(crate) fn dealer_hits_up_to(&self) -> u8 {
        if self.literal { 17 } else { 16 }
    }

    /// The moves to choose from: none if the hand is finished, or still being dealt.
    pub fn moves(&self, hand: Hand) -> Moves {
        if hand.total() >= 21 || self.is_short(hand) {
            return Moves::NONE;
        }
        if hand.cards() != 2 || !self.double_and_split {
            return Moves::STAY_OR_HIT;
        }
        let first = !hand.is_half();
        Moves::STAY_OR_HIT
            .and(Action::Double, first || self.double_after_split)
            .and(Action::Split, first && hand.pair().is_some())
            .and(Action::Surrender, first && self.surrender)
    }

    /// Whether any hand may ever make this move.
    pub fn allow(&self, action: Action) -> bool {
        match action {
            Action::Stay | Action::Hit => true,
            Action::Double | Action::Split => self.double_and_split,
            Action::Surrender => self.surrender,
        }
    }

    /// Whether the player's hand gets another card without being asked.
    pub(crate) fn is_short(&self, hand: Hand) -> bool {
        hand.cards() < if self.casino || hand.is_half() { 2 } else { 1 }
    }

    /// Whether each half of a split pair of `card` gets one card and stays.
    pub(crate) fn half_takes_one_card(&self, card: Card) -> bool {
        self.casino && card == Card::ACE
    }

    pub(crate) fn has_splits(&self) -> bool {
        self.double_and_split
    }

    pub(crate) fn has_soft_hands(&self) -> bool {
        !self.literal
    }

    /// The rules whose best table this game suggests from, where they are not its own.
    pub(crate) fn borrows_table_from(&self) -> Option<Self> {
        self.literal.then_some(Self { literal: false, ..*self })
    }
}
