//! Each file in `tests/answers/` gets the verdict that `index.tsv` there gives it.

use rayon::prelude::*;
use serde_json::Value;

use crate::support::{Folder, assert_has, index, read, reference};

fn judge_those_marked(wanted: &str) {
    let rows = index("tests/answers");
    rows.par_iter().filter(|row| row[1] == wanted).for_each(|[file, _, flags, verdict, shown]| {
        let ran = reference(&format!("check --json {flags} tests/answers/{file}"), "");
        let report: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
        assert_eq!(report["verdict"], **verdict, "{file} {flags}: {}", report["reason"]);
        let status = [("pass", 0), ("cannot follow", 2)].iter().find(|it| it.0 == verdict);
        assert_eq!(ran.status, Some(status.map_or(1, |it| it.1)));
        assert_has(&report.to_string(), shown);
    });
}

#[test]
fn the_quick_samples_get_their_verdicts() {
    judge_those_marked("quick");
}

#[test]
#[ignore = "takes minutes, and needs Node, Perl, Ruby, Lua, AWK and Bash"]
fn the_other_samples_get_their_verdicts() {
    judge_those_marked("slow");
}

#[test]
fn a_printed_wording_pins_the_same_game_and_play_speaks_it() {
    let folder = Folder::with(&[("a.c", read("tests/answers/07.c"))]);
    folder.write("words", folder.reference("check --rounds 50 --print-wording a.c", "").noted());
    folder.reference("check --lenient --rounds 50 --wording words --save game a.c", "").fine();
    assert_has(&folder.reference("diff --wording words game", "").fine(), "50 rounds in 50 games");
    let played = folder.reference("play --wording words --cards 10,7,3,T,A", "1\n0\n").fine();
    assert_eq!(played, "P10\nD7\nH\nP3\nH\nD10\nD11\n+\n");
}

#[test]
fn a_clock_that_cannot_be_set_makes_few_deals_and_no_failure() {
    let source =
        read("tests/answers/07.c").replace("time(0)", "({long t[2];gettimeofday(t,0);*t;})");
    let folder = Folder::with(&[("a.c", source)]);
    folder.write("a.toml", read("tests/answers/07-words.toml"));
    assert_has(
        &folder.reference("check --lenient --rounds 3 a.c", "").fine(),
        "there were only 3 deals",
    );
}

#[test]
fn a_clock_that_deals_a_blackjack_just_now_is_no_failure() {
    let lucky = "srand(time(0));if(!getenv(\"LD_PRELOAD\"))return!puts(\"Blackjack\");";
    let source = read("tests/answers/own-replies.c").replace("srand(time(0));", lucky);
    Folder::with(&[("a.c", format!("char*getenv();{source}"))])
        .reference("check --rounds 20 a.c", "")
        .fine();
}

#[test]
fn what_is_pinned_is_not_learnt() {
    for flags in ["--rules standard", "--wording sample --timeout 1"] {
        assert_ne!(reference(&format!("check {flags} tests/answers/07.c"), "").status, Some(0));
    }
}

#[test]
fn the_terse_entry_passes_from_its_file_alone() {
    let folder = Folder::with(&[("a.rs", read("golf/terse.rs"))]);
    assert_has(&folder.reference("check --rounds 300 a.rs", "").fine(), "\"p>11 = true\" for stay");
}

#[test]
fn a_post_needs_nothing_but_the_file() {
    let post = reference("answer --rounds 200 tests/answers/07.c", "").noted();
    for part in ["# C (", "`S` for stay, `H` for hit", "\n0    <- typed\n", "an ace is always 11"] {
        assert_has(&post, part);
    }
}
