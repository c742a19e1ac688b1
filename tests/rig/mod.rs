//! Runs an unchanged entry on scripted cards. The tests and `scripts/mutate` share it.
//!
//! The entry is compiled against a stand-in for `rand`, so it has to deal in one of the two ways
//! that `fake_rand.rs` describes. Its replies come on its real standard input.

#[expect(dead_code, reason = "the rig compiles it apart, and it is here for the lints")]
mod fake_rand;
mod script;

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use blackjack::game::{Card, Rules, Shoe};
use tempfile::TempDir;

pub use self::script::Script;
use self::script::{AGAIN, MENU};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Only an entry that hangs or floods meets these.
const LONGEST_RUN: Duration = Duration::from_secs(60);
const MOST_OUTPUT_A_ROUND: u64 = 10_000;

#[derive(Clone, Copy)]
pub struct Entry {
    /// Of its file in `golf/`.
    pub stem: &'static str,
    pub rules_name: &'static str,
    rules: Rules,
    seeded_rounds: usize,
}

pub const ENTRIES: [Entry; 3] = [
    Entry { stem: "main", rules_name: "standard", rules: Rules::STANDARD, seeded_rounds: 20_000 },
    Entry { stem: "literal", rules_name: "literal", rules: Rules::LITERAL, seeded_rounds: 20_000 },
    Entry { stem: "extra", rules_name: "extra", rules: Rules::EXTRA, seeded_rounds: 40_000 },
];

impl Entry {
    pub fn path(self) -> PathBuf {
        Path::new(ROOT).join(format!("golf/{}.rs", self.stem))
    }

    /// The files in `tests/transcripts/` that are named after its rule set.
    pub fn transcripts(self) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for file in fs::read_dir(Path::new(ROOT).join("tests/transcripts"))? {
            let file = file?;
            if file.file_name().to_string_lossy().starts_with(self.rules_name) {
                paths.push(file.path());
            }
        }
        paths.sort();
        Ok(paths)
    }

    /// Long enough to reach every cell of its table.
    pub fn seeded_game(self) -> Script {
        Script::seeded(self.rules, self.seeded_rounds, 21)
    }
}

pub fn rustc(source: &Path, output: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    command.args(["--edition=2024", "-Awarnings", "--crate-name=entry", "-o"]);
    command.args([output, source]);
    command
}

pub fn succeed(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{stdout}{stderr}");
    Ok(stdout.into_owned())
}

/// A folder to build and run one entry at a time in.
pub struct Rig {
    folder: TempDir,
    entry: Entry,
    reference: PathBuf,
}

impl Rig {
    pub fn new(entry: Entry, reference: &Path) -> Result<Self> {
        let rig = Self { folder: TempDir::new()?, entry, reference: reference.to_owned() };
        let source = Path::new(ROOT).join("tests/rig/fake_rand.rs");
        succeed(rustc(&source, &rig.file("librand.rlib")).args(["--crate-type=lib", "-O"]))?;
        Ok(rig)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn build(&self, source: &Path, flags: &[&str]) -> Result<()> {
        let rand = format!("--extern=rand={}", self.file("librand.rlib").display());
        succeed(rustc(source, &self.file("entry")).arg(rand).args(flags)).map(drop)
    }

    /// Finds the card that the entry makes of each index, and checks that they are five decks.
    pub fn census(&self) -> Result<Dealer<'_>> {
        let mut indices: HashMap<Card, Vec<usize>> = HashMap::new();
        for first in (0..260).step_by(2) {
            let (shown, _) = self.run(&format!("{first} {}\n", first + 1), &[])?;
            let cards = &Script::of(&shown).rounds[0];
            ensure!(cards.len() >= 2, "it does not begin with two cards:\n{shown}");
            for (index, &card) in (first..).zip(&cards[..2]) {
                indices.entry(card).or_default().push(index);
            }
        }
        for card in Card::ALL {
            let count = indices.get(&card).map_or(0, Vec::len);
            ensure!(count == Shoe::FIVE_DECKS.count(card) as usize, "{count} cards are {card}");
        }
        Ok(Dealer { rig: self, indices })
    }

