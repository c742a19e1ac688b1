//! Reads a template's values out of a text.

use smallvec::SmallVec;

use super::template::{CardList, Part};
use super::{CardNames, Placeholder, Template, Value};

/// Whether spaces at the end of a line count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Strict,
    Lenient,
}

/// One way in which a text starts with a template.
#[derive(Clone, Default)]
pub struct Read {
    pub length: usize,
    pub values: SmallVec<[(Placeholder, Value); 2]>,
}

pub struct Reader<'a> {
    text: &'a str,
    names: &'a CardNames,
    strictness: Strictness,
    /// If set, it gives the only value that a placeholder may hold.
    pub expected: Option<&'a dyn Fn(Placeholder) -> Value>,
    /// How many bytes have been found right, at best.
    pub depth: usize,
    /// Whether the text has ended in the middle of a template.
    pub wants_more: bool,
    so_far: Read,
    found: Vec<Read>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, names: &'a CardNames, strictness: Strictness) -> Self {
        let (expected, so_far, found) = Default::default();
        Self { text, names, strictness, expected, depth: 0, wants_more: false, so_far, found }
    }

    /// There can be several ways, as when `{card}` meets `10` and an ace is written `1`.
    pub fn read(&mut self, template: &Template) -> Vec<Read> {
        self.parts(template.parts(), 0);
        std::mem::take(&mut self.found)
    }

    fn parts(&mut self, parts: &[Part], at: usize) {
        self.depth = self.depth.max(at);
        let Some((part, rest)) = parts.split_first() else {
            return self.found.push(Read { length: at, ..self.so_far.clone() });
        };
        let text = &self.text[at..];
        self.wants_more |= text.is_empty();
        match *part {
            Part::Text(ref literal) => {
                if let Some(end) = self.literal(literal, at, rest.is_empty()) {
                    self.parts(rest, end);
                }
            }
            Part::Place(Placeholder::Any) => {
                let line = text.split('\n').next().unwrap_or_default();
                let ends = (at..=at + line.len()).filter(|&end| can_part_at(self.text, end));
                for end in ends.collect::<Vec<_>>() {
                    self.parts(rest, end);
                }
            }
            Part::Place(place) if place.is_one_card() || place.is_a_hand() => {
                self.cards(place, &CardList::new(), at, rest);
                let digits = digits(text);
                if digits > 0 && self.names.starting(text).all(|(_, length, _)| length < digits) {
                    self.value(place, Value::Nonsense, at + digits, rest);
                }
            }
            Part::Place(place) => {
                // Digits can run together, as in "{total}{card}".
                for length in (1..=digits(text)).filter(|&it| it < 3 || it == digits(text)) {
                    let number = text[..length].parse().ok();
                    let number = number.filter(|_| length == 1 || !text.starts_with('0'));
                    let value = number.map_or(Value::Nonsense, Value::Number);
                    self.value(place, value, at + length, rest);
                }
            }
        }
    }

    fn value(&mut self, place: Placeholder, value: Value, end: usize, rest: &[Part]) {
        if self.expected.is_none_or(|expected| expected(place) == value) {
            self.so_far.values.push((place, value));
            self.parts(rest, end);
            self.so_far.values.pop();
        }
    }

    /// Reads one more card after `held`.
    fn cards(&mut self, place: Placeholder, held: &CardList, at: usize, rest: &[Part]) {
        let (names, text) = (self.names, &self.text[at..]);
        self.wants_more |= text.len() < 9 && names.names.iter().any(|it| it.1.starts_with(text));
        for (card, length, suit) in names.starting(text) {
            let Some(end) = self.literal(suit, at + length, false) else { continue };
            let mut cards = held.clone();
            cards.push(card);
            // No hand is this long, and with no separator the ways to read one multiply.
            if place.is_a_hand()
                && cards.iter().map(|card| card.value() % 11).sum::<u8>() < 22
                && cards.len() < 22
                && let Some(next) = self.literal(&names.separator, end, false)
            {
                self.cards(place, &cards, next, rest);
            }
            self.value(place, Value::Cards(cards), end, rest);
        }
    }

    /// Where `literal` ends, if it stands at `at`.
    fn literal(&mut self, literal: &str, mut at: usize, is_last: bool) -> Option<usize> {
        let (text, is_lenient) = (self.text.as_bytes(), self.strictness == Strictness::Lenient);
        for (index, wanted) in literal.bytes().enumerate() {
            if is_lenient && wanted == b'\n' {
                at += text[at..].iter().take_while(|&&byte| byte == b' ').count();
            }
            // Copying from a terminal loses the spaces that end a prompt.
            let ends_a_prompt = || is_last && literal[index..].bytes().all(|it| it == b' ');
            match (text.get(at), wanted) {
                (Some(&found), _) if found == wanted => at += 1,
                (Some(b'\n'), b' ') if is_lenient || ends_a_prompt() => {}
                (None, b' ') if is_lenient => {}
                (found, _) => {
                    self.wants_more |= found.is_none();
                    self.depth = self.depth.max(self.text.floor_char_boundary(at));
                    return None;
                }
            }
        }
        Some(at)
    }
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// `{any}` may not take half of a character or of a number.
fn can_part_at(text: &str, at: usize) -> bool {
    text.is_char_boundary(at)
        && !(text[..at].ends_with(|c: char| c.is_ascii_digit()) && digits(&text[at..]) > 0)
}

impl Template {
    /// What is left of `text` after this template, whatever the values.
    pub fn strip_from<'a>(&self, text: &'a str, names: &CardNames) -> Option<&'a str> {
        let reads = Reader::new(text, names, Strictness::Lenient).read(self);
        Some(&text[reads.iter().map(|read| read.length).max()?..])
    }

    pub fn reads_all_of(&self, text: &str, names: &CardNames) -> bool {
        self.strip_from(text, names) == Some("")
    }
}
