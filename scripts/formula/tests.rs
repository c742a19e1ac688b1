use std::cell::Cell;
use std::process::Command;

use blackjack::game::Rules;
use itertools::Itertools;
use rand::{RngExt, SeedableRng};

use crate::batch::{Batch, LANES};
use crate::card::CardSearch;
use crate::changes::{Changes, Random};
use crate::formula::{Formula, MOST_NODES};
use crate::language::Language::{self, C, Python, Rust};
use crate::language::Notation;
use crate::parse::parse;
use crate::puzzle::{Case, Puzzle};
use crate::search::{Search, Settings};
use crate::table::{FACTS, Question};
use crate::{case_file, parse_start, table};

fn notation(language: Language) -> Notation {
    Notation { language, names: ["p", "d", "h[0]"].map(String::from).into() }
}

fn rust(text: &str) -> Formula {
    parse(text, &notation(Rust)).unwrap()
}

fn settings<'a>(notation: &'a Notation, is_over: &'a dyn Fn() -> bool) -> Settings<'a> {
    Settings { notation, condition: false, start: None, seed: 3, stages: 100, is_over }
}

fn after_stages(most: u32) -> impl Fn() -> bool {
    let stages = Cell::new(0);
    move || stages.replace(stages.get() + 1) > most
}

fn random_formulas(language: Language) -> impl Iterator<Item = Formula> {
    [false, true].into_iter().flat_map(move |condition| {
        let notation = notation(language);
        let mut changes = Changes::new(&notation, condition, 3);
        (0..1500).map(move |_| {
            let start = changes.start();
            (0..25).fold(start, |formula, _| changes.one_or_two(&formula).unwrap_or(formula))
        })
    })
}

fn stay_puzzles(rules: Rules, definitions: &[&str], offset: i64) -> Vec<Puzzle> {
    let facts = Notation { language: Rust, names: FACTS.map(String::from).into() };
    let variables: Vec<_> = definitions.iter().map(|text| parse(text, &facts).unwrap()).collect();
    table::puzzles(Rust, rules, Question::Stay, &variables, &[offset]).unwrap()
}

#[test]
fn a_formula_reads_back_from_its_text_and_knows_its_length() {
    for notation in &[Rust, C, Python].map(notation) {
        for formula in random_formulas(notation.language) {
            let text = formula.text(notation);
            assert_eq!(parse(&text, notation).unwrap().nodes(), formula.nodes(), "{text}");
            assert_eq!(formula.bytes(notation), text.len(), "{text}");
        }
    }
}

#[test]
fn each_language_gives_a_formula_the_value_that_we_do() {
    let rust = "fn main(){for(p,d,h)in[(47usize,5usize,[12usize])]{@}}";
    let c = "#include <stdio.h>\nint main(void){int p=47,d=5,h[]={12};@}";
    for (language, file, program, line, command) in [
        (Rust, "a.rs", rust, "println!(\"{}\",(@)as usize);", "rustc -Awarnings a.rs && ./a"),
        (C, "a.c", c, "printf(\"%d\\n\",@);", "cc -w a.c && ./a.out"),
        (Python, "a.py", "p,d,h=47,5,[12]\n@", "print(int(@))", "python3 a.py"),
    ] {
        let notation = notation(language);
        let with_value =
            |it: Formula| Some((it.text(&notation), it.value(language, &[47, 5, 12])?));
        // Rust takes numbers alone for `i32`.
        let is_typed = |text: &str| language != Rust || !text.contains(['<', '>']);
        let cases = random_formulas(language).filter_map(with_value).filter(|it| is_typed(&it.0));
        let cases = cases.collect_vec();
        assert!(cases.len() > 300 && (language == Rust || cases.iter().any(|it| it.1 < 0)));

        let folder = tempfile::TempDir::new().unwrap();
        let lines = cases.iter().map(|(text, _)| line.replace('@', text)).join("\n");
        std::fs::write(folder.path().join(file), program.replace('@', &lines)).unwrap();
        let ran = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
        for (printed, (text, value)) in str::from_utf8(&ran.stdout).unwrap().lines().zip_eq(cases) {
            assert_eq!(printed, value.to_string(), "{language:?}: {text}");
        }
    }
}

