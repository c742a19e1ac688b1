//! Each file in `tests/transcripts/` is a case, for the rule set that its name starts with.

use std::fs;

use crate::rig::{ENTRIES, Entry, Rig, Script};
use crate::support::{REFERENCE, command, path, run};

fn play_its_transcripts(entry: Entry) {
    let rig = Rig::new(entry, REFERENCE.as_ref()).unwrap();
    let transcripts = entry.transcripts().unwrap();
    assert!(!transcripts.is_empty());
    for path in &transcripts {
        run(command("diff --rules").arg(entry.rules_name).arg(path), "").fine();
    }
    // A debug build panics on overflow, and a release build does not.
    for flags in [&[][..], &["-O"]] {
        rig.build(&entry.path(), flags).unwrap();
        let dealer = rig.census().unwrap();
        for path in &transcripts {
            if let Err(error) = dealer.play(&Script::of(&fs::read_to_string(path).unwrap())) {
                panic!("golf/{}.rs on {}:\n{error}", entry.stem, path.display());
            }
        }
    }
}

#[test]
fn standard() {
    play_its_transcripts(ENTRIES[0]);
}

#[test]
fn literal() {
    play_its_transcripts(ENTRIES[1]);
}

#[test]
fn extra() {
    play_its_transcripts(ENTRIES[2]);
}

#[test]
fn none_is_left_out() {
    let played = ENTRIES.map(|entry| entry.transcripts().unwrap()).concat();
    for file in fs::read_dir(path("tests/transcripts")).unwrap() {
        let path = file.unwrap().path();
        assert!(played.contains(&path), "{path:?} must start with standard, literal or extra");
    }
}
