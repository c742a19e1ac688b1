//! `scripts/mutate`: shows that the checks catch small mistakes in an entry.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, anyhow};
use indicatif::ProgressBar;

use crate::mutants::{Mutant, mutants};
use crate::rig::{Dealt, ENTRIES, Rig, Script, Stop};
use crate::survivors::{Survivors, UNEXPLAINED};
use crate::text::visible::path_name;
use crate::trial::{GameFlags, SHORT_RUN, Trial};

/// Make small changes to a Rust entry, and test each one that builds
///
/// Exits with 1 if a change survives that scripts/golfing/survivors/ does not explain.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  scripts/mutate golf/extra.rs")]
pub struct Mutate {
    /// The entry [default: golf/main.rs]
    entry: Option<PathBuf>,
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    DidNotBuild,
    Caught,
    Survived,
}

/// Every change to an entry, with what became of it.
pub struct Mutation(Vec<(Mutant, Fate)>);

impl Mutate {
    pub fn run(self) -> Result<bool> {
        let trial = Trial::new(self.entry.unwrap_or_else(|| ENTRIES[0].path()), self.game)?;
        Mutation::of(&trial)?.report(&trial)
    }
}

impl Mutation {
    pub fn of(trial: &Trial) -> Result<Self> {
        let (rig, name, game) = (Rig::new()?, path_name(&trial.path), &trial.game);
        rig.build(&trial.path, &[]).with_context(|| format!("{name} does not build in the rig"))?;
        let mut scripts = vec![Script::plain(game)];
        let transcripts = trial.ours.transcripts()?.into_iter().map(fs::read_to_string);
        for transcript in transcripts {
            scripts.push(Script::of_transcript(game, &transcript?));
        }
        let thorough = Script::thorough(game);
        let unchanged = trial.scripted(&rig, &thorough);
        let census = unchanged.map_err(|stop| anyhow!("{name} fails the rig unchanged: {stop}"))?;
        let judged = trial.judge(&trial.path, &SHORT_RUN)?;
        judged.map_err(|report| anyhow!("{name} fails the judge unchanged: {report}"))?;
        let games: Vec<Dealt> =
            scripts.iter().chain([&thorough]).map(|script| census.deal(game, script)).collect();

        let all = mutants(&trial.source);
        let progress = ProgressBar::new(all.len() as u64);
        let (queue, fates) = (Mutex::new(all.into_iter().enumerate()), Mutex::new(Vec::new()));
        let work = || -> Result<()> {
            let (rig, next) = (rig.another()?, || queue.lock().expect("no worker panics").next());
            while let Some((index, mutant)) = next() {
                let fate = fate(trial, &rig, &games, &thorough, &mutant.text)?;
                fates.lock().expect("no worker panics").push((index, (mutant, fate)));
                progress.inc(1);
            }
            Ok(())
        };
        let cores = std::thread::available_parallelism()?.get();
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
            workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
        })?;
        progress.finish_and_clear();
        let mut fates = fates.into_inner().expect("no worker panics");
        fates.sort_by_key(|&(index, _)| index);
        Ok(Self(fates.into_iter().map(|(_, fated)| fated).collect()))
    }

    pub fn survivors(&self) -> impl Iterator<Item = &Mutant> {
        self.0.iter().filter(|(_, fate)| *fate == Fate::Survived).map(|(mutant, _)| mutant)
    }

    /// How many changes there are, and how many did not build, were caught and survived.
    pub fn counts(&self) -> [usize; 4] {
        let count = |wanted| self.0.iter().filter(|&&(_, fate)| fate == wanted).count();
        [self.0.len(), count(Fate::DidNotBuild), count(Fate::Caught), count(Fate::Survived)]
    }

    /// Prints each survivor with its reason, and returns whether all have one.
    pub fn report(&self, trial: &Trial) -> Result<bool> {
        let (known, mut unexplained) = (Survivors::read(trial.ours)?, 0);
        for mutant in self.survivors() {
            let change = mutant.shown(&trial.source);
            let reason = known.reason(&change);
            unexplained += usize::from(reason == UNEXPLAINED);
            let is_shorter = mutant.text.len() < trial.source.len();
            println!("{change}\t{reason}{}", if is_shorter { " (and shorter)" } else { "" });
        }
        let [changes, did_not_build, caught, survived] = self.counts();
        println!(
            "{changes} changes: {did_not_build} did not build, {caught} caught, \
             {survived} survived, {unexplained} unexplained"
        );
        Ok(unexplained == 0)
    }
}

/// Quickest step first. `games` are dealt by the census of the unchanged entry, which saves taking
/// one for each change.
fn fate(trial: &Trial, rig: &Rig, games: &[Dealt], thorough: &Script, text: &str) -> Result<Fate> {
    let source = rig.file("entry.rs");
    fs::write(&source, text)?;
    if rig.build(&source, &[]).is_err() {
        return Ok(Fate::DidNotBuild);
    }
    let mut played = games.iter().try_for_each(|game| game.play(rig));
    if !matches!(played, Err(Stop::Wrong(_) | Stop::Unfair(_) | Stop::Error(_))) {
        played = trial.scripted(rig, thorough).map(drop);
    }
    let flags = match played {
        Ok(()) => &SHORT_RUN[..],
        Err(Stop::Unscriptable(_)) => &[],
        Err(Stop::Wrong(_) | Stop::Unfair(_)) => return Ok(Fate::Caught),
        Err(Stop::Error(error)) => return Err(error),
    };
    Ok(if trial.judge(&source, flags)?.is_ok() { Fate::Survived } else { Fate::Caught })
}
