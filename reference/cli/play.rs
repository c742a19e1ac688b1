use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::harness::output_file::OutputFile;
use blackjack::text::cards::{self, Cards};
use blackjack::text::game::Game;
use blackjack::text::game_flags::GameFlags;
use blackjack::text::wording;

use super::rules::RuleFlags;
use super::{Status, io};
use crate::coach::Coach;
use crate::play::{Dealing, Person, play};

/// Play at the prompt, with suggestions or with a coach
#[derive(clap::Args)]
#[command(after_help = "\
Reply with a letter or a word: h or hit, s or stay, d or double, p or split, r or surrender, y or n. \
The coach also takes ? for help and q to quit.

Examples:
  reference play --rules casino --decks 6 --coach
  reference play --rules extra --explain
  reference play --cards 10,7,3 --record game.txt")]
pub struct Play {
    /// Choose each move unaided, hear what a mistake costs, and get a summary at the end
    #[arg(long)]
    coach: bool,
    /// As --coach, but deal the hands that are close calls or that you have got wrong
    #[arg(long, conflicts_with = "cards")]
    drill: bool,
    /// Show each move's exact expected profit for the cards held
    #[arg(long)]
    explain: bool,
    /// Deal the same cards as every other game with this seed and these replies
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Deal these first, in the order that they are dealt. A hole card is the fourth of its round
    #[arg(long, value_name = "CARDS", num_args = 1.., value_parser = cards::read)]
    cards: Vec<Cards>,
    /// Save a transcript, replies included, that `reference diff` can replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Let --record replace a file that is not empty
    #[arg(long, requires = "record")]
    force: bool,
    #[command(flatten)]
    game: GameFlags,
    /// Print the default wording, as a file to start from, and do not play
    #[arg(long, conflicts_with = "wording")]
    print_wording: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Play {
    pub fn run(self) -> Result<Status> {
        if self.print_wording {
            return io::print(wording::DEFAULT);
        }
        let game = self.rules.game(&self.game)?;
        let dealing =
            Dealing::new(&game, Cards::join(&self.cards), self.seed).context("--cards")?;
        let record =
            self.record.as_ref().map(|path| OutputFile::open("--record", path, self.force));
        let record = record.transpose()?;

        let is_coached = self.coach || self.drill;
        let solver =
            || Game::solver(self.rules.rules()?, game.shoe, game.wording.reading).context("--shoe");
        let solver = (is_coached || self.explain).then(solver).transpose()?;
        let coach =
            solver.as_ref().filter(|_| is_coached).map(|it| Coach::new(&game, it, self.drill));
        let mut person =
            Person::new(&game, record, solver.as_ref().filter(|_| self.explain), coach);
        person.welcome(&(self.rules.describe()? + self.rules.casino_tip()))?;
        play(&game, dealing, &mut person)?;
        person.sum_up().map(|()| Status::Fine)
    }
}
