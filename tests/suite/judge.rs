//! `reference check`, on correct entries and on faults planted in `tests/entries/extra.py`.

use crate::planted::{NEXT_ROUND, Planted, START};
use blackjack::harness::entry::OURS;
use blackjack::harness::rig::{Census, Rig, Script};

use crate::support::{Folder, assert_has, binary, command, flags, game, read, reference, run};

#[track_caller]
fn assert_verdicts(verdict: &str, flags: &str, faults: &[(&str, &str)]) {
    for (old, new) in faults {
        let report = Planted::new(old, new).report(flags);
        assert_eq!(report["verdict"], verdict, "{new}: {report:#}");
    }
}

#[test]
fn our_entries_pass() {
    for entry in OURS {
        let flags = format!("check --json --rounds 1000 {} --", flags(entry));
        let report = run(command(&flags).arg(binary(entry)), "").json();
        assert_eq!((&report["verdict"], &report["rounds"]), (&"no fault".into(), &1000.into()));
    }
}

#[test]
fn a_quick_look_says_what_it_lacks() {
    let text = Planted::new("", "").check("--rounds 20").fine();
    assert_has(&text, "no fault in 20 rounds");
    assert_has(&text, "  unseen: hard ");
    assert_has(&text, "replacement  too little data");
}

#[test]
fn one_wrong_cell_is_shown_and_can_be_replayed() {
    let planted = Planted::new("8: range(2, 10)", "8: (*range(2, 10), 11)");
    let report = planted.report("--save game.txt");
    assert_eq!(report["verdict"], "wrong output");
    let round = &report["failed_round"];
    assert_has(round["diff"].as_str().unwrap(), "\n-Suggested: Hit\n+Suggested: Split\n");

    let replay = round["replay"].as_str().unwrap().strip_prefix("reference ").unwrap();
    assert_eq!(replay, "play --rules extra --wording sample --cards 8,11,8");
    assert_has(&reference(replay, "h\n").fine(), "You got [8]\nSuggested: Hit\n");

    let diff = run(command("diff --rules extra").arg(planted.0.file("game.txt")), "").failed();
    assert_has(&diff, &format!("round {}", round["number"]));
}

#[test]
fn a_saved_game_serves_as_a_scripted_transcript() {
    let planted = Planted::new("", "");
    planted.check("--rounds 50 --save game.txt").fine();
    let (rig, game) = (Rig::new().unwrap(), game(OURS[2]));
    let script = Script::of_transcript(&game, &planted.0.read("game.txt")).unwrap();
    assert_eq!(script.rounds().len(), 50);
    rig.build(&OURS[2].path(), &[]).unwrap();
    Census::take(&rig, &game).unwrap().deal(&game, &script).play(&rig).unwrap();
}

#[test]
fn wrong_output() {
    let faults = [
        ("You tied.", "You tied"),
        ("[y/n]: ", "[y/n]:"),
        (NEXT_ROUND, "os.write(1, b'\\xff\\x1b[2J\\0\\n')"),
        (NEXT_ROUND, "print('Next game: error')"),
        (NEXT_ROUND, "sys.exit()"),
    ];
    assert_verdicts("wrong output", "--timeout 3", &faults);
}

