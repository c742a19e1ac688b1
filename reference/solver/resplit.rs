//! How many split hands a pair becomes.
//!
//! A split hand is played by its own cards alone. So it may as well be dealt first, along with the
//! dealer, and the second cards of the hands before it be dealt from what is left. Those cards
//! decide only whether this hand exists, and whether it could split again.
//!
//! The chance of that is a polynomial in `x`, where `x^k` stands for the chance that `k` more cards
//! are all of the pair. A card that is not of the pair is any card less one that is: `1 - x`. With
//! a limit of three hands, the second cards that count are these:
//!
//! ```text
//!   the cards before    their chance    second cards dealt    of those, at the limit
//!   none                1               1                     0
//!   other               1 - x           1                     0
//!   pair                x               3                     3
//!   other, pair         (1 - x) x       2                     2
//! ```

/// The first pair, and the four second cards that can come before the last resplit is done.
pub(super) const MOST_PAIR_CARDS: usize = 6;

/// How many times a hand counts, as the coefficients of such a polynomial.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Times([i32; MOST_PAIR_CARDS + 1]);

impl Times {
    /// Once, with `count` cards of the pair out of the shoe.
    pub fn with_out(count: usize) -> Self {
        Self(std::array::from_fn(|out| (out == count).into()))
    }

    /// Each number of the pair's cards to take out, with its coefficient.
    pub fn terms(self) -> impl Iterator<Item = (usize, f64)> {
        self.0
            .into_iter()
            .enumerate()
            .filter(|term| term.1 != 0)
            .map(|(out, times)| (out, times.into()))
    }

    pub fn coefficient(&self, out: usize) -> f64 {
        self.0[out].into()
    }

    fn plus(self, factor: i32, other: Self) -> Self {
        Self(std::array::from_fn(|out| self.0[out] + factor * other.0[out]))
    }

    fn and_one_more_out(self) -> Self {
        Self(std::array::from_fn(|out| out.checked_sub(1).map_or(0, |fewer| self.0[fewer])))
    }
}

/// How many times a split hand counts, by its second card.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SplitHands {
    pub with_another_card: Times,
    /// It is played only once the limit is reached. Until then it splits again.
    pub with_a_pair: Times,
}

impl SplitHands {
    /// For a split that takes `out` cards of the pair from the shoe, and may go on to `resplits`.
    pub fn after_split(out: usize, resplits: u8) -> Self {
        let mut hands = Self::default();
        hands.deal(Times::with_out(out), 2, resplits);
        hands
    }

    /// Counts the second cards of the `waiting` hands, and of those that they split into.
    fn deal(&mut self, chance: Times, waiting: i32, resplits: u8) {
        if resplits == 0 {
            self.with_another_card = self.with_another_card.plus(waiting, chance);
            self.with_a_pair = self.with_a_pair.plus(waiting, chance);
        } else if waiting > 0 {
            self.with_another_card = self.with_another_card.plus(1, chance);
            let of_the_pair = chance.and_one_more_out();
            self.deal(of_the_pair, waiting + 1, resplits - 1);
            self.deal(chance.plus(-1, of_the_pair), waiting - 1, resplits);
        }
    }
}

/// How many times two different hands of one split count together, in either order: where neither's
/// second card is of the pair, where one's is, and where both are.
#[derive(Default)]
pub(super) struct SplitPairs(pub [Times; 3]);

impl SplitPairs {
    pub fn after_split(resplits: u8) -> Self {
        let mut pairs = Self::default();
        pairs.deal(Times::with_out(2), 0, 2, resplits);
        pairs
    }

    /// `settled` hands have had another card, which `chance` does not count yet.
    fn deal(&mut self, chance: Times, settled: i32, waiting: i32, resplits: u8) {
        if resplits > 0 && waiting > 0 {
            self.deal(chance.and_one_more_out(), settled, waiting + 1, resplits - 1);
            return self.deal(chance, settled + 1, waiting - 1, resplits);
        }
        // The two hands are dealt their own second cards. A hand that still waits may get any.
        let mixed = 2 * settled * waiting;
        let both_wait = waiting * (waiting - 1);
        for (others, counts) in [
            (settled - 2, [settled * (settled - 1), 0, 0]),
            (settled - 1, [mixed, mixed, 0]),
            (settled, [both_wait, 2 * both_wait, both_wait]),
        ] {
            let chance = (0..others).fold(chance, |it, _| it.plus(-1, it.and_one_more_out()));
            self.0 = std::array::from_fn(|kind| self.0[kind].plus(counts[kind], chance));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_above_adds_up() {
        let SplitHands { with_another_card, with_a_pair } = SplitHands::after_split(0, 1);
        assert_eq!(with_another_card, Times([2, 4, -2, 0, 0, 0, 0]));
        assert_eq!(with_a_pair, Times([0, 5, -2, 0, 0, 0, 0]));
    }
}
