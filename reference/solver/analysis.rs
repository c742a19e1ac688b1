//! The trees of a whole round: one for the first hand, and more for each pair that can split.

use std::sync::{Arc, OnceLock};

use super::level::Start;
use super::odds::Odds;
use super::resplit::{SplitHands, Times};
use super::tree::Tree;
use crate::game::{Action, ByCard, Card, Rules, Shoe};

/// The hands that one pair splits into.
#[derive(Clone, Debug)]
pub(super) struct Split {
    pub card: Card,
    /// A split hand as it sees the shoe: less the first pair, and no other card of another hand.
    pub as_seen: Tree,
    /// Where the pair can split again: the hands whose second card is of the pair, and the rest.
    resplit: Vec<Tree>,
}

impl Split {
    /// For each card, with `out` of it gone from the shoe and the number of resplits allowed.
    pub fn grow(odds: &Arc<Odds>, out: usize, cards: &[(Card, u8)]) -> Vec<Self> {
        let starts = |&(card, resplits): &(Card, u8)| {
            let start = |second_cards, times| Start { split: Some(card), second_cards, times };
            let (hands, any) = (SplitHands::after_split(out, resplits), ByCard::all(true));
            if (out, resplits) == (2, 0) {
                return vec![start(any, hands.with_another_card)];
            }
            vec![
                start(any, Times::with_out(2)),
                start(ByCard::from_fn(|second| second == card), hands.with_a_pair),
                start(ByCard::from_fn(|second| second != card), hands.with_another_card),
            ]
        };
        let mut trees = Tree::grow(odds, cards.iter().flat_map(starts)).into_iter().peekable();
        let split = |&(card, _): &(Card, u8)| {
            let as_seen = trees.next().expect("each card has a tree");
            let resplit =
                std::iter::from_fn(|| trees.next_if(|tree| tree.start.split == Some(card)));
            Self { card, as_seen, resplit: resplit.collect() }
        };
        cards.iter().map(split).collect()
    }

    /// The trees whose returns add up to those of all its hands.
    pub fn trees(&self) -> &[Tree] {
        if self.can_resplit() { &self.resplit } else { std::slice::from_ref(&self.as_seen) }
    }

    pub fn can_resplit(&self) -> bool {
        !self.resplit.is_empty()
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
