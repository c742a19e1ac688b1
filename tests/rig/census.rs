//! Counts an entry's shoe exactly, by trying every random number for one card.

use blackjack::game::{Card, Shoe};
use itertools::Itertools;

use super::Stop::{self, Unfair, Unscriptable, Wrong};
use super::fake_rand::{NUMBERS_ENDED, RANGE_CHANGED};
use super::next_card::NextCard;
use super::runner::{Feed, Rig};
use crate::text::dialogue::Game;
use crate::text::replay::Played;
use crate::text::visible::quoted;

/// Each number costs a run of the entry.
const LARGEST_RANGE: u128 = 2000;

/// What each number in the entry's range gives: a card, or nothing if the entry draws again.
pub struct Census(Vec<Option<Card>>);

impl Census {
    /// Of the first card of a game.
    pub fn take(rig: &Rig, game: &Game) -> Result<Self, Stop> {
        rig.run(&Feed::default())?;
        let size = rig.range_size().ok_or(Unscriptable("it draws no number from rand".into()))?;
        if size > LARGEST_RANGE {
            return Err(Unscriptable(format!("it draws from more than {LARGEST_RANGE} numbers")));
        }
        let next = NextCard::after(game, 1, &Played::default());
        let before = Feed { expected: next.before, ..Feed::default() };
        Probe { rig, before: &before, texts: &next.texts }.census(size as usize, &[])
    }

    pub(super) fn size(&self) -> usize {
        self.0.len()
    }

    pub(super) fn numbers_of(&self, card: Option<Card>) -> Vec<u32> {
        (0..).zip(&self.0).filter(|&(_, &gives)| gives == card).map(|it| it.0).collect()
    }
}

/// A game that is played up to one card, again and again.
pub(super) struct Probe<'a> {
    pub rig: &'a Rig,
    pub before: &'a Feed,
    /// What shows that card, in the order of [`Card::ALL`].
    pub texts: &'a [String; 10],
}

impl Probe<'_> {
    /// Fails unless each card has the chance that five decks less `dealt` would give it.
    pub fn census(&self, size: usize, dealt: &[Card]) -> Result<Census, Stop> {
        let census = Census((0..size as u32).map(|number| self.card(&[number])).try_collect()?);
        let counts = Card::ALL.map(|card| census.numbers_of(Some(card)).len() as u32);
        let (total, shoe) = (counts.iter().sum::<u32>(), Shoe::FIVE_DECKS.without(dealt)?);
        if total == 0 || !self.forgets_what_it_refuses(&census)? {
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

    /// A number that gives no card could also be the first half of one.
    fn forgets_what_it_refuses(&self, census: &Census) -> Result<bool, Stop> {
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

    fn card(&self, numbers: &[u32]) -> Result<Option<Card>, Stop> {
        let mut feed = self.before.clone();
        feed.numbers.extend(numbers);
        let ran = self.rig.run(&feed)?;
        let shown = ran.shown.strip_prefix(&feed.expected).unwrap_or("");
        if let Some(index) = self.texts.iter().position(|text| shown.starts_with(text)) {
            return Ok(Some(Card::ALL[index]));
        }
        // An entry may print some of what comes before a card only once it has drawn it.
        let is_on_its_way = feed.expected.starts_with(&ran.shown)
            || !shown.is_empty() && self.texts.iter().any(|text| text.starts_with(shown));
        let line = shown.trim_start().lines().next().unwrap_or_default();
        match ran.code() {
            Some(NUMBERS_ENDED) if is_on_its_way => Ok(None),
            Some(RANGE_CHANGED) => {
                Err(Unscriptable("it draws from ranges of several sizes".into()))
            }
            _ if line.is_empty() || line.contains(char::is_control) => {
                Err(Unscriptable("it does not show a card as plain text".into()))
            }
            _ => Err(Wrong(format!("wrong output: in place of a card it prints {}", quoted(line)))),
        }
    }
}
