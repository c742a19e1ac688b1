//! The CPU time of whole processes, against that of a baseline for the same work.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use wait4::Wait4;

use crate::REFERENCE;

const SHOES: usize = 200;
const CARDS_LEFT: usize = 200;
/// The commands take turns, so that a change in the machine's load falls on them all.
const TURNS: usize = 31;
const RUNS_A_TURN: usize = 5;

pub fn compare() {
    let mut shoes = tempfile::NamedTempFile::new().expect("there is room for a file");
    shoes.write_all(random_shoes().as_bytes()).expect("there is room for a file");
    let batch = ["--shoes", shoes.path().to_str().expect("the path is text")];
    let baseline = std::env::var("BASELINE").unwrap_or(REFERENCE.to_owned());
    println!("CPU time of edge --rules casino, against {baseline}");
    let (plain, four_hands): (&[&str], &[&str]) = (&[], &["--max-hands", "4"]);
    for (name, flags, (other, its_flags), runs, shoes) in [
        ("the whole process", plain, (&baseline[..], plain), RUNS_A_TURN, 1),
        ("with --max-hands 4", four_hands, (&baseline, four_hands), RUNS_A_TURN, 1),
        ("one shoe of a batch", &batch, (&baseline, &batch), 1, SHOES),
        ("--outcomes, against edge", &["--outcomes"], (REFERENCE, plain), 2, 1),
    ] {
        let turn = |_| [milliseconds(REFERENCE, flags, runs), milliseconds(other, its_flags, runs)];
        let turns = (0..TURNS).map(turn).collect_vec();
        let median = |of: fn(&[f64; 2]) -> f64| {
            turns.iter().map(of).sorted_by(f64::total_cmp).collect_vec()[TURNS / 2]
        };
        let (time, ratio) = (median(|it| it[0]) / shoes as f64, median(|it| it[0] / it[1]));
        println!("  {name:25} {time:6.2} ms, {ratio:.2} times as long");
    }
    println!();
}

/// The mean of `runs`, in user and system time on all threads.
fn milliseconds(program: &str, flags: &[&str], runs: usize) -> f64 {
    let run = |_| {
        let mut edge = Command::new(program);
        edge.args(["edge", "--rules", "casino"]).args(flags).stdout(Stdio::null());
        let ended = edge.spawn().and_then(|mut child| child.wait4()).expect("it starts");
        assert!(ended.status.success());
        (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1e3
    };
    (0..runs).map(run).sum::<f64>() / runs as f64
}

/// What is left of five decks, a line each.
fn random_shoes() -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let shoe = |_| {
        let mut counts = [0; 10];
        sample(&mut random, 260, CARDS_LEFT)
            .into_iter()
            .for_each(|card| counts[(card % 13).min(9)] += 1);
        counts.iter().join(",") + "\n"
    };
    (0..SHOES).map(shoe).collect()
}
