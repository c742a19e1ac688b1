//! Exact values, with no sampling and no infinite deck. `docs/solver.md` gives the method.
//!
//! To read it, go in this order: `weight`, `draws`, `dealer`, `lanes`, `takings`, `tree`,
//! `analysis`, `best_table`. `open_cards` stands on the first five.

mod advice;
mod analysis;
mod best_table;
mod dealer;
mod draws;
mod lanes;
mod open_cards;
mod run_out;
mod table;
mod takings;
mod tree;
mod weight;

pub use advice::Advice;
pub use analysis::{Edge, SolveError, Solver};
pub use open_cards::{Fraction, OpenCards};
pub use table::{Code, Row, Table, TableError};
