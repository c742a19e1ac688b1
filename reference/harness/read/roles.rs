//! What the values in each slot stand for, and the facts that they then state.

use std::ops::Range;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::page::{Field, Page};
use super::tokens::{Symbol, Value, join, symbol};
use crate::game::{Card, Rules, Seat};
use crate::text::wording::CardList;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    /// No fact: it is read as a word would be.
    Word,
    Total(Seat),
    /// A card that has just been dealt.
    Card(Seat),
    Upcard,
    /// A list of all the seat's cards.
    Hand(Seat),
    /// A list of cards that have just been dealt.
    Draws(Seat),
}

/// The roles of a field's values, from the left. A list takes all that the others leave.
pub type Layout = SmallVec<[Role; 4]>;

/// What the numbers above 10 mean as cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ranks {
    /// An ace is 1 or 11.
    ByValue,
    /// 11 to 13 are the court cards, and an ace is 1 or 14.
    InOrder,
}

/// A page, and a token of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub page: usize,
    pub token: usize,
}

pub struct Fact {
    pub at: Place,
    /// The token after its last.
    pub end: usize,
    /// Which of its page's fields it is in.
    pub field: usize,
    pub role: Role,
    pub seat: Seat,
    pub total: Option<u8>,
    /// Empty for a total, and where a value is no card.
    pub cards: CardList,
    /// What its values would cost with no role.
    pub price: f32,
    /// A hash of its role and its values.
    pub digest: Symbol,
}

/// All that is learnt of where the facts stand, and the reading of the rules that they fit.
#[derive(Clone)]
pub struct Roles {
    pub layouts: HashMap<Symbol, Layout>,
    pub ranks: Ranks,
    pub rules: Rules,
    /// Whether the dealer may draw cards of which nothing is shown but a later total.
    pub hides_draws: bool,
}

impl Role {
    pub fn is_a_list(self) -> bool {
        matches!(self, Self::Hand(_) | Self::Draws(_))
    }
}

impl Fact {
    pub fn tokens(&self) -> Range<usize> {
        self.at.token..self.end
    }
}

impl Roles {
    /// The closest of the field's slots that has a layout decides, and the whole line is the closest.
    pub fn layout(&self, field: &Field) -> &[Role] {
        let mut slots = [1, 4, 3, 2, 0].into_iter().map(|level| field.slots[level]);
        slots.find_map(|slot| self.layouts.get(&slot)).map_or(&[], |it| it)
    }

    pub fn facts(&self, pages: &[Page]) -> Vec<Fact> {
        let mut facts = Vec::new();
        for (number, page) in pages.iter().enumerate() {
            for (index, field) in page.fields.iter().enumerate() {
                self.add_facts((number, page), index, self.layout(field), &mut facts);
            }
        }
        facts
    }

    pub fn add_facts(
        &self,
        (number, page): (usize, &Page),
        field: usize,
        layout: &[Role],
        facts: &mut Vec<Fact>,
    ) {
        let mut rest = &page.fields[field].values[..];
        let in_list = (rest.len() + 1).saturating_sub(layout.len());
        for &role in layout {
            let own;
            (own, rest) = rest.split_at(if role.is_a_list() { in_list } else { 1 }.min(rest.len()));
            let mut values = own.iter().filter_map(|&at| page.tokens[at].value);
            let (seat, total) = match (role, values.clone().next()) {
                // A letter such as `T` is no total, but it may be a tie.
                (Role::Word, _) | (_, None) | (Role::Total(_), Some(Value::Name(_))) => continue,
                (Role::Total(seat), Some(Value::Number(total))) => {
                    (seat, Some(total.min(255) as u8))
                }
                (Role::Card(seat) | Role::Hand(seat) | Role::Draws(seat), _) => (seat, None),
                (Role::Upcard, _) => (Seat::Dealer, None),
            };
            let mut cards = CardList::new();
            if total.is_none() && !values.all(|value| self.add_cards(value, role, &mut cards)) {
                cards.clear();
            }
            let (at, end) = (Place { page: number, token: own[0] }, own[own.len() - 1] + 1);
            let price = own.iter().map(|&at| page.prices[at]).sum();
            let digest =
                own.iter().fold(symbol(role), |sum, &at| join(sum, page.tokens[at].symbol));
            facts.push(Fact { at, end, field, role, seat, total, cards, price, digest });
        }
    }

    /// Returns whether the value is a card. In a list, digits may run together as cards do in `A57`.
    fn add_cards(&self, value: Value, role: Role, cards: &mut CardList) -> bool {
        match (value, self.ranks) {
            (Value::Name(card), _) => cards.push(card),
            (Value::Number(rank), Ranks::InOrder) if (11..=13).contains(&rank) => {
                cards.push(Card::TEN)
            }
            (Value::Number(1), _) | (Value::Number(14), Ranks::InOrder) => cards.push(Card::ACE),
            (Value::Number(number @ 2..=11), _) => cards.extend(Card::new(number as u8)),
            (Value::Number(digits @ 22..), _) if role.is_a_list() => {
                let last = if digits % 100 == 10 { 100 } else { 10 };
                let mut parts = [digits / last, digits % last].into_iter();
                return parts.all(|part| self.add_cards(Value::Number(part), role, cards));
            }
            _ => return false,
        }
        true
    }
}
