//! Runs a formula on many cases at once.
//!
//! The numbers are `f32`, because vector units divide those and not integers. They are exact
//! below 2^23, and a case that leaves that range counts as wrong.

use std::array::from_fn;

use crate::formula::{Formula, MOST_NODES, Node, Operator};
use crate::puzzle::Case;

pub const LANES: usize = 32;
pub type Lanes = [f32; LANES];
pub type Stack = [Lanes; MOST_NODES];

/// Adding this to a smaller whole number puts that number in the float's low bits.
const EXACT_BELOW: f32 = (1 << 23) as f32;

pub struct Batch {
    variables: Vec<Lanes>,
    least: Lanes,
    most: Lanes,
}

impl Batch {
    /// Spare lanes repeat the cases.
    pub fn new(cases: &[&Case]) -> Self {
        let lanes = |of: &dyn Fn(&Case) -> u64| from_fn(|at| of(cases[at % cases.len()]) as f32);
        let variables = 0..cases[0].variables.len();
        Self {
            variables: variables.map(|index| lanes(&|case| case.variables[index])).collect(),
            least: lanes(&|case| *case.wanted.start()),
            most: lanes(&|case| *case.wanted.end()),
        }
    }

    /// 1 for each case that `formula` gets wrong, and else 0.
    #[inline(always)]
    pub fn errors(&self, formula: &Formula, stack: &mut Stack) -> Lanes {
        // Negative numbers, infinities and NaN all have higher bits than any number in range.
        let mut highest_bits = [0u32; LANES];
        let mut depth = 0;
        for &node in formula.nodes() {
            stack[depth] = match node {
                Node::Number(number) => [number.into(); LANES],
                Node::Variable(index) => self.variables[usize::from(index)],
                Node::Operator(operator) => {
                    depth -= 2;
                    let result = apply(operator, &stack[depth], &stack[depth + 1]);
                    for lane in 0..LANES {
                        highest_bits[lane] = highest_bits[lane].max(result[lane].to_bits());
                    }
                    result
                }
            };
            depth += 1;
        }
        let mut errors = [0.0; LANES];
        for lane in 0..LANES {
            let in_range = highest_bits[lane] < EXACT_BELOW.to_bits();
            let wanted = (self.least[lane] <= stack[0][lane]) & (stack[0][lane] <= self.most[lane]);
            errors[lane] = if in_range & wanted { 0.0 } else { 1.0 };
        }
        errors
    }
}

#[inline(always)]
fn apply(operator: Operator, left: &Lanes, right: &Lanes) -> Lanes {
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
    let bits = |x: f32| (x + EXACT_BELOW).to_bits();
    let number = |bits: u32| f32::from_bits(bits | EXACT_BELOW.to_bits()) - EXACT_BELOW;
    let two_to = |x: f32| if x < 64.0 { f32::from_bits(bits(x + 127.0) << 23) } else { f32::NAN };
    match operator {
        Operator::Multiply => each!(|a, b| a * b),
        Operator::Divide => each!(|a, b| (a / b).floor()),
        Operator::Remainder => each!(|a, b| a - (a / b).floor() * b),
        Operator::Add => each!(|a, b| a + b),
        Operator::Subtract => each!(|a, b| a - b),
        Operator::ShiftLeft => each!(|a, b| a * two_to(b)),
        Operator::ShiftRight => each!(|a, b| (a / two_to(b)).floor()),
        Operator::And => each!(|a, b| number(bits(a) & bits(b))),
        Operator::Xor => each!(|a, b| number(bits(a) ^ bits(b))),
        Operator::Or => each!(|a, b| number(bits(a) | bits(b))),
        Operator::Less => each!(|a, b| if a < b { 1.0 } else { 0.0 }),
    }
}
