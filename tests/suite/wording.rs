//! `--wording`.

use crate::support::{Folder, assert_has, read, reference};

const CARDS: &str = "--cards 10,7,3,7,9,10,11,5,10";
const REPLIES: &str = "\n\nx\n\n\nx\n";
const SHOWN: &str = "10=10 7=7 +\n3=13 +\n7=20 -x\n9=16 10=26 W?\n11=11 5=5 +\n10=21 W?x\n";

fn terse() -> Folder {
    Folder::with(&[("words", read("tests/entries/terse.toml"))])
}

#[test]
fn the_printed_default_is_the_default() {
    let folder = Folder::with(&[("words", reference("play --print-wording", "").fine())]);
    let game = read("tests/transcripts/extra-each-doubled-result.txt");
    let diff = |flags| folder.reference(&format!("diff --rules extra {flags}"), &game).fine();
    assert_eq!(diff("--wording words"), diff(""));
}

#[test]
fn play_speaks_it_and_diff_reads_it_with_or_without_replies() {
    let folder = terse();
    let piped = folder.reference(&format!("play --wording words --record game {CARDS}"), REPLIES);
    assert_eq!(folder.read("game"), SHOWN);
    for game in [SHOWN.to_owned(), piped.fine()] {
        let summary = folder.reference("diff --wording words", &game).fine();
        assert_has(&summary, ": 2 rounds, 4 of 290 cells of the table seen\n");
        for (old, new) in
            [("7=20 -", "7=20 +"), ("=13", "=14"), ("26 W", "26 L"), ("10=21", "12=23")]
        {
            folder.reference("diff --wording words", game.replace(old, new)).failed();
        }
    }
}

#[cfg(unix)]
#[test]
fn the_judge_follows_it_and_replays_in_it() {
    let folder = terse();
    let entry = read("tests/entries/terse.py");
    folder.write("right.py", &entry);
    let report = folder.reference("check --json --rounds 1500 --wording words right.py", "").json();
    assert!(report["coverage"]["seen"].as_u64().unwrap() > 220);

    folder.write("wrong.py", entry.replace("16 if", "15 if"));
    let text = folder.reference("check --wording words wrong.py", "").failed();
    assert_has(&text, "reference play --rules standard --wording words --cards ");
    folder.write("unfair.py", entry.replace("10, 10, 10]", "10]"));
    assert_has(&folder.reference("check --wording words unfair.py", "").failed(), "unfair shoe");
}

#[test]
fn a_wording_in_numbers_alone_opens() {
    let played = reference("play --wording tests/entries/numbers.toml --cards 10,7,9,10", "1\n\n");
    assert_eq!(played.fine(), "010\n17\n2\n19\n110\n0\n");
}

#[test]
fn a_file_is_taken_as_people_save_it() {
    let words = "# mine\nnext_round = '''\nMore {{x}}\n'''\n[reply]\nhit = 'H'\n";
    let utf_16 = format!("\u{feff}{words}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved =
        [words.into(), words.replace('\n', "\r\n"), format!("\u{feff}{}", words.trim_end())];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf_16]) {
        let played = Folder::with(&[("w", bytes)]).reference("play --wording w", "s\ny\n").fine();
        assert_has(&played, "[y/n]: More {x}\nYou got");
    }
}

#[test]
fn what_is_no_game_is_refused_by_its_keys_and_what_is_unknown_by_its_line() {
    for (words, cause) in [
        ("\nplayer = 'x'", "line 2: unknown key player"),
        ("[suggest]\n\nstand = 'S'", "line 3: unknown key suggest.stand"),
        ("[results]", "line 1: unknown key results"),
        ("again = '{card}'", "line 1: again: unknown placeholder {card}"),
        ("again = 3", "line 1: again must be a text"),
        ("\nagain = 'x", "line 2: not TOML"),
        ("again = \"\\u001b[2J\"", "control character"),
        ("dealer_card = '?'", "dealer_card must hold {card}"),
        ("suggest = { stay = 'x', hit = 'x' }", "suggest.stay and suggest.hit read the same"),
        (
            "result = { won = \"x \\n\", tied = \"x\\n\" }",
            "result.won and result.tied read the same",
        ),
        ("reply.hit = 's'", "reply.stay and reply.hit are the same"),
        ("reply = { yes = '', no = ' ' }", "reply.yes and reply.no"),
        ("again = ''\nresult = { won = 'W', lost = 'WW' }", "could not tell when it is complete"),
        ("suggest.hit = ''\nmenu = { stay = '', hit = '' }", "could not tell when it is complete"),
    ] {
        Folder::with(&[("w", words)]).reference("play --wording w", "").refused(cause);
    }
    // Only the extra rules have this reply, so only they mind the clash.
    let folder = Folder::with(&[("w", "reply.hit = 'd'")]);
    folder.reference("play --wording w", "").fine();
    folder.reference("play --rules extra --wording w", "").refused("reply.hit and reply.double");
}
