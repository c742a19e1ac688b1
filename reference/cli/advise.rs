use anyhow::{Context, Result};
use blackjack::game::Card;
use serde_json::{Map, json};

use super::rules::RuleFlags;
use super::{Status, io};
use crate::text::numbers::signed;

/// Give the exact expected profit of every legal move, and the best
#[derive(clap::Args)]
#[command(after_help = "\
Cards are 2 to 11, or A T J Q K in either case. Values are for a stake of 1, with perfect play
afterwards and, under the casino rules, once the peek has found no blackjack.

Examples:
  reference advise --hand T,6 --dealer T
  reference advise --rules casino --decks 1 --hand 8,8 --dealer A --seen 5,5,K --json")]
pub struct Advise {
    /// The player's cards
    #[arg(long, value_name = "CARDS", value_delimiter = ',', required = true)]
    hand: Vec<Card>,
    /// The dealer's card
    #[arg(long, value_name = "CARD")]
    dealer: Card,
    /// Other cards that are out of the shoe
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    seen: Vec<Card>,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Advise {
    pub fn run(self) -> Result<Status> {
        let advice = self.rules.solver(&self.seen)?.advise(&self.hand, self.dealer);
        let advice = advice.context("--hand against --dealer")?;
        let best = advice.best();
        if self.json {
            let values: Map<_, _> =
                advice.values().map(|(action, value)| (action.to_string(), json!(value))).collect();
            return io::print(&format!(
                "{}\n",
                json!({"best": best.to_string(), "values": values})
            ));
        }
        let values: String = advice
            .values()
            .map(|(action, value)| format!("{action:10}{}\n", signed(value)))
            .collect();
        io::print(&format!("{values}Best: {best}\n"))
    }
}
