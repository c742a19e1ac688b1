//! The game itself: pure, with no input, output or randomness.

mod action;
mod amount;
mod card;
mod hand;
mod round;
mod rule_set;
mod rules;
mod shoe;

pub use action::{Action, Moves};
pub use amount::{Amount, ParseAmountError};
pub use card::{Card, ParseCardError};
pub use hand::Hand;
pub use round::{Decision, Need, Outcome, Round, Seat, Settlement};
pub use rule_set::RuleSet;
pub use rules::{RuleError, Rules};
pub use shoe::{Shoe, ShoeError};
