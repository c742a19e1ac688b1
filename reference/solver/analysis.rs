//! A whole round: the player's first hand, and a half for each pair that can split.

use std::array::from_fn;

use super::advice::Advice;
use super::best_table::{best_table, profit_by};
use super::dealer::Dealer;
use super::draws::Draws;
use super::run_out::could_run_out;
use super::table::Table;
use super::tree::{ByUpcard, Returns, Splits, Tree, best_return};
use crate::game::{Action, Card, Hand, Moves, Rules, Shoe, ShoeError};

/// The exact analysis of one set of rules and one shoe, fresh each round.
///
/// ```
/// use blackjack::game::{Card, Rules, Shoe};
/// use blackjack::solver::{Code, Row, Solver};
///
/// let solver = Solver::new(Rules::STANDARD, Shoe::FIVE_DECKS)?;
/// assert_eq!(solver.table().code(Row::Soft(18), Card::TEN), Code::Hit);
/// assert!((solver.edge().perfect + 0.040161132803).abs() < 1e-9);
/// # Ok::<(), blackjack::solver::SolveError>(())
/// ```
pub struct Solver {
    pub(super) rules: Rules,
    pub(super) first: Tree,
    pub(super) halves: Vec<Half>,
}

/// One half of a split pair, drawing from a shoe that lacks both cards of the pair.
pub(super) struct Half {
    pub card: Card,
    /// Where the pair is in the first hand's tree.
    pub pair: usize,
    pub tree: Tree,
}

/// A round's expected profit on a stake of 1. Below zero, it favours the dealer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// When every move is that of [`Solver::table`].
    pub table: f64,
    /// When every move is the best for the very cards held.
    pub perfect: f64,
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// Some way of playing a round would need more cards than there are.
    #[error("a shoe of these {0} cards could run out within a round")]
    CouldRunOut(u32),
    /// The shoe does not hold the cards.
    #[error(transparent)]
    Shoe(#[from] ShoeError),
    /// The hand is over 21.
    #[error("the hand is bust")]
    Bust,
    /// The hand has fewer cards than it is dealt.
    #[error("the hand has too few cards for a decision under these rules")]
    TooFewCards,
    /// No such hand can come of a split.
    #[error("these rules and this shoe allow no such half of a split")]
    NoSuchHalf,
    /// The round never gets past the peek.
    #[error("the dealer is sure to have a blackjack")]
    DealerHasBlackjack,
}

impl Solver {
    /// Works out what every hand returns by staying, which is most of the work.
    pub fn new(rules: Rules, shoe: Shoe) -> Result<Self, SolveError> {
        if could_run_out(rules, shoe) {
            return Err(SolveError::CouldRunOut(shoe.size()));
        }
        Ok(Self::analyse(rules, shoe))
    }

    fn analyse(rules: Rules, shoe: Shoe) -> Self {
        // The dealer starts from nothing too, so one list of draws serves both sides.
        let draws = Draws::new(&rules, Hand::EMPTY, shoe);
        let upcards = from_fn(|rank| draws.list[0].child(rank));
        let dealer = Dealer::new(&rules, &draws, upcards);

        let half = |card: Card| {
            let (pair, rest) = (draws.find([card; 2])?, shoe.without(&[card; 2]).ok()?);
            let decides = !rules.half_takes_one_card(card);
            let start = rules.add(Hand::EMPTY_HALF, card);
            let draws = Draws::up_to(if decides { u8::MAX } else { 1 }, &rules, start, rest);
            Some(Half { card, pair, tree: Tree::new(rules, draws, &dealer, decides) })
        };
        let halves =
            Card::ALL.into_iter().filter(|_| rules.has_splits()).filter_map(half).collect();
        Self { rules, first: Tree::new(rules, draws, &dealer, true), halves }
    }

    /// The table that the game suggests from: the best one, except that [`Rules::LITERAL`] takes
    /// the hard rows of [`Rules::STANDARD`]'s.
    pub fn table(&self) -> Table {
        match self.rules.borrows_table_from() {
            Some(rules) => Self::analyse(rules, self.first.draws.shoe).table().lent_to(self.rules),
            None => best_table(self).0,
        }
    }

