//! The error rates of the tests of the shoe, by seeded games with the judge's own moves.
//!
//! The figures in `docs/judge.md` come from the ignored test, with `--release` and `--nocapture`.

use blackjack::game::{Card, Hand, Need, Round, Rules, Seat, Shoe};
use blackjack::harness::coverage::Coverage;
use blackjack::harness::judge::{Chooser, Fairness, Seen};
use blackjack::text::game::Game;
use blackjack::text::wording::{CardList, Wording};
use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Dealing {
    Fair,
    OneDeck,
    ThreeDecks,
    /// Two of the twenty sevens are missing.
    FewSevens,
    Replacement,
    HitsSoft17,
}

#[derive(Clone, Copy, Debug)]
struct Setting {
    dealing: Dealing,
    /// Whether the shoe is filled again only once three quarters of it are gone.
    is_carried: bool,
    /// Whether only the dealer's last total is shown.
    is_hidden: bool,
}

/// Whether the shoe passes, and after how many rounds that is decided.
fn run(game: &Game, Setting { dealing, is_carried, is_hidden }: Setting, seed: u64) -> (bool, u64) {
    let count = |card: Card| match dealing {
        Dealing::OneDeck => Shoe::FIVE_DECKS.count(card) / 5,
        Dealing::ThreeDecks => Shoe::FIVE_DECKS.count(card) / 5 * 3,
        Dealing::FewSevens if card.value() == 7 => 18,
        _ => Shoe::FIVE_DECKS.count(card),
    };
    let full =
        Card::ALL.into_iter().flat_map(|card| vec![card; count(card) as usize]).collect_vec();
    let rules = if dealing == Dealing::HitsSoft17 {
        game.rules.with_hit_soft_17().unwrap()
    } else {
        game.rules
    };
    let (mut random, mut chooser) = (Xoshiro256PlusPlus::seed_from_u64(seed), Chooser::new(seed));
    let (mut fairness, mut last_round) = (Fairness::new(game, is_hidden, true, 1), [0.0; 10]);
    let (mut shoe, coverage) = (Vec::new(), Coverage::default());
    for rounds in 1_u64.. {
        if !is_carried || shoe.len() < 22.max(full.len() / 4) {
            shoe.clone_from(&full);
        }
        let (mut round, mut shown, mut dealer) = (Round::new(rules), CardList::new(), Hand::EMPTY);
        loop {
            round = match round.need() {
                Need::Card(seat) => {
                    let at = random.random_range(..shoe.len());
                    let card = if dealing == Dealing::Replacement {
                        shoe[at]
                    } else {
                        shoe.swap_remove(at)
                    };
                    shown.extend(
                        (seat == Seat::Player || !is_hidden || dealer.cards() == 0).then_some(card),
                    );
                    dealer = if seat == Seat::Dealer { rules.add(dealer, card) } else { dealer };
                    round.dealt(card)
                }
                Need::Decision(_) => round.decided(chooser.choose(&[round], &coverage)),
                Need::Nothing => break,
            }
        }
        let hidden_dealer = (is_hidden && dealer.cards() > 1).then(|| (shown[1], dealer.total()));
        fairness.weigh(
            &Seen { cards: vec![shown], decisions: Vec::new(), hidden_dealer },
            &mut last_round,
        );
        let is_convicted =
            (rounds.is_multiple_of(250) || fairness.is_cleared()) && fairness.convict().is_some();
        if is_convicted || fairness.is_cleared() {
            return (!is_convicted, rounds);
        }
    }
    unreachable!("the rounds have no end")
}

/// Plays `runs` of each setting, and five times as many of a fair one.
fn simulate(runs: u64) {
    use Dealing::*;
    let game = Game::new(Rules::STANDARD, Shoe::FIVE_DECKS, Wording::default()).unwrap();
    let dealings = [Fair, OneDeck, ThreeDecks, FewSevens, Replacement, HitsSoft17];
    for (dealing, (is_carried, is_hidden)) in
        iproduct!(dealings, [(false, false), (true, false), (false, true), (true, true)])
    {
        // Nothing is carried where each card goes back, and a dealer's cards that are shown need no test.
        if dealing == Replacement && is_carried || dealing == HitsSoft17 && !is_hidden {
            continue;
        }
        let (setting, runs) = (
            Setting { dealing, is_carried, is_hidden },
            if dealing == Fair { 5 * runs } else { runs },
        );
        let results: Vec<_> =
            (0..runs).into_par_iter().map(|seed| run(&game, setting, seed)).collect();
        let wrong =
            results.iter().filter(|(passes, _)| *passes != (dealing == Fair)).count() as u64;
        let rounds = results.iter().map(|(_, rounds)| rounds).sorted().collect_vec();
        let (median, most) = (rounds[rounds.len() / 2], rounds[rounds.len() - 1]);
        println!("{setting:?}: {wrong} of {runs} wrong; median {median} rounds, most {most}");
        // The stated rate, and three standard deviations for chance.
        let expected = runs as f64 / if dealing == Fair { 20_000.0 } else { 1000.0 };
        assert!(wrong as f64 <= expected + 3.0 * expected.sqrt(), "{setting:?}");
    }
}

#[test]
fn unfair_shoes_fail_and_fair_ones_pass() {
    simulate(1);
}

#[test]
#[ignore = "takes hours of CPU time, even with --release"]
fn the_same_in_thousands_of_runs() {
    simulate(std::env::var("RUNS").map_or(4000, |runs| runs.parse().unwrap()));
}
