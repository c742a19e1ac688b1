//! The person at the prompt: shows the game, and reads the replies.

use std::io::{IsTerminal, StdinLock, Write, stdin, stdout};

use anyhow::{Context, Result};
use blackjack::game::{Card, Round};

use super::coach::Coach;
use super::dealing::Dealing;
use crate::cli::io;
use crate::cli::output_file::OutputFile;
use crate::text::dialogue::{Console, Deal, Dealt, Game, Question};
use crate::text::lines::Lines;
use crate::text::notes::{self, VALUES_A_LINE, refusal};
use crate::text::wording::{Key, Reply};
use crate::text::wrap::wrapped;

pub enum Stop {
    /// By the end of input, or by telling the coach.
    Quit,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

/// How `--explain` lays out the values of the moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Explain {
    Wrapped,
    OnOneLine,
}

pub struct Terminal<'a> {
    game: &'a Game,
    dealing: Dealing,
    replies: Lines<StdinLock<'static>>,
    /// It gets the game as it is without a coach or notes, so that any entry can replay it.
    record: Option<OutputFile>,
    explain: Option<Explain>,
    coach: Option<Coach<'a>>,
}

fn show(text: &str) -> Result<()> {
    stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()).context(io::CANNOT_PRINT)
}

impl<'a> Terminal<'a> {
    pub fn new(
        game: &'a Game,
        dealing: Dealing,
        record: Option<OutputFile>,
        explain: Option<Explain>,
        coach: Option<Coach<'a>>,
    ) -> Self {
        Self { game, dealing, replies: Lines::new(stdin().lock()), record, explain, coach }
    }

    pub fn welcome(&self, rules: &str) -> Result<()> {
        self.coach.as_ref().map_or(Ok(()), |coach| show(&wrapped(&coach.welcome(rules))))
    }

    pub fn sum_up(&self) -> Result<()> {
        self.coach.as_ref().map_or(Ok(()), |coach| show(&wrapped(&coach.summary())))
    }

    pub fn shuffle(&mut self) {
        let opening =
            self.coach.as_mut().and_then(|coach| coach.next_opening(&mut self.dealing.random));
        self.dealing.shuffle(opening);
    }

    fn record(&mut self, text: &str) -> Result<()> {
        self.record.as_mut().map_or(Ok(()), |file| file.write(text))
    }

    fn explanation(&self, question: Question) -> Result<String> {
        let Game { solver, table, .. } = self.game;
        Ok(match (self.explain, question) {
            (Some(explain), Question::Move { decision, held, .. }) => {
                let advice = solver.advise_on(decision, held)?;
                let values = notes::values(
                    &advice,
                    if explain == Explain::Wrapped { VALUES_A_LINE } else { usize::MAX },
                );
                // The coach says that in its own words.
                let best =
                    if self.coach.is_some() { table.suggest(decision) } else { advice.best() };
                values + &notes::exception(table.suggest(decision), best)
            }
            (Some(_), Question::Insurance { held }) => notes::insurance(solver.insurance(held)?),
            _ => String::new(),
        })
    }

    /// Shows `prompt` until it gets one of the question's replies.
    fn read_reply(&mut self, question: Question, prompt: &str) -> Result<Reply, Stop> {
        loop {
            show(prompt)?;
            let typed = self.replies.read().context("stdin")?;
            // Only a terminal ends the line by showing what was typed.
            let is_line_open =
                !prompt.ends_with('\n') && (typed.is_none() || !stdin().is_terminal());
            if self.coach.is_some() && is_line_open {
                show("\n")?;
            }
            let typed = typed.ok_or(Stop::Quit)?;
            if let Some(reply) = self.game.wording.understand(&typed, &question.replies()) {
                return Ok(reply);
            }
            match (&self.coach, typed.trim().to_lowercase().as_str()) {
                // Any more text would make the game no transcript.
                (None, _) => {}
                (Some(_), "q" | "quit" | "exit") => return Err(Stop::Quit),
                (Some(coach), "?" | "help") => show(&wrapped(&coach.help(question)))?,
                (Some(_), _) => {
                    let why = refusal(self.game, question, &typed);
                    show(&wrapped(&format!("{why} Type ? for help, or q to quit.\n")))?
                }
            }
        }
    }
}

impl Console for Terminal<'_> {
    type Stop = Stop;

    fn say(&mut self, _: Key, text: &str) -> Result<(), Stop> {
        self.record(text)?;
        Ok(show(text)?)
    }

    fn deal(&mut self, deal: &Deal) -> Result<Card, Stop> {
        let card = self.dealing.deal(deal.key)?;
        self.say(deal.key, &deal.text(card))?;
        Ok(card)
    }

    /// Records the prompt once, and the reply as the wording has it.
    fn ask(&mut self, question: Question) -> Result<Reply, Stop> {
        let (prompt, explanation) = (question.prompt(self.game).1, self.explanation(question)?);
        self.record(&prompt)?;
        let (above, prompt, below) = match &self.coach {
            Some(coach) => {
                (wrapped(&coach.situation(question)), question.menu(self.game), explanation)
            }
            None => (explanation, prompt, String::new()),
        };
        show(&above)?;
        let reply = self.read_reply(question, &prompt)?;
        self.record(&format!("{}\n", self.game.wording.reply(reply)))?;
        if let Some(coach) = &mut self.coach {
            show(&(wrapped(&coach.verdict(question, reply)?) + &below))?;
        }
        Ok(reply)
    }

    fn round_is_over(&mut self, round: &Round, dealt: &Dealt) -> Result<(), Stop> {
        let hands = self.coach.as_mut().map(|coach| coach.round_is_over(round, dealt));
        Ok(hands.map_or(Ok(()), |hands| show(&wrapped(&hands)))?)
    }
}
