//! What a person would see of a running entry: its output and their own replies.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::idle::switches_if_asleep;
use super::process::{Heard, Process};
use super::timer::Timer;
use crate::text::screen::Screen;

/// Bytes between two prompts. A right entry prints a few hundred at most.
pub const MOST_OUTPUT: usize = 65_536;
/// The longest that an entry is heard out, or waited for once it has failed.
pub const LAST_WORDS: Duration = Duration::from_secs(1);
/// An entry that is silent for this long after a text is taken to wait, whatever /proc says.
const LONG_SILENCE: Duration =
    Duration::from_millis(if cfg!(target_os = "linux") { 1000 } else { 100 });

pub struct Terminal {
    pub process: Process,
    screen: Screen,
    shown: String,
    /// Where its last line starts. That one has no end yet, and may still be drawn again.
    open_line_at: usize,
    /// Bytes since the last reply.
    printed: usize,
    /// Once true it stays so, as a line editor puts the terminal back between prompts.
    may_echo: bool,
    /// Until the screen's line ends, it may still get this echo.
    echo: Option<EditorEcho>,
}

/// A reply that the entry may show by itself, as a line editor does.
struct EditorEcho {
    /// The line that it was typed on.
    prompt: String,
    reply: String,
}

impl EditorEcho {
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
        let (screen, (shown, open_line_at, printed, may_echo, echo)) =
            (Screen::wrapping(), Default::default());
        Self { process, screen, shown, open_line_at, printed, may_echo, echo }
    }

    pub fn shown(&self) -> &str {
        &self.shown
    }

    pub fn open_line(&self) -> &str {
        &self.shown[self.open_line_at..]
    }

    /// Lets go of the ended lines before the byte `at`, and returns where that byte is now.
    pub fn forget_before(&mut self, at: usize) -> usize {
        let forgotten = at.min(self.open_line_at);
        self.shown.drain(..forgotten);
        self.open_line_at -= forgotten;
        at - forgotten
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

    /// Listens until the entry ends, or waits after a text that begins at the byte `start`.
    pub fn listen_until_idle(&mut self, start: usize, timer: &mut Timer) -> Result<Heard> {
        let (pid, mut last_look, mut silence) =
            (self.process.id().to_string(), None, Instant::now());
        while !self.is_flooded() && !timer.is_up() {
            match self.listen(&mut Timer::new(Duration::from_millis(1)))? {
                Heard::End => return Ok(Heard::End),
                Heard::Text => (last_look, silence) = (None, Instant::now()),
                Heard::Nothing => {
                    let (look, has_text) = (switches_if_asleep(&pid), self.shown.len() > start);
                    let is_asleep =
                        look.is_some() && look == std::mem::replace(&mut last_look, look);
                    // A reply that it does not take may bring no text at all.
                    let patience =
                        if is_asleep && start > 0 { LONG_SILENCE / 10 } else { LONG_SILENCE };
                    if has_text && is_asleep
                        || (has_text || start > 0) && silence.elapsed() > patience
                    {
                        break;
                    }
                }
            }
        }
        Ok(Heard::Nothing)
    }

    /// Types a line, and shows it as a terminal's echo would.
    pub fn type_line(&mut self, reply: &str) {
        self.may_echo = self.may_echo || self.process.may_echo();
        let line = format!("{reply}\n");
        self.process.send(&line);
        self.printed = 0;
        if self.may_echo {
            self.shown += &line;
            self.open_line_at = self.shown.len();
            self.echo =
                Some(EditorEcho { prompt: self.screen.open_line(), reply: reply.to_owned() });
        } else {
            self.show(line.as_bytes());
        }
    }

    fn show(&mut self, bytes: &[u8]) {
        self.screen.write(bytes);
        self.shown.truncate(self.open_line_at);
        for line in self.screen.take_lines() {
            let line =
                self.echo.take().map_or(Some(&line[..]), |echo| echo.other_text(&line, true));
            self.shown.extend(line.into_iter().flat_map(|line| [line, "\n"]));
        }
        self.open_line_at = self.shown.len();
        let line = self.screen.open_line();
        let own = self.echo.as_ref().map_or(Some(&line[..]), |echo| echo.other_text(&line, false));
        self.shown += own.unwrap_or_default();
    }
}
