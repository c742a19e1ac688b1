//! Follows a game's text as it comes, taking its cards and checking all the rest.

use blackjack::game::{Card, Decision};

use crate::text::dialogue::{Console, Deal, Game, Question, play_round};
use crate::text::replay::Played;
use crate::text::wording::{Key, Reply};

/// How a game's text went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the text is not the reference's")]
    Text,
    #[error("there is no such card: a card is 2 to 11")]
    NoSuchCard,
    #[error("more cards of value {0} in one round than the shoe holds")]
    TooMany(Card),
    #[error("a line of the game's own stands outside any game")]
    Outside,
    #[error("the game is unfinished")]
    Unfinished,
}

/// A game's text: a transcript, or a running entry.
pub trait Source {
    type Stop: From<Fault>;

    /// Takes one of `texts` and says which, unless something else comes next.
    fn take(&mut self, texts: &[impl AsRef<str>]) -> Result<Option<usize>, Self::Stop>;

    /// What has not been taken of the line.
    fn rest_of_line(&self) -> &str;

    /// What to take a card for that was dealt face down. If that is wrong, the text will not fit.
    fn guess_card(&mut self) -> Card;

    /// The reply to `prompt`, which has just been taken.
    fn reply(&mut self, prompt: &str, question: Question) -> Result<Reply, Self::Stop>;
}

/// One round, as far as it was right.
pub struct Followed<Stop> {
    pub played: Played,
    pub decisions: Vec<Decision>,
    /// The last text that was looked for.
    pub awaited: Key,
    /// Whether another round was asked for, or else why this one stopped.
    pub end: Result<bool, Stop>,
}

pub fn follow_round<S: Source>(game: &Game, number: u64, source: &mut S) -> Followed<S::Stop> {
    let (played, decisions) = Default::default();
    let mut follower = Follower { game, source, played, decisions, awaited: Key::NextRound };
    let end = play_round(game, number, &mut follower);
    let Follower { played, decisions, awaited, .. } = follower;
    Followed { played, decisions, awaited, end }
}

struct Follower<'a, S> {
    game: &'a Game,
    source: &'a mut S,
    played: Played,
    decisions: Vec<Decision>,
    awaited: Key,
}

impl<S: Source> Console for Follower<'_, S> {
    type Stop = S::Stop;

    fn say(&mut self, key: Key, text: &str) -> Result<(), S::Stop> {
        self.awaited = key;
        self.source.take(&[text])?.map(drop).ok_or(Fault::Text.into())
    }

    fn deal(&mut self, deal: &Deal) -> Result<Card, S::Stop> {
        self.awaited = deal.key;
        let texts = Card::ALL.map(|card| deal.text(card));
        let Some(index) = self.source.take(&texts)? else {
            let shown = self.source.rest_of_line();
            let is_number = |digits: &&str| !digits.is_empty();
            let mut numbers = shown.split(|c: char| !c.is_ascii_digit()).filter(is_number);
            let no_such_card = deal.template.lines()[0].strip_from(shown).is_some()
                && numbers.next_back().is_some_and(|last| last.parse::<Card>().is_err())
                && numbers.next().is_none();
            return Err(if no_such_card { Fault::NoSuchCard } else { Fault::Text }.into());
        };
        let card =
            if deal.key == Key::HoleCard { self.source.guess_card() } else { Card::ALL[index] };
        let alike = self.played.cards.iter().filter(|&&other| other == card).count();
        if alike as u32 == self.game.shoe.count(card) {
            return Err(Fault::TooMany(card).into());
        }
        self.played.cards.push(card);
        Ok(card)
    }

    fn ask(&mut self, question: Question) -> Result<Reply, S::Stop> {
        let (key, prompt) = question.prompt(self.game);
        self.say(key, &prompt)?;
        if let Question::Move { decision, .. } = question {
            self.decisions.push(decision);
        }
        let reply = self.source.reply(&prompt, question)?;
        self.played.replies.push(reply);
        Ok(reply)
    }
}
