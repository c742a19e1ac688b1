//! Perfect play of a round, with the peek handled by Bayes' rule at every draw.

use std::collections::HashMap;

use super::house::{Game, House};
use super::{ACE, Counts, Points, TEN, draws, showdown};

/// A round's expected profit.
pub fn edge(house: House, shoe: Counts) -> f64 {
    let against = |(upcard, chance, shoe)| {
        let mut play = Play::new(house, upcard);
        let first = |(rank, chance, shoe)| chance * play.opening(rank, shoe);
        chance * draws(shoe).map(first).sum::<f64>()
    };
    draws(shoe).map(against).sum()
}

/// Of moves that are equal but for rounding, the first.
fn best_of(values: &[f64]) -> usize {
    (0..values.len())
        .fold(0, |best, next| if values[next] > values[best] + 1e-12 { next } else { best })
}

fn top(values: Vec<f64>) -> f64 {
    values[best_of(&values)]
}

fn without(mut shoe: Counts, rank: usize) -> Counts {
    shoe[rank] -= 1;
    shoe
}

/// Play against one upcard. Each `shoe` lacks the cards dealt, and holds any hole card.
///
/// A split hand chooses its moves from `seen`, a shoe that still has the other hands' second cards.
pub struct Play {
    house: House,
    upcard: usize,
    stays: HashMap<(usize, Counts), f64>,
    bests: HashMap<(Points, Counts), f64>,
    played: HashMap<(Points, Counts, Counts), f64>,
}

impl Play {
    pub fn new(house: House, upcard: usize) -> Self {
        let (stays, bests, played) = Default::default();
        Self { house, upcard, stays, bests, played }
    }

    /// Each legal move of the round's first hand with its value, in the order stay, hit, double,
    /// split, surrender. `None` if the peek is sure to end the round first.
    pub fn moves(&mut self, ranks: &[usize], shoe: Counts) -> Option<Vec<f64>> {
        let (house, past) = (self.house, self.past_peek(shoe));
        let score = house.score(Points::of(ranks));
        let is_first_choice = ranks.len() == 2 && score < 21;
        let is_early = is_first_choice && house.surrenders_early(self.upcard);
        if past == 0.0 && !is_early {
            return None;
        }
        if score == 21 && ranks.len() == 2 {
            let ties = if house.peeks() { 0.0 } else { self.chance_of_blackjack(shoe) };
            return Some(vec![house.blackjack_pays * (1.0 - ties)]);
        }
        let mut values = self.plain_moves(ranks, None, shoe, shoe);
        if is_first_choice && ranks[0] == ranks[1] && house.max_hands > 1 {
            values.push(self.best_split(ranks[0], house.max_hands_of(ranks[0]) - 2, shoe, shoe));
        }
        if is_early {
            values.iter_mut().for_each(|value| {
                *value = if past > 0.0 { past * (*value + 1.0) - 1.0 } else { -1.0 }
            });
        }
        values.extend((is_early || is_first_choice && house.surrender).then_some(-0.5));
        Some(values)
    }

    /// The same for a split hand, as the first of two. `shoe` lacks the other's card too.
    pub fn split_moves(&mut self, ranks: &[usize], shoe: Counts) -> Option<Vec<f64>> {
        let (pair, most) = (ranks[0], self.house.max_hands_of(ranks[0]));
        let mut values = (self.past_peek(shoe) > 0.0)
            .then(|| self.plain_moves(ranks, Some(pair), shoe, shoe))?;
        if ranks == [pair, pair] && most > 2 {
            let mut seen = shoe;
            seen[pair] += 1;
            values.push(self.best_split(pair, most - 3, seen, shoe));
        }
        Some(values)
    }

    /// Staying, and where they are legal hitting and doubling.
    fn plain_moves(
        &mut self,
        ranks: &[usize],
        split: Option<usize>,
        seen: Counts,
        shoe: Counts,
    ) -> Vec<f64> {
        let (house, points) = (self.house, Points::of(ranks));
        let mut values = vec![self.stay(points, shoe)];
        if house.score(points) >= 21 || !house.may_hit(split) {
            return values;
        }
        values.push(self.next_card(shoe, |play, rank, rest| match ranks {
            [first] => top(play.moves(&[*first, rank], rest).expect("this game has no peek")),
            _ => play.play_on(points.and(rank), without(seen, rank), rest),
        }));
        if house.may_double(ranks, split.is_some()) {
            values.push(
                2.0 * self.next_card(shoe, |play, rank, rest| play.stay(points.and(rank), rest)),
            );
        }
        values
    }

    /// The only value here that never assumes what the peek found.
    fn opening(&mut self, first: usize, shoe: Counts) -> f64 {
        if self.house.game != Game::Casino {
            return top(self.moves(&[first], shoe).expect("this game has no peek"));
        }
        let second = |(second, chance, rest)| {
            let (house, is_blackjack) = (self.house, Points::of(&[first, second]).best() == 21);
            let is_early = !is_blackjack && house.surrenders_early(self.upcard);
            let past = if is_early { 1.0 } else { self.past_peek(rest) };
            let played = self.moves(&[first, second], rest).map_or(0.0, top);
            let insured = house.insurance && self.upcard == ACE;
            let insurance = if insured { self.insurance(rest).max(0.0) } else { 0.0 };
            chance * (past * played - if is_blackjack { 0.0 } else { 1.0 - past } + insurance)
        };
        draws(shoe).map(second).sum()
    }

