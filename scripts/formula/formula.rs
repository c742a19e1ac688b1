//! A Rust expression over `usize`, as a golfer would write it.

use std::ops::Range;

/// The most nodes in a formula, which is room for about 60 bytes.
pub const MOST_NODES: usize = 41;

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
    /// Only ever at the root, as it gives a `bool`.
    Less,
}

use Operator::*;

impl Operator {
    pub const ARITHMETIC: [Self; 10] =
        [Multiply, Divide, Remainder, Add, Subtract, ShiftLeft, ShiftRight, And, Xor, Or];

    pub fn symbol(self) -> &'static str {
        ["*", "/", "%", "+", "-", "<<", ">>", "&", "^", "|", "<"][self as usize]
    }

    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        [6, 6, 6, 5, 5, 4, 4, 3, 2, 1, 0][self as usize]
    }

    /// `None` where a debug build would panic, or where bits would be shifted out.
    fn apply(self, a: u64, b: u64) -> Option<u64> {
        match self {
            Multiply => a.checked_mul(b),
            Divide => a.checked_div(b),
            Remainder => a.checked_rem(b),
            Add => a.checked_add(b),
            Subtract => a.checked_sub(b),
            ShiftLeft => a.checked_mul(1u64.checked_shl(b.try_into().ok()?)?),
            ShiftRight => a.checked_shr(b.try_into().ok()?),
            And => Some(a & b),
            Xor => Some(a ^ b),
            Or => Some(a | b),
            Less => Some((a < b).into()),
        }
    }
}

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

/// The precedence of a name or a number.
const TIGHTEST: u8 = 7;

/// Whether an operator's left and right sides need brackets.
fn brackets(operator: Operator, left: u8, right: u8) -> [bool; 2] {
    [left < operator.precedence(), right <= operator.precedence()]
}

impl Formula {
    /// `None` if there are too many nodes.
    pub fn new(nodes: &[Node]) -> Option<Self> {
        Self { nodes: [Node::Number(0); MOST_NODES], count: 0 }.spliced(0..0, &[nodes])
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes[..self.count]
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
    pub fn bytes(&self, names: &[String]) -> usize {
        let (mut precedences, mut depth, mut bytes) = ([0; MOST_NODES], 0, 0);
        for &node in self.nodes() {
            let (own_bytes, precedence) = match node {
                Node::Number(number) => (number.max(1).ilog10() as usize + 1, TIGHTEST),
                Node::Variable(index) => (names[usize::from(index)].len(), TIGHTEST),
                Node::Operator(operator) => {
                    depth -= 2;
                    let sides = brackets(operator, precedences[depth], precedences[depth + 1]);
                    let pairs = usize::from(sides[0]) + usize::from(sides[1]);
                    (operator.symbol().len() + 2 * pairs, operator.precedence())
                }
            };
            bytes += own_bytes;
            precedences[depth] = precedence;
            depth += 1;
        }
        bytes
    }

    /// As Rust, with no more brackets than it needs.
    pub fn text(&self, names: &[String]) -> String {
        let leaf = |node| match node {
            Node::Variable(index) => (names[usize::from(index)].clone(), TIGHTEST),
            Node::Number(number) => (number.to_string(), TIGHTEST),
            Node::Operator(_) => unreachable!("an operator is no leaf"),
        };
        let join = |operator: Operator, left: (String, u8), right: (String, u8)| {
            let sides = brackets(operator, left.1, right.1);
            let [left, right] = [(left.0, sides[0]), (right.0, sides[1])]
                .map(|(text, bracketed)| if bracketed { format!("({text})") } else { text });
            (left + operator.symbol() + &right, operator.precedence())
        };
        self.fold(leaf, join).0
    }

    /// Its exact value, or `None` where Rust would panic.
    pub fn value(&self, variables: &[u64]) -> Option<u64> {
        let leaf = |node| match node {
            Node::Variable(index) => Some(variables[usize::from(index)]),
            Node::Number(number) => Some(number.into()),
            Node::Operator(_) => unreachable!("an operator is no leaf"),
        };
        self.fold(leaf, |operator, left, right| operator.apply(left?, right?))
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
