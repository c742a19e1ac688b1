//! What `check` and `answer` share: their flags, and the run of the judge.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use blackjack::harness::entry::Entry;
use blackjack::harness::judge::{Report, Settings, judge};
use blackjack::harness::launch::Guard;
use blackjack::harness::output_file::OutputFile;
use blackjack::text::wording::Strictness;

const LONGEST_TIMEOUT: f64 = 86_400.0;

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// With a wording too, allow what the golf site does: text before the first card, spaces at
    /// the end of a line, ending by an error, and anything at end of input
    #[arg(long)]
    pub lenient: bool,
    /// Rounds to play, for a quick look [default: as many as it takes to decide every test]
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
    /// Let --save replace a file that is not empty
    #[arg(long, requires = "save")]
    force: bool,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

fn parse_timeout(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= LONGEST_TIMEOUT);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| anyhow!("give a number of seconds above 0 and at most {LONGEST_TIMEOUT}"))
}

impl JudgeFlags {
    pub fn strictness(&self, entry: &Entry) -> Strictness {
        if self.lenient || !entry.is_pinned() { Strictness::Lenient } else { Strictness::Strict }
    }

    pub fn judge(&self, entry: &Entry) -> Result<Report> {
        let Self { rounds, timeout, ref save, force, .. } = *self;
        let save = save.as_ref().map(|path| OutputFile::open("--save", path, force)).transpose()?;
        let settings = Settings {
            rounds,
            timeout,
            strictness: self.strictness(entry),
            save,
            shows_progress: true,
        };
        Guard::around(|guard| judge(entry, settings, guard))
    }
}
