use anyhow::Result;

use super::rules::RuleFlags;
use super::{Status, io};
use crate::text::{chart, svg};

/// Print the best basic-strategy table
#[derive(clap::Args)]
#[command(after_help = "\
Under --rules literal it is the table that the game suggests from: the hard rows of standard's.

Examples:
  reference chart
  reference chart --rules casino --decks 6 --surrender --format svg > chart.svg")]
pub struct Chart {
    /// How to print it
    #[arg(long, default_value = "grid")]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Grid,
    Tsv,
    Markdown,
    Json,
    Svg,
}

impl Chart {
    pub fn run(self) -> Result<Status> {
        let table = self.rules.solver(&[])?.table();
        let kind = if self.rules.borrows_table() { "Suggested" } else { "Best" };
        let title = format!("{kind} moves: {}", self.rules.describe());
        io::print(&match self.format {
            Format::Grid => chart::grid(&table, &title),
            Format::Tsv => chart::tsv(&table),
            Format::Markdown => chart::markdown(&table),
            Format::Json => chart::json(&table),
            Format::Svg => svg::svg(&table, &title),
        })
    }
}
