use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::NonEmptyStringValueParser;
use serde_json::json;

use super::judging::JudgeFlags;
use super::{Status, io};
use crate::post::Post;
use blackjack::harness::entry::{Entry, EntryFlags};
use blackjack::harness::judge::{Report, report};
use blackjack::text::visible::path_name;

/// Judge an entry leniently and, if it passes, print it as a Code Golf answer in Markdown
#[derive(clap::Args)]
#[command(after_help = "\
Two files beside the entry are used if they exist. For entry.py, explained/entry.py is a commented \
copy, which becomes the explanation, and entry.toml is the default for --wording.

The entry runs with your rights: the judge is not a sandbox.

Examples:
  reference answer entry.py > answer.md
  reference answer --wording terse.toml terse.pl
  reference answer --language K --run 'k entry.k' entry.k -- k entry.k")]
pub struct Answer {
    /// The entry's source
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The language, for the heading [default: by the file's extension]
    #[arg(long, value_name = "NAME", value_parser = NonEmptyStringValueParser::new())]
    language: Option<String>,
    /// How a reader should run it [default: COMMAND, or else by the file's extension]
    #[arg(long, value_name = "TEXT", value_parser = NonEmptyStringValueParser::new())]
    run: Option<String>,
    /// The score, for a language that has a code page of its own [default: the file's size]
    #[arg(long, value_name = "N", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u64).range(1..))]
    bytes: Option<u64>,
    /// Run nothing, and claim nothing about how it plays
    #[arg(long, conflicts_with_all = ["rounds", "save"])]
    no_check: bool,
    #[command(flatten)]
    entry: EntryFlags,
    #[command(flatten)]
    flags: JudgeFlags,
    /// What to run in place of FILE, with no shell
    #[arg(value_name = "COMMAND", last = true)]
    command: Vec<OsString>,
}

impl Answer {
    pub fn run(mut self) -> Result<Status> {
        self.flags.lenient = true;
        let (file, entry) = (&self.file, Entry::new(self.entry, Some(&self.file), self.command)?);
        let (strictness, is_json) = (self.flags.strictness(&entry), self.flags.json);
        let mut post = Post::new(&entry, self.language, self.run, self.bytes)?;
        let name = file.file_name().unwrap_or_default();
        let commented = file.with_file_name("explained").join(name);
        if commented.is_file() {
            post.explanation = Some(io::read_small(&commented).context(path_name(&commented))?);
        }

        let report = (!self.no_check).then(|| self.flags.judge(&entry)).transpose()?;
        let failed = report.as_ref().filter(|report| report.failure.is_some());
        let text = failed.is_none().then(|| post.markdown(report.as_ref()));
        if let Some(report) = failed.filter(|_| !is_json) {
            // Standard output is where the post would go.
            io::note(report::with_size(&entry, report, strictness).trim_end());
        } else if failed.is_none() {
            warn(&post, &commented);
        }
        if is_json {
            let mut json =
                report.as_ref().map_or(json!({}), |it| report::json(&entry, it, strictness));
            json["post"] = json!(text);
            io::print_json(&json)?;
        } else {
            io::print(&text.unwrap_or_default())?;
        }
        Ok(failed.map_or(Status::Fine, Report::status))
    }
}

fn warn(post: &Post, commented: &Path) {
    for waste in post.file.waste() {
        io::note(&format!("warning: {} {waste}", path_name(&post.file.path)));
    }
    if post.explanation.is_none() {
        let name = path_name(commented);
        io::note(&format!("warning: {name} does not exist, so the answer has no explanation"));
    }
}
