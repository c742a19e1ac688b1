//! How many rounds the judge needs, by simulated games with its own replies. The figures in
//! `docs/judge.md` come from `cargo test --release --lib -- --ignored --nocapture`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::chooser::Chooser;
use super::fairness::{Fairness, ShoeTest};
use super::trial::{MOST_USUAL_ROUNDS, ROUNDS_BETWEEN_WEIGHINGS, USUAL_ROUNDS};
use crate::game::{Card, RuleSet, Shoe};
use crate::harness::coverage::Coverage;
use crate::text::dialogue::{Dialogue, Question, Step};
use crate::text::game::Game;
use crate::text::wording::{Reply, Wording};

#[derive(Clone, Copy, Debug)]
enum Dealing {
    Fair,
    OneDeck,
    /// One of the four ranks that count ten is missing.
    NoKings,
    /// The shoe is filled again only once half of it is gone.
    Carried,
    Replacement,
}

struct Simulation<'a> {
    game: &'a Game,
    dealing: Dealing,
    shoe: Vec<Card>,
    random: Xoshiro256PlusPlus,
    chooser: Chooser,
    coverage: Coverage,
}

impl<'a> Simulation<'a> {
    fn new(game: &'a Game, dealing: Dealing, seed: u64) -> Self {
        let (random, coverage) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), Coverage::new(game.rules));
        Self { game, dealing, shoe: Vec::new(), random, chooser: Chooser::new(), coverage }
    }

    fn round(&mut self) -> Dialogue {
        let count = |card: Card| match self.dealing {
            Dealing::OneDeck => Shoe::FIVE_DECKS.count(card) / 5,
            Dealing::NoKings => Shoe::FIVE_DECKS.count(card).min(60),
            _ => Shoe::FIVE_DECKS.count(card),
        };
        if !matches!(self.dealing, Dealing::Carried) || self.shoe.len() < 130 {
            self.shoe =
                Card::ALL.into_iter().flat_map(|card| vec![card; count(card) as usize]).collect();
        }
        let (game, mut round) = (self.game, Dialogue::new(self.game, 1));
        loop {
            match round.step() {
                Step::Text(_) => round.said(game),
                Step::Card(_) => {
                    let at = self.random.random_range(..self.shoe.len());
                    round.dealt(game, self.shoe[at]);
                    if !matches!(self.dealing, Dealing::Replacement) {
                        self.shoe.swap_remove(at);
                    }
                }
                Step::Reply(Question::Move(decision)) => {
                    round.replied(
                        game,
                        Reply::Move(self.chooser.choose(&round.round, decision, &self.coverage)),
                    );
                }
                _ => {
                    self.coverage.see_all(&round.decisions);
                    return round;
                }
            }
        }
    }

    fn rounds_to_convict(mut self, is_pinned: bool) -> Option<u64> {
        let mut fairness = Fairness::new(self.game, is_pinned);
        (1..=USUAL_ROUNDS).find(|round| {
            fairness.weigh(&[self.round()]);
            round.is_multiple_of(ROUNDS_BETWEEN_WEIGHINGS) && fairness.convict().is_some()
        })
    }

    fn rounds_to_see_every_cell(mut self) -> Option<u64> {
        (1..=MOST_USUAL_ROUNDS).find(|_| {
            self.round();
            self.coverage.is_whole()
        })
    }
}

/// Prints how long the games took, and returns how many took more than `limit`.
fn measure(what: &str, games: usize, limit: u64, game: impl Fn(u64) -> Option<u64>) -> usize {
    let mut rounds: Vec<u64> = (0..games as u64).filter_map(game).collect();
    rounds.sort();
    let late = games - rounds.partition_point(|&rounds| rounds <= limit);
    let (median, most) = (rounds.get(games / 2), rounds.last());
    println!("{what}: median {median:?} rounds, most {most:?}; {late} of {games} not by {limit}");
    late
}

fn simulate(sets: &[RuleSet], games: usize) {
    for set in sets {
        let game = &Game::new(set.rules(), Shoe::FIVE_DECKS, Wording::default()).unwrap();
        for (dealing, test) in [
            (Dealing::OneDeck, ShoeTest::Decks),
            (Dealing::NoKings, ShoeTest::Frequency),
            (Dealing::Carried, ShoeTest::Reshuffling),
            (Dealing::Replacement, ShoeTest::Replacement),
        ] {
            let convict = |seed| Simulation::new(game, dealing, seed).rounds_to_convict(true);
            assert!(
                measure(&format!("{dealing:?}, {set}"), games, test.rounds_needed(), convict)
                    <= games / 50
            );
        }
        for fair in [Dealing::Fair, Dealing::Carried] {
            let convict = |seed| Simulation::new(game, fair, seed).rounds_to_convict(false);
            assert_eq!(
                measure(&format!("{fair:?} and allowed, {set}"), games, u64::MAX, convict),
                games
            );
        }
        let see = |seed| Simulation::new(game, Dealing::Fair, seed).rounds_to_see_every_cell();
        assert_eq!(measure(&format!("every cell, {set}"), games, MOST_USUAL_ROUNDS, see), 0);
    }
}

#[test]
fn unfair_shoes_are_caught_in_time_and_fair_ones_never() {
    simulate(&[RuleSet::Standard], 1);
}

#[test]
#[ignore = "takes minutes"]
fn the_same_in_a_hundred_games_of_each_kind() {
    simulate(RuleSet::GOLFED, 100);
}
