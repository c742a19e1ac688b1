//! `reference diff` on games as people save them.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Folder, assert_has, index, read, reference};

const AGAIN: &str = "Another round? [y/n]: ";

fn capture(name: &str) -> String {
    read(&format!("tests/captures/{name}.txt"))
}

#[test]
fn each_capture_gets_the_verdict_that_the_index_gives() {
    for [file, status, shows] in index("tests/captures") {
        let ran = reference(&format!("diff tests/captures/{file}"), "");
        assert_eq!(ran.status, status.parse().ok(), "{ran:?}");
        assert_has(&ran.stdout, &shows);
    }
}

#[test]
fn other_shells_and_recorders_need_no_rules_of_their_own() {
    let (piped, ended) = (capture("piped"), read("tests/transcripts/standard-won.txt"));
    let zsh = format!("\x1b[1m\x1b[7m%\x1b[0m{}\r \r\r\x1b[Jpc% exit\n", " ".repeat(79));
    for saved in [
        format!("\x1b]0;golf\x07pc% golf\n{ended}{zsh}"),
        format!("λ clear\n\x1b[H\x1b[2J{ended}λ\n"),
        format!("PS C:\\> golf\r\n{ended}\r\nPS C:\\> "),
        format!("{piped}{AGAIN}"),
        format!("My game:\n\n~~~\n{piped}\n~~~\nIs it right?\n"),
    ] {
        assert_has(&reference("diff", &saved).fine(), ": 1 round, ");
    }
    // Text after a prompt could be a crash's as well as a shell's.
    reference("diff", format!("{piped}me@pc:~$ \n")).failed();
}

#[test]
fn a_line_of_the_game_is_never_skipped() {
    let game = read("tests/transcripts/standard-example.txt");
    let piped = capture("piped");
    let first_prompt = &piped[..piped.find("You got [3]").unwrap()];
    for (wrong, report) in [
        (format!("You won.\n{game}"), "line 1, round 1: a line of the game's own"),
        (format!("{game}$ \nNext round:\n"), "line 32, round 1: a line of the game's own"),
        (format!("{first_prompt}You got [K]\n"), "line 6"),
        (format!("{first_prompt}Yuo got (3)\n"), "line 6"),
        (game.replacen("You got", " You got", 1), "line 2"),
        (game.replacen("[h]it\nh\nYou got [7]", "[h]it\nYou got [7]", 1), "line 11"),
        (format!("{piped}{piped}"), "If a second run starts here"),
        (capture("piped-stdout-only") + "Next round:\n", "2>&1"),
    ] {
        assert_has(&reference("diff", wrong).failed(), report);
    }
}

#[test]
fn spaces_at_the_end_of_a_line_count_unless_lenient() {
    let padded = read("tests/transcripts/standard-example.txt").replace('\n', "  \n");
    assert_has(&reference("diff", &padded).failed(), "--lenient would get past");
    assert_has(&reference("diff --lenient", &padded).fine(), ": 2 rounds");
}

/// A whole game that `play` records, as lines, with its replies and without.
fn recorded(folder: &Folder, rules: &str, seed: u64) -> [Vec<String>; 2] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    // A reply that a prompt does not take is passed over, and is not recorded.
    let replies =
        (0..12).map(|_| *["h\n", "h\n", "s\n", "d\n", "p\n", "y\n"].choose(&mut random).unwrap());
    let replies = replies.collect::<String>() + "s\ns\ns\ns\nn\n";
    let pair = if rules == "extra" && seed.is_multiple_of(2) { "--cards 8,6,8" } else { "" };
    let replies = if pair.is_empty() { replies } else { format!("h\np\n{replies}") };
    folder
        .reference(
            &format!("play --rules {rules} --seed {seed} {pair} --force --record game"),
            replies,
        )
        .fine();
    let shown = folder.read("game");
    let is_reply = |line: &&str| line.len() == 2;
    let hidden: String = shown.split_inclusive('\n').filter(|line| !is_reply(line)).collect();
    let hidden = hidden.replace(": y\n", ": ").replace(": n\n", ": ");
    [shown, hidden].map(|text| text.lines().map(String::from).collect())
}

/// Every way to drop one line, and seeded ways to change or add one, that leave no legal game.
fn spoilt(lines: &[String], random: &mut Xoshiro256PlusPlus) -> Vec<Vec<String>> {
    // Another number of cards, or another card, can make another legal game.
    let is_card = |line: &str| line.contains(" got [");
    let mut games = Vec::new();
    for at in 0..lines.len() {
        let mut edit = |removed: usize, added: &[&str]| {
            let mut game = lines.to_vec();
            game.splice(at..at + removed, added.iter().map(|line| line.to_string()));
            games.push(game);
        };
        let line = &lines[at];
        if at + 1 < lines.len() && !line.starts_with("Dealer got") {
            edit(1, &[]);
        }
        let mut changed = line.clone();
        changed
            .insert(random.random_range(0..=line.len()), *['x', '!', '1'].choose(random).unwrap());
        if !is_card(&changed) || !changed.contains('1') {
            edit(1, &[&changed]);
        }
        let other = lines.choose(random).unwrap();
        if other.len() > 1 && !is_card(other) && !other.starts_with(AGAIN) {
            edit(0, &[other]);
            if other != line && at + 1 < lines.len() && !line.starts_with("Suggested") {
                edit(1, &[other]);
            }
        }
    }
    games
}

#[test]
fn any_recorded_game_agrees_until_one_line_is_changed_dropped_or_added() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(8);
    for rules in ["standard", "literal", "extra"] {
        let folder = Folder::with::<&str>(&[]);
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        for lines in (0..4).flat_map(|seed| recorded(&folder, rules, seed)) {
            wrong.extend(spoilt(&lines, &mut random));
            right.push(lines);
        }
        for (games, should_agree) in [(right, true), (wrong, false)] {
            let mut diff = folder.command(&format!("diff --json --rules {rules}"));
            for (index, lines) in games.iter().enumerate() {
                folder.write(&index.to_string(), lines.join("\n") + "\n");
                diff.arg(index.to_string());
            }
            let reports = crate::support::run(&mut diff, "").stdout;
            assert_eq!(reports.lines().count(), games.len());
            for (report, lines) in reports.lines().zip(&games) {
                let report: serde_json::Value = serde_json::from_str(report).unwrap();
                assert_eq!(report["agrees"], should_agree, "{report}\n{}", lines.join("\n"));
            }
        }
    }
}
