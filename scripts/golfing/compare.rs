//! `scripts/compare`: the same cards and replies for an entry and for the reference.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use blackjack::game::RuleSet;
use blackjack::harness::entry::{Entry, EntryFlags, OURS, Ours, ROOT, SourceFile};
use blackjack::harness::rig::{Census, NoPass, Rig, Script};
use blackjack::text::cards::{self, Cards};
use blackjack::text::game::Game;
use blackjack::text::game_flags::rule_set;
use blackjack::text::io::{self, Status};
use blackjack::text::numbers::counted;
use blackjack::text::visible::path_name;
use itertools::Itertools;

/// Give a Rust entry and the reference the same cards and replies, and compare what they print
///
/// With no arguments it runs every saved transcript against its entries. Exit status: 0 the same,
/// 1 different, 2 bad usage or a script that does not fit its game.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  scripts/compare
  scripts/compare --entry shorter.rs tests/transcripts/standard-*.txt
  printf 'h\\nh\\ns\\nn\\n' | scripts/compare --cards 10,7,3,7,9,10")]
pub struct Compare {
    /// Games in the sample's words, with their replies, to take the cards and the replies from
    #[arg(value_name = "TRANSCRIPT", conflicts_with_all = ["cards", "seed"])]
    transcripts: Vec<PathBuf>,
    /// Your own entry [default: ours for the rules]
    #[arg(long, value_name = "FILE")]
    entry: Option<PathBuf>,
    /// [default: those that start the name of the entry or the transcript, or else standard]
    #[arg(long, value_name = "RULES", value_parser = rule_set(RuleSet::GOLFED))]
    rules: Option<RuleSet>,
    /// Deal these first, and take the replies from standard input, one on a line
    #[arg(long, value_name = "CARDS", value_parser = cards::read)]
    cards: Vec<Cards>,
    /// Deal the rest of the cards from this seed, and take the replies in the same way [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// An entry that is built and ready to be dealt cards.
struct Contestant {
    name: String,
    game: Game,
    rig: Rig,
    census: Census,
}

impl Compare {
    pub fn run(mut self) -> Result<Status> {
        if let (Some(path), None) = (&self.entry, self.rules) {
            let entry = Entry::new(EntryFlags::default(), Some(path), Vec::new())?;
            self.rules = entry.is_pinned().then(|| entry.rule_set_of(&entry.game));
        }
        match self.compare_all() {
            Ok(status) => Ok(status),
            Err(NoPass::Error(error)) => Err(error),
            Err(NoPass::Unscriptable(why)) => {
                bail!("the entry's cards cannot be chosen: {why}. `reference check` can play it")
            }
            Err(fault) => io::print(&format!("{fault}\n")).map(|_| Status::Differs),
        }
    }

    fn compare_all(&self) -> Result<Status, NoPass> {
        if !self.cards.is_empty() || self.seed.is_some() {
            return self.compare_on_stdin();
        }
        let mut worst = Status::Fine;
        for (ours, transcripts) in self.pairings()? {
            let contestant = self.contestant(ours)?;
            for path in transcripts {
                let name = path_name(path.strip_prefix(ROOT).unwrap_or(&path));
                let script = io::read_small(&path)
                    .and_then(|text| Script::of_transcript(&contestant.game, &text))
                    .context(name.clone())?;
                worst = worst.max(contestant.compare(&script, &format!("{name}: "), "")?);
            }
        }
        Ok(worst)
    }

    fn compare_on_stdin(&self) -> Result<Status, NoPass> {
        if std::io::stdin().is_terminal() {
            io::note("Type the replies, one on a line, and then Ctrl-D.");
        }
        let replies = io::read_small(io::STDIN.as_ref()).context("standard input")?;
        let contestant = self.contestant(self.ours_for(None))?;
        let (cards, seed) = (Cards::join(&self.cards), self.seed.unwrap_or_default());
        let (script, shown) = Script::of_replies(&contestant.game, &cards, seed, &replies)?;
        contestant.compare(&script, "", &shown)
    }

    /// Our entry in the sample's words, for the rules that apply.
    fn ours_for(&self, transcript: Option<&Path>) -> Ours {
        let named_by = |path: &Path| {
            let name = path.file_name()?.to_string_lossy();
            OURS.into_iter().map(|it| it.rules).find(|it| name.starts_with(it.name()))
        };
        let rules = self.rules.or(self.entry.as_deref().and_then(named_by));
        let rules = rules.or(transcript.and_then(named_by));
        OURS.into_iter().find(|it| Some(it.rules) == rules).unwrap_or(OURS[0])
    }

    /// Each entry to build, or to put `--entry` in the place of, with its transcripts.
    fn pairings(&self) -> Result<Vec<(Ours, Vec<PathBuf>)>> {
        let is_chosen = self.entry.is_some() || self.rules.is_some();
        let transcripts = |ours: Ours| match &self.transcripts[..] {
            [] if is_chosen && ours != self.ours_for(None) => Ok(Vec::new()),
            [] => ours.transcripts(),
            given => {
                Ok(given.iter().filter(|it| self.ours_for(Some(it)) == ours).cloned().collect())
            }
        };
        let pairings = OURS.into_iter().map(|ours| Ok((ours, transcripts(ours)?)));
        pairings.filter_ok(|(_, transcripts)| !transcripts.is_empty()).collect()
    }

    fn contestant(&self, ours: Ours) -> Result<Contestant, NoPass> {
        let path = self.entry.clone().unwrap_or(ours.path());
        let name = path_name(path.strip_prefix(ROOT).unwrap_or(&path));
        SourceFile::read(&path)?;
        let flags = EntryFlags { rules: Some(ours.rules), ..EntryFlags::default() };
        let (game, rig) = (Entry::new(flags, Some(&path), Vec::new())?.game, Rig::new()?);
        rig.build(&path, &[]).with_context(|| {
            format!("{name} does not compile with rand's random_range and seq::index::sample alone")
        })?;
        Ok(Contestant { name, census: Census::take(&rig, &game)?, game, rig })
    }
}

impl Contestant {
    /// Prints the diff, or else `shown` and that the two are the same.
    fn compare(&self, script: &Script, prefix: &str, shown: &str) -> Result<Status, NoPass> {
        let (name, rounds) = (&self.name, counted(script.rounds().len() as u64, "round"));
        match self.census.deal(&self.game, script).play(&self.rig) {
            Ok(()) => Ok(io::print(&format!(
                "{shown}{prefix}{name} and the reference print the same in {rounds}\n"
            ))?),
            Err(NoPass::Wrong(diff)) => {
                io::print(&format!("{prefix}{name}: {}\n", io::coloured_diff(&diff).trim_end()))?;
                Ok(Status::Differs)
            }
            Err(other) => Err(other),
        }
    }
}
