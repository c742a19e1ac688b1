//! Plays rounds to learn from.

use anyhow::Result;

use crate::game::Action::{Hit, Stay};
use crate::harness::judge::Failure;
use crate::harness::read::page::{Notation, Recording};
use crate::harness::read::roles::{Place, Roles};
use crate::harness::read::rounds::Launch;
use crate::harness::session::{Mode, Output, Program, Stop, side_by_side};
use crate::text::wording::{Reply, Rounds, Wording};

/// How often each round hits before it stays, while nothing can be read.
const HITS: [usize; 12] = [0, 1, 2, 0, 1, 3, 0, 1, 2, 4, 1, 6];
/// The total that each round stays on, once totals can be read. Ties need the high ones.
const TARGETS: [u8; 11] = [17, 18, 12, 17, 22, 19, 17, 2, 18, 14, 20];

pub struct Recorder<'a> {
    pub program: &'a dyn Program,
    pub mode: Mode,
    /// It has the replies, and what a launch plays.
    pub wording: Wording,
}

impl Recorder<'_> {
    /// `choose` sees the launch's number and all that it has printed.
    fn record(
        &self,
        launches: usize,
        choose: impl Fn(usize, &Recording) -> Option<Reply> + Sync,
    ) -> Result<Vec<Recording>> {
        side_by_side(launches, self.program.at_once(), |number| {
            let (mut session, mut recording, mut reply) =
                (self.program.launch(self.mode)?, Vec::new(), None);
            loop {
                let output = session.next(reply.map(|reply| self.wording.reply(reply)))?;
                let waits = output.stop == Stop::Waits;
                recording.push((output, None));
                reply = waits.then(|| choose(number, &recording)).flatten();
                recording.last_mut().expect("it was just pushed").1 = reply;
                if reply.is_none() {
                    return Ok(recording);
                }
            }
        })
    }

    /// One round a launch, with no regard to the cards. So replies may run on past its end.
    pub fn blind(&self, launches: usize) -> Result<Vec<Recording>> {
        self.record(launches, |number, so_far| {
            let hits = HITS[number % HITS.len()];
            (so_far.len() <= hits + 1).then_some(Reply::Move(if so_far.len() <= hits {
                Hit
            } else {
                Stay
            }))
        })
    }

    /// Launches of several `rounds`, with each reply at the prompt that it is for. At the end comes
    /// the reply no, if it `leaves`.
    pub fn seeing(
        &self,
        (notation, roles): (&Notation, &Roles),
        launches: usize,
        rounds: usize,
        leaves: bool,
    ) -> Result<Vec<Recording>> {
        self.record(launches, |number, so_far| {
            let pages = notation.pages(so_far);
            let launch = Launch::new(roles, Some(self.wording.rounds), &pages);
            let played = launch.rounds(Place::default(), false);
            let (last, has_left) =
                (played.last()?, so_far.iter().any(|(_, it)| *it == Some(Reply::No)));
            let target = TARGETS[(number * rounds + played.len()) % TARGETS.len()];
            match last.player.ways.first() {
                _ if has_left || played.len() > rounds => None,
                Some(way) if last.is_asking => {
                    Some(Reply::Move(if way.hand.total() < target { Hit } else { Stay }))
                }
                // After a flaw it is not known what the entry is waiting for.
                _ if last.flaw.is_some() || self.wording.rounds == Rounds::One => None,
                _ if played.len() < rounds => Some(Reply::Yes),
                _ => leaves.then_some(Reply::No),
            }
        })
    }

    /// As a terminal showed it.
    pub fn text(&self, recording: &Recording) -> String {
        let turn = |(Output { text, error, .. }, reply): &(Output, Option<Reply>)| {
            format!(
                "{text}{error}{}",
                reply.map_or(String::new(), |it| format!("{}\n", self.wording.reply(it)))
            )
        };
        recording.iter().map(turn).collect()
    }

    pub fn crash(&self, recording: &Recording) -> Failure {
        Failure::of_stop(&recording[recording.len() - 1].0).in_round(1, self.text(recording))
    }
}
