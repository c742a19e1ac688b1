//! A dialogue and its reading of the rules, in words.

use itertools::Itertools;
use serde_json::{Value, json};

use super::game::Game;
use super::wording::{CardNames, Key, Reply, Rounds, TableKind, Template};
use crate::game::{Action, Card, Seat};

/// What a player has to read. A text may be several lines.
#[derive(Clone)]
pub struct Texts {
    /// With placeholders for their values.
    pub cards: Vec<String>,
    /// Each meaning, such as `hit` or `a win`, with a text for it.
    pub suggestions: Vec<(String, String)>,
    pub results: Vec<(String, String)>,
    /// Whether what reads like a result is printed before the round is over too.
    pub has_early_results: bool,
}

pub fn result_named(sign: i8) -> &'static str {
    ["a loss", "a tie", "a win"][(sign + 1) as usize]
}

impl Texts {
    pub fn of(Game { wording, rules, .. }: &Game) -> Self {
        let keys = Key::used_by(*rules).collect_vec();
        let lines_of = |key| wording.template(key).lines();
        let meaning = |key: Key| match key {
            Key::Suggest(action) => Some(action.to_string()),
            _ => key.outcome().map(|it| result_named(it.sign()).to_owned()),
        };
        let reads =
            |a: &Template, b: &Template| a.reads_all_of(&b.sample(&wording.cards), &wording.cards);
        let has_line = |key, line: &Template| {
            lines_of(key).iter().any(|it| reads(it, line) || reads(line, it))
        };
        // Whether a line helps to tell its text from the others that could stand in its place.
        let is_telling = |key: Key, line: &Template| {
            let is_a_rival = |it: &&Key| {
                meaning(**it).is_some_and(|it| Some(it) != meaning(key))
                    && it.outcome().is_some() == key.outcome().is_some()
            };
            let mut is_in_each = keys.iter().filter(is_a_rival).map(|&it| has_line(it, line));
            meaning(key).is_some()
                && if line.has_values() {
                    !is_in_each.any(|it| it)
                } else {
                    !is_in_each.all(|it| it)
                }
        };
        let told = |key: Key| {
            let lines = lines_of(key).into_iter().filter(|line| is_telling(key, line));
            Some((meaning(key)?, lines.map(|line| line.to_string().trim().to_owned()).join("\n")))
        };
        let (results, suggestions) =
            keys.iter().partition::<Vec<Key>, _>(|key| key.outcome().is_some());
        let shown =
            keys.iter().flat_map(|&key| lines_of(key).into_iter().map(move |line| (key, line)));
        let cards = shown.filter(|(key, line)| line.has_values() && !is_telling(*key, line)).map(
            |(key, line)| {
                let card = if key.deals_to() == Some(Seat::Dealer) {
                    "{dealer_card}"
                } else {
                    "{player_card}"
                };
                line.to_string().trim().replace("{card}", card)
            },
        );
        let is_early = |&key: &Key| {
            lines_of(key).iter().all(|line| {
                has_line(Key::Suggest(Action::Hit), line)
                    || has_line(Key::Suggest(Action::Stay), line)
            })
        };
        Self {
            cards: cards.unique().collect(),
            suggestions: suggestions.into_iter().filter_map(told).collect(),
            has_early_results: results.iter().all(is_early),
            results: results.into_iter().filter_map(told).collect(),
        }
    }
}

/// How to play, a topic to a line. `quote` sets a text of the game's apart.
pub fn lines(game: &Game, texts: &Texts, quote: impl Fn(&str) -> String) -> Vec<String> {
    let wording = &game.wording;
    let or_else = |text: &str, empty: &str| match text.trim() {
        "" => empty.to_owned(),
        text => text.lines().map(&quote).join(" then "),
    };
    let typed = |reply| or_else(wording.reply(reply), "Enter alone");
    let rivals = |told: &[(String, String)]| {
        let texts_of = |wanted| told.iter().filter(move |(meaning, _)| meaning == wanted).unique();
        let meanings = told.iter().map(|(meaning, _)| meaning).unique();
        meanings
            .map(|it| {
                format!(
                    "{} for {it}",
                    texts_of(it).map(|(_, it)| or_else(it, "nothing")).join(" or ")
                )
            })
            .join(", ")
    };
    let moves = Action::ALL.into_iter().filter(|&action| game.rules.allow(action));
    let again = match wording.rounds {
        Rounds::Ask => format!("{} for yes, {} for no", typed(Reply::Yes), typed(Reply::No)),
        Rounds::Pause => typed(Reply::Yes),
        Rounds::One | Rounds::Endless => String::new(),
    };
    let is_renamed =
        |&card: &Card| !wording.cards.names_of(card).eq(CardNames::default().names_of(card));
    let renamed = Card::ALL.into_iter().filter(is_renamed).map(|card| {
        let value = if card == Card::ACE { "an ace".to_owned() } else { card.to_string() };
        format!("{} for {value}", wording.cards.names_of(card).map(&quote).join(" or "))
    });
    let only_last =
        if texts.has_early_results { ". Only the last line's result counts" } else { "" };
    let topics = [
        ("Cards", texts.cards.iter().map(|line| quote(line)).join(", ")),
        ("Names", renamed.collect_vec().join(", ")),
        ("Suggestion", rivals(&texts.suggestions)),
        ("Your move", moves.map(|it| format!("{} for {it}", typed(Reply::Move(it)))).join(", ")),
        ("Result", rivals(&texts.results) + only_last),
        ("Another round", again),
    ];
    topics
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(topic, text)| format!("{topic}: {text}"))
        .collect()
}

/// Whether it suggests from the challenge's chart, where that is not the best table too.
fn has_the_chart(game: &Game) -> bool {
    game.wording.reading.table != Some(TableKind::Best) || game.rules == game.rules.ordinary()
}

/// Such as `an ace is always 11, the dealer stays on 18, …`.
pub fn reading(game: &Game, has_own_table: bool, is_carried: Option<bool>) -> String {
    let (rules, wording) = (game.rules, &game.wording);
    let shoe = if is_carried == Some(true) { ", from a shoe that is carried on" } else { "" };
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

pub fn reading_as_json(game: &Game, is_carried: Option<bool>) -> Value {
    json!({
        "ace": if game.rules.has_soft_hands() { "1 or 11" } else { "11" },
        "dealer_stays": game.rules.dealer_hits_up_to() + 1,
        "first_cards": game.rules.first_cards(),
        "shoe": is_carried.map(|it| if it { "carried" } else { "fresh" }),
        "rounds": format!("{:?}", game.wording.rounds).to_lowercase(),
        "table": if has_the_chart(game) { "chart" } else { "best" },
    })
}
