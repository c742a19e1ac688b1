//! The other commands, each as a whole process on a small input and a large one.

use std::fs;
use std::process::{Command, Stdio};

use blackjack::harness::entry::OURS;
use blackjack::harness::rig::Script;
use blackjack::text::wording::Reply;
use itertools::Itertools;

use crate::{REFERENCE, time};

pub fn measure() {
    let folder = tempfile::TempDir::new().expect("there is room for a folder");
    let (ten, cases) = (transcript(10), "1 9 2S 3H 4D 2C AS AH 2H 3S 4S 5D 6D TC KC");
    for (name, text) in
        [("10", ten), ("million", transcript(1000).repeat(1000)), ("case", cases.into())]
    {
        fs::write(folder.path().join(name), text).expect("there is room for a file");
    }
    println!("Whole processes");
    for (runs, line) in [
        (21, "reference diff $T/10"),
        (1, "reference diff $T/million"),
        (21, "reference edge --rules extra --table docs/timid.csv"),
        (21, "reference edge --rules casino --decks 8 --max-hands 4 --table docs/timid.csv"),
        (5, "reference edge --rules casino --compare"),
        (5, "reference edge --outcomes"),
        (3, "reference edge --rules casino --max-hands 4 --outcomes"),
        (21, "reference solve $T/case"),
        (21, "reference answer --no-check golf/main.rs"),
        (3, "reference answer golf/main.rs"),
        (21, "scripts/count-bytes"),
        (3, "scripts/compare tests/transcripts/standard-example.txt"),
        (3, "scripts/compare"),
        (3, "scripts/try golf/main.rs"),
        (3, "scripts/try golf/extra.rs"),
    ] {
        let run = || {
            let mut shell = Command::new("sh");
            shell.args(["-c", &line.replace("reference", "exec \"$0\""), REFERENCE]);
            let ran = shell.env("T", folder.path()).stdout(Stdio::null()).output();
            let ran = ran.expect("sh starts");
            assert!(ran.status.success(), "{line}: {}", String::from_utf8_lossy(&ran.stderr));
        };
        println!("  {line}: {}", time(runs, run));
    }
    println!();
}

/// One game of seeded rounds, with its replies.
fn transcript(rounds: usize) -> String {
    let game = OURS[0].entry().expect("it is ours").game;
    let script = Script::seeded(&game, rounds);
    let cards = script.rounds().iter().flat_map(|it| it.cards.clone()).collect_vec();
    let line = |&reply: &Reply| format!("{}\n", game.wording.reply(reply));
    let replies: String = script.rounds().iter().flat_map(|it| &it.replies).map(line).collect();
    Script::of_replies(&game, &cards, 0, &replies).expect("the replies are its own").1
}
