use super::Card;

/// What the rules need to know of the cards held. Build one with [`Rules::add`](super::Rules::add).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    total: u8,
    soft: bool,
    cards: u8,
    only_value: Option<Card>,
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Origin {
    Deal,
    SplitOfAces,
    OtherSplit,
}

impl Hand {
    /// No cards yet.
    pub const EMPTY: Self =
        Self { total: 0, soft: false, cards: 0, only_value: None, origin: Origin::Deal };

    pub(super) fn empty_after_split_of(card: Card) -> Self {
        let origin = if card == Card::ACE { Origin::SplitOfAces } else { Origin::OtherSplit };
        Self { origin, ..Self::EMPTY }
    }

    pub(super) fn with(self, card: Card, aces_drop: bool) -> Self {
        let total = self.total.saturating_add(card.value());
        let high_aces = u8::from(self.soft) + u8::from(aces_drop && card == Card::ACE);
        let dropped = high_aces.min(total.saturating_sub(12) / 10);
        let alike = self.cards == 0 || self.cards == 1 && self.only_value == Some(card);
        Self {
            total: total - 10 * dropped,
            soft: high_aces > dropped,
            cards: self.cards.saturating_add(1),
            only_value: alike.then_some(card),
            origin: self.origin,
        }
    }

    /// The best score.
    pub fn total(self) -> u8 {
        self.total
    }

    /// Whether an ace counts 11 and could still count 1.
    pub fn is_soft(self) -> bool {
        self.soft
    }

    /// How many cards it holds.
    pub fn cards(self) -> u8 {
        self.cards
    }

    /// Whether it is over 21.
    pub fn is_bust(self) -> bool {
        self.total > 21
    }

    /// Whether it is 21 on two cards, and not from a split.
    pub fn is_blackjack(self) -> bool {
        self.total == 21 && self.cards == 2 && !self.is_half()
    }

    /// Whether it came from a split.
    pub fn is_half(self) -> bool {
        self.origin != Origin::Deal
    }

    pub(super) fn is_split_ace(self) -> bool {
        self.origin == Origin::SplitOfAces
    }

    /// The total with every ace as low as it can count.
    pub(crate) fn points(self) -> u8 {
        self.total - 10 * u8::from(self.soft)
    }

    /// The value of a lone card or of a pair.
    pub(crate) fn only_value(self) -> Option<Card> {
        self.only_value
    }

    /// The value of its cards, if it is two of a kind.
    pub fn pair(self) -> Option<Card> {
        self.only_value.filter(|_| self.cards == 2)
    }
}
