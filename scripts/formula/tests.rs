use std::cell::Cell;

use blackjack::game::Rules;
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::batch::{Batch, LANES};
use crate::changes::Changes;
use crate::formula::{Formula, MOST_NODES};
use crate::parse::parse;
use crate::puzzle::{Case, Puzzle};
use crate::search::Search;
use crate::table::{FACTS, Question};
use crate::{case_file, table};

fn names() -> Vec<String> {
    ["p", "d", "h[0]"].map(String::from).into()
}

fn random_formulas() -> impl Iterator<Item = Formula> {
    let mut changes = Changes { random: SmallRng::seed_from_u64(1), variables: 3 };
    (0..5000).map(move |index| {
        let start = changes.start(index % 4 == 0);
        (0..25).fold(start, |formula, _| changes.one_or_two(&formula).unwrap_or(formula))
    })
}

fn stay_puzzles(rules: Rules, definitions: &[&str], offset: u64) -> Vec<Puzzle> {
    let facts = FACTS.map(String::from);
    let variables: Vec<_> = definitions.iter().map(|text| parse(text, &facts).unwrap()).collect();
    table::puzzles(rules, Question::Stay, &variables, &[offset]).unwrap()
}

#[test]
fn a_formula_reads_back_from_its_text_and_knows_its_length() {
    for formula in random_formulas() {
        let text = formula.text(&names());
        assert_eq!(parse(&text, &names()).unwrap().nodes(), formula.nodes(), "{text}");
        assert_eq!(formula.bytes(&names()), text.len(), "{text}");
    }
}

#[test]
#[allow(clippy::precedence)]
fn operators_bind_as_they_do_in_rust() {
    let (p, d) = (47, 53);
    let formula = parse("p|d^p*3&900-d%7-p/2>>1<<d/20+1", &names()).unwrap();
    let in_rust = p | d ^ p * 3 & 900 - d % 7 - p / 2 >> 1 << d / 20 + 1;
    assert_eq!(formula.value(&[p, d, 0]), Some(in_rust));
}

#[test]
fn what_would_panic_in_a_debug_build_has_no_value() {
    for text in ["p-d", "d/h[0]", "d%h[0]", "p>>d+p", "p<<63"] {
        assert_eq!(parse(text, &names()).unwrap().value(&[47, 53, 0]), None, "{text}");
    }
}

#[test]
fn a_batch_agrees_with_exact_arithmetic() {
    let (mut random, mut stack) = (SmallRng::seed_from_u64(2), [[0.0; LANES]; MOST_NODES]);
    let (mut with_a_value, mut accepted) = (0, 0);
    for formula in random_formulas() {
        let variables: Vec<u64> = (0..3).map(|_| random.random_range(0..64)).collect();
        let value = formula.value(&variables);
        let mut accepts = |wanted| {
            let case = Case { variables: variables.clone(), wanted };
            Batch::new(&[&case]).errors(&formula, &mut stack)[0] == 0.0
        };
        let Some(value) = value else { continue };
        assert!(!accepts(value + 1..=u64::MAX), "{}", formula.text(&names()));
        with_a_value += 1;
        accepted += u32::from(accepts(value..=value));
    }
    // The rest leave the range in which a float is exact.
    assert!(accepted * 10 > with_a_value * 8, "{accepted} of {with_a_value}");
}

#[test]
fn a_formula_is_checked_on_every_cell() {
    let hands = ["total+offset|32", "upcard+offset|32", "total+offset+32*soft"];
    let puzzles = stay_puzzles(Rules::STANDARD, &hands, 10);
    assert_eq!(puzzles[0].cases.len(), 290);
    let solves = |text| puzzles[0].is_solved_by(&parse(text, &names()).unwrap());
    assert!(solves("((94+p*6%8+d%49|32)/h[0]+p)/62"));
    assert!(!solves("((94+p*6%8+d%48|32)/h[0]+p)/62"));
}

#[test]
fn variables_that_hide_softness_make_no_puzzle() {
    assert!(stay_puzzles(Rules::STANDARD, &["total", "upcard"], 0).is_empty());
}

#[test]
fn a_search_finds_a_formula_and_a_seed_repeats_it() {
    let rows = (0..40).map(|p| format!("{p} {0} {0}\n", p % 7 / 3));
    let (names, puzzles) = case_file::read(&format!("p\n{}", rows.collect::<String>())).unwrap();
    let search = || {
        let (stages, mut texts) = (Cell::new(0), Vec::new());
        let is_over = &|| stages.replace(stages.get() + 1) > 300;
        let found = &mut |_: &Puzzle, formula: &Formula| texts.push(formula.text(&names));
        let (puzzles, names) = (&puzzles[..], &names[..]);
        Search {
            puzzles,
            names,
            condition: false,
            start: None,
            seed: 3,
            stages: 100,
            is_over,
            found,
        }
        .run();
        texts
    };
    let texts = search();
    assert_eq!(texts.last().unwrap(), "p%7/3");
    assert_eq!(search(), texts);
}

#[test]
fn a_bad_case_is_refused_by_its_line() {
    let error = case_file::read("p d\n1 2 0 0\n\n1 x 0 0\n").err().unwrap();
    assert!(format!("{error:#}").starts_with("line 4: \"x\" is not a number"), "{error:#}");
}
