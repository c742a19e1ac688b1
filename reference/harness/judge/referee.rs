//! What the judge asks of whatever follows an entry's text: a wording's follower, or a learnt reader.

use super::verdict::Failure;
use crate::game::{Card, Decision, Round};
use crate::harness::session::Output;
use crate::text::wording::{CardList, Reply};

/// It follows one launch.
pub trait Referee {
    fn hear(&mut self, output: &Output) -> Result<Heard, Box<Failure>>;

    fn replied(&mut self, reply: Reply);
}

#[derive(Default)]
pub struct Heard {
    /// Those that have just ended, and were right.
    pub rounds: Vec<Seen>,
    pub next: Next,
    /// Something that the site allows, and that a reader of the verdict should know.
    pub note: Option<String>,
}

#[derive(Default)]
pub enum Next {
    /// With each round that the text so far could be.
    Move(Vec<Round>),
    /// A reply on whether to play another round.
    Again,
    /// The rest of a prompt.
    MoreText,
    #[default]
    End,
}

/// A finished round. Where only totals are shown, there are several ways to explain it.
pub struct Seen {
    /// For each way, the cards but for any that the dealer drew unseen.
    pub cards: Vec<CardList>,
    /// For each way, the player's choices.
    pub decisions: Vec<Vec<Decision>>,
    /// The upcard and the last total of a dealer who had to play, and whose draws were unseen.
    pub hidden_dealer: Option<(Card, u8)>,
}

/// Holds a launch that was recorded to a referee.
pub fn replay(
    referee: &mut dyn Referee,
    recording: &[(Output, Option<Reply>)],
) -> Result<(), Box<Failure>> {
    for (output, reply) in recording {
        match (referee.hear(output)?.next, *reply) {
            (Next::Move(_), Some(reply @ Reply::Move(_)))
            | (Next::Again, Some(reply @ Reply::Yes)) => {
                referee.replied(reply);
            }
            _ => break,
        }
    }
    Ok(())
}
