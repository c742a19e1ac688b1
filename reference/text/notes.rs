//! What `play --explain` adds above a prompt. These lines are no part of the game.

use blackjack::game::Action;
use blackjack::solver::Advice;
use itertools::Itertools;

const VALUES: &str = "  Expected profit: ";
const EXCEPTION: &str = "  The table says ";
/// More values than this do not fit in 80 columns.
pub const VALUES_A_LINE: usize = 3;

/// The value of each legal move, with at most `a_line` of them on a line.
pub fn values(advice: &Advice, a_line: usize) -> String {
    let values =
        advice.values().map(|(action, value)| format!("{action} {value:+.6}")).collect_vec();
    values.chunks(a_line).map(|values| format!("{VALUES}{}\n", values.join(", "))).collect()
}

/// A line, unless the table's move is the best.
pub fn exception(suggested: Action, best: Action) -> String {
    if best == suggested {
        return String::new();
    }
    format!("{EXCEPTION}{suggested}, but for these cards {best} is better.\n")
}

pub fn insurance(value: f64) -> String {
    format!("{VALUES}insurance {value:+.6}\n")
}

pub fn is_note(line: &str) -> bool {
    line.starts_with(VALUES) || line.starts_with(EXCEPTION)
}
