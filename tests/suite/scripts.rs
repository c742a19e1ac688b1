//! The scripts that count, compare, try and post an entry.

use std::fs;
use std::process::Command;
use std::sync::Once;

use tempfile::TempDir;

use blackjack::harness::entry::OURS;

use crate::support::{Ran, assert_has, path, read, run};

/// Runs a script in a new folder that holds `files`.
fn script(name: &str, arguments: &[&str], files: &[(&str, &[u8])]) -> Ran {
    script_with_input(name, arguments, files, "")
}

fn script_with_input(name: &str, arguments: &[&str], files: &[(&str, &[u8])], input: &str) -> Ran {
    // Only a first run has Cargo's progress on standard error.
    static BUILT: Once = Once::new();
    BUILT.call_once(|| {
        for name in ["scripts/try", "scripts/answer"] {
            run(Command::new(path(name)).arg("--help"), "").noted();
        }
    });
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    run(Command::new(path("scripts").join(name)).args(arguments).current_dir(&folder), input)
}

#[test]
fn compare_runs_every_saved_transcript() {
    let compared = script("compare", &[], &[]).fine();
    let cases: usize = OURS.iter().map(|entry| entry.transcripts().unwrap().len()).sum();
    assert_eq!(compared.matches("and the reference print the same").count(), cases);
}

#[test]
fn compare_shows_the_game_of_a_script() {
    let shown = script_with_input("compare", &["--cards", "10,7,3,7,9,10"], &[], "h\r\nh\ns\nn");
    let sample = read("tests/transcripts/standard-example.txt");
    assert_has(&shown.fine(), sample.split("Another").next().unwrap());
}

#[test]
fn compare_shows_where_an_entry_differs() {
    let wrong = read("golf/main.rs").replace("Dealer busted", "Dealer bust");
    let game = read("tests/transcripts/standard-dealer-busts.txt").replace('\n', "\r\n");
    let files = [("mine.rs", wrong.as_bytes()), ("game", game.as_bytes())];
    let diff = script("compare", &["--entry", "mine.rs", "game"], &files).failed();
    assert_has(&diff, "-Dealer busted. You won.\n+Dealer bust. You won.");
}

#[test]
fn compare_refuses_a_script_that_does_not_fit_its_game() {
    for (replies, cause) in [
        ("h\nn\n", "line 2 is \"n\", but its prompt takes"),
        ("h\n", "the replies end"),
        ("s\nn\ny\n", "line 3 of the replies"),
    ] {
        script_with_input("compare", &["--cards", "10,7,3"], &[], replies).refused(cause);
    }
    let game = read("tests/transcripts/extra-split.txt");
    script("compare", &["game"], &[("game", game.as_bytes())]).refused("game: the cards and");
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
    let right = read("golf/readable.rs");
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
        assert_has(
            &run(Command::new(folder.path().join(name)).current_dir("/"), "").noted(),
            shown,
        );
    }
}

#[test]
fn bad_usage_is_refused() {
    for (name, arguments, cause) in [
        ("count-bytes", &["gone\x1b"][..], "gone?: No such file"),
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
