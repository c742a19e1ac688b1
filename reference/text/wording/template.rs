//! A text with places for values, such as `{card}`.

use std::fmt;

use anyhow::{Result, bail};
use itertools::Itertools;
use smallvec::SmallVec;

use super::CardNames;
use crate::game::{Card, Rules, Seat};
use crate::text::visible::visible;

pub type CardList = SmallVec<[Card; 16]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Placeholder {
    /// The dealer's newest card in a text that deals it, and else the player's.
    Card,
    /// The score of the hand that holds that card.
    Total,
    Half,
    FirstCard,
    Upcard,
    PlayerTotal,
    DealerTotal,
    PlayerHand,
    DealerHand,
    /// The dealer's cards after the upcard.
    DealerDraws,
    /// Any text within a line. It is not checked.
    Any,
}

impl Placeholder {
    pub(super) const OF_THE_ROUND: [Self; 10] = [
        Self::Card,
        Self::Total,
        Self::FirstCard,
        Self::Upcard,
        Self::PlayerTotal,
        Self::DealerTotal,
        Self::PlayerHand,
        Self::DealerHand,
        Self::DealerDraws,
        Self::Any,
    ];

    /// Those that tell what card `seat` has just been dealt.
    pub fn showing(seat: Seat) -> [Self; 4] {
        match seat {
            Seat::Player => [Self::PlayerTotal, Self::PlayerHand, Self::Card, Self::Total],
            Seat::Dealer => [Self::DealerTotal, Self::DealerHand, Self::Card, Self::Total],
        }
    }

    pub fn is_one_card(self) -> bool {
        matches!(self, Self::Card | Self::FirstCard | Self::Upcard)
    }

    pub fn is_a_hand(self) -> bool {
        matches!(self, Self::PlayerHand | Self::DealerHand | Self::DealerDraws)
    }
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Card => "{card}",
            Self::Total => "{total}",
            Self::Half => "{half}",
            Self::FirstCard => "{first_card}",
            Self::Upcard => "{upcard}",
            Self::PlayerTotal => "{player_total}",
            Self::DealerTotal => "{dealer_total}",
            Self::PlayerHand => "{player_hand}",
            Self::DealerHand => "{dealer_hand}",
            Self::DealerDraws => "{dealer_draws}",
            Self::Any => "{any}",
        })
    }
}

/// What stands in a placeholder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(u8),
    Cards(CardList),
    /// Digits that are no card and no total.
    Nonsense,
}

