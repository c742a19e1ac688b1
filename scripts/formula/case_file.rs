//! Puzzles from a file, for an entry's other formulas.
//!
//! The first line names the variables. A line that starts with `#` begins an encoding and names
//! it. Any other holds a case: each variable's value, then the least and the most value wanted.

use anyhow::{Context, Result, ensure};

use crate::puzzle::{Case, Puzzle};

pub fn read(text: &str) -> Result<(Vec<String>, Vec<Puzzle>)> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let (_, header) = lines.next().context("it is empty")?;
    let names: Vec<String> = header.split_whitespace().map(String::from).collect();

    let mut encodings = vec![("as given", Vec::new())];
    for (number, line) in lines {
        match line.strip_prefix('#') {
            Some(name) => encodings.push((name.trim(), Vec::new())),
            None => {
                let case = case(line, names.len()).with_context(|| format!("line {number}"))?;
                encodings.last_mut().expect("it starts with one").1.push(case);
            }
        }
    }
    let encodings = encodings.into_iter().filter(|(_, cases)| !cases.is_empty());
    let puzzles =
        encodings.filter_map(|(name, cases)| Puzzle::new(name.escape_debug().to_string(), cases));
    Ok((names, puzzles.collect()))
}

fn case(line: &str, variables: usize) -> Result<Case> {
    let number = |word: &str| word.parse().with_context(|| format!("{word:?} is not a number"));
    let mut numbers: Vec<i64> = line.split_whitespace().map(number).collect::<Result<_>>()?;
    ensure!(numbers.len() == variables + 2, "expected {} numbers", variables + 2);
    let wanted = numbers.split_off(variables);
    ensure!(wanted[0] <= wanted[1], "the least value wanted is above the most");
    Ok(Case { variables: numbers, wanted: wanted[0]..=wanted[1] })
}
