//! `scripts/count-bytes` and `scripts/answer`.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use blackjack::harness::entry::OURS;

use crate::support::{Ran, assert_has, path, read, run};

/// Runs a script in a new folder that holds `files`.
fn script(name: &str, arguments: &[&str], files: &[(&str, &[u8])]) -> Ran {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    run(Command::new(path("scripts").join(name)).args(arguments).current_dir(&folder), "")
}

#[test]
fn count_bytes_counts_every_entry_from_any_folder() {
    let line = |stem| format!("golf/{stem}.rs: {} bytes\n", read(&format!("golf/{stem}.rs")).len());
    let expected = OURS.map(|entry| line(entry.stem)).concat();
    assert_eq!(script("count-bytes", &[], &[]).fine(), expected);
}

#[test]
fn count_bytes_gives_characters_where_they_differ() {
    let files = [("a b", "é♠x".as_bytes()), ("latin1", b"\xa3\xe9"), ("one", b"x")];
    let counted = script("count-bytes", &["a b", "latin1", "one"], &files).fine();
    assert_eq!(counted, "a b: 6 bytes, 3 characters\nlatin1: 2 bytes\none: 1 byte\n");
}

#[test]
fn count_bytes_warns_of_what_an_editor_adds() {
    for (bytes, warning) in [
        (&b"x\n"[..], "a final newline"),
        (b"x\r\ny\r\nz", "CRLF line ends, which cost 2 bytes"),
        (b"\xef\xbb\xbfx", "a byte-order mark"),
        (b"\xff\xfex\0", "UTF-16"),
        ("a\u{a0}é\u{200b}".as_bytes(), "cannot be seen, which a copy may lose: U+00A0, U+200B"),
    ] {
        let ran = script("count-bytes", &["entry"], &[("entry", bytes)]);
        assert_eq!(ran.status, Some(0));
        assert_has(&ran.stdout, &format!("entry: {} bytes", bytes.len()));
        assert_has(&ran.stderr, warning);
    }
}

#[test]
fn an_answer_holds_the_count_the_code_and_the_explanation() {
    for entry in OURS {
        let answer = script("answer", &[entry.path().to_str().unwrap()], &[]).fine();
        let code = fs::read_to_string(entry.path()).unwrap();
        let opening =
            format!("# Rust + `rand` 0.10, {} bytes\n\n```rust\n{code}\n```\n", code.len());
        assert!(answer.starts_with(&opening), "{answer}");
        let (before, explanation) = answer.split_once("## Explanation").unwrap();
        assert_has(before, "cargo add rand@0.10");
        assert_has(explanation, &read(&format!("golf/explained/{}.rs", entry.stem)));
    }
}

#[test]
fn try_gives_the_bytes_and_a_verdict() {
    let right = read("tests/entries/standard.rs");
    let wrong = right.replace("(true, 9..)", "(true, 9..11)");
    let files = [("a b.rs", right.as_bytes()), ("wrong.rs", wrong.as_bytes()), ("cut.rs", b"fn")];
    let longer = right.len() - read("golf/main.rs").len();
    let opening = format!("a b.rs: {} bytes, +{longer} against golf/main.rs\npass: ", right.len());
    assert_has(&script("try", &["a b.rs"], &files).fine(), &opening);
    assert_has(&script("try", &["wrong.rs"], &files).failed(), "+Suggested: Stay");
    assert_has(&script("try", &["cut.rs"], &files).failed(), "did not compile");
    script("try", &["gone.rs"], &files).refused("gone.rs");
}

#[test]
fn count_bytes_takes_any_name_after_two_dashes() {
    assert_eq!(script("count-bytes", &["--", "-h"], &[("-h", b"xy")]).fine(), "-h: 2 bytes\n");
}

#[test]
fn the_scripts_work_through_a_link() {
    let folder = TempDir::new().unwrap();
    for (name, shown) in [("count-bytes", "golf/main.rs: "), ("answer", "# Rust + `rand` 0.10, ")] {
        std::os::unix::fs::symlink(path("scripts").join(name), folder.path().join(name)).unwrap();
        assert_has(&run(Command::new(folder.path().join(name)).current_dir("/"), "").fine(), shown);
    }
}

#[test]
fn bad_usage_is_refused() {
    for (name, arguments, cause) in [
        ("count-bytes", &["gone\x1b"][..], "gone\\u{1b}: No such file"),
        ("count-bytes", &["."], "not a file"),
        ("count-bytes", &["--all"], "--all"),
        ("answer", &["empty.py"], "is empty"),
        ("answer", &["entry.k"], "give --language and --run"),
        ("answer", &["--rules", "casino"], "casino"),
        ("answer", &["--rules"], "--rules"),
    ] {
        script(name, arguments, &[("empty.py", b""), ("entry.k", b"x")]).refused(cause);
    }
}
