//! Cuts a text into values, words and marks. Spaces, suits and articles are left out.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use itertools::Itertools;

use crate::game::Card;
use crate::text::cards;

/// A text, or a run of texts, by its hash.
pub type Symbol = u64;
pub const LINE_END: Symbol = 0;

const RANKS: &str = "TJQKA";
const SUIT_LETTERS: &str = "SHDCshdc";
pub const SUIT_MARKS: &str = "♠♥♦♣♤♡♢♧\u{fe0e}\u{fe0f}";
const IDLE_WORDS: [&str; 6] = ["an", "of", "spades", "hearts", "diamonds", "clubs"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Number(u32),
    /// Such as `K` or `Queen`.
    Name(Card),
}

pub struct Token {
    pub symbol: Symbol,
    pub value: Option<Value>,
    pub bytes: Range<usize>,
    /// Whether it follows the last token with no space between.
    pub is_glued: bool,
}

/// The side of a card on which a letter for its suit stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Before,
    After,
}

pub fn symbol(of: impl Hash) -> Symbol {
    foldhash::quality::FixedState::default().hash_one(of)
}

/// The symbol for one thing followed by another.
pub fn join(first: Symbol, second: Symbol) -> Symbol {
    (first.rotate_left(23) ^ second).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn value(text: &str) -> Option<Value> {
    match text.chars().next()? {
        '0'..='9' => Some(Value::Number(text.parse().unwrap_or(u32::MAX))),
        // Unicode's playing cards run from the ace, with a knight after the jack.
        card @ '🂡'..='🃞' => {
            cards::named(&(card as u32 % 16).min(10).to_string()).map(Value::Name)
        }
        _ if RANKS.contains(text) && text.len() == 1 => text.parse().ok().map(Value::Name),
        _ if (3..=5).contains(&text.len()) => cards::named(text).map(Value::Name),
        _ => None,
    }
}

/// How much of a run of letters is a word. The rest is cards with nothing between, as in `AK`,
/// `QhKs` or `YouK`.
fn length_of_word(letters: &str) -> usize {
    let word = letters.trim_end_matches(|c| RANKS.contains(c));
    let are_cards =
        |text: &str| text.chars().all(|c| RANKS.contains(c) || SUIT_LETTERS.contains(c));
    let has_a_seat =
        letters.get(1..).is_some_and(|it| are_cards(it) && it.starts_with(|c| RANKS.contains(c)));
    match word.len() {
        _ if has_a_seat || are_cards(letters) && letters.contains(|c| RANKS.contains(c)) => 1,
        length if length == 1 || word.ends_with(char::is_lowercase) => length,
        _ => letters.len(),
    }
}

pub fn tokens(text: &str, suits: Option<Side>) -> Vec<Token> {
    let (mut tokens, mut at, mut is_glued) = (Vec::new(), 0, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |is_in: fn(char) -> bool| &rest[..rest.find(|c| !is_in(c)).unwrap_or(rest.len())];
        let piece = match first {
            '0'..='9' => run(|c| c.is_ascii_digit()),
            _ if first.is_alphabetic() => &rest[..length_of_word(run(char::is_alphabetic))],
            _ => &rest[..first.len_utf8()],
        };
        let is_idle = piece == "a" || IDLE_WORDS.iter().any(|it| it.eq_ignore_ascii_case(piece));
        if first != '\n' && first.is_whitespace() {
            is_glued = false;
        } else if !is_idle && !SUIT_MARKS.contains(first) {
            let symbol = if first == '\n' { LINE_END } else { symbol(piece) };
            tokens.push(Token {
                symbol,
                value: value(piece),
                bytes: at..at + piece.len(),
                is_glued,
            });
            is_glued = true;
        }
        at += piece.len();
    }
    for index in
        suits.iter().flat_map(|&side| suit_letters(text, &tokens, side)).rev().collect_vec()
    {
        let suit = tokens.remove(index);
        tokens.get_mut(index).into_iter().for_each(|next| next.is_glued &= suit.is_glued);
    }
    tokens
}

/// The tokens that could be the suit of a card beside them.
fn suit_letters(text: &str, tokens: &[Token], side: Side) -> Vec<usize> {
    let suit = |(index, (first, second)): (usize, (&Token, &Token))| {
        let is_after = side == Side::After;
        let (card, suit) = if is_after { (first, second) } else { (second, first) };
        let is_a_suit = suit.bytes.len() == 1 && SUIT_LETTERS.contains(&text[suit.bytes.clone()]);
        (second.is_glued && card.value.is_some() && is_a_suit)
            .then_some(index + usize::from(is_after))
    };
    tokens.iter().tuple_windows().enumerate().filter_map(suit).collect()
}

/// Those letters are suits only if all four stand on the same side: `15H` may be a suggestion.
pub fn side_of_suits(text: &str) -> Option<Side> {
    let tokens = tokens(text, None);
    let letters = |side| {
        let found = suit_letters(text, &tokens, side).into_iter();
        found.map(|index| text[tokens[index].bytes.clone()].to_uppercase()).counts()
    };
    let rarest = |side| Some(letters(side)).filter(|it| it.len() == 4)?.into_values().min();
    let sides = [Side::Before, Side::After].into_iter();
    sides.filter(|&side| rarest(side).is_some()).max_by_key(|&side| rarest(side))
}
