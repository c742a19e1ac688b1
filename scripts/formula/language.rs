//! How each language writes and works out a formula.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    And,
    Xor,
    Or,
    Less,
}

use Operator::*;

impl Operator {
    pub const ALL: [Self; 11] =
        [Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, ShiftRight, And, Xor, Or, Less];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// usize: no value below zero, and a comparison only as the whole formula
    Rust,
    /// int: division rounds toward zero, and < binds tighter than & ^ |
    C,
    /// int: division is // and rounds down
    Python,
}

/// The precedence of a name or a number.
pub const TIGHTEST: u8 = 8;

impl Language {
    /// The operators that give a number. In Rust a comparison gives a `bool`.
    pub fn arithmetic(self) -> &'static [Operator] {
        &Operator::ALL[..Operator::ALL.len() - usize::from(self == Self::Rust)]
    }

    pub fn symbol(self, operator: Operator) -> &'static str {
        match operator {
            Divide if self == Self::Python => "//",
            _ => ["*", "/", "%", "+", "-", "<<", ">>", "&", "^", "|", "<"][operator as usize],
        }
    }

    /// Higher binds tighter.
    pub fn precedence(self, operator: Operator) -> u8 {
        match operator {
            Less if self == Self::C => 4,
            _ => [7, 7, 7, 6, 6, 5, 5, 3, 2, 1, 0][operator as usize],
        }
    }

    /// Whether an operator's left and right sides need brackets, given their precedences.
    pub fn brackets(self, operator: Operator, left: u8, right: u8) -> [bool; 2] {
        let own = self.precedence(operator);
        // Python reads `a<b<c` as `a<b and b<c`.
        let would_chain = self == Self::Python && operator == Less && left == own;
        [left < own || would_chain, right <= own]
    }

    /// A shift by this much or more has no value.
    pub fn shift_limit(self) -> i64 {
        if self == Self::C { 32 } else { 64 }
    }

    /// `None` where the language would fail or leave the result undefined, or past 63 bits.
    pub fn apply(self, operator: Operator, a: i64, b: i64) -> Option<i64> {
        let is_shift = matches!(operator, ShiftLeft | ShiftRight);
        if is_shift && (!(0..self.shift_limit()).contains(&b) || self == Self::C && a < 0) {
            return None;
        }
        let rounds_down = self == Self::Python && (a < 0) != (b < 0);
        let quotient = || Some(a.checked_div(b)? - i64::from(rounds_down && a % b != 0));
        let value = match operator {
            Multiply => a.checked_mul(b)?,
            Divide => quotient()?,
            Remainder => a.checked_sub(quotient()?.checked_mul(b)?)?,
            Add => a.checked_add(b)?,
            Subtract => a.checked_sub(b)?,
            ShiftLeft => (i128::from(a) << b).try_into().ok()?,
            ShiftRight => a >> b,
            And => a & b,
            Xor => a ^ b,
            Or => a | b,
            Less => (a < b).into(),
        };
        match self {
            Self::Rust => (value >= 0).then_some(value),
            Self::C => i32::try_from(value).ok().map(i64::from),
            Self::Python => Some(value),
        }
    }
}

/// A language, and the names that a formula may use.
pub struct Notation {
    pub language: Language,
    pub names: Vec<String>,
}
