//! A shoe as ten counts, from aces to tens.

use anyhow::{Result, anyhow};
use blackjack::game::{Card, Shoe};
use itertools::Itertools;

use super::visible::quoted;

/// The counts have commas between them, or else what a spreadsheet puts there.
pub fn read(text: &str) -> Result<Shoe> {
    let text = text.replace('"', "");
    let text = text.trim_matches(|c: char| c.is_whitespace()).trim_end_matches([',', ';']);
    let cells = text.split([',', ';', '\t']).flat_map(|cell| match cell.trim() {
        "" => vec![""],
        cell => cell.split_whitespace().collect(),
    });
    let count = |cell: &str| cell.parse().map_err(|_| anyhow!("{} is not a count", quoted(cell)));
    let counts: Vec<u32> = cells.map(count).try_collect()?;
    let counts = counts.try_into().map_err(|counts: Vec<u32>| {
        anyhow!("give ten counts, from aces to tens, not {}", counts.len())
    })?;
    Ok(Shoe::from_counts(counts)?)
}

pub fn counts(shoe: Shoe) -> [u32; 10] {
    let mut counts = Card::ALL.map(|card| shoe.count(card));
    counts.rotate_right(1);
    counts
}

pub fn show(shoe: Shoe) -> String {
    counts(shoe).iter().join(",")
}
