use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::game::Amount;
use blackjack::solver::{Advice, Fraction};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde_json::{Map, Value, json};

use super::{Status, io};
use blackjack::text::cases::{Case, Cases};
use blackjack::text::numbers::{decimal, exact_decimal};

/// A bound on how far rounding can take a float from the exact value of a wager of 1.
const MOST_ROUNDING: f64 = 1e-14;

/// Give the best expected profit when the dealer's cards and the rest of the deck are known
#[derive(clap::Args)]
#[command(after_help = "\
The input is the number of cases and then, for each: how many cards remain (0 to 48), the wager \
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
    /// Print a line of JSON for each case, with all that --fraction and --explain give
    #[arg(long)]
    json: bool,
    /// What a blackjack wins, as 6:5 or 1.2
    #[arg(long, value_name = "RATIO", default_value = "3:2", allow_negative_numbers = true)]
    blackjack_pays: Amount,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let name = || io::name(&self.file);
        let mut cases = io::open(&self.file).and_then(Cases::open).with_context(name)?;
        // Someone who types the cases should see each answer at once.
        let capacity = if io::is_terminal() { 0 } else { 1 << 16 };
        let mut out = BufWriter::with_capacity(capacity, stdout().lock());
        while let Some(case) = cases.read().with_context(name)? {
            writeln!(out, "{}", self.answer(&case)).context(io::CANNOT_PRINT)?;
        }
        out.flush().context(io::CANNOT_PRINT)?;
        Ok(Status::Fine)
    }

    fn answer(&self, case: &Case) -> String {
        let cards = case.cards.with_blackjack_paying(self.blackjack_pays);
        let exactly = |value| staked(value, case.wager);
        if self.json {
            return json(&cards.solve_exactly(), exactly).to_string();
        } else if self.fraction {
            return self.line(&cards.solve_exactly(), |value| exactly(value).to_string());
        }
        // A float is faster, and will do unless its rounding could reach the last digit. To name
        // the best move takes exact values, so that rounding cannot choose between equal ones.
        let by_float = (!self.explain).then(|| cards.solve().best_value()).and_then(|value| {
            let error = MOST_ROUNDING * value.abs().max(1.0);
            let [least, most] =
                [value - error, value + error].map(|it| decimal(it * case.wager.to_f64()));
            (least == most).then_some(least)
        });
        by_float.unwrap_or_else(|| {
            self.line(&cards.solve_exactly(), |value| exact_decimal(&exactly(value)))
        })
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

fn json(advice: &Advice<Fraction>, exactly: impl Fn(Fraction) -> BigRational) -> Value {
    let float = |value| json!(exactly(value).to_f64());
    let values: Map<_, _> =
        advice.values().map(|(action, value)| (action.to_string(), float(value))).collect();
    json!({
        "value": float(advice.best_value()),
        "fraction": exactly(advice.best_value()).to_string(),
        "best": advice.best().to_string(),
        "values": values,
    })
}

fn staked(value: Fraction, wager: Amount) -> BigRational {
    let (numerator, denominator) = wager.fraction();
    BigRational::new(
        BigInt::from(*value.numer()) * numerator,
        BigInt::from(*value.denom()) * denominator,
    )
}
