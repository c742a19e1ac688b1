//! `reference answer`.

use crate::support::{Folder, assert_has, read, reference, run};

/// The post for a file that is never run.
fn unchecked(name: &str, source: &[u8], flags: &[&str]) -> String {
    let folder = Folder::with(&[(name, source)]);
    let ran = run(folder.command("answer --no-check").args(flags).arg(name), "");
    assert_eq!(ran.status, Some(0), "{ran:?}");
    ran.stdout
}

#[test]
fn a_post_says_what_was_checked_and_shows_a_round_that_is_right() {
    let post = reference("answer --rounds 300 tests/entries/terse.py", "").stdout;
    for part in [
        "played 300 rounds",
        "too few rounds to rule out: a value that comes",
        "Not ruled out: ",
        "`+` for hit",
        "Enter alone for hit",
        "(https://codegolf.stackexchange.com/questions/99413)",
        "[`python3` 3.",
    ] {
        assert_has(&post, part);
    }
    let post = post.replace("    <- typed", "").replace("    <- Enter alone", "");
    let sample = post.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let left = format!("{}x\n", sample.trim_end());
    assert_has(&reference("diff --wording tests/entries/terse.toml", left).fine(), "1 round");
}

#[test]
fn a_failure_is_shown_and_nothing_is_posted() {
    let wrong = read("tests/answers/plain.py").replace("tied", "lost");
    let ran = Folder::with(&[("a.py", wrong)]).reference("answer --wording sample a.py", "");
    assert_has(&ran.stderr, "+You lost.");
    assert_eq!(ran.failed(), "");
    if cfg!(target_os = "linux") {
        Folder::with(&[("a.py", "import os; os._exit(1)")])
            .shell("\"$0\" answer a.py 2>/dev/full")
            .failed();
    }
}

#[test]
fn unchecked_it_runs_nothing_and_claims_nothing() {
    let post = unchecked("entry.py", b"'```'", &["--rules=literal", "--language", "Python 3.8"]);
    assert!(post.starts_with("# Python 3.8, 5 bytes\n\n````python\n'```'\n````\n"), "{post}");
    assert_has(&post, "`python3 entry.py`");
    for claim in ["table", "uggest", "check", "follows", "reply"] {
        assert!(!post.contains(claim), "{post}");
    }
}

#[test]
fn only_a_file_that_uses_rand_is_said_to() {
    assert_has(&unchecked("a.rs", b"operand::x();let rand=1", &[]), "# Rust, ");
    assert_has(&unchecked("a.rs", b"use rand::*;", &[]), "# Rust + `rand` 0.10, ");
    let version =
        read("Cargo.toml").split("\nrand = ").nth(1).unwrap().split('"').nth(1).unwrap().to_owned();
    assert_has(&unchecked("a.rs", b"rand::rng()", &[]), &format!("cargo add rand@{version}`"));
}

#[test]
fn names_are_quoted_in_commands_and_are_never_markup() {
    let post = unchecked("a `b` <i>.py", b"1", &["--language", "<b>`x`*"]);
    assert_has(&post, "# &lt;b&gt;\\`x\\`\\*, 1 byte\n");
    assert_has(&post, "as `` a `b` <i>.py `` and run `` python3 'a `b` <i>.py' ``.");
}

#[test]
fn bytes_that_a_post_would_lose_become_a_hex_dump() {
    for (source, dump) in [(&b"a\x1b[2J"[..], "611b5b324a"), (b"a\tb", "610962"), (b"\xff", "ff")] {
        assert_has(&unchecked("entry.pl", source, &[]), &format!("```\n{dump}\n```"));
    }
}

#[test]
fn a_code_page_can_give_the_count() {
    let flags = ["--language=Jelly", "--run=jelly fu a.j", "--bytes=2"];
    let post = unchecked("a.j", "Ḃ€".as_bytes(), &flags);
    assert_has(&post, "# Jelly, 2 bytes\n");
    assert_has(&post, "This file has 6 bytes");
}

#[test]
fn the_heading_names_what_was_run_and_a_dollar_starts_no_formula() {
    let folder = Folder::with(&[("a.pl", "1")]);
    let post = folder.reference("answer --no-check a.pl -- /usr/bin/perl -p a.pl", "").noted();
    assert!(post.starts_with("# `perl -p`, 1 byte\n"), "{post}");
    assert_has(&unchecked("a.pl", b"1", &["--language", "a$b$"]), "# a&#36;b&#36;, ");
}
