//! An entry as an answer for the Code Golf site, in Markdown.

use anyhow::{Context, Result};
use blackjack::game::RuleSet;
use itertools::Itertools;

use super::judging::Judging;
use crate::harness::entry::{Entry, Kind, Language, RAND_VERSION, uses_rand};
use crate::harness::judge::{BEYOND_THE_TESTS, Finding, Report};
use crate::text::legend::legend;
use crate::text::markdown::{block, code, plain};
use crate::text::numbers::counted;
use crate::text::replay::Replies;
use crate::text::visible::path_name;
use crate::text::{chart, shell};

const CHALLENGE: &str =
    "[BlackJack - best moves](https://codegolf.stackexchange.com/questions/99413)";

pub struct Post<'a> {
    judging: &'a Judging,
    pub entry: &'a Entry,
    pub explanation: Option<String>,
    /// For the heading, as Markdown.
    language: String,
    /// The steps to run it, as Markdown.
    running: String,
    bytes: u64,
}

impl<'a> Post<'a> {
    pub fn new(
        judging: &'a Judging,
        language: Option<String>,
        run: Option<String>,
        bytes: Option<u64>,
    ) -> Result<Self> {
        let entry = judging.entry.as_ref().context("give the entry's FILE")?;
        let command = judging.command.iter().map(|word| word.to_string_lossy());
        let run = run.or(Some(shell::command(command)).filter(|it| !it.is_empty()));
        let usual_name = entry.language.map(|language| match language.kind {
            Kind::Rust if uses_rand(&entry.source) => format!("{} + `rand`", language.name),
            _ => language.name.to_owned(),
        });
        let known = language.as_deref().map(plain).or(usual_name).zip(running(entry, run));
        let (language, running) = known.with_context(|| {
            let name = path_name(&entry.path);
            format!("{name}: its extension names no known language, so give --language and --run")
        })?;
        let bytes = bytes.unwrap_or(entry.source.len() as u64);
        Ok(Self { judging, entry, explanation: None, language, running, bytes })
    }

    /// With no `report`, it claims nothing that only the judge could know.
    pub fn markdown(&self, report: Option<&Report>) -> String {
        let mut sections = vec![
            format!("# {}, {}\n\n{}", self.language, counted(self.bytes, "byte"), self.code()),
            format!("## Running it\n\n{}{}", self.running, self.playing(report.is_some())),
        ];
        sections.extend(report.map(|report| {
            let round = report.sample.text(&self.judging.game, 1, Replies::Shown);
            format!("## A sample round\n\n{}", block("text", &round))
        }));
        let reading = report.map(|_| format!(" {}", self.reading())).unwrap_or_default();
        sections.push(format!("## Rules\n\nIt answers {CHALLENGE}.{reading}\n"));
        sections
            .extend(report.map(|report| format!("## What was checked\n\n{}", self.checks(report))));
        let explanation = self.explanation.as_ref().map(|text| block(self.highlight(), text));
        sections.extend(explanation.map(|text| format!("## Explanation\n\n{text}")));
        sections.join("\n")
    }

    fn highlight(&self) -> &str {
        self.entry.language.map_or("", |language| language.highlight)
    }

    fn code(&self) -> String {
        let source = &self.entry.source;
        // The site turns a tab into spaces, and would lose any other of these.
        let is_lost = |c: char| c.is_control() && c != '\n' || c == '\u{feff}';
        let mut text = match str::from_utf8(source) {
            Ok(text) if !text.contains(is_lost) => block(self.highlight(), text),
            _ => {
                let line = |bytes: &[u8]| bytes.iter().map(|byte| format!("{byte:02x}")).join("");
                let dump = block("", &source.chunks(16).map(line).join("\n"));
                "It holds bytes that a post cannot, so this is a hex dump. `xxd -r -p` restores it.\n\n"
                    .to_owned()
                    + &dump
            }
        };
        if self.bytes != source.len() as u64 {
            let size = counted(source.len() as u64, "byte");
            text += &format!("\nThe count is in the language's code page. This file has {size}.\n");
        } else if source.ends_with(b"\n") {
            text += "\nThe count includes a final newline.\n";
        }
        text
    }

