//! Cards as players type them: `10 6`, `T6`, `10-6`, `J+6`, `KS,6H`, `K♠ 6♥`.

use crate::game::Card;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::visible::quoted;

pub const SUITS: &str = "SHDC";
const HOW: &str = "write 2 to 11 or one of A T J Q K, with or without a suit";

/// The cards of one argument.
#[derive(Clone, Debug)]
pub struct Cards(Vec<Card>);

impl Cards {
    pub fn join(arguments: &[Self]) -> Vec<Card> {
        arguments.iter().flat_map(|cards| cards.0.clone()).collect()
    }
}

pub fn read(text: &str) -> Result<Cards> {
    let words = text.split(|c: char| c.is_whitespace() || ",;+-/".contains(c));
    let cards: Vec<Card> = words.map(read_word).flatten_ok().try_collect()?;
    ensure!(!cards.is_empty(), "no cards: {HOW}");
    Ok(Cards(cards))
}

pub fn read_one(text: &str) -> Result<Card> {
    match read(text)?.0[..] {
        [card] => Ok(card),
        ref cards => bail!("{} is {} cards, and one is wanted", quoted(text), cards.len()),
    }
}

/// Cards with nothing between them. A 1 is never a card, so `10` and `11` cannot be misread.
fn read_word(word: &str) -> Result<Vec<Card>> {
    let mut cards = Vec::new();
    let letters = in_letters(word);
    let mut rest = letters.as_str();
    while !rest.is_empty() {
        let rank = |length| Some((rest.get(..length)?.parse::<Card>().ok()?, &rest[length..]));
        let Some((card, after)) = rank(2).or_else(|| rank(1)) else {
            let tip = match word.parse::<u8>() {
                Ok(total @ 12..=20) => format!(
                    "for a total, type its cards: 10,{} for hard {total}, or A,{} for soft {total}",
                    total - 10,
                    if total == 12 { "A".to_owned() } else { (total - 11).to_string() }
                ),
                _ => HOW.to_owned(),
            };
            bail!("{} is not a card: {tip}", quoted(word));
        };
        cards.push(card);
        rest = after.strip_prefix(|c| SUITS.contains(c)).unwrap_or(after);
    }
    Ok(cards)
}

/// A card as a heading names it: also `1` for the ace, `10.0`, or a word such as `Two` or `aces`.
pub fn named(name: &str) -> Option<Card> {
    const WORDS: &str = "ace two three four five six seven eight nine ten jack queen king";
    let name = name.trim().trim_end_matches(".0").to_lowercase();
    let is_meant = |word| ["", "s", "es"].contains(&name.strip_prefix(word).unwrap_or("?"));
    match WORDS.split(' ').position(is_meant).or((name == "1").then_some(0)) {
        Some(0) => Some(Card::ACE),
        Some(rank) => Card::new(10.min(rank as u8 + 1)),
        None => name.parse().ok(),
    }
}

/// In capitals, and with a letter for each suit's symbol.
pub fn in_letters(text: &str) -> String {
    let letter = |c: char| match c {
        '♠' | '♤' => Some('S'),
        '♥' | '♡' => Some('H'),
        '♦' | '♢' => Some('D'),
        '♣' | '♧' => Some('C'),
        // What a keyboard adds to a suit to make an emoji of it, or to keep it plain.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(c.to_ascii_uppercase()),
    };
    text.chars().filter_map(letter).collect()
}

/// Such as `A,10`.
pub fn show(cards: &[Card]) -> String {
    cards
        .iter()
        .map(|&card| if card == Card::ACE { "A".to_owned() } else { card.to_string() })
        .join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_cards() {
        for text in [
            "10,6",
            "10 6",
            "T6",
            "t6",
            "106",
            "10-6",
            "J+6",
            "KS,6H",
            "qd6c",
            "K♠ 6♥",
            "10♠\u{fe0f}6♥\u{fe0f}",
            " 10, 6,",
        ] {
            assert_eq!(show(&read(text).unwrap().0), "10,6", "{text}");
        }
        assert_eq!(show(&read("11 a AS 1110 88").unwrap().0), "A,A,A,A,10,8,8");
    }

    #[test]
    fn a_total_or_a_stray_letter_is_no_card() {
        for text in ["16", "21", "20", "1", "0", "S", "KSS", "6x", "", ",", "é", "110"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
