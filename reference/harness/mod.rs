//! Compares a game, recorded or live, with what the reference does on the same cards.

pub mod coverage;
pub mod cursor;
mod decisions;
pub mod difference;
#[cfg(unix)]
pub mod entry;
pub mod follower;
#[cfg(unix)]
pub mod judge;
mod own_lines;
pub mod transcript;
