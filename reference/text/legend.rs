//! A wording and its reading of the rules, in words.

use itertools::Itertools;
use serde_json::{Value, json};

use super::game::Game;
use super::wording::{CardNames, Key, Reply, Rounds, TableKind, Template};
use crate::game::{Action, Card, Rules};

/// How to play, a topic to a line. `quote` sets a text of the game's apart.
pub fn lines(game: &Game, quote: impl Fn(&str) -> String) -> Vec<String> {
    let (wording, keys) = (&game.wording, Key::used_by(game.rules).collect_vec());
    let lines_of = |key| wording.template(key).lines();
    // As Rust's `dbg!` puts the source's path before each line.
    let path = wording.first_text().to_string().split_inclusive("] ").next().map(String::from);
    let path = path.filter(|it| {
        it.starts_with('[')
            && wording
                .template(Key::Suggest(Action::Hit))
                .to_string()
                .lines()
                .filter(|line| line.starts_with(it))
                .count()
                > 1
    });
    let words = |line: &Template| {
        line.to_string().trim_start_matches(path.as_deref().unwrap_or("\n")).trim().to_owned()
    };
    let typed = |reply| {
        Some(wording.reply(reply)).filter(|it| !it.is_empty()).map_or("Enter alone".into(), &quote)
    };
    let of_meaning = |key: Key| match key {
        Key::Suggest(action) => Some(action.to_string()),
        _ => key
            .outcome()
            .map(|it| ["a loss", "a tie", "a win"][(it.sign() + 1) as usize].to_owned()),
    };
    // Whether a line helps to tell its text from the others that could stand in its place.
    let is_telling = |key: Key, line: &Template| {
        let reads =
            |a: &Template, b: &Template| a.reads_all_of(&b.sample(&wording.cards), &wording.cards);
        let is_a_rival = |it: &&Key| {
            of_meaning(**it).is_some_and(|it| Some(it) != of_meaning(key))
                && it.outcome().is_some() == key.outcome().is_some()
        };
        let mut is_in_each = keys
            .iter()
            .filter(is_a_rival)
            .map(|&it| lines_of(it).iter().any(|it| reads(it, line) || reads(line, it)));
        of_meaning(key).is_some()
            && if line.has_values() { !is_in_each.any(|it| it) } else { !is_in_each.all(|it| it) }
    };
    let rivals = |are_results: bool| {
        let keys = keys.iter().filter(|key| key.outcome().is_some() == are_results);
        let told = keys.filter_map(|&key| {
            let lines = lines_of(key)
                .into_iter()
                .filter(|line| is_telling(key, line))
                .map(|line| words(&line));
            let text =
                lines.filter(|line| !line.is_empty()).map(|line| quote(&line)).join(" then ");
            Some((of_meaning(key)?, if text.is_empty() { "nothing".into() } else { text }))
        });
        let told = told.unique().collect_vec();
        let texts_of =
            |meaning| told.iter().filter(|it| it.0 == meaning).map(|it| &it.1).join(" or ");
        told.iter()
            .map(|it| &it.0)
            .unique()
            .map(|it| format!("{} for {it}", texts_of(it.clone())))
            .join(", ")
    };
    let shown = keys.iter().flat_map(|&key| lines_of(key).into_iter().map(move |line| (key, line)));
    let shown = shown.filter(|(key, line)| line.has_values() && !is_telling(*key, line));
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
        ("Suggestion", rivals(false)),
        ("Your move", moves.map(|it| format!("{} for {it}", typed(Reply::Move(it)))).join(", ")),
        ("Result", rivals(true)),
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
