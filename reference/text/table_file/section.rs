//! What a bare number means, by the titles and the prose above it.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::label::{self, Hand, Kind};
use super::moves::Move;
use crate::solver::Row;
use crate::text::visible::quoted;

/// The words that a title may have beside its kind of hand.
const TITLE_WORDS: [&str; 16] = [
    "total", "totals", "hand", "hands", "table", "chart", "strategy", "basic", "part", "section",
    "player", "players", "your", "s", "for", "the",
];
/// These describe a casino's rules, and say nothing of the rows below.
const RULES: [&str; 5] = ["soft 17", "after split", "split to", "no split", "split ace"];

/// The rows between one heading or piece of prose and the next.
#[derive(Clone, Default)]
pub struct Section {
    /// `None` where no title has said, so that a bare number is taken for a hard total.
    pub kind: Option<Kind>,
    /// Whether a title has come since the last row.
    has_a_title: bool,
    has_rows: bool,
    /// Other kinds that the prose speaks of, and that every row so far could be.
    rivals: Vec<Kind>,
    /// The first row that is named by a bare number, with its line.
    bare: Option<(u64, String)>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// The kind that a text such as `## Table 2: Soft hands (ace as 11)` names beyond doubt.
pub fn title(text: &str) -> Option<Kind> {
    let text = without_rules(text);
    let main = text.split('(').next()?;
    let telling = words(main).filter(|word| !TITLE_WORDS.contains(word));
    telling.map(Kind::named).all_equal_value().ok()?
}

fn without_rules(text: &str) -> String {
    RULES.iter().fold(text.to_lowercase(), |text, rule| text.replace(rule, " rule "))
}

impl Section {
    pub fn prose(&mut self, text: &str) -> Result<()> {
        self.end()?;
        if let Some(kind) = title(text) {
            *self = Self { kind: Some(kind), has_a_title: true, ..Self::default() };
        } else if !self.has_a_title {
            let kind = |word| Kind::named(word).or((word == "ace").then_some(Kind::Soft));
            self.rivals.extend(words(&without_rules(text)).filter_map(kind));
        }
        Ok(())
    }

    /// With no title, a heading may begin the hard totals, or only repeat the last heading.
    pub fn heading(&mut self, corner: &str) -> Result<()> {
        self.end()?;
        if let Ok(kind) = words(corner).filter_map(Kind::named).all_equal_value() {
            *self = Self { kind: Some(kind), has_a_title: true, ..Self::default() };
        } else if !self.has_a_title {
            self.rivals.extend(self.kind.take());
        }
        Ok(())
    }

    pub fn row<'a>(&mut self, line: u64, name: &str, moves: impl Iterator<Item = &'a str>) {
        (self.has_rows, self.has_a_title) = (true, false);
        let hands = |kind| {
            let labels = label::read(name, Some(kind)).unwrap_or_default();
            labels.into_iter().map(|label| label.hand).collect_vec()
        };
        if hands(Kind::Hard) == hands(Kind::Soft) {
            return;
        }
        self.bare.get_or_insert((line, name.to_owned()));
        let only_surrenders = moves.filter_map(Move::parse).all(Move::suits_a_row_for_surrender);
        let exists = |hand: &Hand| match *hand {
            Hand::Row(Row::Soft(total)) => total >= 11,
            Hand::PairOrTotal(number) => number <= 11 || number % 2 == 0,
            Hand::Row(_) => true,
        };
        let own = self.kind.unwrap_or(Kind::Hard);
        self.rivals.retain(|&kind| match kind {
            _ if kind == own => false,
            Kind::Surrender => only_surrenders,
            _ => !hands(kind).is_empty() && hands(kind).iter().all(exists),
        });
    }

    /// Fails if the rows since the last prose could be of two kinds.
    pub fn end(&mut self) -> Result<()> {
        if let Some((line, name)) = self.bare.take().filter(|_| !self.rivals.is_empty()) {
            bail!(
                "line {line}: the text above leaves it open what kind of hand {} is. Put a title \
                 such as \"Soft totals\" above it, or name it as in hard 16, soft 16 or pair 8",
                quoted(&name)
            );
        }
        if std::mem::take(&mut self.has_rows) {
            self.rivals.clear();
        }
        Ok(())
    }
}
