//! The chance of each profit of a round.
//!
//! The hands of a split share the dealer, so their terms are taken two at a time. All pairs of terms
//! that hold the same cards between them share one sweep of the dealer's hands.

use std::collections::HashMap;

use super::dealer::place_in;
use super::finishes::{ByFinish, CardsOut, Finish, finishes};
use super::odds::Odds;
use super::resplit::{SplitHands, SplitPairs, Times};
use super::table::Table;
use super::terms::{Fate, Term, terms};
use crate::game::{Card, Hand};

/// Less than this is what rounding leaves of a profit that cannot happen.
const LEAST_CHANCE: f64 = 1e-15;

/// How the profit of a round on a stake of 1 is spread.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcomes {
    /// Each profit with its chance, from the lowest. `None` if a round can have over two hands.
    pub chances: Option<Vec<(f64, f64)>>,
    /// The standard deviation of the profit.
    pub standard_deviation: f64,
}

/// Amounts, each with a weight.
#[derive(Default)]
struct Tally(Vec<(f64, f64)>);

impl Tally {
    fn add(&mut self, amount: f64, weight: f64) {
        match self.0.iter_mut().find(|known| known.0 == amount) {
            Some(known) => known.1 += weight,
            None => self.0.push((amount + 0.0, weight)),
        }
    }

    fn moment(&self, power: i32) -> f64 {
        self.0.iter().map(|(amount, weight)| amount.powi(power) * weight).sum()
    }
}

/// The rounds against one upcard.
struct Column<'a> {
    odds: &'a Odds,
    upcard: Card,
}

pub(super) fn outcomes(odds: &Odds, table: &Table) -> Outcomes {
    let rules = &odds.rules;
    // With resplits, `profits` has each split hand by itself, and `products` has them two by two.
    let (mut profits, mut products) = (Tally::default(), Tally::default());
    let alone = [Term { cards: CardsOut::default(), paths: 1.0, fate: Fate::Absent }];
    for upcard in Card::ALL {
        let (column, sum) = (Column { odds, upcard }, (|a, b| a + b) as fn(f64, f64) -> f64);
        let first = terms(rules, table, upcard, Hand::EMPTY, |_| true);
        column.tally([&first, &alone], None, sum, &mut profits);
        for term in &first {
            let Fate::Split(card) = term.fate else { continue };
            let half = |is_dealt: &dyn Fn(Card) -> bool| {
                terms(rules, table, upcard, rules.split_hand(card), is_dealt)
            };
            let resplits = rules.max_hands_of(card) - 2;
            if resplits == 0 {
                let half = half(&|_| true);
                column.tally([&half, &half], Some((card, Times::with_out(2))), sum, &mut profits);
                continue;
            }
            let (other, pair) = (half(&|second| second != card), half(&|second| second == card));
            let (hands, pairs) =
                (SplitHands::after_split(2, resplits), SplitPairs::after_split(resplits));
            for (half, times) in [(&other, hands.with_another_card), (&pair, hands.with_a_pair)] {
                column.tally([half, &alone], Some((card, times)), sum, &mut profits);
            }
            for (halves, times) in
                [[&other, &other], [&other, &pair], [&pair, &pair]].into_iter().zip(pairs.0)
            {
                column.tally(
                    halves.map(Vec::as_slice),
                    Some((card, times)),
                    |a, b| a * b,
                    &mut products,
                );
            }
        }
    }
    let variance = profits.moment(2) + products.moment(1) - profits.moment(1).powi(2);
    profits.0.retain(|&(_, chance)| chance > LEAST_CHANCE);
    profits.0.sort_by(|a, b| a.0.total_cmp(&b.0));
    let chances = (rules.max_hands() <= 2).then_some(profits.0);
    Outcomes { chances, standard_deviation: variance.max(0.0).sqrt() }
}

impl Column<'_> {
    /// Adds what `join` makes of two hands' profits. `split` is their card, and how often they count.
    fn tally(
        &self,
        hands: [&[Term]; 2],
        split: Option<(Card, Times)>,
        join: fn(f64, f64) -> f64,
        into: &mut Tally,
    ) {
        let rules = &self.odds.rules;
        let (card, times) = split.unwrap_or((Card::TEN, Times::with_out(0)));
        let (mut fates, mut unions) = (Vec::new(), HashMap::new());
        let [firsts, seconds] = hands.map(|terms| {
            terms.iter().map(|it| (it, place_in(&mut fates, it.fate))).collect::<Vec<_>>()
        });
        // Two hands of one kind can change places, so half of the pairs will do.
        let are_alike = std::ptr::eq(hands[0], hands[1]);
        let pairs = || {
            let with_seconds = |(index, first)| {
                let seconds =
                    seconds[..if are_alike { index + 1 } else { seconds.len() }].iter().enumerate();
                seconds.map(move |(other, second)| {
                    (first, second, if are_alike && other < index { 2.0 } else { 1.0 })
                })
            };
            firsts.iter().enumerate().flat_map(with_seconds)
        };
        let mut held = Vec::new();
        let union_of = |(first, second, _): (&(&Term, usize), &(&Term, usize), f64)| {
            let cards = CardsOut(first.0.cards.0 + second.0.cards.0);
            *unions.entry(cards).or_insert_with(|| {
                held.push(cards);
                held.len() as u32 - 1
            })
        };
        let union_of_each: Vec<u32> = pairs().map(union_of).collect();

        let mut chances = vec![ByFinish::default(); held.len()];
        for (out, times) in times.terms() {
            let with_pair: Vec<_> = held.iter().map(|cards| cards.and(out, card)).collect();
            for (sum, chance) in
                chances.iter_mut().zip(finishes(self.odds, self.upcard, &with_pair))
            {
                add_times(sum, times, &chance);
            }
        }
        let mut by_fates = vec![ByFinish::default(); fates.len().pow(2)];
        for ((first, second, orders), union) in pairs().zip(union_of_each) {
            let sum = &mut by_fates[first.1 * fates.len() + second.1];
            add_times(sum, first.0.paths * second.0.paths * orders, &chances[union as usize]);
        }
        for (index, by_finish) in by_fates.iter().enumerate() {
            let is_split_made = |it: &(Finish, &f64)| {
                it.0 != Finish::Blackjack || !rules.dealer_peeks() || split.is_none()
            };
            for (finish, chance) in Finish::ALL.into_iter().zip(by_finish).filter(is_split_made) {
                let [first, second] = [index / fates.len(), index % fates.len()]
                    .map(|at| fates[at].profits(rules, finish));
                for (a, a_sign) in first {
                    second
                        .iter()
                        .for_each(|(b, b_sign)| into.add(join(a, *b), a_sign * b_sign * chance));
                }
            }
        }
    }
}

fn add_times(sum: &mut ByFinish, factor: f64, chances: &ByFinish) {
    sum.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += factor * chance);
}
