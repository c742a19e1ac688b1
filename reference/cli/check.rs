use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use blackjack::game::Card;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Map, Value, json};

use super::rules::{GameName, flag_value};
use super::{Status, io};
use crate::harness::difference::Difference;
use crate::harness::judge::{Finding, Interrupted, Report, Trial, USUAL_ROUNDS, judge};
use crate::text::numbers::counted;

const LONGEST_TIMEOUT: f64 = 86_400.0;
/// JSON lists them all.
const MOST_UNSEEN_LISTED: usize = 30;

/// Judge an entry in any language: play it, and test its text, its shoe and its ending
#[derive(clap::Args)]
#[command(after_help = "\
The entry runs with your rights: the judge is not a sandbox.

Examples:
  reference check -- python3 entry.py
  reference check --rules extra --rounds 8000 --save game.txt -- golf-extra")]
pub struct Check {
    /// The rule set that the entry follows
    #[arg(long, value_name = "R", default_value = "standard")]
    rules: GameName,
    /// Rounds to play [default: 50000, and up to 400000 while cells of the table are unseen]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// The longest wait for the next prompt
    #[arg(long, value_name = "SECONDS", default_value = "5", allow_negative_numbers = true,
        value_parser = parse_timeout)]
    timeout: Duration,
    /// Save the game as a transcript, up to the end or the failure
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// The entry and its arguments, run with no shell
    #[arg(value_name = "COMMAND", required = true, last = true)]
    command: Vec<OsString>,
}

fn parse_timeout(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_TIMEOUT);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| anyhow!("give a number of seconds above 0 and at most {LONGEST_TIMEOUT}"))
}

impl Check {
    pub fn run(self) -> Result<Status> {
        let game = self.rules.game()?;
        let (rounds, timeout, save) = (self.rounds, self.timeout, self.save.clone());
        let trial = Trial { game: &game, command: &self.command, rounds, timeout, save };

        let planned = rounds.unwrap_or(USUAL_ROUNDS);
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds {msg}")?;
        let bar = ProgressBar::new(planned).with_style(style);
        let judged = judge(&trial, &|played| {
            if played > planned {
                bar.set_length(played);
                bar.set_message("(looking for the last cells)");
            }
            bar.set_position(played);
        });
        bar.finish_and_clear();
        if let Err(error) = &judged
            && let Some(&Interrupted(signal)) = error.downcast_ref()
        {
            signal_hook::low_level::emulate_default_handler(signal)?;
        }

        let report = judged?;
        io::print(&if self.json {
            format!("{}\n", self.json(&report))
        } else {
            self.text(&report)
        })?;
        Ok(if report.failure.is_some() { Status::Differs } else { Status::Fine })
    }

    fn replay(&self, difference: &Difference) -> Option<String> {
        let cards: Vec<String> = difference.cards.iter().map(Card::to_string).collect();
        let rules = flag_value(self.rules);
        (!cards.is_empty())
            .then(|| format!("reference play --rules {rules} --cards {}", cards.join(",")))
    }

    fn text(&self, report: &Report) -> String {
        let rounds = counted(report.rounds, "round");
        let Some(failure) = &report.failure else {
            let short = report.shoe.iter().any(|(_, finding)| *finding == Finding::TooLittleData);
            let gaps = match (report.coverage.is_whole(), short) {
                (true, false) => "",
                (true, true) => ", but with too little data for some tests",
                (false, false) => ", but with cells unseen",
                (false, true) => ", but with cells unseen and too little data for some tests",
            };
            return format!("pass: {rounds}{gaps}\n{}", findings(report));
        };
        let (verdict, reason) = (failure.verdict, &failure.reason);
        let Some((round, difference)) = &failure.round else {
            let after =
                if report.rounds > 0 { format!(" (after {rounds})") } else { String::new() };
            return format!("{verdict}: {reason}{after}\n");
        };
        let mut text = format!("{verdict}: round {round}: {reason}\n");
        text += &io::coloured_diff(&difference.unified("entry"));
        if let Some(command) = self.replay(difference) {
            text += &match difference.replies.join(" ").as_str() {
                "" => format!("To replay the round:\n  {command}\n"),
                replies => format!("To replay the round, reply {replies} to:\n  {command}\n"),
            };
        }
        text
    }

    fn json(&self, report: &Report) -> Value {
        let unseen: Vec<String> =
            report.coverage.unseen().iter().map(|it| it.to_string()).collect();
        let shoe =
            report.shoe.iter().map(|(test, found)| (test.to_string(), json!(found.to_string())));
        let failure = report.failure.as_ref();
        let round = failure.and_then(|failure| failure.round.as_ref());
        json!({
            "verdict": failure.map_or("pass".to_owned(), |failure| failure.verdict.to_string()),
            "reason": failure.map(|failure| &failure.reason),
            "rules": flag_value(self.rules),
            "rounds": report.rounds,
            "coverage": {
                "seen": report.coverage.seen(),
                "cells": report.coverage.cells(),
                "unseen": unseen,
            },
            "shoe": shoe.collect::<Map<_, _>>(),
            "failed_round": round.map(|(number, difference)| json!({
                "number": number,
                "diff": difference.unified("entry"),
                "replay": self.replay(difference),
                "replies": difference.replies,
            })),
        })
    }
}

fn findings(report: &Report) -> String {
    let mut text = format!("coverage: {}\n", report.coverage);
    let unseen = report.coverage.unseen();
    for cell in unseen.iter().take(MOST_UNSEEN_LISTED) {
        text += &format!("  unseen: {cell}\n");
    }
    if let Some(more @ 1..) = unseen.len().checked_sub(MOST_UNSEEN_LISTED) {
        text += &format!("  and {more} more, which --json lists\n");
    }
    text += "shoe:\n  launches     pass\n";
    for (test, finding) in &report.shoe {
        text += &match finding {
            Finding::TooLittleData => {
                format!("  {test:12} {finding}: it needs {} rounds\n", test.rounds_needed())
            }
            _ => format!("  {test:12} {finding}\n"),
        };
    }
    text
}
