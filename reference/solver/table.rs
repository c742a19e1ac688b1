//! A basic-strategy table.

use std::fmt;

use crate::game::{Action, ByCard, Card, Decision, Hand, Moves, Rules};

/// A row of a table. It prints as `hard 16`, `soft 18` or `pair 11`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    /// A total with no ace that could still drop to 1.
    Hard(u8),
    /// A total with such an ace.
    Soft(u8),
    /// Two of a kind that may split.
    Pair(Card),
}

/// Room for each total to 21, hard and soft, and for ten pairs.
pub(super) const ROW_SLOTS: usize = 54;

impl Row {
    /// The row of a hand's total.
    pub fn of(hand: Hand) -> Self {
        if hand.is_soft() { Self::Soft(hand.total()) } else { Self::Hard(hand.total()) }
    }

    /// The row that a player looks up: that of the pair if it may split, and else of the total.
    pub fn of_decision(decision: Decision) -> Self {
        Self::of_pair(decision.hand, decision.moves).unwrap_or(Self::of(decision.hand))
    }

    /// The row of a hand that may split.
    pub(super) fn of_pair(hand: Hand, moves: Moves) -> Option<Self> {
        hand.pair().filter(|_| moves.allow(Action::Split)).map(Self::Pair)
    }

    pub(super) fn slot(self) -> usize {
        match self {
            Self::Hard(total) => usize::from(total.min(21)),
            Self::Soft(total) => usize::from(total.min(21)) + 22,
            Self::Pair(card) => card.rank() + 44,
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Hard(total) => format!("hard {total}"),
            Self::Soft(total) => format!("soft {total}"),
            Self::Pair(card) => format!("pair {card}"),
        })
    }
}

/// What a cell says. It prints as the code given with each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Code {
    /// `H`
    Hit,
    /// `S`
    Stay,
    /// `Dh`: double where allowed, else hit.
    DoubleElseHit,
    /// `Ds`: double where allowed, else stay.
    DoubleElseStay,
    /// `P`
    Split,
    /// `Rh`: surrender where allowed, else hit.
    SurrenderElseHit,
    /// `Rs`: surrender where allowed, else stay.
    SurrenderElseStay,
    /// `Rp`: surrender where allowed, else split.
    SurrenderElseSplit,
    /// `-`: play the pair by its total.
    PlayTotal,
    /// `.`: the shoe cannot deal this hand against this card.
    Impossible,
}

impl Code {
    /// Every code.
    pub const ALL: &[Self] = &[
        Self::Hit,
        Self::Stay,
        Self::DoubleElseHit,
        Self::DoubleElseStay,
        Self::Split,
        Self::SurrenderElseHit,
        Self::SurrenderElseStay,
        Self::SurrenderElseSplit,
        Self::PlayTotal,
        Self::Impossible,
    ];

    /// The move that it makes, given the legal ones.
    pub(super) fn action(self, moves: Moves) -> Action {
        let (first, otherwise) = self.choices();
        // A split ace may have no move but to stay or to split again.
        [first, otherwise].into_iter().find(|&action| moves.allow(action)).unwrap_or(Action::Stay)
    }

    /// The move that it makes where that is legal, and the one that it makes elsewhere.
    fn choices(self) -> (Action, Action) {
        use Action::{Double, Hit, Split, Stay, Surrender};
        match self {
            Self::Hit => (Hit, Hit),
            Self::Stay | Self::PlayTotal | Self::Impossible => (Stay, Stay),
            Self::DoubleElseHit => (Double, Hit),
            Self::DoubleElseStay => (Double, Stay),
            Self::Split => (Split, Split),
            Self::SurrenderElseHit => (Surrender, Hit),
            Self::SurrenderElseStay => (Surrender, Stay),
            Self::SurrenderElseSplit => (Surrender, Split),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Hit => "H",
            Self::Stay => "S",
            Self::DoubleElseHit => "Dh",
            Self::DoubleElseStay => "Ds",
            Self::Split => "P",
            Self::SurrenderElseHit => "Rh",
            Self::SurrenderElseStay => "Rs",
            Self::SurrenderElseSplit => "Rp",
            Self::PlayTotal => "-",
            Self::Impossible => ".",
        })
    }
}

