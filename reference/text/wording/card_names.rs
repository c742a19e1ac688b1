//! How a game writes its cards.

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::game::Card;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardNames {
    /// A value may have several. The reference prints the first.
    pub names: Vec<(Card, String)>,
    /// One of them follows each name, if there are any.
    pub suits: Vec<String>,
    /// What stands between the cards of a hand.
    pub separator: String,
}

impl Default for CardNames {
    fn default() -> Self {
        let names = Card::ALL.map(|card| (card, card.to_string())).into();
        Self { names, suits: Vec::new(), separator: " ".to_owned() }
    }
}

impl CardNames {
    /// Takes a list such as `2 3 4 5 6 7 8 9 10/J/Q/K A`.
    pub fn set_names(&mut self, list: &str) -> Result<()> {
        let values: [&str; 10] = (list.split_whitespace().collect_array()).context(
            "give ten names, from the two to the ace, with / between those of one value",
        )?;
        let named = Card::ALL.into_iter().zip(values);
        self.names =
            named.flat_map(|(card, it)| it.split('/').map(move |it| (card, it.into()))).collect();
        let are_distinct = self.names.iter().map(|it| &it.1[..]).chain([""]).all_unique();
        are_distinct.then_some(()).context("a name is empty, or is given twice")
    }

    pub fn names_as_list(&self) -> String {
        Card::ALL.map(|card| self.names_of(card).join("/")).join(" ")
    }

    pub fn names_of(&self, card: Card) -> impl Iterator<Item = &str> {
        self.names.iter().filter(move |it| it.0 == card).map(|it| it.1.as_str())
    }

    pub fn show(&self, cards: &[Card]) -> String {
        let mut suits = self.suits.iter().map(String::as_str).cycle();
        let shown =
            |&card| [self.names_of(card).next(), suits.next()].into_iter().flatten().join("");
        cards.iter().map(shown).join(&self.separator)
    }

    /// Each way to write a card whose name `text` starts with: the card, the length of the name,
    /// and the suit that must follow.
    pub(super) fn starting(&self, text: &str) -> impl Iterator<Item = (Card, usize, &str)> {
        let named = self.names.iter().filter(move |(_, name)| text.starts_with(name));
        let suits =
            self.suits.iter().map(String::as_str).chain(self.suits.is_empty().then_some(""));
        named.flat_map(move |(card, name)| suits.clone().map(|suit| (*card, name.len(), suit)))
    }
}
