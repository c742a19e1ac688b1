//! The part of a saved game that is being looked at, as the terminal showed it.

use std::collections::VecDeque;
use std::io::BufRead;

use anyhow::Result;

use crate::text::lines::Lines;
use crate::text::notes::is_note;
use crate::text::screen::Screen;

/// A line of the window, and a byte of that line after its indent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn start_of(line: usize) -> Self {
        Self { line, column: 0 }
    }

    /// Where `text` ends, if it starts here.
    pub fn after(self, text: &str) -> Self {
        let column = text.rfind('\n').map_or(self.column + text.len(), |at| text.len() - at - 1);
        Self { line: self.line + text.matches('\n').count(), column }
    }

    /// In bytes of `text`, which starts here.
    pub fn distance_to(self, later: Self, text: &str) -> usize {
        let lines = text.split_inclusive('\n').take(later.line - self.line);
        let before = if later.line == self.line { self.column } else { 0 };
        lines.map(str::len).sum::<usize>() + later.column - before
    }
}

pub struct Window<'a> {
    file: Lines<Box<dyn BufRead + 'a>>,
    screen: Screen,
    /// Each with the number of its line in the file.
    lines: VecDeque<(u64, String)>,
    /// How many lines have been let go. Indices count those too.
    dropped: usize,
    /// What stands before each line of the game that is being read.
    pub indent: String,
}

impl<'a> Window<'a> {
    pub fn new(reader: impl BufRead + 'a) -> Self {
        let file = Lines::new(Box::new(reader) as _);
        let (screen, lines, dropped, indent) = Default::default();
        Self { file, screen, lines, dropped, indent }
    }

    /// Reads as far as line `index`, and says whether there is one.
    pub fn load(&mut self, index: usize) -> Result<bool> {
        while index >= self.dropped + self.lines.len() {
            let Some(raw) = self.file.read()? else { return Ok(false) };
            self.screen.write(raw.as_bytes());
            self.screen.write(b"\n");
            let lines = self.screen.take_lines().filter(|line| !is_note(line));
            self.lines.extend(lines.map(|line| (self.file.number(), line)));
        }
        Ok(true)
    }

    pub fn start(&self) -> Place {
        Place::start_of(self.dropped)
    }

    /// Up to `count` lines from `place` on, each with its newline and without the indent. One that
    /// lacks the indent gets a mark in its place, so that no text of the game matches it.
    pub fn text(&mut self, place: Place, count: usize) -> Result<String> {
        self.load(place.line + count - 1)?;
        let mut text = String::with_capacity(32 * count);
        for line in (place.line..place.line + count).map_while(|index| self.line(index)) {
            // Comparing with an empty string is slow in glibc, and this runs for every line.
            let rest =
                if self.indent.is_empty() { Some(line) } else { line.strip_prefix(&self.indent) };
            let mark = if rest.is_none() && !line.trim().is_empty() { "\u{a0}" } else { "" };
            text.extend([mark, rest.unwrap_or_else(|| line.trim()), "\n"]);
        }
        Ok(text.split_off(place.column.min(text.len())))
    }

    /// A line that has been loaded.
    pub fn line(&self, index: usize) -> Option<&str> {
        self.lines.get(index.checked_sub(self.dropped)?).map(|(_, line)| line.as_str())
    }

    /// The number in the file of a loaded line, or else of the last line read.
    pub fn number(&self, index: usize) -> u64 {
        let line = self.lines.get(index.saturating_sub(self.dropped));
        line.map_or(self.file.number(), |&(number, _)| number)
    }

    pub fn drop_before(&mut self, index: usize) {
        while self.dropped < index && self.lines.pop_front().is_some() {
            self.dropped += 1;
        }
    }
}
