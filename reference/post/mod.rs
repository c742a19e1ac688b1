//! An entry as an answer for the Code Golf site, in Markdown.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use blackjack::harness::entry::{Entry, Kind, Language, RAND_VERSION, SourceFile, uses_rand};
use blackjack::harness::judge::{Finding, Report, report};
use blackjack::text::game::Game;
use blackjack::text::legend::Texts;
use blackjack::text::markdown::{block, code, plain};
use blackjack::text::numbers::counted;
use blackjack::text::visible::path_name;
use blackjack::text::{chart, legend, shell};
use itertools::Itertools;

const CHALLENGE: &str =
    "[BlackJack - best moves](https://codegolf.stackexchange.com/questions/99413)";

pub struct Post<'a> {
    entry: &'a Entry,
    pub file: &'a SourceFile,
    pub explanation: Option<String>,
    /// For the heading, if the user has named it.
    language: Option<String>,
    /// The steps to run it, as Markdown.
    running: String,
    bytes: u64,
}

impl<'a> Post<'a> {
    pub fn new(
        entry: &'a Entry,
        language: Option<String>,
        run: Option<String>,
        bytes: Option<u64>,
    ) -> Result<Self> {
        let file = entry.file.as_ref().context("give the entry's FILE")?;
        let command = entry.command.iter().map(|word| word.to_string_lossy());
        let run = run.or(Some(shell::command(command)).filter(|it| !it.is_empty()));
        let running = running(file, run)
            .filter(|_| language.is_some() || file.language.is_some() || !entry.command.is_empty());
        let running = running.with_context(|| {
            let name = path_name(&file.path);
            format!("{name}: its extension names no known language, so give --language and --run")
        })?;
        let bytes = bytes.unwrap_or(file.bytes.len() as u64);
        Ok(Self { entry, file, explanation: None, language, running, bytes })
    }

    /// With no `report`, it claims nothing that only the judge could know.
    pub fn markdown(&self, report: Option<&Report>) -> String {
        let game = report.map(|it| &it.game).or(self.entry.is_pinned().then_some(&self.entry.game));
        let reading = report.map(|it| report::reading(self.entry, it));
        let reading = reading.map_or(String::new(), |it| format!(" In its reading, {it}."));
        let sections = [
            ("Running it", Some(self.running.clone() + &self.version(report.is_some()))),
            ("How to play", game.map(|game| how_to_play(game, report))),
            ("A sample round", report.map(sample)),
            ("Rules", Some(format!("It answers {CHALLENGE}.{reading}\n"))),
            ("What was checked", report.map(|report| self.checks(report))),
            ("Explanation", self.explanation.as_ref().map(|text| block(self.highlight(), text))),
        ];
        let sections = sections
            .into_iter()
            .filter_map(|(title, text)| Some(format!("\n## {title}\n\n{}", text?)));
        let (language, bytes) = (self.heading(report), counted(self.bytes, "byte"));
        format!("# {language}, {bytes}\n\n{}{}", self.code(), sections.collect::<String>())
    }

    fn heading(&self, report: Option<&Report>) -> String {
        match (&self.language, self.file.language) {
            (None, Some(language))
                if language.kind == Kind::Rust && uses_rand(&self.file.bytes) =>
            {
                let version =
                    report.and_then(|report| report.rand.as_deref()).unwrap_or(RAND_VERSION);
                format!("{} + `rand` {version}", language.name)
            }
            (None, _) if !self.entry.command.is_empty() => what_was_run(self.entry, self.file),
            (None, Some(language)) => language.heading().to_owned(),
            (named, _) => plain(named.as_deref().unwrap_or_default()),
        }
    }

    fn highlight(&self) -> &str {
        self.file.language.map_or("", |language| &language.highlight)
    }

