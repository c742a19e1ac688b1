//! What a person would see of a running entry, from one reply to the next.

use std::time::{Duration, Instant};

use anyhow::Result;

#[cfg(target_os = "linux")]
use super::idle::Watch;
use super::process::{Heard, Process};
use super::signals::Guard;
use super::timer::Timer;
use crate::harness::session::{MOST_OUTPUT, Output, Session, Stop};
use crate::text::screen::Screen;

/// The least and the most time between two looks at an entry that is silent.
const GLANCES: [Duration; 2] = [Duration::from_micros(20), Duration::from_millis(10)];
/// This long a silence after a text is taken for a wait, where nothing better is known.
const SILENCE: Duration = Duration::from_millis(100);
/// Each text before the first wait starts the timeout afresh, up to this many timeouts in all.
const TIMEOUTS_BEFORE_FIRST_WAIT: u32 = 24;
/// Ctrl-D. A terminal reads as ended only once for each.
const END_OF_INPUT: &str = "\x04";

pub struct Terminal<'a> {
    process: Process<'a>,
    guard: &'a Guard,
    #[cfg(target_os = "linux")]
    watch: Option<Watch>,
    timeout: Duration,
    /// Runs from the last reply.
    timer: Timer,
    /// Runs until the first reply.
    opening: Option<Timer>,
    /// The silence that counts as a wait even where the system can tell, if any does.
    patience: Option<Duration>,
    /// Whether the last wait was taken from a silence.
    has_guessed: bool,
    /// Whether a wait has been reported since the last reply.
    has_waited: bool,
    screen: Screen,
    /// The ended lines since the last reply, and what has come on standard error if that is apart.
    lines: String,
    errors: Vec<u8>,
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

impl<'a> Terminal<'a> {
    pub fn new(process: Process<'a>, guard: &'a Guard, timeout: Duration, may_guess: bool) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            watch: Watch::new(process.id()),
            process,
            guard,
            timeout,
            timer: Timer::new(timeout),
            opening: Some(Timer::new(timeout * TIMEOUTS_BEFORE_FIRST_WAIT)),
            patience: may_guess.then_some(10 * SILENCE),
            has_guessed: false,
            has_waited: false,
            screen: Screen::wrapping(),
            lines: String::new(),
            errors: Vec::new(),
            printed: 0,
            may_echo: false,
            echo: None,
        }
    }

    fn type_line(&mut self, reply: &str) {
        self.may_echo = self.may_echo || self.process.may_echo();
        self.process.send(&format!("{reply}\n"));
        if self.may_echo {
            self.echo = Some(EditorEcho { prompt: self.screen.open_line(), reply: reply.into() });
        } else {
            self.screen.write(b"\n");
            self.screen.take_lines().for_each(drop);
        }
        // The caller has found a whole prompt before a silence, so the next need not be as long.
        if self.has_guessed {
            self.patience = self.patience.and(Some(GLANCES[0]));
        }
        (self.timer, self.opening) = (Timer::new(self.timeout), None);
        (self.printed, self.has_waited) = (0, false);
        self.lines.clear();
        self.errors.clear();
    }

    fn listen(&mut self, wait: Duration) -> Result<Heard> {
        self.guard.check()?;
        let (mut bytes, errors) = (Vec::new(), self.errors.len());
        let heard = self.process.listen(wait, &mut bytes, &mut self.errors)?;
        self.printed += bytes.len() + self.errors.len() - errors;
        self.screen.write(&bytes);
        for line in self.screen.take_lines() {
            let own = self.echo.take().map_or(Some(&line[..]), |echo| echo.other_text(&line, true));
            self.lines.extend(own.into_iter().flat_map(|line| [line, "\n"]));
        }
        Ok(heard)
    }

    /// `None` where the system cannot tell.
    fn is_waiting(&self) -> Option<bool> {
        #[cfg(target_os = "linux")]
        return self.watch.as_ref().map(Watch::is_waiting);
        #[cfg(not(target_os = "linux"))]
        None
    }

    fn listen_until_it_stops(&mut self) -> Result<Stop> {
        let (mut has_text, mut is_closed, mut last_heard) = (false, false, Instant::now());
        let mut wait = GLANCES[1];
        loop {
            let heard = self.listen(wait)?;
            if heard == Heard::Text {
                (has_text, last_heard) = (true, Instant::now());
                if self.opening.as_mut().is_some_and(|limit| !limit.is_up()) {
                    self.timer = Timer::new(self.timeout);
                }
            } else if heard == Heard::End && !std::mem::replace(&mut is_closed, true) {
                (self.timer, last_heard) = (Timer::new(10 * SILENCE), Instant::now());
            }
            let silence = last_heard.elapsed();
            wait = (silence / 2).clamp(GLANCES[0], GLANCES[1]);
            // A child of the entry may hold the terminal open after it.
            let status =
                if is_closed || wait == GLANCES[1] { self.process.status()? } else { None };
            // An entry that has yet to see the reply still seems to wait for it.
            let may_wait =
                !is_closed && (has_text || !self.has_waited && !self.process.has_unread_input()?);
            let stop = match (status, may_wait.then(|| self.is_waiting())) {
                _ if self.printed > MOST_OUTPUT => return Ok(Stop::Flooded),
                (Some(status), _) => Some(Stop::Exited(status)),
                (_, Some(Some(true))) => Some(Stop::Waits),
                (_, Some(known)) if has_text => {
                    let usual = known.is_none().then_some(SILENCE);
                    let patience = self.patience.into_iter().chain(usual).min();
                    self.has_guessed = patience.is_some_and(|it| silence > it);
                    self.has_guessed.then_some(Stop::Waits)
                }
                _ => None,
            };
            if let Some(stop) = stop {
                while self.printed <= MOST_OUTPUT && self.listen(Duration::ZERO)? == Heard::Text {}
                return Ok(stop);
            } else if self.timer.is_up() {
                return Ok(if is_closed { Stop::ClosedItsOutput } else { Stop::TimedOut });
            } else if is_closed {
                std::thread::sleep(wait);
            }
        }
    }
}

impl Session for Terminal<'_> {
    fn next(&mut self, reply: Option<&str>) -> Result<Output> {
        reply.inspect(|reply| self.type_line(reply));
        self.has_guessed = false;
        let stop = self.listen_until_it_stops()?;
        self.has_waited = true;
        let line = self.screen.open_line();
        let own = self.echo.as_ref().map_or(Some(&line[..]), |echo| echo.other_text(&line, false));
        let mut text = self.lines.clone() + own.unwrap_or_default();
        let mut error =
            anstream::adapter::strip_str(&String::from_utf8_lossy(&self.errors)).to_string();
        if !stop.is_an_error() {
            // Python, for one, puts its prompts there.
            text += &std::mem::take(&mut error);
        }
        Ok(Output { text, stop, error })
    }

    fn ends_with_its_input(&mut self) -> Result<bool> {
        (self.timer, self.printed) = (Timer::new(self.timeout), 0);
        while self.process.status()?.is_none() && self.printed <= MOST_OUTPUT && !self.timer.is_up()
        {
            self.process.send(END_OF_INPUT);
            if self.listen(GLANCES[1])? == Heard::End {
                std::thread::sleep(GLANCES[0]);
            }
        }
        Ok(self.process.status()?.is_some())
    }
}
