use std::fmt;
use std::str::FromStr;

use num_rational::Ratio;

/// An exact amount from 0 to a thousand million: a wager, or what a blackjack pays.
///
/// It parses from `100`, `1.2`, `6:5` or `6/5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Amount(Ratio<i64>);

const LARGEST: i64 = 1_000_000_000;
const MOST_DECIMALS: usize = 9;

impl Amount {
    /// One stake: even money.
    pub const ONE: Self = Self(Ratio::new_raw(1, 1));
    /// What a casino's blackjack usually pays.
    pub const THREE_TO_TWO: Self = Self(Ratio::new_raw(3, 2));

    /// The numerator and the denominator, in lowest terms.
    pub fn fraction(self) -> (i64, i64) {
        self.0.into_raw()
    }

    /// The amount as a float.
    pub fn to_f64(self) -> f64 {
        *self.0.numer() as f64 / *self.0.denom() as f64
    }
}

/// As a ratio, such as `3:2`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0.numer(), self.0.denom())
    }
}

/// The text is no [`Amount`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an amount: write a number such as 1.5 or a ratio such as 3:2, \
     from 0 to {LARGEST}, with at most {MOST_DECIMALS} decimals"
)]
pub struct ParseAmountError(String);

impl FromStr for Amount {
    type Err = ParseAmountError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_ratio(text.trim())
            .filter(|ratio| *ratio <= Ratio::from(LARGEST))
            .map(Self)
            .ok_or_else(|| ParseAmountError(text.to_owned()))
    }
}

fn parse_ratio(text: &str) -> Option<Ratio<i64>> {
    let digits = |text: &str| -> Option<i64> {
        text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
    };
    if let Some((won, staked)) = text.split_once([':', '/']) {
        let staked = digits(staked).filter(|&staked| staked > 0)?;
        return Some(Ratio::new(digits(won)?, staked));
    }
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let places = (decimals.len() <= MOST_DECIMALS).then_some(decimals.len() as u32)?;
    Some(Ratio::new(digits(&format!("{whole}{decimals}"))?, 10_i64.pow(places)))
}
