//! A recorded round to learn from.

use crate::harness::follower::{Fit, Follower};
use crate::text::dialogue::{Dialogue, Question, Step, Turn};
use crate::text::game::Game;
use crate::text::wording::Strictness;

/// Words in the first line of an interpreter's error.
const ERROR_MARKS: [&str; 5] = ["panicked at", "Traceback", "Error", "error", "Died at"];

/// It starts at the first card. The replies were typed blind, so it may run on past the round's end.
#[derive(Clone)]
pub struct Example {
    pub turns: Vec<Turn>,
    /// Whether the launch is known to have ended with the last turn.
    pub has_ended: bool,
    pub has_failed: bool,
    /// Whether it is a round that an earlier wording did not fit.
    pub is_from_judge: bool,
}

impl Example {
    pub fn fits(&self, game: &Game) -> bool {
        let mut ways = vec![Dialogue::new(game, 1)];
        for Turn { text, reply } in &self.turns {
            let fits = Follower::new(game, text, Strictness::Lenient).follow(&ways);
            let is_all = |fit: &Fit| text[fit.at..].trim().is_empty();
            let is_over = |fit: &Fit| match fit.dialogue.step() {
                Step::End { plays_on: true } => true,
                Step::End { .. } => {
                    reply.is_none() && self.has_ended && (is_all(fit) || self.has_failed)
                }
                step => step == Step::Reply(Question::Again) && is_all(fit),
            };
            if fits.iter().any(is_over) {
                return true;
            }
            let asking = fits.into_iter().filter(is_all).map(|fit| fit.dialogue);
            ways = asking.filter(|way| matches!(way.step(), Step::Reply(_))).collect();
            let Some(reply) = reply else { break };
            ways.iter_mut().for_each(|way| way.replied(game, *reply));
        }
        !ways.is_empty() && !self.has_ended
    }
}

/// What a launch that failed printed before its error. That may be known by the entry's `file`.
pub fn without_error<'a>(text: &'a str, file: Option<&str>) -> &'a str {
    let marks =
        ERROR_MARKS.into_iter().chain(file).filter_map(|mark| Some((text.find(mark)?, mark)));
    let Some((at, mark)) = marks.min() else { return text };
    match text[..at].rfind('\n') {
        // These follow the last text with no line end between, and Rust adds one of its own.
        _ if ["Traceback", "Died at"].contains(&mark) => &text[..at],
        Some(newline) => &text[..newline + usize::from(mark != "panicked at")],
        None => "",
    }
}
