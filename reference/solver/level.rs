//! Where a hand of the player's starts from, and the totals that it can come to.

use std::ops::Range;

use super::odds::Odds;
use super::resplit::Times;
use super::table::Row;
use crate::game::{ByCard, Card};

/// What a tree grows from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    /// The card that a split hand begins with. The round's first hand has none.
    pub split: Option<Card>,
    /// Which second cards it is dealt.
    pub second_cards: ByCard<bool>,
    pub times: Times,
}

impl Start {
    /// The round's first hand.
    pub fn first() -> Self {
        Self { split: None, second_cards: ByCard::all(true), times: Times::with_out(0) }
    }

    /// The card that [`Start::times`] takes out. The first hand takes out none, so any will do.
    pub fn card(&self) -> Card {
        self.split.unwrap_or(Card::TEN)
    }
}

/// The hands of one total.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pub hands: Range<usize>,
    pub row: Row,
    pub total: u8,
    /// How many values of card they can draw without a bust.
    pub draws: usize,
}

/// From the fewest points to the most. Their hands are the beginning of the layout's list.
pub(super) fn levels(odds: &Odds, split: Option<Card>) -> Vec<Level> {
    let (rules, hands) = (&odds.rules, &odds.layout.hands);
    let room = match split {
        Some(card) if rules.split_hand_takes_one_card(card) => rules.points(Card::TEN),
        Some(card) => 21 - rules.points(card),
        None => 21,
    };
    let level = |run: &Range<usize>| {
        let drawn = hands.list[run.start].hand;
        let room = room.checked_sub(drawn.points())?;
        let hand = split.map_or(drawn, |card| rules.add(drawn, card));
        let draws = hands.cards.partition_point(|&card| rules.points(card) <= room);
        Some(Level { hands: run.clone(), row: Row::of(hand), total: hand.total(), draws })
    };
    odds.layout.runs.iter().map_while(level).collect()
}
