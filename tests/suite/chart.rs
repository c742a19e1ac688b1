use crate::support::{assert_has, read, reference, rows};

#[test]
fn the_solver_arrives_at_every_chart() {
    for rules in ["standard", "extra", "casino"] {
        let chart = reference(&format!("chart --format tsv --rules {rules}"), "").fine();
        assert_eq!(chart, read(&format!("tests/data/charts/{rules}.tsv")), "{rules}");
    }
}

#[test]
fn literal_takes_the_hard_rows_of_standard() {
    let standard = read("tests/data/charts/standard.tsv");
    let hard: String = standard.split_inclusive('\n').filter(|it| !it.contains("soft")).collect();
    assert_eq!(reference("chart --format tsv --rules literal", "").fine(), hard);
}

#[test]
fn each_format_shows_every_cell() {
    let chart = |format| reference(&format!("chart --rules casino --format {format}"), "");
    let (json, markdown, grid) =
        (chart("json").json(), chart("markdown").fine(), chart("grid").fine());
    assert!(!grid.contains('\x1b'), "colour is for terminals");
    let grid = grid.split_whitespace().collect::<Vec<_>>().join(" ");
    for row in rows::<11>("charts/casino.tsv") {
        assert_has(&markdown, &format!("| {} |\n", row.join(" | ")));
        assert_has(&grid, &row.join(" "));
        for (upcard, code) in (2..).zip(&row[1..]) {
            assert_eq!(json[&row[0]][upcard.to_string()], *code);
        }
    }
}

#[test]
fn surrender_has_a_code_for_each_fallback() {
    let flags = "--rules casino --decks 6 --hit-soft-17 --surrender";
    let chart = reference(&format!("chart --format json {flags}"), "").json();
    let against_an_ace = ["hard 16", "hard 17", "pair 8"].map(|row| &chart[row]["11"]);
    assert_eq!(against_an_ace, ["Rh", "Rs", "Rp"]);
}
