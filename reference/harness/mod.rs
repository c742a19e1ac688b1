//! Compares a game, recorded or live, with what the reference does on the same cards.

pub mod coverage;
pub mod difference;
mod follower;
#[cfg(unix)]
pub mod judge;
pub mod transcript;
