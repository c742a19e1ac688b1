use std::io::{BufWriter, IsTerminal, Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::game::Amount;
use blackjack::solver::{Advice, Fraction};
use num_bigint::BigInt;
use num_rational::BigRational;

use super::{Status, io};
use crate::text::cases::{Case, Cases};
use crate::text::numbers::decimal;

/// A larger wager could magnify a float's rounding into the decimals that are printed.
const LARGEST_FLOAT_WAGER: f64 = 100.0;

/// Solve open-cards cases: the best expected profit when the dealer's cards and the deck are known
#[derive(clap::Args)]
#[command(after_help = "\
The input is the number of cases and then, for each: how many cards remain (0 to 48), the wager
if it is not 1, the player's two cards, the dealer's two, and the remaining cards.

Examples:
  echo '1  3  TS 6H  TD 9C  5S 9H KD' | reference solve --fraction --explain
  reference solve cases.in")]
pub struct Solve {
    /// The cases; - is standard input
    #[arg(value_name = "FILE", default_value = io::STDIN)]
    file: PathBuf,
    /// Print exact fractions in lowest terms
    #[arg(long)]
    fraction: bool,
    /// Add the values of staying and hitting, and the best move
    #[arg(long)]
    explain: bool,
    /// What a blackjack wins, as 6:5 or 1.2
    #[arg(long, value_name = "RATIO", default_value = "3:2", allow_negative_numbers = true)]
    blackjack_pays: Amount,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let name = || io::name(&self.file);
        let mut cases = io::open(&self.file).and_then(Cases::open).with_context(name)?;
        // Someone who types the cases should see each answer at once.
        let capacity = if stdout().is_terminal() { 0 } else { 1 << 16 };
        let mut out = BufWriter::with_capacity(capacity, stdout().lock());
        while let Some(case) = cases.read().with_context(name)? {
            writeln!(out, "{}", self.answer(&case)).context(io::CANNOT_PRINT)?;
        }
        out.flush().context(io::CANNOT_PRINT)?;
        Ok(Status::Fine)
    }

    fn answer(&self, case: &Case) -> String {
        let cards = case.cards.with_blackjack_paying(self.blackjack_pays);
        let wager = case.wager.to_f64();
        if self.fraction {
            self.line(&cards.solve_exactly(), |value| staked(value, case.wager).to_string())
        } else if self.explain || wager > LARGEST_FLOAT_WAGER {
            // Exact values also keep rounding from choosing between equal moves.
            self.line(&cards.solve_exactly(), |value| {
                decimal(*value.numer() as f64 / *value.denom() as f64 * wager)
            })
        } else {
            self.line(&cards.solve(), |value| decimal(value * wager))
        }
    }

    fn line<V: Copy + PartialOrd>(&self, advice: &Advice<V>, show: impl Fn(V) -> String) -> String {
        let mut line = show(advice.best_value());
        if self.explain {
            line.extend(
                advice.values().map(|(action, value)| format!(" {action}={}", show(value))),
            );
            line += &format!(" best={}", advice.best());
        }
        line
    }
}

fn staked(value: Fraction, wager: Amount) -> BigRational {
    let (numerator, denominator) = wager.fraction();
    BigRational::new(
        BigInt::from(*value.numer()) * numerator,
        BigInt::from(*value.denom()) * denominator,
    )
}
