mod coach;
mod dealing;
mod drill;
mod terminal;

use std::path::PathBuf;

use anyhow::{Context, Result};
use blackjack::game::RuleSet;

use self::coach::Coach;
use self::dealing::Dealing;
use self::drill::Drill;
use self::terminal::{Explain, Stop, Terminal};
use super::game_flags::GameFlags;
use super::output_file::OutputFile;
use super::rules::RuleFlags;
use super::{Status, io};
use crate::text::cards::{self, Cards};
use crate::text::dialogue::play_round;
use crate::text::wording;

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
    /// Let --record replace a file that is not a saved game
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
        let (shoe, given) = (self.rules.shoe()?, Cards::join(&self.cards));
        let game = self.game.game(self.rules.game()?)?;
        let dealing = Dealing::new(shoe, given, self.seed).context("--cards")?;
        let record =
            self.record.as_ref().map(|path| OutputFile::open("--record", path, self.force, &game));
        let coach = (self.coach || self.drill)
            .then(|| Coach::new(&game, self.drill.then(|| Drill::new(&game))));
        // A program that reads one of the golfed games gets each note on one line, however long.
        let wraps = coach.is_some() || io::is_terminal() || self.rules.set == RuleSet::Casino;
        let explain =
            self.explain.then_some(if wraps { Explain::Wrapped } else { Explain::OnOneLine });
        let mut terminal = Terminal::new(&game, dealing, record.transpose()?, explain, coach);
        terminal.welcome(&self.rules.describe()?)?;
        for number in 1.. {
            terminal.shuffle();
            match play_round(&game, number, &mut terminal) {
                Ok(true) => {}
                Ok(false) | Err(Stop::Quit) => break,
                Err(Stop::Error(error)) => return Err(error),
            }
        }
        terminal.sum_up()?;
        Ok(Status::Fine)
    }
}
