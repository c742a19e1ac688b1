//! `scripts/try`: the bytes and a verdict, quickly.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use blackjack::harness::entry::EntryFlags;
use blackjack::harness::judge::{Report, report};
use blackjack::harness::launch::Guard;
use blackjack::harness::rig::{NoPass, Rig, Script};
use blackjack::text::io::{self, Status};
use blackjack::text::visible::path_name;
use blackjack::text::wording::Strictness;

use crate::candidate::{Candidate, SHORT_RUN};

/// Fast enough for the long script, but with a debug build's checks for overflow.
const OPTIMISED: [&str; 2] = ["-Copt-level=1", "-Cdebug-assertions"];
/// Enough to show a stack that grows with each round, which the optimiser could hide.
const UNOPTIMISED_ROUNDS: usize = 500;

/// Count a Rust entry's bytes, and test it in a few seconds
///
/// The entry is dealt scripted cards that reach every cell of the table, and its shoe is counted
/// exactly. If its way of dealing cannot be scripted, the judge plays it instead, which takes
/// longer. Exit status: 0 right, 1 wrong or does not compile, 2 bad usage.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  scripts/try shorter.rs
  scripts/try --wording golf/terse.toml shorter.rs")]
pub struct Try {
    #[command(flatten)]
    entry: EntryFlags,
    /// The entry's source
    file: PathBuf,
}

impl Try {
    pub fn run(self, guard: &Guard) -> Result<Status> {
        let (file, candidate) = (&self.file, Candidate::new(&self.file, self.entry, guard)?);
        let (bytes, ours) = (candidate.source.len() as i64, candidate.ours);
        let change = bytes - fs::metadata(ours.path())?.len() as i64;
        io::print(&format!(
            "{}: {bytes} bytes, {change:+} against golf/{}.rs\n",
            path_name(file),
            ours.stem
        ))?;

        let verdict = |report: Report| {
            let (verdict, details) = report::text(&candidate.entry, &report, Strictness::Strict);
            (verdict + &details, report.status())
        };
        let (text, status) = match rayon::join(
            || scripted(&candidate, file),
            || candidate.judge(file, SHORT_RUN),
        ) {
            (Err(NoPass::Error(error)), _) | (_, Err(error)) => return Err(error),
            (Err(fault @ (NoPass::Wrong(_) | NoPass::Unfair(_))), _) => {
                (fault.to_string(), Status::Differs)
            }
            (_, Ok(report)) if report.failure.is_some() => verdict(report),
            (Ok(rounds), _) => (
                format!(
                    "pass: {rounds} scripted rounds that reach every cell, from exactly five decks"
                ),
                Status::Fine,
            ),
            (Err(NoPass::Unscriptable(why)), _) => {
                io::note(&format!(
                    "Its cards cannot be scripted: {why}. The judge will play it instead."
                ));
                verdict(candidate.judge(file, None)?)
            }
        };
        io::print(&format!("{}\n", text.trim_end())).map(|_| status)
    }
}

/// Returns the number of rounds.
fn scripted(candidate: &Candidate, file: &Path) -> Result<usize, NoPass> {
    let (game, rig) = (&candidate.entry.game, Rig::new()?);
    let second_rig = rig.another()?;
    let (census, (optimised, script)) = rayon::join(
        || candidate.scripted(&built(rig, file, &[])?, &Script::seeded(game, UNOPTIMISED_ROUNDS)),
        || (built(second_rig, file, &OPTIMISED), Script::thorough(game)),
    );
    census?.play(&optimised?, game, &script)?;
    Ok(script.rounds().len())
}

fn built(rig: Rig, file: &Path, flags: &[&str]) -> Result<Rig, NoPass> {
    rig.build(file, flags).map_err(|_| {
        NoPass::Unscriptable("it uses more of rand than random_range and seq::index::sample".into())
    })?;
    Ok(rig)
}
