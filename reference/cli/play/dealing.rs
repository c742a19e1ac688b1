//! Where the cards of `play` come from.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use blackjack::game::{Card, Seat, Shoe};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use crate::text::wording::Key;

/// A named generator, so that a seed means the same on every machine.
pub type Random = Xoshiro256PlusPlus;

/// The start of a round that a drill asks for.
#[derive(Clone, PartialEq)]
pub struct Opening {
    pub hand: Vec<Card>,
    pub upcard: Card,
}

pub struct Dealing {
    pub random: Random,
    full: Shoe,
    shoe: Shoe,
    /// What `--cards` has left, for whichever seat is next.
    given: VecDeque<Card>,
    /// What is left of an opening.
    for_player: VecDeque<Card>,
    upcard: Option<Card>,
}

impl Dealing {
    pub fn new(shoe: Shoe, given: Vec<Card>, seed: Option<u64>) -> Result<Self> {
        shoe.without(&given)?;
        let random = seed.map_or_else(rand::make_rng, Random::seed_from_u64);
        Ok(Self {
            random,
            full: shoe,
            shoe,
            given: given.into(),
            for_player: VecDeque::new(),
            upcard: None,
        })
    }

    pub fn shuffle(&mut self, opening: Option<Opening>) {
        self.shoe = self.full;
        self.upcard = opening.as_ref().map(|opening| opening.upcard);
        self.for_player = opening.map(|opening| opening.hand.into()).unwrap_or_default();
    }

    /// The card for the text `key`.
    pub fn deal(&mut self, key: Key) -> Result<Card> {
        let planned = match key {
            Key::Card(Seat::Player) => self.for_player.pop_front(),
            _ => self.upcard.take(),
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
