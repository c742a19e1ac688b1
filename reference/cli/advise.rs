use anyhow::{Context, Result, ensure};
use blackjack::game::{Action, Card};
use serde_json::{Map, json};

use super::rules::RuleFlags;
use super::{Status, io};
use blackjack::text::cards::{self, Cards};
use blackjack::text::numbers::{decimal, signed};
use blackjack::text::wrap::wrapped;

/// Give the exact expected profit of every legal move, and the best
#[derive(clap::Args)]
#[command(after_help = "\
Write cards as you like: 10,6 or T6 or 'KS 6H'. An ace is A or 11.

Values are for a stake of 1, with perfect play afterwards. Under the casino rules they assume that \
the dealer has checked for blackjack and has none, unless there is no hole card or the hand may \
still surrender early. With --insurance, two cards against an ace get that bet's value too.

Examples:
  reference advise --hand T6 --dealer T
  reference advise --rules casino --split --hand 8,3 --dealer 6
  reference advise --rules casino --insurance --hand TT --dealer A --seen 56")]
pub struct Advise {
    /// The player's cards
    #[arg(long, value_name = "CARDS", required = true, num_args = 1.., value_parser = cards::read)]
    hand: Vec<Cards>,
    /// The dealer's face-up card
    #[arg(long, value_name = "CARD", value_parser = cards::read_one)]
    dealer: Card,
    /// The hand came from a split, and its first card is that of the pair
    #[arg(long)]
    split: bool,
    /// Add the dealer's chance of each finish, if the hand stays
    #[arg(long)]
    dealer_odds: bool,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Advise {
    pub fn run(self) -> Result<Status> {
        let (rules, solver) = (self.rules.rules()?, self.rules.solver()?);
        let (hand, set) = (Cards::join(&self.hand), self.rules.set);
        ensure!(
            !self.split || rules.allow(Action::Split),
            "--split does not go with --rules {set}: these rules have no splits"
        );
        let advice = match self.split {
            true => solver.advise_half(&hand, self.dealer),
            false => solver.advise(&hand, self.dealer),
        };
        let advice = advice.with_context(|| self.what_was_asked())?;
        let insurance =
            solver.insurance(&hand).ok().filter(|_| self.dealer == Card::ACE && !self.split);
        let dealer = self
            .dealer_odds
            .then(|| solver.dealer_odds(&hand, self.split, self.dealer))
            .transpose()?;
        let best = advice.best();
        if self.json {
            let values: Map<_, _> =
                advice.values().map(|(action, value)| (action.to_string(), json!(value))).collect();
            let mut result = json!({"best": best.to_string(), "values": values});
            if let Some(value) = insurance {
                result["insurance"] = json!({"value": value, "take": value > 0.0});
            }
            if let Some(dealer) = dealer {
                result["dealer"] =
                    dealer.iter().map(|(finish, chance)| (finish.to_string(), *chance)).collect();
            }
            return io::print_json(&self.rules.with_rules_and_shoe(
                result,
                rules,
                self.rules.shoe()?,
            ));
        }
        let mut text = String::new();
        match self.assumptions(&hand)? {
            line if io::is_terminal() => text = wrapped(&line) + "\n",
            line => io::note(&line),
        }
        text.extend(
            advice.values().map(|(action, value)| format!("{action:10}{}\n", signed(value, 12))),
        );
        text += &format!("Best: {best}\n");
        text.extend(insurance.map(|value| {
            format!(
                "Insurance: {}, so {} it\n",
                signed(value, 12),
                if value > 0.0 { "take" } else { "decline" }
            )
        }));
        if let Some(dealer) = dealer {
            text += "\nThe dealer's chance of each finish, if you stay:\n";
            text.extend(dealer.map(|(finish, chance)| format!("{finish:11}{}\n", decimal(chance))));
        }
        io::print(&text)
    }

    fn what_was_asked(&self) -> String {
        let tip = match Cards::join(&self.hand)[..] {
            [Card::ACE] => " (11 is read as one ace: for a total of 11 give its cards, as in 6,5)",
            [_] => " (a number is read as one card: for a total give its cards, as in 5,4)",
            _ => "",
        };
        format!("--hand against --dealer{tip}")
    }

    fn assumptions(&self, hand: &[Card]) -> Result<String> {
        let (hand, dealer) = (cards::show(hand), cards::show(&[self.dealer]));
        Ok(format!(
            "{hand} against {dealer}: {}{}.",
            self.rules.describe()?,
            self.rules.casino_tip()
        ))
    }
}
