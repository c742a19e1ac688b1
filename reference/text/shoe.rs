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
    // A spreadsheet may write 4 as 4.0 or 4E+00. Too large a count stays too large as a `u32`.
    let count = |cell: &str| match cell.parse::<f64>() {
        Ok(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as u32),
        _ => Err(anyhow!("{} is not a count", quoted(cell))),
    };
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
