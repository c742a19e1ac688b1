//! Holds words to what they say, so that learning cannot make `You won` the text for a loss.

use itertools::Itertools;

use super::vocabulary::{Message, results};
use crate::game::{Action, Outcome};
use crate::text::wording::{Key, Placeholder, Template, Wording};

const DEALER: [&str; 6] = ["dealer", "house", "bank", "computer", "casino", "i"];

/// In lower case. Each mark, and each placeholder, is an empty word.
fn words(text: &str) -> Vec<String> {
    let plain = text.split(['{', '}']).step_by(2).join(".").to_lowercase();
    let pieces = plain.split(' ').filter(|piece| !piece.is_empty());
    pieces.flat_map(|piece| piece.split(|c: char| !c.is_alphabetic())).map(String::from).collect()
}

/// Who has won, if the text says so beyond doubt.
fn result_in(text: &Template) -> Option<Message> {
    let in_line = |line: &str| {
        let words = words(line);
        let names_the_dealer = words.iter().any(|word| DEALER.contains(&&word[..]));
        let before = [""].into_iter().chain(words.iter().map(String::as_str));
        let sign = |(subject, word): (&str, &String)| {
            let sign = match &word[..] {
                "win" | "wins" | "won" | "w" => 1,
                "lose" | "loses" | "lost" | "loss" | "l" => -1,
                "tie" | "tied" | "push" => return Some(0),
                "draw" if subject.is_empty() => return Some(0),
                _ => return None,
            };
            match subject {
                "you" | "player" => Some(sign),
                "" if !names_the_dealer && !["wins", "loses"].contains(&&word[..]) => Some(sign),
                _ => DEALER.contains(&subject).then_some(-sign),
            }
        };
        before.zip(&words).filter_map(sign).collect_vec()
    };
    text.to_string().lines().flat_map(in_line).all_equal_value().ok().map(Message::Result)
}

/// The move that `text` names where it differs from the other suggestion.
fn move_in(text: &Template, other: &Template) -> Option<Message> {
    let [own, other] = [text, other].map(|it| words(&it.to_string()));
    let start = own.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let end = own[start..]
        .iter()
        .rev()
        .zip(other[start..].iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let own = &own[start..own.len() - end];
    let named = own.iter().filter_map(|word| match &word[..] {
        "hit" | "h" => Some(Action::Hit),
        "stay" | "stand" | "stick" | "s" => Some(Action::Stay),
        _ => None,
    });
    // In a longer phrase it may be "do not hit".
    named.dedup().exactly_one().ok().filter(|_| own.len() == 1).map(Message::Suggestion)
}

/// Replaces each text that says something else than its key does: by the entry's own text that
/// says the right thing, if there is one. The judge then fails the first round that shows it.
pub fn hold_to_meanings(wording: &mut Wording) {
    let [hit, stay] = [Action::Hit, Action::Stay]
        .map(|it| (Key::Suggest(it), wording.template(Key::Suggest(it)).clone()));
    let suggestions = [(&hit, &stay), (&stay, &hit)]
        .map(|((key, text), other)| (*key, text.clone(), move_in(text, &other.1)));
    let results =
        results().map(|key| (key, wording.template(key).clone(), result_in(wording.template(key))));
    // A word that stands in every result, as in "Won so far: 2", tells nothing.
    let telling = if results.iter().map(|it| it.2).all_equal() { &[][..] } else { &results };
    let texts = suggestions.iter().chain(telling).collect_vec();
    for (key, text, says) in &texts {
        if let Some(message) = Message::of(*key).filter(|&it| says.is_some_and(|says| says != it)) {
            let right = texts.iter().find(|it| it.2 == Some(message));
            wording.set(*key, right.map_or_else(|| message.stand_in(text), |it| it.1.clone()));
        }
    }
}

/// Whether a blackjack reads like another result, but for a value that is left unchecked. That is
/// how a dealer who plays on against it would look, and the tie that proves it is rare.
pub fn may_lack_blackjack(wording: &Wording) -> bool {
    let text = |outcome| wording.template(Key::Result { outcome, doubled: false });
    let blackjack = text(Outcome::Blackjack);
    let is_alike = |other: &Template| {
        !other.holds(&[Placeholder::Any])
            && blackjack.reads_all_of(&other.sample_with_totals(&wording.cards, 21), &wording.cards)
    };
    blackjack.holds(&[Placeholder::Any])
        && [Outcome::Won, Outcome::Tied, Outcome::Lost].map(text).into_iter().any(is_alike)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_says_who_has_won_only_where_that_is_plain() {
        for (sign, texts) in [
            (
                Some(1),
                &["You won.", "Dealer busted. You win!", "Dealer loses", "W", "Player wins"][..],
            ),
            (Some(-1), &["You lose to the dealer", "Dealer wins", "I win", "20 19 Lost"]),
            (Some(0), &["Push", "It is a tie", "Draw."]),
            (
                None,
                &[":(", "0", "D", "Dealer 20 wins", "Win: dealer", "You draw 5", "Won 2, lost 1"],
            ),
        ] {
            for &text in texts {
                assert!(result_in(&text.into()) == sign.map(Message::Result), "{text}");
            }
        }
    }
}
