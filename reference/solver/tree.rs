//! The hands that one start can become, and what each move returns on them.
//!
//! A *return* is what a stake of 1 comes back as (0 for a loss, 1 for a tie, 2 for a win), times the
//! [`Chance`] of the hand. A bust returns 0, so a hit returns just the sum over the hand's children.
//!
//! Nearly all hands have three cards or more, and can only stay or hit. They are gone through a
//! [`Level`] at a time. The few of up to two cards have more moves, and each is a [`Spot`].

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::lanes::vectorised;
use super::level::{Level, Start};
use super::odds::{ByUpcard, Chance, Odds};
use super::stays::{Stays, stays};
use crate::game::{Action, ByCard, Card, Hand, Moves, Outcome, Rules};

/// What each move returns. Only the legal ones mean anything.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Returns(pub [ByUpcard; Action::ALL.len()]);

impl Index<Action> for Returns {
    type Output = ByUpcard;

    fn index(&self, action: Action) -> &ByUpcard {
        &self.0[action as usize]
    }
}

impl IndexMut<Action> for Returns {
    fn index_mut(&mut self, action: Action) -> &mut ByUpcard {
        &mut self.0[action as usize]
    }
}

impl Returns {
    /// What is returned by making each of `actions` against its upcard.
    pub fn of(&self, actions: ByCard<Action>) -> ByUpcard {
        ByCard::from_fn(|up| self[actions[up]][up])
    }
}

/// For each pair, the [`Tree::profit`] of all the hands that it splits into.
pub(super) type Splits = ByCard<ByUpcard>;

/// A hand, with all that its moves return whatever is done later.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub index: usize,
    pub hand: Hand,
    pub moves: Moves,
    pub chance: Chance,
    fixed: Returns,
}

/// A hand's index is that of the cards drawn to the start, in the layout's list. A split hand has
/// less room than the first, so its tree is only the beginning of that list.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub odds: Arc<Odds>,
    pub start: Start,
    levels: Vec<Level>,
    /// What each hand returns if it stays.
    pub stay: Vec<ByUpcard>,
    /// The hands of up to two cards, the fewest first.
    pub openings: Vec<Spot>,
}

impl Tree {
    /// One tree for each start. Those that split the same card must be neighbours, to share work.
    pub fn grow(odds: &Arc<Odds>, starts: impl IntoIterator<Item = Start>) -> Vec<Self> {
        let grow = |Stays { start, levels, returns }| {
            let mut tree =
                Self { odds: odds.clone(), start, levels, stay: returns, openings: Vec::new() };
            tree.fill_in_openings();
            tree
        };
        stays(odds, starts).into_iter().map(grow).collect()
    }

    pub fn rules(&self) -> &Rules {
        &self.odds.rules
    }

    /// From the fewest points to the most.
    pub fn levels_with_a_choice(&self) -> impl DoubleEndedIterator<Item = &Level> {
        self.levels.iter().filter(|level| level.total < 21)
    }

    #[inline(always)]
    pub fn children(&self, level: &Level, index: usize) -> impl Iterator<Item = usize> {
        self.odds.layout.hands.list[index].children[..level.draws].iter().map(|&child| child.into())
    }

    /// What a hand of `level` returns by hitting, given the `values` of its children.
    #[inline(always)]
    pub fn hit(&self, level: &Level, index: usize, values: &[ByUpcard]) -> ByUpcard {
        let mut sum = ByUpcard::default();
        for child in self.children(level, index) {
            sum += values[child];
        }
        sum
    }

    /// Fills `values` with what `choose` makes of each hand's index and its returns by staying and by
    /// hitting. That is right for all but the openings.
    #[inline(always)]
    pub fn stay_or_hit(
        &self,
        values: &mut Vec<ByUpcard>,
        choose: impl Fn(usize, ByUpcard, ByUpcard) -> ByUpcard,
    ) {
        values.resize(self.stay.len(), ByUpcard::default());
        let values = &mut values[..];
        self.fill_in_21s(values);
        vectorised(
            #[inline(always)]
            || {
                for level in self.levels_with_a_choice().rev() {
                    for index in level.hands.clone() {
                        values[index] =
                            choose(index, self.stay[index], self.hit(level, index, values));
                    }
                }
            },
        );
    }

    pub fn fill_in_21s(&self, values: &mut [ByUpcard]) {
        for level in self.levels.iter().filter(|level| level.total == 21) {
            values[level.hands.clone()].copy_from_slice(&self.stay[level.hands.clone()]);
        }
    }

