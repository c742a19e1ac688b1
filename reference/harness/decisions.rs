//! Every decision that a game can come to.

use std::collections::{HashSet, VecDeque};

use crate::game::{Action, Card, Decision, Need, Round, Rules, Seat};

/// A decision, with the cards and the moves of one of the shortest ways to come to it.
pub type Reached = (Decision, Vec<Card>, Vec<Action>);

/// Picks one of the cards dealt so far, to tell rounds apart by.
pub type AlsoBy = fn(&[Card]) -> Option<Card>;

/// Each decision once, or once for each card that `also_by` picks.
pub fn reachable(rules: Rules, also_by: AlsoBy) -> Vec<Reached> {
    let (mut seen, mut reached) = (HashSet::new(), Vec::new());
    let mut rounds = VecDeque::from([(Round::new(rules), Vec::new(), Vec::new())]);
    while let Some((round, cards, moves)) = rounds.pop_front() {
        match round.need() {
            // Once the player has moved, a card for the dealer means that play is over.
            Need::Card(seat) if seat == Seat::Player || moves.is_empty() => {
                let dealt =
                    |card| (round.dealt(card), [&cards[..], &[card]].concat(), moves.clone());
                rounds.extend(Card::ALL.map(dealt));
            }
            Need::Decision(decision) if seen.insert((decision, also_by(&cards))) => {
                rounds.extend(decision.moves.iter().map(|action| {
                    (round.decided(action), cards.clone(), [&moves[..], &[action]].concat())
                }));
                reached.push((decision, cards, moves));
            }
            _ => {}
        }
    }
    reached
}
