use num_rational::Ratio;

use crate::support::{assert_near, read, reference};

const CASE: &str = "1\n3\nTS 6H\nTD 9C\n5S 9H KD\n";

#[test]
fn every_answer_matches_as_a_fraction_and_as_a_decimal() {
    for name in ["traps", "mixed", "hardest"] {
        let cases = format!("tests/data/open-cards/{name}.in");
        let answers = read(&cases.replace(".in", ".out"));
        assert_eq!(reference(&format!("solve --fraction {cases}"), "").fine(), answers);

        let decimals = reference("solve", read(&cases)).fine();
        assert_eq!(decimals.lines().count(), answers.lines().count());
        for (decimal, answer) in decimals.lines().zip(answers.lines()) {
            let (top, bottom) = answer.parse::<Ratio<i128>>().unwrap().into_raw();
            assert_near(decimal.parse().unwrap(), top as f64 / bottom as f64, answer);
            assert_eq!(decimal.split_once('.').unwrap().1.len(), 12);
            assert_ne!(decimal, "-0.000000000000");
        }
    }
}

#[test]
fn explain_gives_both_moves_and_the_best() {
    let explained = reference("solve --fraction --explain", CASE).fine();
    assert_eq!(explained, "-1/3 stay=-1 hit=-1/3 best=hit\n");
}

#[test]
fn the_wager_and_the_payout_scale_a_blackjack() {
    let case = "1 0 10 AS KH 9D 9C";
    assert_eq!(reference("solve --fraction", case).fine(), "15\n");
    assert_eq!(reference("solve --fraction --blackjack-pays 6:5", case).fine(), "12\n");
}

#[test]
fn input_is_taken_as_people_save_it() {
    let utf_16 = format!("\u{feff}{CASE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        CASE.to_lowercase(),
        CASE.replace('T', "10"),
        CASE.replace('\n', "\r\n"),
        CASE.replace('\n', "\n\n"),
        CASE.replace('\n', " "),
        format!("\u{feff}{}", CASE.trim_end()),
    ];
    for input in saved.map(String::into_bytes).into_iter().chain([utf_16]) {
        assert_eq!(reference("solve", input).fine(), "-0.333333333333\n");
    }
}

#[test]
fn bad_input_is_refused_with_its_line_and_cause() {
    for (input, cause) in [
        (CASE.replace("KD", "TD"), "line 5: duplicate card"),
        (CASE.replace("9C", "9X"), "line 4: \"9X\" is not a card"),
        (CASE.replace("9C", "\x1b[2J"), "line 4: "),
        (CASE.replace("\n3\n", "\n49\n"), "line 2: the number of remaining cards must be"),
        (CASE.replace(" KD", ""), "line 5: the input ends short"),
        (CASE.replacen('1', "999999999999", 1), "line 5: the input ends short"),
        (format!("{CASE}\nAS"), "line 7: text after the last case"),
        (String::new(), "line 1: the input ends short"),
        ("9".repeat(100), "line 1: a word longer than"),
    ] {
        reference("solve", input).refused(cause);
    }
    reference("solve no-such-file", "").refused("no-such-file");
}

#[test]
fn every_digit_is_right_however_large_the_wager() {
    for (wager, value) in
        [("100000", "-33333.333333333333"), ("1000000000", "-333333333.333333333333")]
    {
        let case = format!("1  3 {wager}  K♠, 6♥  TD 9C  5S,9H,KD");
        assert_eq!(reference("solve", &case).fine(), format!("{value}\n"));
        let json = reference("solve --json", &case).json();
        assert_eq!([&json["fraction"], &json["best"]], [&format!("-{wager}/3"), "hit"]);
    }
}
