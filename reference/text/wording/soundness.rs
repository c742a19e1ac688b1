//! Whether a wording is still a game: one that a person can play and the judge can follow.

use anyhow::{Result, bail, ensure};
use blackjack::game::{Action, Card, Rules};
use itertools::Itertools;

use super::template::{Numbers, Placeholder};
use super::{Insurance, Key, Reply, Wording};

pub fn check(wording: &Wording, rules: Rules) -> Result<()> {
    let keys: Vec<Key> = Key::used_by(rules).collect();
    cards(wording, &keys)?;
    suggestions(wording, &keys)?;
    results(wording, &keys, if rules.allow(Action::Split) { 2 } else { 1 })?;
    let insurance = [Insurance::Won, Insurance::Lost].map(Key::Insurance);
    tell_apart(insurance.into_iter().filter(|key| keys.contains(key)).map(|key| Alternative {
        keys: key.to_string(),
        meaning: key,
        text: wording.text(key).to_owned() + wording.text(Key::Again),
    }))?;
    replies(wording, &keys)
}

/// A text that the game may print at some point, where each must be told from the others.
struct Alternative<Meaning> {
    keys: String,
    meaning: Meaning,
    text: String,
}

fn tell_apart<M: PartialEq>(alternatives: impl Iterator<Item = Alternative<M>>) -> Result<()> {
    // Nobody can see a space at the end of a line.
    let seen = |text: &str| text.split('\n').map(str::trim_end).join("\n");
    let alternatives = alternatives.map(|it| Alternative { text: seen(&it.text), ..it });
    let alternatives: Vec<_> = alternatives.sorted_by_key(|it| it.text.len()).collect();
    for (short, long) in alternatives.iter().tuple_combinations() {
        let (first, second) = (&short.keys, &long.keys);
        if short.meaning == long.meaning {
            continue;
        } else if short.text.trim() == long.text.trim() {
            bail!("{first} and {second} read the same, so a player could not tell them apart");
        } else if long.text.starts_with(&short.text) {
            bail!(
                "the text for {second} starts with that for {first}, \
                 so the judge could not tell when it is complete"
            );
        }
    }
    Ok(())
}

fn cards(wording: &Wording, keys: &[Key]) -> Result<()> {
    for &key in keys.iter().filter(|key| matches!(key, Key::Card(_) | Key::HoleCardTurned)) {
        let template = wording.template(key);
        ensure!(template.holds(Placeholder::Card), "{key} must hold {{card}}, to show the card");
        // Digits can run together, as in "{total}{card}". Only a soft hand has two totals.
        for (before, drops) in (0..=20).cartesian_product([false, true]) {
            tell_apart(Card::ALL.into_iter().map(|card| {
                let (card, total) = (card.value(), before + card.value());
                let total = if drops && total > 21 { total - 10 } else { total };
                let text = template.fill(Numbers { card, total, half: 0 });
                Alternative { keys: format!("{key} with a {card}"), meaning: card, text }
            }))?;
        }
    }
    Ok(())
}

fn suggestions(wording: &Wording, keys: &[Key]) -> Result<()> {
    let menu = [Action::Stay, Action::Hit].map(|action| wording.text(Key::Menu(action))).concat();
    let suggestions = keys.iter().filter(|key| matches!(key, Key::Suggest(_)));
    tell_apart(suggestions.map(|&key| Alternative {
        keys: key.to_string(),
        meaning: key,
        text: wording.text(key).to_owned() + &menu,
    }))
}

/// The results of a split stand in a row, so the rows must differ too.
fn results(wording: &Wording, keys: &[Key], most_hands: usize) -> Result<()> {
    let with_sign = |&key: &Key| match key {
        Key::Result { outcome, .. } => Some((key, outcome.sign())),
        _ => None,
    };
    let results: Vec<(Key, i8)> = keys.iter().filter_map(with_sign).collect();
    (1..=most_hands).try_for_each(|hands| {
        let rows = itertools::repeat_n(&results, hands).multi_cartesian_product();
        tell_apart(rows.map(|row| Alternative {
            keys: row.iter().map(|(key, _)| key).join(" then "),
            meaning: row.iter().map(|&&(_, sign)| sign).collect_vec(),
            text: row.iter().map(|it| it.0).chain([Key::Again]).map(|it| wording.text(it)).join(""),
        }))
    })
}

fn replies(wording: &Wording, keys: &[Key]) -> Result<()> {
    let is_move = |key: &Key| matches!(key, Key::Reply(Reply::Move(_)));
    let replies = keys.iter().filter(|key| matches!(key, Key::Reply(_)));
    for (&first, &second) in replies.tuple_combinations() {
        ensure!(
            is_move(&first) != is_move(&second)
                || wording.text(first).trim() != wording.text(second).trim(),
            "{first} and {second} are the same, and they answer the same prompt"
        );
    }
    Ok(())
}
