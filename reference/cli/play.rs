use std::collections::VecDeque;
use std::io::{StdinLock, Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::game::{Card, Decision, RuleSet, Shoe};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::game_flags::GameFlags;
use super::output_file::OutputFile;
use super::rules::rule_set;
use super::{Status, io};
use crate::text::dialogue::{Console, Deal, Game, Question, play_round};
use crate::text::lines::Lines;
use crate::text::notes;
use crate::text::wording::{self, Key, Reply};

/// Play at the prompt, with suggestions worked out by the solver
#[derive(clap::Args)]
#[command(after_help = "\
Reply with a letter or a word: h, hit, s, stay, d, double, p, split, y, n.

Examples:
  reference play --rules extra --explain
  reference play --cards 10,7,3 --record game.txt")]
pub struct Play {
    /// The rule set
    #[arg(long, value_name = "R", default_value = "standard",
        value_parser = rule_set(RuleSet::GOLFED))]
    rules: RuleSet,
    #[command(flatten)]
    game: GameFlags,
    /// Print the default wording, as a file to start from, and do not play
    #[arg(long, conflicts_with = "wording")]
    print_wording: bool,
    /// Deal the same cards as every other game with this seed and these replies
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Deal these first, in the order that they are printed
    #[arg(long, value_name = "CARDS", value_delimiter = ',')]
    cards: Vec<Card>,
    /// Save a transcript, replies included
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Show each move's exact expected profit for the cards held
    #[arg(long)]
    explain: bool,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        if self.print_wording {
            return io::print(wording::DEFAULT);
        }
        Shoe::FIVE_DECKS.without(&self.cards).context("--cards: five decks cannot supply them")?;
        let game = self.game.game(self.rules.rules(), Shoe::FIVE_DECKS)?;
        let inputs = self.game.given().map(|(_, path)| path);
        let record = self.record.map(|path| OutputFile::create("--record", &path, inputs));
        let mut terminal = Terminal {
            game: &game,
            replies: Lines::new(stdin().lock()),
            record: record.transpose()?,
            explain: self.explain,
            rng: self.seed.map_or_else(rand::make_rng, Xoshiro256PlusPlus::seed_from_u64),
            given: self.cards.into(),
            shoe: Shoe::FIVE_DECKS,
        };
        for number in 1.. {
            terminal.shoe = Shoe::FIVE_DECKS;
            match play_round(&game, number, &mut terminal) {
                Ok(true) => {}
                Ok(false) | Err(Stop::EndOfInput) => break,
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        Ok(Status::Fine)
    }
}

enum Stop {
    EndOfInput,
    Error(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

struct Terminal<'a> {
    game: &'a Game,
    replies: Lines<StdinLock<'static>>,
    record: Option<OutputFile>,
    explain: bool,
    /// A named generator, so that a seed means the same on every machine.
    rng: Xoshiro256PlusPlus,
    given: VecDeque<Card>,
    shoe: Shoe,
}

fn show(text: &str) -> Result<()> {
    stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()).context(io::CANNOT_PRINT)
}

impl Terminal<'_> {
    fn record(&mut self, text: &str) -> Result<()> {
        self.record.as_mut().map_or(Ok(()), |file| file.write(text))
    }

    fn explanation(&self, decision: Decision, held: &[Card]) -> Result<String> {
        let solver = &self.game.solver;
        let advice = if decision.hand.is_half() {
            solver.advise_half(held, decision.upcard)?
        } else {
            solver.advise(held, decision.upcard)?
        };
        Ok(notes::explanation(&advice, self.game.table.suggest(decision)))
    }
}

impl Console for Terminal<'_> {
    type Stop = Stop;

    fn say(&mut self, _: Key, text: &str) -> Result<(), Stop> {
        self.record(text)?;
        Ok(show(text)?)
    }

    fn deal(&mut self, deal: &Deal) -> Result<Card, Stop> {
        let card = match self.given.pop_front() {
            Some(card) => card,
            None => *Card::ALL.choose_weighted(&mut self.rng, |&card| self.shoe.count(card))?,
        };
        self.shoe = self.shoe.without(&[card])?;
        self.say(deal.key, &deal.text(card))?;
        Ok(card)
    }

    /// Records the prompt once and the reply as the wording has it, so that any entry can replay it.
    fn ask(&mut self, question: Question) -> Result<Reply, Stop> {
        if let (Question::Move { decision, held, .. }, true) = (question, self.explain) {
            show(&self.explanation(decision, held)?)?;
        }
        let (wording, (key, prompt)) = (&self.game.wording, question.prompt(self.game));
        self.say(key, &prompt)?;
        loop {
            let typed = self.replies.read().context("stdin")?.ok_or(Stop::EndOfInput)?;
            match wording.understand(&typed, &question.replies()) {
                Some(reply) => {
                    self.record(&format!("{}\n", wording.reply(reply)))?;
                    return Ok(reply);
                }
                None => show(&prompt)?,
            }
        }
    }
}
