//! The flags that choose the rules and the shoe.

use anyhow::{Context, Result};
use blackjack::game::{
    Action, Amount, Card, DoubleOn, EarlySurrender, RuleError, RuleSet, Rules, Shoe,
};
use blackjack::solver::Solver;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use crate::text::cards::{self, Cards};
use crate::text::numbers::counted;
use crate::text::shoe;

/// Reads the name of one of `sets`.
pub fn rule_set(sets: &'static [RuleSet]) -> impl TypedValueParser<Value = RuleSet> {
    let with_help = |&set: &RuleSet| {
        PossibleValue::new(set.name()).help(match set {
            RuleSet::Standard => "Stay or hit. An ace is 1 or 11, and the dealer stays on 17",
            RuleSet::Literal => "Stay or hit. An ace is always 11, and the dealer stays on 18",
            RuleSet::Extra => "As standard, with double and split",
            _ => "As in a casino: two cards each, a hole card, and 3:2 for a blackjack",
        })
    };
    let names = PossibleValuesParser::new(sets.iter().map(with_help));
    names.try_map(|name| RuleSet::named(&name).ok_or("no such rule set"))
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// The rule set
    #[arg(long = "rules", value_name = "R", default_value = "standard",
        value_parser = rule_set(RuleSet::ALL))]
    pub set: RuleSet,
    /// Decks in the shoe, from 1 to 1000
    #[arg(long, value_name = "N", default_value = "5", allow_negative_numbers = true,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(Shoe::MOST_DECKS)))]
    decks: u32,
    /// The shoe as ten counts, from aces to tens: at most 52000 cards
    #[arg(long, value_name = "COUNTS", conflicts_with = "decks", value_parser = shoe::read)]
    shoe: Option<Shoe>,
    /// Cards to take out of the shoe, such as those already played
    #[arg(long, value_name = "CARDS", value_parser = cards::read)]
    seen: Vec<Cards>,
    /// The dealer draws to a soft 17 (not under literal)
    #[arg(long = "hit-soft-17", visible_alias = "h17")]
    hit_soft_17: bool,
    /// The dealer stays on a soft 17, which is the default
    #[arg(long, conflicts_with = "hit_soft_17")]
    s17: bool,
    /// What a blackjack wins, as 6:5 or 1.2 [default: 3:2 under casino, else 1]
    #[arg(long, value_name = "RATIO", allow_negative_numbers = true)]
    blackjack_pays: Option<Amount>,

    /// Which two cards may double: any, or only these hard totals [default: any]
    #[arg(long, value_name = "HANDS", help_heading = SPLITS)]
    double: Option<Double>,
    /// A split hand may not double
    #[arg(long, visible_alias = "no-das", help_heading = SPLITS)]
    no_double_after_split: bool,
    /// A split hand may double, which is the default
    #[arg(long, conflicts_with = "no_double_after_split", help_heading = SPLITS)]
    das: bool,
    /// The most hands that splitting may make: 2, 3 or 4 [default: 2]
    #[arg(long, value_name = "N", allow_negative_numbers = true, help_heading = SPLITS,
        value_parser = clap::value_parser!(u8).range(2..=i64::from(Rules::MOST_HANDS)))]
    max_hands: Option<u8>,
    /// Aces may split again too (needs --max-hands 3 or 4)
    #[arg(long, visible_alias = "rsa", help_heading = SPLITS)]
    resplit_aces: bool,

    /// A split ace may hit, though not double. Otherwise it gets one card
    #[arg(long, help_heading = CASINO)]
    hit_split_aces: bool,
    /// The dealer's second card comes last, and a blackjack then takes every stake
    #[arg(long, visible_alias = "enhc", help_heading = CASINO)]
    no_hole_card: bool,
    /// The first two cards may give up half the stake, once the dealer has checked for blackjack
    #[arg(long, visible_alias = "ls", help_heading = CASINO)]
    surrender: bool,
    /// The same before that check: against all cards, or (ten) against all but an ace
    #[arg(long, value_name = "AGAINST", help_heading = CASINO)]
    early_surrender: Option<Early>,
    /// Against an ace, half the stake may be bet on the dealer's blackjack, at 2:1
    #[arg(long, help_heading = CASINO)]
    insurance: bool,
}

const SPLITS: &str = "Rules for extra and casino";
const CASINO: &str = "Rules for casino";

#[derive(Clone, Copy, ValueEnum)]
enum Double {
    Any,
    #[value(name = "9-11")]
    NineToEleven,
    #[value(name = "10-11")]
    TenOrEleven,
}

#[derive(Clone, Copy, ValueEnum)]
enum Early {
    All,
    Ten,
}

fn name(value: impl ValueEnum) -> String {
    value.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
}

/// A flag that was given.
struct Change {
    flag: &'static str,
    /// What a title calls it.
    words: String,
    apply: Box<dyn Fn(Rules) -> Result<Rules, RuleError>>,
}

