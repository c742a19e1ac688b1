//! Follows a game's text as it comes, taking its cards and checking all the rest.

use blackjack::game::{Action, Card, Decision, Round, Seat, Shoe};

use super::coverage::Coverage;
use crate::text::dialogue::{Console, Game, play_round};
use crate::text::protocol;

/// How a game's text went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the text is not the reference's")]
    Text,
    #[error("there is no such card: a card is 2 to 11")]
    NoSuchCard,
    #[error("more cards of value {0} in one round than five decks hold")]
    TooMany(Card),
}

/// What a game waits to be told.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    Move { round: &'a Round, decision: Decision, coverage: &'a Coverage },
    Again,
}

/// A game's text: a transcript, or a running entry.
pub trait Source {
    type Stop: From<Fault>;

    /// Takes exactly `text`.
    fn expect(&mut self, text: &str) -> Result<(), Self::Stop>;

    /// Takes the rest of the line, and returns it without its end.
    fn rest_of_line(&mut self) -> Result<String, Self::Stop>;

    /// The reply to the prompt just taken.
    fn reply(&mut self, question: Question) -> Result<String, Self::Stop>;
}

pub struct Follower<'a, S> {
    pub source: S,
    pub coverage: &'a mut Coverage,
    /// The number of the round in progress, or last played.
    pub round: u64,
    /// That round's cards.
    pub cards: Vec<Card>,
}

impl<'a, S: Source> Follower<'a, S> {
    pub fn new(source: S, coverage: &'a mut Coverage) -> Self {
        Self { source, coverage, round: 0, cards: Vec::new() }
    }

    /// Follows one more round, and returns whether another was asked for.
    pub fn follow_round(&mut self, game: &Game) -> Result<bool, S::Stop> {
        self.round += 1;
        self.cards.clear();
        play_round(game, self.round, self)
    }
}

impl<S: Source> Console for Follower<'_, S> {
    type Stop = S::Stop;

    fn say(&mut self, text: &str) -> Result<(), S::Stop> {
        self.source.expect(text)
    }

    fn deal(&mut self, seat: Seat) -> Result<Card, S::Stop> {
        self.say(protocol::card_opening(seat))?;
        let rest = self.source.rest_of_line()?;
        let card = protocol::parse_card_closing(&rest)
            .ok_or_else(|| if rest.ends_with(']') { Fault::NoSuchCard } else { Fault::Text })?;
        self.cards.push(card);
        Shoe::FIVE_DECKS.without(&self.cards).map_err(|_| Fault::TooMany(card))?;
        Ok(card)
    }

    fn ask_move(
        &mut self,
        prompt: &str,
        round: &Round,
        decision: Decision,
    ) -> Result<Action, S::Stop> {
        loop {
            self.say(prompt)?;
            self.coverage.see(decision);
            let reply =
                self.source.reply(Question::Move { round, decision, coverage: self.coverage })?;
            match protocol::parse_move(&reply) {
                Some(action) if decision.moves.allow(action) => return Ok(action),
                _ => {}
            }
        }
    }

    fn ask_again(&mut self) -> Result<bool, S::Stop> {
        loop {
            self.say(protocol::ANOTHER_ROUND)?;
            if let Some(again) = protocol::parse_again(&self.source.reply(Question::Again)?) {
                return Ok(again);
            }
        }
    }
}
