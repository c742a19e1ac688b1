//! `scripts/find-formula`: searches for a short expression that gives a table.

mod batch;
mod card;
mod case_file;
mod changes;
mod formula;
mod language;
mod parse;
mod puzzle;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod weights;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use blackjack::game::RuleSet;
use blackjack::text::game_flags::rule_set;
use blackjack::text::io::{self, Status};
use clap::Parser;
use itertools::Itertools;

use crate::card::{CARDS, CardSearch};
use crate::formula::Formula;
use crate::language::{Language, Notation, Operator};
use crate::parse::parse;
use crate::puzzle::Puzzle;
use crate::search::{Search, Settings};
use crate::table::{FACTS, Question};

const MOST_VARIABLES: usize = 16;
const LARGEST_CHOICE: u16 = 9999;

/// Search for a short expression that gives the solver's table, or a card's value
///
/// Each formula is checked on every cell that a game can reach. The shortest goes to stdout, and
/// those on the way to stderr. A seed repeats a search, as far as the time allows.
#[derive(Parser)]
#[command(
    name = "scripts/find-formula",
    after_help = "\
Examples:
  scripts/find-formula --rules literal --let p=total+offset --let d=upcard+offset --offsets 10..50
  scripts/find-formula --language python --let p=total --let s=soft --let d=upcard --condition
  scripts/find-formula --card --starts 0..740"
)]
struct Arguments {
    /// The language whose operators, precedence and division to use
    #[arg(long, value_enum, default_value = "rust")]
    language: Language,
    /// Whose table
    #[arg(long, value_name = "R", default_value = "standard", value_parser = rule_set(RuleSet::GOLFED))]
    rules: RuleSet,
    /// What the formula tells
    #[arg(long, value_enum, default_value = "stay")]
    question: Question,
    /// A variable that the entry has, in terms of total, soft (0 or 1), upcard, last (the card
    /// dealt last), moves (how many are legal) and offset
    #[arg(long = "let", value_name = "NAME=FORMULA", required_unless_present_any = ["cases", "card"])]
    variables: Vec<String>,
    /// The values of offset to search among, such as 10,18 or 10..50 (both ends included)
    #[arg(long, value_name = "LIST", default_value = "0", value_parser = parse_choices)]
    offsets: Vec<Choices>,
    /// Search for a card's value from a number c, together with the 260 numbers to draw c from
    #[arg(long, conflicts_with_all = ["rules", "question", "variables", "offsets", "cases", "condition"])]
    card: bool,
    /// With --card: where those 260 numbers may start, as a list like that of --offsets
    #[arg(long, value_name = "LIST", default_value = "0..740", requires = "card", value_parser = parse_choices)]
    starts: Choices,
    /// With --card: the value to give for an ace
    #[arg(long, value_name = "N", default_value_t = 11, requires = "card")]
    ace: u8,
    /// Take the cases from a file, in place of the table: a line of names, then a line a case
    /// with their values and the least and most value wanted. `# NAME` begins another encoding
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "question", "variables", "offsets"])]
    cases: Option<PathBuf>,
    /// Search for a comparison, true as 1 and false as 0, in place of an index
    #[arg(long)]
    condition: bool,
    /// Begin each walk from this formula
    #[arg(long, value_name = "FORMULA")]
    start: Option<String>,
    /// The length of a walk, in stages of 2,000 steps. The offset, and which of the two moves is
    /// 0, are picked afresh only when a walk begins. So shorter walks try more of those choices
    #[arg(long, default_value_t = 8000, value_parser = clap::value_parser!(u32).range(1..))]
    stages: u32,
    /// Seed the search
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long to search
    #[arg(long, default_value_t = 60)]
    seconds: u64,
}

/// Numbers in rising order.
#[derive(Clone)]
struct Choices(Vec<u16>);

fn parse_choices(text: &str) -> Result<Choices> {
    let number = |text: &str| {
        let number = text.trim().parse::<u16>().ok().filter(|&number| number <= LARGEST_CHOICE);
        number.with_context(|| format!("{text:?} is not a number from 0 to {LARGEST_CHOICE}"))
    };
    let mut numbers: Vec<u16> = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once("..").unwrap_or((part, part));
        let range = number(first)?..=number(last.trim_start_matches('='))?;
        ensure!(!range.is_empty(), "{part:?} ends before it starts");
        numbers.extend(range);
    }
    Ok(Choices(numbers.into_iter().sorted().dedup().collect()))
}

