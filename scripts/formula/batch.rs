//! Runs a formula on many cases at once.
//!
//! The numbers are `f32`, because vector units divide those and not integers. They are exact
//! within 2^22 of zero, and a case that leaves that range counts as wrong.

use std::array::from_fn;

use crate::formula::{Formula, MOST_NODES, Node};
use crate::language::{Language, Operator};
use crate::puzzle::Case;

pub const LANES: usize = 32;
pub type Lanes = [f32; LANES];
pub type Stack = [Lanes; MOST_NODES];

const EXACT_BELOW: f32 = (1 << 22) as f32;
/// Adding this to a whole number in range puts that number in the float's low bits.
const SHIFTER: f32 = 3.0 * EXACT_BELOW;

pub struct Batch {
    language: Language,
    variables: Vec<Lanes>,
    least: Lanes,
    most: Lanes,
}

impl Batch {
    /// Spare lanes repeat the cases.
    pub fn new(language: Language, cases: &[&Case]) -> Self {
        let lanes = |of: &dyn Fn(&Case) -> i64| from_fn(|at| of(cases[at % cases.len()]) as f32);
        let variables = 0..cases[0].variables.len();
        Self {
            language,
            variables: variables.map(|index| lanes(&|case| case.variables[index])).collect(),
            least: lanes(&|case| *case.wanted.start()),
            most: lanes(&|case| *case.wanted.end()),
        }
    }

    /// 1 for each case that `formula` gets wrong, and else 0.
    #[inline(always)]
    pub fn errors(&self, formula: &Formula, stack: &mut Stack) -> Lanes {
        let values = self.values(formula, stack);
        let mut errors = [0.0; LANES];
        for lane in 0..LANES {
            let wanted = (self.least[lane] <= values[lane]) & (values[lane] <= self.most[lane]);
            errors[lane] = if wanted { 0.0 } else { 1.0 };
        }
        errors
    }

    /// The formula's value in each case, or NaN where it has none.
    #[inline(always)]
    pub fn values(&self, formula: &Formula, stack: &mut Stack) -> Lanes {
        // Infinities and NaN have higher bits than any number in range. So have negative numbers,
        // unless the language has them and their sign is masked off.
        let mask = if self.language == Language::Rust { u32::MAX } else { u32::MAX >> 1 };
        let mut highest_bits = [0u32; LANES];
        let mut depth = 0;
        for &node in formula.nodes() {
            stack[depth] = match node {
                Node::Number(number) => [number.into(); LANES],
                Node::Variable(index) => self.variables[usize::from(index)],
                Node::Operator(operator) => {
                    depth -= 2;
                    let result = apply(self.language, operator, &stack[depth], &stack[depth + 1]);
                    for lane in 0..LANES {
                        highest_bits[lane] = highest_bits[lane].max(result[lane].to_bits() & mask);
                    }
                    result
                }
            };
            depth += 1;
        }
        let mut values = stack[0];
        for lane in 0..LANES {
            let in_range = highest_bits[lane] < EXACT_BELOW.to_bits();
            values[lane] = if in_range { values[lane] } else { f32::NAN };
        }
        values
    }
}

#[inline(always)]
fn apply(language: Language, operator: Operator, left: &Lanes, right: &Lanes) -> Lanes {
    macro_rules! each {
        (|$a:ident, $b:ident| $value:expr) => {{
            let mut result = [0.0; LANES];
            for lane in 0..LANES {
                let ($a, $b) = (left[lane], right[lane]);
                result[lane] = $value;
            }
            result
        }};
    }
    let bits = |x: f32| (x + SHIFTER).to_bits().wrapping_sub(SHIFTER.to_bits());
    let number = |bits: u32| f32::from_bits(bits.wrapping_add(SHIFTER.to_bits())) - SHIFTER;
    let (is_c, limit) = (language == Language::C, language.shift_limit() as f32);
    let least_shifted = if is_c { 0.0 } else { f32::MIN };
    let factor = |shifted: f32, by: f32| {
        let is_defined = (by >= 0.0) & (by < limit) & (shifted >= least_shifted);
        if is_defined { f32::from_bits(bits(by + 127.0) << 23) } else { f32::NAN }
    };
    match operator {
        Operator::Divide if is_c => each!(|a, b| (a / b).trunc()),
        Operator::Remainder if is_c => each!(|a, b| a - (a / b).trunc() * b),
        Operator::Multiply => each!(|a, b| a * b),
        Operator::Divide => each!(|a, b| (a / b).floor()),
        Operator::Remainder => each!(|a, b| a - (a / b).floor() * b),
        Operator::Add => each!(|a, b| a + b),
        Operator::Subtract => each!(|a, b| a - b),
        Operator::ShiftLeft => each!(|a, b| a * factor(a, b)),
        Operator::ShiftRight => each!(|a, b| (a / factor(a, b)).floor()),
        Operator::And => each!(|a, b| number(bits(a) & bits(b))),
        Operator::Xor => each!(|a, b| number(bits(a) ^ bits(b))),
        Operator::Or => each!(|a, b| number(bits(a) | bits(b))),
        Operator::Less => each!(|a, b| if a < b { 1.0 } else { 0.0 }),
    }
}
