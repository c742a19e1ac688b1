use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::rules::GameName;
use super::{Status, io};
use crate::harness::coverage::Coverage;
use crate::harness::transcript::{Comparison, compare};
use crate::text::dialogue::Game;
use crate::text::numbers::counted;

/// Replay saved games through the reference, and show where they differ
#[derive(clap::Args)]
#[command(after_help = "\
A transcript is a game as the terminal shows it, replies included.

Examples:
  reference diff game.txt
  reference diff --rules extra tests/transcripts/extra-*.txt")]
pub struct Diff {
    /// The rule set that the games were played by
    #[arg(long, value_name = "R", default_value = "standard")]
    rules: GameName,
    /// Transcripts; - is standard input
    #[arg(value_name = "FILE", default_value = io::STDIN)]
    files: Vec<PathBuf>,
}

impl Diff {
    pub fn run(self) -> Result<Status> {
        let game = self.rules.game()?;
        let statuses = self.files.iter().map(|path| {
            let status = diff_file(&game, path).with_context(|| io::name(path));
            status.unwrap_or_else(|error| io::report(&error))
        });
        Ok(statuses.max().unwrap_or(Status::Fine))
    }
}

fn diff_file(game: &Game, path: &Path) -> Result<Status> {
    let (name, mut coverage) = (io::name(path), Coverage::new(game.rules));
    match compare(game, io::open(path)?, &mut coverage)? {
        Comparison::Agrees { rounds } => {
            let rounds = counted(rounds, "round");
            io::print(&format!("{name}: agrees with the reference: {rounds}, {coverage}\n"))
        }
        Comparison::Differs { line, round, fault, difference } => {
            let diff = io::coloured_diff(&difference.unified(&name));
            io::print(&format!("{name}: line {line}, round {round}: {fault}\n{diff}"))?;
            Ok(Status::Differs)
        }
    }
}