    fn run(&self, shuffles: &str, replies: &[char]) -> Result<(String, ExitStatus)> {
        let [cards, input, output] = ["shuffles", "input", "output"].map(|name| self.file(name));
        fs::write(&cards, shuffles)?;
        fs::write(&input, replies.iter().flat_map(|&reply| [reply, '\n']).collect::<String>())?;
        let screen = File::create(&output)?;
        let mut command = Command::new(self.file("entry"));
        command.env("SHUFFLES", cards).env("RUST_BACKTRACE", "0").stdin(File::open(input)?);
        let mut child = command.stdout(screen.try_clone()?).stderr(screen.try_clone()?).spawn()?;

        let most_output = MOST_OUTPUT_A_ROUND * shuffles.lines().count() as u64;
        let start = Instant::now();
        while start.elapsed() < LONGEST_RUN && screen.metadata()?.len() < most_output {
            if let Some(status) = child.try_wait()? {
                return Ok((String::from_utf8_lossy(&fs::read(output)?).into_owned(), status));
            }
            std::thread::sleep(start.elapsed() / 8);
        }
        child.kill()?;
        child.wait()?;
        bail!("it does not stop")
    }
}

/// Can deal a built entry any cards.
pub struct Dealer<'a> {
    rig: &'a Rig,
    indices: HashMap<Card, Vec<usize>>,
}

impl Dealer<'_> {
    /// Plays `script` and diffs the game against the reference. Returns the diff's summary.
    pub fn play(&self, script: &Script) -> Result<String> {
        let Rig { entry, reference, .. } = self.rig;
        let shuffles: String = script.rounds.iter().map(|cards| self.shuffle(cards)).collect();
        let (shown, status) = self.rig.run(&shuffles, &script.replies)?;
        let transcript = with_replies(&shown, &script.replies);
        fs::write(self.rig.file("entry.txt"), &transcript)?;
        let mut diff = Command::new(reference);
        diff.args(["diff", "--rules", entry.rules_name, "entry.txt"]);
        let summary = succeed(diff.current_dir(&self.rig.folder))?;

        // A game that stops early or deals other cards could still agree.
        let played = Script::of(&transcript);
        let [asked, scripted] = [&played, script].map(|game| game.replies.len());
        ensure!(asked == scripted, "it asked for {asked} of the {scripted} replies");
        for (index, cards) in script.rounds.iter().enumerate() {
            let dealt = played.rounds.get(index).map_or(&[][..], Vec::as_slice);
            ensure!(dealt.starts_with(cards), "round {}: {dealt:?}, not {cards:?}", index + 1);
        }
        ensure!(status.success() || script.replies.last() != Some(&'n'), "after n: {status}");
        Ok(summary)
    }

    fn shuffle(&self, cards: &[Card]) -> String {
        let index = |(at, card): (usize, &Card)| {
            let earlier = cards[..at].iter().filter(|&other| other == card).count();
            format!("{} ", self.indices[card][earlier])
        };
        cards.iter().enumerate().map(index).collect::<String>() + "\n"
    }
}

/// What a terminal would show: each reply after its prompt, up to a prompt that has none.
fn with_replies(shown: &str, replies: &[char]) -> String {
    let (mut transcript, mut replies) = (String::new(), replies.iter());
    let is_menu = |line: &str| MENU.contains(&line.trim_end());
    let mut lines = shown.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let (prompt, rest) = match line.strip_prefix(AGAIN) {
            Some(rest) => (AGAIN, rest),
            None if is_menu(line) && !lines.peek().is_some_and(|next| is_menu(next)) => (line, ""),
            None => {
                transcript += line;
                continue;
            }
        };
        transcript += prompt;
        let Some(reply) = replies.next() else { break };
        transcript += &format!("{reply}\n{rest}");
    }
    transcript
}
