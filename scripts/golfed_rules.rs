//! Reads `--rules` for the tools here, which know only the games that entries play.

use anyhow::{Context, Result};
use blackjack::game::RuleSet;
use itertools::Itertools;

pub fn parse_rules(name: &str) -> Result<RuleSet> {
    let set = RuleSet::named(name).filter(|set| RuleSet::GOLFED.contains(set));
    set.with_context(|| format!("the rule sets are {}", RuleSet::GOLFED.iter().join(", ")))
}
