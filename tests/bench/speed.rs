//! `cargo bench`: each piece of work beside a baseline in the same run.
//!
//! The baselines are the tests' plain solver, and any older `reference` that `BASELINE` names.

#[expect(dead_code, reason = "only the tests play the prompt game")]
#[path = "../plain/mod.rs"]
mod plain;

#[cfg(unix)]
mod commands;
#[cfg(unix)]
mod cpu_time;
#[cfg(unix)]
mod verdicts;

use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use blackjack::game::{Card, Rules, Shoe};
use blackjack::solver::{OpenCards, Solver};
use plain::house::{Game, House};

const REFERENCE: &str = env!("CARGO_BIN_EXE_reference");

/// `cargo bench -- NAME` runs one part.
fn main() {
    println!("Median times, with the fastest run in brackets.\n");
    let parts: &[(&str, fn())] = &[
        ("solver", solver),
        #[cfg(unix)]
        ("commands", commands::measure),
        #[cfg(unix)]
        ("verdicts", verdicts::measure),
    ];
    let named: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for (name, measure) in parts {
        if named.is_empty() || named.iter().any(|it| it == name) {
            measure();
        }
    }
}

fn solver() {
    casino_edge();
    #[cfg(unix)]
    cpu_time::compare();
    open_cards();
    for rules in ["standard", "literal", "extra"] {
        println!(
            "play --rules {rules}, to its first prompt: {}",
            time(101, || first_prompt(rules))
        );
    }
}

fn casino_edge() {
    let solver = time(101, || {
        Solver::new(Rules::CASINO, black_box(Shoe::FIVE_DECKS)).expect("five decks do").edge()
    });
    // The peak only ever rises, so it is read before the plain solver runs.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let process = time(101, || run(&["edge", "--rules", "casino", "--decks", "5"]));
    let shoe = [20, 20, 20, 20, 20, 20, 20, 20, 20, 80];
    let plain = time(3, || plain::round::edge(House::usual(Game::Casino), black_box(shoe)));

    println!("edge --rules casino --decks 5");
    println!("  whole process  {process}");
    println!("  solver alone   {solver}, peak memory {}", peak.unwrap_or("unknown").trim());
    println!("  plain solver   {plain}");
    println!("  the process is {:.0} times as fast\n", plain.median / process.median);
}

/// Every way to deal four cards from A, 2 and 3, with the other 48 left.
fn open_cards() {
    let hands = [[0, 0], [0, 1], [0, 2], [1, 1], [1, 2], [2, 2]];
    let card = |rank: usize| Card::ALL[(rank + 9) % 10];
    let mut cases = Vec::new();
    for (player, dealer) in hands.into_iter().flat_map(|one| hands.map(|other| (one, other))) {
        let mut deck = [4, 4, 4, 4, 4, 4, 4, 4, 4, 16];
        player.iter().chain(&dealer).for_each(|&rank| deck[rank] -= 1);
        let left: Vec<Card> =
            (0..10).flat_map(|rank| vec![card(rank); deck[rank] as usize]).collect();
        let case = OpenCards::new(player.map(card), dealer.map(card), &left).expect("one deck");
        let solver = time(101, || black_box(case).solve());
        let plain = time(11, || plain::open_cards::solve(player, dealer, black_box(deck)));
        cases.push((plain.median / solver.median, solver));
    }
    println!("open cards, {} cases with four low cards dealt and 48 left", cases.len());
    cases.sort_by(|a, b| a.1.median.total_cmp(&b.1.median));
    println!("  slowest case   {}", cases[cases.len() - 1].1);
    cases.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [least, middle, most] = [0, cases.len() / 2, cases.len() - 1].map(|at| cases[at].0);
    println!("  {least:.0} to {most:.0} times as fast as the plain solver, median {middle:.0}\n");
}

fn run(arguments: &[&str]) {
    let status = Command::new(REFERENCE).args(arguments).stdout(Stdio::null()).status();
    assert!(status.expect("the reference starts").success());
}

fn first_prompt(rules: &str) {
    let mut command = Command::new(REFERENCE);
    command.args(["play", "--rules", rules]).stdin(Stdio::null()).stdout(Stdio::piped());
    let mut game = command.spawn().expect("the reference starts");
    let shown = BufReader::new(game.stdout.take().expect("it was piped"));
    assert!(shown.lines().map_while(Result::ok).any(|line| line == "[h]it"));
    game.wait().expect("it ends at end of input");
}

/// In seconds.
struct Timing {
    median: f64,
    fastest: f64,
}

impl std::fmt::Display for Timing {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.2} ms ({:.2})", 1e3 * self.median, 1e3 * self.fastest)
    }
}

fn time<T>(runs: usize, work: impl Fn() -> T) -> Timing {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(once).collect();
    times.sort_by(f64::total_cmp);
    Timing { median: times[runs / 2], fastest: times[0] }
}
