//! The ways in which the judge ends a game, and what an entry must then do.

use std::time::Duration;

use super::Verdict;
use super::live::{LULL, Live, Stop};
use super::process::Heard;
use super::terminal::MOST_OUTPUT;
use super::timer::Timer;
use crate::harness::cursor::Strictness;
use crate::text::visible::quoted;
use crate::text::wording::Reply;

/// Ctrl-D. A terminal reads as ended only once for each.
const END_OF_INPUT: &str = "\x04";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    No,
    EndOfInputAtMove,
    EndOfInputAfterRound,
}

/// When another round is declined, an entry must exit with status 0 and no more text. Leniently, it
/// may end by an error and print that.
pub fn after_no(live: &mut Live) -> Result<(), Stop> {
    let first_line = live.terminal.last_line();
    let printed = |live: &Live| live.terminal.lines_from(first_line).count() > 0;
    let mut heard = Heard::Text;
    while heard == Heard::Text && !printed(live) && !live.timer.is_up() {
        heard = live.terminal.listen(&mut live.timer)?;
    }
    if printed(live) {
        live.terminal.hear_out(LULL)?;
    }
    let plays_on = live.terminal.lines_from(first_line).any(|line| live.own_lines.include(line));
    let mut at_once = Timer::new(Duration::ZERO);
    let is_hopeless = plays_on || live.terminal.is_flooded();
    let timer = if is_hopeless { &mut at_once } else { &mut live.timer };
    let status = live.terminal.process.exit_status(timer)?;

    let is_blank = live.terminal.lines_from(first_line).all(|line| line.trim().is_empty());
    let only_spaces = is_blank && live.terminal.last_line() == first_line;
    let (verdict, how, is_excusable) = match status {
        None if printed(live) => {
            (Verdict::DidNotStop, "it printed more, and did not exit".into(), false)
        }
        None => {
            let how = format!("it was still running {:?} later", live.trial.timeout);
            (Verdict::DidNotStop, how, false)
        }
        Some(status) if !status.success() => (Verdict::Crashed, status.to_string(), !plays_on),
        Some(_) if printed(live) => (Verdict::WrongOutput, "it printed more".into(), only_spaces),
        Some(_) => return Ok(()),
    };
    if is_excusable && live.trial.strictness == Strictness::Lenient {
        return Ok(());
    }
    let reason = format!("after {}: {how}", quoted(live.trial.game.wording.reply(Reply::No)));
    Err(Stop::Named { verdict, reason, is_excusable })
}

/// At the end of its input an entry may print what it likes and exit as it likes, but must exit.
pub fn at_end_of_input(live: &mut Live) -> Result<(), Stop> {
    let (process, mut printed) = (&mut live.terminal.process, Vec::new());
    let mut at_once = Timer::new(Duration::ZERO);
    let mut heard = Heard::Nothing;
    while heard != Heard::End && printed.len() <= MOST_OUTPUT && !live.timer.is_up() {
        process.send(END_OF_INPUT);
        heard = process.listen(&mut printed, &mut at_once)?;
    }
    let timer = if heard == Heard::End { &mut live.timer } else { &mut at_once };
    process.exit_status(timer)?.map(drop).ok_or_else(|| Stop::Named {
        verdict: Verdict::DidNotStop,
        reason: "it ran on at end of input".to_owned(),
        is_excusable: true,
    })
}
