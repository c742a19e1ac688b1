//! What the reference prints for given cards and replies.

use std::slice::Iter;

use blackjack::game::Card;

use super::dialogue::{Console, Deal, Game, Question, play_round};
use super::wording::{Key, Reply};

/// The cards and the replies of a round, or of its first part.
#[derive(Clone, Debug, Default)]
pub struct Played {
    pub cards: Vec<Card>,
    pub replies: Vec<Reply>,
}

/// A terminal shows what is typed, but a game fed from a pipe does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replies {
    Shown,
    Hidden,
}

impl Played {
    /// The text of round `number`, as far as the cards and the replies go. If a card is the first
    /// thing to be missing, its text has the placeholder in it.
    pub fn text(&self, game: &Game, number: u64, shown: Replies) -> String {
        let (cards, replies) = (self.cards.iter(), self.replies.iter());
        let mut replay = Replay { game, cards, replies, shown, text: String::new() };
        let _ = play_round(game, number, &mut replay);
        replay.text
    }
}

struct Replay<'a> {
    game: &'a Game,
    cards: Iter<'a, Card>,
    replies: Iter<'a, Reply>,
    shown: Replies,
    text: String,
}

struct RanOut;

impl Console for Replay<'_> {
    type Stop = RanOut;

    fn say(&mut self, _: Key, text: &str) -> Result<(), RanOut> {
        self.text += text;
        Ok(())
    }

    fn deal(&mut self, deal: &Deal) -> Result<Card, RanOut> {
        let card = self.cards.next().copied();
        self.text += &card.map_or_else(|| deal.template.to_string(), |card| deal.text(card));
        card.ok_or(RanOut)
    }

    fn ask(&mut self, question: Question) -> Result<Reply, RanOut> {
        self.text += &question.prompt(self.game).1;
        let reply = *self.replies.next().ok_or(RanOut)?;
        if self.shown == Replies::Shown {
            self.text.extend([self.game.wording.reply(reply), "\n"]);
        }
        Ok(reply)
    }
}
