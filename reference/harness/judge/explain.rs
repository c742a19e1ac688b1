//! What an entry did wrong, in plain words.

use crate::game::{Decision, Hand, Need, Outcome, Rules};
use crate::harness::difference::Difference;
use crate::harness::follower::{Fault, Miss};
use crate::harness::own_lines::OwnLines;
use crate::solver::Row;
use crate::text::dialogue::Step;
use crate::text::game::Game;
use crate::text::legend::result_named;
use crate::text::visible::quoted;
use crate::text::wording::Key;

fn printed(text: &str) -> String {
    format!("it printed {}", if text.is_empty() { "nothing".into() } else { quoted(text) })
}

pub fn suggestion(game: &Game, decision: Decision, text: &str) -> String {
    let (row, due) = (Row::of_decision(decision), game.table.suggest(decision));
    format!("With {row} against {} the table says {due}, but {}.", decision.upcard, printed(text))
}

pub fn result(rules: Rules, hand: Hand, dealer: Hand, text: &str) -> String {
    let (yours, dealers) = (hand.total(), dealer.total());
    let what_happened = match rules.settle(hand, dealer) {
        Outcome::Blackjack => "You had a blackjack, which wins at once".into(),
        Outcome::Busted => format!("You busted with {yours}, which loses"),
        Outcome::DealerBusted => {
            format!("You had {yours} and the dealer busted with {dealers}, which is a win")
        }
        outcome => {
            let result = result_named(outcome.sign());
            format!("You had {yours} and the dealer {dealers}, which is {result}")
        }
    };
    format!("{what_happened}, but {}.", printed(text))
}

/// For text that does not fit a wording.
pub fn miss(game: &Game, Miss { fit, fault, .. }: &Miss, difference: &Difference) -> String {
    let [due, wrong] =
        [&difference.expected, &difference.actual].map(|it| it.get(difference.wrong_line));
    let (dialogue, wrong) = (&fit.dialogue, wrong.map_or("", String::as_str));
    let is_a_line_of_the_game = OwnLines::of(&game.wording).include(wrong);
    match (dialogue.step(), dialogue.round.need(), due) {
        _ if *fault != Fault::Text => fault.to_string(),
        (Step::Text(Key::Suggest(_)), Need::Decision(decision), _) if is_a_line_of_the_game => {
            suggestion(game, decision, wrong)
        }
        (Step::Text(Key::Result { .. }), ..)
            if is_a_line_of_the_game && dialogue.earlier_hands.is_empty() =>
        {
            let [hand, dealer] = [&dialogue.held, &dialogue.dealer].map(|it| game.rules.hand(it));
            result(game.rules, hand, dealer, wrong)
        }
        (.., Some(due)) => format!("The reference prints {}, but {}.", quoted(due), printed(wrong)),
        _ => format!("The reference prints no more, but {}.", printed(wrong)),
    }
}
