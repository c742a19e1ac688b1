//! Small random changes to a formula.

use rand::RngExt;
use rand::rngs::SmallRng;

use crate::formula::{Formula, Node, Operator};

pub struct Changes {
    pub random: SmallRng,
    pub variables: u8,
}

impl Changes {
    /// The smallest start: a leaf, or for a condition one leaf less than another.
    pub fn start(&mut self, condition: bool) -> Formula {
        let nodes = [self.leaf(), self.leaf(), Node::Operator(Operator::Less)];
        Formula::new(&nodes[..if condition { 3 } else { 1 }]).expect("three nodes fit")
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
        let at = self.random.random_range(0..nodes.len());
        if nodes[at] == Node::Operator(Operator::Less) {
            return None;
        }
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
        Node::Operator(
            Operator::ARITHMETIC[self.random.random_range(0..Operator::ARITHMETIC.len())],
        )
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