    /// A round's expected profit.
    pub fn edge(&self) -> Edge {
        if self.rules.borrows_table_from().is_none() {
            return best_table(self).1;
        }
        let perfect = self.profit(self.perfect_values(&self.first)[0]);
        Edge { table: profit_by(self, &self.table()), perfect }
    }

    /// The value of each legal move, with perfect play afterwards. Where the dealer peeks, the
    /// values are those once no blackjack has been found. A 21 has one move: to stay.
    pub fn advise(&self, hand: &[Card], upcard: Card) -> Result<Advice, SolveError> {
        self.advise_in(&self.first, hand, upcard)
    }

    /// The same for a half of a split, whose first card is that of the pair. It knows that both
    /// cards of the pair are out of the shoe, but not what the other half drew.
    pub fn advise_half(&self, hand: &[Card], upcard: Card) -> Result<Advice, SolveError> {
        let (&card, drawn) = hand.split_first().ok_or(SolveError::TooFewCards)?;
        let half = self.halves.iter().find(|half| half.card == card);
        let half = half.filter(|_| drawn.len() < 2 || !self.rules.half_takes_one_card(card));
        self.advise_in(&half.ok_or(SolveError::NoSuchHalf)?.tree, drawn, upcard)
    }

    fn advise_in(&self, tree: &Tree, drawn: &[Card], upcard: Card) -> Result<Advice, SolveError> {
        tree.draws.shoe.without(drawn)?.without(&[upcard])?;
        let index = tree.draws.find(drawn.iter().copied()).ok_or(SolveError::Bust)?;
        let (draw, up) = (&tree.draws.list[index], upcard.rank());
        if tree.is_short(draw) {
            return Err(SolveError::TooFewCards);
        }
        let chance = tree.chance(index)[up];
        if chance == 0.0 {
            return Err(SolveError::DealerHasBlackjack);
        }
        let mut returns = Returns::default();
        tree.returns(index, &self.perfect_values(tree), &self.perfect_splits(), &mut returns);
        let moves = tree.moves(draw).and(Action::Stay, true);
        Ok(Advice::new(moves, |action| returns[action as usize][up] / chance - 1.0))
    }

    fn perfect_values(&self, tree: &Tree) -> Vec<ByUpcard> {
        let is_half = tree.draws.list[0].hand.is_half();
        let splits = if is_half { Splits::default() } else { self.perfect_splits() };
        let mut values = Vec::new();
        tree.sweep(&splits, &mut values, |_, moves: Moves, returns| best_return(moves, returns));
        values
    }

    fn perfect_splits(&self) -> Splits {
        self.splits(|half| self.perfect_values(&half.tree)[0])
    }

    /// With one split at most, the halves are alike, and together return twice what one does.
    pub(super) fn splits(&self, mut returned_by: impl FnMut(&Half) -> ByUpcard) -> Splits {
        let mut splits = Splits::default();
        for half in &self.halves {
            splits[half.card.rank()] = returned_by(half).map(|one| one * self.both_halves(half));
        }
        splits
    }

    /// Turns a return of one half into that of both, on the scale of the first hand's tree.
    pub(super) fn both_halves(&self, half: &Half) -> f64 {
        2.0 * self.first.chance_of_cards(half.pair)
    }

    /// A round's profit, from what the empty hand returns.
    pub(super) fn profit(&self, returned: ByUpcard) -> f64 {
        // A blackjack found at the peek returns nothing, unless the player has one too.
        // Each side's two cards can come in two orders.
        let shoe = self.first.draws.shoe;
        let [aces, tens, size] =
            [shoe.count(Card::ACE), shoe.count(Card::TEN), shoe.size()].map(f64::from);
        let tied_at_peek = if self.rules.dealer_peeks() {
            4.0 * aces * (aces - 1.0) * tens * (tens - 1.0)
                / (size * (size - 1.0) * (size - 2.0) * (size - 3.0))
        } else {
            0.0
        };
        returned.iter().sum::<f64>() + tied_at_peek - 1.0
    }
}
