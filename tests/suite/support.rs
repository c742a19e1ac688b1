//! Runs commands and reads data files.

use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use blackjack::harness::entry::{Ours, ROOT};
use blackjack::text::game::Game;

pub const REFERENCE: &str = env!("CARGO_BIN_EXE_reference");

/// The entry as `cargo run` builds it. Cargo does not build another package's programs for a test.
pub fn binary(entry: Ours) -> PathBuf {
    static BUILT: LazyLock<String> = LazyLock::new(|| {
        let arguments = "build --message-format json --package blackjack-golf-entries";
        run(Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(ROOT), "").noted()
    });
    let name = format!("golf-{}", entry.stem).replace("-main", "");
    let messages = BUILT.lines().map(|it| serde_json::from_str::<serde_json::Value>(it).unwrap());
    let mut built = messages.filter(|it| it["target"]["name"] == name);
    built.next().unwrap()["executable"].as_str().unwrap().into()
}

pub fn game(entry: Ours) -> Game {
    entry.entry().unwrap().game
}

/// What tells the reference about an entry's game.
pub fn flags(entry: Ours) -> String {
    let wording = entry.wording().map(|_| format!("--wording golf/{}.toml", entry.stem));
    format!("--rules {} {}", entry.rules, wording.unwrap_or("--wording sample".into()))
}

pub fn path(from_root: &str) -> PathBuf {
    Path::new(ROOT).join(from_root)
}

pub fn read(from_root: &str) -> String {
    std::fs::read_to_string(path(from_root)).unwrap()
}

/// The rows of a table in `tests/data/`, less its heading.
pub fn rows<const N: usize>(name: &str) -> Vec<[String; N]> {
    rows_of(&format!("tests/data/{name}"))
}

/// The rows of a folder's `index.tsv`, which must start with the name of each sample there.
pub fn index<const N: usize>(folder: &str) -> Vec<[String; N]> {
    let rows = rows_of(&format!("{folder}/index.tsv"));
    for file in std::fs::read_dir(path(folder)).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let is_sample = !["index.tsv", ".toml", ".md"].iter().any(|end| name.ends_with(end));
        assert!(!is_sample || rows.iter().any(|row| row[0] == name), "{name} is not in the index");
    }
    rows
}

fn rows_of<const N: usize>(file: &str) -> Vec<[String; N]> {
    let row = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>().try_into();
    let text = read(file);
    let rows: Vec<_> = text.lines().skip(1).map(|line| row(line).unwrap()).collect();
    assert!(!rows.is_empty());
    rows
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Its output, once it is known to have exited with 0 and said nothing else.
    #[track_caller]
    pub fn fine(self) -> String {
        assert!(self.status == Some(0) && self.stderr.is_empty(), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    /// The same for a command that may leave a note on standard error.
    #[track_caller]
    pub fn noted(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.fine()).unwrap()
    }

    /// Its output, once it is known to have exited with 1.
    #[track_caller]
    pub fn failed(self) -> String {
        assert_eq!(self.status, Some(1), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(self.status == Some(2) && self.stderr.contains(cause), "not {cause:?}: {self:?}");
        assert!(!self.stderr.contains(|c: char| c.is_control() && c != '\n'), "{self:?}");
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_ref()).and_then(|()| file.rewind()).unwrap();
    let output = command.stdin(file).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Ran { status: output.status.code(), stdout, stderr }
}

/// `reference` with these arguments, split at spaces.
pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(REFERENCE);
    command.args(arguments.split_whitespace()).current_dir(ROOT);
    command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

pub fn reference(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    run(&mut command(arguments), input)
}

/// What a command that reads nothing prints to a terminal.
pub fn at_a_terminal(arguments: &str) -> String {
    let (mut screen, terminal) = pty_process::blocking::open().unwrap();
    let command = pty_process::blocking::Command::new(REFERENCE).args(arguments.split_whitespace());
    let mut child = command.env_clear().env("TERM", "xterm").spawn(terminal).unwrap();
    let mut shown = Vec::new();
    // Linux ends the text with an error.
    let _ = screen.read_to_end(&mut shown);
    assert!(child.wait().unwrap().success());
    String::from_utf8(shown).unwrap().replace("\r\n", "\n")
}

/// A new folder for commands to run in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Self {
        let folder = Self(tempfile::TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.file(name).parent().unwrap()).unwrap();
        std::fs::write(self.file(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.file(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = command(arguments);
        command.current_dir(&self.0);
        command
    }

    pub fn reference(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        run(&mut self.command(arguments), input)
    }

    /// A line of `sh`, in which `$0` is `reference`.
    pub fn shell(&self, line: &str) -> Ran {
        run(Command::new("sh").args(["-c", line, REFERENCE]).current_dir(&self.0), "")
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, what: impl std::fmt::Debug) {
    assert!((value - expected).abs() < 1e-11, "{value}, not {expected}: {what:?}");
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
