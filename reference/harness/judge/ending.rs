//! The ways in which the judge ends a game, and what an entry must then do.

use std::time::Duration;

use super::diagnosis::Setback;
use super::verdict::{Failure, Verdict};
use crate::harness::launch::{Heard, MOST_OUTPUT, Terminal, Timer};
use crate::harness::own_lines::OwnLines;
use crate::text::game::Game;
use crate::text::visible::quoted;
use crate::text::wording::{Reply, Rounds, Strictness};

/// Ctrl-D. A terminal reads as ended only once for each.
const END_OF_INPUT: &str = "\x04";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The reply no, where the game has one.
    Leave,
    EndOfInputAtMove,
    EndOfInputAfterRound,
}

/// What an entry is held to.
pub struct Terms<'a> {
    pub game: &'a Game,
    pub own_lines: OwnLines,
    pub strictness: Strictness,
    pub timeout: Duration,
}

/// After its last text, which `rest` follows, an entry must exit with status 0 and no more text.
/// Leniently, it may end by an error and print that. Returns the error, if there was one.
pub fn after_last_text(
    terms: &Terms,
    terminal: &mut Terminal,
    timer: &mut Timer,
    rest: &str,
) -> Result<Option<String>, Setback> {
    let wording = &terms.game.wording;
    let plays_on = rest.lines().any(|line| terms.own_lines.include(line));
    let mut at_once = Timer::new(Duration::ZERO);
    let timer = if plays_on || terminal.is_flooded() { &mut at_once } else { timer };
    let (verdict, how, is_excusable) = match terminal.process.exit_status(timer)? {
        None if !rest.is_empty() => {
            (Verdict::DidNotStop, "it printed more, and did not exit".into(), false)
        }
        None => {
            (Verdict::DidNotStop, format!("it was still running {:?} later", terms.timeout), false)
        }
        Some(status) if status.success() && rest.is_empty() => return Ok(None),
        Some(status) if status.success() || plays_on && wording.ends_by_error => {
            (Verdict::WrongOutput, "it printed more".into(), rest.trim().is_empty())
        }
        Some(status) => (Verdict::Crashed, status.to_string(), !plays_on),
    };
    let is_an_error = verdict == Verdict::Crashed;
    if is_excusable
        && (terms.strictness == Strictness::Lenient || is_an_error && wording.ends_by_error)
    {
        return Ok(is_an_error.then_some(how));
    }
    let reason = match wording.rounds {
        Rounds::Ask => format!("after {}: {how}", quoted(wording.reply(Reply::No))),
        _ => format!("after the result: {how}"),
    };
    Err(Setback::Named(Box::new(Failure { is_excusable, ..Failure::new(verdict, reason) })))
}

/// At the end of its input an entry may print what it likes and exit as it likes, but must exit.
pub fn at_end_of_input(terminal: &mut Terminal, timer: &mut Timer) -> Result<(), Setback> {
    let (process, mut printed, mut heard) = (&mut terminal.process, Vec::new(), Heard::Nothing);
    while heard != Heard::End && printed.len() <= MOST_OUTPUT && !timer.is_up() {
        process.send(END_OF_INPUT);
        heard = process.listen(&mut printed, &mut Timer::new(Duration::from_millis(10)))?;
    }
    let mut at_once = Timer::new(Duration::ZERO);
    let status = process.exit_status(if heard == Heard::End { timer } else { &mut at_once })?;
    let failure = Failure::new(Verdict::DidNotStop, "it ran on at end of input");
    status.map(drop).ok_or(Setback::Named(Box::new(Failure { is_excusable: true, ..failure })))
}