#[test]
#[allow(clippy::precedence)]
fn operators_bind_as_they_do_in_rust() {
    let (p, d) = (47, 53);
    let formula = rust("p|d^p*3&900-d%7-p/2>>1<<d/20+1");
    let in_rust = p | d ^ p * 3 & 900 - d % 7 - p / 2 >> 1 << d / 20 + 1;
    assert_eq!(formula.value(Rust, &[p, d, 0]), Some(in_rust));
}

#[test]
fn what_would_panic_in_a_debug_build_has_no_value() {
    for text in ["p-d", "d/h[0]", "d%h[0]", "p>>d+p", "p<<63"] {
        assert_eq!(rust(text).value(Rust, &[47, 53, 0]), None, "{text}");
    }
}

#[test]
fn a_batch_agrees_with_exact_arithmetic() {
    let (mut random, mut stack) = (Random::seed_from_u64(2), [[0.0; LANES]; MOST_NODES]);
    let (mut with_a_value, mut accepted) = (0, 0);
    let in_each = |language| random_formulas(language).map(move |formula| (language, formula));
    for (language, formula) in [Rust, C, Python].into_iter().flat_map(in_each) {
        let variables: Vec<i64> = (0..3).map(|_| random.random_range(0..64)).collect();
        let value = formula.value(language, &variables);
        let mut accepts = |wanted| {
            let case = Case { variables: variables.clone(), wanted };
            Batch::new(language, &[&case]).errors(&formula, &mut stack)[0] == 0.0
        };
        let Some(value) = value else { continue };
        assert!(!accepts(value + 1..=i64::MAX), "{}", formula.text(&notation(language)));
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
    let solves = |text| puzzles[0].is_solved_by(Rust, &rust(text));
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
    let notation = Notation { language: Rust, names };
    let search = || {
        let (is_over, mut texts) = (after_stages(1200), Vec::new());
        let found = &mut |_: &Puzzle, formula: &Formula| texts.push(formula.text(&notation));
        Search { settings: settings(&notation, &is_over), puzzles: &puzzles, found }.run();
        texts
    };
    let texts = search();
    assert_eq!(texts.last().unwrap(), "p%7/3");
    assert_eq!(search(), texts);
}

#[test]
fn a_condition_is_shortened_from_its_start() {
    let rows = (0..40).map(|p| format!("{p} {0} {0}\n", u8::from(p % 7 > 3)));
    let (names, puzzles) = case_file::read(&format!("p\n{}", rows.collect::<String>())).unwrap();
    let (notation, is_over) = (Notation { language: Rust, names }, after_stages(100));
    assert!(parse_start("p%7", &notation, true).is_err());
    assert!(parse_start("p%7>3", &notation, false).is_err());
    let start = parse_start("p%7+20>23", &notation, true).ok();
    let settings = Settings { condition: true, start, ..settings(&notation, &is_over) };
    let mut texts = Vec::new();
    let found = &mut |_: &Puzzle, formula: &Formula| texts.push(formula.text(&notation));
    Search { settings, puzzles: &puzzles, found }.run();
    assert_eq!([&texts[0], texts.last().unwrap()], ["23<p%7+20", "3<p%7"]);
}

#[test]
fn a_card_is_found_together_with_its_range() {
    let notation = Notation { language: Rust, names: vec!["c".to_owned()] };
    let (is_over, mut cards) = (after_stages(20), Vec::new());
    let start = parse("405%c%10+2", &notation).ok();
    let settings = Settings { start, stages: 1, ..settings(&notation, &is_over) };
    let found = &mut |start, formula: &Formula| cards.push((start, formula.text(&notation)));
    let (values, starts) = ([2, 3, 4, 5, 6, 7, 8, 9, 10, 11], &(200..215).collect_vec());
    CardSearch { settings, values, starts, found }.run();
    assert_eq!(cards.last(), Some(&(209, "408%c%10+2".to_owned())));
}

#[test]
fn a_bad_case_is_refused_by_its_line() {
    let error = case_file::read("p d\n1 2 0 0\n\n1 x 0 0\n").err().unwrap();
    assert!(format!("{error:#}").starts_with("line 4: \"x\" is not a number"), "{error:#}");
}