fn main() -> ExitCode {
    let found = run(&Arguments::parse()).and_then(|best| match best {
        Some(best) => io::print(&format!("{best}\n")),
        None => {
            io::note("found no formula in that time");
            Ok(Status::Differs)
        }
    });
    ExitCode::from(found.unwrap_or_else(|error| io::report(&error)) as u8)
}

fn run(arguments: &Arguments) -> Result<Option<String>> {
    let Arguments { language, seed, stages, condition, ace, .. } = *arguments;
    let (names, puzzles) =
        if arguments.card { (vec!["c".to_owned()], Vec::new()) } else { puzzles(arguments)? };
    ensure!(names.len() <= MOST_VARIABLES, "the limit is {MOST_VARIABLES} variables");
    let notation = &Notation { language, names };
    let start = arguments.start.as_ref().map(|text| parse_start(text, notation, condition));
    let start = start.transpose().context("--start")?;

    let (began, mut best) = (Instant::now(), None);
    let mut report = |formula: &Formula, details: String| {
        let text = formula.text(notation);
        let line = format!("{text}  ({} bytes; {details})", text.len());
        io::note(&format!("{:>5} s  {line}", began.elapsed().as_secs()));
        best = Some(line);
    };
    let is_over = &|| began.elapsed().as_secs() >= arguments.seconds;
    let settings = Settings { notation, condition, start, seed, stages, is_over };
    if arguments.card {
        ensure!(!(2..=10).contains(&ace), "--ace: {ace} is the value of another card");
        ensure!(ace < u8::MAX, "--ace: the limit is {}", u8::MAX - 1);
        let starts = &arguments.starts.0.iter().map(|&start| start.into()).collect_vec();
        let found = &mut |start: usize, formula: &Formula| {
            report(formula, format!("c from {start} to {}", start + CARDS - 1));
        };
        CardSearch { settings, values: [2, 3, 4, 5, 6, 7, 8, 9, 10, ace], starts, found }.run();
    } else {
        ensure!(!puzzles.is_empty(), "under no encoding do the variables tell the cases apart");
        let found = &mut |puzzle: &Puzzle, formula: &Formula| {
            report(formula, format!("{}; {} cases checked", puzzle.encoding, puzzle.cases.len()));
        };
        Search { settings, puzzles: &puzzles, found }.run();
    }
    Ok(best)
}

fn parse_start(text: &str, notation: &Notation, condition: bool) -> Result<Formula> {
    let start = parse(text, notation)?;
    ensure!(start.is_comparison() || !condition, "with --condition it must compare, by < or >");
    let is_bool = start.is_comparison() && notation.language == Language::Rust;
    ensure!(condition || !is_bool, "it is a comparison, so add --condition");
    Ok(start)
}

fn puzzles(arguments: &Arguments) -> Result<(Vec<String>, Vec<Puzzle>)> {
    if let Some(path) = &arguments.cases {
        let read = || -> Result<_> {
            let (names, puzzles) = case_file::read(&std::fs::read_to_string(path)?)?;
            let mut values = puzzles.iter().flat_map(|it| &it.cases).flat_map(|it| &it.variables);
            let fits = |&value: &i64| arguments.language.apply(Operator::Add, value, 0).is_some();
            ensure!(
                values.all(fits),
                "a variable has a value that the language's type cannot hold"
            );
            Ok((names, puzzles))
        };
        return read().with_context(|| format!("--cases {path:?}"));
    }
    let language = arguments.language;
    let facts = Notation { language, names: FACTS.map(String::from).into() };
    let define = |text: &String| {
        let (name, formula) = text.split_once('=').context("expected NAME=FORMULA")?;
        Ok((name.trim().to_owned(), parse(formula, &facts)?))
    };
    let defined: Result<(Vec<String>, Vec<Formula>)> =
        arguments.variables.iter().map(define).collect();
    let (names, variables) = defined.context("--let")?;
    let offsets = arguments.offsets.iter().flat_map(|it| &it.0).map(|&it| it.into()).collect_vec();
    let Arguments { rules, question, .. } = *arguments;
    Ok((names, table::puzzles(language, rules.rules(), question, &variables, &offsets)?))
}
