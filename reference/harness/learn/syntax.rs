//! Cuts a text into words and values, and finds out how an entry writes its cards.

use std::hash::Hash;

use itertools::{Itertools, iproduct};

use super::example::Example;
use crate::game::Card;
use crate::text::cards;
use crate::text::wording::CardNames;

#[rustfmt::skip]
const SUITS: [[&str; 4]; 7] = [
    ["♠\u{fe0f}", "♥\u{fe0f}", "♦\u{fe0f}", "♣\u{fe0f}"], ["♠", "♥", "♦", "♣"], ["♤", "♡", "♢", "♧"],
    ["Spades", "Hearts", "Diamonds", "Clubs"], ["spades", "hearts", "diamonds", "clubs"],
    ["S", "H", "D", "C"], ["s", "h", "d", "c"],
];

/// A word, a character that is no part of one, or a value: a number, a card or a list of cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    pub is_value: bool,
}

/// A text with its values left out.
pub type Shape<'a> = Vec<&'a str>;

impl<'a> Token<'a> {
    pub fn shape(self) -> &'a str {
        if self.is_value { "" } else { self.text }
    }

    /// The same with all words alike.
    pub fn skeleton(self) -> &'a str {
        if !self.is_value && self.text.starts_with(char::is_alphabetic) {
            "a"
        } else {
            self.shape()
        }
    }
}

pub fn shape<'a>(tokens: &[Token<'a>]) -> Shape<'a> {
    tokens.iter().map(|token| token.shape()).collect()
}

pub fn values<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    tokens.iter().filter(|token| token.is_value).map(|token| token.text)
}

/// How many tokens the first `lines` lines have.
pub fn length_of_lines(tokens: &[Token], lines: usize) -> usize {
    tokens.split_inclusive(|token| token.text == "\n").take(lines).map(<[_]>::len).sum()
}

/// The commonest first. Of two that are as common, the one that came first.
pub fn by_count<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let items = items.into_iter().collect_vec();
    let counts = items.iter().counts();
    let counted = items.iter().unique().map(|item| (item.clone(), counts[item]));
    counted.sorted_by_key(|it| std::cmp::Reverse(it.1)).collect()
}

pub fn most_common<T: Clone + Eq + Hash>(items: impl IntoIterator<Item = T>) -> Option<T> {
    by_count(items).into_iter().next().map(|it| it.0)
}

#[derive(Clone)]
pub struct Syntax {
    pub names: CardNames,
    /// Whether values with the separator between them are one list.
    pub has_lists: bool,
    /// Whether a lone 0 or 1 is a word, as it must be where true is printed as 1 and false as nothing.
    has_flags: bool,
}

impl Syntax {
    /// The likeliest first.
    pub fn candidates(examples: &[Example]) -> Vec<Self> {
        let texts =
            examples.iter().flat_map(|it| &it.turns).map(|turn| &turn.text[..]).collect_vec();
        let openings = examples.iter().map(|it| &it.turns[0].text[..]).collect_vec();
        let names =
            CardNames { names: names(&openings), suits: suits(&openings), ..CardNames::default() };
        let mut by_rank = names.clone();
        by_rank.set_names("2 3 4 5 6 7 8 9 10/11/12/13 1").expect("they are ten");
        let single = Self { names, has_lists: false, has_flags: false };
        let separator = single.separator(&texts);
        let with_lists = |names: CardNames| {
            let listing =
                separator.clone().map(|separator| CardNames { separator, ..names.clone() });
            [
                listing.map(|names| Self { names, has_lists: true, has_flags: false }),
                Some(Self { names, has_lists: false, has_flags: false }),
            ]
        };
        let [usual, by_rank] =
            [single.names, by_rank].map(|it| with_lists(it).into_iter().flatten());
        let with_flags = usual.clone().map(|syntax| Self { has_flags: true, ..syntax });
        itertools::chain!(usual, with_flags, by_rank).collect()
    }

