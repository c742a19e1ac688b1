//! The judge's report, as text and as JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::fairness::{BEYOND_THE_TESTS, Finding};
use super::verdict::{Failure, Report, Verdict};
use crate::harness::difference::Difference;
use crate::harness::entry::Entry;
use crate::harness::other_rules::OtherRules;
use crate::text::numbers::counted;
use crate::text::visible::{escaped, escaped_lines, path_name, quoted, visible};
use crate::text::wording::{Strictness, Wording};
use crate::text::wrap::wrapped;
use crate::text::{io, legend, shell};

/// JSON lists them all.
const MOST_UNSEEN_LISTED: usize = 30;

/// The verdict's line, and then what it rests on.
pub fn text(entry: &Entry, report: &Report, strictness: Strictness) -> (String, String) {
    let rounds = counted(report.rounds, "round");
    let learnt = if entry.is_pinned() { String::new() } else { what_was_learnt(entry, report) };
    let Some(failure @ Failure { verdict, reason, .. }) = &report.failure else {
        return (format!("pass: {rounds}{}\n", gaps(report)), learnt + &findings(report));
    };
    match (&failure.round, verdict) {
        (Some(round), _) => {
            let details = failed_round(entry, report, failure, &round.difference, strictness);
            let learnt = if failure.is_in_a_game() { learnt } else { String::new() };
            (format!("{verdict}: round {}: {reason}\n", round.difference.round), details + &learnt)
        }
        (_, Verdict::DidNotCompile) => (format!("{verdict}\n"), format!("{reason}\n")),
        (_, Verdict::CannotFollow) => (format!("{verdict}: {reason}\n"), draft(report, failure)),
        _ if report.rounds > 0 => (format!("{verdict}: {reason} (after {rounds})\n"), learnt),
        _ => (format!("{verdict}: {reason}\n"), String::new()),
    }
}

/// The same with the entry's size in between.
pub fn with_size(entry: &Entry, report: &Report, strictness: Strictness) -> String {
    let (verdict, details) = text(entry, report, strictness);
    let size = entry.file.as_ref().map_or(String::new(), |file| {
        format!("{}: {}\n", path_name(&file.path), counted(file.bytes.len() as u64, "byte"))
    });
    verdict + &size + &details
}

fn what_was_learnt(entry: &Entry, report: &Report) -> String {
    let reading = legend::reading(&report.game, entry.table.is_some());
    let legend = match report.game.wording.has_the_samples_texts() {
        true => "dialogue: the sample's\n".to_owned(),
        false => {
            let lines = legend::lines(&report.game, quoted).into_iter();
            format!("dialogue:\n{}", lines.map(|line| format!("  {line}\n")).join(""))
        }
    };
    wrapped(&format!("reading: {reading}\n")) + &legend
}

fn draft(report: &Report, failure: &Failure) -> String {
    let lines = failure.unplaced.iter().map(|line| format!("  {}\n", visible(line))).join("");
    let mut text = "This is neither a pass nor a failure.\n".to_owned();
    if !lines.is_empty() {
        text += &format!("Lines that it could not place:\n{lines}");
    }
    text + &match escaped_lines(&report.game.wording.to_string()) {
        draft if draft.is_empty() => {
            "`reference play --print-wording` prints a wording to correct".into()
        }
        draft => format!(
            "Its best draft of a wording:\n{}\n--print-wording prints that alone, to correct",
            textwrap::indent(&draft, "  ")
        ),
    } + " and give to --wording.\n"
}

/// What a pass has not shown, as the end of a sentence.
fn gaps(report: &Report) -> &'static str {
    let short = report.shoe.iter().any(|(_, finding)| matches!(finding, Finding::TooLittleData(_)));
    match (report.coverage.is_whole(), short) {
        (true, false) => "",
        (true, true) => ", but with too little data for some tests",
        (false, false) => ", but with cells unseen",
        (false, true) => ", but with cells unseen and too little data for some tests",
    }
}

