//! `edge --compare`.

use anyhow::Result;
use blackjack::text::numbers::{fixed, signed};
use serde_json::{Value, json};

use crate::cli::rules::RuleFlags;

pub struct Variation {
    change: String,
    /// By the best table for the changed rules.
    profit: f64,
    gain: f64,
}

/// `profit` is that of the rules as they are.
pub fn variations(flags: &RuleFlags, profit: f64) -> Result<Vec<Variation>> {
    let unchanged = (flags.rules()?, flags.shoe()?);
    let variation = |(change, flags): (String, RuleFlags)| {
        let is_a_change = (flags.rules().ok()?, flags.shoe().ok()?) != unchanged;
        let changed = is_a_change.then(|| flags.solver())?.ok()?.edge().table;
        Some(Variation { change, profit: changed, gain: changed - profit })
    };
    Ok(flags.variations().into_iter().filter_map(variation).collect())
}

pub fn text(variations: &[Variation]) -> String {
    let line = |Variation { change, profit, gain }: &Variation| {
        format!("{change:36}{:>9}%{:>13}%\n", signed(100.0 * gain, 4), fixed(-100.0 * profit, 4))
    };
    format!(
        "\nOne change at a time, each with the table for its own rules:\n{:32}for the player    house edge\n{}",
        "",
        variations.iter().map(line).collect::<String>()
    )
}

pub fn json(variations: &[Variation]) -> Value {
    variations
        .iter()
        .map(|it| json!({"change": it.change, "table": it.profit, "gain": it.gain}))
        .collect()
}
