use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use blackjack::game::Seat;
use serde_json::json;

use super::rules::RuleFlags;
use super::{Status, io};
use blackjack::harness::coverage::Coverage;
use blackjack::harness::difference::Difference;
use blackjack::harness::follower::Fault;
use blackjack::harness::other_rules::OtherRules;
use blackjack::harness::transcript::{Comparison, EarlyStop, Mismatch, Summary, compare, explains};
use blackjack::text::dialogue::{Question, Step};
use blackjack::text::game::Game;
use blackjack::text::game_flags::GameFlags;
use blackjack::text::numbers::counted;
use blackjack::text::visible::quoted;
use blackjack::text::wording::Strictness;
use blackjack::text::wording::{Insurance, Key};
use blackjack::text::wrap::capitalised;

const STDERR_TIP: &str = "If it went to stderr, 2>&1 brings it in.";
const PIPE_TIP: &str = "If the replies were piped in, one may have come to a prompt that does not take it, \
    and an entry may then do anything. scripts/compare fixes the cards as well.\n";

/// Replay saved games through the reference, and show where they differ
#[derive(clap::Args)]
#[command(after_help = "\
A transcript is a game as the terminal showed it, with all of its replies or with none. \
Give the same rule flags that it was played with.

Examples:
  reference diff game.txt
  printf 'h\\ns\\nn\\n' | golf 2>&1 | reference diff
  reference diff --rules extra tests/transcripts/extra-*.txt")]
pub struct Diff {
    #[command(flatten)]
    game: GameFlags,
    /// Ignore spaces at the end of a line
    #[arg(long)]
    lenient: bool,
    /// Print JSON, one line for each file
    #[arg(long)]
    json: bool,
    /// Transcripts; - is standard input
    #[arg(value_name = "FILE", default_value = io::STDIN)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Diff {
    pub fn run(self) -> Result<Status> {
        let game = self.rules.game(&self.game)?;
        let (coverage, others) = (Coverage::new(game.rules), OtherRules::than(&game));
        let mut worst = Status::Fine;
        for path in &self.files {
            let name = io::name(path);
            let compared = io::open(path)
                .and_then(|file| compare(&game, coverage.clone(), self.strictness(), file));
            worst = worst.max(match compared.context(name.clone()) {
                Ok(Comparison::Agrees(summary)) => io::print(&self.agreement(path, &summary))?,
                Ok(Comparison::Differs(mismatch)) => {
                    io::print(&self.difference(path, &game, &others, mismatch))?;
                    Status::Differs
                }
                Err(error) => io::report(&error),
            });
        }
        Ok(worst)
    }

    fn strictness(&self) -> Strictness {
        if self.lenient { Strictness::Lenient } else { Strictness::Strict }
    }

    fn agreement(&self, path: &Path, summary: &Summary) -> String {
        if !self.json {
            return agreement(&io::name(path), summary);
        }
        let Summary { games, rounds, coverage, skipped, after_a_game, early_stop } = summary;
        let stop = |it: &EarlyStop| json!({"line": it.line, "round": it.round, "before": describe(it.awaited)});
        let json = json!({
            "file": path.to_string_lossy(),
            "agrees": true,
            "games": games,
            "rounds": rounds,
            "coverage": {"seen": coverage.seen(), "cells": coverage.cells()},
            "skipped_lines": skipped,
            "first_line_after_a_game": after_a_game.as_ref().map(|(_, line)| line),
            "early_stop": early_stop.as_ref().map(stop),
        });
        format!("{json}\n")
    }

    fn difference(
        &self,
        path: &Path,
        game: &Game,
        others: &OtherRules,
        mismatch: Mismatch,
    ) -> String {
        let Mismatch { line, fault, awaited, mut difference } = mismatch;
        let (name, round) = (&io::name(path), difference.round);
        let tips = others.tip(self.strictness(), &difference)
            + &self.tips(game, fault, awaited, &difference)
            + if path == Path::new(io::STDIN) { PIPE_TIP } else { "" };
        difference.actual.truncate(difference.expected.len().max(difference.wrong_line) + 6);
        let diff = difference.unified(name);
        if !self.json {
            let diff = io::coloured_diff(&diff);
            return format!("{name}: line {line}, round {round}: {fault}\n{diff}{tips}");
        }
        let json = json!({
            "file": path.to_string_lossy(),
            "agrees": false,
            "line": line,
            "round": round,
            "reason": fault.to_string(),
            "diff": diff,
            "tips": tips.lines().collect::<Vec<_>>(),
        });
        format!("{json}\n")
    }

    fn tips(&self, game: &Game, fault: Fault, awaited: Step, difference: &Difference) -> String {
        let wrong = difference.actual.get(difference.wrong_line).map_or("", String::as_str);
        let begins = |key| {
            let lines = game.wording.template(key).lines();
            let rest = lines.first().and_then(|it| {
                Some(it.strip_from(&format!("{wrong}\n"), &game.wording.cards)?.len())
            });
            rest.is_some_and(|rest| rest < wrong.len())
        };
        let mut tips = String::new();
        if !self.lenient && explains(game, Strictness::Lenient, difference) {
            tips += "--lenient would get past this: it ignores spaces at the end of a line.\n";
        }
        if is_result(awaited) && (fault == Fault::Unfinished || begins(Key::NextRound)) {
            tips += &format!("{} is missing. {STDERR_TIP}\n", capitalised(describe(awaited)));
        }
        if awaited == Step::Text(Key::NextRound) && begins(Key::Card(Seat::Player)) {
            tips += "If a second run starts here, put it on a new line or in a file of its own.\n";
        }
        tips
    }
}

fn agreement(name: &str, summary: &Summary) -> String {
    let Summary { games, rounds, coverage, skipped, after_a_game, early_stop } = summary;
    let mut text = format!("{name}: agrees with the reference: {}", counted(*rounds, "round"));
    if *games > 1 {
        text += &format!(" in {games} games");
    }
    text += &format!(", {coverage}");
    if *skipped > 0 {
        text += &format!("; skipped {} outside the game", counted(*skipped, "line"));
    }
    if let Some((number, line)) = after_a_game {
        text += &format!(", such as line {number}: {}", quoted(line));
    }
    if let Some(EarlyStop { line, round, awaited }) = *early_stop {
        text += &format!("; stops at line {line}, in round {round}, before {}", describe(awaited));
    }
    text + "\n"
}

/// A golfed entry often prints these to stderr, which needs no flush.
fn is_result(step: Step) -> bool {
    matches!(step, Step::Text(Key::Result { .. } | Key::Again))
}

/// What a game lacks, if it stops while this step is awaited.
fn describe(awaited: Step) -> &'static str {
    let key = match awaited {
        Step::Text(key) => key,
        Step::Reply(Question::Move(_) | Question::Insurance) => return "the next move",
        Step::Reply(Question::Again) | Step::End { .. } => Key::NextRound,
        Step::Card(seat) => Key::Card(seat),
    };
    match key {
        Key::Result { .. }
        | Key::DealerBlackjack
        | Key::Insurance(Insurance::Won | Insurance::Lost) => "the result",
        Key::Again => "the prompt for another round",
        Key::NextRound => "the next round",
        Key::Suggest(_) | Key::Menu(_) | Key::Insurance(_) => "the next move",
        _ => "the next card",
    }
}
