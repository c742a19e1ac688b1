//! The questions that the solver answers about a round.

use std::sync::OnceLock;

use super::advice::Advice;
use super::analysis::{Analysis, Split};
use super::best_table::best_table;
use super::finishes::{CardsOut, Finish, finishes};
use super::odds::ByUpcard;
use super::outcomes::{Outcomes, outcomes};
use super::run_out::could_run_out;
use super::table::Table;
use super::tree::{Splits, Spot, Tree};
use super::{by_table, perfect};
use crate::game::{
    Action, Card, Decision, Hand, Outcome, Rules, Shoe, ShoeError, insurance_profit,
};

/// The exact analysis of one set of rules and one shoe, fresh each round.
///
/// Every value is an expected profit on a stake of 1.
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
#[derive(Clone, Debug)]
pub struct Solver {
    analysis: Analysis,
    solved: OnceLock<(Table, Edge)>,
}

/// A round's expected profit on a stake of 1. Below zero, it favours the dealer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// When every move is that of [`Solver::table`]. A table never takes insurance.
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
    #[error("these rules and this shoe allow no such split hand")]
    NoSuchHalf,
    /// The round never gets past the peek.
    #[error("the dealer is sure to have a blackjack")]
    DealerHasBlackjack,
    /// The rules have no insurance, or the hand is not the first two cards.
    #[error("insurance is offered only on the first two cards, where the rules have it")]
    NoInsurance,
}

impl Solver {
    /// Fails if the shoe could run out within a round.
    pub fn new(rules: Rules, shoe: Shoe) -> Result<Self, SolveError> {
        if could_run_out(rules, shoe) {
            return Err(SolveError::CouldRunOut(shoe.size()));
        }
        Ok(Self::unchecked(rules, shoe))
    }

    fn unchecked(rules: Rules, shoe: Shoe) -> Self {
        Self { analysis: Analysis::new(rules, shoe), solved: OnceLock::new() }
    }

    /// The basic-strategy table that the game suggests from. That is the best one, except that
    /// [`Rules::LITERAL`] takes the hard rows of [`Rules::STANDARD`]'s.
    ///
    /// The best table is one that no change of a single cell improves. Outside the casino rules, a
    /// pair's cell says only whether to split it.
    pub fn table(&self) -> Table {
        self.solved().0.clone()
    }

    /// A round's expected profit, by the table and by perfect play.
    pub fn edge(&self) -> Edge {
        self.solved().1
    }

    /// [`Edge::perfect`] alone, which saves the search for the table.
    pub fn perfect_profit(&self) -> f64 {
        self.play_perfectly().0
    }