fn failed_round(
    entry: &Entry,
    report: &Report,
    failure: &Failure,
    difference: &Difference,
    strictness: Strictness,
) -> String {
    let mut text = io::coloured_diff(&difference.unified("entry"));
    if let Some(command) = replay(entry, report, difference) {
        let shown = |reply| Some(reply).filter(|it: &&str| !it.is_empty()).unwrap_or("(Enter)");
        text += &match replies(report, difference).into_iter().map(shown).join(" ").as_str() {
            "" => format!("To replay the round:\n  {command}\n"),
            replies => format!("To replay the round, reply {replies} to:\n  {command}\n"),
        };
    }
    if failure.is_excusable && strictness == Strictness::Strict {
        text += "--lenient would get past this, as the golf site's rules do.\n";
    } else if failure.verdict == Verdict::WrongOutput {
        text += &OtherRules::than(&report.game).tip(strictness, difference);
    }
    text
}

fn replies<'a>(report: &'a Report, difference: &Difference) -> Vec<&'a str> {
    difference.played.replies.iter().map(|&reply| report.game.wording.reply(reply)).collect()
}

/// `None` also for a wording that was learnt, as there is no file to name.
fn replay(entry: &Entry, report: &Report, difference: &Difference) -> Option<String> {
    let has_a_name = entry.is_pinned() || report.game.wording == Wording::default();
    let cards =
        Some(difference.played.cards.iter().join(",")).filter(|it| has_a_name && !it.is_empty())?;
    let word = |path: &std::path::Path| escaped(&shell::word(&path.to_string_lossy()));
    let files = entry.files.given().map(|(flag, path)| format!(" {flag} {}", word(path))).join("");
    Some(format!(
        "reference play --rules {}{files} --cards {cards}",
        entry.rule_set_of(&report.game)
    ))
}

pub fn json(entry: &Entry, report: &Report, strictness: Strictness) -> Value {
    let unseen: Vec<String> = report.coverage.unseen().iter().map(|it| it.to_string()).collect();
    let shoe = report.shoe.iter().map(|(test, found)| (test.to_string(), json!(found.to_string())));
    let (failure, is_lenient) = (report.failure.as_ref(), strictness == Strictness::Lenient);
    let round = failure.and_then(|failure| Some(&failure.round.as_ref()?.difference));
    json!({
        "verdict": failure.map_or("pass".to_owned(), |failure| failure.verdict.to_string()),
        "reason": failure.map(|failure| &failure.reason),
        "rules": entry.rule_set_of(&report.game).name(),
        "reading": legend::reading_as_json(&report.game),
        "wording": report.game.wording.to_string(),
        "rounds": report.rounds,
        "coverage": {
            "seen": report.coverage.seen(),
            "cells": report.coverage.cells(),
            "unseen": unseen,
        },
        "shoe": shoe.collect::<Map<_, _>>(),
        "notes": notes(report),
        "failed_round": round.map(|difference| json!({
            "number": difference.round,
            "diff": difference.unified("entry"),
            "replay": replay(entry, report, difference),
            "replies": replies(report, difference),
        })),
        "unplaced": failure.map(|failure| &failure.unplaced),
        "bytes": entry.file.as_ref().map(|file| file.bytes.len()),
        "lenient": is_lenient,
        "lenient_would_get_past": failure.map(|it| it.is_excusable && !is_lenient),
    })
}

fn notes(Report { remarks, rounds, .. }: &Report) -> Vec<String> {
    let before =
        remarks.before.as_ref().map(|line| format!("before the game it prints {}", quoted(line)));
    let error = remarks.error.as_ref().map(|how| format!("it ends by an error ({how})"));
    let deals = counted(*rounds, "deal");
    let paced = format!("it deals alike for a second at a time, so there were only {deals}");
    [before, error, remarks.is_paced.then_some(paced)].into_iter().flatten().collect()
}

fn findings(report: &Report) -> String {
    let mut text = notes(report).iter().map(|note| format!("note: {note}\n")).join("");
    text += &format!("coverage: {}\n", report.coverage);
    let unseen = report.coverage.unseen();
    for cell in unseen.iter().take(MOST_UNSEEN_LISTED) {
        text += &format!("  unseen: {cell}\n");
    }
    if let Some(more @ 1..) = unseen.len().checked_sub(MOST_UNSEEN_LISTED) {
        text += &format!("  and {more} more, which --json lists\n");
    }
    text += "shoe:\n  launches     pass\n";
    for (test, finding) in &report.shoe {
        text += &match finding {
            Finding::TooLittleData(needed) => {
                format!("  {test:12} {finding}: it needs {needed} rounds\n")
            }
            _ => format!("  {test:12} {finding}: it rules out {}\n", test.rules_out()),
        };
    }
    text + &wrapped(&format!("  {BEYOND_THE_TESTS}\n"))
}
