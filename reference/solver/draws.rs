//! Every set of cards that a hand can draw without a bust, listed once and linked by index.

use std::array::from_fn;

use crate::game::{Card, Hand, Rules, Shoe};

/// The start is nobody's child, so its index is free to mean "bust, or none left".
const NO_CHILD: u16 = 0;

/// A multiset of drawn cards. Arrays run from aces to tens.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    pub hand: Hand,
    pub counts: [u8; 10],
    pub size: u8,
    /// The rank of the lowest card.
    pub lowest: u8,
    /// This draw less one card of the lowest rank.
    pub parent: u16,
    children: [u16; 10],
    /// No rank from here up has a child.
    child_ranks: u8,
}

impl Draw {
    /// The draws that are this one and one more card.
    pub fn children(&self) -> impl Iterator<Item = usize> {
        let links = self.children[..self.child_ranks.into()].iter();
        links.filter(|&&child| child != NO_CHILD).map(|&child| child.into())
    }

    pub fn child(&self, rank: usize) -> Option<usize> {
        (self.children[rank] != NO_CHILD).then_some(self.children[rank].into())
    }

    fn link(&mut self, rank: usize, child: usize) {
        self.children[rank] = child as u16;
        self.child_ranks = rank as u8 + 1;
    }
}

/// The draws to one starting hand. The start is first, and a draw stands before its children.
pub(super) struct Draws {
    pub list: Vec<Draw>,
    /// What they are drawn from.
    pub shoe: Shoe,
}

impl Draws {
    pub fn new(rules: &Rules, start: Hand, shoe: Shoe) -> Self {
        Self::up_to(u8::MAX, rules, start, shoe)
    }

    pub fn up_to(most_cards: u8, rules: &Rules, start: Hand, shoe: Shoe) -> Self {
        let held = shoe.counts();
        let unlinked = Draw {
            hand: start,
            counts: [0; 10],
            size: 0,
            lowest: 9,
            parent: 0,
            children: [NO_CHILD; 10],
            child_ranks: 0,
        };
        let mut list = vec![unlinked];

        // Adding cards from high to low makes each multiset exactly once.
        let mut index = 0;
        while let Some(&draw) = list.get(index).filter(|draw| draw.size < most_cards) {
            for (rank, &held) in held[..=usize::from(draw.lowest)].iter().enumerate() {
                let hand = rules.add(draw.hand, Card::of_rank(rank));
                if hand.is_bust() && rank > 0 {
                    break;
                }
                if !hand.is_bust() && i32::from(draw.counts[rank]) < held {
                    let (size, lowest, parent) = (draw.size + 1, rank as u8, index as u16);
                    let child = list.len();
                    list.push(Draw { hand, counts: draw.counts, size, lowest, parent, ..unlinked });
                    list[child].counts[rank] += 1;
                    list[index].link(rank, child);
                }
            }
            index += 1;
        }

        // To add a higher card, take the lowest away, add the higher, and put the lowest back.
        for index in 1..list.len() {
            let (parent, lowest) = (usize::from(list[index].parent), list[index].lowest.into());
            for rank in lowest + 1..list[parent].child_ranks.into() {
                if let Some(child) = list[parent].child(rank).and_then(|at| list[at].child(lowest))
                {
                    list[index].link(rank, child);
                }
            }
        }
        Self { list, shoe }
    }

    /// The index of the draw that is `cards`, unless they bust or the shoe lacks them.
    pub fn find(&self, cards: impl IntoIterator<Item = Card>) -> Option<usize> {
        cards.into_iter().try_fold(0, |index, card| self.list[index].child(card.rank()))
    }

    /// How many of each rank a draw leaves in the shoe.
    pub fn left(&self, index: usize) -> [i32; 10] {
        let (held, drawn) = (self.shoe.counts(), &self.list[index].counts);
        from_fn(|rank| held[rank] - i32::from(drawn[rank]))
    }

    /// For each draw, the ways to pick its values from the shoe in one given order.
    pub fn picks<W: super::weight::Weight>(&self) -> Vec<W> {
        let held = self.shoe.counts();
        let mut picks = vec![W::from(1); self.list.len()];
        for (index, draw) in self.list.iter().enumerate().skip(1) {
            let rank = usize::from(draw.lowest);
            let left = held[rank] - i32::from(draw.counts[rank]) + 1;
            picks[index] = picks[usize::from(draw.parent)] * W::from(left);
        }
        picks
    }
}
