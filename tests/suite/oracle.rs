//! The solver against plain recursions, on seeded random shoes.

use std::collections::HashMap;

use blackjack::game::{
    Action, Card, DoubleOn, EarlySurrender, Need, Round, RuleError, Rules, Shoe,
};
use blackjack::solver::{Advice, Code, OpenCards, Row, SolveError, Solver, Table};
use itertools::{Itertools, iproduct};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use crate::plain::house::{Game, House};
use crate::plain::round::{Play, edge};
use crate::plain::run_out::could_run_out;
use crate::plain::{ACE, Counts, Points, TEN, open_cards};
use crate::support::assert_near;

/// The casino has most of the options.
const GAMES: [Game; 6] =
    [Game::Casino, Game::Standard, Game::Casino, Game::Extra, Game::Casino, Game::Literal];

fn card(rank: usize) -> Card {
    Card::ALL[(rank + 9) % 10]
}

fn ranks(counts: Counts) -> Vec<usize> {
    (0..10).flat_map(|rank| vec![rank; counts[rank] as usize]).collect()
}

type Change = (fn(Rules) -> Result<Rules, RuleError>, fn(&mut House));

/// Each option that the rules take has a fair chance to be chosen.
fn random_rules(game: Game, random: &mut Random) -> (House, Rules) {
    let changes: [Change; 14] = [
        (Rules::with_hit_soft_17, |it| it.hit_soft_17 = true),
        (|it| Ok(it.with_blackjack_paying("6:5".parse().unwrap())), |it| it.blackjack_pays = 1.2),
        (Rules::with_no_double_after_split, |it| it.double_after_split = false),
        (|it| it.with_double_on(DoubleOn::NineToEleven), |it| it.double_from = Some(9)),
        (|it| it.with_double_on(DoubleOn::TenOrEleven), |it| it.double_from = Some(10)),
        (|it| it.with_max_hands(3), |it| it.max_hands = 3),
        (|it| it.with_max_hands(4), |it| it.max_hands = 4),
        (Rules::with_resplit_aces, |it| it.resplit_aces = true),
        (Rules::with_hit_split_aces, |it| it.hit_split_aces = true),
        (Rules::with_no_hole_card, |it| it.no_hole_card = true),
        (Rules::with_surrender, |it| it.surrender = true),
        (
            |it| it.with_early_surrender(EarlySurrender::All),
            |it| it.early_surrender_from = Some(ACE),
        ),
        (
            |it| it.with_early_surrender(EarlySurrender::Ten),
            |it| it.early_surrender_from = Some(ACE + 1),
        ),
        (Rules::with_insurance, |it| it.insurance = true),
    ];
    let mut house = House::usual(game);
    let mut rules = [Rules::STANDARD, Rules::LITERAL, Rules::EXTRA, Rules::CASINO][game as usize];
    for (change, mirror) in changes {
        if let (true, Ok(changed)) = (random.random_bool(0.4), change(rules)) {
            rules = changed;
            mirror(&mut house);
        }
    }
    (house, rules)
}

/// Under each of [`GAMES`] in turn. A shoe has up to `most` each of `values` ranks, which lean to
/// aces and tens.
fn random_shoes(
    seed: u64,
    values: usize,
    most: u32,
) -> impl Iterator<Item = (House, Rules, Counts)> {
    let mut random = Random::seed_from_u64(seed);
    GAMES.into_iter().cycle().map(move |game| {
        let (house, rules) = random_rules(game, &mut random);
        let mut counts = Counts::default();
        for _ in 0..values {
            let rank = (random.random_range(0..14_usize) + 8).saturating_sub(10).min(TEN);
            counts[rank] = random.random_range(1..=if rank == TEN { 2 * most } else { most });
        }
        (house, rules, counts)
    })
}

/// Those that the solver takes. The plain one must agree about each that it refuses.
fn random_games(
    seed: u64,
    values: usize,
    most: u32,
) -> impl Iterator<Item = (House, Rules, Counts, Solver)> {
    random_shoes(seed, values, most).filter_map(|(house, rules, counts)| {
        let solver = Solver::new(rules, Shoe::from_counts(counts).unwrap());
        assert!(solver.is_ok() || could_run_out(house, counts), "{house:?} {counts:?}");
        Some((house, rules, counts, solver.ok()?))
    })
}