    /// What the tree returns, given the `values` of its hands, less what is staked on it.
    pub fn profit(&self, values: &[ByUpcard]) -> ByUpcard {
        if self.start.split.is_none() {
            return values[0] - self.openings[0].chance.any;
        }
        let stakes = self.openings[1..].iter().map(|spot| self.extra_stake(spot.chance));
        stakes.fold(values[0], |returned, stake| returned - stake)
    }

    /// The chance of all that the player knows at `spot`. A move's value is its return over this.
    pub fn given(&self, spot: &Spot, up: Card) -> f64 {
        let is_before_the_peek =
            spot.moves.allow(Action::Surrender) && self.rules().surrenders_early(up);
        if is_before_the_peek { spot.chance.any[up] } else { self.extra_stake(spot.chance)[up] }
    }

    /// Each card that hand `index` may be dealt without a bust, with the hand that it makes.
    pub fn draws(&self, index: usize) -> impl Iterator<Item = (Card, usize)> {
        let is_dealt = move |&(card, child): &(Card, usize)| {
            child < self.stay.len() && (index > 0 || self.start.second_cards[card])
        };
        self.odds.layout.hands.draws(index).filter(is_dealt)
    }

    pub fn sum_over_draws(&self, index: usize, values: &[ByUpcard]) -> ByUpcard {
        self.draws(index).fold(ByUpcard::default(), |sum, (_, child)| sum + values[child])
    }

    pub fn chance(&self, index: usize) -> Chance {
        let mut sum = Chance::default();
        for (out, times) in self.start.times.terms() {
            let (picks, rest) = self.odds.deal(index, &self.odds.removal(self.start.card(), out));
            let chance = self.odds.chance(picks * times, &rest);
            sum.any += chance.any;
            sum.no_blackjack += chance.no_blackjack;
        }
        sum
    }

    pub fn spot(&self, index: usize, hand: Hand) -> Spot {
        let (rules, chance) = (self.rules(), self.chance(index));
        let mut fixed = Returns::default();
        fixed[Action::Stay] = self.stay[index];
        fixed[Action::Double] =
            self.sum_over_draws(index, &self.stay) * 2.0 - self.extra_stake(chance);
        fixed[Action::Split] = self.extra_stake(chance);
        let surrendered =
            |up| if rules.surrenders_early(up) { chance.any[up] } else { chance.no_blackjack[up] };
        fixed[Action::Surrender] =
            ByCard::from_fn(surrendered) * (1.0 + rules.profit(Outcome::Surrendered));
        // A split hand is never offered a split here. `Start::times` already counts the hands that
        // resplits make.
        let moves = rules.moves(hand).unless(Action::Split, hand.is_half());
        Spot { index, hand, moves, chance, fixed }
    }

    /// One more stake, paid out of what comes back. A blackjack found by the peek saves it.
    pub fn extra_stake(&self, chance: Chance) -> ByUpcard {
        if self.rules().dealer_peeks() { chance.no_blackjack } else { chance.any }
    }

    /// What each move returns, given the `values` of the hands that follow.
    pub fn returns(&self, spot: &Spot, values: &[ByUpcard], splits: &Splits) -> Returns {
        let mut returns = spot.fixed;
        returns[Action::Hit] = self.sum_over_draws(spot.index, values);
        if let Some(card) = spot.hand.pair() {
            returns[Action::Split] += splits[card];
        }
        returns
    }

    /// The move of a hand that has no choice: a hit while it is being dealt, and after that to stay.
    pub fn forced_move(&self, spot: &Spot) -> Option<Action> {
        let action = if self.rules().is_short(spot.hand) { Action::Hit } else { Action::Stay };
        (!spot.moves.are_a_choice()).then_some(action)
    }

    fn fill_in_openings(&mut self) {
        let rules = self.odds.rules;
        let mut hands =
            vec![(0, self.start.split.map_or(Hand::EMPTY, |card| rules.split_hand(card)))];
        let mut next = 0;
        while let Some(&(index, hand)) = hands.get(next).filter(|(_, hand)| hand.cards() < 2) {
            for (card, child) in self.draws(index) {
                if hands.iter().all(|&(listed, _)| listed != child) {
                    hands.push((child, rules.add(hand, card)));
                }
            }
            next += 1;
        }
        for &(index, _) in hands.iter().filter(|(_, hand)| hand.is_blackjack()) {
            // It ties with the dealer's, and otherwise wins.
            let Chance { any, no_blackjack } = self.chance(index);
            self.stay[index] = any + no_blackjack * rules.profit(Outcome::Blackjack);
        }
        self.openings = hands.into_iter().map(|(index, hand)| self.spot(index, hand)).collect();
    }
}
