//! `scripts/try`: the bytes and a verdict, quickly.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::rig::{Rig, Script, Stop};
use crate::text::visible::path_name;
use crate::trial::{GameFlags, SHORT_RUN, Trial};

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
    game: GameFlags,
    /// The entry's source
    file: PathBuf,
}

impl Try {
    pub fn run(self) -> Result<bool> {
        let trial = Trial::new(self.file, self.game)?;
        let (bytes, ours) = (trial.source.len() as i64, fs::metadata(trial.ours.path())?.len());
        let change = bytes - ours as i64;
        let name = path_name(&trial.path);
        println!("{name}: {bytes} bytes, {change:+} against golf/{}.rs", trial.ours.stem);

        let (scripted, judged) = std::thread::scope(|scope| {
            let judged = scope.spawn(|| trial.judge(&trial.path, &SHORT_RUN));
            (scripted(&trial), judged.join().expect("it does not panic"))
        });
        let verdict = match (scripted, judged?) {
            (Err(Stop::Error(error)), _) => return Err(error),
            (Err(stop @ (Stop::Wrong(_) | Stop::Unfair(_))), _) => Err(stop.to_string()),
            (_, Err(report)) => Err(without_size(&report)),
            (Ok(rounds), Ok(_)) => Ok(format!(
                "pass: {rounds} scripted rounds that reach every cell, from exactly five decks"
            )),
            (Err(Stop::Unscriptable(why)), Ok(_)) => {
                eprintln!("Its cards cannot be scripted: {why}. The judge will play it instead.");
                let judged = trial.judge(&trial.path, &[])?;
                judged.as_deref().map(without_size).map_err(|report| without_size(report))
            }
        };
        println!("{}", verdict.as_ref().unwrap_or_else(|report| report).trim_end());
        Ok(verdict.is_ok())
    }
}

/// Returns the number of rounds.
fn scripted(trial: &Trial) -> Result<usize, Stop> {
    let (game, rig) = (&trial.game, Rig::new()?);
    let second_rig = rig.another()?;
    let (census, (optimised, script)) = rayon::join(
        || trial.scripted(&built(rig, trial, &[])?, &Script::seeded(game, UNOPTIMISED_ROUNDS)),
        || (built(second_rig, trial, &OPTIMISED), Script::thorough(game)),
    );
    census?.play(&optimised?, game, &script)?;
    Ok(script.rounds().len())
}

fn built(rig: Rig, trial: &Trial, flags: &[&str]) -> Result<Rig, Stop> {
    rig.build(&trial.path, flags).map_err(|_| {
        Stop::Unscriptable("it uses more of rand than random_range and seq::index::sample".into())
    })?;
    Ok(rig)
}

/// The judge's second line gives the bytes again.
fn without_size(report: &str) -> String {
    let lines = report.split_inclusive('\n').enumerate();
    lines.filter(|&(index, _)| index != 1).map(|(_, line)| line).collect()
}
