//! One round that went wrong, beside what the reference prints for the same cards and replies.

use similar::TextDiff;

use super::follower::Miss;
use crate::text::dialogue::Played;
use crate::text::game::Game;
use crate::text::visible::visible;

/// How far past the fault a round is kept.
pub const MOST_LINES_AFTER: usize = 40;

pub struct Difference {
    /// The round's number, from 1.
    pub round: u64,
    /// The cards and the replies, up to the fault.
    pub played: Played,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// Which of `actual` is the first to be wrong.
    pub wrong_line: usize,
}

impl Difference {
    /// `text` is the round as it was shown, and the miss is counted from its byte `start`.
    pub fn new(game: &Game, miss: &Miss, text: &str, start: usize) -> Self {
        let up_to = |at: usize| &text[..text.floor_char_boundary(start + at)];
        let wrong_line = up_to(miss.at).matches('\n').count();
        let lines = |text: &str| {
            text.lines().take(wrong_line + MOST_LINES_AFTER).map(String::from).collect()
        };
        Self {
            round: miss.fit.dialogue.number,
            played: miss.fit.dialogue.played.clone(),
            expected: lines(&(up_to(miss.fit.at).to_owned() + &miss.expected(game))),
            actual: lines(text),
            wrong_line,
        }
    }

    /// A unified diff with invisible characters shown. Empty if the two agree as far as they go.
    pub fn unified(&self, actual_name: &str) -> String {
        // The reference stops at the first reply or card after the fault, which the game went past.
        let mut actual = &self.actual[..];
        let last = self
            .expected
            .last()
            .filter(|it| !it.is_empty() && self.expected.len() > self.wrong_line + 1);
        let after = actual.iter().enumerate().skip(self.wrong_line);
        let mut expected = self.expected.clone();
        if let Some((at, line)) =
            last.and_then(|last| after.clone().find(|it| it.1.starts_with(last)))
        {
            actual = &actual[..=at];
            expected.pop();
            expected.push(line.clone());
        }
        let shown = |lines: &[String]| -> String {
            lines.iter().map(|line| visible(line) + "\n").collect()
        };
        TextDiff::from_lines(shown(&expected), shown(actual))
            .unified_diff()
            .context_radius(expected.len() + actual.len())
            .header("reference", actual_name)
            .to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blank_line_of_the_reference_does_not_hide_the_wrong_one() {
        let (expected, actual) = (vec!["win".into(), String::new()], vec!["Card?".into()]);
        let difference =
            Difference { round: 1, played: Played::default(), expected, actual, wrong_line: 0 };
        assert!(difference.unified("entry").ends_with("-win\n-\n+Card?\n"));
    }
}
