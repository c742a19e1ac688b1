//! The tip that a round which went wrong would be right under another `--rules`.

use std::cell::OnceCell;

use crate::game::{RuleSet, Shoe};
use itertools::Itertools;

use crate::harness::difference::Difference;
use crate::harness::transcript::explains;
use crate::text::game::Game;
use crate::text::wording::Strictness;

pub struct OtherRules<'a> {
    game: &'a Game,
    /// Each needs a table solved, so they are made at the first difference.
    others: OnceCell<Vec<(RuleSet, Game)>>,
}

impl<'a> OtherRules<'a> {
    pub fn than(game: &'a Game) -> Self {
        Self { game, others: OnceCell::new() }
    }

    /// A line, or nothing if no other rule set explains the round.
    pub fn tip(&self, strictness: Strictness, round: &Difference) -> String {
        let others = self.others.get_or_init(|| self.make_others()).iter();
        let right = others.filter(|(_, other)| explains(other, strictness, round));
        match right.map(|(set, _)| format!("--rules {set}")).join(" or ").as_str() {
            "" => String::new(),
            flags => format!("This round would be right under {flags}.\n"),
        }
    }

    fn make_others(&self) -> Vec<(RuleSet, Game)> {
        let with_game = |&set: &RuleSet| {
            let wording = Some(&self.game.wording).filter(|it| it.reading == Default::default())?;
            Some((set, Game::new(set.rules(), Shoe::FIVE_DECKS, wording.clone()).ok()?))
        };
        let sets = RuleSet::ALL.iter().filter(|set| set.rules() != self.game.rules);
        sets.filter_map(with_game).collect()
    }
}
