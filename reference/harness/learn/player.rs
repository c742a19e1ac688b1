//! The player's part of a round: the opening, the text for a card, and the prompt.
//!
//! Before each choice stands a *lead*, which is the opening or a card's text, and then the prompt.
//! The prompt is what the first turn and the later ones end with alike.

use itertools::{Itertools, iproduct};

use super::slots::{Case, Form, Hands, Seen, Typing, Typist, form};
use super::syntax::{Shape, Token, by_count, length_of_lines, shape, values};
use crate::game::{Action, Decision, Seat};
use crate::text::game::Game;
use crate::text::wording::{Key, Placeholder, Reply, Template};

/// Enough rounds to tell a meaning that fits from one that does not.
const CASES_TRIED: usize = 48;

/// An example, cut into tokens.
pub struct Tokenised<'a> {
    /// Each turn, with the reply that it got.
    pub turns: Vec<(Vec<Token<'a>>, Option<Reply>)>,
    pub has_ended: bool,
}

/// What came just before a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum After {
    Deal,
    Hit,
    Stay,
}

/// The last turn of a round.
pub type Ending<'a> = (After, Case<'a>);

/// The rounds as one pair of typings explains them.
pub struct PlayersPart<'a> {
    /// Of the first turn and of those after a hit.
    typings: [Typing; 2],
    /// The turns that end in a move's prompt.
    choices: Vec<(After, Case<'a>)>,
    /// The turns that end a round.
    endings: Vec<Ending<'a>>,
}

/// Where a lead ends: after so many lines, and so many more tokens.
#[derive(Clone, Copy)]
struct LeadEnd(usize, usize);

impl LeadEnd {
    fn at(tokens: &[Token], index: usize) -> Self {
        let lines = tokens[..index].iter().filter(|token| token.text == "\n").count();
        Self(lines, index - length_of_lines(tokens, lines))
    }

    fn split<'a>(self, tokens: &'a [Token<'a>]) -> (&'a [Token<'a>], &'a [Token<'a>]) {
        tokens.split_at(tokens.len().min(length_of_lines(tokens, self.0) + self.1))
    }
}

impl Tokenised<'_> {
    fn waits_after(&self, turn: usize) -> bool {
        turn + usize::from(self.has_ended) < self.turns.len()
    }
}

fn dealt(ways: &[Hands], seat: Seat) -> Vec<Hands> {
    ways.iter().flat_map(|way| way.dealt(seat)).collect()
}

/// Those with the fewest slots, of all that are common. The others hold the end of a round.
fn alike(mut cases: Vec<Case>) -> Vec<Case> {
    let counts = cases.iter().map(|case| values(case.tokens).count()).counts();
    let slots = counts.into_iter().filter(|it| 4 * it.1 >= cases.len()).map(|it| it.0).min();
    cases.retain(|case| Some(values(case.tokens).count()) == slots && !case.ways.is_empty());
    cases
}

fn fitting<'a>(
    typist: Typist,
    typing: &Typing,
    cases: impl IntoIterator<Item = &'a Case<'a>>,
) -> usize {
    cases.into_iter().filter(|&case| !typist.apply(typing, case.clone()).is_empty()).count()
}

/// Only an ace tells the upcard from the dealer's total. The openings may have had one, and the
/// hits none.
fn with_upcard_of(opening: &Typing, hit: Typing, fitting: impl Fn(&Typing) -> usize) -> Typing {
    let has_upcard = |it: &Option<Template>| it.iter().any(|it| it.holds(&[Placeholder::Upcard]));
    let mut alike = hit.clone();
    let aligned = alike.iter_mut().rev().zip(opening.iter().rev());
    aligned.filter(|it| has_upcard(it.1)).for_each(|(later, first)| later.clone_from(first));
    if alike != hit && fitting(&alike) >= fitting(&hit) { alike } else { hit }
}

/// From its last value on, as a lead may share the line.
fn last_line<'a>(tokens: &[Token<'a>]) -> Shape<'a> {
    let line = tokens.split_inclusive(|token| token.text == "\n").next_back().unwrap_or_default();
    shape(line.rsplit(|token| token.is_value).next().unwrap_or_default())
}

