//! The keys of a wording: everything that the game can print or be told.

use std::fmt;

use crate::game::{Action, Outcome, Rules, Seat, Settlement};

use super::Placeholder;

/// What a player can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reply {
    Move(Action),
    Yes,
    No,
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(action) => action.fmt(f),
            Self::Yes => f.pad("yes"),
            Self::No => f.pad("no"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Insurance {
    Suggestion,
    Offer,
    Won,
    Lost,
}

/// It prints as it is written in TOML, such as `suggest.hit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Greeting,
    /// All the first cards at once, in place of a text for each.
    Opening,
    Card(Seat),
    /// The card after which that side has nothing more to do.
    LastCard(Seat),
    DealerSecondCard,
    Stayed,
    Reached21,
    Goodbye,
    /// The dealer's second card, dealt face down.
    HoleCard,
    HoleCardTurned,
    DealerBlackjack,
    Insurance(Insurance),
    SplitHand,
    Again,
    NextRound,
    Suggest(Action),
    Menu(Action),
    Result {
        outcome: Outcome,
        doubled: bool,
    },
    Reply(Reply),
}

impl Key {
    pub fn all() -> impl Iterator<Item = Self> {
        use Outcome::*;
        let moves = || Action::ALL.into_iter();
        let insurance = [Insurance::Suggestion, Insurance::Offer, Insurance::Won, Insurance::Lost];
        let single =
            [Blackjack, Busted, DealerBusted, Won, Lost, Tied, Surrendered].map(|it| (it, false));
        let doubled = [Busted, DealerBusted, Won, Lost].map(|it| (it, true));
        let results = single.into_iter().chain(doubled);
        let cards =
            [Seat::Player, Seat::Dealer].map(|seat| [Self::Card(seat), Self::LastCard(seat)]);
        [Self::Greeting, Self::Opening]
            .into_iter()
            .chain(cards.into_iter().flatten())
            .chain([Self::DealerSecondCard, Self::Stayed, Self::Reached21])
            .chain([Self::SplitHand, Self::Again, Self::NextRound, Self::Goodbye])
            .chain([Self::HoleCard, Self::HoleCardTurned, Self::DealerBlackjack])
            .chain(insurance.map(Self::Insurance))
            .chain(moves().map(Self::Suggest))
            .chain(moves().map(Self::Menu))
            .chain(results.map(|(outcome, doubled)| Self::Result { outcome, doubled }))
            .chain(moves().map(Reply::Move).chain([Reply::Yes, Reply::No]).map(Self::Reply))
    }

    /// The keys that a game under `rules` has a use for.
    pub fn used_by(rules: Rules) -> impl Iterator<Item = Self> {
        Self::all().filter(move |key| match *key {
            Self::HoleCard | Self::HoleCardTurned => rules.dealer_peeks(),
            Self::DealerBlackjack => rules.dealer_can_have_blackjack(),
            Self::Insurance(_) => rules.has_insurance(),
            Self::SplitHand => rules.allow(Action::Split),
            Self::Result { outcome: Outcome::Surrendered, .. } => rules.allow(Action::Surrender),
            Self::Suggest(action) | Self::Menu(action) | Self::Reply(Reply::Move(action)) => {
                rules.allow(action)
            }
            Self::Result { doubled: true, .. } => rules.allow(Action::Double),
            _ => true,
        })
    }

    pub fn of_result(Settlement { outcome, doubled, .. }: Settlement) -> Self {
        Self::Result { outcome, doubled: doubled && outcome != Outcome::Tied }
    }

    /// Whose card this text deals, if it deals one.
    pub fn deals_to(self) -> Option<Seat> {
        match self {
            Self::Card(seat) | Self::LastCard(seat) => Some(seat),
            Self::DealerSecondCard | Self::HoleCardTurned => Some(Seat::Dealer),
            _ => None,
        }
    }

    pub fn is_a_suggestion(self) -> bool {
        matches!(self, Self::Suggest(_) | Self::Insurance(Insurance::Suggestion))
    }

    pub fn is_of_a_prompt(self) -> bool {
        self.is_a_suggestion()
            || matches!(self, Self::Menu(_) | Self::Again | Self::Insurance(Insurance::Offer))
    }

    pub fn outcome(self) -> Option<Outcome> {
        if let Self::Result { outcome, .. } = self { Some(outcome) } else { None }
    }

    pub fn placeholders(self) -> &'static [Placeholder] {
        match self {
            Self::Reply(_) => &[],
            Self::SplitHand => &[Placeholder::Half, Placeholder::Card, Placeholder::Any],
            Self::Greeting | Self::NextRound | Self::Again | Self::Goodbye | Self::HoleCard => {
                &[Placeholder::Any]
            }
            _ => &Placeholder::OF_THE_ROUND,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greeting => write!(f, "greeting"),
            Self::Opening => write!(f, "opening"),
            Self::LastCard(Seat::Player) => write!(f, "player_last_card"),
            Self::LastCard(Seat::Dealer) => write!(f, "dealer_last_card"),
            Self::DealerSecondCard => write!(f, "dealer_second_card"),
            Self::Stayed => write!(f, "stayed"),
            Self::Reached21 => write!(f, "reached_21"),
            Self::Goodbye => write!(f, "goodbye"),
            Self::Card(Seat::Player) => write!(f, "player_card"),
            Self::Card(Seat::Dealer) => write!(f, "dealer_card"),
            Self::HoleCard => write!(f, "hole_card"),
            Self::HoleCardTurned => write!(f, "hole_card_turned"),
            Self::DealerBlackjack => write!(f, "dealer_blackjack"),
            Self::Insurance(Insurance::Suggestion) => write!(f, "insurance.suggestion"),
            Self::Insurance(Insurance::Offer) => write!(f, "insurance.offer"),
            Self::Insurance(Insurance::Won) => write!(f, "insurance.won"),
            Self::Insurance(Insurance::Lost) => write!(f, "insurance.lost"),
            Self::SplitHand => write!(f, "half"),
            Self::Again => write!(f, "again"),
            Self::NextRound => write!(f, "next_round"),
            Self::Suggest(action) => write!(f, "suggest.{action}"),
            Self::Menu(action) => write!(f, "menu.{action}"),
            Self::Reply(reply) => write!(f, "reply.{reply}"),
            Self::Result { outcome, doubled } => {
                let name = match outcome {
                    Outcome::Blackjack => "blackjack",
                    Outcome::Busted => "busted",
                    Outcome::DealerBusted => "dealer_busted",
                    Outcome::Won => "won",
                    Outcome::Lost => "lost",
                    Outcome::Tied => "tied",
                    Outcome::Surrendered => "surrendered",
                };
                write!(f, "result.{name}{}", if *doubled { "_double" } else { "" })
            }
        }
    }
}
