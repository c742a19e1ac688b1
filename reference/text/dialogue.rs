//! The order in which a round's lines come. Playing, replaying and judging all go through here.

use blackjack::game::{Action, Card, Decision, Need, Round, Rules, Seat, Shoe};
use blackjack::solver::{SolveError, Solver, Table};

use super::protocol;

/// A prompt game's rules, with the table that it suggests from.
pub struct Game {
    pub rules: Rules,
    pub solver: Solver,
    pub table: Table,
}

impl Game {
    pub fn new(rules: Rules) -> Result<Self, SolveError> {
        let solver = Solver::new(rules, Shoe::FIVE_DECKS)?;
        Ok(Self { rules, table: solver.table(), solver })
    }
}

/// Where a round's text goes, and where its cards and replies come from.
pub trait Console {
    /// Why a round cannot go on.
    type Stop;

    fn say(&mut self, text: &str) -> Result<(), Self::Stop>;

    /// Gets a card, and says its line.
    fn deal(&mut self, seat: Seat) -> Result<Card, Self::Stop>;

    /// Says `prompt` until it gets a legal move.
    fn ask_move(
        &mut self,
        prompt: &str,
        round: &Round,
        decision: Decision,
    ) -> Result<Action, Self::Stop>;

    /// Asks for another round until it gets an answer.
    fn ask_again(&mut self) -> Result<bool, Self::Stop>;
}

/// Plays round `number`, counted from 1, and returns whether another follows.
pub fn play_round<C: Console>(game: &Game, number: u64, console: &mut C) -> Result<bool, C::Stop> {
    if number > 1 {
        console.say(protocol::NEXT_ROUND)?;
    }
    let mut round = Round::new(game.rules);
    loop {
        match round.need() {
            Need::Card(seat) => {
                if let Some((half, card)) = round.half_beginning() {
                    console.say(&protocol::half_heading(half, card))?;
                }
                round = round.dealt(console.deal(seat)?);
            }
            Need::Decision(decision) => {
                let prompt = protocol::move_prompt(game.table.suggest(decision), decision.moves);
                round = round.decided(console.ask_move(&prompt, &round, decision)?);
            }
            Need::Nothing => break,
        }
    }
    for settlement in round.settlements() {
        console.say(&protocol::result_line(settlement))?;
    }
    console.ask_again()
}
