//! Signs that a round has failed only because the wording is too poor for the entry.

use itertools::Itertools;

use super::example::{Example, without_error};
use crate::game::{Action, Outcome, Seat};
use crate::harness::difference::FailedRound;
use crate::harness::own_lines::OwnLines;
use crate::text::dialogue::Step;
use crate::text::game::Game;
use crate::text::wording::{Key, Placeholder, Reply, Template, Wording};

/// The lines of the last turn that have no place in `wording`.
pub fn strange_lines(
    round: &FailedRound,
    wording: &Wording,
    is_banner: impl Fn(&str) -> bool,
) -> Vec<String> {
    let text = round.turns.last().map_or("", |turn| &turn.text);
    let has_crashed = round.status.is_some_and(|status| !status.success());
    let text = if has_crashed { without_error(text, None) } else { text };
    // A dealer who draws on after the player has bust changes no result, but no wording has that.
    let losses =
        [Outcome::Busted, Outcome::Lost].map(|outcome| Key::Result { outcome, doubled: false });
    let is_a_loss = |text| {
        losses.iter().any(|&it| wording.template(it).strip_from(text, &wording.cards).is_some())
    };
    // The text for a bust may then have been learnt with some of those draws in it.
    let draw = wording.template(Key::Card(Seat::Dealer)).sample(&wording.cards);
    let is_a_draw = |line: &Template| {
        line.holds(&[Placeholder::Any]) && line.reads_all_of(&draw, &wording.cards)
    };
    let has_draws = wording.template(losses[0]).lines().iter().any(is_a_draw);
    let is_lost_later = (round.awaited == Step::Text(losses[0]) || has_draws)
        && text.match_indices('\n').any(|(at, _)| is_a_loss(&text[at + 1..]));
    let own_lines = OwnLines::of(wording);
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !is_banner(line));
    lines.filter(|line| is_lost_later || !own_lines.include(line)).map(String::from).collect()
}

/// The lines of the round's last turn that are fixed text in a longer result, such as `21!`.
pub fn remarks_in(example: &Example, wording: &Wording) -> Vec<String> {
    let results = wording.printed().filter(|(key, _)| key.outcome().is_some());
    let lines = results.map(|(_, text)| text.lines()).filter(|lines| lines.len() > 1).flatten();
    let fixed = lines.filter(|line| !line.has_values()).map(|line| line.sample(&wording.cards));
    let last = example.turns.last().map_or("", |turn| &turn.text);
    fixed.unique().filter(|line| last.split_inclusive('\n').contains(&&line[..])).collect()
}

pub fn without_line(example: &Example, unwanted: &str) -> Example {
    let mut example = example.clone();
    for turn in &mut example.turns {
        turn.text = turn.text.split_inclusive('\n').filter(|&line| line != unwanted).collect();
    }
    example
}

/// Whether the round would be right if its last reply had been the other move. An entry may ask
/// "Follow the suggestion?", so only a reply that names its move is sure to mean it.
pub fn has_misread_reply(mut example: Example, game: &Game) -> bool {
    let [hit, stay] = [Action::Hit, Action::Stay].map(Reply::Move);
    if let Some(reply) = example.turns.iter_mut().rev().find_map(|turn| turn.reply.as_mut()) {
        *reply = if *reply == hit { stay } else { hit };
    }
    !game.wording.reply(hit).starts_with(['h', 'H']) && example.fits(game)
}
