//! The judge on the seeded game, in this process: no faulty game may pass, and no right one fail.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::Result;
use blackjack::harness::entry::{Entry, EntryFlags};
use blackjack::harness::judge::{Judge, Report, Settings, report};
use blackjack::harness::session::{Mode, Output, Program, Session, Stop};
use blackjack::text::io::Status;
use blackjack::text::wording::Strictness;
use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use crate::seeded::fault::{FAULTS, Fault};
use crate::seeded::style::Style;
use crate::seeded::{Game, Wants};

struct Seeded {
    style: Style,
    fault: Option<Fault>,
    next_seed: AtomicU64,
}

struct Launch<'a>(Game<'a>);

impl Program for Seeded {
    fn launch(&self, _: Mode) -> Result<Box<dyn Session + '_>> {
        let seed = self.next_seed.fetch_add(1000, Ordering::Relaxed);
        Ok(Box::new(Launch(Game::launch(&self.style, self.fault, seed))))
    }

    fn at_once(&self) -> usize {
        1
    }
}

impl Session for Launch<'_> {
    fn next(&mut self, reply: Option<&str>) -> Result<Output> {
        let Self(game) = self;
        reply.inspect(|reply| game.reply(reply));
        let stop = match game.wants {
            Wants::Exit(code) => Stop::Exited(ExitStatus::from_raw(code << 8)),
            _ => Stop::Waits,
        };
        Ok(Output { text: std::mem::take(&mut game.text), stop, error: String::new() })
    }

    fn ends_with_its_input(&mut self) -> Result<bool> {
        Ok(true)
    }
}

fn judge(seed: u64, fault: Option<Fault>, rounds: Option<u64>) -> (Report, String) {
    let mut style = Style::of(seed);
    fault.inspect(|fault| fault.make_visible(&mut style));
    let entry = Entry::new(EntryFlags::default(), None, Vec::new()).unwrap();
    let (timeout, strictness) = (Duration::MAX, Strictness::Lenient);
    let settings = Settings { rounds, timeout, strictness, save: None, shows_progress: false };
    let program = Seeded { style, fault, next_seed: (seed << 40).into() };
    let report = Judge::new(&entry, settings).unwrap().play(&program).unwrap();
    let text =
        format!("seed {seed}, {fault:?}: {}", report::with_size(&entry, &report, strictness));
    (report, text)
}

/// Returns the share of the games that got a verdict. None may get a false one.
fn share_decided(games: &[(u64, Option<Fault>)], rounds: Option<u64>) -> f64 {
    let status = |&(seed, fault): &(u64, Option<Fault>)| {
        let (report, text) = judge(seed, fault, rounds);
        let due = if fault.is_some() { Status::Differs } else { Status::Fine };
        if report.status() != due {
            println!("{}{text}", if report.status() == Status::BadInput { "" } else { "FALSE: " });
        }
        (report.status() == due, report.status() == Status::BadInput)
    };
    let statuses: Vec<_> = games.par_iter().with_max_len(1).map(status).collect();
    assert!(statuses.iter().all(|&(is_right, is_open)| is_right || is_open), "see FALSE above");
    let right = statuses.iter().filter(|(is_right, _)| *is_right).count();
    println!("{right} of {} games got their verdict", games.len());
    right as f64 / games.len() as f64
}

#[test]
fn right_games_show_no_fault() {
    let games = (0..24).map(|seed| (seed, None)).collect_vec();
    assert!(share_decided(&games, Some(500)) >= 0.95);
}

#[test]
fn a_right_game_passes_with_its_reading_named() {
    for seed in [1, 2] {
        let ((report, text), style) = (judge(seed, None, None), Style::of(seed));
        assert!(report.failure.is_none() && report.is_decided(), "{text}");
        assert!(text.replace('\n', " ").contains(&format!("stays on {}", style.dealer_stays_on)));
        assert_eq!(report.shoe.is_carried(), Some(style.carries_shoe), "{text}");
    }
}

#[test]
fn each_fault_fails_in_some_dialogue() {
    let games = (100..).zip(FAULTS.iter().copied().map(Some)).collect_vec();
    assert!(share_decided(&games, None) >= 0.9);
}

#[test]
fn a_remark_in_the_last_line_does_not_hide_a_wrong_result() {
    let (report, text) = judge(1005, Some(Fault::BlackjackTies21), Some(5000));
    assert!(report.status() != Status::Fine, "{text}");
}

#[test]
#[ignore = "takes minutes, even with --release"]
fn the_same_in_200_dialogues_with_every_fault() {
    let number = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let seeds = (number("FIRST_SEED", 1000)..).take(number("DIALOGUES", 200) as usize);
    let right = seeds.clone().map(|seed| (seed, None)).collect_vec();
    let faulty = iproduct!(seeds, FAULTS.iter().copied().map(Some)).collect_vec();
    let shares = [right, faulty].map(|games| share_decided(&games, None));
    assert!(shares[0] >= 0.95 && shares[1] >= 0.9, "{shares:?}");
}
