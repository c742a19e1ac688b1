//! How `reference check` behaves as a process: signals, children and the files that it writes.

use std::fs;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};

use crate::planted::{NEXT_ROUND, Planted};
use crate::support::assert_has;

fn wait_until(judge: &mut Child, is_ready: impl Fn() -> bool) {
    while !is_ready() && judge.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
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
        let pids = || fs::read_to_string(planted.0.file("pids")).unwrap_or_default();
        wait_until(&mut judge, || pids().matches('\n').count() == 2);
        if interrupt {
            // Not SIGINT, which tests that run as a background job inherit as ignored.
            kill_process(Pid::from_child(&judge), Signal::TERM).unwrap();
        }
        assert_eq!(judge.wait().unwrap().code(), (!interrupt).then_some(1));
        let is_alive =
            |pid: &str| test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_ok();
        assert_eq!(pids().lines().map(is_alive).collect::<Vec<_>>(), [false, false]);
    }
}

/// Runs a line of `sh` as the first process of a container.
#[cfg(target_os = "linux")]
fn in_a_container(Planted(folder): &Planted, line: &str) -> crate::support::Ran {
    folder
        .shell(&format!("unshare --map-root-user --pid --fork --mount-proc sh -c '{line}' \"$0\""))
}

/// As under `docker exec`, the leader of the judge's session is outside the container.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a system that allows unshare"]
fn no_process_outlives_a_verdict_in_a_container() {
    let judge =
        "\"$0\" check --timeout 3 --rules extra --wording sample entry.py >/dev/null; echo exit $?";
    let look = "for pid in $(cat pids); do test -e /proc/$pid && echo alive || echo gone; done";
    let ran = in_a_container(&forking(), &format!("{judge}; {look}"));
    assert_eq!(ran.fine(), "exit 1\ngone\ngone\n");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a system that allows unshare"]
fn an_interrupt_ends_the_first_process_of_a_container() {
    let planted = Planted::after("os.kill(os.getppid(), 15); time.sleep(99)");
    let ran = in_a_container(&planted, "exec \"$0\" check --rules extra --wording sample entry.py");
    assert_eq!(ran.status, Some(128 + 15), "{ran:?}");
}

#[test]
fn a_child_that_the_judge_inherits_is_left_alone() {
    let planted = Planted::new("", "");
    let line = "mkfifo pipe; cat <pipe & exec \"$0\" check --rounds 20 --rules extra --wording sample entry.py >pipe";
    assert_has(&planted.0.shell(line).fine(), "no fault in 20 rounds");
}

#[test]
fn a_game_saved_to_a_pipe_is_one_whole_game() {
    let planted = Planted::new("", "");
    let judge = "exec \"$0\" check --rounds 20 --rules extra --wording sample --save pipe entry.py >/dev/null";
    let game = planted.0.shell(&format!("mkfifo pipe; cat <pipe & {judge}")).fine();
    assert_has(&planted.0.reference("diff --rules extra", game).fine(), ": 20 rounds, ");
}

#[test]
fn time_spent_stopped_does_not_count() {
    // The entry stops the judge for longer than the timeout, and is silent for a little while more.
    let pause = "os.kill(os.getppid(), signal.SIGSTOP); time.sleep(4)
    os.kill(os.getppid(), signal.SIGCONT); time.sleep(0.2)";
    let once = "import signal\nif os.path.exists('launches') and os.path.getsize('launches') == 2:";
    let planted = Planted::after(&format!("{once}\n    {pause}"));
    assert_has(&planted.check("--rounds 10 --timeout 3").fine(), "no fault in ");
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let planted = Planted::after("os.kill(os.getppid(), 1)");
    let judge = "exec \"$0\" check --rounds 10 --rules extra --wording sample entry.py";
    assert_has(&planted.0.shell(&format!("trap '' HUP; {judge}")).fine(), "no fault in ");
}

#[test]
fn ctrl_c_is_no_pass_and_says_what_is_known() {
    let planted = Planted::new(
        NEXT_ROUND,
        &format!("{NEXT_ROUND}; rng.random() < .002 and os.kill(os.getppid(), 2)"),
    );
    // A background job inherits the signal as ignored.
    let restore = "import os, signal, sys; signal.signal(2, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])";
    let ran = planted.0.shell(&format!(
        "python3 -c '{restore}' \"$0\" check --rules extra --wording sample entry.py"
    ));
    assert_eq!(ran.status, Some(2), "{ran:?}");
    assert_has(&ran.stdout, "undecided: it was interrupted");
}