impl RuleFlags {
    fn changes(&self) -> Vec<Change> {
        fn change(
            flag: &'static str,
            words: &str,
            apply: impl Fn(Rules) -> Result<Rules, RuleError> + 'static,
        ) -> Change {
            Change { flag, words: words.to_owned(), apply: Box::new(apply) }
        }
        let switch = |is_given: bool, flag, words, apply: fn(Rules) -> _| {
            is_given.then(|| change(flag, words, apply))
        };
        let changes = [
            switch(self.hit_soft_17, "--hit-soft-17", "hit soft 17", Rules::with_hit_soft_17),
            // A flag that names the default fits wherever its opposite would.
            switch(self.s17, "--s17", "stay on soft 17", |it| it.with_hit_soft_17().and(Ok(it))),
            self.double.map(|on| {
                let words = format!("double on {}", name(on));
                change("--double", &words, move |rules| {
                    rules.with_double_on(match on {
                        Double::Any => DoubleOn::Any,
                        Double::NineToEleven => DoubleOn::NineToEleven,
                        Double::TenOrEleven => DoubleOn::TenOrEleven,
                    })
                })
            }),
            switch(
                self.no_double_after_split,
                "--no-double-after-split",
                "no double after split",
                Rules::with_no_double_after_split,
            ),
            switch(self.das, "--das", "double after split", |it| {
                it.with_no_double_after_split().and(Ok(it))
            }),
            self.max_hands.map(|most| {
                change("--max-hands", &format!("split to {most} hands"), move |it| {
                    it.with_max_hands(most)
                })
            }),
            switch(self.resplit_aces, "--resplit-aces", "resplit aces", Rules::with_resplit_aces),
            switch(
                self.hit_split_aces,
                "--hit-split-aces",
                "hit split aces",
                Rules::with_hit_split_aces,
            ),
            switch(self.no_hole_card, "--no-hole-card", "no hole card", Rules::with_no_hole_card),
            self.early_surrender.map(|early| {
                let (words, against) = match early {
                    Early::All => ("early surrender", EarlySurrender::All),
                    Early::Ten => ("early surrender except against an ace", EarlySurrender::Ten),
                };
                change("--early-surrender", words, move |it| it.with_early_surrender(against))
            }),
            switch(self.surrender, "--surrender", "surrender", Rules::with_surrender),
            switch(self.insurance, "--insurance", "insurance", Rules::with_insurance),
            self.blackjack_pays.map(|amount| {
                let words = format!("blackjack pays {}", ratio(amount));
                change("--blackjack-pays", &words, move |it| Ok(it.with_blackjack_paying(amount)))
            }),
        ];
        changes.into_iter().flatten().collect()
    }

    pub fn rules(&self) -> Result<Rules> {
        self.changes().into_iter().try_fold(
            self.set.rules(),
            |rules, Change { flag, apply, .. }| {
                apply(rules).map_err(|error| {
                    let (other, tip) = match error {
                        RuleError::NoPeekToSurrenderAfter => {
                            ("--no-hole-card".to_owned(), ". Use --early-surrender")
                        }
                        RuleError::ResplitNeedsMoreHands => {
                            ("--max-hands 2".to_owned(), ". Add --max-hands 4")
                        }
                        _ => (format!("--rules {}", self.set), ". Use --rules casino"),
                    };
                    anyhow::anyhow!("{flag} does not go with {other}: {error}{tip}")
                })
            },
        )
    }

    pub fn shoe(&self) -> Result<Shoe> {
        self.less_seen(self.shoe.map_or_else(|| Shoe::decks(self.decks), Ok)?)
    }

    pub fn less_seen(&self, shoe: Shoe) -> Result<Shoe> {
        shoe.without(&self.seen()).context("--seen")
    }

    fn seen(&self) -> Vec<Card> {
        Cards::join(&self.seen)
    }

    pub fn solver(&self) -> Result<Solver> {
        let flag = if self.seen.is_empty() { "--shoe" } else { "--seen" };
        Solver::new(self.rules()?, self.shoe()?).context(flag)
    }

    /// Such as `casino rules, 6 decks, surrender`.
    pub fn describe(&self) -> String {
        let mut shoe = match self.shoe {
            Some(shoe) => format!("a shoe of {} cards", shoe.size()),
            None => counted(self.decks.into(), "deck"),
        };
        if !self.seen.is_empty() {
            shoe += &format!(" less {} seen", counted(self.seen().len() as u64, "card"));
        }
        let changes = self.changes().into_iter().map(|change| change.words);
        [format!("{} rules", self.set), shoe]
            .into_iter()
            .chain(changes)
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Adds to a result the `rules` that it was worked out for, and the `shoe` from aces to tens.
    /// An option that the rule set lacks is null.
    pub fn with_rules_and_shoe(&self, mut result: Value, rules: Rules, shoe: Shoe) -> Value {
        let (splits, is_casino) = (rules.allow(Action::Split), self.set == RuleSet::Casino);
        result["rules"] = json!({
            "name": self.set.name(),
            "hit_soft_17": (self.set != RuleSet::Literal).then_some(self.hit_soft_17),
            "blackjack_pays": ratio(rules.blackjack_pays()),
            "double": splits.then(|| name(self.double.unwrap_or(Double::Any))),
            "double_after_split": splits.then_some(!self.no_double_after_split),
            "max_hands": splits.then_some(rules.max_hands()),
            "resplit_aces": splits.then_some(self.resplit_aces),
            "hit_split_aces": splits.then_some(self.hit_split_aces || !is_casino),
            "hole_card": rules.dealer_peeks(),
            "surrender": self.surrender,
            "early_surrender": self.early_surrender.map(name),
            "insurance": self.insurance,
        });
        result["shoe"] = json!(shoe::counts(shoe));
        result
    }

    /// What to call the table that the solver gives.
    pub fn table_kind(&self) -> &'static str {
        if self.set == RuleSet::Literal { "suggested" } else { "best" }
    }
}

fn ratio(amount: Amount) -> String {
    let (won, staked) = amount.fraction();
    format!("{won}:{staked}")
}