impl Value {
    /// What a placeholder holds in a text about a card of `seat`'s.
    pub fn of(
        place: Placeholder,
        rules: Rules,
        seat: Seat,
        [player, dealer]: [&CardList; 2],
    ) -> Self {
        let own = if seat == Seat::Player { player } else { dealer };
        let one = |card: Option<&Card>| Self::Cards(card.into_iter().copied().collect());
        match place {
            Placeholder::Card => one(own.last()),
            Placeholder::FirstCard => one(player.first()),
            Placeholder::Upcard => one(dealer.first()),
            Placeholder::Total => Self::Number(rules.hand(own).total()),
            Placeholder::PlayerTotal => Self::Number(rules.hand(player).total()),
            Placeholder::DealerTotal => Self::Number(rules.hand(dealer).total()),
            Placeholder::PlayerHand => Self::Cards(player.clone()),
            Placeholder::DealerHand => Self::Cards(dealer.clone()),
            Placeholder::DealerDraws => Self::Cards(dealer.iter().skip(1).copied().collect()),
            Placeholder::Half | Placeholder::Any => Self::Nonsense,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Text(String),
    Place(Placeholder),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Template(Vec<Part>);

impl FromIterator<Part> for Template {
    fn from_iter<I: IntoIterator<Item = Part>>(parts: I) -> Self {
        let parts = parts.into_iter().filter(|part| *part != Part::Text(String::new()));
        let joined = parts.coalesce(|first, second| match (first, second) {
            (Part::Text(first), Part::Text(second)) => Ok(Part::Text(first + &second)),
            (any @ Part::Place(Placeholder::Any), Part::Place(Placeholder::Any)) => Ok(any),
            apart => Err(apart),
        });
        Self(joined.collect())
    }
}

impl From<&str> for Template {
    fn from(text: &str) -> Self {
        Self::from_iter([Part::Text(text.to_owned())])
    }
}

impl Template {
    pub const EMPTY: &Self = &Self(Vec::new());

    /// `{{` and `}}` stand for single braces.
    pub fn parse(mut source: &str, allowed: &[Placeholder]) -> Result<Self> {
        let mut parts = Vec::new();
        while let Some(character) = source.chars().next() {
            let is_escape = source.starts_with("{{") || source.starts_with("}}");
            let Some(end) = source.find('}').filter(|_| character == '{' && !is_escape) else {
                parts.push(Part::Text(character.into()));
                source = &source[character.len_utf8() + usize::from(is_escape)..];
                continue;
            };
            let name = &source[..=end];
            match allowed.iter().find(|known| known.to_string() == name) {
                Some(&known) => parts.push(Part::Place(known)),
                None => bail!(
                    "unknown placeholder {}: this text can hold {}, and {{{{ for a brace",
                    visible(name),
                    if allowed.is_empty() { "none".into() } else { allowed.iter().join(", ") }
                ),
            }
            source = &source[end + 1..];
        }
        Ok(parts.into_iter().collect())
    }

    /// What [`Template::parse`] would make it from.
    pub fn source(&self) -> String {
        self.written(|text| text.replace('{', "{{").replace('}', "}}"), |place| place.to_string())
    }

    pub fn parts(&self) -> &[Part] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text before the first placeholder, which is all of it if there is none.
    pub fn start(&self) -> &str {
        if let Some(Part::Text(text)) = self.0.first() { text } else { "" }
    }

    pub fn holds(&self, placeholders: &[Placeholder]) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Place(it) if placeholders.contains(it)))
    }

    /// Whether it has a placeholder that is checked.
    pub fn has_values(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Place(it) if *it != Placeholder::Any))
    }

    pub fn fill(&self, names: &CardNames, value: impl Fn(Placeholder) -> Value) -> String {
        self.written(str::to_owned, |place| match value(place) {
            Value::Number(number) => number.to_string(),
            Value::Cards(cards) => names.show(&cards),
            Value::Nonsense => "_".to_owned(),
        })
    }

    /// With a ten in each placeholder.
    pub fn sample(&self, names: &CardNames) -> String {
        self.sample_with_totals(names, 10)
    }

    pub fn sample_with_totals(&self, names: &CardNames, total: u8) -> String {
        self.fill(names, |place| match place {
            Placeholder::Any => Value::Nonsense,
            _ if place.is_one_card() || place.is_a_hand() => Value::Cards([Card::TEN][..].into()),
            _ => Value::Number(total),
        })
    }

    /// With words such as `<a card>` for its placeholders.
    pub fn in_words(&self) -> String {
        self.written(str::to_owned, |place| {
            let words = match place {
                Placeholder::Any => "<any text>",
                _ if place.is_one_card() => "<a card>",
                _ if place.is_a_hand() => "<cards>",
                _ => "<a number>",
            };
            words.to_owned()
        })
    }

    fn written(&self, text: fn(&str) -> String, place: impl Fn(Placeholder) -> String) -> String {
        let write = |part: &Part| match part {
            Part::Text(it) => text(it),
            Part::Place(it) => place(*it),
        };
        self.0.iter().map(write).collect()
    }

    /// Each of its lines, with its newline, as a template of its own.
    pub fn lines(&self) -> Vec<Self> {
        let source = self.source();
        let all = [&Placeholder::OF_THE_ROUND[..], &[Placeholder::Half]].concat();
        source.split_inclusive('\n').flat_map(|line| Self::parse(line, &all)).collect()
    }

    pub fn concat<'a>(templates: impl IntoIterator<Item = &'a Self>) -> Self {
        templates.into_iter().flat_map(|template| template.0.clone()).collect()
    }
}

/// With its placeholders by name.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(str::to_owned, |place| place.to_string()))
    }
}
