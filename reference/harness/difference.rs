//! One round that went wrong, beside what the reference prints for the same cards and replies.

use std::collections::VecDeque;

use blackjack::game::{Action, Card, Decision, Round, Seat, Shoe};
use similar::TextDiff;

use crate::text::dialogue::{Console, Game, play_round};
use crate::text::protocol;
use crate::text::visible::visible;

/// How far past the fault a round is shown.
pub const MOST_LINES_AFTER: usize = 40;

pub struct Difference {
    expected: Vec<String>,
    actual: Vec<String>,
    /// The cards and the replies that the reference took.
    pub cards: Vec<Card>,
    pub replies: Vec<&'static str>,
}

impl Difference {
    /// `actual` is the text of round `number`, replies included.
    pub fn new(game: &Game, number: u64, actual: Vec<String>) -> Self {
        let again = |line: &String| protocol::parse_again(line.rsplit(':').next()?);
        let mut replay = Replay {
            cards: actual.iter().filter_map(|line| protocol::card_mentioned(line)).collect(),
            moves: actual.iter().filter_map(|line| protocol::parse_move(line)).collect(),
            again: actual.iter().find_map(again),
            ..Replay::default()
        };
        // It stops where the cards or the replies do, and what it has said by then is the answer.
        let _ = play_round(game, number, &mut replay);
        let expected = replay.said.lines().map(str::to_owned).collect();
        Self { expected, actual, cards: replay.dealt, replies: replay.replies }
    }

    /// A unified diff with invisible characters shown. Empty if the two agree as far as they go.
    pub fn unified(&self, actual_name: &str) -> String {
        let shown = |lines: &[String]| -> String {
            lines.iter().map(|line| visible(line) + "\n").collect()
        };
        let (expected, actual) = (shown(&self.expected), shown(&self.actual));
        TextDiff::from_lines(&expected, &actual)
            .unified_diff()
            .context_radius(self.expected.len() + self.actual.len())
            .header("reference", actual_name)
            .to_string()
    }
}

#[derive(Default)]
struct Replay {
    cards: VecDeque<Card>,
    moves: VecDeque<Action>,
    again: Option<bool>,
    said: String,
    dealt: Vec<Card>,
    replies: Vec<&'static str>,
}

struct RanOut;

impl Replay {
    fn reply(&mut self, letter: &'static str) {
        self.replies.push(letter);
        self.said.extend([letter, "\n"]);
    }
}

impl Console for Replay {
    type Stop = RanOut;

    fn say(&mut self, text: &str) -> Result<(), RanOut> {
        self.said += text;
        Ok(())
    }

    fn deal(&mut self, seat: Seat) -> Result<Card, RanOut> {
        let left = Shoe::FIVE_DECKS.without(&self.dealt);
        let in_shoe = |card: &Card| left.is_ok_and(|left| left.count(*card) > 0);
        let Some(card) = self.cards.pop_front().filter(in_shoe) else {
            self.said.extend([protocol::card_opening(seat), "a card]\n"]);
            return Err(RanOut);
        };
        self.dealt.push(card);
        self.say(&protocol::card_line(seat, card))?;
        Ok(card)
    }

    fn ask_move(&mut self, prompt: &str, _: &Round, decision: Decision) -> Result<Action, RanOut> {
        self.say(prompt)?;
        let action = self.moves.pop_front().filter(|&action| decision.moves.allow(action));
        let action = action.ok_or(RanOut)?;
        self.reply(protocol::move_letter(action));
        Ok(action)
    }

    fn ask_again(&mut self) -> Result<bool, RanOut> {
        self.say(protocol::ANOTHER_ROUND)?;
        let again = self.again.ok_or(RanOut)?;
        self.reply(protocol::again_letter(again));
        Ok(again)
    }
}
