//! Gives meanings to the *slots* of a text, which are the places where it has values.
//!
//! Each recorded text comes with all the hands that the players could hold there. A meaning fits a
//! slot if some of those hands give the value that was printed, and the others are then dropped.

use itertools::{Itertools, iproduct};

use super::syntax::{Syntax, Token, values};
use crate::game::{Outcome, Rules, Seat};
use crate::text::wording::Placeholder::{self, *};
use crate::text::wording::{CardList, Key, Part, Reader, Strictness, Template, Value};

/// The share of the cases that a meaning must fit. The rest may be the entry's fault.
const SUPPORT: f64 = 0.7;
/// A slot with no meaning and no more values than this is text, such as a 0 for a loss.
const FEW_VALUES: usize = 6;
const MOST_TYPINGS: usize = 32;
const SINGLE_MEANINGS: [Placeholder; 8] =
    [PlayerTotal, DealerTotal, PlayerHand, FirstCard, Card, Upcard, DealerHand, DealerDraws];

/// For each slot, what stands in it. `None` leaves it as it was printed.
pub type Typing = Vec<Option<Template>>;
/// A template with each token as a part of its own.
pub type Form = Vec<Part>;
/// Each time that a text was seen, with its key.
pub type Seen = Vec<(Key, Form)>;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Hands {
    pub player: CardList,
    pub dealer: CardList,
}

/// A text, and what could be held when it was printed.
#[derive(Clone, PartialEq)]
pub struct Case<'a> {
    pub tokens: &'a [Token<'a>],
    pub ways: Vec<Hands>,
}

impl Hands {
    /// One for each card that `seat` could be dealt next.
    pub fn dealt(&self, seat: Seat) -> [Self; 10] {
        crate::game::Card::ALL.map(|card| {
            let mut next = self.clone();
            if seat == Seat::Player { &mut next.player } else { &mut next.dealer }.push(card);
            next
        })
    }

    pub fn has_a_choice(&self, rules: Rules) -> bool {
        rules.hand(&self.player).total() < 21
    }

    /// Whether the dealer must draw, once the player has finished.
    pub fn dealer_draws(&self, rules: Rules) -> bool {
        let player = rules.hand(&self.player);
        !player.is_bust() && !player.is_blackjack() && rules.dealer_hits(rules.hand(&self.dealer))
    }

    pub fn outcome(&self, rules: Rules) -> Outcome {
        rules.settle(rules.hand(&self.player), rules.hand(&self.dealer))
    }
}

#[derive(Clone, Copy)]
pub struct Typist<'a> {
    pub rules: Rules,
    pub syntax: &'a Syntax,
    /// Whose card `{card}` is.
    pub seat: Seat,
}

