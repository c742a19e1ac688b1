//! The open-cards problem's input, read a word at a time.

use std::io::{BufRead, Bytes};

use crate::game::{Amount, Card};
use crate::solver::OpenCards;
use anyhow::{Error, Result, anyhow};

use super::cards::{SUITS, in_letters};
use super::visible::quoted;

const MOST_REMAINING: u64 = 48;
const LONGEST_WORD: usize = 40;
const RANKS: &str = "A23456789TJQK";

pub struct Case {
    pub cards: OpenCards,
    pub wager: Amount,
}

pub struct Cases<R> {
    bytes: Bytes<R>,
    /// The line that reading has come to.
    line: u64,
    /// The line of the last word.
    word_line: u64,
    read: u64,
    promised: u64,
}

impl<R: BufRead> Cases<R> {
    pub fn open(reader: R) -> Result<Self> {
        let mut cases = Self { bytes: reader.bytes(), line: 1, word_line: 1, read: 0, promised: 0 };
        cases.promised = cases.count("the number of cases", u64::MAX)?;
        Ok(cases)
    }

    pub fn read(&mut self) -> Result<Option<Case>> {
        if self.read == self.promised {
            return match self.word()? {
                Some(word) => {
                    Err(self.fault(format!("text after the last case: {}", quoted(&word))))
                }
                None => Ok(None),
            };
        }
        self.read += 1;
        let remaining = self.count("the number of remaining cards", MOST_REMAINING)?;

        // A card ends in a suit, so a word that does not can only be meant as the wager.
        let mut word = self.required("the player's cards")?;
        let mut wager = Amount::ONE;
        if !word.starts_with(char::is_alphabetic)
            && word.ends_with(|c: char| c.is_ascii() && !c.is_alphabetic())
        {
            wager = word.parse().map_err(|error| self.fault(format!("the wager: {error}")))?;
            word = self.required("the player's cards")?;
        }

        let mut dealt = [false; 52];
        let mut cards = vec![self.card(&word, &mut dealt)?];
        for place in 1..remaining + 4 {
            let word = self.required(match place {
                1 => "the player's cards",
                2 | 3 => "the dealer's cards",
                _ => "the remaining cards",
            })?;
            cards.push(self.card(&word, &mut dealt)?);
        }
        let cards = OpenCards::new([cards[0], cards[1]], [cards[2], cards[3]], &cards[4..])?;
        Ok(Some(Case { cards, wager }))
    }

    fn card(&self, word: &str, dealt: &mut [bool; 52]) -> Result<Card> {
        let name = in_letters(word).replace("10", "T");
        let place = match name.chars().collect::<Vec<_>>()[..] {
            [rank, suit] => RANKS.find(rank).zip(SUITS.find(suit)),
            _ => None,
        };
        let (rank, suit) = place.ok_or_else(|| {
            let word = quoted(word);
            self.fault(format!("{word} is not a card: write a rank ({RANKS}) and a suit ({SUITS})"))
        })?;
        if std::mem::replace(&mut dealt[rank * 4 + suit], true) {
            return Err(self.fault(format!("duplicate card: {name} is in this case already")));
        }
        Ok(RANKS[rank..=rank].parse()?)
    }

    fn count(&mut self, what: &str, most: u64) -> Result<u64> {
        let word = self.required(what)?;
        word.parse().ok().filter(|&count| count <= most).ok_or_else(|| {
            self.fault(format!("{what} must be from 0 to {most}, not {}", quoted(&word)))
        })
    }

    fn required(&mut self, what: &str) -> Result<String> {
        self.word()?.ok_or_else(|| self.fault(format!("the input ends short of {what}")))
    }

    fn word(&mut self) -> Result<Option<String>> {
        let mut word = Vec::new();
        while let Some(byte) = self.bytes.next().transpose()? {
            if !byte.is_ascii_whitespace() && !is_after_a_card(byte, &word) {
                self.word_line = self.line;
                word.push(byte);
                if word.len() > LONGEST_WORD {
                    return Err(self.fault(format!("a word longer than {LONGEST_WORD} bytes")));
                }
                continue;
            }
            self.line += u64::from(byte == b'\n');
            if !word.is_empty() {
                break;
            }
        }
        Ok((!word.is_empty()).then(|| String::from_utf8_lossy(&word).into_owned()))
    }

    fn fault(&self, cause: String) -> Error {
        match self.read {
            0 => anyhow!("line {}: {cause}", self.word_line),
            case => anyhow!("line {}: {cause} (case {case} of {})", self.word_line, self.promised),
        }
    }
}

/// A comma may end a card, but in a number it could be meant as a decimal point.
fn is_after_a_card(byte: u8, word: &[u8]) -> bool {
    byte == b',' && word.last().is_some_and(|last| !last.is_ascii_digit())
}