    fn code(&self) -> String {
        let source = &self.file.bytes;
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

    fn version(&self, was_run: bool) -> String {
        let Some(language @ Language { name, home, .. }) = self.file.language else {
            return String::new();
        };
        match (was_run && self.entry.command.is_empty()).then(|| language.version()).flatten() {
            // The file's extension says nothing of the program that ran it.
            _ if !self.entry.command.is_empty() => String::new(),
            Some(it) => format!("It was run with [`{}` {it}]({home}).\n", language.program()),
            None => format!("It needs [{name}]({home}).\n"),
        }
    }

    fn checks(&self, report: &Report) -> String {
        let mut text = format!(
            "`reference check` played {} of it at a terminal, and held what it printed to the \
             rules.\n\n\
             - Every card, score and result followed the rules.\n\
             - Every suggestion that it made was right, with {}.\n",
            counted(report.rounds, "round"),
            report.coverage,
        );
        for (passed, words) in [
            (true, "Statistical tests of the shoe ruled out"),
            (false, "There were too few rounds to rule out"),
        ] {
            let tests = report
                .shoe
                .findings()
                .into_iter()
                .filter(|(_, it)| (*it == Finding::Pass) == passed);
            let faults = tests.map(|(test, _)| test.rules_out()).join("; ");
            if !faults.is_empty() {
                text += &format!("- {words}: {faults}.\n");
            }
        }
        text += &format!("- {}\n", report.shoe.limits());
        if self.entry.table.is_some() {
            text += &format!("\nThis is its table:\n\n{}", chart::markdown(&report.game.table));
        }
        text
    }
}

/// The command less its file, such as `perl -p`. For a language that is compiled, the command is only
/// what was built.
fn what_was_run(entry: &Entry, file: &SourceFile) -> String {
    let is_the_file = |word: &&OsString| same_file::is_same_file(word, &file.path).unwrap_or(false);
    let mut words = entry.command.iter().filter(|word| !is_the_file(word)).map(OsString::as_os_str);
    let program = words.next().map(|path| Path::new(path).file_name().unwrap_or(path));
    match file.language {
        Some(language) if language.kind != Kind::Interpreted || program.is_none() => {
            language.name.clone()
        }
        _ => code(&shell::command(program.into_iter().chain(words).map(|it| it.to_string_lossy()))),
    }
}

fn how_to_play(game: &Game, report: Option<&Report>) -> String {
    let notes = report.iter().flat_map(|report| &report.notes);
    let ends_by_error =
        game.wording.ends_by_error || notes.into_iter().any(|it| it.starts_with("it ends by"));
    let error =
        if ends_by_error { " It ends by an error, which is no part of the game." } else { "" };
    let texts = match report.and_then(Report::texts) {
        Some(texts) => texts.clone(),
        None if !game.wording.has_the_samples_texts() => Texts::of(game),
        None => {
            return format!(
                "It prints the text of the challenge's sample. Each reply is one letter and Enter.{error}\n"
            );
        }
    };
    let legend =
        legend::lines(game, &texts, code).iter().map(|line| format!("- {line}.\n")).join("");
    let any =
        if legend.contains("{any}") { " Pay no heed to what stands for `{any}`." } else { "" };
    format!("{legend}\nEach reply ends with Enter.{any}{error}\n")
}

fn sample(report: &Report) -> String {
    let turns =
        report.sample.iter().map(|turn| match turn.reply.map(|it| report.game.wording.reply(it)) {
            Some("") => format!("{}    <- Enter alone\n", turn.text),
            Some(typed) => format!("{}{typed}    <- typed\n", turn.text),
            None => turn.text.clone(),
        });
    block("text", &turns.collect::<String>())
}

/// `None` if the language is unknown and no command is given.
fn running(file: &SourceFile, run: Option<String>) -> Option<String> {
    let name = file.path.file_name()?.to_string_lossy();
    let argument = if name.starts_with('-') { format!("./{name}") } else { name.to_string() };
    let usual = file.language.map(|language| {
        let command = shell::command(language.command.iter().chain([&argument]));
        match language.kind {
            Kind::Interpreted => command,
            Kind::C => command + " -lm && ./a.out",
            Kind::Rust => "cargo run".to_owned(),
        }
    });
    let run = code(&run.or(usual)?);
    if file.language.is_none_or(|language| language.kind != Kind::Rust) {
        return Some(format!("Save the code as {} and run {run}.\n", code(&name)));
    }
    let add_rand = format!(" && cargo add rand@{RAND_VERSION}");
    let add_rand = if uses_rand(&file.bytes) { &add_rand } else { "" };
    Some(format!(
        "Make a package with `cargo new blackjack && cd blackjack{add_rand}`.\n\
         Save the code as `src/main.rs` and run {run}.\n"
    ))
}
