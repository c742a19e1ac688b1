//! What `play --explain` adds above a prompt. These lines are no part of the game.

use blackjack::game::Action;
use blackjack::solver::Advice;
use itertools::Itertools;

const VALUES: &str = "  Expected profit: ";
const EXCEPTION: &str = "  The table says ";

pub fn explanation(advice: &Advice, suggested: Action) -> String {
    let values = advice.values().map(|(action, value)| format!("{action} {value:+.6}")).join(", ");
    let mut text = format!("{VALUES}{values}\n");
    let best = advice.best();
    if best != suggested {
        text += &format!("{EXCEPTION}{suggested}, but for these cards {best} is better.\n");
    }
    text
}

pub fn is_note(line: &str) -> bool {
    line.starts_with(VALUES) || line.starts_with(EXCEPTION)
}
