//! A running entry as a source of text: it waits for each text, and answers each prompt.

use std::time::Duration;

use anyhow::Result;

use blackjack::game::Card;

use super::ending::Ending;
use super::process::{Heard, Process};
use super::replies::Replies;
use super::signals::Signals;
use super::terminal::Terminal;
use super::timer::Timer;
use super::{Trial, Verdict};
use crate::harness::coverage::Coverage;
use crate::harness::cursor::{Cursor, Line, Miss, Strictness};
use crate::harness::follower::{Fault, Source};
use crate::harness::own_lines::OwnLines;
use crate::text::dialogue::Question;
use crate::text::wording::Reply;

/// This long a silence means that the entry has said all that it will.
pub const LULL: Duration = Duration::from_millis(200);
/// The wait at the first prompt of each kind, to see how the entry finishes one.
const SETTLING: Duration = Duration::from_millis(20);
/// Each line before the first card starts the timeout afresh, up to this many timeouts in all.
const TIMEOUTS_BEFORE_FIRST_CARD: u32 = 24;

pub enum Stop {
    /// The judge has come to the prompt at which it ends the input.
    InputEnds,
    Fault(Fault),
    OutputEnded,
    Silent,
    Named {
        verdict: Verdict,
        reason: String,
        is_excusable: bool,
    },
    Error(anyhow::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

pub struct Live<'a> {
    pub trial: &'a Trial<'a>,
    pub own_lines: OwnLines,
    pub terminal: Terminal,
    pub cursor: Cursor,
    /// Runs until the next prompt.
    pub timer: Timer,
    /// Runs until the first card.
    opening: Option<Timer>,
    /// The texts that were last waited for in vain.
    awaited: Vec<String>,
    pub coverage: Coverage,
    replies: Replies,
    ending: Option<Ending>,
    /// How many spaces the entry puts at the end of a move's prompt, and of the other prompt.
    usual_spaces: [Option<usize>; 2],
}

impl<'a> Live<'a> {
    pub fn start(trial: &'a Trial, signals: &Signals, coverage: Coverage) -> Result<Self> {
        Ok(Self {
            trial,
            own_lines: OwnLines::of(trial.game),
            coverage,
            terminal: Terminal::new(Process::start(trial.command, signals)?),
            cursor: Cursor::default(),
            timer: Timer::new(trial.timeout),
            opening: Some(Timer::new(trial.timeout * TIMEOUTS_BEFORE_FIRST_CARD)),
            awaited: Vec::new(),
            replies: Replies::new(),
            ending: None,
            usual_spaces: [None; 2],
        })
    }

    /// With an `ending`, it is the last round.
    pub fn begin_round(&mut self, ending: Option<Ending>) {
        self.terminal.forget_lines();
        self.cursor = Cursor::default();
        self.ending = ending;
    }

    /// Whether the text that was missed is there after all, if it is looked for leniently.
    pub fn is_excusable(&self) -> bool {
        let is_there = |from: &Cursor| self.find(from, &self.awaited, Strictness::Lenient).is_ok();
        if self.opening.is_none() {
            return is_there(&self.cursor) || self.awaited.is_empty() && self.is_only_spaces_left();
        }
        let is_own = |&line: &usize| self.own_lines.include(self.terminal.text(line));
        (0..=self.terminal.last_line()).find(is_own).is_some_and(|line| is_there(&Cursor::at(line)))
    }

    fn find(
        &self,
        from: &Cursor,
        texts: &[impl AsRef<str>],
        strictness: Strictness,
    ) -> Result<(usize, Cursor), Miss> {
        from.after_one_of(texts, strictness, |index| self.terminal.line(index))
    }

    fn is_lenient(&self) -> bool {
        self.trial.strictness == Strictness::Lenient
    }

    fn is_only_spaces_left(&self) -> bool {
        self.cursor.line == self.terminal.last_line()
            && self.rest_of_line().trim_start_matches(' ').is_empty()
    }

