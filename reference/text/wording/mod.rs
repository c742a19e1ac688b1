//! The words of the game: every text that it prints, and the replies that it takes.

mod file;
mod key;
mod soundness;
mod template;

use std::collections::HashMap;

use anyhow::Result;
use blackjack::game::{Action, Moves, Rules};

pub use self::key::{Insurance, Key, Reply};
pub use self::template::{Numbers, Template};

/// The default wording, as a file to start from.
pub const DEFAULT: &str = include_str!("default.toml");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording(HashMap<Key, Template>);

impl Default for Wording {
    fn default() -> Self {
        Self(file::read(DEFAULT).expect("the default is well formed").into_iter().collect())
    }
}

impl Wording {
    /// The default, with the changes that a TOML file makes. They must leave a game under `rules`.
    pub fn read(source: &str, rules: Rules) -> Result<Self> {
        let mut wording = Self::default();
        wording.0.extend(file::read(source)?);
        soundness::check(&wording, rules)?;
        Ok(wording)
    }

    pub fn template(&self, key: Key) -> &Template {
        &self.0[&key]
    }

    /// The text of a key that has no placeholders.
    pub fn text(&self, key: Key) -> &str {
        self.template(key).opening()
    }

    pub fn menu(&self, moves: Moves) -> String {
        moves.iter().map(|action| self.text(Key::Menu(action))).collect()
    }

    pub fn reply(&self, reply: Reply) -> &str {
        self.text(Key::Reply(reply))
    }

    /// Which of `legal` a person means by `typed`. Failing the wording's own reply, it takes that
    /// reply in another letter case, and then a whole word.
    pub fn understand(&self, typed: &str, legal: &[Reply]) -> Option<Reply> {
        // A script of replies may open with a byte-order mark.
        let typed = typed.trim_start_matches('\u{feff}').trim();
        let find = |means: &dyn Fn(Reply) -> bool| legal.iter().copied().find(|&it| means(it));
        let is = |word: &str| word.to_lowercase() == typed.to_lowercase();
        find(&|reply| self.reply(reply).trim() == typed)
            .or_else(|| find(&|reply| is(self.reply(reply).trim())))
            .or_else(|| find(&|reply| is(&reply.to_string())))
            .or_else(|| find(&|reply| reply == Reply::Move(Action::Stay) && is("stand")))
    }
}
