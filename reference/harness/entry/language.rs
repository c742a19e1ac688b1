//! The languages that an entry can be run in, by its file's extension.

use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Interpreted,
    C,
    Rust,
}

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Its name for a Markdown code block.
    pub highlight: &'static str,
    pub home: &'static str,
    pub kind: Kind,
    /// The interpreter or the compiler, and what comes between it and the file.
    pub command: &'static [&'static str],
    /// What makes that program print its version.
    version_flags: &'static [&'static str],
}

const fn interpreted(
    [name, highlight, home]: [&'static str; 3],
    extensions: &'static [&'static str],
    command: &'static [&'static str],
) -> Language {
    let (kind, version_flags) = (Kind::Interpreted, &["--version"]);
    Language { name, extensions, highlight, home, kind, command, version_flags }
}

/// Golfed C leaves out types and headers, which new compilers refuse unless they are told not to.
const CC: &[&str] = &[
    "cc",
    "-std=gnu17",
    "-fpermissive",
    "-Wno-return-type",
    "-Wno-incompatible-pointer-types",
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
];

pub const LANGUAGES: [Language; 9] = [
    Language {
        kind: Kind::Rust,
        ..interpreted(["Rust", "rust", "https://www.rust-lang.org/"], &["rs"], &["rustc"])
    },
    Language {
        kind: Kind::C,
        ..interpreted(["C", "c", "https://www.c-language.org/"], &["c"], CC)
    },
    interpreted(["Python 3", "python", "https://www.python.org/"], &["py"], &["python3"]),
    interpreted(
        ["JavaScript (Node.js)", "js", "https://nodejs.org/"],
        &["js", "mjs", "cjs"],
        &["node"],
    ),
    // The site counts no bytes for this flag, which allows `say`.
    interpreted(["Perl", "perl", "https://www.perl.org/"], &["pl"], &["perl", "-M5.010"]),
    interpreted(["Ruby", "ruby", "https://www.ruby-lang.org/"], &["rb"], &["ruby"]),
    interpreted(["Bash", "bash", "https://www.gnu.org/software/bash/"], &["sh", "bash"], &["bash"]),
    Language {
        version_flags: &["-v"],
        ..interpreted(["Lua", "lua", "https://www.lua.org/"], &["lua"], &["lua"])
    },
    Language {
        version_flags: &["-W", "version"],
        ..interpreted(["AWK", "awk", "https://en.wikipedia.org/wiki/AWK"], &["awk"], &["awk", "-f"])
    },
];

impl Language {
    pub fn of(file: &Path) -> Option<&'static Self> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    pub fn program(&self) -> &'static str {
        self.command[0]
    }

    /// The version of the program here, such as `5.36.0`.
    pub fn version(&self) -> Option<String> {
        let mut command = Command::new(self.program());
        let output = command.args(self.version_flags).stdin(Stdio::null()).output().ok()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut numbers = printed.split(|c: char| !c.is_ascii_digit() && c != '.');
        numbers.find(|it| it.trim_matches('.').contains('.')).map(|it| it.trim_matches('.').into())
    }
}
