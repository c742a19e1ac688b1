//! How to play a game that has a wording of its own, as a Markdown list.

use blackjack::game::{Outcome, Rules, Seat};
use itertools::Itertools;

use super::markdown::code;
use super::wording::{Key, Reply, Wording};

pub fn legend(wording: &Wording, rules: Rules) -> String {
    let printed = |key| {
        let text = wording.template(key).to_string();
        match text.trim() {
            "" => "no text".to_owned(),
            text => text.lines().filter(|line| !line.is_empty()).map(code).join(" then "),
        }
    };
    let typed = |key| match wording.text(key) {
        "" => "Enter alone".to_owned(),
        text => code(text),
    };
    let mut items: Vec<(&str, String, String)> = Vec::new();
    for key in Key::used_by(rules) {
        let (topic, meaning) = match key {
            Key::Card(Seat::Player) => ("Cards", "yours".to_owned()),
            Key::Card(Seat::Dealer) => ("Cards", "the dealer's".to_owned()),
            Key::SplitHand => ("Cards", "the start of a split hand".to_owned()),
            Key::Suggest(action) => ("The suggestion", action.to_string()),
            Key::Result { outcome, .. } => ("The result", result(outcome).to_owned()),
            Key::Reply(reply @ Reply::Move(_)) => ("Your move", reply.to_string()),
            Key::Reply(reply) => ("Another round, after the result", reply.to_string()),
            _ => continue,
        };
        let text = if matches!(key, Key::Reply(_)) { typed(key) } else { printed(key) };
        items.push((topic, meaning, text));
    }
    let topics = items.iter().map(|item| item.0).unique();
    let line = |topic| {
        let items = || items.iter().filter(move |item| item.0 == topic);
        let with_texts = |meaning| {
            let texts = items().filter(|item| item.1 == meaning).map(|item| &item.2);
            format!("{} for {meaning}", texts.unique().join(" or "))
        };
        let meanings = items().map(|item| item.1.clone()).unique();
        format!("- {topic}: {}.\n", meanings.map(with_texts).join(", "))
    };
    topics.map(line).join("")
        + "\n`{card}` stands for a card's value, 2 to 11. You get the first card and the dealer \
           the second. Each reply ends with Enter.\n"
}

fn result(outcome: Outcome) -> &'static str {
    match outcome.sign() {
        1 => "a win",
        0 => "a tie",
        _ => "a loss",
    }
}
