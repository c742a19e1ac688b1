//! Values as they are printed.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

/// With no minus sign on a zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if text.contains(|c| ('1'..='9').contains(&c)) { text } else { text.replace('-', "") }
}

pub fn decimal(value: f64) -> String {
    fixed(value, 12)
}

/// Twelve decimals of an exact value, however large. A half is rounded away from zero.
pub fn exact_decimal(value: &BigRational) -> String {
    let units = (value * BigInt::from(10_u64.pow(12))).round().to_integer();
    let digits = format!("{:013}", units.magnitude());
    let (whole, decimals) = digits.split_at(digits.len() - 12);
    format!("{}{whole}.{decimals}", if units.sign() == Sign::Minus { "-" } else { "" })
}

/// With a plus sign where due, so that a column lines up.
pub fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if text.starts_with('-') { text } else { format!("+{text}") }
}

/// `1 round`, `2 rounds`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zero_has_no_minus_sign() {
        assert_eq!(decimal(-1e-16), "0.000000000000");
        assert_eq!(signed(-4e-7, 6), "+0.000000");
        assert_eq!(signed(-1e-12, 12), "-0.000000000001");
    }
}
