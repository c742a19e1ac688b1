//! What a person would see of a running entry: its output and their own replies, as lines.

use std::time::Duration;

use anyhow::Result;

use super::process::{Heard, Process};
use super::timer::Timer;
use crate::harness::cursor::Line;
use crate::text::screen::Screen;

/// Bytes between two prompts. A right entry prints a few hundred at most.
pub const MOST_OUTPUT: usize = 65_536;
/// The longest that an entry is heard out, or waited for once it has failed.
pub const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Terminal {
    pub process: Process,
    screen: Screen,
    /// The lines that have been ended, since the last were forgotten.
    lines: Vec<String>,
    open_line: String,
    /// Bytes since the last reply.
    printed: usize,
    /// Once true it stays so, as a line editor puts the terminal back between prompts.
    may_echo: bool,
    /// Until the screen's line ends, it may still get this echo.
    echo: Option<Echo>,
}

/// A reply that the entry may show by itself, as a line editor does.
struct Echo {
    /// The line that it was typed on.
    prompt: String,
    reply: String,
}

impl Echo {
    /// What the prompt's line has gained, unless that is just the echo. An editor that honours the
    /// judge's terminal, which has echo turned off, only ends the line.
    fn other_text<'a>(&self, line: &'a str, is_ended: bool) -> Option<&'a str> {
        let gained = line.strip_prefix(&self.prompt).or(line.strip_prefix(self.prompt.trim_end()));
        let is_echo = match gained.map(str::trim) {
            Some(text) if is_ended => text.is_empty() || text == self.reply.trim(),
            Some(text) => self.reply.trim().starts_with(text),
            // It is being drawn again.
            None => !is_ended && self.prompt.starts_with(line),
        };
        (!is_echo).then(|| gained.unwrap_or(line))
    }
}

impl Terminal {
    pub fn new(process: Process) -> Self {
        let (screen, (lines, open_line)) = (Screen::wrapping(), Default::default());
        Self { process, screen, lines, open_line, printed: 0, may_echo: false, echo: None }
    }

    pub fn line(&self, index: usize) -> Line<'_> {
        match self.lines.get(index) {
            Some(line) => Line::Ended(line),
            None if index == self.lines.len() => Line::Open(&self.open_line),
            None => Line::Open(""),
        }
    }

    pub fn text(&self, index: usize) -> &str {
        let (Line::Ended(text) | Line::Open(text)) = self.line(index);
        text
    }

    /// The index of the line that the cursor is on.
    pub fn last_line(&self) -> usize {
        self.lines.len()
    }

    /// The lines from `first` on, with the last one if it has any text.
    pub fn lines_from(&self, first: usize) -> impl Iterator<Item = &str> {
        let end = self.lines.len() + usize::from(!self.text(self.lines.len()).is_empty());
        (first..end).map(|index| self.text(index))
    }

    pub fn forget_lines(&mut self) {
        self.lines.clear();
    }

    pub fn is_flooded(&self) -> bool {
        self.printed > MOST_OUTPUT
    }

    pub fn listen(&mut self, timer: &mut Timer) -> Result<Heard> {
        let mut bytes = Vec::new();
        let heard = self.process.listen(&mut bytes, timer)?;
        self.printed += bytes.len();
        self.show(&bytes);
        Ok(heard)
    }

    /// Listens until the entry ends, or pauses for `lull`. [`Heard::Text`] means it did neither.
    pub fn hear_out(&mut self, lull: Duration) -> Result<Heard> {
        let mut limit = Timer::new(LAST_WORDS);
        while !self.is_flooded() && !limit.is_up() {
            match self.listen(&mut Timer::new(lull))? {
                Heard::Text => {}
                other => return Ok(other),
            }
        }
        Ok(Heard::Text)
    }

    /// Types a line, and shows it as a terminal's echo would.
    pub fn type_line(&mut self, reply: &str) {
        self.may_echo = self.may_echo || self.process.may_echo();
        let line = format!("{reply}\n");
        self.process.send(&line);
        self.printed = 0;
        if self.may_echo {
            self.lines.push(std::mem::take(&mut self.open_line) + reply);
            self.echo = Some(Echo { prompt: self.screen.open_line(), reply: reply.to_owned() });
        } else {
            self.show(line.as_bytes());
        }
    }

    fn show(&mut self, bytes: &[u8]) {
        self.screen.write(bytes);
        for line in self.screen.take_lines() {
            match self.echo.take() {
                Some(echo) => self.lines.extend(echo.other_text(&line, true).map(String::from)),
                None => self.lines.push(line),
            }
        }
        self.open_line = self.screen.open_line();
        if let Some(echo) = &self.echo {
            self.open_line = echo.other_text(&self.open_line, false).unwrap_or("").to_owned();
        }
    }
}