impl Typist<'_> {
    /// Where a space parts the cards of a hand, two values side by side look like one list.
    fn meanings(&self) -> Vec<Template> {
        let separator = Part::Text(self.syntax.names.separator.clone());
        let pairs = iproduct!(SINGLE_MEANINGS, SINGLE_MEANINGS)
            .filter(|it| self.syntax.has_lists && it.0 != it.1);
        let pairs = pairs.map(|(first, second)| {
            vec![Part::Place(first), separator.clone(), Part::Place(second)]
        });
        SINGLE_MEANINGS
            .map(|it| vec![Part::Place(it)])
            .into_iter()
            .chain(pairs)
            .map(Template::from_iter)
            .collect()
    }

    fn reads(&self, text: &str, meaning: &Template) -> Vec<Vec<(Placeholder, Value)>> {
        let reads = Reader::new(text, &self.syntax.names, Strictness::Strict).read(meaning);
        reads
            .into_iter()
            .filter(|read| read.length == text.len())
            .map(|read| read.values.to_vec())
            .collect()
    }

    /// Each hand of the dealer's that a list of cards in `tokens` could show.
    pub fn listed_hands(&self, tokens: &[Token], upcard: &CardList) -> Vec<CardList> {
        let mut meanings = self.meanings();
        meanings.retain(|it| it.holds(&[DealerHand]));
        let reads = iproduct!(values(tokens), &meanings)
            .flat_map(|(text, meaning)| self.reads(text, meaning));
        let lists = reads.flatten().filter_map(|it| {
            if let (DealerHand, Value::Cards(cards)) = it { Some(cards) } else { None }
        });
        lists.unique().flat_map(|list| [[&upcard[..], &list].concat().into(), list]).collect()
    }

    fn narrowed<'a>(&self, case: &Case<'a>, slot: usize, meaning: &Template) -> Case<'a> {
        let reads =
            values(case.tokens).nth(slot).map_or(Vec::new(), |text| self.reads(text, meaning));
        let gives = |way: &Hands, (place, value): &(Placeholder, Value)| {
            Value::of(*place, self.rules, self.seat, [&way.player, &way.dealer]) == *value
        };
        let ways = case
            .ways
            .iter()
            .filter(|way| reads.iter().any(|read| read.iter().all(|it| gives(way, it))));
        Case { ways: ways.cloned().collect(), tokens: case.tokens }
    }

    /// The ways that all of `typing` leaves. There are none if the text has other slots.
    pub fn apply(&self, typing: &[Option<Template>], case: Case) -> Vec<Hands> {
        if values(case.tokens).count() != typing.len() {
            return Vec::new();
        }
        let typed = typing.iter().enumerate().filter_map(|(slot, it)| Some((slot, it.as_ref()?)));
        typed.fold(case, |case, (slot, meaning)| self.narrowed(&case, slot, meaning)).ways
    }

    /// The cases as `meaning` leaves them, unless it fails too many.
    fn tried<'a>(
        &self,
        cases: &[Case<'a>],
        slot: usize,
        meaning: &Template,
    ) -> Option<Vec<Case<'a>>> {
        let (mut left, mut misses) = (Vec::new(), 0.0);
        for case in cases {
            left.push(self.narrowed(case, slot, meaning));
            misses += f64::from(left.pop_if(|case| case.ways.is_empty()).is_some());
            if misses > (1.0 - SUPPORT) * cases.len() as f64 {
                return None;
            }
        }
        Some(left).filter(|left| !left.is_empty())
    }

    /// Each meaning that fits a slot, with the cases that it leaves.
    fn options<'a>(&self, cases: &[Case<'a>], slot: usize) -> Vec<(Template, Vec<Case<'a>>)> {
        let is_constant = cases.len() > 4 && variety(cases, slot) == 1;
        let meanings = if is_constant { Vec::new() } else { self.meanings() };
        meanings
            .into_iter()
            .filter_map(|it| Some((it.clone(), self.tried(cases, slot, &it)?)))
            .collect()
    }

    /// The typings that leave the fewest slots with no meaning. The cases have equally many slots.
    pub fn typings(&self, cases: &[Case]) -> Vec<Typing> {
        let unexplained = |typing: &Typing| {
            typing.iter().filter(|it| !it.as_ref().is_some_and(Template::has_values)).count()
        };
        let mut partial = vec![(Typing::new(), cases.to_vec())];
        for slot in 0..cases.first().map_or(0, |case| values(case.tokens).count()) {
            let mut longer = Vec::new();
            for (typing, left) in partial {
                let options =
                    if variety(cases, slot) > 3 { self.options(&left, slot) } else { Vec::new() };
                let options = options.into_iter().map(|(meaning, left)| (Some(meaning), left));
                // A meaning may fit only because nothing is known yet, and belong to a later slot.
                let options = options.chain([(meaningless(cases, slot), left)]).collect_vec();
                for (index, (meaning, left)) in options.iter().enumerate() {
                    if options[..index].iter().all(|earlier| earlier.1 != *left) {
                        longer.push((
                            [&typing[..], std::slice::from_ref(meaning)].concat(),
                            left.clone(),
                        ));
                    }
                }
            }
            longer.sort_by_key(|it| (unexplained(&it.0), cases.len() - it.1.len()));
            longer.truncate(MOST_TYPINGS);
            partial = longer;
        }
        partial.into_iter().map(|it| it.0).min_set_by_key(unexplained)
    }

    /// One typing, for cases in which the player's hand is known. It takes those of the `hints` that
    /// fit, and then for each other slot the meaning that fits most often.
    pub fn typing(&self, cases: &[Case], hints: &[Option<Template>]) -> Typing {
        let slots = cases.first().map_or(0, |case| values(case.tokens).count());
        let (mut typing, mut left) = (vec![None; slots], cases.to_vec());
        for (slot, hint) in hints.iter().enumerate().filter(|_| hints.len() == slots) {
            if let Some(narrowed) = hint.as_ref().and_then(|hint| self.tried(&left, slot, hint)) {
                (typing[slot], left) = (hint.clone(), narrowed);
            }
        }
        for slot in 0..slots {
            let is_text = hints.len() == slots && hints[slot].is_none() && cases.len() < 10;
            let options = if typing[slot].is_some() || is_text {
                Vec::new()
            } else {
                self.options(&left, slot)
            };
            // In a tie both totals fit both slots, and each should have one.
            let rank = |it: &(Template, Vec<Case>)| {
                (left.len() - it.1.len(), typing.contains(&Some(it.0.clone())))
            };
            match options.into_iter().min_by_key(rank) {
                Some((meaning, narrowed)) => (typing[slot], left) = (Some(meaning), narrowed),
                None => typing[slot] = typing[slot].take().or(meaningless(cases, slot)),
            }
        }
        typing
    }
}

fn variety(cases: &[Case], slot: usize) -> usize {
    cases.iter().filter_map(|case| values(case.tokens).nth(slot)).unique().count()
}

fn meaningless(cases: &[Case], slot: usize) -> Option<Template> {
    (variety(cases, slot) > FEW_VALUES).then(|| Template::from_iter([Part::Place(Any)]))
}

pub fn form(tokens: &[Token], typing: &[Option<Template>]) -> Form {
    let mut typing = typing.iter();
    let parts = |token: &Token| match token.is_value.then(|| typing.next()) {
        Some(Some(Some(meaning))) => meaning.parts().to_vec(),
        _ => vec![Part::Text(token.text.into())],
    };
    tokens.iter().flat_map(parts).collect()
}
