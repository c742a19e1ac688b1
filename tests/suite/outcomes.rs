//! `edge --outcomes`, `edge --compare` and `advise --dealer-odds`.

use std::collections::BTreeMap;

use blackjack::game::{Card, EarlySurrender, Need, Round, Rules, Shoe};
use blackjack::solver::{Code, Row, Solver, Table};
use itertools::Itertools;
use serde_json::Value;

use crate::support::{assert_has, assert_near, read, reference, rows};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn deviation(chances: &[(f64, f64)]) -> f64 {
    let moment = |power| chances.iter().map(|it| it.0.powi(power) * it.1).sum::<f64>();
    (moment(2) - moment(1).powi(2)).sqrt()
}

#[test]
fn the_figures_are_met() {
    meet_figures(|flags| flags == "--decks 1" || flags.contains("--max-hands"));
}

#[test]
#[ignore = "each takes seconds in a debug build"]
fn all_the_figures_are_met() {
    meet_figures(|_| true);
}

fn meet_figures(is_wanted: fn(&str) -> bool) {
    let table = read("tests/data/charts/casino.tsv")
        + &["hard 4", "soft 12"].map(|row| format!("{row}{}\n", "\tH".repeat(10))).concat();
    for (flags, rows) in &rows::<3>("figures/outcomes.tsv")
        .into_iter()
        .filter(|row| is_wanted(&row[0]))
        .chunk_by(|row| row[0].clone())
    {
        let expected: Vec<(f64, f64)> =
            rows.map(|it| (it[1].parse().unwrap(), it[2].parse().unwrap())).collect();
        let edge =
            reference(&format!("edge --rules casino --outcomes --json --table - {flags}"), &table)
                .json();
        assert!(
            (number(&edge["standard_deviation"]) - deviation(&expected)).abs() < 1e-9,
            "{flags}"
        );
        let Some(outcomes) = edge["outcomes"].as_array() else {
            assert_has(&flags, "--max-hands");
            continue;
        };
        for (found, (profit, chance)) in outcomes.iter().zip_eq(expected) {
            assert_near(number(&found["profit"]), profit, &flags);
            assert_near(number(&found["chance"]), chance, &flags);
        }
        assert_near(["win", "tie", "loss"].iter().map(|&it| number(&edge[it])).sum(), 1.0, flags);
    }
}

/// Deals every round, and tallies its profit in tenths.
fn deal_all(round: Round, shoe: Shoe, table: &Table, chance: f64, tally: &mut BTreeMap<i64, f64>) {
    match round.need() {
        Need::Nothing => {
            *tally.entry((round.profit() * 10.0).round() as i64).or_default() += chance
        }
        Need::Decision(it) => {
            deal_all(round.decided(table.suggest(it)), shoe, table, chance, tally)
        }
        Need::Card(_) => {
            for card in Card::ALL.into_iter().filter(|&card| shoe.count(card) > 0) {
                let chance = chance * f64::from(shoe.count(card)) / f64::from(shoe.size());
                deal_all(round.dealt(card), shoe.without(&[card]).unwrap(), table, chance, tally);
            }
        }
    }
}

#[test]
fn they_agree_with_dealing_every_round() {
    let (casino, shoe) =
        (Rules::CASINO, Shoe::from_counts([3, 0, 0, 0, 0, 2, 0, 7, 0, 14]).unwrap());
    let early = casino.with_early_surrender(EarlySurrender::Ten).and_then(Rules::with_surrender);
    let european = casino
        .with_no_hole_card()
        .and_then(|it| it.with_max_hands(3))
        .and_then(Rules::with_resplit_aces);
    let others = [early, european, casino.with_hit_split_aces(), casino.with_max_hands(4)]
        .map(Result::unwrap);
    for rules in [Rules::STANDARD, Rules::LITERAL, Rules::EXTRA].into_iter().chain(others) {
        let (solver, mut tally) = (Solver::new(rules, shoe).unwrap(), BTreeMap::new());
        let mut table = solver.table();
        for upcard in Card::ALL.into_iter().filter(|_| rules.max_hands() > 1) {
            table.set(Row::Pair(Card::ALL[6]), upcard, Code::Split).unwrap();
        }
        deal_all(Round::new(rules), shoe, &table, 1.0, &mut tally);
        let expected =
            tally.into_iter().map(|(tenths, chance)| (tenths as f64 / 10.0, chance)).collect_vec();
        let outcomes = solver.outcomes(&table);
        assert_near(outcomes.standard_deviation, deviation(&expected), rules);
        assert_eq!(outcomes.chances.is_some(), rules.max_hands() <= 2);
        for (found, expected) in outcomes.chances.iter().flat_map(|it| it.iter().zip_eq(&expected))
        {
            assert_eq!(found.0, expected.0);
            assert_near(found.1, expected.1, rules);
        }
    }
}

#[test]
fn the_dealers_odds_are_met() {
    for [flags, hand, dealer, chances @ ..] in rows::<10>("figures/dealer.tsv") {
        let asked = format!(
            "advise --rules casino --dealer-odds --json --hand {hand} --dealer {dealer} {flags}"
        );
        let advice = reference(&asked, "").json();
        for (finish, chance) in
            ["17", "18", "19", "20", "21", "bust", "blackjack"].into_iter().zip(chances)
        {
            assert_near(number(&advice["dealer"][finish]), chance.parse().unwrap(), &asked);
        }
    }
}

#[test]
fn each_change_is_worth_what_its_flag_gives() {
    let edge = |flags: &str| {
        reference(&format!("edge --rules casino --decks 6 --json {flags}"), "").json()
    };
    let compared = edge("--h17 --compare");
    let change =
        |name: &str| compared["changes"].as_array().unwrap().iter().find(|it| it["change"] == name);
    for (name, flags) in [
        ("dealer stays on soft 17", ""),
        ("late surrender", "--h17 --ls"),
        ("no hole card", "--h17 --enhc"),
    ] {
        let gain = number(&edge(flags)["table"]) - number(&compared["table"]);
        assert_near(number(&change(name).unwrap()["gain"]), gain, name);
    }
    assert_eq!(["6 decks", "dealer hits soft 17", "resplit aces"].map(change), [None; 3]);
}
