//! What `play` adds around a prompt. These lines are no part of the game.

use crate::game::{Action, Decision};
use crate::solver::Advice;
use itertools::Itertools;

use super::dialogue::Question;
use super::game::Game;
use super::numbers::signed;
use super::wording::Reply;

const VALUES: &str = "  Expected profit: ";
const EXCEPTION: &str = "  The table says ";
/// More values than this do not fit in 80 columns.
const VALUES_A_LINE: usize = 3;

/// The value of each legal move.
pub fn values(advice: &Advice) -> String {
    let values = advice
        .values()
        .map(|(action, value)| format!("{action} {}", signed(value, 6)))
        .collect_vec();
    values.chunks(VALUES_A_LINE).map(|values| format!("{VALUES}{}\n", values.join(", "))).collect()
}

/// A line, unless the table's move is the best.
pub fn exception(suggested: Action, best: Action) -> String {
    if best == suggested {
        return String::new();
    }
    format!("{EXCEPTION}{suggested}, but for these cards {best} is better.\n")
}

pub fn insurance(value: f64) -> String {
    format!("{VALUES}insurance {}\n", signed(value, 6))
}

/// Whether `--explain` could have printed this very line.
pub fn is_note(line: &str) -> bool {
    let is_a_value = |text: &str| {
        let (name, number) = text.split_once(' ').unwrap_or_default();
        (name == "insurance" || Action::ALL.iter().any(|action| action.to_string() == name))
            && number
                .parse()
                .is_ok_and(|value: f64| value.is_finite() && signed(value, 6) == number)
    };
    let (line, mut pairs) = (line.trim(), itertools::iproduct!(Action::ALL, Action::ALL));
    line.strip_prefix(VALUES.trim_start()).is_some_and(|values| values.split(", ").all(is_a_value))
        || line.starts_with(EXCEPTION.trim()) && pairs.any(|(a, b)| exception(a, b).trim() == line)
}

/// Why `typed` does not answer the question, and what would.
pub fn refusal(game: &Game, question: Question, typed: &str) -> String {
    let why = match (question, game.wording.understand(typed, &Action::ALL.map(Reply::Move))) {
        (_, None | Some(Reply::Yes | Reply::No)) => "That is no reply here".to_owned(),
        (_, Some(Reply::Move(action))) if !game.rules.allow(action) => {
            format!("These rules have no {action}")
        }
        (Question::Move(Decision { hand, .. }), Some(Reply::Move(action))) => {
            let reason = match action {
                _ if hand.cards() != 2 => "that takes exactly two cards",
                Action::Split if hand.pair().is_none() => "the cards are not a pair",
                _ if hand.is_half() => "these rules do not allow it on this split hand",
                Action::Double => "these rules do not allow it on this total",
                _ => "these rules do not allow it against this card",
            };
            format!("You cannot {action}: {reason}")
        }
        _ => "No move is due now".to_owned(),
    };
    format!("  {why}. The replies are {}.", question.replies(game).iter().join(", "))
}