impl<'a> PlayersPart<'a> {
    /// One for each pair of typings that fits most rounds.
    pub fn candidates(typist: Typist, rounds: &'a [Tokenised<'a>]) -> Vec<Self> {
        let seats = [Seat::Player, Seat::Dealer, Seat::Player]
            .into_iter()
            .take(1 + usize::from(typist.rules.first_cards()));
        let deals = seats.fold(vec![Hands::default()], |ways, seat| dealt(&ways, seat));
        let first = |round: &'a Tokenised| Case { tokens: &round.turns[0].0, ways: deals.clone() };
        let asked = rounds.iter().filter(|round| round.waits_after(0));
        let prompts = asked.clone().map(|round| last_line(&round.turns[0].0)).counts();
        let is_asked_again = |round: &&Tokenised| {
            let is_a_prompt = |tokens| {
                prompts.get(&last_line(tokens)).is_some_and(|&count| 10 * count > rounds.len())
            };
            round.turns[0].1 == Some(Reply::Move(Action::Hit))
                && round.waits_after(1)
                && is_a_prompt(&round.turns[1].0)
        };
        let mut found = Vec::new();
        for opening in typist.typings(&alike(asked.clone().take(CASES_TRIED).map(first).collect()))
        {
            let second = |round: &'a Tokenised| Case {
                tokens: &round.turns[1].0,
                ways: dealt(&typist.apply(&opening, first(round)), Seat::Player),
            };
            let cases =
                alike(asked.clone().filter(is_asked_again).take(CASES_TRIED).map(second).collect());
            // Each hand must be known at each choice.
            let is_known = |ways: Vec<Hands>| {
                ways.iter()
                    .map(|it| (typist.rules.hand(&it.player).total(), it.dealer[0]))
                    .all_equal()
            };
            for hit in typist.typings(&cases).into_iter().filter(|_| !cases.is_empty()) {
                let hit = with_upcard_of(&opening, hit, |it| fitting(typist, it, &cases));
                if cases.iter().filter(|&case| !is_known(typist.apply(&hit, case.clone()))).count()
                    * 4
                    < cases.len()
                {
                    let mut part = Self {
                        typings: [opening.clone(), hit],
                        choices: Vec::new(),
                        endings: Vec::new(),
                    };
                    rounds.iter().for_each(|round| part.walk(typist, round, &deals));
                    found.push(part);
                }
            }
        }
        found
    }

    fn typing(&self, after: After) -> &Typing {
        &self.typings[usize::from(after != After::Deal)]
    }

    fn walk(&mut self, typist: Typist, round: &'a Tokenised, deals: &[Hands]) {
        let (mut after, mut ways) = (After::Deal, deals.to_vec());
        for (index, (tokens, reply)) in round.turns.iter().enumerate() {
            let (open, finished): (Vec<_>, _) =
                ways.into_iter().partition(|way| way.has_a_choice(typist.rules));
            ways = typist.apply(self.typing(after), Case { tokens, ways: open.clone() });
            if after == After::Stay || ways.is_empty() || !round.waits_after(index) {
                // A prompt that these meanings do not explain is still no result.
                let is_a_prompt =
                    || self.choices.iter().any(|it| shape(it.1.tokens) == shape(tokens));
                if round.waits_after(index) && after != After::Stay && is_a_prompt() {
                    return;
                }
                let finished = if after == After::Stay { open } else { finished };
                return self.endings.push((after, Case { tokens, ways: finished }));
            }
            self.choices.push((after, Case { tokens, ways: ways.clone() }));
            match reply {
                Some(Reply::Move(Action::Hit)) => {
                    (after, ways) = (After::Hit, dealt(&ways, Seat::Player))
                }
                _ => after = After::Stay,
            }
        }
    }

    /// Each choice for which the game's table has one move, whichever cards are held.
    fn suggested(&self, game: &Game) -> impl Iterator<Item = (After, &'a [Token<'a>], Action)> {
        let action = |way: &Hands| {
            let hand = game.rules.hand(&way.player);
            game.table.suggest(Decision {
                hand,
                upcard: way.dealer[0],
                moves: game.rules.moves(hand),
            })
        };
        self.choices.iter().filter_map(move |(after, case)| {
            Some((*after, case.tokens, case.ways.iter().map(action).all_equal_value().ok()?))
        })
    }

    /// Out of 100: how often the text tells the table's move, less some for each value that has no
    /// meaning. Wrong meanings or a wrong table get little.
    pub fn agreement(&self, game: &Game) -> f64 {
        let told = self
            .suggested(game)
            .map(|(after, tokens, action)| (form(tokens, self.typing(after)), action));
        let with_its_move = by_count(told).into_iter().unique_by(|((form, _), _)| form.clone());
        let share = with_its_move.map(|it| it.1).sum::<usize>() as f64
            / self.suggested(game).count().max(1) as f64;
        let meaningless = self.typings.iter().flatten().flatten().filter(|it| !it.has_values());
        // Of two that agree as well, the one that explains more choices.
        100.0 * share - 3.0 * meaningless.count() as f64 + self.choices.len() as f64 / 1e3
    }

    /// The texts of the choices, and what is left of each ending after its lead.
    pub fn texts(&self, typist: Typist, game: &Game) -> Option<(Seen, Vec<Ending<'a>>)> {
        let ends = self.lead_ends(typist, game)?;
        let end = |after| ends[usize::from(after != After::Deal)];
        let lead_typing = |after, lead: &[Token]| {
            self.typing(after).get(..values(lead).count()).unwrap_or_default()
        };
        let (mut texts, mut leads) = (Vec::new(), Vec::new());
        for (after, tokens, action) in self.suggested(game) {
            let (lead, prompt) = end(after).split(tokens);
            let key = if after == After::Deal { Key::Opening } else { Key::Card(Seat::Player) };
            let prompt_typing =
                &self.typings[1][self.typings[1].len().saturating_sub(values(prompt).count())..];
            texts.extend([
                (key, form(lead, lead_typing(after, lead))),
                (Key::Suggest(action), form(prompt, prompt_typing)),
            ]);
            leads.push(lead.iter().map(|token| token.skeleton()).collect_vec());
        }
        let without_lead = |(after, case): &(After, Case<'a>)| {
            let (lead, rest) = end(*after).split(case.tokens);
            let ways = typist
                .apply(lead_typing(*after, lead), Case { tokens: lead, ways: case.ways.clone() });
            let is_a_lead =
                leads.iter().any(|it| it.iter().copied().eq(lead.iter().map(|it| it.skeleton())));
            (is_a_lead && !ways.is_empty()).then_some((*after, Case { tokens: rest, ways }))
        };
        let after_hits = self.endings.iter().filter(|it| it.0 == After::Hit);
        let shows_last_card =
            2 * after_hits.clone().filter_map(without_lead).count() >= after_hits.count();
        texts.extend((!shows_last_card).then(|| (Key::LastCard(Seat::Player), Form::new())));
        let endings = self.endings.iter().filter_map(|ending| match ending.0 {
            After::Stay => Some(ending.clone()),
            After::Hit if !shows_last_card => Some(ending.clone()),
            _ => without_lead(ending),
        });
        Some((texts, endings.collect()))
    }

    /// For the first turn, and for a later one.
    fn lead_ends(&self, typist: Typist, game: &Game) -> Option<[LeadEnd; 2]> {
        let of = |wanted| {
            let alike =
                self.suggested(game).filter(move |it| (it.0, it.2) == wanted).map(|it| it.1);
            alike.unique_by(|tokens| form(tokens, self.typing(wanted.0))).take(6).collect_vec()
        };
        let firsts =
            self.choices.iter().filter(|it| it.0 == After::Deal).map(|it| &it.1).take(CASES_TRIED);
        // Whether a slot of the first turn, counted from the end, means what that of a later turn does.
        let is_shared = |from_end: usize| {
            let [mut typing, later] = self.typings.clone();
            let (slot, other) = (typing.len() - from_end, &later[later.len() - from_end]);
            let had_a_meaning = std::mem::replace(&mut typing[slot], other.clone()).is_some();
            had_a_meaning == other.is_some()
                && 10 * fitting(typist, &typing, firsts.clone()) >= 9 * firsts.clone().count()
        };
        let fewest = self.typings[0].len().min(self.typings[1].len());
        let shared_slots = (1..=fewest).take_while(|&from_end| is_shared(from_end)).count();
        let common_end = |&(first, later): &(&[Token], &[Token])| {
            let mut slots = 0;
            let pairs = first.iter().rev().zip(later.iter().rev()).take_while(|(a, b)| {
                slots += usize::from(a.is_value);
                a.shape() == b.shape() && slots <= shared_slots
            });
            pairs.count()
        };
        let (hits, stays) = (of((After::Hit, Action::Hit)), of((After::Hit, Action::Stay)));
        let pair = iproduct!(of((After::Deal, Action::Hit)), hits).max_by_key(common_end)?;
        let (first, later) = pair;
        let start = later.len() - common_end(&pair);

        // The prompt begins a line if it can, and must begin before the suggestion does.
        let later_form = form(later, &self.typings[1]);
        let common_start = |other: &&[Token]| {
            let parts = form(other, &self.typings[1])
                .into_iter()
                .zip(&later_form)
                .take_while(|(a, b)| a == *b);
            parts.count()
        };
        let mut room = start
            ..=stays
                .iter()
                .map(common_start)
                .max()
                .unwrap_or(start)
                .min(later.len().checked_sub(1)?);
        // A line that announces the card is no part of it, though the opening may end with one too.
        let has_card = |tokens: &[Token]| {
            let mut meanings = self.typings[1].iter().take(values(tokens).count()).flatten();
            meanings.any(|meaning| meaning.holds(&[Placeholder::Card]))
        };
        let line_starts = room.clone().filter(|&at| at == 0 || later[at - 1].text == "\n");
        let line_start = line_starts.min_by_key(|&at| !has_card(&later[..at]));
        let at = line_start.or_else(|| room.find(|&at| later[at].text != " ")).unwrap_or(start);
        Some([LeadEnd::at(first, first.len() - (later.len() - at)), LeadEnd::at(later, at)])
    }
}
