//! Every hand that one start can become without a bust, listed once and linked by index.
//!
//! The order of the cards does not matter, so a hand is known by its composition: how many it
//! holds of each value. Its *children* are the hands that have one more card.

use std::ops::Range;

use super::weight::Weight;
use crate::game::{ByCard, Card, Hand, Rules};

/// The start is nobody's child, so its index is free to mean "bust, or none left".
const NO_CHILD: u16 = 0;

/// As many as an empty hand can become, from a shoe with no limit.
const MOST_HANDS: usize = 3083;

/// The cards that have been drawn to the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Composition {
    pub hand: Hand,
    pub counts: ByCard<u8>,
    pub size: u8,
    /// The place of its lowest card in [`Hands::cards`].
    lowest: u8,
    /// The hand that lacks one such card.
    parent: u16,
    /// In the order of [`Hands::cards`].
    pub children: [u16; 10],
}

impl Composition {
    pub fn children(&self) -> impl Iterator<Item = usize> {
        self.children.iter().filter(|&&child| child != NO_CHILD).map(|&child| child.into())
    }

    pub fn child(&self, place: usize) -> Option<usize> {
        (self.children[place] != NO_CHILD).then_some(self.children[place].into())
    }
}

/// Sorted by points, which count an ace as low as it goes. So the start is first, a hand stands
/// before its children, and hands of one total stand together.
#[derive(Debug)]
pub(super) struct Hands {
    pub list: Vec<Composition>,
    /// Every card, from the fewest points to the most.
    pub cards: [Card; 10],
}

impl Hands {
    /// No hand draws more of a card than `most`.
    pub fn new(rules: &Rules, start: Hand, most: ByCard<i32>) -> Self {
        let mut cards = Card::ALL;
        cards.sort_by_key(|&card| rules.points(card));
        let (counts, children) = (ByCard::all(0), [NO_CHILD; 10]);
        let mut list =
            vec![Composition { hand: start, counts, size: 0, lowest: 9, parent: 0, children }];
        list.reserve(MOST_HANDS);
        let mut by_points: Vec<Range<usize>> = vec![Range { start: 0, end: 1 }];

        // Adding cards from high to low makes each composition exactly once.
        for points in 1..=usize::from(21 - start.points()) {
            let first = list.len();
            for (place, card) in cards.into_iter().enumerate() {
                let Some(before) = points.checked_sub(rules.points(card).into()) else { break };
                for index in by_points[before].clone() {
                    let Composition { hand, mut counts, size, lowest, .. } = list[index];
                    if place <= lowest.into() && i32::from(counts[card]) < most[card] {
                        counts[card] += 1;
                        let (hand, size) = (rules.add(hand, card), size + 1);
                        let (lowest, parent) = (place as u8, index as u16);
                        list[index].children[place] = list.len() as u16;
                        list.push(Composition { hand, counts, size, lowest, parent, children });
                    }
                }
            }
            by_points.push(first..list.len());
        }

        // To add a higher card: take the lowest away, add the higher, and put the lowest back.
        for index in 1..list.len() {
            let (parent, lowest) =
                (usize::from(list[index].parent), usize::from(list[index].lowest));
            for place in lowest + 1..10 {
                let Some(sibling) = list[parent].child(place) else { continue };
                list[index].children[place] = list[sibling].children[lowest];
            }
        }
        Self { list, cards }
    }

    /// Each card that hand `index` can draw, with the hand that it makes.
    pub fn draws(&self, index: usize) -> impl Iterator<Item = (Card, usize)> {
        (0..10).filter_map(move |place| Some((self.cards[place], self.list[index].child(place)?)))
    }

    /// The index of the hand that has drawn `cards`, if it is listed.
    pub fn find(&self, cards: impl IntoIterator<Item = Card>) -> Option<usize> {
        let child = |index, card| Some(self.draws(index).find(|draw| draw.0 == card)?.1);
        cards.into_iter().try_fold(0, child)
    }

    /// The runs of hands that have the same total, and are all hard or all soft.
    pub fn runs(&self) -> Vec<Range<usize>> {
        let score = |it: &Composition| (it.hand.total(), it.hand.is_soft());
        let ranges = self.list.chunk_by(|a, b| score(a) == score(b)).scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        });
        ranges.collect()
    }

    /// For each hand, the ways to pick its cards from `shoe` in one given order.
    pub fn picks<W: Weight>(&self, shoe: ByCard<i32>) -> Vec<W> {
        let mut picks = vec![W::from(1); self.list.len()];
        for (index, hand) in self.list.iter().enumerate().skip(1) {
            let card = self.cards[usize::from(hand.lowest)];
            let left = (shoe[card] - i32::from(hand.counts[card]) + 1).max(0);
            picks[index] = picks[usize::from(hand.parent)] * W::from(left);
        }
        picks
    }
}
