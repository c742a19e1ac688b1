use std::collections::VecDeque;
use std::fs::File;
use std::io::{StdinLock, Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::game::{Action, Card, Decision, Round, Seat, Shoe};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::rules::GameName;
use super::{Status, io};
use crate::text::dialogue::{Console, Game, play_round};
use crate::text::lines::Lines;
use crate::text::protocol;

/// Play at the prompt, with suggestions worked out by the solver
#[derive(clap::Args)]
#[command(after_help = "\
Reply with a letter or a word: h, hit, s, stay, d, double, p, split, y, n.

Examples:
  reference play --rules extra --explain
  reference play --cards 10,7,3 --record game.txt")]
pub struct Play {
    /// The rule set
    #[arg(long, value_name = "R", default_value = "standard")]
    rules: GameName,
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
        Shoe::FIVE_DECKS.without(&self.cards).context("--cards: five decks cannot supply them")?;
        let game = self.rules.game()?;
        let create = |path: PathBuf| -> Result<_> {
            let failed = format!("--record: cannot write {}", io::name(&path));
            Ok((File::create(&path).context(failed.clone())?, failed))
        };
        let mut terminal = Terminal {
            game: &game,
            replies: Lines::new(stdin().lock()),
            record: self.record.map(create).transpose()?,
            explain: self.explain,
            rng: self.seed.map_or_else(rand::make_rng, Xoshiro256PlusPlus::seed_from_u64),
            given: self.cards.into(),
            shoe: Shoe::FIVE_DECKS,
            held: Vec::new(),
        };
        for number in 1.. {
            terminal.shoe = Shoe::FIVE_DECKS;
            terminal.held.clear();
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
    /// Unbuffered, so that it is whole however the game ends. Beside it, what to say if it fails.
    record: Option<(File, String)>,
    explain: bool,
    /// A named generator, so that a seed means the same on every machine.
    rng: Xoshiro256PlusPlus,
    given: VecDeque<Card>,
    shoe: Shoe,
    /// The player's cards this round.
    held: Vec<Card>,
}

fn show(text: &str) -> std::io::Result<()> {
    stdout().write_all(text.as_bytes())?;
    stdout().flush()
}

impl Terminal<'_> {
    fn record(&mut self, text: &str) -> Result<()> {
        let Some((file, failed)) = &mut self.record else { return Ok(()) };
        file.write_all(text.as_bytes()).with_context(|| failed.clone())
    }

    /// Records the prompt once and the reply as its letter, so that any entry can replay it.
    fn ask<T: Copy>(
        &mut self,
        prompt: &str,
        parse: impl Fn(&str) -> Option<T>,
        letter: fn(T) -> &'static str,
    ) -> Result<T, Stop> {
        self.say(prompt)?;
        loop {
            match parse(&self.replies.read().context("stdin")?.ok_or(Stop::EndOfInput)?) {
                Some(answer) => {
                    self.record(&format!("{}\n", letter(answer)))?;
                    return Ok(answer);
                }
                None => show(prompt)?,
            }
        }
    }

    fn explanation(&self, decision: Decision) -> Result<String> {
        let solver = &self.game.solver;
        let advice = if decision.hand.is_half() {
            let drawn = &self.held[self.held.len() + 1 - usize::from(decision.hand.cards())..];
            solver.advise_half(&[&self.held[..1], drawn].concat(), decision.upcard)?
        } else {
            solver.advise(&self.held, decision.upcard)?
        };
        let values: Vec<String> =
            advice.values().map(|(action, value)| format!("{action} {value:+.6}")).collect();
        let mut text = format!("  Expected profit: {}\n", values.join(", "));
        let (best, suggested) = (advice.best(), self.game.table.suggest(decision));
        if best != suggested {
            text +=
                &format!("  The table says {suggested}, but for these cards {best} is better.\n");
        }
        Ok(text)
    }
}

impl Console for Terminal<'_> {
    type Stop = Stop;

    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.record(text)?;
        Ok(show(text)?)
    }

    fn deal(&mut self, seat: Seat) -> Result<Card, Stop> {
        let card = match self.given.pop_front() {
            Some(card) => card,
            None => *Card::ALL.choose_weighted(&mut self.rng, |&card| self.shoe.count(card))?,
        };
        self.shoe = self.shoe.without(&[card])?;
        if seat == Seat::Player {
            self.held.push(card);
        }
        self.say(&protocol::card_line(seat, card))?;
        Ok(card)
    }

    fn ask_move(&mut self, prompt: &str, _: &Round, decision: Decision) -> Result<Action, Stop> {
        if self.explain {
            show(&self.explanation(decision)?)?;
        }
        let legal =
            |reply: &str| protocol::parse_move(reply).filter(|&it| decision.moves.allow(it));
        self.ask(prompt, legal, protocol::move_letter)
    }

    fn ask_again(&mut self) -> Result<bool, Stop> {
        self.ask(protocol::ANOTHER_ROUND, protocol::parse_again, protocol::again_letter)
    }
}
