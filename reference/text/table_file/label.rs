//! Which hands a row is for: `hard 16`, `S18`, `A,7`, `88`, `17+`, `A, 8-10` or `A,A or 8,8`.

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use crate::game::Card;
use crate::solver::Row;
use crate::text::cards;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Hard,
    Soft,
    Pair,
    Surrender,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Row(Row),
    /// A pair that is named by one number. Only the other pairs tell what that is.
    PairOrTotal(u8),
}

#[derive(Clone, Copy)]
pub struct Label {
    pub hand: Hand,
    pub is_for_surrender: bool,
}

impl Kind {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_lowercase().as_str() {
            "hard" => Self::Hard,
            "soft" => Self::Soft,
            "pair" | "pairs" | "split" | "splits" | "splitting" => Self::Pair,
            "surrender" => Self::Surrender,
            _ => return None,
        })
    }
}

impl Label {
    pub fn row(&self, pairs_are_totals: bool) -> Result<Row> {
        let value = match self.hand {
            Hand::Row(Row::Hard(total @ 22..) | Row::Soft(total @ (..11 | 22..))) => {
                bail!("there is no such total as this {total}")
            }
            Hand::Row(row) => return Ok(row),
            Hand::PairOrTotal(number) if !pairs_are_totals => number,
            Hand::PairOrTotal(total) => {
                ensure!(
                    total % 2 == 0,
                    "other pairs are named by their totals, and {total} is none"
                );
                total / 2
            }
        };
        cards::named(&value.to_string())
            .map(Row::Pair)
            .ok_or(anyhow::anyhow!("there is no such pair"))
    }
}

/// Runs of letters and of digits, and each mark that has a meaning.
fn words(text: &str) -> Vec<String> {
    let mut text = text.to_lowercase().replace(".0", "");
    for (phrases, mark) in [
        (&["or more", "or higher", "and up", "and above", "or above"][..], "+"),
        (&["or less", "or lower", "and under", "and below", "or below", "<=", "≤"], "<"),
        (&[">=", "≥"], "+"),
        (&["–", " to ", ".."], "-"),
    ] {
        text =
            phrases.iter().fold(text, |text, phrase| text.replace(phrase, &format!(" {mark}= ")));
    }
    let class =
        |c: &char| (c.is_alphabetic(), c.is_numeric(), (!c.is_alphanumeric()).then_some(*c));
    let runs = text
        .replace("<=", "≤")
        .chars()
        .chunk_by(class)
        .into_iter()
        .map(|run| run.1.collect())
        .collect_vec();
    runs.into_iter()
        .filter(|run: &String| !run.chars().all(|c| " ,:;='\"/".contains(c)) && run != "of")
        .collect()
}

/// `section` is the kind that the heading names, for a label that is only a number.
pub fn read(text: &str, section: Option<Kind>) -> Option<Vec<Label>> {
    if let Some((outside, inside)) = text.strip_suffix(')').and_then(|it| it.split_once('(')) {
        let (outer, inner) = (read(outside, section)?, read(inside, section)?);
        let total = |label: &Label| match label.hand {
            Hand::Row(Row::Hard(total) | Row::Soft(total)) | Hand::PairOrTotal(total) => total,
            Hand::Row(Row::Pair(card)) => {
                if card == Card::ACE {
                    12
                } else {
                    2 * card.value()
                }
            }
        };
        // The cards say more than the total does.
        let agree = outer.iter().map(total).eq(inner.iter().map(total));
        return agree.then_some(if outside.trim().parse::<u8>().is_ok() { inner } else { outer });
    }
    let words = words(text);
    let labels = words.split(|word| ["or", "and", "&"].contains(&&word[..])).map(|words| {
        let mut words = words.iter().map(String::as_str).collect_vec();
        let first = words.first().copied()?;
        // The kind may run into a card's letter, as in "splitA" or "pT".
        let prefixed = |length: usize| {
            let (kind, rest) = first.split_at_checked(length)?;
            let by_letter = [("h", Kind::Hard), ("s", Kind::Soft), ("p", Kind::Pair)]
                .into_iter()
                .find(|it| it.0 == kind);
            Some((by_letter.map(|it| it.1).or(Kind::named(kind))?, rest))
                .filter(|_| rest.chars().all(|c| "atjqk".contains(c)))
        };
        let named = match (1..=first.len()).rev().find_map(prefixed) {
            Some((kind, rest)) => {
                words[0] = rest;
                Some(kind)
            }
            None => words.pop_if(|it| ["hard", "soft", "pair"].contains(it)).and_then(Kind::named),
        };
        words.retain(|word| !word.is_empty());
        let is_for_surrender = [named, section].contains(&Some(Kind::Surrender));
        let hands = hands(&words, named, named.or(section))?;
        Some(hands.into_iter().map(|hand| Label { hand, is_for_surrender }).collect_vec())
    });
    Some(labels.collect::<Option<Vec<_>>>()?.concat()).filter(|labels| !labels.is_empty())
}

