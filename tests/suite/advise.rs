use crate::support::{assert_has, assert_near, at_a_terminal, reference, rows};

pub fn soft_17_flag(column: &str) -> &'static str {
    if column == "H17" { "--hit-soft-17" } else { "" }
}

/// `figures` are for stay, hit, double and split, with `-` where a move is not legal.
fn assert_values(flags: &str, figures: &[String]) {
    let advice = reference(&format!("advise --json {flags}"), "").json();
    let mut best = ("", f64::MIN);
    for (action, figure) in ["stay", "hit", "double", "split"].into_iter().zip(figures) {
        let value = advice["values"][action].as_f64();
        assert_eq!(value.is_some(), figure != "-", "{action}: {flags}");
        if let Some(value) = value {
            assert_near(value, figure.parse().unwrap(), (action, flags));
        }
    }
    for (action, value) in advice["values"].as_object().unwrap() {
        if value.as_f64().unwrap() > best.1 {
            best = (action, value.as_f64().unwrap());
        }
    }
    assert_eq!(advice["best"], best.0, "{flags}");
}

#[test]
fn casino_hands_match_the_outside_solvers() {
    for [shoe, soft_17, hand, dealer, figures @ ..] in rows::<8>("figures/casino-hands.tsv") {
        let rules = format!("--rules casino --shoe {shoe} {}", soft_17_flag(&soft_17));
        assert_values(&format!("{rules} --hand {hand} --dealer {dealer}"), &figures);
    }
}

#[test]
fn hands_under_each_option_match_their_figures() {
    for [flags, hand, dealer, figures @ .., _] in rows::<8>("figures/casino-options-hands.tsv") {
        assert_values(&format!("--rules casino {flags} --hand {hand} --dealer {dealer}"), &figures);
    }
}

#[test]
fn a_split_hand_lacks_the_other_card_of_its_pair() {
    let advise = |flags| reference(&format!("advise --rules casino --dealer 6 {flags}"), "");
    assert_eq!(advise("--split --hand 8,3").noted(), advise("--seen 8 --hand 8,3").noted());
    assert!(!advise("--split --hand 8,3 --no-das").noted().contains("double"));
    assert!(!advise("--split --hand 8,8").noted().contains("split"));
    assert_has(&advise("--split --hand 8,8 --max-hands 3").noted(), "Best: split");
    advise("--split --hand A,2,3").refused("no such split hand");
}

#[test]
fn insurance_is_valued_against_an_ace() {
    let advise =
        |flags| reference(&format!("advise --rules casino --insurance --decks 1 {flags}"), "");
    assert_has(
        &advise("--hand TT --dealer A").noted(),
        "Insurance: -0.071428571429, so decline it",
    );
    assert_eq!(advise("--hand 56 --dealer A --seen 234 --json").json()["insurance"]["take"], true);
    assert!(!advise("--hand 56 --dealer T").noted().contains("Insurance"));
}

#[test]
fn it_names_the_rules_at_a_terminal_and_beside_a_pipe() {
    let rules = "10,6 against A: standard rules, 5 decks, dealer stays on soft 17, no double,";
    assert!(at_a_terminal("advise --hand KS 6H --dealer a").starts_with(rules));
    let piped = reference("advise --hand T6 --dealer A", "");
    assert_has(&piped.stderr, &format!("{rules} no split, blackjack pays 1:1."));
    assert!(piped.stdout.starts_with("stay "));
}

#[test]
fn json_says_what_it_was_worked_out_for() {
    for command in ["advise --hand T 6 --dealer K♥", "edge", "chart"] {
        let result =
            reference(&format!("{command} --json --rules casino --decks 1 --h17 --seen A,K"), "")
                .json();
        assert_eq!(result["shoe"], serde_json::json!([3, 4, 4, 4, 4, 4, 4, 4, 4, 15]));
        assert_eq!(
            (&result["rules"]["name"], &result["rules"]["hit_soft_17"]),
            (&"casino".into(), &true.into())
        );
    }
}

#[test]
fn hands_of_the_prompt_game_match_their_figures() {
    for [rules, hand, dealer, figures @ ..] in rows::<6>("figures/game-hands.tsv") {
        assert_values(&format!("--rules {rules} --hand {hand} --dealer {dealer}"), &figures);
    }
}

#[test]
fn cards_are_written_either_way_and_seen_ones_leave_the_shoe() {
    let seen = reference("advise --hand k,a,5 --dealer Q --seen 5,5,j", "").noted();
    let shoe = "--shoe 20,20,20,20,18,20,20,20,20,79";
    assert_eq!(seen, reference(&format!("advise --hand 10,11,5 --dealer 10 {shoe}"), "").noted());
    assert_ne!(seen, reference("advise --hand 10,11,5 --dealer 10", "").noted());
}

#[test]
fn surrender_is_offered_on_two_cards_only() {
    let advise = |hand| {
        reference(&format!("advise --json --rules casino --surrender --dealer T --hand {hand}"), "")
    };
    assert_eq!(advise("T,6").json()["best"], "surrender");
    assert!(advise("T,4,2").json()["values"]["surrender"].is_null());
}

#[test]
fn impossible_hands_are_refused() {
    for (flags, cause) in [
        ("--hand T,6,9 --dealer 5", "bust"),
        ("--hand A,A --dealer 5 --rules literal", "bust"),
        ("--hand 2,2,2,2 --dealer 2 --decks 1", "holds"),
        ("--hand 2,3 --dealer 5 --decks 1 --seen 4,4,4,4,4", "--seen"),
        ("--hand T,1 --dealer 5", "--hand"),
        ("--hand T,6 --dealer \x1b[2J", "--dealer"),
        ("--hand 11 --dealer 5 --rules casino", "11 is read as one ace: for a total of 11"),
        ("--hand 16 --dealer 5", "10,6 for hard 16, or A,5 for soft 16"),
        ("--hand 88 --dealer 5 --split", "--split does not go with --rules standard"),
        ("--hand T --dealer 5 --rules casino", "too few cards"),
    ] {
        reference(&format!("advise {flags}"), "").refused(cause);
    }
}
