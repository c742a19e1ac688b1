use std::array::from_fn;
use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub};

use super::Card;

/// One value for each card, from the ace to the ten. Arithmetic on it goes card by card.
///
/// It is always inlined, so that the solver's loops can use vector instructions on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ByCard<T>(pub [T; 10]);

impl<T: Copy> ByCard<T> {
    #[inline(always)]
    pub fn all(value: T) -> Self {
        Self([value; 10])
    }

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(Card) -> T) -> Self {
        Self(from_fn(|rank| value(Card::ACE_TO_TEN[rank])))
    }

    #[inline(always)]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByCard<U> {
        ByCard(from_fn(|rank| change(self.0[rank])))
    }

    #[inline(always)]
    pub fn zip<U: Copy, V>(self, other: ByCard<U>, join: impl Fn(T, U) -> V) -> ByCard<V> {
        ByCard(from_fn(|rank| join(self.0[rank], other.0[rank])))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (Card, T)> {
        Card::ACE_TO_TEN.into_iter().zip(self.0)
    }

    #[inline(always)]
    pub fn sum(self) -> T
    where
        T: std::iter::Sum,
    {
        self.0.into_iter().sum()
    }
}

impl<T> Index<Card> for ByCard<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, card: Card) -> &T {
        &self.0[card.rank()]
    }
}

impl<T> IndexMut<Card> for ByCard<T> {
    #[inline(always)]
    fn index_mut(&mut self, card: Card) -> &mut T {
        &mut self.0[card.rank()]
    }
}

macro_rules! card_by_card {
    ($operator:ident, $method:ident) => {
        impl<T: Copy + $operator<Output = T>> $operator for ByCard<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, T::$method)
            }
        }
    };
}

card_by_card!(Add, add);
card_by_card!(Sub, sub);
card_by_card!(Mul, mul);

impl Mul<f64> for ByCard<f64> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        self.map(|value| value * factor)
    }
}

impl<T: Copy + Add<Output = T>> AddAssign for ByCard<T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
