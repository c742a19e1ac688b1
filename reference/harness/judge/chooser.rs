//! The judge's moves. They are meant to reach every situation, not to win.

use crate::game::{Action, Card, Decision, Need, Round, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::harness::coverage::Coverage;

pub struct Chooser(Xoshiro256PlusPlus);

impl Chooser {
    /// The moves are seeded, so that an entry with a seed of its own gets the same game again.
    pub fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(21))
    }

    pub fn choose(&mut self, round: &Round, decision: Decision, coverage: &Coverage) -> Action {
        let weight = |&action: &Action| {
            let usual = match action {
                Action::Hit if decision.hand.total() < 12 => 30,
                Action::Split => 20,
                _ => 3,
            };
            usual + 1000 * cards_to_unseen_cells(round.decided(action), coverage)
        };
        let moves: Vec<Action> = decision.moves.iter().collect();
        *moves.choose_weighted(&mut self.0, weight).unwrap_or(&Action::Stay)
    }
}

fn cards_to_unseen_cells(round: Round, coverage: &Coverage) -> usize {
    if coverage.is_whole() || round.need() != Need::Card(Seat::Player) {
        return 0;
    }
    let is_new = |card: &Card| match round.dealt(*card).need() {
        Need::Decision(next) => coverage.lacks(next),
        _ => false,
    };
    Card::ALL.into_iter().filter(is_new).count()
}
