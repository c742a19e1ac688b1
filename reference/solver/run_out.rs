//! Whether a shoe is too small to be sure of finishing a round.

use std::collections::HashSet;

use crate::game::{Card, Need, Round, Rules, Shoe};

/// The most points on the table when a card is still needed: two halves that each hit 20 and
/// draw the highest card, and a dealer on 17.
const MOST_POINTS_IN_PLAY: u32 = 2 * 31 + 17;

pub(super) fn could_run_out(rules: Rules, shoe: Shoe) -> bool {
    let points: u32 = (1..).zip(shoe.counts()).map(|(points, count)| points * count as u32).sum();
    points <= MOST_POINTS_IN_PLAY && runs_out(Round::new(rules), shoe, &mut HashSet::new())
}

fn runs_out(round: Round, shoe: Shoe, tried: &mut HashSet<(Round, Shoe)>) -> bool {
    if !tried.insert((round, shoe)) {
        return false;
    }
    match round.need() {
        Need::Nothing => false,
        Need::Card(_) if shoe.size() == 0 => true,
        Need::Card(_) => Card::ALL.into_iter().any(|card| {
            shoe.without(&[card]).is_ok_and(|rest| runs_out(round.dealt(card), rest, tried))
        }),
        Need::Decision(decision) => {
            decision.moves.iter().any(|action| runs_out(round.decided(action), shoe, tried))
        }
    }
}
