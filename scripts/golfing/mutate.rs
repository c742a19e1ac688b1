//! `scripts/mutate`: shows that the checks catch small mistakes in an entry.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use blackjack::harness::entry::{EntryFlags, OURS};
use blackjack::harness::launch::Guard;
use blackjack::harness::rig::{NoPass, Numbered, Rig, Script};
use blackjack::text::io::{self, Status};
use blackjack::text::visible::path_name;
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::candidate::{Candidate, SHORT_RUN};
use crate::mutants::{Mutant, mutants};
use crate::survivors::{Survivors, UNEXPLAINED};

/// Make small changes to a Rust entry, and test each one that builds
///
/// Exits with 1 if a change survives that scripts/golfing/survivors/ does not explain.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  scripts/mutate golf/extra.rs")]
pub struct Mutate {
    /// The entry [default: golf/main.rs]
    entry: Option<PathBuf>,
    #[command(flatten)]
    flags: EntryFlags,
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
    pub fn run(self, guard: &Guard) -> Result<Status> {
        let path = self.entry.unwrap_or_else(|| OURS[0].path());
        let candidate = Candidate::new(&path, self.flags, guard)?;
        Mutation::of(&candidate, &path)?.report(&candidate)
    }
}

impl Mutation {
    pub fn of(candidate: &Candidate, path: &Path) -> Result<Self> {
        let (rig, name, game) = (Rig::new()?, path_name(path), &candidate.entry.game);
        rig.build(path, &[]).with_context(|| format!("{name} does not build in the rig"))?;
        let mut scripts = vec![Script::plain(game)];
        let transcripts = candidate.ours.transcripts()?.into_iter().map(fs::read_to_string);
        for transcript in transcripts {
            scripts.push(Script::of_transcript(game, &transcript?)?);
        }
        let thorough = Script::thorough(game);
        let unchanged = candidate.scripted(&rig, &thorough);
        let census = unchanged.map_err(|stop| anyhow!("{name} fails the rig unchanged: {stop}"))?;
        let failure = candidate.judge(path, SHORT_RUN)?.failure.map(|failure| failure.verdict);
        ensure!(failure.is_none(), "{name} fails the judge unchanged: scripts/try shows how");
        let games: Vec<Numbered> =
            scripts.iter().chain([&thorough]).map(|script| census.deal(game, script)).collect();

        let all = mutants(&candidate.source);
        let progress = ProgressBar::new(all.len() as u64);
        let with_fate = |mutant: Mutant| {
            candidate.guard.check()?;
            let fate = fate(candidate, &rig.another()?, &games, &thorough, &mutant.text)?;
            progress.inc(1);
            Ok((mutant, fate))
        };
        let fates = all.into_par_iter().with_max_len(1).map(with_fate).collect::<Result<_>>();
        progress.finish_and_clear();
        fates.map(Self)
    }

    pub fn survivors(&self) -> impl Iterator<Item = &Mutant> {
        self.0.iter().filter(|(_, fate)| *fate == Fate::Survived).map(|(mutant, _)| mutant)
    }

    /// How many changes there are, and how many did not build, were caught and survived.
    pub fn counts(&self) -> [usize; 4] {
        let count = |wanted| self.0.iter().filter(|&&(_, fate)| fate == wanted).count();
        [self.0.len(), count(Fate::DidNotBuild), count(Fate::Caught), count(Fate::Survived)]
    }

    /// Prints each survivor with its reason. Each must have one.
    pub fn report(&self, candidate: &Candidate) -> Result<Status> {
        let (known, mut unexplained) = (Survivors::read(candidate.ours)?, 0);
        for mutant in self.survivors() {
            let change = mutant.shown(&candidate.source);
            let reason = known.reason(&change);
            unexplained += usize::from(reason == UNEXPLAINED);
            let is_shorter = mutant.text.len() < candidate.source.len();
            io::print(&format!(
                "{change}\t{reason}{}\n",
                if is_shorter { " (and shorter)" } else { "" }
            ))?;
        }
        let [changes, did_not_build, caught, survived] = self.counts();
        io::print(&format!(
            "{changes} changes: {did_not_build} did not build, {caught} caught, \
             {survived} survived, {unexplained} unexplained\n"
        ))?;
        Ok(if unexplained == 0 { Status::Fine } else { Status::Differs })
    }
}

/// Quickest step first. `games` are dealt by the census of the unchanged entry, which saves taking
/// one for each change.
fn fate(
    candidate: &Candidate,
    rig: &Rig,
    games: &[Numbered],
    thorough: &Script,
    text: &str,
) -> Result<Fate> {
    let source = rig.file("entry.rs");
    fs::write(&source, text)?;
    if rig.build(&source, &[]).is_err() {
        return Ok(Fate::DidNotBuild);
    }
    let mut played = games.iter().try_for_each(|game| game.play(rig));
    if !matches!(played, Err(NoPass::Wrong(_) | NoPass::Unfair(_) | NoPass::Error(_))) {
        played = candidate.scripted(rig, thorough).map(drop);
    }
    let rounds = match played {
        Ok(()) => SHORT_RUN,
        Err(NoPass::Unscriptable(_)) => None,
        Err(NoPass::Wrong(_) | NoPass::Unfair(_)) => return Ok(Fate::Caught),
        Err(NoPass::Error(error)) => return Err(error),
    };
    Ok(if candidate.judge(&source, rounds)?.failure.is_none() {
        Fate::Survived
    } else {
        Fate::Caught
    })
}
