use crate::support::{assert_has, read, reference};

fn example() -> String {
    read("tests/transcripts/standard-example.txt")
}

#[test]
fn a_transcript_is_taken_as_people_save_it() {
    let clean = reference("diff", example()).fine();
    assert_has(&clean, "agrees with the reference: 2 rounds");
    for saved in [
        example().replace('\n', "\r\n"),
        format!("\u{feff}{}", example()),
        example().trim_end().to_owned(),
        format!("\n{}\n\n", example()),
        example().lines().map(|line| format!("    {line}\n")).collect(),
        example().replace("Stay", "\x1b[1;32mStay\x1b[m"),
        example().replace("\nh\n", "\nHit\n"),
    ] {
        assert_eq!(reference("diff", saved).fine(), clean);
    }
}

#[test]
fn a_game_may_stop_only_where_a_player_can_end_it() {
    let text = example();
    for (end, _) in text.match_indices('\n') {
        let cut = &text[..=end];
        let is_at_a_prompt = cut.ends_with("[h]it\n") && cut.contains("\nh\n");
        let agrees = is_at_a_prompt || cut == text;
        assert_eq!(reference("diff", cut).status, Some((!agrees).into()), "{cut}");
        reference("diff", format!("{cut}^C\n")).fine();
    }
}

#[test]
fn json_has_the_name_as_given() {
    let name = format!("{}\u{200b}.txt", "x".repeat(210));
    let folder = crate::support::Folder::with(&[(&name, example())]);
    assert_eq!(folder.reference(&format!("diff --json {name}"), "").json()["file"], name);
}

#[test]
fn a_change_to_any_line_is_found() {
    let text = example();
    for (end, _) in text.match_indices('\n') {
        reference("diff", format!("{}!{}", &text[..end], &text[end..])).failed();
    }
}

#[test]
fn a_difference_comes_with_its_place_and_a_diff() {
    let report = reference("diff", example().replace("Blackjack. You", "You")).failed();
    assert_has(&report, "line 29, round 2");
    assert_has(&report, "\n-Blackjack. You won.\n+You won.\n");
}

#[test]
fn invisible_characters_are_shown() {
    for (added, shown) in [(" ", "Stay·"), ("\t", "Stay\\t"), ("\u{200b}", "Stay\\u{200b}")] {
        let changed = example().replace("Stay", &format!("Stay{added}"));
        assert_has(&reference("diff", changed).failed(), shown);
    }
}

#[test]
fn impossible_cards_never_pass() {
    for card in ["[1]", "[12]", "[K]", "[03]", "[]"] {
        assert_has(&reference("diff", example().replace("[3]", card)).failed(), "line 7");
    }
    // The player takes 18 aces and the dealer two, so there is none to put in the place of the 4.
    let record = tempfile::NamedTempFile::new().unwrap();
    let cards = format!("A,2,{}2,{}T,A,A", "A,".repeat(9), "A,".repeat(8));
    let mut play = crate::support::command(&format!("play --cards {cards},4 --record"));
    crate::support::run(play.arg(record.path()), "h\n".repeat(18) + "s\n").fine();
    let game = std::fs::read_to_string(record).unwrap();
    reference("diff", &game).fine();
    assert_has(&reference("diff", game.replace("[4]", "[11]")).failed(), "the shoe holds");
}

#[test]
fn a_file_with_no_game_is_refused() {
    for text in ["", "\n\n", "~$ ./golf\n", "hello\n", "\0\0\0"] {
        reference("diff", text).refused("no game");
    }
    reference("diff no-such-file", "").refused("no-such-file");
    reference("diff", "x".repeat(100_000)).refused("line 1: longer than");
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_to_write_is_not_blamed_on_the_input() {
    let folder = crate::support::Folder::with(&[("game.txt", example())]);
    let ran = folder.shell("\"$0\" diff game.txt >/dev/full");
    assert!(!ran.stderr.contains("game.txt"), "{ran:?}");
    ran.refused("cannot write to standard output");
}

#[test]
fn each_file_gets_a_line_and_the_worst_sets_the_status() {
    let files = ["extra-split", "standard-won"].map(|name| format!("tests/transcripts/{name}.txt"));
    let report = reference(&format!("diff {}", files.join(" ")), "").failed();
    assert_has(&report, "extra-split.txt: line ");
    assert_has(&report, "would be right under --rules extra");
    assert_has(&report, "standard-won.txt: agrees");
}
