//! The trees of a whole round: one for the first hand, and more for each pair that can split.

use std::sync::{Arc, OnceLock};

use super::level::Start;
use super::odds::Odds;
use super::resplit::SplitHands;
use super::tree::Tree;
use crate::game::{Action, ByCard, Card, Rules, Shoe};

/// The hands that one pair splits into.
#[derive(Clone, Debug)]
pub(super) struct Split {
    pub card: Card,
    /// A split hand as it sees the shoe: less the first pair, and no other card of another hand.
    pub as_seen: Tree,
    /// Two for each limit on resplits: the hands whose second card is of the pair, and the rest.
    /// There are none where `as_seen` stands for both hands of the only split.
    by_limit: Vec<Tree>,
    /// Whether `as_seen` stands for both hands of a split that goes no further.
    pub is_as_seen: bool,
}

impl Split {
    /// For each card, with `out` of it gone from the shoe and the number of resplits allowed.
    pub fn grow(odds: &Arc<Odds>, out: usize, cards: &[(Card, u8)]) -> Vec<Self> {
        let is_as_seen = out == 2;
        let starts = |&(card, resplits): &(Card, u8)| {
            let start = move |second_cards, times| Start { split: Some(card), second_cards, times };
            let by_limit = (u8::from(is_as_seen)..=resplits).flat_map(move |limit| {
                let hands = SplitHands::after_split(out, limit);
                [
                    start(ByCard::from_fn(|second| second == card), hands.with_a_pair),
                    start(ByCard::from_fn(|second| second != card), hands.with_another_card),
                ]
            });
            let both_hands = SplitHands::after_split(2, 0).with_another_card;
            std::iter::once(start(ByCard::all(true), both_hands)).chain(by_limit)
        };
        let mut trees = Tree::grow(odds, cards.iter().flat_map(starts)).into_iter().peekable();
        let split = |&(card, _): &(Card, u8)| {
            let as_seen = trees.next().expect("each card has a tree");
            let by_limit =
                std::iter::from_fn(|| trees.next_if(|tree| tree.start.split == Some(card)));
            Self { card, as_seen, by_limit: by_limit.collect(), is_as_seen }
        };
        cards.iter().map(split).collect()
    }

    /// For each limit that `as_seen` does not stand for, the trees that add up to all its hands.
    pub fn limits(&self) -> impl Iterator<Item = &[Tree]> {
        self.by_limit.chunks(2)
    }

    /// The trees of a player who splits again whenever that is allowed, as a table does.
    pub fn trees(&self) -> &[Tree] {
        self.limits().last().unwrap_or(std::slice::from_ref(&self.as_seen))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Analysis {
    pub first: Tree,
    /// They are most of the work, and advice on a hand that is no pair has no use for them.
    splits: OnceLock<Vec<Split>>,
}

impl Analysis {
    pub fn new(rules: Rules, shoe: Shoe) -> Self {
        let first = Tree::grow(&Arc::new(Odds::new(rules, shoe)), [Start::first()]).remove(0);
        Self { first, splits: OnceLock::new() }
    }

    pub fn rules(&self) -> &Rules {
        self.first.rules()
    }

    pub fn splits(&self) -> &[Split] {
        self.splits.get_or_init(|| {
            let (rules, odds) = (self.rules(), &self.first.odds);
            let can_split = |&card: &Card| rules.allow(Action::Split) && odds.shoe.count(card) >= 2;
            let cards = Card::ALL.into_iter().filter(can_split);
            let cards: Vec<_> = cards.map(|card| (card, rules.max_hands_of(card) - 2)).collect();
            Split::grow(odds, 2, &cards)
        })
    }
}
