use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;
use tempfile::NamedTempFile;

use crate::support::{assert_has, command, read, reference, run};

const EXAMPLE: &str = "play --cards 10,7,3,7,9,10,10,5,11";
const REPLIES: &str = "h\nh\ns\ny\nh\nn\n";

fn example() -> String {
    read("tests/transcripts/standard-example.txt")
}

pub fn record(arguments: &str, replies: &str) -> String {
    let file = NamedTempFile::new().unwrap();
    run(command(arguments).arg("--record").arg(file.path()), replies).fine();
    fs::read_to_string(file).unwrap()
}

#[test]
fn it_prints_the_game_and_nothing_else() {
    let printed = example().replace(": y\n", ": ").replace(": n\n", ": ");
    let printed = printed.replace("\nh\n", "\n").replace("\ns\n", "\n");
    assert_eq!(reference(EXAMPLE, REPLIES).fine(), printed);
}

#[test]
fn replies_are_taken_as_people_type_them() {
    assert_eq!(record(EXAMPLE, REPLIES), example());
    assert_eq!(record(EXAMPLE, "H\r\n  hit \nStand\nYES\nh\nno"), example());
}

#[test]
fn anything_else_is_asked_again() {
    let replies = "what\n\nd\nh\nh\ns\nh\ny\nh\nn\n";
    assert_eq!(record(EXAMPLE, replies), example());
    let shown = reference(EXAMPLE, replies).fine();
    assert_eq!((shown.matches("[h]it").count(), shown.matches("[y/n]").count()), (4 + 3, 2 + 1));
}

#[test]
fn a_seed_repeats_a_game() {
    let game = |flags: &str| reference(&format!("play {flags}"), "s\ny\n".repeat(20)).fine();
    assert_eq!(game("--seed 7"), game("--seed 7"));
    assert_ne!(game("--seed 7"), game("--seed 8"));
    assert_ne!(game(""), game(""));
}

#[test]
fn a_record_is_whole_when_the_game_is_killed() {
    let file = NamedTempFile::new().unwrap();
    let mut play = command(EXAMPLE);
    play.arg("--record").arg(file.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut game = play.spawn().unwrap();
    let mut shown = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(shown.any(|line| line.unwrap() == "[h]it"));
    game.kill().and_then(|()| game.wait()).unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), example().lines().take(5).join("\n") + "\n");
}

#[test]
fn explain_says_where_the_cards_held_beat_the_table() {
    let shown = reference("play --explain --cards 10,10,4,2", "h\nh\n").fine();
    assert_eq!(shown.matches("Expected profit: stay ").count(), 3);
    assert_eq!(shown.matches("The table says").count(), 0);
    let shown = reference("play --explain --cards 4,10,4,4,4", "h\nh\nh\n").fine();
    assert_has(&shown, "The table says hit, but for these cards stay is better.");
}

#[test]
fn bad_flags_are_refused() {
    reference(&format!("play --cards {}", ["A"; 21].join(",")), "")
        .refused("--cards: more cards of value 11");
    reference("play --shoe 0,0,0,0,0,0,0,0,0,6 --seen TTT", "").refused("--seen: ");
    reference("play --cards 10,12", "").refused("--cards");
    reference("play --surrender", "").refused("--surrender does not go with --rules standard");
    reference("play --record no/such/folder", "").refused("--record");
}
