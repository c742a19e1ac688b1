//! Chances as weights.
//!
//! Any one sequence of `k` values has the chance `picks / (N (N-1) ... (N-k+1))`, where `picks`
//! counts the ways to pick those very values from the shoe. Neither part depends on the order.
//! The solver keeps each value multiplied by this chance, so an expectation is a plain sum.

use std::ops::{Add, Mul, Sub};

use pulp::Simd;

/// More cards than two hands, the pairs before them and the dealer can hold together without a bust.
pub(super) const DEPTHS: usize = 70;

/// `f64` for speed, or `i128` over a common denominator for exact fractions.
pub(super) trait Weight:
    Copy + PartialOrd + From<i32> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// The weight of one pick of `k` cards from `size`, for each `k`. Index 0 is certainty.
    fn per_pick(size: i32) -> [Self; DEPTHS];

    /// `self + a * b`, by the instructions of `S`.
    #[inline(always)]
    fn plus_product<S: Simd>(self, a: Self, b: Self) -> Self {
        self + a * b
    }
}

impl Weight for f64 {
    fn per_pick(size: i32) -> [Self; DEPTHS] {
        let mut weights = [0.0; DEPTHS];
        weights[0] = 1.0;
        for (depth, left) in (1..DEPTHS).zip((1..=size).rev()) {
            weights[depth] = weights[depth - 1] / f64::from(left);
        }
        weights
    }

    #[inline(always)]
    fn plus_product<S: Simd>(self, a: Self, b: Self) -> Self {
        // Each of pulp's vector sets does this in one instruction. Without one, `mul_add` is slow.
        if S::F64_LANES > 1 { a.mul_add(b, self) } else { self + a * b }
    }
}

/// Two hands that are not bust come to 42 at most, and the 17 lowest cards of one deck come to 45.
/// So they hold 16 cards at most, and an open-cards case begins with four of those dealt.
const MOST_DRAWS_FROM_ONE_DECK: i32 = 12;

impl Weight for i128 {
    /// For part of one deck only: then the common denominator fits in 65 bits.
    fn per_pick(size: i32) -> [Self; DEPTHS] {
        let deepest = size.min(MOST_DRAWS_FROM_ONE_DECK);
        let mut weights = [0; DEPTHS];
        weights[deepest as usize] = 1;
        for depth in (0..deepest).rev() {
            weights[depth as usize] = weights[depth as usize + 1] * i128::from(size - depth);
        }
        weights
    }
}
