//! The judge's report, as text and as JSON.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::io;
use super::judging::Judging;
use super::other_rules::OtherRules;
use crate::harness::difference::Difference;
use crate::harness::judge::{BEYOND_THE_TESTS, Failure, Finding, Report, Verdict};
use crate::text::numbers::counted;
use crate::text::shell;
use crate::text::visible::{escaped, path_name};
use crate::text::wrap::wrapped;

/// JSON lists them all.
const MOST_UNSEEN_LISTED: usize = 30;

pub fn text(judging: &Judging, report: &Report) -> String {
    let size = judging.entry.as_ref().map_or(String::new(), |entry| {
        format!("{}: {}\n", path_name(&entry.path), counted(entry.source.len() as u64, "byte"))
    });
    let rounds = counted(report.rounds, "round");
    let Some(failure @ Failure { verdict, reason, .. }) = &report.failure else {
        return format!("pass: {rounds}{}\n{size}{}", gaps(report), findings(report));
    };
    match &failure.round {
        Some(difference) => {
            let details = failed_round(judging, failure, difference);
            format!("{verdict}: round {}: {reason}\n{size}{details}", difference.round)
        }
        None if *verdict == Verdict::DidNotCompile => format!("{verdict}\n{size}{reason}\n"),
        None if report.rounds > 0 => format!("{verdict}: {reason} (after {rounds})\n{size}"),
        None => format!("{verdict}: {reason}\n{size}"),
    }
}

/// What a pass has not shown, as the end of a sentence.
pub fn gaps(report: &Report) -> &'static str {
    let short = report.shoe.iter().any(|(_, finding)| *finding == Finding::TooLittleData);
    match (report.coverage.is_whole(), short) {
        (true, false) => "",
        (true, true) => ", but with too little data for some tests",
        (false, false) => ", but with cells unseen",
        (false, true) => ", but with cells unseen and too little data for some tests",
    }
}

fn failed_round(judging: &Judging, failure: &Failure, difference: &Difference) -> String {
    let mut text = io::coloured_diff(&difference.unified("entry"));
    if let Some(command) = replay(judging, difference) {
        let shown = |reply| match reply {
            "" => "(Enter)",
            typed => typed,
        };
        text += &match replies(judging, difference).into_iter().map(shown).join(" ").as_str() {
            "" => format!("To replay the round:\n  {command}\n"),
            replies => format!("To replay the round, reply {replies} to:\n  {command}\n"),
        };
    }
    if failure.is_excusable && !judging.flags.lenient {
        text += "--lenient would get past this, as the golf site's rules do.\n";
    } else if failure.verdict == Verdict::WrongOutput {
        text += &OtherRules::than(&judging.game).tip(judging.strictness(), difference);
    }
    let has_no_first_card = difference.round == 1 && difference.played.cards.is_empty();
    if has_no_first_card && !failure.is_excusable && failure.verdict != Verdict::Crashed {
        text += "If the entry has words of its own, --wording FILE says what they are.\n";
    }
    text
}

fn replies<'a>(judging: &'a Judging, difference: &Difference) -> Vec<&'a str> {
    difference.played.replies.iter().map(|&reply| judging.game.wording.reply(reply)).collect()
}

fn replay(judging: &Judging, difference: &Difference) -> Option<String> {
    let cards = Some(difference.played.cards.iter().join(",")).filter(|it| !it.is_empty())?;
    let files =
        judging.flags.game.given().map(|(flag, path)| {
            format!(" {flag} {}", escaped(&shell::word(&path.to_string_lossy())))
        });
    let files: String = files.collect();
    Some(format!("reference play --rules {}{files} --cards {cards}", judging.rules))
}

pub fn json(judging: &Judging, report: &Report) -> Value {
    let unseen: Vec<String> = report.coverage.unseen().iter().map(|it| it.to_string()).collect();
    let shoe = report.shoe.iter().map(|(test, found)| (test.to_string(), json!(found.to_string())));
    let failure = report.failure.as_ref();
    let round = failure.and_then(|failure| failure.round.as_ref());
    json!({
        "verdict": failure.map_or("pass".to_owned(), |failure| failure.verdict.to_string()),
        "reason": failure.map(|failure| &failure.reason),
        "rules": judging.rules.name(),
        "rounds": report.rounds,
        "coverage": {
            "seen": report.coverage.seen(),
            "cells": report.coverage.cells(),
            "unseen": unseen,
        },
        "shoe": shoe.collect::<Map<_, _>>(),
        "failed_round": round.map(|difference| json!({
            "number": difference.round,
            "diff": difference.unified("entry"),
            "replay": replay(judging, difference),
            "replies": replies(judging, difference),
        })),
        "bytes": judging.entry.as_ref().map(|entry| entry.source.len()),
        "lenient": judging.flags.lenient,
        "lenient_would_get_past": failure.map(|it| it.is_excusable && !judging.flags.lenient),
    })
}

fn findings(report: &Report) -> String {
    let mut text = format!("coverage: {}\n", report.coverage);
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
            Finding::TooLittleData => {
                format!("  {test:12} {finding}: it needs {} rounds\n", test.rounds_needed())
            }
            _ => format!("  {test:12} {finding}: it rules out {}\n", test.rules_out()),
        };
    }
    text + &wrapped(&format!("  {BEYOND_THE_TESTS}\n"))
}
