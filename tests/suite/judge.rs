//! `reference check`, on correct entries and on faults planted in `tests/entries/extra.py`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::rig::{ENTRIES, Rig, Script};
use crate::support::{REFERENCE, Ran, assert_has, binary, command, path, read, reference, run};

const NEXT_ROUND: &str = "print(\"Next round:\")";
/// A new seed for each launch and the same ones in each test, so that no test is left to chance.
const COUNTED_SEED: &str = "random.Random(open('launches', 'a').write('.') \
                            + __import__('os').path.getsize('launches'))";

struct Planted(TempDir);

impl Planted {
    fn new(old: &str, new: &str) -> Self {
        let source = read("tests/entries/extra.py");
        assert_has(&source, old);
        let planted = Self(TempDir::new().unwrap());
        let source = source.replacen(old, new, 1).replace("random.Random()", COUNTED_SEED);
        fs::write(planted.file("entry.py"), format!("import os, sys, time\n{source}")).unwrap();
        planted
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn judge(&self, flags: &str) -> Command {
        let mut judge = command(&format!("check --rules extra {flags} -- python3 entry.py"));
        judge.current_dir(&self.0);
        judge
    }

    fn check(&self, flags: &str) -> Ran {
        run(&mut self.judge(flags), "")
    }

    fn report(&self, flags: &str) -> Value {
        serde_json::from_str(&self.check(&format!("--json {flags}")).failed()).unwrap()
    }
}

#[track_caller]
fn assert_verdicts(verdict: &str, flags: &str, faults: &[(&str, &str)]) {
    for (old, new) in faults {
        let report = Planted::new(old, new).report(flags);
        assert_eq!(report["verdict"], verdict, "{new}: {report:#}");
    }
}

#[test]
fn our_entries_pass() {
    for entry in ENTRIES {
        let flags = format!("check --json --rounds 1000 --rules {} --", entry.rules_name);
        let report = run(command(&flags).arg(binary(entry)), "").json();
        assert_eq!((&report["verdict"], &report["rounds"]), (&"pass".into(), &1000.into()));
    }
}

#[test]
fn entries_in_c_and_python_pass() {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("entry");
    run(Command::new("cc").arg(path("tests/entries/standard.c")).arg("-o").arg(&program), "")
        .fine();
    assert_has(&run(command("check --rounds 2000 --").arg(program), "").fine(), "pass: ");
    let python = "check --rules extra --rounds 2000 -- python3 tests/entries/extra.py";
    assert_has(&reference(python, "").fine(), "pass: ");
}

#[test]
fn a_short_pass_says_what_it_lacks() {
    let text = Planted::new("", "").check("--rounds 20").fine();
    assert_has(&text, "pass: 20 rounds, but with cells unseen and too little data");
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
    assert_eq!(replay, "play --rules extra --cards 8,11,8");
    assert_has(&reference(replay, "h\n").fine(), "You got [8]\nSuggested: Hit\n");

    let diff = run(command("diff --rules extra").arg(planted.file("game.txt")), "").failed();
    assert_has(&diff, &format!("round {}", round["number"]));
}

#[test]
fn a_saved_game_serves_as_a_scripted_transcript() {
    let planted = Planted::new("", "");
    planted.check("--rounds 50 --save game.txt").fine();
    let script = Script::of(&fs::read_to_string(planted.file("game.txt")).unwrap());
    let rig = Rig::new(ENTRIES[2], REFERENCE.as_ref()).unwrap();
    rig.build(&ENTRIES[2].path(), &[]).unwrap();
    assert_has(&rig.census().unwrap().play(&script).unwrap(), "50 rounds");
}

#[test]
fn wrong_output() {
    let faults = [
        ("You tied.", "You tied"),
        ("[y/n]: ", "[y/n]:"),
        (NEXT_ROUND, "os.write(1, b'\\xff\\x1b[2J\\0\\n')"),
        (NEXT_ROUND, "print('Next game:'); 1 / 0"),
        (NEXT_ROUND, "sys.exit()"),
    ];
    assert_verdicts("wrong output", "", &faults);
}

#[test]
fn bytes_that_are_not_text_are_escaped() {
    let text = Planted::new(NEXT_ROUND, "os.write(1, b'\\xff\\x1b[2J\\0\\n')").check("").failed();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}

#[test]
fn crashed() {
    let faults = ["1 / 0", "os.abort()", "sys.exit(3)", "os.closerange(0, 3); time.sleep(99)"];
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

#[track_caller]
fn assert_shoe_fails(test: &str, flags: &str, old: &str, new: &str) {
    let report = Planted::new(old, new).report(flags);
    assert_eq!(report["verdict"], "unfair shoe", "{report:#}");
    assert_eq!(report["shoe"][test], "fail", "{report:#}");
}

#[test]
fn a_missing_court_card_fails_the_frequency_test() {
    assert_shoe_fails("frequency", "--rounds 8000", "10, 10, 10]", "10, 10]");
}

#[test]
fn one_deck_fails_the_decks_test() {
    assert_shoe_fails("decks", "--rounds 8000", "DECK * 20", "DECK * 4");
}

#[test]
fn a_shoe_kept_between_rounds_fails_the_reshuffling_test() {
    let kept = "while True:\n    if len(globals().get('kept', [])) < 80: kept = DECK * 20\n    play_round(kept)";
    assert_shoe_fails("reshuffling", "", "while True:\n    play_round(DECK * 20)", kept);
}

#[test]
fn replacement_fails_the_replacement_test() {
    assert_shoe_fails("replacement", "", "shoe.pop(rng.randrange(len(shoe)))", "rng.choice(shoe)");
}

/// An entry that forks a child into a session of its own. Both write down who they are, and hang.
#[cfg(target_os = "linux")]
fn forking() -> Planted {
    let fork = "os.fork() or os.setsid(); print(os.getpid(), file=open('pids', 'a'), flush=True)";
    Planted::new(NEXT_ROUND, &format!("{fork}; time.sleep(99)"))
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_outlives_a_verdict_or_an_interrupt() {
    for interrupt in [false, true] {
        let planted = forking();
        let mut judge = planted.judge("--timeout 3").stdout(Stdio::null()).spawn().unwrap();
        let pids = || fs::read_to_string(planted.file("pids")).unwrap_or_default();
        while pids().matches('\n').count() < 2 && judge.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        if interrupt {
            kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
        }
        assert_eq!(judge.wait().unwrap().code(), (!interrupt).then_some(1));
        let is_alive =
            |pid: &str| test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok();
        assert_eq!(pids().lines().map(is_alive).collect::<Vec<_>>(), [false, false]);
    }
}

#[test]
fn bad_usage_is_refused() {
    reference("check -- ./no-such-entry", "").refused("cannot start ./no-such-entry");
    reference("check", "").refused("COMMAND");
    reference("check --rounds 0 -- true", "").refused("--rounds");
    reference("check --timeout nan -- true", "").refused("--timeout");
    reference("check --save no/such/folder -- true", "").refused("--save");
}
