//! Plain memoised recursions: the tests' oracle and the benchmark's baseline.
//!
//! They share no code with the library, scoring included, so that a fault cannot hide in both.

pub mod house;
pub mod open_cards;
pub mod round;
pub mod run_out;

/// A count of each rank, from aces to tens. A rank scores its index plus one.
pub type Counts = [u32; 10];

pub const ACE: usize = 0;
pub const TEN: usize = 9;

/// Each card that can come next: its rank, its chance and what it leaves.
pub fn draws(shoe: Counts) -> impl Iterator<Item = (usize, f64, Counts)> {
    let size = f64::from(shoe.iter().sum::<u32>());
    (0..10).filter(move |&rank| shoe[rank] > 0).map(move |rank| {
        let mut rest = shoe;
        rest[rank] -= 1;
        (rank, f64::from(shoe[rank]) / size, rest)
    })
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Points {
    /// With each ace as 1.
    low: usize,
    aces: usize,
}

impl Points {
    pub fn of(ranks: &[usize]) -> Self {
        ranks.iter().fold(Self::default(), |points, &rank| points.and(rank))
    }

    pub fn and(self, rank: usize) -> Self {
        Self { low: self.low + rank + 1, aces: self.aces + usize::from(rank == ACE) }
    }

    pub fn is_soft(self) -> bool {
        self.aces > 0 && self.low <= 11
    }

    pub fn best(self) -> usize {
        self.low + 10 * usize::from(self.is_soft())
    }

    pub fn with_every_ace_high(self) -> usize {
        self.low + 10 * self.aces
    }
}

/// The profit of a hand that has not bust.
pub fn showdown(player: usize, dealer: usize) -> f64 {
    if dealer > 21 { 1.0 } else { f64::from(player.cmp(&dealer) as i8) }
}
