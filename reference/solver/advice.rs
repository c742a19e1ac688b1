use crate::game::{Action, Moves};

/// The expected profit of each legal move, on a stake of 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice<Value = f64> {
    /// Never empty, as staying is always legal.
    values: Vec<(Action, Value)>,
}

impl<Value: Copy + PartialOrd> Advice<Value> {
    pub(super) fn new(moves: Moves, value: impl Fn(Action) -> Value) -> Self {
        Self { values: moves.iter().map(|action| (action, value(action))).collect() }
    }

    /// Without the values of other moves than these, which must include staying.
    pub(super) fn among(mut self, moves: Moves) -> Self {
        self.values.retain(|&(action, _)| moves.allow(action));
        self
    }

    /// Each legal move with its value, in the order of [`Action::ALL`].
    pub fn values(&self) -> impl Iterator<Item = (Action, Value)> {
        self.values.iter().copied()
    }

    /// The value of `action`, if it is legal.
    pub fn value(&self, action: Action) -> Option<Value> {
        self.values().find(|&(legal, _)| legal == action).map(|(_, value)| value)
    }

    /// The move with the highest value. Of equal ones, the first.
    pub fn best(&self) -> Action {
        self.top().0
    }

    /// The value of the best move.
    pub fn best_value(&self) -> Value {
        self.top().1
    }

    fn top(&self) -> (Action, Value) {
        self.values().fold(self.values[0], |best, next| if next.1 > best.1 { next } else { best })
    }
}
