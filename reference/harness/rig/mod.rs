//! Runs an unchanged Rust entry on scripted cards. The tests and the golfing scripts share it.
//!
//! The entry is compiled against a stand-in for `rand` (`fake_rand`), and run by `runner`. A census
//! finds the card that each random number gives (`census`). After that, `dealing` can give it any
//! game (`script`), and compare all that it prints with the reference's text.

mod census;
mod dealing;
#[expect(dead_code, reason = "the rig compiles it apart")]
mod fake_rand;
mod runner;
mod script;

use std::fmt;

pub use self::census::Census;
pub use self::dealing::Numbered;
pub use self::runner::Rig;
pub use self::script::Script;

/// Why a scripted game did not pass.
#[derive(Debug)]
pub enum NoPass {
    /// What the entry did, on numbers that the real `rand` could have given it.
    Wrong(String),
    /// How its chances differ from those of five decks.
    Unfair(String),
    /// Why the rig cannot tell. The entry may well be right.
    Unscriptable(String),
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for NoPass {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl fmt::Display for NoPass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong(report) | Self::Unscriptable(report) => f.write_str(report),
            Self::Unfair(report) => write!(f, "unfair shoe: {report}"),
            Self::Error(error) => write!(f, "{error:#}"),
        }
    }
}
