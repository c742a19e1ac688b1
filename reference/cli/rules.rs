//! The flags that choose the rules and the shoe.

use anyhow::{Context, Result};
use blackjack::game::{
    Action, Amount, Card, DoubleOn, EarlySurrender, RuleError, RuleSet, Rules, Shoe,
};
use blackjack::solver::{SolveError, Solver};
use clap::{Args, ValueEnum};
use serde_json::{Value, json};

use blackjack::text::cards::{self, Cards};
use blackjack::text::game::Game;
use blackjack::text::game_flags::{GameFlags, rule_set};
use blackjack::text::numbers::counted;
use blackjack::text::shoe;

#[derive(Args, Clone)]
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
    #[arg(long = "no-double-after-split", visible_alias = "no-das", help_heading = SPLITS)]
    no_das: bool,
    /// A split hand may double, which is the default
    #[arg(long, conflicts_with = "no_das", help_heading = SPLITS)]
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

type Change<'a> = &'a dyn Fn(Rules) -> Result<Rules, RuleError>;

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

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        let double_on = match self.double {
            Some(Double::NineToEleven) => DoubleOn::NineToEleven,
            Some(Double::TenOrEleven) => DoubleOn::TenOrEleven,
            _ => DoubleOn::Any,
        };
        let early = match self.early_surrender {
            Some(Early::Ten) => EarlySurrender::Ten,
            _ => EarlySurrender::All,
        };
        let hands = self.max_hands.unwrap_or_default();
        // A flag that names a default changes nothing, and fits wherever its opposite would.
        let changes: [(&str, bool, Change); _] = [
            ("--hit-soft-17", self.hit_soft_17, &Rules::with_hit_soft_17),
            ("--s17", self.s17, &|it| it.with_hit_soft_17().and(Ok(it))),
            ("--double", self.double.is_some(), &|it| it.with_double_on(double_on)),
            ("--no-double-after-split", self.no_das, &Rules::with_no_double_after_split),
            ("--das", self.das, &|it| it.with_no_double_after_split().and(Ok(it))),
            ("--max-hands", self.max_hands.is_some(), &|it| it.with_max_hands(hands)),
            ("--resplit-aces", self.resplit_aces, &Rules::with_resplit_aces),
            ("--hit-split-aces", self.hit_split_aces, &Rules::with_hit_split_aces),
            ("--no-hole-card", self.no_hole_card, &Rules::with_no_hole_card),
            ("--early-surrender", self.early_surrender.is_some(), &|it| {
                it.with_early_surrender(early)
            }),
            ("--surrender", self.surrender, &Rules::with_surrender),
            ("--insurance", self.insurance, &Rules::with_insurance),
        ];
        let mut rules = self.set.rules();
        for (flag, _, change) in changes.into_iter().filter(|&(_, is_given, _)| is_given) {
            rules = change(rules).map_err(|error| self.clash(flag, error))?;
        }
        Ok(self.blackjack_pays.map_or(rules, |amount| rules.with_blackjack_paying(amount)))
    }

    fn clash(&self, flag: &str, error: RuleError) -> anyhow::Error {
        let (other, tip) = match error {
            RuleError::NoPeekToSurrenderAfter => ("--no-hole-card".into(), "Use --early-surrender"),
            RuleError::ResplitNeedsMoreHands => ("--max-hands 2".into(), "Add --max-hands 4"),
            _ => (format!("--rules {}", self.set), "Use --rules casino"),
        };
        anyhow::anyhow!("{flag} does not go with {other}: {error}. {tip}")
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
        Solver::new(self.rules()?, self.shoe()?).context(self.shoe_flag())
    }

    pub fn game(&self, flags: &GameFlags) -> Result<Game> {
        let game = flags.game(self.rules()?, self.shoe()?);
        game.map_err(
            |error| if error.is::<SolveError>() { error.context(self.shoe_flag()) } else { error },
        )
    }

    /// The flag to blame for a shoe that is too small.
    fn shoe_flag(&self) -> &'static str {
        if self.seen.is_empty() { "--shoe" } else { "--seen" }
    }

    /// Such as `casino rules, 6 decks, dealer stays on soft 17, …`.
    pub fn describe(&self) -> Result<String> {
        let mut shoe = match self.shoe {
            Some(shoe) => format!("a shoe of {} cards", shoe.size()),
            None => counted(self.decks.into(), "deck"),
        };
        if !self.seen.is_empty() {
            shoe += &format!(" less {} seen", counted(self.seen().len() as u64, "card"));
        }
        Ok(format!("{} rules, {shoe}, {}", self.set, self.rules()?))
    }

    /// Adds to a result the `rules` that it was worked out for, and the `shoe` from aces to tens.
    /// An option that the rule set lacks is null.
    pub fn with_rules_and_shoe(&self, mut result: Value, rules: Rules, shoe: Shoe) -> Value {
        let (splits, is_casino) = (rules.allow(Action::Split), self.set == RuleSet::Casino);
        result["rules"] = json!({
            "name": self.set.name(),
            "hit_soft_17": (self.set != RuleSet::Literal).then_some(self.hit_soft_17),
            "blackjack_pays": rules.blackjack_pays().to_string(),
            "double": splits.then(|| name(self.double.unwrap_or(Double::Any))),
            "double_after_split": splits.then_some(!self.no_das),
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

    /// These flags with each single change of rule that casinos differ by. Some change nothing, and
    /// some do not go with the rest.
    pub fn variations(&self) -> Vec<(String, Self)> {
        let mut all = Vec::new();
        let mut vary = |words: &str, change: &dyn Fn(&mut Self)| {
            let mut flags = Self { s17: false, das: false, ..self.clone() };
            change(&mut flags);
            all.push((words.to_owned(), flags));
        };
        for decks in [1, 2, 4, 6, 8] {
            vary(&counted(decks.into(), "deck"), &|it| (it.decks, it.shoe) = (decks, None));
        }
        vary("dealer hits soft 17", &|it| it.hit_soft_17 = true);
        vary("dealer stays on soft 17", &|it| it.hit_soft_17 = false);
        for pays in ["2:1", "3:2", "7:5", "6:5", "1:1"] {
            vary(&format!("blackjack pays {pays}"), &|it| it.blackjack_pays = pays.parse().ok());
        }
        vary("double on any two", &|it| it.double = None);
        vary("double on 9-11", &|it| it.double = Some(Double::NineToEleven));
        vary("double on 10-11", &|it| it.double = Some(Double::TenOrEleven));
        vary("double after split", &|it| it.no_das = false);
        vary("no double after split", &|it| it.no_das = true);
        for hands in 2..=Rules::MOST_HANDS {
            let change = |it: &mut Self| {
                (it.max_hands, it.resplit_aces) = (Some(hands), it.resplit_aces && hands > 2)
            };
            vary(&format!("split to {hands} hands"), &change);
        }
        vary("resplit aces", &|it| it.resplit_aces = true);
        vary("no resplit of aces", &|it| it.resplit_aces = false);
        vary("hit split aces", &|it| it.hit_split_aces = true);
        vary("one card to a split ace", &|it| it.hit_split_aces = false);
        vary("late surrender", &|it| (it.surrender, it.early_surrender) = (true, None));
        vary("early surrender, not against an ace", &|it| it.early_surrender = Some(Early::Ten));
        vary("early surrender", &|it| it.early_surrender = Some(Early::All));
        vary("no surrender", &|it| (it.surrender, it.early_surrender) = (false, None));
        vary("no hole card", &|it| it.no_hole_card = true);
        vary("a hole card", &|it| it.no_hole_card = false);
        all
    }

    /// What follows the rules in a title. The default ones are not those that a casino player has
    /// in mind.
    pub fn casino_tip(&self) -> &'static str {
        if self.set == RuleSet::Standard { ". For a casino's game, add --rules casino" } else { "" }
    }

    /// What to call the table that the solver gives.
    pub fn table_kind(&self) -> &'static str {
        if self.set == RuleSet::Literal { "suggested" } else { "best" }
    }
}
