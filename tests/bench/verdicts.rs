//! How long the judge takes to a verdict, beside a bare loop that only starts the same program.

use std::path::Path;
use std::process::{Command, Stdio};

use blackjack::harness::entry::{Language, Prepared, SourceFile};
use blackjack::harness::launch::Guard;
use rayon::prelude::*;

use crate::{REFERENCE, time};

const ONE_ROUND: [&str; 6] = [
    "tests/answers/07.c",
    "golf/terse.rs",
    "tests/answers/04.pl",
    "tests/answers/01.py",
    "tests/answers/arrays.rb",
    "tests/answers/06.js",
];
const LONG_GAME: [&str; 5] = [
    "tests/answers/08.c",
    "golf/main.rs",
    "tests/answers/05.pl",
    "tests/answers/02.py",
    "tests/answers/readline.js",
];
/// Node cannot be forked, and would take several minutes to a pass.
const FOR_NODE: [&str; 2] = ["--rounds", "2000"];
const BARE_LAUNCHES: u32 = 400;

pub fn measure() {
    println!("check, to a pass");
    let is_here = |file: &&&str| Language::of(file.as_ref()).is_some_and(is_installed);
    for file in LONG_GAME.iter().filter(is_here) {
        let (seconds, rounds) = check(file, &[]);
        println!("  {file:26} {seconds:5.1} s for {rounds} rounds of one long game");
    }
    for file in ONE_ROUND.iter().filter(is_here) {
        let flags: &[&str] = if file.ends_with(".js") { &FOR_NODE } else { &[] };
        let (before, (seconds, rounds), after) =
            (bare_rate(file), check(file, flags), bare_rate(file));
        let ratio = rounds as f64 / seconds / before.midpoint(after);
        println!("  {file:26} {seconds:5.1} s for {rounds} launches, {ratio:.2} of the bare loop");
    }
    println!();
}

fn is_installed(language: &Language) -> bool {
    which::which(language.program()).is_ok()
}

/// The seconds of the whole process, learning and compiling included, and the rounds that it took.
fn check(file: &str, flags: &[&str]) -> (f64, u64) {
    let start = std::time::Instant::now();
    let output = Command::new(REFERENCE).args(["check", "--json", file]).args(flags).output();
    let report: serde_json::Value =
        serde_json::from_slice(&output.expect("it starts").stdout).expect("it prints JSON");
    assert!(report["reason"].is_null(), "{file}: {}", report["reason"]);
    (start.elapsed().as_secs_f64(), report["rounds"].as_u64().expect("it is a number"))
}

/// Launches a second, on all cores, with no terminal and no replies.
fn bare_rate(file: &str) -> f64 {
    let prepared = Guard::around(|guard| SourceFile::read(Path::new(file))?.prepare(guard));
    let Ok(Prepared::Runs(entry)) = prepared else { panic!("{file} does not run") };
    let start = |_| {
        let mut command = Command::new(&entry.command[0]);
        command.args(&entry.command[1..]).env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::null()).output().expect("it starts");
    };
    f64::from(BARE_LAUNCHES) / time(1, || (0..BARE_LAUNCHES).into_par_iter().for_each(start)).median
}
