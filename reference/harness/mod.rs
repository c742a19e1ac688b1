//! Compares a game, recorded or live, with what the reference does on the same cards.

pub mod coverage;
pub mod decisions;
pub mod difference;
#[cfg(unix)]
pub mod entry;
pub mod follower;
#[cfg(unix)]
pub mod judge;
#[cfg(unix)]
pub mod launch;
#[cfg(unix)]
mod learn;
pub mod other_rules;
pub mod output_file;
mod own_lines;
#[cfg(unix)]
mod read;
#[cfg(unix)]
pub mod rig;
#[cfg(unix)]
pub mod session;
pub mod transcript;
