//! Whether a wording is still a game: one that a person can play and the judge can follow.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::Placeholder::{self, DealerHand, DealerTotal, FirstCard, PlayerHand, PlayerTotal};
use super::{Insurance, Key, Reply, Rounds, Template, Value, Wording};
use crate::game::{Action, Card, Outcome, Rules, Seat};

pub fn check(wording: &Wording, rules: Rules) -> Result<()> {
    let keys: Vec<Key> = Key::used_by(rules).collect();
    ensure!(
        !rules.is_casino() || wording.reading == Default::default() && !wording.has(Key::Opening),
        "opening and [reading] are for the challenge's game, and do not go with the casino rules"
    );
    enough_is_shown(wording, rules)?;
    cards(wording, &keys)?;
    let followed_by = |key: Key, after: &[Key]| Alternative::of(wording, key, &[key], after);
    let suggestions = keys.iter().filter(|key| matches!(key, Key::Suggest(_)));
    let menu = [Action::Stay, Action::Hit].map(Key::Menu);
    tell_apart(wording, suggestions.map(|&key| followed_by(key, &menu)))?;
    results(wording, &keys, if rules.allow(Action::Split) { 2 } else { 1 })?;
    let insurance = [Insurance::Won, Insurance::Lost].map(Key::Insurance).into_iter();
    let insurance = insurance.filter(|key| keys.contains(key));
    tell_apart(wording, insurance.map(|key| followed_by(key, &[Key::Again])))?;
    replies(wording, &keys)
}

/// A text that the game may print at some point, where each must be told from the others.
struct Alternative<Meaning> {
    keys: String,
    meaning: Meaning,
    text: Template,
}

impl<Meaning> Alternative<Meaning> {
    fn of(wording: &Wording, meaning: Meaning, keys: &[Key], after: &[Key]) -> Self {
        let text = Template::concat(keys.iter().chain(after).map(|&key| wording.template(key)));
        Self { keys: keys.iter().join(" then "), meaning, text }
    }
}

fn tell_apart<M: PartialEq>(
    wording: &Wording,
    alternatives: impl Iterator<Item = Alternative<M>>,
) -> Result<()> {
    let alternatives = alternatives.map(|it| (it.text.sample(&wording.cards), it)).collect_vec();
    for ((sample, short), (other, long)) in alternatives.iter().cartesian_product(&alternatives) {
        let (first, second) = (&short.keys, &long.keys);
        if short.meaning == long.meaning {
            continue;
        }
        let rest = short.text.strip_from(other, &wording.cards);
        if sample.trim() == other.trim() || rest.is_some_and(|rest| rest.trim().is_empty()) {
            bail!("{first} and {second} read the same, so a player could not tell them apart");
        }
        // The end of the launch shows that a result is complete.
        let ends_the_launch = wording.rounds == Rounds::One && first.starts_with("result");
        ensure!(
            rest.is_none() || ends_the_launch && !wording.ends_by_error,
            "the text for {second} starts with that for {first}, \
             so the judge could not tell when it is complete"
        );
    }
    Ok(())
}

