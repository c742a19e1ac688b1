//! Chooses the hands that are most worth practising.

use blackjack::game::{Action, Card, Need, Round, Rules};
use blackjack::solver::{Row, Solver};
use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

/// A named generator, so that a seed means the same on every machine.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// The start of a round that a drill asks for.
#[derive(Clone, PartialEq)]
pub struct Opening {
    pub hand: Vec<Card>,
    pub upcard: Card,
}

/// The share of rounds that repeat a mistake, while there is one to repeat.
const REPEATS: f64 = 0.5;
/// Two moves whose values are this near, as a share of the stake, count as equally hard to tell apart.
const CLOSE: f64 = 0.03;

pub struct Drill {
    /// Each hand of two cards against each upcard, with how often to deal it.
    openings: Vec<(Opening, f64)>,
    /// Each stays until it is played right.
    missed: Vec<Opening>,
    /// The opening of this round, until a mistake is made in it.
    flawless: Option<Opening>,
}

impl Drill {
    pub fn new(rules: Rules, solver: &Solver) -> Self {
        let hands = Card::ALL.into_iter().combinations_with_replacement(2);
        let openings =
            hands.cartesian_product(Card::ALL).map(|(hand, upcard)| Opening { hand, upcard });
        let by_cell = openings
            .filter_map(|it| {
                closeness(rules, solver, &it).map(|(row, weight)| ((row, it.upcard), (it, weight)))
            })
            .collect_vec();
        // A total that many pairs of cards make should not come up more for that.
        let hands_in = by_cell.iter().map(|(cell, _)| *cell).counts();
        let shared =
            |(cell, (opening, weight)): (_, (_, f64))| (opening, weight / hands_in[&cell] as f64);
        let openings = by_cell.into_iter().map(shared).collect();
        Self { openings, missed: Vec::new(), flawless: None }
    }

    /// Call it before each round.
    pub fn next(&mut self, random: &mut Random) -> Option<Opening> {
        // Right play may never reach the hand that was missed, so a round with no mistake will do.
        self.missed.retain(|missed| Some(missed) != self.flawless.as_ref());
        let repeat = self.missed.choose(random).filter(|_| random.random_bool(REPEATS));
        let fresh = || Some(&self.openings.choose_weighted(random, |it| it.1).ok()?.0);
        self.flawless = repeat.or_else(fresh).cloned();
        self.flawless.clone()
    }

    pub fn hear(&mut self, opening: Opening, was_right: bool) {
        self.missed.retain(|missed| *missed != opening);
        self.flawless.take_if(|_| !was_right);
        self.missed.extend((!was_right).then_some(opening));
    }
}

/// The opening's row, and a weight that is higher the nearer the next best move is to the best.
/// `None` if the shoe cannot deal it, or it leaves no choice.
fn closeness(
    rules: Rules,
    solver: &Solver,
    Opening { hand, upcard }: &Opening,
) -> Option<(Row, f64)> {
    let mut round = Round::new(rules).dealt(hand[0]).dealt(*upcard);
    if matches!(round.need(), Need::Decision(_)) {
        round = round.decided(Action::Hit);
    }
    round = round.dealt(hand[1]);
    if round.needs_hole_card() {
        // Any card that makes no blackjack will do.
        round = round.dealt(Card::ALL[0]);
    }
    let Need::Decision(decision) = round.need() else { return None };
    let advice = solver.advise_on(decision, hand).ok()?;
    let others = advice.values().filter(|&(action, _)| action != advice.best());
    let gap = advice.best_value() - others.map(|(_, value)| value).reduce(f64::max)?;
    Some((Row::of_decision(decision), gap.max(CLOSE).powi(-2)))
}
