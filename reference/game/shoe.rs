use super::{ByCard, Card};

/// The cards not yet dealt, as a count of each value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shoe(ByCard<u16>);

/// Why a shoe cannot be made, or cannot give a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShoeError {
    /// It is past [`Shoe::MOST_DECKS`].
    #[error("a shoe holds at most {} decks ({} cards)", Shoe::MOST_DECKS, Shoe::MOST_DECKS * 52)]
    TooLarge,
    /// None of this value is left.
    #[error("more cards of value {0} than the shoe holds")]
    NoneLeft(Card),
}

impl Shoe {
    /// The limit on a shoe's size, in decks of 52.
    pub const MOST_DECKS: u32 = 1000;
    /// The prompt game's shoe.
    pub const FIVE_DECKS: Self = Self(ByCard([20, 20, 20, 20, 20, 20, 20, 20, 20, 80]));
    pub(crate) const ONE_DECK: Self = Self(ByCard([4, 4, 4, 4, 4, 4, 4, 4, 4, 16]));

    /// Whole decks of 52.
    pub fn decks(decks: u32) -> Result<Self, ShoeError> {
        Self::from_counts(Self::ONE_DECK.0.map(|count| decks.saturating_mul(count.into())).0)
    }

    /// Any mix of cards, counted from aces to tens.
    pub fn from_counts(counts: [u32; 10]) -> Result<Self, ShoeError> {
        if counts.into_iter().fold(0, u32::saturating_add) > Self::MOST_DECKS * 52 {
            return Err(ShoeError::TooLarge);
        }
        Ok(Self(ByCard(counts).map(|count| count as u16)))
    }

    /// How many of `card` it holds.
    pub fn count(&self, card: Card) -> u32 {
        self.0[card].into()
    }

    /// How many cards it holds.
    pub fn size(&self) -> u32 {
        self.0.map(u32::from).sum()
    }

    /// What is left once `cards` are dealt.
    pub fn without(mut self, cards: &[Card]) -> Result<Self, ShoeError> {
        for &card in cards {
            let count = &mut self.0[card];
            *count = count.checked_sub(1).ok_or(ShoeError::NoneLeft(card))?;
        }
        Ok(self)
    }

    pub(crate) fn counts(&self) -> ByCard<i32> {
        self.0.map(i32::from)
    }
}
