//! Each file in `tests/transcripts/` is a case, for the rule set that its name starts with.

use std::fs;

use blackjack::harness::entry::{OURS, Ours};
use blackjack::harness::rig::{Census, Rig, Script};

use crate::support::{command, game, path, run};

fn play_its_transcripts(entry: Ours) {
    let (rig, game) = (Rig::new().unwrap(), game(entry));
    let transcripts = entry.transcripts().unwrap();
    assert!(!transcripts.is_empty());
    for path in &transcripts {
        run(command("diff --rules").arg(entry.rules.name()).arg(path), "").fine();
    }
    // A debug build panics on overflow, and a release build does not.
    for flags in [&[][..], &["-O"]] {
        rig.build(&entry.path(), flags).unwrap();
        let census = Census::take(&rig, &game).unwrap();
        for path in &transcripts {
            let script = Script::of_transcript(&game, &fs::read_to_string(path).unwrap()).unwrap();
            if let Err(error) = census.deal(&game, &script).play(&rig) {
                panic!("golf/{}.rs on {}:\n{error}", entry.stem, path.display());
            }
        }
    }
}

#[test]
fn standard() {
    play_its_transcripts(OURS[0]);
}

#[test]
fn literal() {
    play_its_transcripts(OURS[1]);
}

#[test]
fn extra() {
    play_its_transcripts(OURS[2]);
}

#[test]
fn terse() {
    play_its_transcripts(OURS[3]);
}

#[test]
fn none_is_left_out() {
    let played = OURS.map(|entry| entry.transcripts().unwrap()).concat();
    for file in fs::read_dir(path("tests/transcripts")).unwrap() {
        let path = file.unwrap().path();
        assert!(played.contains(&path), "{path:?} must start with standard, literal or extra");
    }
}
