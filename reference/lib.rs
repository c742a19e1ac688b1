//! Blackjack's rules and an exact solver for them.
//!
//! - [`game`] has the cards, the rules and [`game::Round`], the state machine that plays them.
//! - [`solver`] gives the exact expected profit of a move, of a strategy table and of a round. It
//!   also solves the round in which the dealer's cards and the rest of the deck are known.
//!
//! The *upcard* is the dealer's face-up card. A *half* is one of the hands that a split makes.
//!
//! The default feature `cli` builds the `reference` command. The library does not need it.
//!
//! ```
//! use blackjack::game::{Action, Card, Rules, Shoe};
//! use blackjack::solver::Solver;
//!
//! let solver = Solver::new(Rules::CASINO, Shoe::decks(6)?)?;
//! let advice = solver.advise(&[Card::TEN, "6".parse()?], Card::TEN)?;
//!
//! assert_eq!(advice.best(), Action::Hit);
//! assert!((advice.value(Action::Hit).unwrap() + 0.534675562453).abs() < 1e-9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

pub mod game;
pub mod solver;

// These two are public only so that the command, the scripts and the tests can share them.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod harness;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod text;
