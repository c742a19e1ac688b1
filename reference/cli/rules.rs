//! The flags that choose the rules and the shoe.

use anyhow::{Context, Result, anyhow};
use blackjack::game::{Amount, Card, RuleSet, Rules, Shoe};
use blackjack::solver::Solver;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::text::numbers::counted;

/// Reads the name of one of `sets`.
pub fn rule_set(sets: &'static [RuleSet]) -> impl TypedValueParser<Value = RuleSet> {
    let with_help = |&set: &RuleSet| {
        PossibleValue::new(set.name()).help(match set {
            RuleSet::Standard => "Stay or hit. An ace is 1 or 11, and the dealer stays on 17",
            RuleSet::Literal => "Stay or hit. An ace is always 11, and the dealer stays on 18",
            RuleSet::Extra => "As standard, with double and split",
            _ => "Two cards each, a hole card, and 3:2 for a blackjack",
        })
    };
    let names = PossibleValuesParser::new(sets.iter().map(with_help));
    names.try_map(|name| RuleSet::named(&name).ok_or("no such rule set"))
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The rule set
    #[arg(long, value_name = "R", default_value = "standard", value_parser = rule_set(RuleSet::ALL))]
    rules: RuleSet,
    /// Decks in the shoe, from 1 to 1000
    #[arg(long, value_name = "N", default_value = "5", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(Shoe::MOST_DECKS)))]
    decks: u32,
    /// The shoe as ten counts, from aces to tens: at most 52000 cards
    #[arg(long, value_name = "COUNTS", conflicts_with = "decks", value_parser = parse_shoe)]
    shoe: Option<Shoe>,
    /// The dealer draws to a soft 17 (not under literal)
    #[arg(long = "hit-soft-17")]
    hit_soft_17: bool,
    /// What a blackjack wins, as 6:5 or 1.2 [default: 3:2 under casino, else 1]
    #[arg(long, value_name = "RATIO", allow_negative_numbers = true)]
    blackjack_pays: Option<Amount>,
    /// A half of a split may not double (extra and casino)
    #[arg(long)]
    no_double_after_split: bool,
    /// The first two cards may give up half the stake, after the peek (casino)
    #[arg(long)]
    surrender: bool,
}

fn parse_shoe(text: &str) -> Result<Shoe> {
    let count = |count: &str| count.trim().parse().map_err(|_| anyhow!("{count:?} is not a count"));
    let counts: Vec<u32> = text.split(',').map(count).collect::<Result<_>>()?;
    let counts = counts.try_into().map_err(|counts: Vec<u32>| {
        anyhow!("give ten counts, from aces to tens, not {}", counts.len())
    })?;
    Ok(Shoe::from_counts(counts)?)
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        let mut rules = self.rules.rules();
        let misfit = |flag| format!("{flag} does not go with --rules {}", self.rules);
        if self.hit_soft_17 {
            rules = rules.with_hit_soft_17().with_context(|| misfit("--hit-soft-17"))?;
        }
        if self.no_double_after_split {
            let changed = rules.with_no_double_after_split();
            rules = changed.with_context(|| misfit("--no-double-after-split"))?;
        }
        if self.surrender {
            rules = rules.with_surrender().with_context(|| misfit("--surrender"))?;
        }
        Ok(self.blackjack_pays.map_or(rules, |amount| rules.with_blackjack_paying(amount)))
    }

    /// The solver for the shoe less the cards `seen`.
    pub fn solver(&self, seen: &[Card]) -> Result<Solver> {
        let shoe = self.shoe.map_or_else(|| Shoe::decks(self.decks), Ok)?;
        let shoe = shoe.without(seen).context("--seen")?;
        Solver::new(self.rules()?, shoe).context(if seen.is_empty() { "--shoe" } else { "--seen" })
    }

    /// Such as `casino rules, 6 decks, surrender`.
    pub fn describe(&self) -> String {
        let shoe = match self.shoe {
            Some(shoe) => format!("a shoe of {} cards", shoe.size()),
            None => counted(self.decks.into(), "deck"),
        };
        let mut parts = vec![format!("{} rules", self.rules), shoe];
        let flags = [
            (self.hit_soft_17, "hit soft 17"),
            (self.no_double_after_split, "no double after split"),
            (self.surrender, "surrender"),
        ];
        parts.extend(flags.iter().filter(|(given, _)| *given).map(|(_, words)| words.to_string()));
        let pays = self.blackjack_pays.map(Amount::fraction);
        parts.extend(pays.map(|(won, staked)| format!("blackjack pays {won}:{staked}")));
        parts.join(", ")
    }

    pub fn borrows_table(&self) -> bool {
        self.rules == RuleSet::Literal
    }
}
