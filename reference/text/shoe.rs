//! A shoe as ten counts, from aces to tens.

use crate::game::{Card, Shoe};
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;

use super::cards;
use super::visible::quoted;

/// The cells have commas between them, or else what a spreadsheet puts there.
fn cells(text: &str) -> Vec<String> {
    let text = text.replace('"', "");
    let cells = text.trim().trim_end_matches([',', ';']).split([',', ';', '\t']);
    let words = cells.flat_map(|cell| match cell.trim() {
        "" => vec![""],
        cell => cell.split_whitespace().collect(),
    });
    words.map(String::from).collect()
}

/// Which card each of a line's counts is of.
#[derive(Clone, PartialEq)]
pub struct Columns(Vec<Card>);

impl Columns {
    pub fn aces_to_tens() -> Self {
        Self([Card::ACE].into_iter().chain(Card::ALL).take(10).collect())
    }

    /// `None` unless the line names each value once. The tens may have a column for each rank.
    pub fn of_heading(line: &str) -> Option<Self> {
        let names = cells(line);
        let cards: Vec<Card> = names.iter().map(|it| cards::named(it)).collect::<Option<_>>()?;
        let has_each = cards.iter().unique().count() == 10 && names.iter().all_unique();
        let tens = cards.iter().filter(|&&card| card == Card::TEN).count();
        (has_each && cards.len() == 9 + tens).then_some(Self(cards))
    }

    pub fn read(&self, line: &str) -> Result<Shoe> {
        // A spreadsheet may write 4 as 4.0 or 4E+00. Too large a count stays too large as a `u32`.
        let count = |cell: &String| match cell.parse::<f64>() {
            Ok(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u32),
            _ => Err(anyhow!("{} is not a count", quoted(cell))),
        };
        let given: Vec<u32> = cells(line).iter().map(count).try_collect()?;
        let usual = Self::aces_to_tens();
        let wanted = if *self == usual {
            "ten counts, from aces to tens"
        } else {
            "a count for each column"
        };
        ensure!(given.len() == self.0.len(), "give {wanted}, not {}", given.len());
        let of_card = |card: Card| {
            let its_own = self.0.iter().zip(&given).filter(|&(&column, _)| column == card);
            its_own.fold(0, |sum: u32, (_, &count)| sum.saturating_add(count))
        };
        Ok(Shoe::from_counts(std::array::from_fn(|at| of_card(usual.0[at])))?)
    }
}

pub fn read(text: &str) -> Result<Shoe> {
    Columns::aces_to_tens().read(text)
}

pub fn counts(shoe: Shoe) -> [u32; 10] {
    let mut counts = Card::ALL.map(|card| shoe.count(card));
    counts.rotate_right(1);
    counts
}

pub fn show(shoe: Shoe) -> String {
    counts(shoe).iter().join(",")
}
