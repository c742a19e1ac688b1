//! The tools behind `scripts/compare`, `scripts/try`, `scripts/mutate` and `scripts/refresh`.

mod candidate;
mod compare;
mod mutants;
mod mutate;
mod refresh;
mod survivors;
mod try_entry;

use std::process::ExitCode;

use blackjack::harness::launch::Guard;
use blackjack::text::io;
use clap::Parser;

#[derive(Parser)]
enum Tool {
    #[command(bin_name = "scripts/compare")]
    Compare(compare::Compare),
    #[command(bin_name = "scripts/try")]
    Try(try_entry::Try),
    #[command(bin_name = "scripts/mutate")]
    Mutate(mutate::Mutate),
    #[command(bin_name = "scripts/refresh")]
    Refresh(refresh::Refresh),
}

fn main() -> ExitCode {
    let done = match Tool::parse() {
        Tool::Compare(tool) => Guard::around(|_| tool.run()),
        Tool::Try(tool) => Guard::around(|guard| tool.run(guard)),
        Tool::Mutate(tool) => Guard::around(|guard| tool.run(guard)),
        Tool::Refresh(tool) => Guard::around(|guard| tool.run(guard)),
    };
    ExitCode::from(done.unwrap_or_else(|error| io::report(&error)) as u8)
}
