use crate::support::{assert_has, at_a_terminal, read, reference, rows};

#[test]
fn the_solver_arrives_at_every_chart() {
    for rules in ["standard", "extra", "casino"] {
        let chart = reference(&format!("chart --format tsv --rules {rules}"), "").fine();
        // The published charts lack the rows of a pair of twos or aces that is not split.
        let is_published = |line: &&str| {
            rules != "casino" || !["hard 4\t", "soft 12\t"].iter().any(|row| line.starts_with(row))
        };
        let chart: String = chart.split_inclusive('\n').filter(is_published).collect();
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

#[test]
fn a_cell_is_judged_by_hands_that_the_table_would_have_split() {
    // The only soft 12 that may double here is the first pair of aces.
    assert_eq!(reference("chart --json --rules extra --no-das", "").json()["soft 12"]["6"], "Dh");
}

#[test]
fn every_pair_has_a_row_for_its_total() {
    let chart = reference("chart --json --rules casino --no-hole-card", "").json();
    for (pair, total) in [("pair 2", "hard 4"), ("pair 11", "soft 12")] {
        assert_eq!([&chart[pair]["11"], &chart[total]["11"]], ["-", "H"]);
    }
}

/// Many options make a long title, and many codes a long legend.
const CROWDED: &str = "--rules casino --decks 1 --h17 --double any --no-das --max-hands 4 --rsa \
                       --hit-split-aces --early-surrender ten --ls --insurance --blackjack-pays 6:5";

#[test]
fn at_a_terminal_it_fits_the_screen_in_16_colours() {
    for flags in ["", "--rules literal", "--rules extra", "--rules casino", CROWDED] {
        let shown = at_a_terminal(&format!("chart {flags}"));
        assert!(
            shown.contains('\x1b') && !shown.contains("8;2;") && !shown.contains("8;5;"),
            "{shown}"
        );
        let plain = anstream::adapter::strip_str(&shown).to_string();
        assert!(plain.lines().count() < 24 && plain.lines().all(|it| it.len() <= 80), "{plain}");
        assert_has(&plain, " 9 10  A");
        assert_eq!(plain.contains("A,A"), flags.contains("extra") || flags.contains("casino"));
    }
}

#[test]
fn a_long_title_is_wrapped_in_the_picture() {
    let svg = reference(&format!("chart --format svg {CROWDED}"), "").fine();
    assert_eq!(svg.matches("font-weight=\"bold\"").count(), 3);
}

#[test]
fn a_pair_has_a_move_of_its_own_where_that_is_better() {
    let chart = reference("chart --json --rules casino --decks 1", "").json();
    assert_eq!([&chart["pair 7"]["10"], &chart["hard 14"]["10"]], ["S", "H"]);
}

#[test]
fn words_and_pictures_name_the_default_rules() {
    for format in ["grid", "markdown", "svg"] {
        let chart = reference(&format!("chart --rules casino --format {format}"), "").fine();
        let rules = "5 decks, dealer stays on soft 17, double on any two, double after split, \
                     split to 2 hands, blackjack pays 3:2";
        assert_has(&chart, rules);
    }
}
