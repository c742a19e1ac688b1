//! Compares a saved game with the reference, a line at a time.

use std::collections::VecDeque;
use std::io::BufRead;

use anyhow::{Result, bail};

use super::coverage::Coverage;
use super::difference::{Difference, MOST_LINES_AFTER};
use super::follower::{Fault, Follower, Question, Source};
use crate::text::dialogue::Game;
use crate::text::lines::Lines;
use crate::text::protocol::{self, ANOTHER_ROUND};

/// More than any round has, unless it is asked the same thing again and again.
const MOST_LINES_KEPT: usize = 1000;

pub enum Comparison {
    Agrees { rounds: u64 },
    Differs { line: u64, round: u64, fault: Fault, difference: Difference },
}

pub fn compare(game: &Game, reader: impl BufRead, coverage: &mut Coverage) -> Result<Comparison> {
    let mut follower = Follower::new(Transcript::new(reader), coverage);
    let stop = loop {
        follower.source.kept.clear();
        match follower.follow_round(game) {
            Ok(true) => {}
            Ok(false) => break follower.source.expect_nothing_more(),
            Err(stop) => break stop,
        }
    };
    let (round, began) = (follower.round, !follower.cards.is_empty());
    let mut transcript = follower.source;
    match stop {
        Stop::Unreadable(error) => Err(error),
        Stop::Ended if round > 1 || began => {
            Ok(Comparison::Agrees { rounds: round - u64::from(!began) })
        }
        Stop::Ended => bail!("no game in it"),
        Stop::Fault(fault) => {
            let line = transcript.line_number;
            let actual = transcript.finish_round()?;
            let of_a_game = |line: &String| line.contains(" got") || line.contains("Suggested");
            if round == 1 && !actual.iter().any(of_a_game) {
                bail!("no game in it: line {line} should be a card, such as \"You got [10]\"");
            }
            let difference = Difference::new(game, round, actual);
            Ok(Comparison::Differs { line, round, fault, difference })
        }
    }
}

enum Stop {
    /// A game may stop early, at the end of any line.
    Ended,
    Fault(Fault),
    Unreadable(anyhow::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

struct Transcript<R> {
    lines: Lines<R>,
    /// The next line with text on it, read early to see whether blank lines were the last.
    ahead: Option<String>,
    line_number: u64,
    /// What is left of a line that is partly taken.
    rest: Option<String>,
    /// The lines of this round.
    kept: VecDeque<String>,
}

impl<R: BufRead> Transcript<R> {
    fn new(reader: R) -> Self {
        let lines = Lines::new(reader);
        Self { lines, ahead: None, line_number: 0, rest: None, kept: VecDeque::new() }
    }

    /// Whether any text is left. Skips whatever stands above the game.
    fn look_ahead(&mut self) -> Result<bool> {
        while self.ahead.is_none() {
            let Some(line) = self.lines.read()? else { return Ok(false) };
            let above_game = self.line_number == 0;
            if !(line.trim().is_empty() || above_game && is_from_shell(&line)) {
                self.ahead = Some(line);
                if above_game {
                    self.line_number = self.lines.number() - 1;
                }
            }
        }
        Ok(true)
    }

    fn next_line(&mut self) -> Result<Option<String>> {
        if !self.look_ahead()? {
            return Ok(None);
        }
        self.line_number += 1;
        let reached = self.line_number == self.lines.number();
        let line = self.ahead.take_if(|_| reached).unwrap_or_default();
        if self.kept.len() == MOST_LINES_KEPT {
            self.kept.pop_front();
        }
        self.kept.push_back(line.clone());
        Ok(Some(line))
    }

    fn is_at_end(&mut self) -> Result<bool, Stop> {
        self.look_ahead().map(|more| !more).map_err(Stop::Unreadable)
    }

    fn expect_nothing_more(&mut self) -> Stop {
        loop {
            match self.rest_of_line() {
                Ok(line) if line.is_empty() => {}
                Ok(_) => return Fault::Text.into(),
                Err(stop) => return stop,
            }
        }
    }

    /// The round's lines, read on to its last prompt.
    fn finish_round(&mut self) -> Result<Vec<String>> {
        for _ in 0..MOST_LINES_AFTER {
            let asks_again = |line: &String| line.contains(&ANOTHER_ROUND[..7]);
            if self.kept.back().is_some_and(asks_again) || self.next_line()?.is_none() {
                break;
            }
        }
        Ok(self.kept.drain(..).collect())
    }
}

/// A shell's prompt with a command after it, or what `cargo run` says first.
fn is_from_shell(line: &str) -> bool {
    let cargo = ["Compiling ", "Finished ", "Running "];
    protocol::parse_card_closing(line.rsplit('[').next().unwrap_or(line)).is_none()
        && (["$ ", "% ", "# ", "> ", "❯ ", "➜ "].iter().any(|prompt| line.contains(prompt))
            || cargo.iter().any(|status| line.trim_start().starts_with(status)))
}

impl<R: BufRead> Source for Transcript<R> {
    type Stop = Stop;

    fn expect(&mut self, text: &str) -> Result<(), Stop> {
        for piece in text.split_inclusive('\n') {
            let line = self.rest_of_line()?;
            match (piece.strip_suffix('\n'), line.strip_prefix(piece)) {
                (Some(whole), _) if line == whole => {}
                (None, Some(rest)) => self.rest = Some(rest.to_owned()),
                // An editor trims the space from a last prompt that has no reply.
                _ if piece == ANOTHER_ROUND && line == piece.trim_end() && self.is_at_end()? => {}
                _ => return Err(Fault::Text.into()),
            }
        }
        Ok(())
    }

    fn rest_of_line(&mut self) -> Result<String, Stop> {
        match self.rest.take() {
            Some(rest) => Ok(rest),
            None => self.next_line().map_err(Stop::Unreadable)?.ok_or(Stop::Ended),
        }
    }

    fn reply(&mut self, _: Question) -> Result<String, Stop> {
        let reply = self.rest_of_line()?;
        // Only the prompt that follows shows other text to have been typed, not printed.
        let typed = protocol::parse_move(&reply).is_some()
            || protocol::parse_again(&reply).is_some()
            || matches!(reply.trim(), "" | "^C" | "^D");
        if !typed && self.is_at_end()? { Err(Fault::Text.into()) } else { Ok(reply) }
    }
}