/// The player must see their cards or total and the upcard at each choice, and the dealer's cards
/// or total if the dealer draws.
fn enough_is_shown(wording: &Wording, rules: Rules) -> Result<()> {
    let holds = |key, any_of: &[Placeholder]| wording.template(key).holds(any_of);
    let in_prompt = |any_of: &[Placeholder]| {
        let suggests = |action| !rules.allow(action) || holds(Key::Suggest(action), any_of);
        Action::ALL.into_iter().all(suggests)
            || [Action::Stay, Action::Hit].iter().any(|&action| holds(Key::Menu(action), any_of))
    };
    let [yours, dealers] = [Seat::Player, Seat::Dealer].map(Placeholder::showing);
    let (your_card, dealers_card) = (Key::Card(Seat::Player), Key::Card(Seat::Dealer));
    let upcard = [Placeholder::Upcard, DealerTotal, DealerHand];
    let at_first = |any_of: &[Placeholder]| holds(Key::Opening, any_of) || in_prompt(any_of);

    let has_first_cards = at_first(&[PlayerTotal, PlayerHand, Placeholder::Total])
        || !wording.has(Key::Opening) && holds(your_card, &yours)
        || [FirstCard, Placeholder::Card].iter().filter(|&&it| at_first(&[it])).count()
            >= rules.first_cards().into();
    ensure!(
        has_first_cards && (holds(your_card, &yours) || in_prompt(&yours)),
        "the player's cards or total must be shown at each choice: {your_card} must hold {{card}}, \
         or the suggestions {{player_hand}} or {{player_total}}"
    );
    ensure!(
        at_first(&upcard) || !wording.has(Key::Opening) && holds(dealers_card, &dealers),
        "the dealer's first card must be shown: {dealers_card} must hold {{card}}, or the opening \
         or the suggestions {{upcard}}"
    );
    let draws = [dealers_card, Key::DealerSecondCard, Key::LastCard(Seat::Dealer)];
    let is_drawn_openly = draws.iter().all(|&key| !wording.has(key) || holds(key, &dealers))
        || holds(Key::LastCard(Seat::Dealer), &[DealerTotal, DealerHand, Placeholder::Total]);
    for outcome in [Outcome::Won, Outcome::Lost, Outcome::Tied] {
        let key = Key::Result { outcome, doubled: false };
        ensure!(
            is_drawn_openly || holds(key, &[DealerTotal, DealerHand, Placeholder::DealerDraws]),
            "the dealer's cards or total must be shown: {dealers_card} must hold {{card}}, or {key} \
             {{dealer_hand}} or {{dealer_total}}"
        );
    }
    let turned = Key::HoleCardTurned;
    ensure!(!rules.dealer_peeks() || holds(turned, &dealers), "{turned} must hold {{card}}");
    Ok(())
}

/// Digits can run together, as in "{total}{card}". Only a soft hand has two totals.
fn cards(wording: &Wording, keys: &[Key]) -> Result<()> {
    let holds_both = |key: &&Key| {
        [Placeholder::Card, Placeholder::Total]
            .iter()
            .all(|&it| wording.template(**key).holds(&[it]))
    };
    for (key, before, drops) in
        itertools::iproduct!(keys.iter().filter(holds_both), 0..=20, [false, true])
    {
        let alternative = |card: Card| {
            let total = before + card.value();
            let text = wording.template(*key).fill(&wording.cards, |place| match place {
                Placeholder::Card => Value::Cards([card][..].into()),
                _ => Value::Number(if drops && total > 21 { total - 10 } else { total }),
            });
            Alternative {
                keys: format!("{key} with a {card}"),
                meaning: card,
                text: (*text).into(),
            }
        };
        tell_apart(wording, Card::ALL.into_iter().map(alternative))?;
    }
    Ok(())
}

/// The results of a split stand in a row, so the rows must differ too.
fn results(wording: &Wording, keys: &[Key], most_hands: usize) -> Result<()> {
    let results = keys.iter().copied().filter(|key| key.outcome().is_some()).collect_vec();
    let after = if wording.rounds.have_a_prompt() { &[Key::Again][..] } else { &[] };
    (1..=most_hands).try_for_each(|hands| {
        let rows = itertools::repeat_n(results.clone(), hands).multi_cartesian_product();
        let signs =
            |row: &[Key]| row.iter().map(|key| key.outcome().map(Outcome::sign)).collect_vec();
        tell_apart(wording, rows.map(|row| Alternative::of(wording, signs(&row), &row, after)))
    })
}

fn replies(wording: &Wording, keys: &[Key]) -> Result<()> {
    let is_move = |key: &Key| matches!(key, Key::Reply(Reply::Move(_)));
    let is_used = |key: &&Key| match key {
        Key::Reply(Reply::No) => wording.rounds == Rounds::Ask || keys.contains(&INSURANCE),
        _ => matches!(key, Key::Reply(_)),
    };
    const INSURANCE: Key = Key::Insurance(Insurance::Offer);
    let typed = |key| wording.template(key).start().trim();
    for (&first, &second) in keys.iter().filter(is_used).tuple_combinations() {
        ensure!(
            is_move(&first) != is_move(&second) || typed(first) != typed(second),
            "{first} and {second} are the same, and they answer the same prompt"
        );
    }
    Ok(())
}