    /// What stands between values in rows of many lengths, as it does in a hand that grows.
    fn separator(&self, texts: &[&str]) -> Option<String> {
        let mut rows = Vec::new();
        for text in texts {
            let tokens = self.tokens(text);
            let gaps =
                tokens.split(|token| token.is_value).map(|gap| shape(gap).concat()).collect_vec();
            let inner = gaps.get(1..gaps.len() - 1).unwrap_or_default().iter();
            let is_a_gap = |gap: &String| {
                gap.len() < 6 && !gap.contains(|c: char| c.is_alphabetic() || c == '\n')
            };
            rows.extend(
                inner.dedup_with_count().filter(|it| is_a_gap(it.1)).map(|it| (it.1.clone(), it.0)),
            );
        }
        let lengths = by_count(rows.into_iter().unique().sorted().map(|it| it.0));
        lengths.into_iter().next().filter(|it| it.1 >= 3).map(|it| it.0)
    }

    pub fn tokens<'a>(&self, text: &'a str) -> Vec<Token<'a>> {
        let (mut tokens, mut rest) = (Vec::new(), text);
        while let Some(first) = rest.chars().next() {
            let word = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
            // A letter for the seat may stand right before a card's, as in "PK".
            let is_a_label =
                word == 2 && first.is_ascii_uppercase() && self.value(&rest[1..]).is_some();
            let value = self.value(rest);
            let length =
                value.unwrap_or(if word == 0 || is_a_label { first.len_utf8() } else { word });
            tokens.push(Token { text: &rest[..length], is_value: value.is_some() });
            rest = &rest[length..];
        }
        tokens
    }

    /// The length of the value that `text` starts with.
    fn value(&self, text: &str) -> Option<usize> {
        let first = self.card_or_number(text)?;
        let listed = text[first..].strip_prefix(&self.names.separator).filter(|_| self.has_lists);
        let more = listed.and_then(|rest| self.value(rest));
        Some(first + more.map_or(0, |more| self.names.separator.len() + more))
    }

    fn card_or_number(&self, text: &str) -> Option<usize> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let names = self.names.names.iter().map(|it| &it.1).filter(|name| text.starts_with(*name));
        let length = Some(names.map(String::len).fold(digits, usize::max)).filter(|&it| it > 0)?;
        let suit = self.names.suits.iter().find(|suit| text[length..].starts_with(*suit));
        let rest = &text[length + suit.map_or(0, String::len)..];
        let is_in_a_word =
            rest.starts_with(char::is_alphabetic) && self.card_or_number(rest).is_none();
        let is_a_flag = self.has_flags && ["0", "1"].contains(&&text[..digits]);
        ((digits > 0 || !is_in_a_word) && !is_a_flag).then_some(text.len() - rest.len())
    }
}

/// The numbers, and each name that comes in about as many openings as a card would.
fn names(openings: &[&str]) -> Vec<(Card, String)> {
    const WORDS: &str =
        "T J Q K A Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace";
    let has = |text: &str, name: &str| {
        let is_lower = |c: char| c.is_lowercase() && !"shdc".contains(c);
        let is_apart = |at: usize| {
            !text[..at].ends_with(char::is_lowercase)
                && !text[at + name.len()..].starts_with(is_lower)
        };
        text.match_indices(name)
            .any(|(at, _)| is_apart(at) && !text[at..].starts_with("Ace") | (name == "Ace"))
    };
    let is_used = |name: &String| {
        let count = openings.iter().filter(|text| has(text, name)).count();
        count > 0 && 10 * count < 8 * openings.len()
    };
    let mut used = WORDS
        .split(' ')
        .flat_map(|it| [it.to_owned(), it.to_lowercase()])
        .filter(is_used)
        .collect_vec();
    // A lone "a" or "t" is more likely English.
    let has_small_letters = used.iter().any(|name| name == "k");
    used.retain(|name| has_small_letters || name.len() > 1 || name.starts_with(char::is_uppercase));
    let all = used.into_iter().chain((2..=11).chain([1]).map(|number| number.to_string()));
    all.filter_map(|name| Some((cards::named(&name)?, name)))
        .sorted_by_key(|it| it.0.value())
        .collect()
}

fn suits(openings: &[&str]) -> Vec<String> {
    let follows_a_rank = |suit: &String| {
        let is_rank_before =
            |text: &str| text.ends_with(|c: char| c.is_ascii_digit()) || suit.len() > 2;
        openings
            .iter()
            .any(|text| text.match_indices(suit).any(|(at, _)| is_rank_before(&text[..at])))
    };
    let sets = iproduct!(SUITS, [" of ", " ", ""])
        .map(|(set, gap)| set.map(|suit| format!("{gap}{suit}")));
    sets.into_iter().find(|set| set.iter().all(follows_a_rank)).map(Vec::from).unwrap_or_default()
}
