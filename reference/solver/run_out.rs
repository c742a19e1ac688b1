//! Whether a shoe is too small to be sure of finishing a round.

use std::collections::HashSet;

use crate::game::{Action, Card, Hand, Need, Round, Rules, Shoe};

pub(super) fn could_run_out(rules: Rules, shoe: Shoe) -> bool {
    Search { rules, tried: HashSet::new(), is_bounded: true }.runs_out(Round::new(rules), shoe)
}

/// Tries every way to deal and play a round.
struct Search {
    rules: Rules,
    tried: HashSet<(Round, Shoe)>,
    /// Only the tests go without the bound. A shoe of twenty low cards has too many rounds to try.
    is_bounded: bool,
}

impl Search {
    fn runs_out(&mut self, round: Round, shoe: Shoe) -> bool {
        let round = if self.is_bounded { round.forgetting_finished_hands() } else { round };
        if self.is_bounded && points(shoe) > self.room(&round, shoe)
            || !self.tried.insert((round, shoe))
        {
            return false;
        }
        if round.insurance_offered() {
            // Insurance can only make the dealer take one more card.
            return self.runs_out(round.insured(true), shoe);
        }
        // The highest cards and the moves that take most are first, to find a way soonest.
        match round.need() {
            Need::Nothing => false,
            Need::Card(_) if shoe.size() == 0 => true,
            Need::Card(_) => Card::ACE_TO_TEN.into_iter().rev().any(|card| {
                shoe.without(&[card]).is_ok_and(|rest| self.runs_out(round.dealt(card), rest))
            }),
            Need::Decision(decision) => {
                let is_too_late = self.is_bounded && self.hands_to_come(&round, shoe) == 0;
                let moves: Vec<_> =
                    decision.moves.unless(Action::Split, is_too_late).iter().collect();
                moves.into_iter().rev().any(|action| self.runs_out(round.decided(action), shoe))
            }
        }
    }

    /// A bound on the points that the round can take from `shoe` and still need a card.
    fn room(&self, round: &Round, shoe: Shoe) -> u32 {
        let room_up_to = |most: u8, hand: Hand| u32::from(most.saturating_sub(hand.points()));
        let [finished, unfinished] = round.hands();
        let highest = |count: usize| highest_points(shoe).take(count);

        // The first two cards of a dealer who peeks can come to more than the dealer would hit.
        // Then it is the player who needs the last card, and is at least a point short of 21.
        let first_cards =
            if self.rules.dealer_peeks() { 2u8.saturating_sub(round.dealer().cards()) } else { 0 };
        let dealer = room_up_to(self.rules.dealer_hits_up_to(), round.dealer());
        let dealer = dealer.max(highest(first_cards.into()).sum::<u32>().saturating_sub(1));

        let to_come = self.hands_to_come(round, shoe);
        let player =
            unfinished.clone().map(|hand| room_up_to(21, hand)).sum::<u32>() + 21 * to_come as u32;

        // A hand can go past 21 by its last card, from 20. But if all of them bust, the round is over.
        let has_a_live_hand = finished.clone().any(|hand| !hand.is_bust());
        let busts = (unfinished.len() + to_come).saturating_sub(usize::from(!has_a_live_hand));
        dealer + player + highest(busts).map(|points| points - 1).sum::<u32>()
    }

    /// The most hands that splits can still add. A round that splits again after playing a hand uses
    /// the same cards as one that makes all its splits first. So only the second kind is searched, and
    /// once a hand is finished there are no more to come.
    fn hands_to_come(&self, round: &Round, shoe: Shoe) -> usize {
        let [finished, mut unfinished] = round.hands();
        let hands = unfinished.len();
        let Some(hand) = unfinished.next().filter(|_| finished.len() == 0) else { return 0 };
        let by_splitting = |card: Card| {
            let may_become_a_pair = hand.cards() == 0 || hand.only_value() == Some(card);
            let pair_cards =
                (u32::from(hand.cards()) + shoe.count(card)) * u32::from(may_become_a_pair);
            usize::from(self.rules.max_hands_of(card))
                .saturating_sub(hands)
                .min(pair_cards.saturating_sub(1) as usize)
        };
        Card::ALL.into_iter().map(by_splitting).max().unwrap_or(0)
    }
}

/// With an ace as 1. Where it must count 11, that only loosens the bound.
fn points(shoe: Shoe) -> u32 {
    (1..).zip(Card::ACE_TO_TEN).map(|(points, card)| points * shoe.count(card)).sum()
}

/// The points of each card in the shoe, from the highest down.
fn highest_points(shoe: Shoe) -> impl Iterator<Item = u32> {
    let by_value = (1..11).zip(Card::ACE_TO_TEN).rev();
    by_value.flat_map(move |(points, card)| std::iter::repeat_n(points, shoe.count(card) as usize))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::game::EarlySurrender;

    #[test]
    fn the_bound_changes_no_answer() {
        let (mut random, mut answers) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 2]);
        let european = Rules::CASINO.with_no_hole_card().and_then(Rules::with_insurance).unwrap();
        let resplits = Rules::CASINO.with_max_hands(3).and_then(Rules::with_resplit_aces).unwrap();
        let early = Rules::CASINO.with_early_surrender(EarlySurrender::All).unwrap();
        let four_hands = early.with_max_hands(4).unwrap();
        let all_rules = [
            Rules::STANDARD,
            Rules::LITERAL,
            Rules::EXTRA,
            Rules::CASINO,
            european,
            resplits,
            four_hands,
        ];
        for rules in all_rules.into_iter().cycle().take(420) {
            let mut counts = [0; 10];
            for _ in 0..4 {
                counts[random.random_range(0..10)] = random.random_range(1..=4);
            }
            let shoe = Shoe::from_counts(counts).unwrap();
            let mut search = Search { rules, tried: HashSet::new(), is_bounded: false };
            let expected = search.runs_out(Round::new(rules), shoe);
            assert_eq!(could_run_out(rules, shoe), expected, "{rules:?} {counts:?}");
            answers[usize::from(expected)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 80), "{answers:?}");
    }

    #[test]
    fn tens_run_out_in_a_split_against_a_hole_card() {
        let tens = |count| Shoe::from_counts([0, 0, 0, 0, 0, 0, 0, 0, 0, count]).unwrap();
        for (hands, enough) in [(2, 8), (3, 11), (4, 14)] {
            let rules = Rules::CASINO.with_max_hands(hands).unwrap();
            assert!(could_run_out(rules, tens(enough - 1)));
            assert!(!could_run_out(rules, tens(enough)));
        }
    }

    #[test]
    fn low_cards_just_past_the_bound_need_no_search() {
        let shoe = Shoe::from_counts([7, 5, 5, 2, 1, 1, 2, 0, 0, 0]).unwrap();
        let mut search = Search { rules: Rules::EXTRA, tried: HashSet::new(), is_bounded: true };
        assert!(!search.runs_out(Round::new(Rules::EXTRA), shoe));
        assert!(search.tried.is_empty());
    }
}