/// Why a code cannot go into a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The row is not one of [`Table::rows`].
    #[error("these rules have no row for {0}")]
    NoSuchRow(Row),
    /// The code makes a move that the rules never allow.
    #[error("{0} means to {1}, which these rules do not allow")]
    IllegalMove(Code, Action),
    /// The code is for the row of a pair.
    #[error("{0} is only for a pair")]
    OnlyForPairs(Code),
    /// [`Code::Impossible`] was given for a cell that needs a move.
    #[error("this hand can be dealt, so it needs a move")]
    NeedsAMove,
}

/// A move for each row and upcard. Get one from [`Solver::table`](super::Solver::table).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    rules: Rules,
    /// By [`Row::slot`].
    codes: [ByCard<Code>; ROW_SLOTS],
}

impl Table {
    pub(super) fn blank(rules: Rules) -> Self {
        Self { rules, codes: [ByCard::all(Code::Impossible); ROW_SLOTS] }
    }

    pub(super) fn lent_to(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The rules that it is for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rows of its chart, from the top.
    pub fn rows(&self) -> Vec<Row> {
        // The lowest hands are one card, or else a pair of twos or of aces that is not split.
        let cards = self.rules.first_cards();
        let (hard, soft) = (2 * cards, 10 + cards);
        let soft = (soft..=20).map(Row::Soft).filter(|_| self.rules.has_soft_hands());
        let pairs =
            Card::ALL.map(Row::Pair).into_iter().filter(|_| self.rules.allow(Action::Split));
        (hard..=20).map(Row::Hard).chain(soft).chain(pairs).collect()
    }

    /// One cell.
    pub fn code(&self, row: Row, upcard: Card) -> Code {
        self.row(row)[upcard]
    }

    /// Changes one cell.
    pub fn set(&mut self, row: Row, upcard: Card, code: Code) -> Result<(), TableError> {
        let (first, otherwise) = code.choices();
        let is_for_pairs = code == Code::PlayTotal || otherwise == Action::Split;
        if !self.rows().contains(&row) {
            Err(TableError::NoSuchRow(row))
        } else if !self.rules.allow(first) {
            Err(TableError::IllegalMove(code, first))
        } else if is_for_pairs && !matches!(row, Row::Pair(_)) {
            Err(TableError::OnlyForPairs(code))
        } else if code == Code::Impossible && self.code(row, upcard) != code {
            Err(TableError::NeedsAMove)
        } else {
            self.row_mut(row)[upcard] = code;
            Ok(())
        }
    }

    /// The move that it suggests.
    pub fn suggest(&self, decision: Decision) -> Action {
        self.actions(decision.hand, |_| decision.moves)[decision.upcard]
    }

    pub(super) fn row(&self, row: Row) -> ByCard<Code> {
        self.codes[row.slot()]
    }

    pub(super) fn row_mut(&mut self, row: Row) -> &mut ByCard<Code> {
        &mut self.codes[row.slot()]
    }

    /// The move against each upcard, given the legal ones.
    pub(super) fn actions(&self, hand: Hand, moves: impl Fn(Card) -> Moves) -> ByCard<Action> {
        let by_total = self.row(Row::of(hand));
        ByCard::from_fn(|up| {
            let of_pair = Row::of_pair(hand, moves(up)).map(|row| self.code(row, up));
            of_pair
                .filter(|&code| code != Code::PlayTotal)
                .unwrap_or(by_total[up])
                .action(moves(up))
        })
    }

    /// The same for a hand of three cards or more.
    pub(super) fn stay_or_hit(&self, row: Row) -> ByCard<Action> {
        self.row(row).map(|code| code.action(Moves::STAY_OR_HIT))
    }
}
