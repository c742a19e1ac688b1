//! Gives an entry the numbers for a script's cards, and compares what it prints.

use std::collections::HashMap;
use std::ops::Range;

use crate::game::Card;
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::NoPass::{self, Unscriptable, Wrong};
use super::census::{Census, Probe};
use super::fake_rand::{ALL_REFUSED, NUMBERS_ENDED, RANGE_CHANGED};
use super::runner::{Feed, Ran, Rig};
use super::script::Script;
use crate::harness::difference::Difference;
use crate::harness::follower::{Miss, follow_unechoed};
use crate::harness::own_lines::OwnLines;
use crate::text::dialogue::{Played, Step};
use crate::text::game::Game;
use crate::text::wording::{Key, Rounds};

/// One round in this many offers, before each card, every number that is no card at all.
const ROUNDS_TO_A_FULL_OFFER: usize = 8;

/// A script with a number chosen for each of its cards.
pub struct Numbered<'a> {
    game: &'a Game,
    census: &'a Census,
    rounds: &'a [Played],
    numbers: Vec<Vec<u32>>,
}

impl Census {
    /// Plays `script` on an entry that may have been written in any way.
    pub fn play(&self, rig: &Rig, game: &Game, script: &Script) -> Result<(), NoPass> {
        // What fails even these rounds may only need a terminal, as to read one line at a time.
        match self.deal(game, &Script::plain(game)).play(rig) {
            Err(NoPass::Wrong(_)) => {
                Err(Unscriptable("it fails the plainest rounds on files".into()))
            }
            plain => plain.and_then(|()| self.deal(game, script).play(rig)),
        }
    }

    pub fn deal<'a>(&'a self, game: &'a Game, script: &'a Script) -> Numbered<'a> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut pools: HashMap<Card, Vec<u32>> =
            Card::ALL.map(|card| (card, self.numbers_of(Some(card)))).into();
        let mut choose = |played: &Played| {
            let mut number = |(at, card): (usize, &Card)| {
                // The numbers that this round has used are at the front of the pool.
                let used = played.cards[..at].iter().filter(|&other| other == card).count();
                let pool = pools.get_mut(card).expect("every card has a pool");
                let chosen = random.random_range(used..pool.len());
                pool.swap(used, chosen);
                pool[used]
            };
            let mut numbers: Vec<u32> = played.cards.iter().enumerate().map(&mut number).collect();
            numbers.swap(0, self.is_upcard_first.into());
            numbers
        };
        let rounds = script.rounds();
        Numbered { game, census: self, rounds, numbers: rounds.iter().map(&mut choose).collect() }
    }
}

