//! The judge's report, as text and as JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::fairness::Finding;
use super::verdict::{Dialogue, FailedRound, Failure, Report, Verdict};
use crate::harness::difference::{Difference, MOST_LINES_AFTER};
use crate::harness::entry::Entry;
use crate::harness::other_rules::OtherRules;
use crate::text::numbers::counted;
use crate::text::visible::{escaped, path_name, quoted, visible};
use crate::text::wording::Strictness;
use crate::text::wrap::wrapped;
use crate::text::{io, legend, shell};

/// JSON lists them all.
const MOST_UNSEEN_LISTED: usize = 5;
const NEITHER: &str = "This is neither a pass nor a failure.\n";

/// The verdict's line, and then what it rests on.
pub fn text(entry: &Entry, report: &Report, strictness: Strictness) -> (String, String) {
    let (rounds, learnt) = (counted(report.rounds, "round"), what_was_learnt(entry, report));
    let Some(failure @ Failure { verdict, reason, round, .. }) = &report.failure else {
        let verdict = match report.is_decided() {
            true => format!("pass: every test decided in {rounds}\n"),
            false => format!("no fault in {rounds}, which are too few to decide every test\n"),
        };
        return (verdict, learnt + &findings(report));
    };
    let after = if report.rounds > 0 { format!(" (after {rounds})") } else { String::new() };
    let details = match (verdict, round) {
        (Verdict::DidNotCompile, _) => return (format!("{verdict}\n"), format!("{reason}\n")),
        (Verdict::Undecided, _) if report.rounds > 0 => {
            format!("{NEITHER}{learnt}{}", findings(report))
        }
        (Verdict::CannotFollow | Verdict::Undecided, _) => {
            let shown =
                round.as_ref().map_or(String::new(), |it| format!("It printed:\n{}", shown(it)));
            let tip = "To describe its dialogue yourself, start from `reference play --print-wording`,\nand give the file to --wording.\n";
            format!("{NEITHER}{shown}{}", if *verdict == Verdict::CannotFollow { tip } else { "" })
        }
        (_, Some(round)) => {
            let details = failed_round(entry, report, failure, round, strictness) + &learnt;
            return (format!("{verdict}: round {}: {reason}\n", round.number), details);
        }
        _ => lenient_tip(failure, strictness).unwrap_or(learnt),
    };
    (format!("{verdict}: {reason}{after}\n"), details)
}

/// The same with the entry's size in between.
pub fn with_size(entry: &Entry, report: &Report, strictness: Strictness) -> String {
    let (verdict, details) = text(entry, report, strictness);
    let size = entry.file.as_ref().map_or(String::new(), |file| {
        format!("{}: {}\n", path_name(&file.path), counted(file.bytes.len() as u64, "byte"))
    });
    verdict + &size + &details
}

pub fn reading(entry: &Entry, report: &Report) -> String {
    legend::reading(&report.game, entry.table.is_some(), is_carried(entry, report))
}

fn is_carried(entry: &Entry, report: &Report) -> Option<bool> {
    if entry.is_pinned() && !report.game.wording.reading.carries_shoe {
        Some(false)
    } else {
        report.shoe.is_carried()
    }
}

fn what_was_learnt(entry: &Entry, report: &Report) -> String {
    let named = entry.rules.filter(|_| entry.is_named_after_rules);
    let named = named.map_or(String::new(), |set| format!("rules: {set}, by the file's name\n"));
    let dialogue = match &report.dialogue {
        Dialogue::Worded if !entry.is_pinned() => " the sample's\n".to_owned(),
        Dialogue::Learnt(texts) => {
            let lines = legend::lines(&report.game, texts, quoted).into_iter();
            format!("\n{}", lines.map(|line| format!("  {line}\n")).join(""))
        }
        _ => return named,
    };
    format!(
        "{named}{}dialogue:{dialogue}",
        wrapped(&format!("reading: {}\n", reading(entry, report)))
    )
}

/// The round as it was printed, with nothing in it that a terminal would obey.
fn shown(round: &FailedRound) -> String {
    let lines = round.text.lines().take(2 * MOST_LINES_AFTER);
    lines.map(|line| format!("  {}\n", visible(line.trim_end()))).collect()
}

fn lenient_tip(failure: &Failure, strictness: Strictness) -> Option<String> {
    let is_strict = failure.is_excusable && strictness == Strictness::Strict;
    is_strict.then(|| "--lenient would get past this, as the golf site's rules do.\n".into())
}

