//! Tries each syntax, reading and layout, and keeps the wording that explains the most rounds.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::dealer::{self, Layout};
use super::example::{Example, without_error};
use super::player::{Ending, PlayersPart, Tokenised};
use super::slots::{Case, Typist};
use super::syntax::{Syntax, most_common, shape, values};
use super::vocabulary;
use crate::game::Seat;
use crate::text::game::Game;
use crate::text::wording::{Key, Part, Placeholder, Rounds};

/// A round that the judge has met counts as this many, since a wording without it has failed.
const WEIGHT_FROM_JUDGE: usize = 10;
/// A reading whose agreement is further below the best than this is not tried on.
const NEAR_THE_BEST: f64 = 8.0;
/// Only a dialogue that no wording fits takes this long.
const MOST_TIME: Duration = Duration::from_secs(15);

struct Search<'a> {
    examples: &'a [Example],
    best: Option<Game>,
    /// The weight of the rounds that it does not explain.
    misses: usize,
    started: Instant,
}

/// `readings` have no texts yet. `file` is the entry's name, which an error message may hold.
/// Also returns whether the search came to its end in time.
pub fn best(examples: &[Example], readings: &[Game], file: Option<&str>) -> Option<(Game, bool)> {
    let mut search = Search { examples, best: None, misses: usize::MAX, started: Instant::now() };
    // An error at the end is no part of the game, unless the result is in its message.
    let file = file.filter(|&name| !examples.iter().all(|it| it.turns[0].text.contains(name)));
    let cuts = [Some(file), Some(None), None].into_iter();
    let texts = cuts
        .map(|cut| examples.iter().map(|example| turns(example, cut)).collect_vec())
        .dedup()
        .collect_vec();
    for (syntax, texts) in Syntax::candidates(examples).iter().cartesian_product(&texts) {
        // A worse syntax may still explain a few rounds more, by leaving more of them unchecked.
        if search.misses.saturating_mul(5) < examples.len() || search.is_over() {
            break;
        }
        let rounds = examples.iter().zip(texts).map(|(example, texts)| Tokenised {
            turns: texts
                .iter()
                .zip(&example.turns)
                .map(|(text, turn)| (syntax.tokens(text), turn.reply))
                .collect(),
            has_ended: example.has_ended,
        });
        search.try_syntax(syntax, &rounds.collect_vec(), readings);
    }
    search.tell_cards_from_totals();
    let is_thorough = search.misses == 0 || !search.is_over();
    search.simplify();
    Some((search.best?, is_thorough))
}

