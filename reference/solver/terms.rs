//! The ways in which one hand can go when it is played by a table.
//!
//! Busts are far too many to list. So a hand is first counted as lost, and each way for it to stand
//! then takes that loss back and counts its real profit.

use std::collections::BTreeMap;

use super::finishes::{CardsOut, Finish};
use super::stand::BELOW_EVERY_FINISH;
use super::table::Table;
use crate::game::{Action, Card, Decision, Hand, Outcome, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    /// It has put up its stake, which is 1 or 2.
    Staked(u8),
    Stood {
        stake: u8,
        total: u8,
    },
    Blackjack,
    Surrendered {
        is_early: bool,
    },
    Split(Card),
    /// It stands for the other hand of a round that has only one.
    Absent,
}

pub(super) struct Term {
    /// The cards that the hand has drawn.
    pub cards: CardsOut,
    /// In how many orders the table comes to hold them.
    pub paths: f64,
    pub fate: Fate,
}

impl Fate {
    /// Each profit that it counts toward against a `finish`, with 1 to add or -1 to take back.
    pub fn profits(self, rules: &Rules, finish: Finish) -> Vec<(f64, f64)> {
        let outcome = match (self, finish) {
            (Self::Absent, _) => Outcome::Tied,
            (Self::Stood { .. }, Finish::Blackjack) => return Vec::new(),
            (Self::Stood { stake, total }, _) => {
                let dealer_total = if let Finish::Total(total) = finish { total } else { 22 };
                let profit = rules.profit(Outcome::of_scores(total, dealer_total));
                return vec![(profit * f64::from(stake), 1.0), (-f64::from(stake), -1.0)];
            }
            (Self::Blackjack, Finish::Blackjack) => Outcome::Tied,
            (Self::Blackjack, _) => Outcome::Blackjack,
            (Self::Surrendered { is_early: true }, _) => Outcome::Surrendered,
            // The peek ends the round before any more is staked.
            (_, Finish::Blackjack) if rules.dealer_peeks() => Outcome::Lost,
            (Self::Surrendered { .. }, _) => Outcome::Surrendered,
            (Self::Staked(stake), _) => return vec![(-f64::from(stake), 1.0)],
            (Self::Split(_), _) => return Vec::new(),
        };
        vec![(rules.profit(outcome), 1.0)]
    }
}

/// For a hand that begins as `start`, and whose next card is one that `is_dealt`.
pub(super) fn terms(
    rules: &Rules,
    table: &Table,
    upcard: Card,
    start: Hand,
    is_dealt: impl Fn(Card) -> bool,
) -> Vec<Term> {
    let drawn =
        |cards: CardsOut, hand| Card::ALL.map(|card| (cards.and(1, card), rules.add(hand, card)));
    let stood =
        |stake, hand: Hand| Fate::Stood { stake, total: hand.total().max(BELOW_EVERY_FINISH) };
    let first =
        Card::ALL.into_iter().zip(drawn(CardsOut::default(), start)).filter(|it| is_dealt(it.0));
    let mut hands: BTreeMap<CardsOut, (Hand, f64)> =
        first.map(|(_, (cards, hand))| (cards, (hand, 1.0))).collect();
    let mut terms = Vec::new();
    while !hands.is_empty() {
        for (cards, (hand, paths)) in std::mem::take(&mut hands) {
            let mut add = |cards, fate| terms.push(Term { cards, paths, fate });
            let moves =
                rules.against(rules.moves(hand), upcard).unless(Action::Split, hand.is_half());
            let action = match moves.are_a_choice() {
                true => table.suggest(Decision { hand, upcard, moves }),
                false if rules.is_short(hand) => Action::Hit,
                false => Action::Stay,
            };
            match (action, hand.pair()) {
                _ if hand.is_blackjack() => add(cards, Fate::Blackjack),
                (Action::Split, Some(card)) => add(cards, Fate::Split(card)),
                (Action::Surrender, _) => {
                    add(cards, Fate::Surrendered { is_early: rules.surrenders_early(upcard) })
                }
                (Action::Double, _) => {
                    add(cards, Fate::Staked(2));
                    let alive = drawn(cards, hand).into_iter().filter(|it| !it.1.is_bust());
                    alive.for_each(|(cards, hand)| add(cards, stood(2, hand)));
                }
                _ => {
                    if hand.cards() == 2 || hand.cards() == 1 && action == Action::Stay {
                        add(cards, Fate::Staked(1));
                    }
                    if action == Action::Hit {
                        for (cards, hand) in drawn(cards, hand) {
                            hands.entry(cards).or_insert((hand, 0.0)).1 += paths;
                        }
                    } else if !hand.is_bust() {
                        add(cards, stood(1, hand));
                    }
                }
            }
        }
    }
    terms
}
