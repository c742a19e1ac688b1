//! How many rounds the judge needs, by simulated games with its own replies. The figures in
//! `docs/judge.md` come from `cargo test --release --bin reference -- --ignored --nocapture`.

use blackjack::game::{Card, Need, Round, RuleSet, Rules, Shoe};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::fairness::{Fairness, ShoeTest};
use super::replies::Replies;
use super::{MOST_USUAL_ROUNDS, ROUNDS_BETWEEN_WEIGHINGS, USUAL_ROUNDS};
use crate::harness::coverage::Coverage;

const GAMES: u64 = 100;

#[derive(Clone, Copy, Debug)]
enum Dealing {
    Fair,
    OneDeck,
    /// One of the four ranks that count ten is missing.
    NoKings,
    /// The shoe is filled again only once half of it is gone.
    NoReshuffle,
    Replacement,
}

impl Dealing {
    fn shoe(self) -> Vec<Card> {
        let count = |card: Card| match self {
            Self::OneDeck => Shoe::FIVE_DECKS.count(card) / 5,
            Self::NoKings => Shoe::FIVE_DECKS.count(card).min(60),
            _ => Shoe::FIVE_DECKS.count(card),
        };
        Card::ALL.into_iter().flat_map(|card| vec![card; count(card) as usize]).collect()
    }
}

struct Simulation {
    rules: Rules,
    dealing: Dealing,
    shoe: Vec<Card>,
    random: Xoshiro256PlusPlus,
    replies: Replies,
    coverage: Coverage,
}

impl Simulation {
    fn new(rules: Rules, dealing: Dealing, seed: u64) -> Self {
        let (random, coverage) = (Xoshiro256PlusPlus::seed_from_u64(seed), Coverage::new(rules));
        Self { rules, dealing, shoe: Vec::new(), random, replies: Replies::new(), coverage }
    }

    /// Returns its cards.
    fn round(&mut self) -> Vec<Card> {
        if !matches!(self.dealing, Dealing::NoReshuffle) || self.shoe.len() < 130 {
            self.shoe = self.dealing.shoe();
        }
        let (mut round, mut cards) = (Round::new(self.rules), Vec::new());
        loop {
            round = match round.need() {
                Need::Card(_) => {
                    let card = self.draw();
                    cards.push(card);
                    round.dealt(card)
                }
                Need::Decision(decision) => {
                    self.coverage.see(decision);
                    round.decided(self.replies.choose(&round, decision, &self.coverage))
                }
                Need::Nothing => return cards,
            }
        }
    }

    fn draw(&mut self) -> Card {
        let &card = self.shoe.choose(&mut self.random).expect("no round empties a shoe");
        if !matches!(self.dealing, Dealing::Replacement) {
            let at = self.shoe.iter().position(|&other| other == card);
            self.shoe.swap_remove(at.expect("it came from the shoe"));
        }
        card
    }

    fn rounds_to_convict(mut self) -> Option<u64> {
        let mut fairness = Fairness::new();
        (1..=USUAL_ROUNDS).find(|round| {
            fairness.weigh(&self.round());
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
fn measure(what: &str, limit: u64, game: impl Fn(u64) -> Option<u64>) -> usize {
    let mut rounds: Vec<u64> = (0..GAMES).filter_map(game).collect();
    rounds.sort();
    let late = GAMES as usize - rounds.partition_point(|&rounds| rounds <= limit);
    let (median, most) = (rounds[GAMES as usize / 2], rounds[rounds.len() - 1]);
    println!("{what}: median {median} rounds, most {most}; {late} of {GAMES} not by {limit}");
    late
}

#[test]
#[ignore = "takes minutes"]
fn each_unfair_shoe_is_caught_within_the_rounds_that_its_test_asks_for() {
    let faults = [
        (Dealing::OneDeck, ShoeTest::Decks),
        (Dealing::NoKings, ShoeTest::Frequency),
        (Dealing::NoReshuffle, ShoeTest::Reshuffling),
        (Dealing::Replacement, ShoeTest::Replacement),
    ];
    let late = itertools::iproduct!(faults, RuleSet::GOLFED).map(|((dealing, test), name)| {
        let game = |seed| Simulation::new(name.rules(), dealing, seed).rounds_to_convict();
        measure(&format!("{dealing:?}, {name}"), test.rounds_needed(), game)
    });
    assert!(late.max() <= Some(1));
}

#[test]
#[ignore = "takes minutes"]
fn a_run_of_the_usual_length_sees_every_cell() {
    let late = RuleSet::GOLFED.iter().map(|name| {
        let game =
            |seed| Simulation::new(name.rules(), Dealing::Fair, seed).rounds_to_see_every_cell();
        measure(&format!("every cell, {name}"), MOST_USUAL_ROUNDS, game)
    });
    assert_eq!(late.sum::<usize>(), 0);
}