#[test]
fn which_shoes_could_run_out() {
    let mut answers = [0; 2];
    for (house, rules, counts) in random_shoes(6, 4, 5).take(400) {
        let error = Solver::new(rules, Shoe::from_counts(counts).unwrap()).err();
        let expected =
            could_run_out(house, counts).then_some(SolveError::CouldRunOut(counts.iter().sum()));
        assert_eq!(error, expected, "{house:?} {counts:?}");
        answers[usize::from(error.is_some())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn perfect_play_of_a_round() {
    let games = random_games(1, 5, 8).take(90).chain(random_games(7, 10, 6).take(12));
    for (house, _, counts, solver) in games {
        assert_near(solver.edge().perfect, edge(house, counts), (house, counts));
        assert_eq!(solver.perfect_profit(), solver.edge().perfect);
    }
}

/// What the plain solver says of a hand. That of a split starts with its card of the pair.
fn plain_advice(
    house: House,
    counts: Counts,
    hand: &[usize],
    upcard: usize,
    is_split: bool,
) -> Result<Vec<f64>, SolveError> {
    let pair = is_split.then_some(hand[0]);
    if is_split
        && (house.max_hands < 2 || counts[hand[0]] < 2 || hand.len() > 2 && !house.may_hit(pair))
    {
        return Err(SolveError::NoSuchHalf);
    }
    let mut rest = counts;
    for &rank in pair.iter().chain(hand).chain([&upcard]) {
        rest[rank] =
            rest[rank].checked_sub(1).ok_or(blackjack::game::ShoeError::NoneLeft(card(rank)))?;
    }
    if house.score(Points::of(hand)) > 21 {
        return Err(SolveError::Bust);
    } else if hand.len() < 2 && (is_split || house.game == Game::Casino) {
        return Err(SolveError::TooFewCards);
    }
    let mut play = Play::new(house, upcard);
    if is_split { play.split_moves(hand, rest) } else { play.moves(hand, rest) }
        .ok_or(SolveError::DealerHasBlackjack)
}

#[test]
fn every_move_of_a_hand_and_every_refusal() {
    let (mut random, mut kinds) = (Random::seed_from_u64(2), Vec::new());
    let games = random_games(3, 6, 8).take(60).chain(random_games(8, 2, 12).take(60));
    for (house, _, counts, solver) in games {
        for (size, is_split) in iproduct!([1, 2, 2, 2, 3, 4], [false, true]) {
            let mut dealt = ranks(counts).into_iter().dedup().cycle().take(20).collect_vec();
            dealt.shuffle(&mut random);
            let (upcard, hand) = (dealt[0], &dealt[1..=size]);
            let cards = hand.iter().map(|&rank| card(rank)).collect_vec();
            let advise = if is_split { Solver::advise_half } else { Solver::advise };
            let advice: Result<Advice, _> = advise(&solver, &cards, card(upcard));
            let expected = plain_advice(house, counts, hand, upcard, is_split);
            let case = (house, counts, hand, upcard, is_split);
            let moves = advice.as_ref().map(|advice| advice.values().count());
            assert_eq!(moves, expected.as_ref().map(Vec::len), "{case:?}");
            for ((_, value), expected) in
                advice.iter().flat_map(Advice::values).zip(expected.iter().flatten())
            {
                assert_near(value, *expected, case);
            }
            kinds.push(match advice {
                Ok(advice) => format!(
                    "split hand: {is_split}, may split: {}",
                    advice.value(Action::Split).is_some()
                ),
                Err(SolveError::Shoe(_)) => "none left".to_owned(),
                Err(error) => error.to_string(),
            });
        }
    }
    assert_eq!(kinds.iter().unique().count(), 4 + 5, "{:?}", kinds.iter().counts());
}

#[test]
fn insurance_is_a_bet_on_a_ten() {
    let rules = Rules::CASINO.with_insurance().unwrap();
    let solver = Solver::new(rules, Shoe::decks(1).unwrap()).unwrap();
    let expected =
        Play::new(House::usual(Game::Casino), ACE).insurance([3, 4, 4, 4, 4, 3, 4, 4, 4, 15]);
    assert_near(solver.insurance(&[Card::TEN, card(5)]).unwrap(), expected, "10,6");
    assert_eq!(solver.insurance(&[card(1); 3]), Err(SolveError::NoInsurance));
}

/// Deals every possible round, with all the hands of a split, and plays each by the table.
struct ByTable {
    table: Table,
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
            Need::Nothing => round.profit(),
        };
        self.known.insert((round, shoe), value);
        value
    }
}

#[test]
fn play_by_the_best_table_and_by_a_random_one() {
    let mut random = Random::seed_from_u64(9);
    for (house, rules, counts, solver) in random_games(4, 3, 8).take(48) {
        let mut changed = solver.table();
        for (row, upcard) in iproduct!(changed.rows(), Card::ALL) {
            // The cell stays as it is if the rules do not allow the code.
            let _ = changed.set(row, upcard, *Code::ALL.choose(&mut random).unwrap());
        }
        for (profit, table) in
            [(solver.edge().table, solver.table()), (solver.profit_by(&changed), changed)]
        {
            let mut by_table = ByTable { table, known: HashMap::new() };
            let expected = by_table.value(Round::new(rules), Shoe::from_counts(counts).unwrap());
            assert_near(profit, expected, (house, counts));
        }
    }
}

#[test]
fn no_one_cell_improves_the_best_table() {
    // In these two, changing every cell at once goes round in circles.
    let cycling = [[1, 1, 1, 3, 2, 3, 1, 0, 1, 6], [0, 0, 3, 1, 1, 0, 2, 1, 2, 0]].map(|counts| {
        let solver = Solver::new(Rules::STANDARD, Shoe::from_counts(counts).unwrap());
        (Game::Standard, counts, solver.unwrap())
    });
    let seeded = random_games(5, 5, 4).filter(|game| game.0.game != Game::Literal).take(10);
    let seeded = seeded.map(|(house, _, counts, solver)| (house.game, counts, solver));
    for (game, counts, solver) in cycling.into_iter().chain(seeded) {
        let (best, profit) = (solver.table(), solver.edge().table);
        for (row, upcard, &code) in iproduct!(best.rows(), Card::ALL, Code::ALL) {
            let is_for_totals =
                matches!(code, Code::Hit | Code::Stay | Code::DoubleElseHit | Code::DoubleElseStay);
            let is_skipped = [code, Code::Impossible].contains(&best.code(row, upcard))
                || is_for_totals && matches!(row, Row::Pair(_)) && game != Game::Casino;
            let mut changed = best.clone();
            if !is_skipped && changed.set(row, upcard, code).is_ok() {
                let gain = solver.profit_by(&changed) - profit;
                assert!(gain < 1e-11, "{code} on {row} against {upcard} gains {gain}: {counts:?}");
            }
        }
    }
}

#[test]
fn open_cards_with_decks_that_run_out_and_decks_that_do_not() {
    let mut random = Random::seed_from_u64(5);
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
