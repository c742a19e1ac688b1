//! An expression over whole numbers, as a golfer would write it.

use std::ops::Range;

use crate::language::Operator::{self, *};
use crate::language::{Language, Notation, TIGHTEST};

/// The most nodes in a formula, which is room for about 60 bytes.
pub const MOST_NODES: usize = 41;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    Number(u16),
    /// An index into the list of names.
    Variable(u8),
    Operator(Operator),
}

/// Its nodes in postfix order, so that each subtree is a range.
#[derive(Clone, Copy, Debug)]
pub struct Formula {
    nodes: [Node; MOST_NODES],
    count: usize,
}

impl Formula {
    /// `None` if there are too many nodes.
    pub fn new(nodes: &[Node]) -> Option<Self> {
        Self { nodes: [Node::Number(0); MOST_NODES], count: 0 }.spliced(0..0, &[nodes])
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes[..self.count]
    }

    pub fn is_comparison(&self) -> bool {
        self.nodes().last() == Some(&Node::Operator(Less))
    }

    /// The range of the subtree whose root is at `root`.
    pub fn subtree(&self, root: usize) -> Range<usize> {
        let (mut start, mut missing) = (root + 1, 1);
        while missing > 0 {
            start -= 1;
            missing += if matches!(self.nodes[start], Node::Operator(_)) { 1 } else { -1 };
        }
        start..root + 1
    }

    pub fn with(mut self, at: usize, node: Node) -> Self {
        self.nodes[at] = node;
        self
    }

    /// With `pieces` in place of `range`. `None` if that is too many nodes.
    pub fn spliced(&self, range: Range<usize>, pieces: &[&[Node]]) -> Option<Self> {
        let mut result = Self { count: range.start, ..*self };
        for piece in pieces.iter().chain([&&self.nodes()[range.end..]]) {
            result.nodes.get_mut(result.count..result.count + piece.len())?.copy_from_slice(piece);
            result.count += piece.len();
        }
        Some(result)
    }

    /// The length of [`Self::text`], without building it.
    pub fn bytes(&self, Notation { language, names }: &Notation) -> usize {
        let (mut precedences, mut depth, mut bytes) = ([0; MOST_NODES], 0, 0);
        for &node in self.nodes() {
            let (own_bytes, precedence) = match node {
                Node::Number(number) => (number.max(1).ilog10() as usize + 1, TIGHTEST),
                Node::Variable(index) => (names[usize::from(index)].len(), TIGHTEST),
                Node::Operator(operator) => {
                    depth -= 2;
                    let sides =
                        language.brackets(operator, precedences[depth], precedences[depth + 1]);
                    let pairs = usize::from(sides[0]) + usize::from(sides[1]);
                    (language.symbol(operator).len() + 2 * pairs, language.precedence(operator))
                }
            };
            bytes += own_bytes;
            precedences[depth] = precedence;
            depth += 1;
        }
        bytes
    }

    /// With no more brackets than it needs.
    pub fn text(&self, Notation { language, names }: &Notation) -> String {
        let leaf = |node| match node {
            Node::Variable(index) => (names[usize::from(index)].clone(), TIGHTEST),
            Node::Number(number) => (number.to_string(), TIGHTEST),
            Node::Operator(_) => unreachable!("an operator is no leaf"),
        };
        let join = |operator: Operator, left: (String, u8), right: (String, u8)| {
            let sides = language.brackets(operator, left.1, right.1);
            let [left, right] = [(left.0, sides[0]), (right.0, sides[1])]
                .map(|(text, bracketed)| if bracketed { format!("({text})") } else { text });
            (left + language.symbol(operator) + &right, language.precedence(operator))
        };
        self.fold(leaf, join).0
    }

    /// Its exact value, or `None` where the language gives it none.
    pub fn value(&self, language: Language, variables: &[i64]) -> Option<i64> {
        let leaf = |node| match node {
            Node::Variable(index) => Some(variables[usize::from(index)]),
            Node::Number(number) => Some(number.into()),
            Node::Operator(_) => unreachable!("an operator is no leaf"),
        };
        self.fold(leaf, |operator, left, right| language.apply(operator, left?, right?))
    }

    fn fold<T>(&self, leaf: impl Fn(Node) -> T, join: impl Fn(Operator, T, T) -> T) -> T {
        let mut stack = Vec::new();
        for &node in self.nodes() {
            let value = match node {
                Node::Operator(operator) => {
                    let (right, left) = stack.pop().zip(stack.pop()).expect("two sides");
                    join(operator, left, right)
                }
                _ => leaf(node),
            };
            stack.push(value);
        }
        stack.pop().expect("a formula is never empty")
    }
}
