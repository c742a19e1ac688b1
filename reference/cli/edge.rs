use anyhow::Result;
use serde_json::json;

use super::rules::RuleFlags;
use super::{Status, io};
use crate::text::numbers::signed;

/// Give a round's expected profit, by the table and by perfect play
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  reference edge
  reference edge --rules casino --decks 6 --hit-soft-17 --blackjack-pays 6:5 --json")]
pub struct Edge {
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Edge {
    pub fn run(self) -> Result<Status> {
        let edge = self.rules.solver(&[])?.edge();
        io::print(&if self.json {
            format!("{}\n", json!({"table": edge.table, "perfect": edge.perfect}))
        } else {
            format!(
                "Expected profit a round on a stake of 1: {}\n\
                 By the table     {}\nBy perfect play  {}\n",
                self.rules.describe(),
                in_words(edge.table),
                in_words(edge.perfect)
            )
        })
    }
}

fn in_words(profit: f64) -> String {
    let figure = signed(profit);
    if figure == signed(0.0) {
        return format!("{figure}  favours neither side");
    }
    let side = if profit > 0.0 { "player" } else { "dealer" };
    format!("{figure}  favours the {side} by {:.4}% of the stake", 100.0 * profit.abs())
}
