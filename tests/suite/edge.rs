use crate::advise::soft_17_flag;
use crate::support::{assert_has, assert_near, reference, rows};

#[test]
fn the_prompt_games_match_their_figures() {
    for (rules, table, perfect) in [
        ("standard", -0.040171028259, -0.040161132803),
        ("literal", -0.016341526463, 0.055211892100),
        ("extra", -0.020399331170, -0.020389162514),
    ] {
        let edge = reference(&format!("edge --json --rules {rules}"), "").json();
        assert_near(edge["table"].as_f64().unwrap(), table, rules);
        assert_near(edge["perfect"].as_f64().unwrap(), perfect, rules);
    }
}

#[test]
fn casino_rounds_match_the_outside_solvers() {
    for [shoe, soft_17, doubling, surrender, perfect] in rows("figures/casino-rounds.tsv") {
        let flags = [
            soft_17_flag(&soft_17),
            if doubling == "no" { "--no-double-after-split" } else { "" },
            if surrender == "yes" { "--surrender" } else { "" },
        ];
        let arguments = format!("edge --json --rules casino --shoe {shoe} {}", flags.join(" "));
        let edge = reference(&arguments, "").json();
        assert_near(edge["perfect"].as_f64().unwrap(), perfect.parse().unwrap(), arguments);
    }
}

#[test]
fn the_text_says_whom_each_figure_favours() {
    let text = reference("edge --rules literal", "").fine();
    assert_has(&text, "-0.016341526463  favours the dealer by 1.6342%");
    assert_has(&text, "+0.055211892100  favours the player by 5.5212%");
}

#[test]
fn a_payout_is_a_ratio_or_a_decimal() {
    let edge = |pays| reference(&format!("edge --json --blackjack-pays {pays}"), "").fine();
    assert_eq!(edge("6:5"), edge("1.2"));
    assert_ne!(edge("6:5"), edge("3:2"));
}

#[test]
fn more_decks_favour_the_dealer_up_to_the_limit() {
    let edge = |decks| reference(&format!("edge --json --rules casino --decks {decks}"), "").json();
    let edges = [1, 8, 100, 1000].map(|decks| edge(decks)["perfect"].as_f64().unwrap());
    assert!(edges.is_sorted_by(|a, b| a > b), "{edges:?}");
}

#[test]
fn flags_that_make_no_sense_are_refused() {
    for (flags, cause) in [
        ("--surrender", "--surrender does not go with --rules standard"),
        ("--rules extra --surrender", "--surrender"),
        ("--no-double-after-split", "--no-double-after-split"),
        ("--rules literal --hit-soft-17", "--hit-soft-17"),
        ("--decks 0", "--decks"),
        ("--decks 1001", "--decks"),
        ("--decks 1 --shoe 4,4,4,4,4,4,4,4,4,16", "--shoe"),
        ("--shoe 4,4,4", "ten counts"),
        ("--shoe 4,4,4,4,4,4,4,4,4,4294967295", "--shoe"),
        ("--shoe 1,1,1,0,0,0,0,0,0,2", "run out"),
        ("--blackjack-pays 3:0", "--blackjack-pays"),
        ("--blackjack-pays nan", "--blackjack-pays"),
    ] {
        reference(&format!("edge {flags}"), "").refused(cause);
    }
}
