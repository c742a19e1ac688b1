//! Whether a shoe is too small to be sure of finishing a round.

use std::collections::HashSet;

use crate::game::{Card, Need, Round, Rules, Shoe};

pub(super) fn could_run_out(rules: Rules, shoe: Shoe) -> bool {
    runs_out(Round::new(rules), shoe, &mut HashSet::new(), has_room)
}

/// Without this bound, a shoe of twenty low cards has too many rounds to try.
fn has_room(round: &Round, shoe: Shoe) -> bool {
    let held = (1..).zip(shoe.counts()).filter(|&(_, count)| count > 0);
    let (points, highest) =
        held.fold((0, 0), |(sum, _), (points, count)| (sum + points * count as u32, points));
    points <= round.room(highest)
}

/// Tries every way to deal and play on from `round` that `is_worth_trying`.
fn runs_out(
    round: Round,
    shoe: Shoe,
    tried: &mut HashSet<(Round, Shoe)>,
    is_worth_trying: fn(&Round, Shoe) -> bool,
) -> bool {
    if !is_worth_trying(&round, shoe) || !tried.insert((round, shoe)) {
        return false;
    }
    let mut onward = |round, shoe| runs_out(round, shoe, tried, is_worth_trying);
    match round.need() {
        Need::Nothing => false,
        Need::Card(_) if shoe.size() == 0 => true,
        Need::Card(_) => Card::ALL
            .into_iter()
            .any(|card| shoe.without(&[card]).is_ok_and(|rest| onward(round.dealt(card), rest))),
        Need::Decision(decision) => {
            decision.moves.iter().any(|action| onward(round.decided(action), shoe))
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_bound_changes_no_answer() {
        let (mut random, mut answers) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 2]);
        let all_rules = [Rules::STANDARD, Rules::LITERAL, Rules::EXTRA, Rules::CASINO];
        for rules in all_rules.into_iter().cycle().take(400) {
            let mut counts = [0; 10];
            for _ in 0..4 {
                counts[random.random_range(0..10)] = random.random_range(1..=4);
            }
            let shoe = Shoe::from_counts(counts).unwrap();
            let expected = runs_out(Round::new(rules), shoe, &mut HashSet::new(), |_, _| true);
            assert_eq!(could_run_out(rules, shoe), expected, "{rules:?} {counts:?}");
            answers[usize::from(expected)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }

    #[test]
    fn seven_tens_run_out_in_a_split_against_a_hole_card() {
        let tens = |count| Shoe::from_counts([0, 0, 0, 0, 0, 0, 0, 0, 0, count]).unwrap();
        assert!(could_run_out(Rules::CASINO, tens(7)));
        assert!(!could_run_out(Rules::CASINO, tens(8)));
    }

    #[test]
    fn low_cards_just_past_the_bound_need_no_search() {
        let shoe = Shoe::from_counts([7, 5, 5, 2, 1, 1, 2, 0, 0, 0]).unwrap();
        assert!(!has_room(&Round::new(Rules::EXTRA), shoe));
    }
}
