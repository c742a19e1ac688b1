//! The person at the prompt: shows the game, and reads the replies.

use std::io::{IsTerminal, StdinLock, Write, stdin, stdout};

use anyhow::{Context, Result};
use blackjack::harness::output_file::OutputFile;
use blackjack::solver::Solver;
use blackjack::text::dialogue::{Dialogue, Question};
use blackjack::text::game::Game;
use blackjack::text::lines::Lines;
use blackjack::text::wording::{Key, Reply};
use blackjack::text::wrap::wrapped;
use blackjack::text::{io, notes};

use crate::coach::{Coach, Opening, Random};

pub struct Person<'a> {
    game: &'a Game,
    replies: Lines<StdinLock<'static>>,
    /// It gets the game as it is without a coach or notes, so that any entry can replay it.
    record: Option<OutputFile>,
    /// It gives the values for `--explain`.
    explainer: Option<&'a Solver>,
    coach: Option<Coach<'a>>,
}

fn show(text: &str) -> Result<()> {
    stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()).context(io::CANNOT_PRINT)
}

impl<'a> Person<'a> {
    pub fn new(
        game: &'a Game,
        record: Option<OutputFile>,
        explainer: Option<&'a Solver>,
        coach: Option<Coach<'a>>,
    ) -> Self {
        Self { game, replies: Lines::new(stdin().lock()), record, explainer, coach }
    }

    pub fn welcome(&self, rules: &str) -> Result<()> {
        self.coach.as_ref().map_or(Ok(()), |coach| show(&wrapped(&coach.welcome(rules))))
    }

    pub fn sum_up(&self) -> Result<()> {
        self.coach.as_ref().map_or(Ok(()), |coach| show(&wrapped(&coach.summary())))
    }

    pub fn next_opening(&mut self, random: &mut Random) -> Option<Opening> {
        self.coach.as_mut()?.next_opening(random)
    }

    /// A prompt is only recorded here. [`Person::ask`] shows it, as often as it takes.
    pub fn tell(&mut self, round: &Dialogue, key: Key) -> Result<()> {
        let text = round.text(self.game, key);
        self.record(&text)?;
        if key.is_of_a_prompt() {
            return Ok(());
        }
        if let Some(coach) = self.coach.as_mut().filter(|_| key.outcome().is_some()) {
            show(&wrapped(&coach.round_is_over(round)))?;
        }
        show(&text)
    }

    /// `None` if the person leaves, by the end of input or by telling the coach.
    pub fn ask(&mut self, round: &Dialogue, question: Question) -> Result<Option<Reply>> {
        let (mut keys, explanation) =
            (question.prompt(self.game), self.explanation(round, question)?);
        match &self.coach {
            Some(coach) => {
                keys.retain(|key| !key.is_a_suggestion());
                show(&wrapped(&coach.situation(round, question)))?;
            }
            None => show(&explanation)?,
        }
        let prompt: String = keys.into_iter().map(|key| round.text(self.game, key)).collect();
        let Some(reply) = self.read_reply(question, &prompt)? else { return Ok(None) };
        self.record(&format!("{}\n", self.game.wording.reply(reply)))?;
        if let Some(coach) = &mut self.coach {
            show(&(wrapped(&coach.verdict(&round.held, question, reply)?) + &explanation))?;
        }
        Ok(Some(reply))
    }

    fn record(&mut self, text: &str) -> Result<()> {
        self.record.as_mut().map_or(Ok(()), |file| file.write(text))
    }

    fn explanation(&self, round: &Dialogue, question: Question) -> Result<String> {
        Ok(match (self.explainer, question) {
            (Some(solver), Question::Move(decision)) => {
                let (advice, suggested) =
                    (solver.advise_on(decision, &round.held)?, self.game.table.suggest(decision));
                // The coach says that in its own words.
                let best = if self.coach.is_some() { suggested } else { advice.best() };
                notes::values(&advice) + &notes::exception(suggested, best)
            }
            (Some(solver), Question::Insurance) => notes::insurance(solver.insurance(&round.held)?),
            _ => String::new(),
        })
    }

    /// Shows `prompt` until it gets one of the question's replies.
    fn read_reply(&mut self, question: Question, prompt: &str) -> Result<Option<Reply>> {
        loop {
            show(prompt)?;
            let typed = self.replies.read().context("stdin")?;
            // Only a terminal ends the line by showing what was typed.
            let is_line_open =
                !prompt.ends_with('\n') && (typed.is_none() || !stdin().is_terminal());
            if self.coach.is_some() && is_line_open {
                show("\n")?;
            }
            let Some(typed) = typed else { return Ok(None) };
            if let Some(reply) = self.game.wording.understand(&typed, &question.replies(self.game))
            {
                return Ok(Some(reply));
            }
            match (&self.coach, typed.trim().to_lowercase().as_str()) {
                // Any more text would make the game no transcript.
                (None, _) => {}
                (Some(_), "q" | "quit" | "exit") => return Ok(None),
                (Some(coach), "?" | "help") => show(&wrapped(&coach.help(question)))?,
                (Some(_), _) => {
                    let why = notes::refusal(self.game, question, &typed);
                    show(&wrapped(&format!("{why} Type ? for help, or q to quit.\n")))?
                }
            }
        }
    }
}
