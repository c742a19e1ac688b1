//! The rules, as plain fields.

use super::{ACE, Points, TEN};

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
    pub blackjack_pays: f64,
    /// If set, only hard totals from this to 11 may double.
    pub double_from: Option<usize>,
    pub double_after_split: bool,
    pub max_hands: usize,
    pub resplit_aces: bool,
    pub hit_split_aces: bool,
    pub no_hole_card: bool,
    pub surrender: bool,
    /// If set, the lowest rank of upcard that allows it.
    pub early_surrender_from: Option<usize>,
    pub insurance: bool,
}

impl House {
    pub fn usual(game: Game) -> Self {
        Self {
            game,
            hit_soft_17: false,
            blackjack_pays: if game == Game::Casino { 1.5 } else { 1.0 },
            double_from: None,
            double_after_split: true,
            max_hands: if matches!(game, Game::Extra | Game::Casino) { 2 } else { 1 },
            resplit_aces: false,
            hit_split_aces: game == Game::Extra,
            no_hole_card: false,
            surrender: false,
            early_surrender_from: None,
            insurance: false,
        }
    }

    pub fn score(self, points: Points) -> usize {
        if self.game == Game::Literal { points.with_every_ace_high() } else { points.best() }
    }

    pub fn dealer_hits(self, points: Points) -> bool {
        let hits_17 = self.game == Game::Literal || self.hit_soft_17 && points.is_soft();
        self.score(points) < 17 + usize::from(hits_17)
    }

    pub fn peeks(self) -> bool {
        self.game == Game::Casino && !self.no_hole_card
    }

    /// The second card that makes a dealer's blackjack.
    pub fn blackjack_under(self, upcard: usize) -> Option<usize> {
        match (self.game, upcard) {
            (Game::Casino, ACE) => Some(TEN),
            (Game::Casino, TEN) => Some(ACE),
            _ => None,
        }
    }

    pub fn max_hands_of(self, pair: usize) -> usize {
        if pair == ACE && !self.resplit_aces { self.max_hands.min(2) } else { self.max_hands }
    }

    pub fn may_hit(self, split: Option<usize>) -> bool {
        split != Some(ACE) || self.hit_split_aces
    }

    pub fn may_double(self, ranks: &[usize], is_split: bool) -> bool {
        let points = Points::of(ranks);
        ranks.len() == 2
            && self.max_hands > 1
            && self
                .double_from
                .is_none_or(|from| !points.is_soft() && (from..=11).contains(&points.best()))
            && (!is_split
                || self.double_after_split && (ranks[0] != ACE || self.game == Game::Extra))
    }

    pub fn surrenders_early(self, upcard: usize) -> bool {
        self.early_surrender_from.is_some_and(|from| upcard >= from)
    }
}
