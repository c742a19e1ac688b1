//! `--table`.

use crate::support::{Folder, Ran, assert_has, read};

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
fn rows_that_are_left_out_are_counted_and_come_from_the_best_table() {
    let ran = play("hand,A,T,9,8,7,6,5,4,3,2\nhard 16,H,S,H,H,H,S,S,S,S,S\n");
    assert_has(&ran.stderr, "leaves out 28 rows");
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
        ("hard 9\tH", "hard 9\t-", "only for a pair"),
        ("hard 9\tH", "hard 9\t.", "needs a move"),
        ("hard 9\tH", "hard 9\t", "line 9, column 2 (hard 9 against 2): the cell is empty"),
        ("hard 9\t", "hard 9\tH\t", "line 9, column 12: \"H\" is under no dealer's card"),
        ("hard 9", "pair 9", "line 9, column 1: unknown row \"pair 9\""),
        ("hard 9", "hard 8", "hard 8 is on line 8 already"),
        ("\t10\t11", "\t10\tK", "line 1, column 11: \"K\" has a column already"),
        ("\t10\t11", "\t10", "no column for the dealer's 11"),
    ] {
        play(&own_table().replacen(old, new, 1)).refused(cause);
    }
    play("").refused("no line names the dealer's cards");
}
