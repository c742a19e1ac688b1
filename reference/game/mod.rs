//! The game itself: pure, with no input, output or randomness.

mod action;
mod amount;
mod by_card;
mod card;
mod hand;
mod options;
mod round;
mod rule_set;
mod rules;
mod settle;
mod shoe;
mod words;

pub use action::{Action, Moves};
pub use amount::{Amount, ParseAmountError};
pub(crate) use by_card::ByCard;
pub use card::{Card, ParseCardError};
pub use hand::Hand;
pub use options::RuleError;
pub use round::{Decision, Need, Round, Seat};
pub use rule_set::RuleSet;
#[cfg(feature = "cli")]
pub(crate) use rules::{Aces, Deal, DealerStays};
pub use rules::{DoubleOn, EarlySurrender, Rules};
pub(crate) use settle::insurance_profit;
pub use settle::{Outcome, Settlement};
pub use shoe::{Shoe, ShoeError};
