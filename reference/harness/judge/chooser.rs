//! The judge's moves. They are meant to reach every situation, not to win.

use crate::game::{Action, Card, Need, Round, Seat};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::harness::coverage::Coverage;

pub struct Chooser(Xoshiro256PlusPlus);

impl Chooser {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// `ways` are the rounds that the text so far could be.
    pub fn choose(&mut self, ways: &[Round], coverage: &Coverage) -> Action {
        let Need::Decision(decision) = ways[0].need() else { return Action::Stay };
        let is_unseen =
            |way: &Round| matches!(way.need(), Need::Decision(it) if coverage.lacks(it));
        let weight = |&action: &Action| {
            let usual = match action {
                Action::Hit if decision.hand.total() < 12 => 30,
                // A total that may be soft or hard shows which only after another card.
                Action::Hit if ways.len() > 1 && ways.iter().any(is_unseen) => 30,
                Action::Split => 20,
                _ => 3,
            };
            usual + 1000 * cards_to_unseen_cells(ways[0].decided(action), coverage)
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
