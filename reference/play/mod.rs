//! The game's loop: the readable twin of `golf/main.rs`.

mod dealing;
mod person;

use anyhow::Result;
use blackjack::text::dialogue::{Dialogue, Step};
use blackjack::text::game::Game;

pub use self::dealing::Dealing;
pub use self::person::Person;

/// Plays round after round, until the person leaves.
pub fn play(game: &Game, mut dealing: Dealing, person: &mut Person) -> Result<()> {
    for number in 1.. {
        let drilled = person.next_opening(&mut dealing.random);
        dealing.begin_round(drilled);
        let mut round = Dialogue::new(game, number);
        loop {
            match round.step() {
                Step::Card(seat) => round.dealt(game, dealing.deal(seat)?),
                Step::Text(key) => {
                    person.tell(&round, key)?;
                    round.said(game);
                }
                Step::Reply(question) => match person.ask(&round, question)? {
                    Some(reply) => round.replied(game, reply),
                    None => return Ok(()),
                },
                Step::End { plays_on: true } => break,
                Step::End { plays_on: false } => return Ok(()),
            }
        }
    }
    Ok(())
}
