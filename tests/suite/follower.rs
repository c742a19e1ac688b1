//! No text can make the follower panic.

use blackjack::harness::entry::OURS;
use blackjack::harness::follower::follow_unechoed;
use blackjack::harness::rig::Script;
use blackjack::text::dialogue::{Dialogue, Played, Step};
use blackjack::text::game::Game;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::game;

fn text_of(game: &Game, played: &Played) -> String {
    let (mut round, mut text) = (Dialogue::new(game, 1), String::new());
    let (mut cards, mut replies) = (played.cards.iter(), played.replies.iter());
    loop {
        match round.step() {
            Step::Card(_) => round.dealt(game, *cards.next().unwrap()),
            Step::Reply(_) => round.replied(game, *replies.next().unwrap()),
            Step::Text(key) => {
                text += &round.text(game, key);
                round.said(game);
            }
            Step::End { .. } => return text,
        }
    }
}

#[test]
fn a_round_is_followed_or_missed_whatever_its_text_and_its_replies() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for game in OURS.map(game) {
        let (script, mut missed) = (Script::seeded(&game, 300), 0);
        for played in script.rounds() {
            let mut text = text_of(&game, played);
            assert!(follow_unechoed(&game, 1, played, &text).is_ok(), "{text}");
            // The replies are another round's, and so are the cards unless they are left open.
            let mut other = script.rounds().choose(&mut random).unwrap().clone();
            other.cards.truncate(random.random_range(0..3));
            if random.random() {
                let at = random.random_range(..text.len());
                text.replace_range(
                    at..=at,
                    ["", "é", "\n", "99", "0"].choose(&mut random).unwrap(),
                );
            }
            if let Err(miss) = follow_unechoed(&game, 1, &other, &text) {
                missed += usize::from(miss.at <= text.len() && miss.expected(&game).len() < 1000);
            }
        }
        assert!(missed > 150, "only {missed} were missed");
    }
}
