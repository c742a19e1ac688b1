//! Where the cards of `play` come from.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use blackjack::game::{Card, Seat, Shoe};
use blackjack::text::game::Game;
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use crate::coach::{Opening, Random};

/// A shoe that is carried on is filled again once less than a part in this many is left.
const LOW_SHOE: u32 = 4;
/// No round of the challenge's game takes more cards.
const LONGEST_ROUND: u32 = 52;

pub struct Dealing {
    pub random: Random,
    full: Shoe,
    is_carried: bool,
    shoe: Shoe,
    /// What `--cards` has left, for whichever seat is next.
    given: VecDeque<Card>,
    /// What is left of an opening.
    for_player: VecDeque<Card>,
    upcard: Option<Card>,
}

impl Dealing {
    pub fn new(game: &Game, given: Vec<Card>, seed: Option<u64>) -> Result<Self> {
        let shoe = game.shoe;
        shoe.without(&given)?;
        let random = seed.map_or_else(rand::make_rng, Random::seed_from_u64);
        Ok(Self {
            random,
            full: shoe,
            is_carried: game.wording.reading.carries_shoe,
            shoe,
            given: given.into(),
            for_player: VecDeque::new(),
            upcard: None,
        })
    }

    pub fn begin_round(&mut self, opening: Option<Opening>) {
        if !self.is_carried || self.shoe.size() < LONGEST_ROUND.max(self.full.size() / LOW_SHOE) {
            self.shoe = self.full;
        }
        self.upcard = opening.as_ref().map(|opening| opening.upcard);
        self.for_player = opening.map(|opening| opening.hand.into()).unwrap_or_default();
    }

    pub fn deal(&mut self, seat: Seat) -> Result<Card> {
        let planned = match seat {
            Seat::Player => self.for_player.pop_front(),
            Seat::Dealer => self.upcard.take(),
        };
        // In a small shoe, the hole card may have taken the last of a card that was planned.
        let card = match planned
            .filter(|&card| self.shoe.count(card) > 0)
            .or_else(|| self.given.pop_front())
        {
            Some(card) => card,
            None => *Card::ALL.choose_weighted(&mut self.random, |&card| self.shoe.count(card))?,
        };
        self.shoe = self.shoe.without(&[card]).context("--cards")?;
        Ok(card)
    }
}
