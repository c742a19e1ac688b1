//! Tells the game's own lines from the text around a game, whatever the wording.

use similar::TextDiff;

use crate::text::dialogue::Game;
use crate::text::wording::{Key, Numbers, Template};

/// A shorter text than this, with no line end after it, could begin any line by chance.
const TELLING_LENGTH: usize = 8;
/// The share of its characters that a misprinted line has in common with the right one.
const LIKENESS: f32 = 0.6;

/// Each line of each text that a game prints, with a sample of it.
pub struct OwnLines(Vec<(Template, String)>);

impl OwnLines {
    pub fn of(game: &Game) -> Self {
        // A line of other rules, such as an offer to double, is a fault and not a shell's text.
        let printed = Key::all().filter(|key| !matches!(key, Key::Reply(_)));
        let lines = printed.flat_map(|key| game.wording.template(key).lines());
        let with_sample = |line: Template| {
            let sample = line.fill(Numbers { card: 10, total: 10, half: 1 });
            (!sample.trim().is_empty()).then_some((line, sample))
        };
        Self(lines.filter_map(with_sample).collect())
    }

    /// Whether the game could print `line`, if any numbers were allowed.
    pub fn include(&self, line: &str) -> bool {
        let line = line.trim_start();
        self.0.iter().any(|(own, sample)| {
            let indent = &sample[..sample.len() - sample.trim_start().len()];
            own.strip_from(&[indent, line].concat()).is_some_and(|rest| {
                let begins_a_line =
                    !sample.ends_with('\n') && (sample.len() >= TELLING_LENGTH || self.begin(rest));
                rest.trim().is_empty() || begins_a_line
            })
        })
    }

    fn begin(&self, text: &str) -> bool {
        let starts = [text, text.trim_start()];
        self.0.iter().any(|(own, _)| starts.iter().any(|text| own.strip_from(text).is_some()))
    }

    /// Whether `line` is one of them, or looks like a misprint of one.
    pub fn resemble(&self, line: &str) -> bool {
        let line = line.trim();
        let is_like = |sample: &str| {
            let starts_alike = sample.len() >= TELLING_LENGTH && line.starts_with(sample);
            starts_alike
                || line.len() < 3 * sample.len()
                    && TextDiff::from_chars(sample, line).ratio() >= LIKENESS
        };
        self.include(line) || self.0.iter().any(|(_, sample)| is_like(sample.trim()))
    }
}
