//! The solver against plain recursions, on seeded random shoes.

use std::collections::HashMap;

use blackjack::game::{Card, Need, Outcome, Round, Rules, Shoe};
use blackjack::solver::{OpenCards, Solver, Table};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::plain::round::{Game, House, Play};
use crate::plain::{Counts, TEN, open_cards};
use crate::support::assert_near;

const GAMES: [Game; 4] = [Game::Standard, Game::Literal, Game::Extra, Game::Casino];

fn card(rank: usize) -> Card {
    Card::ALL[(rank + 9) % 10]
}

fn ranks(counts: Counts) -> Vec<usize> {
    (0..10).flat_map(|rank| vec![rank; counts[rank] as usize]).collect()
}

fn random_rules(game: Game, random: &mut Xoshiro256PlusPlus) -> (House, Rules) {
    let mut house = House::usual(game);
    let mut rules = [Rules::STANDARD, Rules::LITERAL, Rules::EXTRA, Rules::CASINO][game as usize];
    if let (true, Ok(changed)) = (random.random(), rules.with_hit_soft_17()) {
        (house.hit_soft_17, rules) = (true, changed);
    }
    if let (true, Ok(changed)) = (random.random(), rules.with_no_double_after_split()) {
        (house.double_after_split, rules) = (false, changed);
    }
    if let (true, Ok(changed)) = (random.random(), rules.with_surrender()) {
        (house.surrender, rules) = (true, changed);
    }
    if random.random() {
        (house.blackjack_pays, rules) = (1.2, rules.with_blackjack_paying("6:5".parse().unwrap()));
    }
    (house, rules)
}

/// Under each rule set in turn. A shoe has up to `most` of a rank, and a third are missing.
fn random_games(seed: u64, most: u32) -> impl Iterator<Item = (House, Rules, Counts, Solver)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    GAMES.into_iter().cycle().filter_map(move |game| {
        let (house, rules) = random_rules(game, &mut random);
        let counts: Counts = std::array::from_fn(|rank| match random.random_ratio(1, 3) {
            true => 0,
            false => random.random_range(1..=if rank == TEN { 4 * most } else { most }),
        });
        Some((house, rules, counts, Solver::new(rules, Shoe::from_counts(counts).ok()?).ok()?))
    })
}

#[test]
fn perfect_play_of_a_round() {
    for (house, _, counts, solver) in random_games(1, 5).take(80) {
        assert_near(solver.edge().perfect, house.edge(counts), (house, counts));
    }
}

#[test]
fn every_move_of_a_hand() {
    let (mut random, mut compared) = (Xoshiro256PlusPlus::seed_from_u64(2), 0);
    for (house, _, counts, solver) in random_games(3, 8).take(80) {
        for size in [1, 2, 2, 2, 2, 3, 4] {
            let mut dealt = ranks(counts);
            dealt.shuffle(&mut random);
            let (upcard, hand) = (dealt[0], &dealt[1..=size.min(dealt.len() - 1)]);
            let cards: Vec<Card> = hand.iter().map(|&rank| card(rank)).collect();
            let Ok(advice) = solver.advise(&cards, card(upcard)) else { continue };
            let mut rest = counts;
            hand.iter().chain([&upcard]).for_each(|&rank| rest[rank] -= 1);
            let expected = Play::new(house, upcard).moves(hand, false, rest);
            let case = (house, counts, hand, upcard);
            assert_eq!(advice.values().count(), expected.len(), "{case:?}");
            for ((_, value), expected) in advice.values().zip(expected) {
                assert_near(value, expected, case);
            }
            compared += 1;
        }
    }
    assert!(compared > 350, "only {compared} hands were legal");
}

/// Deals every possible round, both halves of a split included, and plays each by the table.
struct ByTable {
    table: Table,
    blackjack_pays: f64,
    known: HashMap<(Round, Shoe), f64>,
}

impl ByTable {
    fn value(&mut self, round: Round, shoe: Shoe) -> f64 {
        if let Some(&known) = self.known.get(&(round, shoe)) {
            return known;
        }
        let value = match round.need() {
            Need::Decision(decision) => {
                self.value(round.decided(self.table.suggest(decision)), shoe)
            }
            Need::Card(_) => {
                let draw = |card| {
                    let (rest, count) = (shoe.without(&[card]).ok()?, shoe.count(card));
                    Some(f64::from(count) * self.value(round.dealt(card), rest))
                };
                Card::ALL.into_iter().filter_map(draw).sum::<f64>() / f64::from(shoe.size())
            }
            Need::Nothing => {
                let stakes = round.settlements().into_iter();
                stakes.map(|it| self.profit(it.outcome) * if it.doubled { 2.0 } else { 1.0 }).sum()
            }
        };
        self.known.insert((round, shoe), value);
        value
    }

    fn profit(&self, outcome: Outcome) -> f64 {
        match outcome {
            Outcome::Blackjack => self.blackjack_pays,
            Outcome::Won | Outcome::DealerBusted => 1.0,
            Outcome::Tied => 0.0,
            Outcome::Surrendered => -0.5,
            Outcome::Lost | Outcome::Busted => -1.0,
        }
    }
}

#[test]
fn play_by_the_table() {
    for (house, rules, counts, solver) in random_games(4, 2).take(24) {
        let (table, blackjack_pays) = (solver.table(), house.blackjack_pays);
        let mut by_table = ByTable { table, blackjack_pays, known: HashMap::new() };
        let expected = by_table.value(Round::new(rules), Shoe::from_counts(counts).unwrap());
        assert_near(solver.edge().table, expected, (house, counts));
    }
}

#[test]
fn open_cards_with_decks_that_run_out_and_decks_that_do_not() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut deck = ranks([4, 4, 4, 4, 4, 4, 4, 4, 4, 16]);
    for _ in 0..2000 {
        deck.shuffle(&mut random);
        let left = &deck[4..][..*[0, 1, 2, 3, 4, 6, 10, 25, 48].choose(&mut random).unwrap()];
        let (player, dealer) = ([deck[0], deck[1]], [deck[2], deck[3]]);
        let mut counts = Counts::default();
        left.iter().for_each(|&rank| counts[rank] += 1);
        let cards: Vec<Card> = left.iter().map(|&rank| card(rank)).collect();
        let case = OpenCards::new(player.map(card), dealer.map(card), &cards).unwrap();
        let expected = open_cards::solve(player, dealer, counts);
        assert_near(case.solve().best_value(), expected, (player, dealer, counts));
    }
}
