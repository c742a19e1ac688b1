//! The part of a saved game that is being looked at, as the terminal showed it.

use std::collections::VecDeque;
use std::io::BufRead;

use anyhow::Result;

use crate::text::lines::Lines;
use crate::text::screen::Screen;

pub struct Window<'a> {
    file: Lines<Box<dyn BufRead + 'a>>,
    screen: Screen,
    /// Each with the number of its line in the file.
    lines: VecDeque<(u64, String)>,
    /// How many lines have been let go. Indices count those too.
    dropped: usize,
}

impl<'a> Window<'a> {
    pub fn new(reader: impl BufRead + 'a) -> Self {
        let file = Lines::new(Box::new(reader) as _);
        Self { file, screen: Screen::default(), lines: VecDeque::new(), dropped: 0 }
    }

    /// Reads as far as line `index`, and says whether there is one.
    pub fn load(&mut self, index: usize) -> Result<bool> {
        while index >= self.dropped + self.lines.len() {
            let Some(raw) = self.file.read()? else { return Ok(false) };
            self.screen.write(raw.as_bytes());
            self.screen.write(b"\n");
            self.lines.extend(self.screen.take_lines().map(|line| (self.file.number(), line)));
        }
        Ok(true)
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
