//! A wording and its reading of the rules, in words.

use itertools::Itertools;
use serde_json::{Value, json};

use super::game::Game;
use super::wording::{CardNames, Key, Reply, Rounds, TableKind, Template};
use crate::game::{Action, Card, Rules};

/// How to play, a topic to a line. `quote` sets a text of the game's apart.
pub fn lines(game: &Game, quote: impl Fn(&str) -> String) -> Vec<String> {
    let (wording, keys) = (&game.wording, Key::used_by(game.rules).collect_vec());
    let lines_of = |key| wording.template(key).lines().into_iter();
    let words = |line: &Template| line.to_string().trim().to_owned();
    let typed = |reply| {
        Some(wording.reply(reply)).filter(|it| !it.is_empty()).map_or("Enter alone".into(), &quote)
    };
    // Of texts that stand in each other's place, only the lines that tell them apart.
    let rivals = |keys: Vec<(String, Key)>| {
        let telling = |key| {
            let is_in = |other, line: &Template| {
                lines_of(other)
                    .any(|it| it.reads_all_of(&line.sample(&wording.cards), &wording.cards))
            };
            let lines = lines_of(key).filter(|line| !keys.iter().all(|it| is_in(it.1, line)));
            let lines = lines.map(|line| words(&line)).filter(|line| !line.is_empty());
            Some(lines.map(|line| quote(&line)).join(" then ")).filter(|it| !it.is_empty())
        };
        let of_meaning = |meaning: &String| {
            let texts = keys
                .iter()
                .filter(|it| it.0 == *meaning)
                .map(|it| telling(it.1).unwrap_or("nothing".into()));
            format!("{} for {meaning}", texts.unique().join(" or "))
        };
        keys.iter().map(|it| &it.0).unique().map(of_meaning).join(", ")
    };
    let suggestions = keys.iter().filter_map(|&key| match key {
        Key::Suggest(action) => Some((action.to_string(), key)),
        _ => None,
    });
    let result = |sign: i8| ["a loss", "a tie", "a win"][(sign + 1) as usize].to_owned();
    let results = keys.iter().filter_map(|&key| Some((result(key.outcome()?.sign()), key)));
    let shown = keys.iter().filter(|key| !matches!(key, Key::Suggest(_) | Key::Result { .. }));
    let shown =
        shown.flat_map(|&key| lines_of(key).filter(Template::has_values).map(move |it| (key, it)));
    let shown = shown.map(|(key, line)| match key.deals_to() {
        Some(seat) => words(&line).replace("{card}", &format!("{{{seat:?}_card}}").to_lowercase()),
        None => words(&line),
    });
    let moves = Action::ALL.into_iter().filter(|&action| game.rules.allow(action));
    let again = match wording.rounds {
        Rounds::Ask => format!("{} for yes, {} for no", typed(Reply::Yes), typed(Reply::No)),
        Rounds::Pause => typed(Reply::Yes),
        Rounds::One | Rounds::Endless => String::new(),
    };
    let renamed = Card::ALL
        .into_iter()
        .filter(|&it| !wording.cards.names_of(it).eq(CardNames::default().names_of(it)));
    let renamed = renamed.map(|card| {
        let value = if card == Card::ACE { "an ace".to_owned() } else { card.to_string() };
        format!("{} for {value}", wording.cards.names_of(card).map(&quote).join(" or "))
    });
    let topics = [
        ("Cards", shown.unique().map(|line| quote(&line)).join(", ")),
        ("Names", renamed.collect_vec().join(", ")),
        ("Suggestion", rivals(suggestions.collect())),
        ("Your move", moves.map(|it| format!("{} for {it}", typed(Reply::Move(it)))).join(", ")),
        ("Result", rivals(results.collect())),
        ("Another round", again),
    ];
    topics
        .iter()
        .filter(|it| !it.1.is_empty())
        .map(|(topic, text)| format!("{topic}: {text}"))
        .collect()
}

/// Whether it suggests from the challenge's chart, where that is not the best table too.
fn has_the_chart(game: &Game) -> bool {
    game.wording.reading.table != Some(TableKind::Best) || game.rules == game.rules.ordinary()
}

/// Such as `an ace is always 11, the dealer stays on 18, …`.
pub fn reading(game: &Game, has_own_table: bool) -> String {
    let (rules, wording): (Rules, _) = (game.rules, &game.wording);
    let shoe = if wording.reading.carries_shoe { ", from a shoe that is carried on" } else { "" };
    format!(
        "an ace is {}, the dealer stays on {}, the player starts with {}{}, a launch plays {}{shoe}, \
         and the suggestions are from {}",
        if rules.has_soft_hands() { "1 or 11" } else { "always 11" },
        rules.dealer_hits_up_to() + 1,
        if rules.first_cards() == 1 { "one card" } else { "two cards" },
        if rules.allow(Action::Split) { " and may double or split" } else { "" },
        match wording.rounds {
            Rounds::One => "one round",
            Rounds::Endless | Rounds::Pause => "rounds without end",
            Rounds::Ask => "rounds until the player says no",
        },
        match has_the_chart(game) {
            _ if has_own_table => "a table of its own",
            true if !rules.allow(Action::Split) => "the challenge's chart",
            _ => "the best table for this reading",
        },
    )
}

pub fn reading_as_json(game: &Game) -> Value {
    json!({
        "ace": if game.rules.has_soft_hands() { "1 or 11" } else { "11" },
        "dealer_stays": game.rules.dealer_hits_up_to() + 1,
        "first_cards": game.rules.first_cards(),
        "shoe": if game.wording.reading.carries_shoe { "carried" } else { "fresh" },
        "rounds": format!("{:?}", game.wording.rounds).to_lowercase(),
        "table": if has_the_chart(game) { "chart" } else { "best" },
    })
}