impl Numbered<'_> {
    fn empty_feed(&self) -> Feed {
        Feed { refused: self.census.numbers_of(None), ..Feed::default() }
    }

    /// Adds a round's replies, and the numbers for its first `cards` cards. Before each come the
    /// numbers that the round has used, which the entry must refuse.
    fn add_round(&self, feed: &mut Feed, index: usize, cards: usize) {
        for at in 0..cards {
            feed.numbers
                .extend(index.is_multiple_of(ROUNDS_TO_A_FULL_OFFER).then_some(ALL_REFUSED));
            feed.numbers.extend(&self.numbers[index][..=at]);
        }
        for &reply in &self.rounds[index].replies {
            feed.replies.extend([self.game.wording.reply(reply), "\n"]);
        }
    }

    /// Runs the entry that `rig` has built.
    pub fn play(&self, rig: &Rig) -> Result<(), NoPass> {
        let count = self.rounds.len();
        match self.game.wording.rounds {
            Rounds::One => (0..count).try_for_each(|index| self.launch(rig, index..index + 1)),
            _ => self.launch(rig, 0..count),
        }
    }

    fn launch(&self, rig: &Rig, rounds: Range<usize>) -> Result<(), NoPass> {
        let mut feed = self.empty_feed();
        rounds
            .clone()
            .for_each(|index| self.add_round(&mut feed, index, self.numbers[index].len()));
        let (ran, wording) = (rig.run(&feed)?, &self.game.wording);
        let mut rest = &ran.shown[..];
        for (number, index) in (1..).zip(rounds) {
            match follow_unechoed(self.game, number, &self.rounds[index], rest) {
                Ok(fit) => rest = &rest[fit.at..],
                Err(miss) => return Err(self.fault(rig, &ran, index, rest, &miss)),
            }
        }
        let is_an_error = || !rest.lines().any(|line| OwnLines::of(wording).include(line));
        match ran.status {
            _ if matches!(wording.rounds, Rounds::Endless | Rounds::Pause) => Ok(()),
            _ if matches!(ran.code(), Some(NUMBERS_ENDED | RANGE_CHANGED)) => {
                Err(Unscriptable("it draws numbers that it does not deal".into()))
            }
            Some(status) if status.success() && rest.is_empty() => Ok(()),
            Some(status) if !status.success() && wording.ends_by_error && is_an_error() => Ok(()),
            _ => Err(Wrong("did not stop: it must exit with 0 after the last round".into())),
        }
    }

    /// The entry may have dealt another card than the one meant. Either its shoe is unfair there,
    /// or it has a way of dealing in which a number does not keep to one card.
    fn recount(&self, rig: &Rig, index: usize, cards: usize) -> Result<(), NoPass> {
        let (mut feed, mut rounds) = (self.empty_feed(), Vec::new());
        // The round before is played too, in case its cards are still out of the shoe.
        if index > 0 && self.game.wording.rounds != Rounds::One {
            self.add_round(&mut feed, index - 1, self.numbers[index - 1].len());
            rounds.push(self.rounds[index - 1].clone());
        }
        self.add_round(&mut feed, index, cards);
        let played = &self.rounds[index];
        rounds.push(Played { cards: played.cards[..cards].into(), ..played.clone() });
        let census = Probe { rig, game: self.game, feed, rounds, is_upcard_first: false }
            .census(self.census.size())?;
        let is_as_meant =
            census.numbers_of(Some(played.cards[cards])).contains(&self.numbers[index][cards]);
        is_as_meant
            .then_some(())
            .ok_or(Unscriptable("a number does not always give one card".into()))
    }

    /// `text` begins with the round that went wrong.
    fn fault(&self, rig: &Rig, ran: &Ran, index: usize, text: &str, miss: &Miss) -> NoPass {
        let Played { cards, replies } = &miss.fit.dialogue.played;
        let is_cut_short = miss.at == text.len();
        // Another card in place of the last would explain more of the text.
        let fits_better = |card| {
            let mut other = self.rounds[index].clone();
            other.cards.truncate(cards.len() - 1);
            other.cards.push(card);
            let followed = follow_unechoed(self.game, miss.fit.dialogue.number, &other, text);
            followed.map_or_else(|it| it.fit.at, |fit| fit.at) > miss.fit.at
        };
        let awaits_a_card = matches!(miss.fit.dialogue.step(), Step::Text(Key::Card(_)));
        if cards.len() > 2 * usize::from(self.census.is_upcard_first)
            && (is_cut_short && awaits_a_card || Card::ALL.into_iter().any(fits_better))
            && let Err(found) = self.recount(rig, index, cards.len() - 1)
        {
            return found;
        }
        let mut difference = Difference::new(self.game, miss, text, 0);
        difference.actual.truncate(difference.wrong_line + 3);
        if is_cut_short && matches!(ran.code(), Some(NUMBERS_ENDED | RANGE_CHANGED)) {
            return Unscriptable("it draws numbers that it does not deal".into());
        } else if difference.actual.iter().any(|line| line.contains(char::is_control)) {
            return Unscriptable("it prints control characters, which need a terminal".into());
        }
        Wrong(format!(
            "{}: round {}, with the cards {} and the moves {}\n{}",
            if is_cut_short && ran.status.is_none() { "timed out" } else { "wrong output" },
            index + 1,
            cards.iter().join(","),
            replies.iter().join(","),
            difference.unified("entry"),
        ))
    }
}
