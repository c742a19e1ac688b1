//! Each file in `tests/answers/` gets the verdict that `index.tsv` there gives it.

use blackjack::harness::entry::Language;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::Value;

use crate::support::{Folder, assert_has, index, read, reference};

#[test]
fn each_sample_whose_language_is_here_gets_its_verdict() {
    let rows = index("tests/answers");
    rows.par_iter().with_max_len(1).for_each(|[file, flags, verdict, shown]| {
        let program = Language::of(file.as_ref()).unwrap().program();
        if which::which(program).is_err() {
            return println!("{file} is skipped: there is no {program}");
        }
        let check = |_| {
            let ran = reference(&format!("check --json {flags} tests/answers/{file}"), "");
            (serde_json::from_str::<Value>(&ran.stdout).expect(&ran.stderr), ran)
        };
        // An entry deals its own cards, and a few sets of them cannot be learnt from. Only that gets
        // another run: a false verdict never does.
        let runs = (0..2).map(check);
        let (report, ran) = runs.find_or_last(|(it, _)| it["verdict"] != "cannot follow").unwrap();
        assert_eq!(report["verdict"], **verdict, "{file} {flags}: {}", report["reason"]);
        let status = match &verdict[..] {
            "pass" | "no fault" => 0,
            "cannot follow" | "undecided" => 2,
            _ => 1,
        };
        assert_eq!(ran.status, Some(status));
        assert!(status == 0 || !shown.is_empty(), "the row for {file} must name its cause");
        assert_has(&report.to_string(), shown);
    });
}

#[test]
fn only_a_wording_is_printed_as_one() {
    let words = reference("check --rounds 9 --print-wording tests/answers/terse.pl", "").noted();
    assert_has(&words, "player_card = \"0:{card}\\n\"");
    reference("check --rounds 9 --print-wording tests/answers/07.c", "").refused("has no wording");
}

#[test]
fn a_saved_game_of_one_round_a_launch_agrees_with_its_wording() {
    let folder = Folder::with(&[
        ("a.c", read("tests/answers/07.c")),
        ("words", read("tests/answers/07-words.toml")),
    ]);
    folder.reference("check --rounds 50 --save game a.c", "").fine();
    assert_has(&folder.reference("diff --wording words game", "").fine(), "50 rounds in 50 games");
}

#[test]
fn the_wordings_of_earlier_releases_still_open() {
    for (file, first) in [("labels", "] p = 0"), ("numbers", "10")] {
        let played =
            reference(&format!("play --wording tests/entries/{file}.toml --cards T,7"), "");
        assert_has(&played.fine(), first);
    }
}

#[test]
fn a_clock_that_cannot_be_set_is_named() {
    let source =
        read("tests/answers/07.c").replace("time(0)", "({long t[2];gettimeofday(t,0);*t;})");
    let folder = Folder::with(&[("a.c", source)]);
    let ran = folder.reference("check a.c", "");
    assert_eq!(ran.status, Some(2));
    assert_has(&ran.stdout, "cannot follow: its seed is a clock that the judge cannot set");
}

#[test]
fn the_clock_is_set_in_a_static_build_too() {
    let folder = Folder::with(&[
        ("a.c", read("tests/answers/07.c")),
        ("cc", "#!/bin/sh\nPATH=${PATH#*:} exec cc -static \"$@\"".into()),
    ]);
    let checked = folder.shell("chmod +x cc; PATH=$PWD:$PATH \"$0\" check --rounds 20 a.c");
    assert_has(&checked.fine(), "no fault in 20 rounds");
}

#[test]
fn what_is_pinned_is_not_learnt() {
    for flags in ["--rules standard", "--wording sample --timeout 1"] {
        let shown = reference(&format!("check {flags} tests/answers/07.c"), "").failed();
        assert_has(&shown, "wrong output: round 1");
    }
    let folder = Folder::with(&[("literal.c", read("tests/answers/07.c"))]);
    assert_has(
        &folder.reference("check --rounds 9 literal.c", "").fine(),
        "literal, by the file's name",
    );
}

#[test]
fn the_terse_entry_passes_from_its_file_alone() {
    let folder = Folder::with(&[("a.rs", read("golf/terse.rs"))]);
    // A tie at 18 has a text of its own, which about one recording in 25 lacks.
    let runs = (0..4).map(|_| folder.reference("answer --rounds 300 a.rs", ""));
    let post = runs.find_or_last(|it| !it.stderr.contains("cannot follow")).unwrap().noted();
    for part in [
        "`false` for hit, `true` for stay",
        "Only the last line's result counts",
        "ends by an error",
    ] {
        assert_has(&post, part);
    }
}

#[test]
fn a_line_of_state_fails_if_its_last_result_is_wrong() {
    let folder = Folder::with(&[("a.rs", read("golf/terse.rs").replace("d>21", "d>22"))]);
    assert_has(&folder.reference("check --rounds 900 a.rs", "").failed(), "busted with 22");
}

#[test]
fn a_post_needs_nothing_but_the_file() {
    let post = reference("answer --rounds 200 tests/answers/07.c", "").noted();
    for part in ["# C (", "`H` for hit, `S` for stay", "\n0    <- typed\n", "an ace is always 11"] {
        assert_has(&post, part);
    }
}