    fn playing(&self, was_run: bool) -> String {
        let Judging { game, flags, command, .. } = self.judging;
        let version = |language: &Language| {
            let version = (was_run && command.is_empty()).then(|| language.version()).flatten();
            let Language { name, home, .. } = language;
            match version {
                Some(it) => format!("It was run with [`{}` {it}]({home}).\n", language.program()),
                None => format!("It needs [{name}]({home}).\n"),
            }
        };
        let replies = match flags.game.wording {
            Some(_) => format!("\n## How to play\n\n{}", legend(&game.wording, game.rules)),
            None if was_run => "Each reply is one letter and Enter.\n".to_owned(),
            None => String::new(),
        };
        self.entry.language.map(version).unwrap_or_default() + &replies
    }

    fn reading(&self) -> &str {
        match self.judging.rules {
            RuleSet::Literal => {
                "It follows the challenge to the letter: an ace is always 11, and the dealer draws \
                 until above 17."
            }
            RuleSet::Extra => {
                "It follows ordinary blackjack, as the chart and the sample do, with the optional \
                 Double and Split: an ace is 1 or 11, and the dealer stays on 17."
            }
            _ => {
                "It follows ordinary blackjack, as the chart and the sample do: an ace is 1 or 11, \
                 and the dealer stays on 17."
            }
        }
    }

    fn checks(&self, report: &Report) -> String {
        let Judging { game, flags, rules, .. } = self.judging;
        let table = match rules {
            _ if flags.game.table.is_some() => "the table below",
            RuleSet::Literal => "the hard totals of ordinary basic strategy, as in the sample",
            _ => "the best table for these rules",
        };
        let tests = |wanted: Finding| {
            let tests = report.shoe.iter().filter(|&&(_, found)| found == wanted);
            tests.map(|(test, _)| test.rules_out()).join("; ")
        };
        let mut text = format!(
            "`reference check --lenient` played {} of it at a terminal, and compared all that it \
             printed with a reference program.\n\n\
             - Every card, score and result followed the rules.\n\
             - Every suggestion was that of {table}, with {}.\n",
            counted(report.rounds, "round"),
            report.coverage,
        );
        for (finding, words) in [
            (Finding::Pass, "Statistical tests of the shoe ruled out"),
            (Finding::TooLittleData, "There were too few rounds to rule out"),
        ] {
            if !tests(finding).is_empty() {
                text += &format!("- {words}: {}.\n", tests(finding));
            }
        }
        text += &format!("- {BEYOND_THE_TESTS}\n");
        if flags.game.table.is_some() {
            text += &format!("\n{}", chart::markdown(&game.table));
        }
        text
    }
}

/// `None` if the language is unknown and no command is given.
fn running(entry: &Entry, run: Option<String>) -> Option<String> {
    let name = entry.path.file_name()?.to_string_lossy();
    let argument = if name.starts_with('-') { format!("./{name}") } else { name.to_string() };
    let usual = entry.language.map(|language| {
        let command = shell::command(language.command.iter().chain([&argument.as_str()]));
        match language.kind {
            Kind::Interpreted => command,
            Kind::C => command + " -lm && ./a.out",
            Kind::Rust => "cargo run".to_owned(),
        }
    });
    let run = code(&run.or(usual)?);
    if entry.language.is_none_or(|language| language.kind != Kind::Rust) {
        return Some(format!("Save the code as {} and run {run}.\n", code(&name)));
    }
    let add_rand = format!(" && cargo add rand@{RAND_VERSION}");
    let add_rand = if uses_rand(&entry.source) { &add_rand } else { "" };
    Some(format!(
        "Make a package with `cargo new blackjack && cd blackjack{add_rand}`.\n\
         Save the code as `src/main.rs` and run {run}.\n"
    ))
}
