//! The words of a game: every text that it prints, the replies that it takes, and its reading of
//! the rules.

mod card_names;
mod file;
mod key;
mod reader;
mod reading;
mod soundness;
mod template;

use anyhow::Result;

pub use self::card_names::CardNames;
pub use self::key::{Insurance, Key, Reply};
pub use self::reader::{Read, Reader, Strictness};
pub use self::reading::{Reading, Rounds, TableKind};
pub use self::template::{CardList, Part, Placeholder, Template, Value};
use crate::game::{Action, Rules, Seat};

/// The wording of the challenge's sample, as a file to start from.
pub const DEFAULT: &str = include_str!("default.toml");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    texts: Vec<(Key, Template)>,
    pub cards: CardNames,
    pub reading: Reading,
    pub rounds: Rounds,
    /// Whether the game may end by an error, and print that.
    pub ends_by_error: bool,
}

impl Default for Wording {
    fn default() -> Self {
        let mut wording = Self::blank();
        file::read(DEFAULT, &mut wording).expect("the default is well formed");
        wording
    }
}

impl Wording {
    fn blank() -> Self {
        let (texts, cards, reading, rounds, ends_by_error) = Default::default();
        Self { texts, cards, reading, rounds, ends_by_error }
    }

    /// The default, with the changes that a TOML file makes. They must leave a game under `rules`.
    pub fn read(source: &str, rules: Rules) -> Result<Self> {
        let mut wording = Self::default();
        file::read(source, &mut wording)?;
        wording.check(rules).map(|()| wording)
    }

    pub fn set(&mut self, key: Key, text: Template) {
        match self.texts.iter_mut().find(|it| it.0 == key) {
            Some(old) => old.1 = text,
            None => self.texts.push((key, text)),
        }
    }

    pub fn remove(&mut self, key: Key) {
        self.texts.retain(|it| it.0 != key);
    }

    /// Every text but the replies.
    pub fn printed(&self) -> impl Iterator<Item = &(Key, Template)> {
        self.texts.iter().filter(|(key, _)| !matches!(key, Key::Reply(_)))
    }

    pub fn has(&self, key: Key) -> bool {
        self.texts.iter().any(|it| it.0 == key)
    }

    /// It is empty for a key that the wording lacks.
    pub fn template(&self, key: Key) -> &Template {
        self.texts.iter().find(|it| it.0 == key).map_or(Template::EMPTY, |it| &it.1)
    }

    pub fn reply(&self, reply: Reply) -> &str {
        self.template(Key::Reply(reply)).start()
    }

    pub fn has_the_samples_texts(&self) -> bool {
        Self { reading: Reading::default(), ..self.clone() } == Self::default()
    }

    /// Whether it is a game that a person can play under `rules`, and the judge can follow.
    pub fn check(&self, rules: Rules) -> Result<()> {
        soundness::check(self, self.reading.of(rules))
    }

    /// The first text of a launch that is not empty.
    pub fn first_text(&self) -> &Template {
        let cards = if self.has(Key::Opening) { Key::Opening } else { Key::Card(Seat::Player) };
        let texts = [Key::Greeting, cards, Key::Suggest(Action::Hit)].map(|key| self.template(key));
        texts.into_iter().find(|text| !text.is_empty()).unwrap_or(Template::EMPTY)
    }

    /// Whether only the dealer's last total is shown, and not the cards that make it.
    pub fn hides_dealers_cards(&self) -> bool {
        !self.printed().any(|(key, text)| match key {
            Key::Card(Seat::Dealer) if self.has(Key::Opening) => {
                text.holds(&Placeholder::showing(Seat::Dealer))
            }
            Key::Card(Seat::Dealer) => !text.is_empty(),
            Key::LastCard(Seat::Dealer) | Key::Result { .. } => {
                text.holds(&[Placeholder::DealerHand, Placeholder::DealerDraws])
            }
            _ => false,
        })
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
