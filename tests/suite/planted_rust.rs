//! The rig, on faults and on other ways of dealing that are planted in `golf/readable.rs`.

use blackjack::harness::entry::OURS;
use blackjack::harness::rig::{Census, NoPass, Rig, Script};

use crate::support::{assert_has, game, read};

const DRAW: &str = "rand::random_range(0..260)";

fn outcomes(changes: &[(&str, &str)]) -> Vec<Result<(), NoPass>> {
    let (rig, game) = (Rig::new().unwrap(), game(OURS[0]));
    let (source, script) = (read("golf/readable.rs"), Script::thorough(&game));
    let outcome = |&(old, new): &(&str, &str)| {
        assert_has(&source, old);
        std::fs::write(rig.file("planted.rs"), source.replace(old, new)).unwrap();
        rig.build(&rig.file("planted.rs"), &[]).unwrap();
        Census::take(&rig, &game)?.play(&rig, &game, &script)
    };
    changes.iter().map(outcome).collect()
}

#[test]
fn each_fault_is_named() {
    let faults = [
        (("(true, 9..)", "(true, 9..11)"), "-Suggested: Hit\n+Suggested: Stay"),
        (("Blackjack.", "Blackjack!"), "+Blackjack! You won."),
        (("number % 13", "number % 12"), "first card is 2 with a chance of 22 in 260"),
        (("10, 11]", "10, 12]"), "in place of a card it prints \"You got [12]\""),
        (("dealt.push(number);", ""), "in 260, not "),
    ];
    for (outcome, (_, report)) in outcomes(&faults.map(|it| it.0)).into_iter().zip(faults) {
        let Err(NoPass::Wrong(text) | NoPass::Unfair(text)) = outcome else {
            panic!("{outcome:?}, not {report}")
        };
        assert_has(&text, report);
    }
}

#[test]
fn a_right_entry_never_fails_for_its_way_of_dealing() {
    let scriptable = [
        (DRAW, DRAW),
        (DRAW, "(rand::random_range(-9..=250) + 9) as usize"),
        ("dealt.clear();", "dealt.clear(); rand::random_range(0..260);"),
    ];
    assert!(outcomes(&scriptable).iter().all(Result::is_ok));
    let others = [
        (DRAW, "rand::random_range(..13usize) * 20 + rand::random_range(..20usize)"),
        (DRAW, "(rand::random_range(..260usize) + rand::random_range(..260usize)) % 260"),
        (DRAW, "(rand::random_range(..260usize) + dealt.len()) % 260"),
    ];
    for outcome in outcomes(&others) {
        assert!(matches!(outcome, Err(NoPass::Unscriptable(_))), "{outcome:?}");
    }
}

#[test]
fn a_stack_that_grows_is_no_pass() {
    let recursing = ("dealt.clear();", "return main();");
    let [Err(NoPass::Unscriptable(why))] = &outcomes(&[recursing])[..] else {
        panic!("it was not left to the judge")
    };
    assert_has(why, "its stack keeps growing");
}

#[test]
fn replacement_in_a_golfed_entry_gets_a_verdict() {
    let (rig, game) = (Rig::new().unwrap(), game(OURS[0]));
    std::fs::write(rig.file("planted.rs"), read("golf/main.rs").replace("h[c]=c;", "")).unwrap();
    rig.build(&rig.file("planted.rs"), &[]).unwrap();
    let outcome = Census::take(&rig, &game).unwrap().play(&rig, &game, &Script::seeded(&game, 50));
    assert!(matches!(outcome, Err(NoPass::Unfair(_) | NoPass::Unscriptable(_))), "{outcome:?}");
}
