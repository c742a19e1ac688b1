//! Puzzles from the solver's table: a case for each decision that a game can reach.

use std::ops::RangeInclusive;

use anyhow::Result;
use blackjack::game::{Action, Decision, Rules, Shoe};
use blackjack::harness::decisions::reachable;
use blackjack::solver::Solver;

use crate::formula::Formula;
use crate::language::Language;
use crate::puzzle::{Case, Puzzle};

/// What a variable may be defined from.
pub const FACTS: [&str; 6] = ["total", "soft", "upcard", "last", "moves", "offset"];

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Question {
    /// Hit or Stay, where those are the only moves
    Stay,
    /// Double or not; either will do where the table splits
    Double,
    /// Split or not
    Split,
    /// One of the four moves
    Move,
}

impl Question {
    /// Each order in which an entry could list the answers.
    fn orders(self) -> Vec<Vec<&'static str>> {
        let answers: &[&str] = match self {
            Self::Stay => &["Hit", "Stay"],
            Self::Double => &["other", "Double"],
            Self::Split => &["other", "Split"],
            Self::Move => &["Hit", "Stay", "Double", "Split"],
        };
        itertools::Itertools::permutations(answers.iter().copied(), answers.len()).collect()
    }

    /// The indices into `order` that are right. `None` where the question does not arise.
    fn wanted(self, order: &[&str], moves: usize, best: Action) -> Option<RangeInclusive<i64>> {
        let place = |name: &str| order.iter().position(|answer| answer.eq_ignore_ascii_case(name));
        match (self, best) {
            (Self::Stay, _) if moves > 2 => None,
            (Self::Double, Action::Split) => Some(0..=1),
            _ => place(&best.to_string()).or(place("other")).map(|at| at as i64..=at as i64),
        }
    }
}

/// A puzzle for each offset and order under which `variables` tell the cells apart.
pub fn puzzles(
    language: Language,
    rules: Rules,
    question: Question,
    variables: &[Formula],
    offsets: &[i64],
) -> Result<Vec<Puzzle>> {
    let table = Solver::new(rules, Shoe::FIVE_DECKS)?.table();
    let reached = reachable(rules, |cards| cards.last().copied());
    let puzzle = |(&offset, order): (&i64, Vec<&str>)| {
        let mut cases = Vec::new();
        for &(decision, ref cards, _) in &reached {
            let last = cards[cards.len() - 1];
            let Decision { hand, upcard, .. } = decision;
            let moves = decision.moves.iter().count();
            let facts = [hand.total(), hand.is_soft().into(), upcard.value(), last.value()];
            let facts = [&facts.map(i64::from)[..], &[moves as i64, offset]].concat();
            let variables = variables.iter().map(|formula| formula.value(language, &facts));
            let variables = variables.collect::<Option<_>>()?;
            let wanted = question.wanted(&order, moves, table.suggest(decision));
            cases.extend(wanted.map(|wanted| Case { variables, wanted }));
        }
        Puzzle::new(format!("offset {offset}, {order:?}"), cases)
    };
    Ok(itertools::iproduct!(offsets, question.orders()).filter_map(puzzle).collect())
}
