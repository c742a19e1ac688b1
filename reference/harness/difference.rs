//! One round that went wrong, beside what the reference prints for the same cards and replies.

use similar::TextDiff;

use crate::text::dialogue::Game;
use crate::text::replay::{Played, Replies};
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
    pub fn new(
        game: &Game,
        round: u64,
        played: Played,
        replies: Replies,
        actual: Vec<String>,
        wrong_line: usize,
    ) -> Self {
        let expected = played.text(game, round, replies).lines().map(str::to_owned).collect();
        Self { round, played, expected, actual, wrong_line }
    }

    /// A unified diff with invisible characters shown. Empty if the two agree as far as they go.
    pub fn unified(&self, actual_name: &str) -> String {
        // The reference stops at the first reply or card after the fault, which the game went past.
        let mut actual = &self.actual[..];
        let last = self.expected.last().filter(|_| self.expected.len() > self.wrong_line + 1);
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
