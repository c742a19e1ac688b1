use anyhow::Result;

use super::rules::RuleFlags;
use super::{Status, io};
use blackjack::text::wrap::capitalised;
use blackjack::text::{chart, screen_chart, svg};

/// Print the best basic-strategy table
#[derive(clap::Args)]
#[command(after_help = "\
A row is the player's hand and a column the dealer's face-up card. Under --rules literal the table \
is the one that the game suggests from: the hard rows of standard's.

Examples:
  reference chart
  reference chart --rules casino --decks 6 --h17 --ls
  reference chart --rules casino --format svg > chart.svg")]
pub struct Chart {
    /// How to print it
    #[arg(long, default_value = "grid")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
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
        let table = self.rules.solver()?.table();
        let title =
            capitalised(&format!("{} moves: {}", self.rules.table_kind(), self.rules.describe()?));
        let with_tip = title.clone() + self.rules.casino_tip();
        io::print(&match if self.json { Format::Json } else { self.format } {
            Format::Grid if io::is_terminal() => screen_chart::screen_chart(&table, &with_tip),
            Format::Grid => chart::grid(&table, &with_tip),
            Format::Tsv => chart::tsv(&table),
            Format::Markdown => chart::markdown(&table) + &format!("\n{title}.\n"),
            Format::Json => {
                let (rules, shoe) = (self.rules.rules()?, self.rules.shoe()?);
                return io::print_json(&self.rules.with_rules_and_shoe(
                    chart::json(&table),
                    rules,
                    shoe,
                ));
            }
            Format::Svg => svg::svg(&table, &title),
        })
    }
}
