//! The casino game at the prompt, and its transcripts.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::play::record;
use crate::support::{assert_has, reference};

/// The round's lines, less the suggestions, the menus and the prompt that ends it.
fn round(flags: &str, cards: &str, replies: &str) -> String {
    let replies: String = replies.chars().flat_map(|reply| [reply, '\n']).collect();
    let game = record(&format!("play --rules casino {flags} --cards {cards}"), &replies);
    assert_has(&reference(&format!("diff --rules casino {flags}"), &game).fine(), "agrees");
    let lines = game.lines().filter(|line| line.starts_with(['Y', 'D', 'H', 'I', 'B']));
    lines.map(|line| line.replace("You got ", "").replace("Dealer got ", "D")).join(" ")
}

#[test]
fn each_rule_plays_out_as_at_a_table() {
    for (flags, cards, replies, expected) in [
        ("", "T,7,9,T", "s", "[10] D[7] [9] D[?] Dealer turned [10] You won."),
        (
            "",
            "T,T,9,A",
            "",
            "[10] D[10] [9] D[?] Dealer turned [11] Dealer has blackjack. You lost.",
        ),
        (
            "",
            "A,A,T,T",
            "",
            "[11] D[11] [10] D[?] Dealer turned [10] Dealer has blackjack. You tied.",
        ),
        ("", "T,7,6,2,T", "h", "[10] D[7] [6] D[?] [10] Dealer turned [2] You busted. You lost."),
        (
            "--ls",
            "T,T,6,A",
            "",
            "[10] D[10] [6] D[?] Dealer turned [11] Dealer has blackjack. You lost.",
        ),
        (
            "--early-surrender all",
            "T,T,6,A",
            "r",
            "[10] D[10] [6] D[?] Dealer turned [11] Dealer has blackjack. You surrendered. You lost half.",
        ),
        (
            "--early-surrender all",
            "5,T,6,A",
            "d",
            "[5] D[10] [6] D[?] Dealer turned [11] Dealer has blackjack. You lost.",
        ),
        (
            "--enhc",
            "5,T,6,T,A",
            "d",
            "[5] D[10] [6] [10] D[11] Dealer has blackjack. You lost double.",
        ),
        ("--enhc", "A,T,T,5", "", "[11] D[10] [10] D[5] Blackjack. You won."),
        (
            "--insurance",
            "T,A,9,T",
            "y",
            "[10] D[11] [9] D[?] Insurance? [y/n]: y Dealer turned [10] Dealer has blackjack. You lost. Your insurance won.",
        ),
        (
            "--insurance --enhc",
            "T,A,6,T,2",
            "yh",
            "[10] D[11] [6] Insurance? [y/n]: y [10] D[2] You busted. You lost. Your insurance lost.",
        ),
        (
            "--max-hands 3 --rsa",
            "A,T,A,9,A,A,T,8",
            "pp",
            "[11] D[10] [11] D[?] Hand 1: [11] [11] Hand 1: [11] [11] Hand 2: [11] [10] Hand 3: [11] [8] Dealer turned [9] You lost. You won. You tied.",
        ),
    ] {
        assert_eq!(round(flags, cards, replies), expected, "{flags}");
    }
}

#[test]
fn any_game_replays_with_and_without_its_replies_but_not_with_a_wrong_result() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for flags in [
        "",
        "--max-hands 4 --rsa --ls --insurance --shoe 20,0,0,0,0,0,9,20,0,30",
        "--enhc --early-surrender ten --insurance --double 9-11",
    ] {
        let replies = (0..600)
            .map(|_| ["p", "p", "h", "s", "d", "r", "y", "y"].choose(&mut random).unwrap())
            .join("\n");
        let game = record(&format!("play --seed 1 --rules casino {flags}"), &replies);
        let diff = |game: &str| reference(&format!("diff --rules casino {flags}"), game);
        let hidden =
            game.lines().filter(|line| line.len() > 1).join("\n").replace("[y/n]: y\n", "[y/n]: ");
        assert_eq!(diff(&game).fine().split(';').next(), diff(&hidden).fine().split(';').next());
        diff(&game.replacen("\nYou lost.", "\nYou won.", 1)).failed();
    }
}

#[test]
fn the_hole_card_must_fit_what_went_before() {
    let game = record("play --rules casino --cards T,A,9,8", "s\nn\n");
    let peeked =
        game.replace("turned [8]\nYou tied.", "turned [10]\nDealer has blackjack.\nYou lost.");
    assert_has(&reference("diff --rules casino", peeked).failed(), "+Dealer turned [10]");
    assert_has(&reference("diff", game).failed(), "would be right under --rules casino");
}
