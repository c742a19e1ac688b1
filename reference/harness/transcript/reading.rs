//! One way to read a round of a saved game. Where the file does not show what was typed, or has yet to
//! show a hole card, there are several, and each is tried in turn.

use blackjack::game::Card;

use super::window::Window;
use crate::harness::cursor::{Cursor, Line, Miss, Strictness};
use crate::harness::follower::{Fault, Source};
use crate::harness::own_lines::OwnLines;
use crate::text::dialogue::{Game, Question};
use crate::text::notes::is_note;
use crate::text::replay::Replies;
use crate::text::wording::Reply;

/// This many empty lines end a game, whatever follows them.
const MOST_EMPTY_LINES: usize = 1000;
/// How a terminal shows Ctrl-C and Ctrl-\.
const INTERRUPTS: [&str; 2] = ["^C", "^\\"];
const FENCES: [&str; 2] = ["```", "~~~"];

/// What follows the last text of a game that has no reply `n`.
enum Cut {
    Interrupt,
    Nothing,
}

pub enum Stop {
    /// The game stops here, as it may.
    Ended,
    Fault(Fault),
    Unreadable(anyhow::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Unreadable(error)
    }
}

/// What holds for all of one game.
pub struct Setting<'a> {
    pub game: &'a Game,
    pub own_lines: &'a OwnLines,
    pub strictness: Strictness,
    /// What stands before each of its lines.
    pub indent: String,
}

impl Setting<'_> {
    /// A line without the indent. One that lacks it is left open, so that no whole line matches it.
    pub fn line<'w>(&self, window: &'w Window, index: usize) -> Line<'w> {
        match window.line(index).map(|line| (line, line.strip_prefix(&self.indent))) {
            Some((_, Some(rest))) => Line::Ended(rest),
            Some((line, None)) if line.trim().is_empty() => Line::Ended(""),
            Some((line, None)) => Line::Open(line),
            None => Line::Open(""),
        }
    }

    pub fn text<'w>(&self, window: &'w Window, index: usize) -> &'w str {
        let (Line::Ended(text) | Line::Open(text)) = self.line(window, index);
        text
    }
}

/// The guesses that a reading makes, as an odometer that counts through all of them.
#[derive(Default)]
pub struct Guesses {
    /// Each guess, and how many there were to choose from.
    made: Vec<(usize, usize)>,
    used: usize,
}

impl Guesses {
    fn among<T: Copy>(&mut self, options: &[T]) -> T {
        if self.used == self.made.len() {
            self.made.push((0, options.len()));
        }
        self.used += 1;
        options[self.made[self.used - 1].0]
    }

    /// Moves on to the next reading, and says whether there is one.
    pub fn advance(&mut self) -> bool {
        self.used = 0;
        while let Some((guess, options)) = self.made.pop() {
            if guess + 1 < options {
                self.made.push((guess + 1, options));
                return true;
            }
        }
        false
    }
}

pub struct Reading<'a, 'file> {
    pub setting: &'a Setting<'a>,
    pub window: &'a mut Window<'file>,
    pub replies: Replies,
    pub has_shown_a_reply: bool,
    pub guesses: &'a mut Guesses,
    pub cursor: Cursor,
    /// Where the text was last found wrong.
    pub miss: Option<Miss>,
    /// The line that the last text began on.
    pub last_line: usize,
}

impl Reading<'_, '_> {
    /// Looks for `texts` after `from`, past any lines that `play --explain` has added.
    fn find(
        &mut self,
        from: &Cursor,
        texts: &[impl AsRef<str>],
    ) -> Result<Result<(usize, Cursor), Miss>, Stop> {
        let mut line = from.line;
        while from.said.is_empty() && self.window.load(line)? && is_note(self.text(line)) {
            line += 1;
        }
        let newlines = texts[0].as_ref().bytes().filter(|&byte| byte == b'\n').count();
        self.window.load(line + newlines)?;
        let past_notes = Cursor::at(line);
        let from = if line == from.line { from } else { &past_notes };
        let lines = |index| self.setting.line(self.window, index);
        Ok(from.after_one_of(texts, self.setting.strictness, lines).or_else(|miss| {
            // Copying loses the spaces that end a prompt, if no reply follows them.
            let found = from.after_one_of(texts, Strictness::Lenient, lines);
            found.ok().filter(|(_, after)| after.line == miss.line).ok_or(miss)
        }))
    }

    fn text(&self, index: usize) -> &str {
        self.setting.text(self.window, index)
    }

