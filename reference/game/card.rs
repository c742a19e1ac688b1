use std::{fmt, str::FromStr};

/// A card's value. Suits never matter, and a court card is a ten.
///
/// It prints as `2` to `11`, and parses from those or from `A T J Q K` in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    /// The ace, which prints as 11.
    pub const ACE: Self = Self(11);
    /// A ten or a court card.
    pub const TEN: Self = Self(10);
    /// Every value, from the two to the ace.
    #[rustfmt::skip]
    pub const ALL: [Self; 10] = [
        Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8), Self(9), Self(10), Self(11),
    ];
    /// The order in which a shoe is counted.
    #[rustfmt::skip]
    pub(crate) const ACE_TO_TEN: [Self; 10] = [
        Self(11), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8), Self(9), Self(10),
    ];

    /// The card that prints as `value`, if there is one.
    pub fn new(value: u8) -> Option<Self> {
        (2..=11).contains(&value).then_some(Self(value))
    }

    /// From 2 to 11.
    pub fn value(self) -> u8 {
        self.0
    }

    /// Its place in [`Card::ACE_TO_TEN`].
    #[inline(always)]
    pub(crate) fn rank(self) -> usize {
        if self == Self::ACE { 0 } else { usize::from(self.0 - 1) }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The text names no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card: write 2 to 11, or one of A T J Q K")]
pub struct ParseCardError(String);

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().as_bytes() {
            [b'A' | b'a'] | b"11" => Ok(Self::ACE),
            [b'T' | b't' | b'J' | b'j' | b'Q' | b'q' | b'K' | b'k'] | b"10" => Ok(Self::TEN),
            [digit @ b'2'..=b'9'] => Ok(Self(digit - b'0')),
            _ => Err(ParseCardError(text.to_owned())),
        }
    }
}
