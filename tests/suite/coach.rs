//! `play --coach` and `--drill`.

use crate::play::record;
use crate::support::{REFERENCE, assert_has, reference, run};

#[test]
fn it_asks_before_it_tells_and_prices_a_mistake() {
    let shown = reference("play --rules casino --coach --cards T,7,6,T", "s\nn\n").fine();
    assert!(!shown.contains("Suggested"));
    assert_has(
        &shown,
        "You have 10,6 (hard 16). The dealer shows 7.\n[s]tay\n[h]it\n[d]ouble\n  The table says hit.",
    );
    let advice = reference("advise --json --rules casino --hand T6 --dealer 7", "").json();
    let [stay, hit] = ["stay", "hit"].map(|action| advice["values"][action].as_f64().unwrap());
    let cost = format!("{:.4}%", 100.0 * (hit - stay));
    assert_has(&shown, &format!("To stay costs {cost} of the stake"));
    assert_has(&shown, "Rounds: 1\nProfit: -1, on a stake of 1 a round\nDecisions right: 0 of 1\n");
    assert_has(&shown, &format!("hard 16 against 7: hit, not stay (1 time, {cost})"));
}

#[test]
fn a_move_that_beats_the_table_is_no_mistake() {
    let shown = reference("play --coach --cards 4,10,4,4,4,10", "h\nh\nh\ns\n").fine();
    assert_has(&shown, "The table says hit, but with these very cards it is better to stay");
    assert_has(&shown, "Decisions right: 4 of 4\nThe mistakes cost: 0.0000%");
}

#[test]
fn every_ending_gives_the_summary_and_help_lists_the_replies() {
    for replies in ["", "q\n", "?\nQuit\n", "help\ns\nq\n", "s\nn\n"] {
        let shown = reference("play --coach", replies).fine();
        assert_has(&shown, "\nRounds: ");
        assert_eq!(shown.contains("h, or hit: take a card"), replies.contains(['?', 'p']));
    }
}

#[test]
fn a_coached_game_is_recorded_as_a_plain_one() {
    let game =
        |flag| record(&format!("play --rules casino --seed 3 {flag}"), &"h\ns\ny\n".repeat(20));
    assert_eq!(game("--coach"), game(""));
}

#[test]
fn a_drill_says_what_it_is_and_repeats_mistakes() {
    let shown = reference("play --rules casino --drill --seed 1", "s\ny\n".repeat(40)).fine();
    assert_has(&shown, "the deal is not fair");
    let times = |line: &str| line.split_once(" times, ")?.0.rsplit_once('(')?.1.parse().ok();
    assert!(shown.lines().filter_map(times).any(|times: u32| times >= 4), "{shown}");
}

#[test]
fn no_line_is_wider_than_80_columns() {
    let rules =
        "--rules casino --max-hands 4 --rsa --ls --insurance --h17 --shoe 30,30,9,9,0,0,0,20,0,30";
    for mode in ["", "--coach", "--drill"] {
        let shown = reference(
            &format!("play --seed 2 --explain {mode} {rules}"),
            "?\np\nh\nh\ny\n".repeat(60),
        )
        .fine();
        // With no terminal, nothing ends a prompt's line for the plain game.
        let shown = shown.replace("[y/n]: ", "[y/n]:\n");
        assert_eq!(shown.lines().find(|line| line.len() > 80), None);
    }
}

#[test]
fn a_drill_lets_go_of_a_mistake_that_right_play_never_reaches() {
    let script = "
import subprocess, sys
def ask(*words):
    return subprocess.run([sys.argv[1], *words], capture_output=True, text=True).stdout
game = subprocess.Popen([sys.argv[1], 'play', '--drill', '--seed=14'], stdin=-1, stdout=-1, text=True)
wrong, rounds = ['h', 'h'], []
while len(rounds) < 80:
    line = game.stdout.readline()
    if 'The dealer shows' in line:
        hand, dealer = line.split()[2], line.split()[-1][:-1]
        best = ask('advise', '--hand', hand, '--dealer', dealer).split()[-1]
        print(wrong.pop() if wrong else best, file=game.stdin, flush=True)
    elif 'The dealer has' in line:
        rounds.append((hand, dealer))
        print('y', file=game.stdin, flush=True)
game.kill()
print(max(map(rounds.count, rounds)))";
    let mut python = std::process::Command::new("python3");
    let most = run(python.args(["-c", script, REFERENCE]), "").fine();
    assert!(most.trim().parse::<u32>().unwrap() < 10, "{most}");
}

#[test]
fn a_refused_move_is_told_why_and_what_is_allowed() {
    let shown = reference("play --rules casino --coach --cards 2,7,3,T,4", "p\nr\nh\nd\n").fine();
    assert_has(&shown, "You cannot split: the cards are not a pair. The replies are stay, hit,");
    assert_has(&shown, "These rules have no surrender.");
    assert_has(&shown, "You cannot double: that takes exactly two cards.");
}

#[test]
fn a_blackjack_is_called_one() {
    let shown = reference("play --rules casino --coach --cards A,7,T,T", "").fine();
    assert_has(&shown, "You have A,10 (blackjack).");
}