/// With `cut`, less the error of a launch that failed.
fn turns<'a>(example: &'a Example, cut: Option<Option<&str>>) -> Vec<&'a str> {
    let mut texts = example.turns.iter().map(|turn| &turn.text[..]).collect_vec();
    if let (Some(last), Some(file), true) = (texts.last_mut(), cut, example.has_failed) {
        *last = without_error(last, file);
    }
    texts
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.misses == 0 || self.best.is_some() && self.started.elapsed() > MOST_TIME
    }

    fn try_syntax(&mut self, syntax: &Syntax, rounds: &[Tokenised], readings: &[Game]) {
        let typist = |game: &Game| Typist { rules: game.rules, syntax, seat: Seat::Player };
        // The dealer's rule has no bearing on the player's part.
        let groups =
            readings.chunk_by(|a, b| (a.rules.aces, a.rules.deal) == (b.rules.aces, b.rules.deal));
        let parts = groups
            .map(|games| (games, PlayersPart::candidates(typist(&games[0]), rounds)))
            .collect_vec();
        let mut ranked = Vec::new();
        for (games, parts) in &parts {
            let scored = games
                .iter()
                .cartesian_product(parts)
                .map(|(game, part)| (part.agreement(game), game, part));
            let best_first = scored.sorted_by(|a, b| b.0.total_cmp(&a.0));
            ranked.extend(best_first.unique_by(|it| it.1.rules));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = ranked.first().map_or(0.0, |best| best.0 - NEAR_THE_BEST);
        for (_, game, part) in ranked.into_iter().filter(|it| it.0 >= least) {
            self.try_reading(typist(game), game, part, rounds);
        }
    }

    fn try_reading(
        &mut self,
        typist: Typist,
        blank: &Game,
        part: &PlayersPart,
        rounds: &[Tokenised],
    ) {
        let Some((players_texts, mut endings)) =
            part.texts(typist, blank).filter(|_| !self.is_over())
        else {
            return;
        };
        if blank.wording.rounds == Rounds::Endless {
            endings = without_next_deal(endings, rounds);
        }
        // A crash is not a way to tell a result, and nor is the next deal.
        if blank.wording.rounds == Rounds::Endless
            || self.examples.iter().any(|example| example.has_failed)
        {
            endings.retain(|(_, case)| !case.tokens.is_empty());
        }
        let layouts = Layout::candidates(&endings);
        // With no ending explained, what there is still makes a draft.
        let dealers_texts =
            layouts.iter().filter_map(|layout| dealer::texts(typist, layout, &endings));
        for dealers_texts in dealers_texts.chain([Vec::new()]) {
            let mut game = blank.clone();
            game.wording.cards = typist.syntax.names.clone();
            vocabulary::write(&mut game.wording, &[&players_texts[..], &dealers_texts].concat());
            self.keep_if_under(self.misses, game);
            if self.is_over() {
                return;
            }
        }
    }

    /// One that shows the player too little is kept only for want of another.
    fn keep_if_under(&mut self, limit: usize, game: Game) {
        let mut misses =
            if game.wording.check(game.rules).is_ok() { 0 } else { self.examples.len() / 5 };
        for example in self.examples.iter().rev() {
            if misses >= limit {
                return;
            } else if !example.fits(&game) {
                misses += if example.is_from_judge { WEIGHT_FROM_JUDGE } else { 1 };
            }
        }
        if misses < limit {
            (self.best, self.misses) = (Some(game), misses);
        }
    }

    /// Only an ace tells a lone card from its total, and the rounds that gave a slot its meaning may
    /// have had none. They then chose the total, so the card is tried in its place.
    fn tell_cards_from_totals(&mut self) {
        use Placeholder::{DealerTotal, FirstCard, PlayerTotal, Upcard};
        let texts = self.best.iter().flat_map(|game| game.wording.printed());
        let slots = texts.flat_map(|(key, text)| (0..text.parts().len()).map(move |at| (*key, at)));
        for (key, at) in slots.collect_vec() {
            let Some(mut game) = self.best.clone() else { return };
            let mut parts = game.wording.template(key).parts().to_vec();
            parts[at] = Part::Place(match parts[at] {
                Part::Place(DealerTotal) => Upcard,
                Part::Place(PlayerTotal) if key == Key::Opening => FirstCard,
                _ => continue,
            });
            game.wording.set(key, parts.into_iter().collect());
            self.keep_if_under(self.misses, game);
        }
    }

    /// Leaves out the names that no round uses, and an opening that is only the cards' own texts.
    fn simplify(&mut self) {
        let names =
            self.best.iter().flat_map(|game| game.wording.cards.names.clone()).collect_vec();
        for name in names.iter().rev().map(Some).chain([None]) {
            let Some(mut game) = self.best.clone() else { return };
            match name {
                Some(name) if game.wording.cards.names_of(name.0).count() == 1 => continue,
                Some(name) => game.wording.cards.names.retain(|it| it != name),
                None => game.wording.remove(Key::Opening),
            }
            self.keep_if_under(self.misses + 1, game);
        }
    }
}

/// Where rounds follow with no question, the last turn of one runs on to the next one's prompt.
fn without_next_deal<'a>(endings: Vec<Ending<'a>>, rounds: &[Tokenised]) -> Vec<Ending<'a>> {
    // A first turn with a blackjack holds two deals.
    let firsts = rounds.iter().map(|round| &round.turns[0].0);
    let slots = most_common(firsts.clone().map(|tokens| values(tokens).count()));
    let openings = firsts
        .filter(|it| Some(values(it).count()) == slots)
        .map(|it| shape(it))
        .unique()
        .collect_vec();
    let cut = |(after, case): Ending<'a>| {
        let own = shape(case.tokens);
        let next = openings.iter().filter(|opening| own.ends_with(opening)).map(Vec::len).max()?;
        Some((after, Case { tokens: &case.tokens[..own.len() - next], ..case }))
    };
    endings.into_iter().filter_map(cut).collect()
}
