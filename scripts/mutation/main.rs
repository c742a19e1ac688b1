//! `scripts/mutate`: shows that the harness catches small mistakes in an entry.

mod mutants;
#[path = "../../tests/rig/mod.rs"]
mod rig;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result, bail};
use clap::Parser;

use crate::mutants::{Mutant, mutants};
use crate::rig::{ENTRIES, Entry, ROOT};
use crate::trial::{Fate, Harness};

const MOST_BYTES: u64 = 10_000;

/// Make small changes to a Rust entry, and run each that builds through the harness
///
/// Exits with 1 if a change survives that scripts/mutation/survivors/ does not explain.
#[derive(Parser)]
#[command(name = "scripts/mutate", after_help = "Example:\n  scripts/mutate golf/extra.rs")]
struct Arguments {
    /// The entry [default: golf/main.rs]
    entry: Option<PathBuf>,
    /// The rule set that it follows [default: by the file's name, or else standard]
    #[arg(long, value_name = "R", value_parser = ENTRIES.map(|entry| entry.rules_name))]
    rules: Option<String>,
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::from(1),
        Err(error) => {
            let text = format!("{error:#}");
            let lines = text.lines().map(mutants::escaped);
            eprintln!("error: {}", lines.collect::<Vec<_>>().join("\n"));
            ExitCode::from(2)
        }
    }
}

/// Returns how many survivors are unexplained.
fn run(arguments: Arguments) -> Result<usize> {
    let path = arguments.entry.unwrap_or_else(|| ENTRIES[0].path());
    let is_meant = |entry: &Entry| match &arguments.rules {
        Some(rules) => rules == entry.rules_name,
        None => path.file_stem().is_some_and(|stem| stem == entry.stem),
    };
    let entry = ENTRIES.into_iter().find(is_meant).unwrap_or(ENTRIES[0]);
    let text = read(&path).with_context(|| format!("cannot read {path:?}"))?;

    let harness = Harness::new(entry)?;
    match harness.try_out(&harness.rig()?, &text)? {
        Fate::Survived => {}
        Fate::DidNotBuild(error) => bail!("{path:?} does not build in the rig:\n{error:#}"),
        Fate::Caught(error) => bail!("{path:?} fails the harness unchanged:\n{error:#}"),
    }
    let mutants = mutants(&text);
    let fates = try_all(&harness, &mutants)?;
    report(entry, &text, &mutants, &fates)
}

fn read(path: &Path) -> Result<String> {
    let text = std::io::read_to_string(std::io::Read::take(fs::File::open(path)?, MOST_BYTES + 1))?;
    anyhow::ensure!(text.len() as u64 <= MOST_BYTES, "the limit is {MOST_BYTES} bytes");
    Ok(text)
}

/// On every core. The fates are in the order of the mutants.
fn try_all(harness: &Harness, mutants: &[Mutant]) -> Result<Vec<Fate>> {
    let next = AtomicUsize::new(0);
    let work = || -> Result<Vec<(usize, Fate)>> {
        let (rig, mut fates) = (harness.rig()?, Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(mutant) = mutants.get(index) else { return Ok(fates) };
            if index.is_multiple_of(50) {
                eprintln!("tried {index} of {} changes", mutants.len());
            }
            fates.push((index, harness.try_out(&rig, &mutant.text)?));
        }
    };
    let cores = std::thread::available_parallelism()?.get();
    let shares: Result<Vec<_>> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("no worker panics")).collect()
    });
    let mut fates: Vec<(usize, Fate)> = shares?.into_iter().flatten().collect();
    fates.sort_by_key(|&(index, _)| index);
    Ok(fates.into_iter().map(|(_, fate)| fate).collect())
}

fn report(entry: Entry, text: &str, mutants: &[Mutant], fates: &[Fate]) -> Result<usize> {
    let path = Path::new(ROOT).join(format!("scripts/mutation/survivors/{}.txt", entry.stem));
    let explanations =
        fs::read_to_string(&path).with_context(|| format!("cannot read {path:?}"))?;
    let (mut did_not_build, mut caught, mut survived, mut unexplained) = (0, 0, 0, 0);
    for (mutant, fate) in mutants.iter().zip(fates) {
        match fate {
            Fate::DidNotBuild(_) => did_not_build += 1,
            Fate::Caught(_) => caught += 1,
            Fate::Survived => {
                let change = mutant.shown(text);
                let reason = reason(&explanations, &change);
                survived += 1;
                unexplained += usize::from(reason.is_none());
                let shorter = if mutant.text.len() < text.len() { " (and shorter)" } else { "" };
                println!("{change}\t{}{shorter}", reason.unwrap_or("UNEXPLAINED"));
            }
        }
    }
    println!(
        "{} changes: {did_not_build} did not build, {caught} caught, {survived} survived, \
         {unexplained} unexplained",
        mutants.len()
    );
    Ok(unexplained)
}

/// In a file of explanations, a line that starts with `# ` is the reason for the changes below it.
fn reason<'a>(explanations: &'a str, change: &str) -> Option<&'a str> {
    let from_change_up = explanations.lines().rev().skip_while(|&line| line != change);
    from_change_up.filter_map(|line| line.strip_prefix("# ")).next()
}
