//! Perfect play of a round, with the peek handled by Bayes' rule at every draw.

use std::collections::HashMap;

use super::{ACE, Counts, Points, TEN, draws, showdown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Standard,
    Literal,
    Extra,
    Casino,
}

#[derive(Clone, Copy, Debug)]
pub struct House {
    pub game: Game,
    pub hit_soft_17: bool,
    pub double_after_split: bool,
    pub surrender: bool,
    pub blackjack_pays: f64,
}

impl House {
    pub fn usual(game: Game) -> Self {
        let blackjack_pays = if game == Game::Casino { 1.5 } else { 1.0 };
        Self {
            game,
            hit_soft_17: false,
            double_after_split: true,
            surrender: false,
            blackjack_pays,
        }
    }

    /// A round's expected profit.
    pub fn edge(self, shoe: Counts) -> f64 {
        let against = |(upcard, chance, shoe)| {
            let mut play = Play::new(self, upcard);
            let first = |(rank, chance, shoe)| chance * play.opening(rank, shoe);
            chance * draws(shoe).map(first).sum::<f64>()
        };
        draws(shoe).map(against).sum()
    }

    fn score(self, points: Points) -> usize {
        if self.game == Game::Literal { points.with_every_ace_high() } else { points.best() }
    }

    fn dealer_hits(self, points: Points) -> bool {
        let hits_17 = self.game == Game::Literal || self.hit_soft_17 && points.is_soft();
        self.score(points) < 17 + usize::from(hits_17)
    }
}

/// Play against one upcard. Each `shoe` lacks the cards seen, and holds any hole card.
pub struct Play {
    house: House,
    upcard: usize,
    stays: HashMap<(usize, Counts), f64>,
    bests: HashMap<(Points, Counts), f64>,
}

impl Play {
    pub fn new(house: House, upcard: usize) -> Self {
        Self { house, upcard, stays: HashMap::new(), bests: HashMap::new() }
    }

    /// Each legal move with its value, in the order stay, hit, double, split, surrender.
    pub fn moves(&mut self, ranks: &[usize], half: bool, shoe: Counts) -> Vec<f64> {
        let (house, points) = (self.house, Points::of(ranks));
        if house.score(points) > 21 {
            return vec![-1.0];
        }
        if house.score(points) == 21 {
            let blackjack = ranks.len() == 2 && !half;
            return vec![if blackjack { house.blackjack_pays } else { self.stay(points, shoe) }];
        }
        let hit = self.next_card(shoe, |play, rank, rest| match ranks {
            [first] => play.top(&[*first, rank], false, rest),
            _ => play.stay_or_hit(points.and(rank), rest),
        });
        let mut values = vec![self.stay(points, shoe), hit];
        if ranks.len() != 2 || matches!(house.game, Game::Standard | Game::Literal) {
            return values;
        }
        if !half || house.double_after_split {
            values.push(
                2.0 * self.next_card(shoe, |play, rank, rest| play.stay(points.and(rank), rest)),
            );
        }
        if !half && ranks[0] == ranks[1] {
            values.push(2.0 * self.half(ranks[0], shoe));
        }
        if !half && house.surrender {
            values.push(-0.5);
        }
        values
    }

    fn top(&mut self, ranks: &[usize], half: bool, shoe: Counts) -> f64 {
        self.moves(ranks, half, shoe).into_iter().fold(f64::MIN, f64::max)
    }

    /// The only value here that is not conditioned on the peek.
    fn opening(&mut self, first: usize, shoe: Counts) -> f64 {
        if self.house.game != Game::Casino {
            return self.top(&[first], false, shoe);
        }
        let second = |(second, chance, rest)| {
            let at_peek = if Points::of(&[first, second]).best() == 21 { 0.0 } else { -1.0 };
            let past = self.past_peek(rest);
            let played = if past > 0.0 { self.top(&[first, second], false, rest) } else { 0.0 };
            chance * (past * played + (1.0 - past) * at_peek)
        };
        draws(shoe).map(second).sum()
    }

    fn half(&mut self, pair: usize, shoe: Counts) -> f64 {
        let one_card = self.house.game == Game::Casino && pair == ACE;
        self.next_card(shoe, |play, rank, rest| match one_card {
            true => play.stay(Points::of(&[pair, rank]), rest),
            false => play.top(&[pair, rank], true, rest),
        })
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

    /// The hole card that the peek would find.
    fn ruled_out(&self) -> Option<usize> {
        match (self.house.game, self.upcard) {
            (Game::Casino, ACE) => Some(TEN),
            (Game::Casino, TEN) => Some(ACE),
            _ => None,
        }
    }

    pub fn past_peek(&self, shoe: Counts) -> f64 {
        let found = self.ruled_out().map_or(0, |rank| shoe[rank]);
        1.0 - f64::from(found) / f64::from(shoe.iter().sum::<u32>())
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
        let holes = draws(shoe).filter(|&(rank, ..)| Some(rank) != self.ruled_out());
        let value = holes.map(hole).sum::<f64>() / self.past_peek(shoe);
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
