//! What an entry printed between two replies, with its values grouped into fields.

use std::ops::Range;

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::tokens::{LINE_END, Side, Symbol, Token, Value, join, side_of_suits, symbol, tokens};
use crate::harness::session::{Output, Stop};
use crate::text::wording::Reply;

/// One launch: each output, with the reply that it got.
pub type Recording = Vec<(Output, Option<Reply>)>;

/// What it takes to find the fields in an entry's text.
#[derive(Clone, PartialEq)]
pub struct Notation {
    suits: Option<Side>,
    /// What may stand between two cards of a list.
    separators: Vec<Symbol>,
    /// The lines that every launch starts with, such as a title or a warning.
    banner: Vec<String>,
}

/// Once the roles are known, prices only help to tell where a wrong round ends.
const USUAL_PRICE: f32 = 1.0;
pub const SLOTS: usize = 5;
/// A page with more is left unread. No round comes near it.
const MOST_FIELDS: usize = 200;

/// One value, or a list of them.
pub struct Field {
    /// Ways to say where it stands, from the loosest: by the words to its left on its line, by the
    /// whole line, by the line above, by whether it is an odd or an even one of its kind, and by its
    /// place among those after the last reply.
    pub slots: [Symbol; SLOTS],
    /// Its tokens.
    pub values: SmallVec<[usize; 4]>,
    /// The first token of its line.
    pub line: usize,
}

pub struct Page {
    pub text: String,
    pub tokens: Vec<Token>,
    pub fields: Vec<Field>,
    pub waits: bool,
    pub reply: Option<Reply>,
    /// What each value costs if the rules do not explain it, by its token.
    pub prices: Vec<f32>,
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
    tokens.split(|token| token.symbol == LINE_END).scan(0, |start, line| {
        let range = *start..*start + line.len();
        *start = range.end + 1;
        Some(range)
    })
}

fn words(tokens: &[Token]) -> Symbol {
    tokens.iter().fold(0, |so_far, token| join(so_far, token.symbol))
}

/// Each value of a line, with the words between it and the value before.
fn values(tokens: &[Token], line: Range<usize>) -> impl Iterator<Item = (usize, Symbol)> {
    line.clone().filter(|&at| tokens[at].value.is_some()).scan(line.start, |start, at| {
        Some((at, words(&tokens[std::mem::replace(start, at + 1)..at])))
    })
}

fn after_banner<'a>(banner: &[String], text: &'a str) -> &'a str {
    banner.iter().fold(text, |text, line| text.strip_prefix(line).unwrap_or(text))
}

impl Notation {
    /// A separator is what comes again and again in runs of different lengths.
    pub fn of(recordings: &[Recording]) -> Self {
        let is_in_all = |line: &&str| recordings.iter().all(|it| it[0].0.text.contains(line));
        let banner = recordings[0][0]
            .0
            .text
            .split_inclusive('\n')
            .take_while(is_in_all)
            .map(String::from)
            .collect_vec();
        let outputs = recordings.iter().flatten().filter(|(it, _)| it.stop != Stop::Flooded);
        let text = outputs.map(|(output, _)| after_banner(&banner, &output.text)).join("\n");
        let suits = side_of_suits(&text);
        let tokens = tokens(&text, suits);
        let gaps = |line| values(&tokens, line).skip(1).map(|(_, gap)| gap).dedup_with_count();
        let runs = lines(&tokens).flat_map(gaps).unique().map(|(length, gap)| (gap, length));
        let is_a_list = |lengths: &[usize]| lengths.len() > 1 && lengths.iter().any(|&it| it > 2);
        let runs = runs.into_group_map().into_iter().filter(|(_, lengths)| is_a_list(lengths));
        Self { suits, separators: runs.map(|(gap, _)| gap).sorted().collect(), banner }
    }

    pub fn pages(&self, recording: &Recording) -> Vec<Page> {
        let before = [None].into_iter().chain(recording.iter().map(|(_, reply)| *reply));
        let page = |((output, reply), before): (&(Output, _), _)| Page {
            reply: *reply,
            ..self.page(output, before)
        };
        recording.iter().zip(before).map(page).collect()
    }

    pub fn page(&self, output: &Output, last_reply: Option<Reply>) -> Page {
        let banner = if last_reply.is_none() { &self.banner[..] } else { &[] };
        let text =
            if output.stop == Stop::Flooded { "" } else { after_banner(banner, &output.text) }
                .to_owned();
        let (tokens, mut fields, mut line_above) =
            (tokens(&text, self.suits), Vec::<Field>::new(), 0);
        for line in lines(&tokens).filter(|line| !line.is_empty()) {
            let (first, mut left, mut separator) = (fields.len(), 0, None);
            for (at, gap) in values(&tokens, line.clone()) {
                let is_glued = gap == 0 && tokens[at].is_glued;
                let goes_on =
                    self.separators.contains(&gap) && separator.is_none_or(|it| it == gap);
                if let Some(field) = fields[first..].last_mut().filter(|_| is_glued || goes_on) {
                    field.values.push(at);
                    separator = if is_glued { separator } else { Some(gap) };
                } else {
                    (left, separator) = (symbol((left, gap)), None);
                    fields.push(Field {
                        slots: [left; SLOTS],
                        values: smallvec![at],
                        line: line.start,
                    });
                }
            }
            // A lone 0 or 1 is often a word, as where it names the seat.
            let flag = |field: &Field| match (field.values.len(), tokens[field.values[0]].value) {
                (1, Some(Value::Number(flag @ ..=1))) => Some(flag),
                _ => None,
            };
            let end =
                fields[first..].last().map_or(line.start, |it| it.values[it.values.len() - 1] + 1);
            let form = (left, words(&tokens[end..line.end]));
            let form =
                fields[first..].iter().fold(symbol(form), |form, it| symbol((form, flag(it))));
            for index in first..fields.len() {
                let slot = fields[index].slots[0];
                let order = fields[..index].iter().filter(|it| it.slots[0] == slot).count();
                fields[index].slots = [
                    slot,
                    symbol((1, slot, form)),
                    symbol((2, slot, line_above)),
                    symbol((3, slot, order % 2)),
                    symbol((4, slot, last_reply.filter(|&it| it != Reply::Yes), order.min(2))),
                ];
            }
            line_above = form;
        }
        if fields.len() > MOST_FIELDS {
            return self.page(&Output { text: String::new(), ..output.clone() }, last_reply);
        }
        let prices = vec![USUAL_PRICE; tokens.len()];
        Page { text, tokens, fields, waits: output.stop == Stop::Waits, reply: None, prices }
    }
}

impl Page {
    /// The text of some tokens, with the spaces and suits among them.
    pub fn text_of(&self, tokens: Range<usize>) -> &str {
        let byte = |at: usize| match at.checked_sub(1).map(|last| &self.tokens[last]) {
            None => 0,
            Some(last) if last.symbol == LINE_END => last.bytes.end,
            Some(_) => self.tokens.get(at).map_or(self.text.len(), |token| token.bytes.start),
        };
        &self.text[byte(tokens.start)..byte(tokens.end)]
    }

    /// The first token of the line that `token` is on.
    pub fn line_of(&self, token: usize) -> usize {
        self.tokens[..token].iter().rposition(|it| it.symbol == LINE_END).map_or(0, |end| end + 1)
    }
}
