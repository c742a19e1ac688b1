//! Tells the game's own lines from the text around a game, whatever the wording.

use similar::TextDiff;

use crate::text::wording::{CardNames, Template, Wording};

/// A shorter text than this, with no line end after it, could begin any line by chance.
const TELLING_LENGTH: usize = 8;
/// The share of its characters that a misprinted line has in common with the right one.
const LIKENESS: f32 = 0.6;

pub struct OwnLines {
    /// Each line of each text that a game prints, with a sample of it.
    lines: Vec<(Template, String)>,
    names: CardNames,
}

impl OwnLines {
    /// A line of other rules, such as an offer to double, counts too: it is no shell's text.
    pub fn of(wording: &Wording) -> Self {
        let lines = wording.printed().flat_map(|(_, text)| text.lines());
        let with_sample = |line: Template| {
            let sample = line.sample(&wording.cards);
            sample.contains(|c: char| !c.is_whitespace() && c != '_').then_some((line, sample))
        };
        Self { lines: lines.filter_map(with_sample).collect(), names: wording.cards.clone() }
    }

    /// Whether the game could print `line`, if any values were allowed.
    pub fn include(&self, line: &str) -> bool {
        self.lines.iter().any(|(own, sample)| {
            let indent = &sample[..sample.len() - sample.trim_start().len()];
            let line = [indent, line.trim_start(), "\n"].concat();
            own.strip_from(&line, &self.names).is_some_and(|rest| {
                rest.trim().is_empty() || sample.len() >= TELLING_LENGTH || self.begin(rest)
            })
        })
    }

    fn begin(&self, text: &str) -> bool {
        itertools::iproduct!(&self.lines, [text, text.trim_start()])
            .any(|((own, _), text)| own.strip_from(text, &self.names).is_some())
    }

    /// Whether `line` is one of them, or looks like a misprint of one.
    pub fn resemble(&self, line: &str) -> bool {
        let line = line.trim();
        let is_like = |sample: &str| {
            let starts_alike = sample.len() >= TELLING_LENGTH && line.starts_with(sample);
            starts_alike
                || (sample.len() / 3..3 * sample.len()).contains(&line.len())
                    && TextDiff::from_chars(sample, line).ratio() >= LIKENESS
        };
        self.include(line) || self.lines.iter().any(|(_, sample)| is_like(sample.trim()))
    }
}