fn hands(words: &[&str], named: Option<Kind>, kind: Option<Kind>) -> Option<Vec<Hand>> {
    let number =
        |word: &str| word.parse::<u8>().ok().filter(|&it| it < 22 || named.is_some() && it < 100);
    let total = |total| match kind {
        Some(Kind::Soft) => Hand::Row(Row::Soft(total)),
        Some(Kind::Pair) => Hand::PairOrTotal(total),
        _ => Hand::Row(Row::Hard(total)),
    };
    let least = if kind == Some(Kind::Soft) { 11 } else { 2 };
    let soft = |from: u8, to: u8| {
        Some((from..=to).map(|other| Hand::Row(Row::Soft(11 + other))).collect())
    };
    let two = |first: &str, second: &str| match (cards::named(first)?, cards::named(second)?) {
        (Card::ACE, Card::ACE) if named == Some(Kind::Soft) => soft(1, 1),
        (first, second) if first == second => Some(vec![Hand::Row(Row::Pair(first))]),
        (Card::ACE, other) | (other, Card::ACE) if kind != Some(Kind::Pair) => {
            soft(other.value(), other.value())
        }
        _ => None,
    };
    match *words {
        ["bj" | "blackjack"] => soft(10, 10),
        [word]
            if number(word)
                .is_some_and(|it| it < 22 || kind != Some(Kind::Pair) || it % 11 > 0) =>
        {
            Some(vec![total(number(word)?)])
        }
        [word] | [word, "s"] if kind == Some(Kind::Pair) || words.concat().ends_with('s') => {
            two(word, word).or_else(|| halves(word, two))
        }
        ["a"] => soft(0, 0),
        [word] => halves(word, two),
        [from, "+"] | ["+", from] => Some((number(from)?..=21).map(total).collect()),
        [to, "≤" | "-"] | ["≤", to] => Some((least..=number(to)?).map(total).collect()),
        ["a", from, "+"] => soft(number(from)?, 10),
        ["a", from, "-", to] | ["a", from, "-", "a", to] => {
            soft(number(from)?, number(to).filter(|&it| it < 11)?)
        }
        // "10-6" could be two cards, so a range that falls must start above them.
        [from, "-", to] if from != to && number(from).and(number(to)).is_some() => {
            let (from, to) = (number(from)?, number(to)?);
            (from < to || from > 11).then(|| (from.min(to)..=from.max(to)).map(total).collect())
        }
        [first, second] | [first, "-" | "+", second] => two(first, second),
        _ => None,
    }
}

/// Two cards with nothing between them, such as `88`, `TT` or `1010`.
fn halves(word: &str, two: impl Fn(&str, &str) -> Option<Vec<Hand>>) -> Option<Vec<Hand>> {
    let (first, second) = word.split_at_checked(word.len() / 2)?;
    two(first, second).filter(|_| first == second || !word.contains(char::is_numeric))
}