fn failed_round(
    entry: &Entry,
    report: &Report,
    failure: &Failure,
    round: &FailedRound,
    strictness: Strictness,
) -> String {
    let Some(difference) = &round.difference else { return shown(round) };
    let mut text = io::coloured_diff(&difference.unified("entry"));
    if let Some(command) = replay(entry, report, difference) {
        let shown = |reply| if str::is_empty(reply) { "(Enter)" } else { reply };
        text += &match replies(report, difference).into_iter().map(shown).join(" ").as_str() {
            "" => format!("To replay the round:\n  {command}\n"),
            replies => format!("To replay the round, reply {replies} to:\n  {command}\n"),
        };
    }
    text + &match lenient_tip(failure, strictness) {
        None if failure.verdict == Verdict::WrongOutput => {
            OtherRules::than(&report.game).tip(strictness, difference)
        }
        tip => tip.unwrap_or_default(),
    }
}

fn replies<'a>(report: &'a Report, difference: &Difference) -> Vec<&'a str> {
    difference.played.replies.iter().map(|&reply| report.game.wording.reply(reply)).collect()
}

fn replay(entry: &Entry, report: &Report, difference: &Difference) -> Option<String> {
    let cards = Some(difference.played.cards.iter().join(",")).filter(|it| !it.is_empty())?;
    let word = |path: &std::path::Path| escaped(&shell::word(&path.to_string_lossy()));
    let files = entry.files.given().map(|(flag, path)| format!(" {flag} {}", word(path))).join("");
    Some(format!(
        "reference play --rules {}{files} --cards {cards}",
        entry.rule_set_of(&report.game)
    ))
}

pub fn json(entry: &Entry, report: &Report, strictness: Strictness) -> Value {
    let unseen: Vec<String> = report.coverage.unseen().iter().map(|it| it.to_string()).collect();
    let shoe = report
        .shoe
        .findings()
        .into_iter()
        .map(|(test, it)| (test.to_string(), json!(it.to_string())));
    let (failure, is_lenient) = (report.failure.as_ref(), strictness == Strictness::Lenient);
    let verdict = if report.is_decided() { "pass" } else { "no fault" };
    let failed_round = |round: &FailedRound| {
        let difference = round.difference.as_ref();
        json!({
            "number": round.number,
            "text": round.text,
            "diff": difference.map_or(shown(round), |it| it.unified("entry")),
            "replay": difference.and_then(|it| replay(entry, report, it)),
            "replies": difference.map(|it| replies(report, it)),
        })
    };
    let unplaced = |it: &Failure| {
        let round = it.round.iter().filter(|_| it.verdict == Verdict::CannotFollow);
        round.flat_map(|round| round.text.lines().map(String::from)).collect_vec()
    };
    json!({
        "verdict": failure.map_or(verdict.to_owned(), |failure| failure.verdict.to_string()),
        "reason": failure.map(|failure| &failure.reason),
        "rules": entry.rule_set_of(&report.game).name(),
        "reading": legend::reading_as_json(&report.game, is_carried(entry, report)),
        "wording": matches!(report.dialogue, Dialogue::Worded).then(|| report.game.wording.to_string()),
        "legend": report.texts().map(|texts| legend::lines(&report.game, texts, quoted)),
        "rounds": report.rounds,
        "coverage": {
            "seen": report.coverage.seen(),
            "cells": report.coverage.cells(),
            "unseen": unseen,
        },
        "shoe": shoe.collect::<Map<_, _>>(),
        "decks_ruled_out": report.shoe.decks().0,
        "notes": report.notes,
        "failed_round": failure.and_then(|it| it.round.as_deref()).map(failed_round),
        "unplaced": failure.map(unplaced),
        "bytes": entry.file.as_ref().map(|file| file.bytes.len()),
        "lenient": is_lenient,
        "lenient_would_get_past": failure.map(|it| it.is_excusable && !is_lenient),
    })
}

fn findings(report: &Report) -> String {
    let mut text = report.notes.iter().map(|note| format!("note: {note}\n")).join("");
    text += &format!("coverage: {}\n", report.coverage);
    let unseen = report.coverage.unseen();
    for cell in unseen.iter().take(MOST_UNSEEN_LISTED) {
        text += &format!("  unseen: {cell}\n");
    }
    if let Some(more @ 1..) = unseen.len().checked_sub(MOST_UNSEEN_LISTED) {
        text += &format!("  and {more} more, which --json lists\n");
    }
    text += "shoe:\n";
    for (test, finding) in report.shoe.findings() {
        let verb = if finding == Finding::Pass { "it rules out" } else { "left open is" };
        text += &format!("  {test:12} {finding}: {verb} {}\n", test.rules_out());
    }
    text + &wrapped(&format!("  {}\n", report.shoe.limits()))
}
