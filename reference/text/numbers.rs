//! Values as they are printed.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

/// Twelve decimals, and no minus sign on a zero.
pub fn decimal(value: f64) -> String {
    let text = format!("{value:.12}");
    if text == "-0.000000000000" { text[1..].to_owned() } else { text }
}

/// The same for an exact value, however large. A half is rounded away from zero.
pub fn exact_decimal(value: &BigRational) -> String {
    let units = (value * BigInt::from(10_u64.pow(12))).round().to_integer();
    let digits = format!("{:013}", units.magnitude());
    let (whole, decimals) = digits.split_at(digits.len() - 12);
    format!("{}{whole}.{decimals}", if units.sign() == Sign::Minus { "-" } else { "" })
}

/// Twelve decimals with a plus sign where due, so that a column lines up.
pub fn signed(value: f64) -> String {
    let text = decimal(value);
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
        assert_eq!(signed(-0.0), "+0.000000000000");
        assert_eq!(signed(-1e-12), "-0.000000000001");
    }
}
