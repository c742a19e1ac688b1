//! One file a subcommand: arguments in, text out.

mod advise;
#[cfg(unix)]
mod answer;
mod batch;
mod chart;
#[cfg(unix)]
mod check;
mod diff;
mod edge;
mod flag_tips;
#[cfg(unix)]
mod judging;
mod play;
mod rules;
mod solve;

use std::process::ExitCode;

use clap::Parser;

use blackjack::text::io::{self, Status};
use blackjack::text::wrap::COLUMNS;

/// Play and learn blackjack, get exact odds, and judge code-golf entries that play it
#[derive(Parser)]
#[command(
    name = "reference",
    version,
    max_term_width = COLUMNS,
    after_help = "\
Examples:
  reference play --rules casino --coach
  reference check entry.py
  reference advise --hand T,6 --dealer T

Exit status: 0 fine, 1 a difference or a failed entry, 2 bad usage or input, or no verdict."
)]
enum Command {
    Play(play::Play),
    Diff(diff::Diff),
    #[cfg(unix)]
    Check(check::Check),
    #[cfg(unix)]
    Answer(answer::Answer),
    Solve(solve::Solve),
    Advise(advise::Advise),
    Chart(chart::Chart),
    Edge(edge::Edge),
}

pub fn run() -> ExitCode {
    let done = match flag_tips::parse() {
        Command::Play(play) => play.run(),
        Command::Diff(diff) => diff.run(),
        #[cfg(unix)]
        Command::Check(check) => check.run(),
        #[cfg(unix)]
        Command::Answer(answer) => answer.run(),
        Command::Solve(solve) => solve.run(),
        Command::Advise(advise) => advise.run(),
        Command::Chart(chart) => chart.run(),
        Command::Edge(edge) => edge.run(),
    };
    ExitCode::from(done.unwrap_or_else(|error| io::report(&error)) as u8)
}
