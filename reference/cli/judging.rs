//! What `check` and `answer` share: their flags, and the run of the judge.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};
use blackjack::game::{RuleSet, Shoe};
use indicatif::{ProgressBar, ProgressStyle};

use super::game_flags::GameFlags;
use super::output_file::OutputFile;
use super::rules::rule_set;
use crate::harness::cursor::Strictness;
use crate::harness::entry::{Entry, Prepared};
use crate::harness::judge::{
    Failure, Interrupted, Observer, Report, Trial, USUAL_ROUNDS, Verdict, judge,
};
use crate::text::dialogue::Game;

const LONGEST_TIMEOUT: f64 = 86_400.0;

#[derive(clap::Args)]
pub struct JudgeFlags {
    /// The rule set that the entry follows [default: the one that FILE is named after, or standard]
    #[arg(long, value_name = "R", value_parser = rule_set(RuleSet::GOLFED))]
    rules: Option<RuleSet>,
    #[command(flatten)]
    pub game: GameFlags,
    /// Allow what the golf site does: text before the first card, spaces at the end of a line,
    /// ending by an error, and anything at end of input
    #[arg(long)]
    pub lenient: bool,
    /// Rounds to play [default: 50000, and up to 400000 while cells of the table are unseen]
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
    /// Let --save replace a file that is not a saved game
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

/// An entry, and the game that it should play.
pub struct Judging {
    pub flags: JudgeFlags,
    pub entry: Option<Entry>,
    /// Empty if the entry's extension is to say.
    pub command: Vec<OsString>,
    pub rules: RuleSet,
    pub game: Game,
}

impl Judging {
    pub fn new(mut flags: JudgeFlags, file: Option<&Path>, command: Vec<OsString>) -> Result<Self> {
        let entry = file.map(Entry::read).transpose()?;
        let stem = file.and_then(|file| file.file_stem()?.to_str());
        let by_name = stem.and_then(RuleSet::named).filter(|set| RuleSet::GOLFED.contains(set));
        let rules = flags.rules.or(by_name).unwrap_or(RuleSet::Standard);
        let beside = file.map(|file| file.with_extension("toml"));
        let beside = beside.filter(|path| path.is_file() && Some(path.as_path()) != file);
        flags.game.wording = flags.game.wording.or(beside);
        let game = flags.game.game(Game::new(rules.rules(), Shoe::FIVE_DECKS)?)?;
        Ok(Self { flags, entry, command, rules, game })
    }

    pub fn strictness(&self) -> Strictness {
        if self.flags.lenient { Strictness::Lenient } else { Strictness::Strict }
    }

    pub fn run(&self) -> Result<Report> {
        let prepared = match &self.entry {
            Some(entry) if self.command.is_empty() => entry.prepare()?,
            _ => Prepared::Runs(self.command.clone(), None),
        };
        let judged = match prepared {
            Prepared::Runs(command, _folder) => self.judge(&command),
            Prepared::DidNotCompile(message) => {
                let failure = Some(Failure::new(Verdict::DidNotCompile, message));
                Ok(Report { failure, ..Report::new(self.game.rules) })
            }
        };
        if let Err(error) = &judged
            && let Some(interrupted) = error.downcast_ref::<Interrupted>()
        {
            interrupted.end_the_judge()?;
        }
        judged
    }

    fn judge(&self, command: &[OsString]) -> Result<Report> {
        let JudgeFlags { rounds, timeout, ref save, force, .. } = self.flags;
        let save = save.as_ref().map(|path| OutputFile::open("--save", path, force, &self.game));
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds {msg}")?;
        let bar = ProgressBar::new(rounds.unwrap_or(USUAL_ROUNDS)).with_style(style);
        let mut watcher = Watcher { bar, save: save.transpose()? };

        let trial =
            Trial { game: &self.game, command, rounds, timeout, strictness: self.strictness() };
        let judged = judge(&trial, &mut watcher);
        watcher.bar.finish_and_clear();
        judged
    }
}

struct Watcher {
    bar: ProgressBar,
    save: Option<OutputFile>,
}

impl Observer for Watcher {
    fn progress(&mut self, rounds: u64) {
        if Some(rounds) > self.bar.length() {
            self.bar.set_length(rounds);
            self.bar.set_message("(looking for the last cells)");
        }
        self.bar.set_position(rounds);
    }

    fn save(&mut self, text: &str) -> Result<()> {
        self.save.as_mut().map_or(Ok(()), |file| file.write(text))
    }
}
