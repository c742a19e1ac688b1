//! The same arithmetic on many hands at once.
//!
//! These are plain loops for the compiler to vectorise. They are always inlined, because only
//! code inside `pulp`'s dispatch gets the instructions that it chose.

use std::ops::{Add, Mul, Sub};

use super::weight::Weight;

/// How many of the player's hands go through the arithmetic side by side.
pub(super) const LANES: usize = 32;

/// One number for each hand, aligned so that no vector straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes<W>(pub [W; LANES]);

/// Runs `work` as compiled for the best vector instructions that this processor has.
#[inline(always)]
pub(super) fn vectorised(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

impl<W: Weight> Lanes<W> {
    #[inline(always)]
    pub fn plus_product<S: pulp::Simd>(mut self, a: Self, b: Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].plus_product::<S>(a.0[lane], b.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn all(value: W) -> Self {
        Self([value; LANES])
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident) => {
        impl<W: Copy + $operator<Output = W>> $operator for Lanes<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for lane in 0..LANES {
                    self.0[lane] = self.0[lane].$method(other.0[lane]);
                }
                self
            }
        }
    };
}

lane_by_lane!(Add, add);
lane_by_lane!(Sub, sub);
lane_by_lane!(Mul, mul);
