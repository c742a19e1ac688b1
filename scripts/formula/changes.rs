//! Small random changes to a formula.

use rand::RngExt;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::formula::{Formula, Node};
use crate::language::{Notation, Operator};

/// A named generator, so that a seed means the same on every platform.
pub type Random = Xoshiro256PlusPlus;

pub struct Changes {
    pub random: Random,
    variables: u8,
    operators: &'static [Operator],
    /// Whether the root is a comparison, and must stay one.
    condition: bool,
}

impl Changes {
    pub fn new(notation: &Notation, condition: bool, seed: u64) -> Self {
        let (variables, operators) = (notation.names.len() as u8, notation.language.arithmetic());
        Self { random: Random::seed_from_u64(seed), variables, operators, condition }
    }

    /// How much worse a change may be and still be taken, in units of the walk's heat. It is minus
    /// the logarithm of a random share, by a sum that every platform works out alike.
    #[inline(always)]
    pub fn tolerance(&mut self) -> f32 {
        let bits = self.random.random::<u32>() | 1;
        let fraction = (bits << bits.leading_zeros()) as f32 / (1u32 << 31) as f32 - 1.0;
        let logarithm = fraction * (1.345 - 0.345 * fraction) - (bits.leading_zeros() + 1) as f32;
        -logarithm * std::f32::consts::LN_2
    }

    /// The smallest start: a leaf, or for a condition one leaf less than another.
    pub fn start(&mut self) -> Formula {
        let nodes = [self.leaf(), self.leaf(), Node::Operator(Operator::Less)];
        Formula::new(&nodes[..if self.condition { 3 } else { 1 }]).expect("three nodes fit")
    }

    /// Two at once let a walk cross a formula that is far worse. `None` if one does not apply.
    #[inline(always)]
    pub fn one_or_two(&mut self, formula: &Formula) -> Option<Formula> {
        let once = self.change(formula)?;
        if self.random.random_ratio(1, 4) { self.change(&once) } else { Some(once) }
    }

    #[inline(always)]
    fn change(&mut self, formula: &Formula) -> Option<Formula> {
        let nodes = formula.nodes();
        let at = self.random.random_range(0..nodes.len() - usize::from(self.condition));
        let kind = self.random.random_range(0..16u8);
        if kind < 8 {
            let node = match nodes[at] {
                Node::Operator(_) => self.operator(),
                Node::Number(number) if kind < 4 => {
                    Node::Number(number.checked_add_signed(self.random.random_range(-4..=4))?)
                }
                _ => self.leaf(),
            };
            return (node != nodes[at]).then(|| formula.with(at, node));
        }
        let range = formula.subtree(at);
        let whole = &nodes[range.clone()];
        let (leaf, operator) = ([self.leaf()], [self.operator()]);
        if kind < 11 {
            let [left, right] = if kind < 10 { [whole, &leaf] } else { [&leaf, whole] };
            return formula.spliced(range, &[left, right, &operator]);
        }
        let Node::Operator(_) = nodes[at] else { return None };
        let (left, right) =
            nodes[range.start..at].split_at(formula.subtree(at - 1).start - range.start);
        let kept = if self.random.random() { left } else { right };
        match kind {
            11 => formula.spliced(range, &[kept]),
            12 => formula.spliced(range, &[right, left, &operator]),
            13 | 14 => formula.spliced(range, &[kept, &leaf, &operator]),
            _ => formula.spliced(range, &[&leaf, kept, &operator]),
        }
    }

    fn operator(&mut self) -> Node {
        Node::Operator(self.operators[self.random.random_range(0..self.operators.len())])
    }

    fn leaf(&mut self) -> Node {
        match self.random.random_range(0..16u8) {
            0..5 => Node::Variable(self.random.random_range(0..self.variables)),
            5..8 => Node::Number(self.random.random_range(1..10)),
            8..14 => Node::Number(self.random.random_range(10..100)),
            14 => Node::Number(self.random.random_range(100..1000)),
            _ => Node::Number(self.random.random_range(100..10000)),
        }
    }
}
