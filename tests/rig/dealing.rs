//! Gives an entry the numbers for a script's cards, and compares what it prints.

use std::collections::HashMap;

use blackjack::game::Card;
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use similar::TextDiff;

use super::Stop::{self, Unscriptable, Wrong};
use super::census::{Census, Probe};
use super::fake_rand::{ALL_REFUSED, NUMBERS_ENDED, RANGE_CHANGED};
use super::next_card::NextCard;
use super::runner::{Feed, Ran, Rig};
use super::script::Script;
use crate::text::dialogue::Game;
use crate::text::replay::{Played, Replies};
use crate::text::visible::visible;

/// One round in this many offers, before each card, every number that is no card at all.
const ROUNDS_TO_A_FULL_OFFER: usize = 8;

/// A script with a number chosen for each of its cards.
pub struct Dealt<'a> {
    game: &'a Game,
    census: &'a Census,
    rounds: &'a [Played],
    numbers: Vec<Vec<u32>>,
    feed: Feed,
    /// Where each round's text starts in the feed's.
    starts: Vec<usize>,
}

impl Census {
    /// Plays `script` on an entry that may have been written in any way.
    pub fn play(&self, rig: &Rig, game: &Game, script: &Script) -> Result<(), Stop> {
        // What fails even these rounds may only need a terminal, as to read one line at a time.
        match self.deal(game, &Script::plain(game)).play(rig) {
            Err(Stop::Wrong(_)) => {
                Err(Unscriptable("it fails the plainest rounds on files".into()))
            }
            plain => plain.and_then(|()| self.deal(game, script).play(rig)),
        }
    }

    pub fn deal<'a>(&'a self, game: &'a Game, script: &'a Script) -> Dealt<'a> {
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
            played.cards.iter().enumerate().map(&mut number).collect()
        };
        let (rounds, feed) = (script.rounds(), Feed::default());
        let numbers = rounds.iter().map(&mut choose).collect();
        let mut dealt = Dealt { game, census: self, rounds, numbers, feed, starts: Vec::new() };
        let mut feed = dealt.empty_feed();
        for (index, played) in rounds.iter().enumerate() {
            dealt.starts.push(feed.expected.len());
            dealt.add_round(&mut feed, index, played.cards.len());
            feed.expected += &played.text(game, index as u64 + 1, Replies::Hidden);
        }
        Dealt { feed, ..dealt }
    }
}

impl Dealt<'_> {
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
    pub fn play(&self, rig: &Rig) -> Result<(), Stop> {
        let ran = rig.run(&self.feed)?;
        let expected = &self.feed.expected;
        if ran.shown == *expected {
            return match ran.status {
                Some(status) if status.success() => Ok(()),
                _ if matches!(ran.code(), Some(NUMBERS_ENDED | RANGE_CHANGED)) => {
                    Err(Unscriptable("it draws numbers that it does not deal".into()))
                }
                _ => Err(Wrong("did not stop: it must exit with 0 after the last round".into())),
            };
        }
        let alike = expected.bytes().zip(ran.shown.bytes()).take_while(|(a, b)| a == b).count();
        let index = self.starts.partition_point(|&start| start <= alike) - 1;
        let (played, number) = (&self.rounds[index], index as u64 + 1);
        for at in 0..played.cards.len() {
            let so_far = Played { cards: played.cards[..at].to_vec(), ..played.clone() };
            let next = NextCard::after(self.game, number, &so_far);
            let start = self.starts[index] + next.before.len();
            if (start..start + next.text(played.cards[at]).len()).contains(&alike) {
                let shown = ran.shown.get(start..).unwrap_or_default();
                if next.texts.iter().any(|text| shown.starts_with(text)) || shown.is_empty() {
                    return Err(self.recount(rig, index, &so_far));
                }
            }
        }
        Err(self.difference(&ran, index, alike))
    }

    /// The entry has dealt another card than the one meant. Either its shoe is unfair here, or it
    /// has a way of dealing in which a number does not keep to one card.
    fn recount(&self, rig: &Rig, index: usize, so_far: &Played) -> Stop {
        // The round before is played too, in case its cards are still out of the shoe.
        let mut feed = self.empty_feed();
        if let Some(before) = index.checked_sub(1) {
            self.add_round(&mut feed, before, self.rounds[before].cards.len());
            feed.expected = self.rounds[before].text(self.game, 1, Replies::Hidden);
        }
        self.add_round(&mut feed, index, so_far.cards.len());
        let next = NextCard::after(self.game, 1 + u64::from(index > 0), so_far);
        feed.expected += &next.before;
        let probe = Probe { rig, before: &feed, texts: &next.texts };
        let counted = probe.census(self.census.size(), &so_far.cards);
        counted.err().unwrap_or(Unscriptable("a number does not always give one card".into()))
    }

    /// Every card so far was the one meant, and the first `alike` bytes are right.
    fn difference(&self, ran: &Ran, index: usize, alike: usize) -> Stop {
        let (played, start) = (&self.rounds[index], self.starts[index]);
        let expected = played.text(self.game, index as u64 + 1, Replies::Hidden);
        let wrong_line = expected.bytes().take(alike - start).filter(|&it| it == b'\n').count();
        let [expected, actual] = [&expected[..], &ran.shown[start..]]
            .map(|text| text.split('\n').take(wrong_line + 3).collect_vec());
        let is_cut_short = alike == ran.shown.len();
        if is_cut_short && matches!(ran.code(), Some(NUMBERS_ENDED | RANGE_CHANGED)) {
            return Unscriptable("it draws numbers that it does not deal".into());
        } else if actual.iter().any(|line| line.contains(char::is_control)) {
            return Unscriptable("it prints control characters, which need a terminal".into());
        }
        let [expected, actual] = [expected, actual]
            .map(|lines| lines.into_iter().map(|line| visible(line) + "\n").collect::<String>());
        let diff = TextDiff::from_lines(&expected, &actual);
        let replies = played.replies.split_last().map_or(&[][..], |(_, moves)| moves);
        Wrong(format!(
            "{}: round {}, with the cards {} and the moves {}\n{}",
            if is_cut_short && ran.status.is_none() { "timed out" } else { "wrong output" },
            index + 1,
            played.cards.iter().join(","),
            replies.iter().join(","),
            diff.unified_diff().context_radius(expected.len()).header("reference", "entry"),
        ))
    }
}
