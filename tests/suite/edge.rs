use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::advise::soft_17_flag;
use crate::support::{assert_has, assert_near, command, reference, rows};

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
fn rounds_under_each_option_match_their_figures() {
    for [flags, perfect, _] in rows("figures/casino-options-rounds.tsv") {
        let edge = reference(&format!("edge --json --rules casino {flags}"), "").json();
        assert_near(edge["perfect"].as_f64().unwrap(), perfect.parse().unwrap(), flags);
    }
}

#[test]
fn each_short_flag_is_its_long_one() {
    let edge = |flags: &str| {
        reference(&format!("edge --json --rules casino --decks 1 {flags}"), "").fine()
    };
    assert_eq!(edge("--s17 --das"), edge(""));
    assert_eq!(
        edge("--h17 --no-das --ls"),
        edge("--hit-soft-17 --no-double-after-split --surrender")
    );
    assert_eq!(
        edge("--max-hands 3 --rsa --enhc"),
        edge("--max-hands 3 --resplit-aces --no-hole-card")
    );
}

#[test]
fn a_wrong_flag_is_pointed_only_at_a_related_one() {
    for (flag, tip) in [
        ("--surender", Some("did you mean --surrender?")),
        ("--H17", Some("did you mean --h17?")),
        ("--coach", Some("--coach is a flag of: play")),
        ("--stand", None),
        ("--nrsa", None),
        ("--no-surrender", None),
        ("--double-after-split", None),
    ] {
        let ran = reference(&format!("edge {flag}"), "");
        assert_eq!(ran.stderr.split_once("tip: ").and_then(|it| it.1.lines().next()), tip);
        ran.refused(flag);
    }
}

#[test]
fn a_table_of_ones_own_is_priced_cell_by_cell() {
    let table =
        "hand,2,3,4,5,6,7,8,9,T,A\nhard 12,H,S,S,S,S,H,H,H,H,H\nhard 16,S,S,S,S,S,S,H,H,H,H\n";
    let ran = reference("edge --rules casino --json --table -", table);
    assert_has(&ran.stderr, "leaves out cells of hard 4-11, hard 13-15, ");
    let priced: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    let cells = priced["differences"].as_array().unwrap();
    let named: Vec<_> =
        cells.iter().map(|it| format!("{} {} {}", it["hand"], it["dealer"], it["best"])).collect();
    assert_eq!(named, [r#""hard 16" 7 "H""#, r#""hard 12" 3 "H""#]);
    // Cells of different columns cannot affect each other.
    let cost: f64 = cells.iter().map(|it| it["cost"].as_f64().unwrap()).sum();
    let best = reference("edge --rules casino --json", "").json()["table"].as_f64().unwrap();
    assert!(cost > 1e-4);
    assert_near(priced["table"].as_f64().unwrap(), best - cost, "the table's value");
}

#[test]
fn many_shoes_come_out_in_order_up_to_a_bad_line() {
    let shoes: Vec<String> = (8..48).map(|tens| format!("4,4,4,4,4,4,4,4,4,{tens}")).collect();
    let ran =
        reference("edge --shoes -", format!("{}\r\n\r\n4,4,x\n{}\n", shoes.join("\r\n"), shoes[0]));
    assert!(ran.stdout.lines().map(|line| line.split('\t').next().unwrap()).eq(&shoes));
    let alone = reference(&format!("edge --json --shoe {}", shoes[39]), "").json();
    let [table, perfect] = ["table", "perfect"].map(|key| alone[key].as_f64().unwrap());
    assert_has(&ran.stdout, &format!(",47\t{table:.12}\t{perfect:.12}\n"));
    ran.refused("--shoes stdin: line 42: \"x\" is not a count");
    assert_eq!(
        reference("edge --json --shoes -", shoes[39].replace(',', ".0\t") + "\n,,,\n").json(),
        alone
    );
}

#[test]
fn a_shoe_is_answered_before_the_next_is_sent() {
    let mut command = command("edge --shoes -");
    let mut edge = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(edge.stdin.as_ref().unwrap(), "4,4,4,4,4,4,4,4,4,16").unwrap();
    let answer = BufReader::new(edge.stdout.take().unwrap()).lines().next();
    assert_has(&answer.unwrap().unwrap(), "16\t-0.0");
    assert!(edge.wait().unwrap().success());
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
        ("--rules casino --enhc --ls", "--surrender does not go with --no-hole-card"),
        ("--rules casino --enhc --ls", "--early-surrender"),
        ("--rules casino --resplit-aces", "--resplit-aces does not go with --max-hands 2"),
        ("--rules casino --max-hands 5", "--max-hands"),
        ("--rules casino --double 8-11", "--double"),
        ("--rules extra --insurance", "--insurance does not go with --rules extra"),
        ("--rules extra --hit-split-aces", "--hit-split-aces does not go with --rules extra"),
        ("--max-hands 3", "--max-hands does not go with --rules standard"),
        ("--h17 --s17", "--s17"),
        ("--shoes - --decks 1", "--decks"),
        ("--decks 0", "--decks"),
        ("--decks \x1b[2J", "\\u{1b}[2J"),
        ("--\x1b[2J", "\\u{1b}[2J"),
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

#[test]
fn a_heading_gives_the_order_of_the_columns() {
    let clean = reference("edge --shoes -", "3,4,4,4,4,4,4,4,5,15").fine();
    for file in [
        "1,2,3,4,5,6,7,8,9,10\n3,4,4,4,4,4,4,4,5,15",
        "A,2,3,4,5,6,7,8,9,T\n3,4,4,4,4,4,4,4,5,15",
        "2;3;4;5;6;7;8;9;10;11\n4;4;4;4;4;4;4;5;15;3",
        "K,Q,J,10,9,8,7,6,5,4,3,2,Aces\n4,4,4,3,5,4,4,4,4,4,4,4,3",
    ] {
        assert_eq!(reference("edge --shoes -", file).noted(), clean);
    }
    for file in ["", "\n,,\n", "A,2,3,4,5,6,7,8,9,T\n"] {
        reference("edge --shoes -", file).refused("no shoe");
    }
}
