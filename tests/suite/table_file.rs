//! `--table`.

use crate::support::{
    Folder, Ran, assert_has, assert_near, at_a_terminal, index, read, reference, rows,
};

/// The standard table, but for staying on 16 against a ten.
fn own_table() -> String {
    let best = read("tests/data/charts/standard.tsv");
    best.replace("hard 16\tS\tS\tS\tS\tS\tH\tH\tH\tH", "hard 16\tS\tS\tS\tS\tS\tH\tH\tH\tS")
}

fn play(table: &str) -> Ran {
    Folder::with(&[("t", table)]).reference("play --table t --cards 10,10,6", "h\n")
}

#[test]
fn it_is_taken_as_a_spreadsheet_saves_it() {
    let table = own_table();
    let quoted = table.lines().map(|line| format!("\"{}\"\n", line.replace('\t', "\",\"")));
    for saved in [
        table.clone(),
        table.replace('\t', ";").to_lowercase(),
        quoted.collect::<String>().to_uppercase(),
        format!(
            "\u{feff}My table,,\r\n\r\n{}",
            table.replace('\t', ", ").replace('\n', ",\r\n,,\r\n")
        ),
        table.replacen("10\t11", "T\tA", 1),
    ] {
        assert_has(&play(&saved).fine(), "You got [6]\nSuggested: Stay");
    }
}

#[test]
fn rows_that_are_left_out_are_named_and_come_from_the_best_table() {
    let ran = play("hand,A,T,9,8,7,6,5,4,3,2\nhard 16,H,S,H,H,H,S,S,S,S,S\n");
    assert_has(&ran.stderr, "leaves out cells of hard 2-15, hard 17-20, soft 11-20.");
    assert_has(&ran.stdout, "[10]\nSuggested: Hit\n[s]tay\n[h]it\nYou got [6]\nSuggested: Stay");
}

#[test]
fn diff_expects_its_suggestions() {
    let folder = Folder::with(&[("t", own_table())]);
    let game = play(&own_table()).fine() + "^C\n";
    folder.reference("diff --table t", &game).fine();
    folder.reference("diff", &game).failed();
}

#[test]
fn a_bad_cell_is_refused_by_its_line_and_column() {
    for (old, new, cause) in [
        (
            "hard 3\tH\tH",
            "\n\nhard 3\tH\tX",
            "line 5, column 3 (hard 3 against 3): unknown code \"X\"",
        ),
        ("hard 9\tH", "hard 9\tDh", "line 9, column 2 (hard 9 against 2): Dh means to double"),
        ("hard 9\tH", "hard 9\tPh", "P means to split"),
        ("hard 9\tH", "hard 9\t-", "only for a pair"),
        ("hard 9\tH", "hard 9\t.", "needs a move"),
        ("hard 9\tH", "hard 9\t", "line 9, column 2 (hard 9 against 2): the cell is empty"),
        ("hard 9\t", "hard 9\tH\t", "line 9, column 12: \"H\" is under no dealer's card"),
        ("hard 9", "pair 9", "these rules have no row for pair 9"),
        (
            "hard 9",
            "hard 17",
            "line 17, column 2 (hard 17 against 2): it says S, but line 9, column 2 says H",
        ),
        ("hard 9", "firm 9", "line 9, column 1: \"firm 9\" is no hand"),
        ("hard 9", "10-6", "is no hand"),
        ("hard 9", "hard 29", "no such total"),
        ("\t10\t11", "\t10\tK", "no column for the dealer's 11"),
        ("\t10\t11", "\t10", "no column for the dealer's 11"),
    ] {
        play(&own_table().replacen(old, new, 1)).refused(cause);
    }
    play("").refused("no line names the dealer's cards");
}

#[test]
fn each_sample_is_read_as_its_clean_file_or_is_refused() {
    let edge = |flags: &str, file: &str| {
        reference(&format!("edge --json {flags} --table tests/tables/{file}"), "")
    };
    let json = |ran: Ran| serde_json::from_str::<serde_json::Value>(&ran.noted()).unwrap();
    for [file, flags, same_as, _] in index("tests/tables") {
        match same_as.as_str() {
            "refuse" => edge(&flags, &file).refused("line 1: "),
            clean => assert_eq!(json(edge(&flags, &file)), json(edge(&flags, clean)), "{file}"),
        }
    }
    for [file, flags, value] in rows("figures/tables.tsv") {
        assert_near(
            json(edge(&flags, &file))["table"].as_f64().unwrap(),
            value.parse().unwrap(),
            file,
        );
    }
}

#[test]
fn all_that_chart_prints_as_text_reads_back() {
    for rules in [
        "standard",
        "literal",
        "extra",
        "casino --decks 1 --h17 --early-surrender all",
        "casino --shoe 0,9,0,9,1,9,9,0,9,30",
    ] {
        let formats = ["grid", "tsv", "markdown", "json"]
            .map(|it| reference(&format!("chart --rules {rules} --format {it}"), "").fine());
        for chart in formats.into_iter().chain([at_a_terminal(&format!("chart --rules {rules}"))]) {
            // With no note on standard error, no row was left out.
            let edge = reference(&format!("edge --json --table - --rules {rules}"), &chart).json();
            assert_eq!(edge["differences"], serde_json::json!([]), "{chart}");
        }
    }
}

