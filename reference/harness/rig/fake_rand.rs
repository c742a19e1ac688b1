//! Stands in for `rand` when the rig builds an entry. Its "random" numbers come from a file, and
//! each is one that the real function could have given.
//!
//! The folder that `RIG` names has two inputs, both of little-endian `u32`s: `numbers`, counted
//! from the start of the range, and `refused`, which [`ALL_REFUSED`] among the numbers stands for.
//! The size of the range is written to `size`.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive, RangeTo, RangeToInclusive};
use std::path::PathBuf;

pub const ALL_REFUSED: u32 = u32::MAX;
/// The exit status when there is no next number.
pub const NUMBERS_ENDED: i32 = 86;
/// The exit status when the entry draws from a range of another size than before.
pub const RANGE_CHANGED: i32 = 87;
/// The exit status when the entry draws from far deeper in its stack than it first did.
pub const STACK_GROWS: i32 = 88;

/// In bytes. An entry that calls itself for each round gets this far long before it overflows.
const MOST_STACK_GROWTH: usize = 32_000;

struct Numbers {
    size: u128,
    first_stack_address: usize,
    rest: Box<dyn Iterator<Item = u32>>,
}

impl Numbers {
    fn read(size: u128, first_stack_address: usize) -> Self {
        let folder = PathBuf::from(std::env::var_os("RIG").expect("the rig names a folder"));
        std::fs::write(folder.join("size"), size.to_string()).expect("the rig made the folder");
        let [numbers, refused] = ["numbers", "refused"].map(|name| -> &[u32] {
            let bytes = std::fs::read(folder.join(name)).expect("the rig wrote it");
            Vec::leak(bytes.as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)).collect())
        });
        let expand = move |it| if it == &ALL_REFUSED { refused } else { std::slice::from_ref(it) };
        let rest = Box::new(numbers.iter().flat_map(expand).copied());
        Self { size, first_stack_address, rest }
    }
}

fn next_below(size: u128) -> u32 {
    next_or(None, size)
}

/// Gives `spare` if the numbers have ended.
fn next_or(spare: Option<u32>, size: u128) -> u32 {
    thread_local!(static NUMBERS: RefCell<Option<Numbers>> = const { RefCell::new(None) });
    let stack_address = (&raw const size).addr();
    let next = NUMBERS.with_borrow_mut(|numbers| {
        let numbers = numbers.get_or_insert_with(|| Numbers::read(size, stack_address));
        if stack_address.abs_diff(numbers.first_stack_address) > MOST_STACK_GROWTH {
            Err(STACK_GROWS)
        } else if numbers.size == size {
            numbers.rest.next().or(spare).ok_or(NUMBERS_ENDED)
        } else {
            Err(RANGE_CHANGED)
        }
    });
    next.unwrap_or_else(|status| std::process::exit(status))
}

pub trait SampleRange<T> {
    fn draw(self) -> T;
}

macro_rules! ranges_of {
    ($($number:ty)*) => {$(
        impl SampleRange<$number> for RangeInclusive<$number> {
            fn draw(self) -> $number {
                assert!(!self.is_empty(), "cannot sample empty range");
                let (start, end) = (*self.start() as i128, *self.end() as i128);
                (start + i128::from(next_below(end.abs_diff(start) + 1))) as $number
            }
        }
        impl SampleRange<$number> for Range<$number> {
            fn draw(self) -> $number {
                assert!(!self.is_empty(), "cannot sample empty range");
                (self.start..=self.end - 1).draw()
            }
        }
        impl SampleRange<$number> for RangeTo<$number> {
            fn draw(self) -> $number {
                (0..self.end).draw()
            }
        }
        impl SampleRange<$number> for RangeToInclusive<$number> {
            fn draw(self) -> $number {
                (0..=self.end).draw()
            }
        }
    )*};
}

ranges_of!(u8 u16 u32 u64 usize i8 i16 i32 i64);

pub fn random_range<T, R: SampleRange<T>>(range: R) -> T {
    range.draw()
}

pub struct Rng;

pub fn rng() -> Rng {
    Rng
}

pub mod seq {
    pub mod index {
        use super::super::{Rng, next_below, next_or};

        /// Each index is drawn only when the entry asks for it.
        pub struct Sample {
            is_taken: Vec<bool>,
            left: usize,
        }

        impl Iterator for Sample {
            type Item = usize;

            fn next(&mut self) -> Option<usize> {
                self.left = self.left.checked_sub(1)?;
                let size = self.is_taken.len() as u128;
                // A loop over a sample may show a card only once it has the next index.
                let spare = self.is_taken.iter().position(|&is_taken| !is_taken);
                let spare = spare.filter(|_| self.is_taken.contains(&true));
                let first = next_or(spare.map(|index| index as u32), size);
                let numbers =
                    std::iter::once(first).chain(std::iter::repeat_with(|| next_below(size)));
                let mut indices = numbers.map(|number| number as usize);
                indices.find(|&index| !std::mem::replace(&mut self.is_taken[index], true))
            }
        }

        pub fn sample(_: &mut Rng, length: usize, amount: usize) -> Sample {
            assert!(amount <= length, "`amount` of samples must be less than or equal to `length`");
            Sample { is_taken: vec![false; length], left: amount }
        }
    }
}
