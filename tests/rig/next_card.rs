//! What the reference prints up to a card, and what for each card that it could be.

use std::slice::Iter;

use blackjack::game::Card;

use crate::text::dialogue::{Console, Deal, Game, Question, play_round};
use crate::text::replay::Played;
use crate::text::wording::{Key, Reply};

pub struct NextCard {
    pub before: String,
    /// In the order of [`Card::ALL`].
    pub texts: [String; 10],
}

impl NextCard {
    /// `so_far` is the start of round `number`, and lacks a card before it lacks a reply.
    pub fn after(game: &Game, number: u64, so_far: &Played) -> Self {
        let (cards, replies) = (so_far.cards.iter(), so_far.replies.iter());
        let mut replay = Replay { game, cards, replies, text: String::new() };
        let texts = play_round(game, number, &mut replay).expect_err("the round needs a card");
        Self { before: replay.text, texts: *texts }
    }

    pub fn text(&self, card: Card) -> &str {
        &self.texts[usize::from(card.value() - 2)]
    }
}

struct Replay<'a> {
    game: &'a Game,
    cards: Iter<'a, Card>,
    replies: Iter<'a, Reply>,
    text: String,
}

impl Console for Replay<'_> {
    type Stop = Box<[String; 10]>;

    fn say(&mut self, _: Key, text: &str) -> Result<(), Self::Stop> {
        self.text += text;
        Ok(())
    }

    fn deal(&mut self, deal: &Deal) -> Result<Card, Self::Stop> {
        let &card = self.cards.next().ok_or_else(|| Card::ALL.map(|card| deal.text(card)))?;
        self.text += &deal.text(card);
        Ok(card)
    }

    fn ask(&mut self, question: Question) -> Result<Reply, Self::Stop> {
        self.text += &question.prompt(self.game).1;
        Ok(*self.replies.next().expect("the cards end first"))
    }
}