    fn wait_for(&mut self, texts: &[impl AsRef<str>]) -> Result<Option<usize>, Stop> {
        let mut is_late = false;
        loop {
            let miss = match self.find(&self.cursor, texts, self.trial.strictness) {
                Ok((index, cursor)) => {
                    (self.cursor, self.opening) = (cursor, None);
                    return Ok(Some(index));
                }
                Err(miss) => miss,
            };
            let may_skip = self.is_lenient() && self.opening.as_mut().is_some_and(|it| !it.is_up());
            let is_wrong_so_far = match self.terminal.line(miss.line) {
                Line::Ended(line) if may_skip && !self.own_lines.include(line) => {
                    self.cursor = Cursor::at(self.cursor.line + 1);
                    self.timer = Timer::new(self.trial.timeout);
                    continue;
                }
                Line::Ended(_) => return Ok(None),
                Line::Open(line) => !may_skip && line.trim_end().len() > miss.column,
            };
            // A line that is wrong so far may be about to be drawn again.
            let heard = match is_wrong_so_far {
                _ if self.terminal.is_flooded() => return Ok(None),
                _ if is_late => Heard::Nothing,
                true => self.terminal.listen(&mut Timer::new(LULL))?,
                false => self.terminal.listen(&mut self.timer)?,
            };
            match heard {
                Heard::Text => is_late = self.timer.is_up(),
                _ if is_wrong_so_far => return Ok(None),
                Heard::Nothing => return Err(Stop::Silent),
                Heard::End => return Err(Stop::OutputEnded),
            }
        }
    }

    /// Waits for the spaces that the entry puts after a prompt, which a lenient match does not need.
    /// If the reply overtook one, it would seem to start the next line.
    fn let_prompt_finish(&mut self, kind: usize) -> Result<()> {
        let is_short = |usual| self.is_lenient() && self.spaces_after_prompt() < usual;
        match self.usual_spaces[kind] {
            None => drop(self.terminal.hear_out(SETTLING)?),
            Some(usual) if is_short(usual) => {
                let mut timer = Timer::new(LULL);
                while self.spaces_after_prompt() < usual && !timer.is_up() {
                    self.terminal.listen(&mut timer)?;
                }
            }
            Some(_) => return Ok(()),
        }
        self.usual_spaces[kind] = Some(self.spaces_after_prompt());
        Ok(())
    }

    fn spaces_after_prompt(&self) -> usize {
        let line = self.terminal.text(self.cursor.line);
        line.len() - line.trim_end_matches(' ').len()
    }
}

impl Source for Live<'_> {
    type Stop = Stop;

    fn take(&mut self, texts: &[impl AsRef<str>]) -> Result<Option<usize>, Stop> {
        let found = self.wait_for(texts);
        if !matches!(found, Ok(Some(_))) {
            self.awaited = texts.iter().map(|text| text.as_ref().to_owned()).collect();
        }
        found
    }

    fn rest_of_line(&self) -> &str {
        self.cursor.rest_of(self.terminal.text(self.cursor.line))
    }

    fn guess_card(&mut self) -> Card {
        unreachable!("no entry's game has a hole card")
    }

    fn reply(&mut self, _: &str, question: Question) -> Result<Reply, Stop> {
        self.let_prompt_finish(usize::from(matches!(question, Question::Again)))?;
        // A line editor may print a space to make room, and then step back over it.
        let mut lull = Timer::new(LULL);
        while !self.is_only_spaces_left() || !self.is_lenient() && !self.rest_of_line().is_empty() {
            if lull.is_up() || self.terminal.listen(&mut lull)? != Heard::Text {
                return Err(Fault::Text.into());
            }
        }
        self.timer = Timer::new(self.trial.timeout);
        let reply = match (question, self.ending) {
            (Question::Move { .. }, Some(Ending::EndOfInputAtMove))
            | (Question::Again, Some(Ending::EndOfInputAfterRound)) => return Err(Stop::InputEnds),
            (Question::Move { round, decision, .. }, _) => {
                self.coverage.see(decision);
                Reply::Move(self.replies.choose(round, decision, &self.coverage))
            }
            (Question::Again, None) => Reply::Yes,
            (Question::Again, Some(_)) | (Question::Insurance { .. }, _) => Reply::No,
        };
        self.terminal.type_line(self.trial.game.wording.reply(reply));
        self.cursor = Cursor::at(self.terminal.last_line());
        Ok(reply)
    }
}
