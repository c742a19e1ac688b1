//! A text with places for numbers, such as `{card}`.

use std::fmt::{self, Write};

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::text::visible::visible;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placeholder {
    Card,
    Total,
    Half,
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Card => "{card}",
            Self::Total => "{total}",
            Self::Half => "{half}",
        })
    }
}

/// What fills the placeholders.
#[derive(Clone, Copy, Default)]
pub struct Numbers {
    pub card: u8,
    pub total: u8,
    pub half: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    opening: String,
    /// Each placeholder, with the text that follows it.
    rest: Vec<(Placeholder, String)>,
}

impl Template {
    /// `{{` and `}}` stand for single braces.
    pub fn parse(mut source: &str, allowed: &[Placeholder]) -> Result<Self> {
        let mut template = Self::default();
        while let Some(character) = source.chars().next() {
            let is_escape = source.starts_with("{{") || source.starts_with("}}");
            let Some(end) = source.find('}').filter(|_| character == '{' && !is_escape) else {
                template.last_text().push(character);
                source = &source[character.len_utf8() + usize::from(is_escape)..];
                continue;
            };
            let name = &source[..=end];
            match allowed.iter().find(|known| known.to_string() == name) {
                Some(&known) => template.rest.push((known, String::new())),
                None => bail!(
                    "unknown placeholder {}: this text can hold {}, and {{{{ for a brace",
                    visible(name),
                    if allowed.is_empty() { "none".into() } else { allowed.iter().join(" and ") }
                ),
            }
            source = &source[end + 1..];
        }
        Ok(template)
    }

    fn last_text(&mut self) -> &mut String {
        self.rest.last_mut().map_or(&mut self.opening, |(_, text)| text)
    }

    /// The text before the first placeholder, which is all of it if there is none.
    pub fn opening(&self) -> &str {
        &self.opening
    }

    pub fn holds(&self, placeholder: Placeholder) -> bool {
        self.rest.iter().any(|&(held, _)| held == placeholder)
    }

    pub fn fill(&self, numbers: Numbers) -> String {
        let mut filled = String::with_capacity(2 * self.opening.len() + 8);
        filled += &self.opening;
        for (placeholder, text) in &self.rest {
            let number = match placeholder {
                Placeholder::Card => numbers.card,
                Placeholder::Total => numbers.total,
                Placeholder::Half => numbers.half,
            };
            write!(filled, "{number}{text}").expect("a String takes any text");
        }
        filled
    }

    /// Each of its lines as a template of its own. All but the last end in a newline.
    pub fn lines(&self) -> Vec<Self> {
        let mut lines = vec![Self::default()];
        let parts = self.rest.iter().map(|(placeholder, text)| (Some(*placeholder), text));
        for (placeholder, text) in [(None, &self.opening)].into_iter().chain(parts) {
            let last = lines.len() - 1;
            lines[last].rest.extend(placeholder.map(|it| (it, String::new())));
            for piece in text.split_inclusive('\n') {
                let last = lines.len() - 1;
                *lines[last].last_text() += piece;
                lines.extend(piece.ends_with('\n').then(Self::default));
            }
        }
        lines
    }

    /// What is left of `shown` after this text with any digits in its placeholders. White space at
    /// the end of the text is not looked for.
    pub fn strip_from<'a>(&self, shown: &'a str) -> Option<&'a str> {
        let texts = [&self.opening].into_iter().chain(self.rest.iter().map(|(_, text)| text));
        texts.enumerate().try_fold(shown, |mut shown, (index, text)| {
            if index > 0 {
                let is_digit = |c: char| c.is_ascii_digit();
                shown = shown.strip_prefix(is_digit)?.trim_start_matches(is_digit);
            }
            shown.strip_prefix(if index == self.rest.len() { text.trim_end() } else { text })
        })
    }
}

/// With its placeholders by name.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.opening)?;
        self.rest.iter().try_for_each(|(placeholder, text)| write!(f, "{placeholder}{text}"))
    }
}