/// The cells that `edge` lists, each as its hand, the dealer's card and the table's code.
fn differences(flags: &str, table: &str) -> String {
    let shown = reference(&format!("edge --rules casino {flags} --table -"), table).noted();
    let cells = shown.lines().skip_while(|line| !line.starts_with("hand")).skip(1);
    let mut cells: Vec<_> =
        cells.map(|line| line.split_whitespace().take(4).collect::<Vec<_>>().join(" ")).collect();
    cells.sort();
    cells.join("; ")
}

#[test]
fn habits_can_be_mixed() {
    let heading = "2,3,4,5,6,7,8,9,10,A\n";
    for (table, expected) in [
        (format!("Soft totals\n,{heading}19+,S,S,S,S,D,S,S,S,S,S"), "soft 19 6 Ds; soft 20 6 Ds"),
        (format!("Pairs,{heading}9,Y,Y,Y,Y,Y,Y,Y,Y,N,N"), "pair 9 7 P"),
        (
            format!(",{heading}7 or less,H,H,H,H,H,H,H,H,H,H\nAces,P,P,P,P,P,P,P,P,P,hit"),
            "pair 11 11 -",
        ),
        (format!("Surrender,{heading}15,N,N,N,N,N,N,N,Y,N,N"), "hard 15 10 H; hard 15 9 Rh"),
        ("Soft total|Dealer|Move\n18|9-A|S".into(), "soft 18 10 S; soft 18 11 S; soft 18 9 S"),
        ("| |2-3|4–6|7-T|A|\n-|-|-|-|-\n12|H|S|H|S\n|8,8|P|P|P\\|H|P|".into(), "hard 12 11 S"),
        (
            format!(",{heading}hard\u{a0}12,H,H,S,S,S,H,H,H,H,S").replace(',', "\u{a0}"),
            "hard 12 11 S",
        ),
        ("hand;upcard;move\nA-7;Ace;stand\n12;J;hit".into(), "soft 18 11 S"),
        (r#"{"soft": {"18": {"A": "S"}}}"#.into(), "soft 18 11 S"),
    ] {
        assert_eq!(differences("--ls", &table), expected, "{table}");
    }
    let unlike = read("tests/tables/face-columns.csv")
        .replace("\n12,S,H,S,S,S,H,H,H,H,H", "\n12,S,H,S,S,S,H,H,H,H,S");
    reference("edge --rules casino --table -", unlike)
        .refused("line 30, column 11 (hard 12 against 10): it says S, but");
}

const HEADING: &str = "   2 3 4 5 6 7 8 9 T A\n";

#[test]
fn under_a_heading_a_line_that_starts_with_a_hand_is_read_or_refused() {
    for (row, cause) in [
        ("16 S S S S Z S S S S S", "line 2, column 12 (hard 16 against 6): unknown code \"Z\""),
        ("hard 16 always stand", "line 2: it starts with a hand, but has 1 moves"),
        ("16 S S S", "line 2: it starts with a hand, but has 3 moves"),
        ("A,7", "line 2: it starts with a hand"),
    ] {
        let table = format!("{HEADING}{row}\n15 S S S S S H H H H H");
        reference("edge --rules casino --table -", table).refused(cause);
    }
    let notes = format!("{HEADING}# 16 is hard\nA stay is S.\n15 S S S S S H H H H H");
    let shown = reference("edge --rules casino --table -", notes).noted();
    assert_has(&shown, "but it leaves some out");
}

#[test]
fn a_bare_number_is_read_by_its_title_or_refused() {
    let rows = format!("{HEADING}17 H D D D D H H H H S");
    for title in
        ["Soft totals (ace counted as 11)", "## Table 2: Soft hands", "SOFT\nHard to learn"]
    {
        assert_eq!(differences("", &format!("{title}\n{rows}")), "soft 17 11 S", "{title}");
    }
    for prose in ["What to do when your hand is soft", "With an ace", "Hard and soft totals"] {
        reference("edge --rules casino --table -", format!("{prose}\n{rows}"))
            .refused("line 3: the text above leaves it open what kind of hand \"17\" is");
    }
    let hard = format!("Dealer hits soft 17\n{HEADING}17 S S S S S S S S S H");
    assert_eq!(differences("", &hard), "hard 17 11 H");
}

#[test]
fn a_card_for_any_casino_falls_back_where_a_move_is_not_allowed() {
    let card = read("tests/tables/any-rules.txt");
    for flags in ["", "--ls", "--no-das", "--ls --no-das", "--double 9-11"] {
        // With surrender, most of the 16s that are left have three cards, and do better to stay.
        let expected = if flags.contains("--ls") { "hard 16 10 Rh" } else { "" };
        assert_eq!(differences(&format!("--decks 6 --h17 {flags}"), &card), expected, "{flags}");
    }
    let bare = format!(
        "{HEADING}17 S S S S S S S S S R\n88 P P P P P P P P P R\n44 N N N Y/N Y/N N N N N N"
    );
    for flags in ["--ls", "--no-das"] {
        assert_eq!(differences(&format!("--h17 {flags}"), &bare), "");
    }
}
