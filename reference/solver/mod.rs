//! Exact values, with no sampling and no infinite deck.
//!
//! `docs/solver.md` gives the method, and the order in which to read the files.

mod advice;
mod analysis;
mod best_table;
mod by_table;
mod dealer;
mod finishes;
mod hands;
mod lanes;
mod level;
mod odds;
mod open_cards;
mod outcomes;
mod perfect;
mod resplit;
mod run_out;
mod solve;
mod stand;
mod stays;
mod table;
mod terms;
mod tree;
mod weight;

pub use advice::Advice;
pub use finishes::Finish;
pub use open_cards::{Fraction, OpenCards};
pub use outcomes::Outcomes;
pub use solve::{Edge, SolveError, Solver};
pub use table::{Code, Row, Table, TableError};