    /// A round's expected profit when every move is that of `table`.
    ///
    /// ```
    /// use blackjack::game::{Card, Rules, Shoe};
    /// use blackjack::solver::{Code, Row, Solver};
    ///
    /// let solver = Solver::new(Rules::CASINO, Shoe::FIVE_DECKS)?;
    /// let mut timid = solver.table();
    /// timid.set(Row::Hard(16), Card::ACE, Code::Stay)?;
    /// assert!(solver.profit_by(&timid) < solver.edge().table);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn profit_by(&self, table: &Table) -> f64 {
        by_table::play(&self.analysis, table, &mut Vec::new()).0
    }

    /// How the profit of a round is spread, when every move is that of `table`.
    pub fn outcomes(&self, table: &Table) -> Outcomes {
        outcomes(&self.analysis.first.odds, table)
    }

    /// The dealer's chance of each finish, if `hand` stays. As in [`Solver::advise`], it assumes that
    /// the peek has found no blackjack. A hand that `is_half` has the pair's other card out too.
    pub fn dealer_odds(
        &self,
        hand: &[Card],
        is_half: bool,
        upcard: Card,
    ) -> Result<[(Finish, f64); 7], SolveError> {
        let (odds, rules) = (&self.analysis.first.odds, self.analysis.rules());
        let advise = if is_half { Self::advise_half } else { Self::advise };
        let may_surrender = advise(self, hand, upcard)?.value(Action::Surrender).is_some();
        let held = hand.iter().chain(hand.first().filter(|_| is_half));
        let mut chances =
            finishes(odds, upcard, &[held.fold(CardsOut::default(), |out, &it| out.and(1, it))])[0];
        if rules.dealer_peeks() && !(may_surrender && rules.surrenders_early(upcard)) {
            chances[6] = 0.0;
        }
        let given: f64 = chances.iter().sum();
        Ok(std::array::from_fn(|at| (Finish::ALL[at], (chances[at] / given).max(0.0))))
    }

    /// The value of each legal move, with perfect play afterwards. A 21 has one move: to stay.
    ///
    /// Where the dealer peeks, the values assume that no blackjack was found. The exception is a
    /// hand that may still surrender early, whose values are from before the peek.
    pub fn advise(&self, hand: &[Card], upcard: Card) -> Result<Advice, SolveError> {
        let (first, mut values) = (&self.analysis.first, Vec::new());
        let spot = find(first, Hand::EMPTY, hand, upcard)?;
        if spot.hand.is_blackjack() && first.rules().dealer_peeks() {
            let only_stay = spot.moves.and(Action::Stay, true);
            return Ok(Advice::new(only_stay, |_| first.rules().profit(Outcome::Blackjack)));
        }
        let may_come_to_split = hand.len() < 2 || spot.moves.allow(Action::Split);
        let splits = if may_come_to_split {
            perfect::splits(&self.analysis, &mut values)
        } else {
            Splits::default()
        };
        Ok(advice(first, &spot, upcard, &splits))
    }

    /// The same for a split hand, whose first card is that of the pair. It knows that both cards of
    /// the pair are out of the shoe, but not what the other hands drew.
    ///
    /// Where the hand may split again, that move's value assumes that the round has two hands so
    /// far, and that the other will not split again.
    pub fn advise_half(&self, hand: &[Card], upcard: Card) -> Result<Advice, SolveError> {
        let rules = self.analysis.rules();
        let (&card, drawn) = hand.split_first().ok_or(SolveError::TooFewCards)?;
        let split = self.analysis.splits().iter().find(|split| split.card == card);
        let split = split.filter(|_| drawn.len() < 2 || !rules.split_hand_takes_one_card(card));
        let tree = &split.ok_or(SolveError::NoSuchHalf)?.as_seen;
        let mut spot = find(tree, rules.split_hand(card), drawn, upcard)?;
        let mut splits = Splits::default();
        spot.moves = rules.moves(spot.hand);
        if spot.moves.allow(Action::Split) {
            let again = Split::grow(&tree.odds, 3, &[(card, rules.max_hands() - 3)]);
            // This tree counts each hand twice, as it stands for both hands of the first split.
            splits[card] = perfect::split_profit(&again[0], &mut Vec::new()) * 2.0;
        }
        Ok(advice(tree, &spot, upcard, &splits))
    }

    /// The value of each move that a [`Round`](crate::game::Round) offers, where `hand` is the cards
    /// of the hand being played. It is [`Solver::advise`] or [`Solver::advise_half`], as is fitting.
    pub fn advise_on(&self, decision: Decision, hand: &[Card]) -> Result<Advice, SolveError> {
        let advise = if decision.hand.is_half() { Self::advise_half } else { Self::advise };
        Ok(advise(self, hand, decision.upcard)?.among(decision.moves))
    }

    /// The value of taking insurance with `hand`, the first two cards, against an ace. It is what
    /// that side bet adds to a round whose stake is 1.
    pub fn insurance(&self, hand: &[Card]) -> Result<f64, SolveError> {
        if !self.analysis.rules().has_insurance() || hand.len() != 2 {
            return Err(SolveError::NoInsurance);
        }
        let unseen = self.analysis.first.odds.shoe.without(hand)?.without(&[Card::ACE])?;
        Ok(insurance_profit(f64::from(unseen.count(Card::TEN)) / f64::from(unseen.size())))
    }

    /// The best table of [`Rules::ordinary`], with the rows that these rules have.
    pub(crate) fn ordinary_table(&self) -> Table {
        let rules = *self.analysis.rules();
        Self::unchecked(rules.ordinary(), self.analysis.first.odds.shoe).table().lent_to(rules)
    }

    /// The best table for these very rules, even where an ace is always 11.
    #[cfg(feature = "cli")]
    pub(crate) fn own_table(&self) -> Table {
        let (_, splits, values) = self.play_perfectly();
        best_table(&self.analysis, &splits, values).0
    }

    fn solved(&self) -> &(Table, Edge) {
        self.solved.get_or_init(|| {
            let (perfect, splits, values) = self.play_perfectly();
            let (table, profit) = if self.analysis.rules().has_soft_hands() {
                best_table(&self.analysis, &splits, values)
            } else {
                let table = self.ordinary_table();
                let profit = self.profit_by(&table);
                (table, profit)
            };
            (table, Edge { table: profit, perfect })
        })
    }

    /// Returns the profit, with what the splits and each first hand return.
    fn play_perfectly(&self) -> (f64, Splits, Vec<ByUpcard>) {
        let first = &self.analysis.first;
        let mut values = Vec::with_capacity(first.stay.len());
        let splits = perfect::splits(&self.analysis, &mut values);
        perfect::play(first, &splits, &mut values);
        (first.profit(&values).sum() + self.gain_from_insurance(), splits, values)
    }

    /// Perfect play takes insurance on just the hands where it gains.
    fn gain_from_insurance(&self) -> f64 {
        let first = &self.analysis.first;
        let gain = |cards: [Card; 2]| {
            let gain = self.insurance(&cards).ok()?.max(0.0);
            Some(gain * first.chance(first.odds.layout.hands.find(cards)?).any[Card::ACE])
        };
        Card::ALL
            .into_iter()
            .flat_map(|one| Card::ALL.map(|other| [one, other]))
            .filter_map(gain)
            .sum()
    }
}

/// The hand that `start` becomes with the cards `drawn`, if it can face a decision against `upcard`.
fn find(tree: &Tree, start: Hand, drawn: &[Card], upcard: Card) -> Result<Spot, SolveError> {
    let (rules, pair) = (tree.rules(), tree.start.split.map_or(Vec::new(), |card| vec![card; 2]));
    tree.odds.shoe.without(&pair)?.without(drawn)?.without(&[upcard])?;
    let hand = drawn.iter().fold(start, |hand, &card| rules.add(hand, card));
    let index = tree.odds.layout.hands.find(drawn.iter().copied()).filter(|_| !hand.is_bust());
    let spot = tree.spot(index.ok_or(SolveError::Bust)?, hand);
    if rules.is_short(hand) {
        Err(SolveError::TooFewCards)
    } else if tree.given(&spot, upcard) == 0.0 {
        Err(SolveError::DealerHasBlackjack)
    } else {
        Ok(spot)
    }
}

fn advice(tree: &Tree, spot: &Spot, upcard: Card, splits: &Splits) -> Advice {
    let mut values = Vec::new();
    perfect::play(tree, splits, &mut values);
    let (returns, given) = (tree.returns(spot, &values, splits), tree.given(spot, upcard));
    let moves = tree.rules().against(spot.moves, upcard).and(Action::Stay, true);
    Advice::new(moves, |action| returns[action][upcard] / given - 1.0)
}
