use std::fmt;

/// A player's move. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Take no more cards.
    Stay,
    /// Take a card.
    Hit,
    /// Take exactly one card, at twice the stake.
    Double,
    /// Play each card of a pair as a hand of its own.
    Split,
    /// Give up half the stake.
    Surrender,
}

impl Action {
    /// Every move, in the order that a prompt lists them.
    pub const ALL: [Self; 5] = [Self::Stay, Self::Hit, Self::Double, Self::Split, Self::Surrender];
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Stay => "stay",
            Self::Hit => "hit",
            Self::Double => "double",
            Self::Split => "split",
            Self::Surrender => "surrender",
        })
    }
}

/// The moves that a hand may make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moves(u8);

impl Moves {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const STAY_OR_HIT: Self = Self::NONE.and(Action::Stay, true).and(Action::Hit, true);

    pub(crate) const fn and(self, action: Action, legal: bool) -> Self {
        Self(self.0 | (legal as u8) << action as u8)
    }

    pub(crate) fn unless(self, action: Action, is_ruled_out: bool) -> Self {
        Self(self.0 & !Self::NONE.and(action, is_ruled_out).0)
    }

    /// Whether there is more to do than to stay.
    pub(crate) fn are_a_choice(self) -> bool {
        self.0.count_ones() > 1
    }

    /// Whether `action` is legal.
    pub fn allow(self, action: Action) -> bool {
        self.0 >> action as u8 & 1 == 1
    }

    /// The legal moves, in the order of [`Action::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.allow(action))
    }
}
