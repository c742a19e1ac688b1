//! Counts an entry's shoe exactly, by trying every random number for one card.

use crate::game::{Card, Shoe};
use itertools::Itertools;

use super::NoPass::{self, Unfair, Unscriptable, Wrong};
use super::fake_rand::{NUMBERS_ENDED, RANGE_CHANGED};
use super::runner::{Feed, Rig};
use crate::harness::follower::follow_unechoed;
use crate::text::dialogue::Played;
use crate::text::game::Game;
use crate::text::visible::quoted;
use crate::text::wording::Key;

/// Each number costs a run of the entry.
const LARGEST_RANGE: u128 = 2000;

/// What each number in the entry's range gives: a card, or nothing if the entry draws again.
pub struct Census {
    cards: Vec<Option<Card>>,
    /// Whether the upcard is drawn before the player's first card.
    pub(super) is_upcard_first: bool,
}

impl Census {
    /// Of the first card of a game.
    pub fn take(rig: &Rig, game: &Game) -> Result<Self, NoPass> {
        rig.run(&Feed::default())?;
        let size = rig.range_size().ok_or(Unscriptable("it draws no number from rand".into()))?;
        if size > LARGEST_RANGE {
            return Err(Unscriptable(format!("it draws from more than {LARGEST_RANGE} numbers")));
        }
        let (feed, rounds) = (Feed::default(), vec![Played::default()]);
        let probe = Probe { rig, game, feed, rounds, is_upcard_first: false };
        // Numbers that give the player one card, whatever they are, have gone to the dealer.
        let some: Vec<_> =
            (0..size as u32).step_by(7).map(|number| probe.card(&[number])).try_collect()?;
        let is_upcard_first =
            some.iter().flatten().unique().count() < 3 && game.wording.has(Key::Opening);
        Probe { is_upcard_first, ..probe }.census(size as usize)
    }

    pub(super) fn size(&self) -> usize {
        self.cards.len()
    }

    pub(super) fn numbers_of(&self, card: Option<Card>) -> Vec<u32> {
        (0..).zip(&self.cards).filter(|&(_, &gives)| gives == card).map(|it| it.0).collect()
    }
}

/// A game that is played up to one card, again and again.
pub(super) struct Probe<'a> {
    pub rig: &'a Rig,
    pub game: &'a Game,
    pub feed: Feed,
    /// What the feed plays. The last of them lacks that card.
    pub rounds: Vec<Played>,
    pub is_upcard_first: bool,
}

impl Probe<'_> {
    /// Fails unless each card has the chance that five decks less the round's cards would give it.
    pub fn census(&self, size: usize) -> Result<Census, NoPass> {
        let dealt = &self.rounds[self.rounds.len() - 1].cards[..];
        let cards = (0..size as u32).map(|number| self.card(&[number])).try_collect()?;
        let census = Census { cards, is_upcard_first: self.is_upcard_first };
        let counts = Card::ALL.map(|card| census.numbers_of(Some(card)).len() as u32);
        let (total, shoe) = (counts.iter().sum::<u32>(), Shoe::FIVE_DECKS.without(dealt)?);
        if total == 0
            || dealt.is_empty() && counts.contains(&total)
            || !self.forgets_what_it_refuses(&census)?
        {
            return Err(Unscriptable("it does not make each card from one number".into()));
        }
        let is_fair =
            |&(card, count): &(Card, u32)| count * shoe.size() == total * shoe.count(card);
        let Some((card, count)) = Card::ALL.into_iter().zip(counts).find(|it| !is_fair(it)) else {
            return Ok(census);
        };
        let which = match dealt {
            [] => "a round's first card".to_owned(),
            _ => format!("the card after {}", dealt.iter().join(",")),
        };
        let (fair, size) = (shoe.count(card), shoe.size());
        Err(Unfair(format!(
            "{which} is {card} with a chance of {count} in {total}, not {fair} in {size}"
        )))
    }

    /// An entry that makes a card from two numbers also shows none for the first. So each card is
    /// dealt again after all the numbers that gave none, and must come out the same.
    fn forgets_what_it_refuses(&self, census: &Census) -> Result<bool, NoPass> {
        let refused = census.numbers_of(None);
        let backward = refused.iter().rev().copied().collect_vec();
        for (card, before) in Card::ALL.into_iter().zip([&refused, &backward].into_iter().cycle()) {
            if let Some(&number) = census.numbers_of(Some(card)).first()
                && self.card(&[before, &[number][..]].concat())? != Some(card)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn card(&self, numbers: &[u32]) -> Result<Option<Card>, NoPass> {
        let mut feed = self.feed.clone();
        feed.numbers.extend(numbers);
        let ran = self.rig.run(&feed)?;
        let (last, earlier) = self.rounds.split_last().expect("there is a round");
        let start =
            earlier.first().and_then(|it| follow_unechoed(self.game, 1, it, &ran.shown).ok());
        let shown = &ran.shown[start.map_or(0, |fit| fit.at)..];
        let reach_with = |cards: &[Card]| {
            let mut played = last.clone();
            played.cards.extend_from_slice(cards);
            let followed = follow_unechoed(self.game, self.rounds.len() as u64, &played, shown);
            followed.map_or_else(|miss| (miss.at, miss.fit.at), |fit| (fit.at, fit.at))
        };
        let reach = |&card: &Card| match self.is_upcard_first && last.cards.is_empty() {
            true => Card::ALL
                .map(|first| reach_with(&[first, card]))
                .into_iter()
                .max()
                .unwrap_or_default(),
            false => reach_with(&[card]),
        };
        let likeliest = Card::ALL.into_iter().max_set_by_key(reach);
        let (at, text_at) = reach(&likeliest[0]);
        let line = shown[text_at..].trim_start().lines().next().unwrap_or_default();
        match (&likeliest[..], ran.code()) {
            (&[card], _) => Ok(Some(card)),
            (_, Some(NUMBERS_ENDED)) if at == shown.len() => Ok(None),
            (_, Some(RANGE_CHANGED)) => {
                Err(Unscriptable("it draws from ranges of several sizes".into()))
            }
            _ if line.is_empty()
                || line.contains(char::is_control)
                || self.game.wording.has(Key::Opening) =>
            {
                Err(Unscriptable("it does not show each card as plain text".into()))
            }
            _ => Err(Wrong(format!("wrong output: in place of a card it prints {}", quoted(line)))),
        }
    }
}