    /// How the game stops at `rest`, the end of line `index`, if nothing of it follows.
    fn ends_with(&mut self, rest: &str, mut index: usize) -> Result<Option<Cut>, Stop> {
        let (mut text, last) = (rest.trim().to_owned(), index + MOST_EMPTY_LINES);
        while text.is_empty() {
            index += 1;
            if index == last || !self.window.load(index)? {
                return Ok(Some(Cut::Nothing));
            }
            text = self.text(index).trim().to_owned();
        }
        let starts_with = |marks: [&str; 2]| marks.iter().any(|mark| text.starts_with(mark));
        let fence = starts_with(FENCES).then_some(Cut::Nothing);
        Ok(starts_with(INTERRUPTS).then_some(Cut::Interrupt).or(fence))
    }

    /// Ends the reading if the game stops at this prompt. Where no reply has been shown, a silent
    /// crash at a move's prompt looks the same as a player who left.
    fn may_stop_at(&mut self, question: Question, rest: &str) -> Result<(), Stop> {
        let may_leave = self.has_shown_a_reply || matches!(question, Question::Again);
        match self.ends_with(rest, self.cursor.line)? {
            None => Ok(()),
            Some(Cut::Nothing) if !may_leave => Err(self.unfinished()),
            Some(_) => Err(Stop::Ended),
        }
    }

    fn unfinished(&mut self) -> Stop {
        self.miss = Some(Miss { line: self.cursor.line, column: self.cursor.said.len() });
        Fault::Unfinished.into()
    }

    fn shown_reply(&mut self, prompt: &str, question: Question) -> Result<Reply, Stop> {
        loop {
            let (line, typed) = (self.cursor.line, self.rest_of_line().to_owned());
            let is_there = self.window.line(line).is_some();
            let reply = self.setting.game.wording.understand(&typed, &question.replies());
            if let Some(reply) = reply.filter(|_| is_there) {
                (self.cursor, self.has_shown_a_reply) = (Cursor::at(line + 1), true);
                return Ok(reply);
            }
            // Only the prompt that follows shows other text to have been typed, and not printed.
            if is_there
                && !self.setting.own_lines.resemble(&typed)
                && let Ok((_, asked_again)) = self.find(&Cursor::at(line + 1), &[prompt])?
            {
                self.cursor = asked_again;
            } else {
                self.may_stop_at(question, &typed)?;
                self.miss = Some(Miss { line, column: self.cursor.said.len() });
                return Err(Fault::Text.into());
            }
        }
    }

    fn hidden_reply(&mut self, prompt: &str, question: Question) -> Result<Reply, Stop> {
        // A script cannot know when the round will end, so its moves may meet this prompt and be
        // refused. The same at a move's prompt cannot be told from a card that was left out.
        while matches!(question, Question::Again) && !prompt.trim().is_empty() {
            match self.find(&self.cursor.clone(), &[prompt])? {
                Ok((_, asked_again)) if asked_again != self.cursor => self.cursor = asked_again,
                _ => break,
            }
        }
        let rest = self.rest_of_line().to_owned();
        self.may_stop_at(question, &rest)?;
        Ok(match question {
            Question::Again => Reply::Yes,
            _ => self.guesses.among(&question.replies()),
        })
    }
}

impl Source for Reading<'_, '_> {
    type Stop = Stop;

    fn take(&mut self, texts: &[impl AsRef<str>]) -> Result<Option<usize>, Stop> {
        self.last_line = self.cursor.line;
        let from = std::mem::take(&mut self.cursor);
        let miss = match self.find(&from, texts)? {
            Ok((index, cursor)) => {
                self.cursor = cursor;
                return Ok(Some(index));
            }
            Err(miss) => miss,
        };
        self.cursor = if miss.line == from.line { from } else { Cursor::at(miss.line) };
        let rest = self.rest_of_line().to_owned();
        match self.ends_with(&rest, miss.line)? {
            Some(Cut::Interrupt) => return Err(Stop::Ended),
            Some(Cut::Nothing) => return Err(self.unfinished()),
            None => {}
        }
        self.miss = Some(miss);
        Ok(None)
    }

    fn rest_of_line(&self) -> &str {
        self.cursor.rest_of(self.text(self.cursor.line))
    }

    fn guess_card(&mut self) -> Card {
        self.guesses.among(&Card::ALL)
    }

    fn reply(&mut self, prompt: &str, question: Question) -> Result<Reply, Stop> {
        match self.replies {
            Replies::Shown => self.shown_reply(prompt, question),
            Replies::Hidden => self.hidden_reply(prompt, question),
        }
    }
}
