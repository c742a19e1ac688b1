//! The tools behind `scripts/try`, `scripts/mutate` and `scripts/refresh`.

#[path = "../golfed_rules.rs"]
mod golfed_rules;
mod mutants;
mod mutate;
mod refresh;
#[path = "../../tests/rig/mod.rs"]
mod rig;
mod survivors;
#[path = "../../tests/rig/text.rs"]
mod text;
mod trial;
mod try_entry;

use std::process::ExitCode;

use clap::Parser;

use crate::text::visible::escaped_lines;

#[derive(Parser)]
enum Tool {
    #[command(bin_name = "scripts/try")]
    Try(try_entry::Try),
    #[command(bin_name = "scripts/mutate")]
    Mutate(mutate::Mutate),
    #[command(bin_name = "scripts/refresh")]
    Refresh(refresh::Refresh),
}

fn main() -> ExitCode {
    let is_fine = match Tool::parse() {
        Tool::Try(tool) => tool.run(),
        Tool::Mutate(tool) => tool.run(),
        Tool::Refresh(tool) => tool.run(),
    };
    is_fine.map(|is_fine| ExitCode::from(u8::from(!is_fine))).unwrap_or_else(|error| {
        eprintln!("error: {}", escaped_lines(&format!("{error:#}")));
        ExitCode::from(2)
    })
}
