//! `scripts/find-formula`: searches for a short expression that gives a table.

mod batch;
mod case_file;
mod changes;
mod formula;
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
use blackjack::game::Rules;
use clap::Parser;

use crate::formula::Formula;
use crate::parse::parse;
use crate::puzzle::Puzzle;
use crate::search::Search;
use crate::table::{FACTS, Question};

const MOST_VARIABLES: usize = 16;

/// Search for a short Rust expression that gives the solver's table
///
/// Each formula is checked on every cell that a game can reach. The shortest goes to stdout, and
/// those on the way to stderr. A seed repeats a search, as far as the time allows.
#[derive(Parser)]
#[command(
    name = "scripts/find-formula",
    after_help = "\
Example:
  scripts/find-formula --rules literal --let p=total+offset --let d=upcard+offset --offsets 10,18"
)]
struct Arguments {
    /// Whose table
    #[arg(long, default_value = "standard", value_parser = ["standard", "literal", "extra"])]
    rules: String,
    /// What the formula tells
    #[arg(long, value_enum, default_value = "stay")]
    question: Question,
    /// A variable that the entry has, in terms of total, soft (0 or 1), upcard, last (the card
    /// dealt last), moves (how many are legal) and offset
    #[arg(long = "let", value_name = "NAME=FORMULA", required_unless_present = "cases")]
    variables: Vec<String>,
    /// The values of offset to search among
    #[arg(long, value_delimiter = ',', default_value = "0")]
    offsets: Vec<u64>,
    /// Take the cases from a file, in place of the table: a line of names, then a line a case
    /// with their values and the least and most value wanted. `# NAME` begins another encoding
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rules", "question", "variables", "offsets"])]
    cases: Option<PathBuf>,
    /// Search for a comparison, true as 1 and false as 0, in place of an index
    #[arg(long, conflicts_with = "start")]
    condition: bool,
    /// Begin each walk from this formula
    #[arg(long, value_name = "FORMULA")]
    start: Option<String>,
    /// The length of a walk, in stages of 2,000 steps. Each walk keeps to one offset and order, so
    /// shorter ones try more of them
    #[arg(long, default_value_t = 8000, value_parser = clap::value_parser!(u32).range(1..))]
    stages: u32,
    /// Seed the search
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long to search
    #[arg(long, default_value_t = 60)]
    seconds: u64,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(Some(best)) => {
            println!("{best}");
            ExitCode::SUCCESS
        }
        Ok(None) => {
            eprintln!("found no formula in that time");
            ExitCode::from(1)
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<Option<String>> {
    let (names, puzzles) = puzzles(arguments)?;
    ensure!(names.len() <= MOST_VARIABLES, "the limit is {MOST_VARIABLES} variables");
    ensure!(!puzzles.is_empty(), "under no encoding do the variables tell the cases apart");
    let start = arguments.start.as_ref().map(|text| parse(text, &names)).transpose();
    let start = start.context("--start")?;

    let (began, mut best) = (Instant::now(), None);
    let mut found = |puzzle: &Puzzle, formula: &Formula| {
        let (text, cases) = (formula.text(&names), puzzle.cases.len());
        let line =
            format!("{text}  ({} bytes; {}; {cases} cases checked)", text.len(), puzzle.encoding);
        eprintln!("{:>5} s  {line}", began.elapsed().as_secs());
        best = Some(line);
    };
    let is_over = &|| began.elapsed().as_secs() >= arguments.seconds;
    let Arguments { seed, stages, condition, .. } = *arguments;
    Search {
        puzzles: &puzzles,
        names: &names,
        condition,
        start,
        seed,
        stages,
        is_over,
        found: &mut found,
    }
    .run();
    Ok(best)
}

fn puzzles(arguments: &Arguments) -> Result<(Vec<String>, Vec<Puzzle>)> {
    if let Some(path) = &arguments.cases {
        let read = || case_file::read(&std::fs::read_to_string(path)?);
        return read().with_context(|| format!("--cases {path:?}"));
    }
    let facts = FACTS.map(String::from);
    let define = |text: &String| {
        let (name, formula) = text.split_once('=').context("expected NAME=FORMULA")?;
        Ok((name.trim().to_owned(), parse(formula, &facts)?))
    };
    let defined: Result<(Vec<String>, Vec<Formula>)> =
        arguments.variables.iter().map(define).collect();
    let (names, variables) = defined.context("--let")?;
    let rules = match arguments.rules.as_str() {
        "literal" => Rules::LITERAL,
        "extra" => Rules::EXTRA,
        _ => Rules::STANDARD,
    };
    Ok((names, table::puzzles(rules, arguments.question, &variables, &arguments.offsets)?))
}