    pub fn insurance(&self, shoe: Counts) -> f64 {
        let tens = f64::from(shoe[TEN]) / f64::from(shoe.iter().sum::<u32>());
        tens - (1.0 - tens) / 2.0
    }

    fn best_split(&mut self, pair: usize, most_resplits: usize, seen: Counts, shoe: Counts) -> f64 {
        top((0..=most_resplits).map(|resplits| self.split(pair, 2, resplits, seen, shoe)).collect())
    }

    /// Deals a second card to each of the `waiting` hands in turn. The cards that a hand hits with
    /// are put back, which changes no later hand's value, as they are unseen by it.
    fn split(
        &mut self,
        pair: usize,
        waiting: usize,
        resplits: usize,
        seen: Counts,
        shoe: Counts,
    ) -> f64 {
        if waiting == 0 {
            return 0.0;
        }
        self.next_card(shoe, |play, rank, rest| {
            if rank == pair && resplits > 0 {
                return play.split(pair, waiting + 1, resplits - 1, seen, rest);
            }
            let (ranks, its_view) = ([pair, rank], without(seen, rank));
            let choice = best_of(&play.plain_moves(&ranks, Some(pair), its_view, its_view));
            let value = play.plain_moves(&ranks, Some(pair), its_view, rest)[choice];
            // With no resplit left, the hands that wait are worth what this one is.
            match resplits {
                0 => waiting as f64 * value,
                _ => value + play.split(pair, waiting - 1, resplits, seen, rest),
            }
        })
    }

    fn play_on(&mut self, points: Points, seen: Counts, shoe: Counts) -> f64 {
        let best = self.stay_or_hit(points, seen);
        if seen == shoe {
            return best;
        } else if best <= self.stay(points, seen) + 1e-12 {
            return self.stay(points, shoe);
        } else if let Some(&known) = self.played.get(&(points, seen, shoe)) {
            return known;
        }
        let value = self.next_card(shoe, |play, rank, rest| {
            play.play_on(points.and(rank), without(seen, rank), rest)
        });
        self.played.insert((points, seen, shoe), value);
        value
    }

    fn stay_or_hit(&mut self, points: Points, shoe: Counts) -> f64 {
        if self.house.score(points) >= 21 {
            return self.stay(points, shoe);
        }
        if let Some(&known) = self.bests.get(&(points, shoe)) {
            return known;
        }
        let hit = self.next_card(shoe, |play, rank, rest| play.stay_or_hit(points.and(rank), rest));
        let value = hit.max(self.stay(points, shoe));
        self.bests.insert((points, shoe), value);
        value
    }

    /// The mean of `value` over the player's next card, given that the peek found nothing.
    fn next_card(&mut self, shoe: Counts, value: impl Fn(&mut Self, usize, Counts) -> f64) -> f64 {
        let mut mean = 0.0;
        for (rank, chance, rest) in draws(shoe) {
            let chance = chance * self.past_peek(rest) / self.past_peek(shoe);
            if chance > 0.0 {
                mean += chance * value(self, rank, rest);
            }
        }
        mean
    }

    fn chance_of_blackjack(&self, shoe: Counts) -> f64 {
        let cards = self.house.blackjack_under(self.upcard).map_or(0, |rank| shoe[rank]);
        f64::from(cards) / f64::from(shoe.iter().sum::<u32>())
    }

    fn past_peek(&self, shoe: Counts) -> f64 {
        if self.house.peeks() { 1.0 - self.chance_of_blackjack(shoe) } else { 1.0 }
    }

    fn stay(&mut self, points: Points, shoe: Counts) -> f64 {
        let score = self.house.score(points);
        if score > 21 {
            return -1.0;
        }
        if let Some(&known) = self.stays.get(&(score, shoe)) {
            return known;
        }
        let mut memo = HashMap::new();
        let hole = |(rank, chance, rest)| {
            chance * self.dealer(score, Points::of(&[self.upcard, rank]), rest, &mut memo)
        };
        let blackjack = self.house.blackjack_under(self.upcard);
        let played: f64 = draws(shoe).filter(|&(rank, ..)| Some(rank) != blackjack).map(hole).sum();
        let value = match self.house.peeks() {
            true => played / self.past_peek(shoe),
            false => played - self.chance_of_blackjack(shoe),
        };
        self.stays.insert((score, shoe), value);
        value
    }

    fn dealer(
        &self,
        score: usize,
        held: Points,
        shoe: Counts,
        memo: &mut HashMap<Counts, f64>,
    ) -> f64 {
        if !self.house.dealer_hits(held) {
            return showdown(score, self.house.score(held));
        }
        if let Some(&known) = memo.get(&shoe) {
            return known;
        }
        let hit = |(rank, chance, rest)| chance * self.dealer(score, held.and(rank), rest, memo);
        let value = draws(shoe).map(hit).sum();
        memo.insert(shoe, value);
        value
    }
}