#[test]
fn bytes_that_are_not_text_are_escaped() {
    let text = Planted::new(NEXT_ROUND, "os.write(1, b'\\xff\\x1b[2J\\0\\n')").check("").failed();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

#[test]
fn crashed() {
    let faults = [
        "1 / 0",
        "sys.exit('lua: a.lua:1: attempt to call')",
        "os.abort()",
        "sys.exit(3)",
        "os.closerange(0, 3); time.sleep(99)",
    ];
    assert_verdicts("crashed", "", &faults.map(|fault| (NEXT_ROUND, fault)));
}

#[test]
fn timed_out() {
    let faults =
        [(NEXT_ROUND, "time.sleep(99)"), ("if move in", "time.sleep(99)\n        if move in")];
    assert_verdicts("timed out", "--timeout 1", &faults);
}

#[test]
fn too_much_output() {
    let faults = ["while True: print('Next round:')", "while True: print(end='x' * 999)"];
    assert_verdicts("too much output", "", &faults.map(|fault| (NEXT_ROUND, fault)));
}

#[test]
fn did_not_stop() {
    let deaf = "input = lambda text: (print(end=text, flush=True), sys.stdin.readline()[:1])[1]";
    let faults = [
        ("break", "pass"),
        ("break", "time.sleep(99)"),
        ("import random", &format!("import random\n{deaf}")),
    ];
    assert_verdicts("did not stop", "--rounds 10 --timeout 3", &faults);
}

#[test]
fn same_every_run() {
    assert_verdicts("same every run", "", &[("random.Random()", "random.Random(1)")]);
}

#[test]
fn a_shoe_kept_between_rounds_fails_the_reshuffling_test() {
    let kept = "while True:\n    if len(globals().get('kept', [])) < 80: kept = DECK * 20\n    play_round(kept)";
    let report = Planted::new("while True:\n    play_round(DECK * 20)", kept).report("");
    assert_eq!([&report["verdict"], &report["shoe"]["reshuffling"]], ["unfair shoe", "fail"]);
}

#[test]
fn bad_usage_is_refused() {
    reference("check -- ./no-such-entry", "").refused("cannot start ./no-such-entry");
    reference("check", "").refused("COMMAND");
    reference("check --rounds 0 -- true", "").refused("--rounds");
    reference("check --timeout nan -- true", "").refused("--timeout");
    reference("check --save no/such/folder -- true", "").refused("--save");
}

#[test]
fn a_difference_that_other_rules_would_explain_says_so() {
    let text =
        reference("check tests/entries/extra.py --rules standard --wording sample", "").failed();
    assert_has(&text, "would be right under --rules extra");
}

#[test]
fn what_counts_is_what_a_terminal_would_show() {
    let editor = "import tty
def input(text):
    tty.setcbreak(0)
    print(end='\\033[1G\\033[0J' + text + ' \\b', flush=True)
    line = os.read(0, 2).decode()
    if line[0] == '\\4': sys.exit()
    print(ECHO, end='\\r\\n')
    return line[0]";
    let redrawn = "'\\r\\033[K' + text.split('\\n')[-1] + line[0]";
    let size = "assert tuple(os.get_terminal_size()) == (80, 24)";
    let editors = ["line[0]", "''", redrawn].map(|echo| editor.replace("ECHO", echo));
    for code in editors.iter().map(String::as_str).chain([size]) {
        assert_has(&Planted::after(code).check("--rounds 100").fine(), "no fault in ");
    }
    let rubbed_out = "print('\\033[1mNext game\\033[m\\b\\b\\b\\bround:')";
    assert_has(&Planted::new(NEXT_ROUND, rubbed_out).check("--rounds 100").fine(), "no fault in ");
}

#[test]
fn text_that_a_terminal_would_show_twice_or_not_at_all_is_wrong() {
    let echo = "ask = input\ninput = lambda text: (line := ask(text), print(line))[0]";
    let faults = [
        (START, &format!("{START}\n{echo}")[..]),
        (NEXT_ROUND, "print('Next round:\\r\\033[K')"),
        (NEXT_ROUND, "print('Next round:\\n\\033[A\\033[K', end='')"),
    ];
    assert_verdicts("wrong output", "", &faults);
}

#[test]
fn lenient_allows_what_the_site_does_and_strict_says_so() {
    let deaf = "input = lambda text: (print(end=text, flush=True), sys.stdin.readline()[:1])[1]";
    let late_space = "ask = input\ninput = lambda text: (print(end=text, flush=True), ask(' '))[1]";
    for planted in [
        Planted::after("print('warning: 10 things\\n')"),
        Planted::after(deaf),
        Planted::after(late_space),
        Planted::new("[h]it", "[h]it "),
        Planted::new("[y/n]: ", "[y/n]:"),
        Planted::new("break", "1 / 0"),
    ] {
        assert_has(&planted.check("--lenient --rounds 200").fine(), "no fault in ");
        assert_has(&planted.check("--timeout 2").failed(), "--lenient would get past this");
    }
}

#[test]
fn lenient_allows_nothing_else_and_finds_a_bad_ending_at_once() {
    for (old, new) in [
        (START, "import random\nprint('You got [99]')"),
        ("You tied.", " You tied."),
        ("Suggested:", "Suggested: "),
        (NEXT_ROUND, "print('Next round:\\n')"),
        ("break", "pass"),
        ("break", "print('Bye'); break"),
        ("break", "print('Next round:'); 1 / 0"),
    ] {
        let planted = Planted::new(old, new);
        assert!(planted.report("--lenient")["rounds"].as_u64().unwrap() < 100, "{new}");
        assert_eq!(planted.report("")["lenient_would_get_past"], false, "{new}");
    }
}

#[test]
fn the_entry_has_a_controlling_terminal_with_or_without_an_interpreter_line() {
    use std::os::unix::fs::PermissionsExt;

    for first_line in ["#!/bin/sh", ""] {
        let script = format!("{first_line}\nexec \"$1\" </dev/tty\n");
        let folder = Folder::with(&[("entry", script)]);
        std::fs::set_permissions(folder.file("entry"), PermissionsExt::from_mode(0o755)).unwrap();
        let mut check = command("check --wording sample --rounds 20 --");
        assert_has(
            &run(check.arg(folder.file("entry")).arg(binary(OURS[0])), "").fine(),
            "no fault in ",
        );
    }
}

#[test]
fn a_timed_sleep_is_no_wait_for_a_reply() {
    let napping =
        read("tests/answers/04.pl").replace("print@_,", "print@_;select$x,$x,$x,.001;print");
    let folder = Folder::with(&[("a.pl", format!("$|=1;{napping}"))]);
    assert_has(&folder.reference("check --rounds 20 a.pl", "").fine(), "no fault in 20 rounds");
}

#[test]
fn an_entry_that_a_fork_would_deal_alike_for_is_launched_afresh() {
    let shuffle = "[min(int(c)%13+2,10)+int(c)%13//12 for c in{*map(str,range(260))}]";
    let source = read("tests/answers/01.py");
    let source =
        source.replace("sample([*range(2,12),10,10,10]*20,60)", shuffle).replace("-35", "-235");
    let folder = Folder::with(&[("a.py", source), ("a.toml", read("tests/answers/01-words.toml"))]);
    let report = folder.reference("check --json --lenient --rounds 40 a.py", "").json();
    assert_eq!(report["verdict"], "no fault");
}
