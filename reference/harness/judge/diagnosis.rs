//! Gives a name to the way in which an entry has gone wrong.

use std::process::ExitStatus;

use anyhow::Result;

use super::live::{LULL, Live, Stop};
use super::process::Heard;
use super::terminal::{LAST_WORDS, MOST_OUTPUT};
use super::timer::Timer;
use super::{Failure, Verdict};
use crate::harness::follower::Fault;

pub fn diagnose(live: &mut Live, stop: Stop) -> Result<Failure> {
    let (verdict, reason) = match stop {
        Stop::Error(error) => return Err(error),
        Stop::Named { verdict, reason, is_excusable } => {
            return Ok(Failure { is_excusable, ..Failure::new(verdict, reason) });
        }
        Stop::Fault(fault) => wrong_text(live, fault)?,
        Stop::Silent if !live.terminal.text(live.terminal.last_line()).is_empty() => {
            (Verdict::WrongOutput, "it stopped in the middle of a line".to_owned())
        }
        Stop::Silent | Stop::InputEnds => {
            let hint = "it hangs, has left out a line, or has not flushed its prompt";
            (Verdict::TimedOut, format!("no prompt within {:?}: {hint}", live.trial.timeout))
        }
        Stop::OutputEnded => match last_status(live)? {
            Some(status) if status.success() => {
                (Verdict::WrongOutput, "it exited before the game was over".to_owned())
            }
            Some(status) => (Verdict::Crashed, status.to_string()),
            None => (Verdict::Crashed, "it closed its output".to_owned()),
        },
    };
    let is_excusable = verdict == Verdict::WrongOutput && live.is_excusable();
    Ok(Failure { is_excusable, ..Failure::new(verdict, reason) })
}

fn wrong_text(live: &mut Live, fault: Fault) -> Result<(Verdict, String)> {
    let heard = live.terminal.hear_out(LULL)?;
    let has_ended = heard == Heard::End || live.terminal.is_flooded();
    Ok(match if has_ended { last_status(live)? } else { None } {
        Some(status) if !status.success() => (Verdict::Crashed, status.to_string()),
        _ if live.terminal.is_flooded() => {
            let reason = format!("more than {MOST_OUTPUT} bytes with no wait for a reply");
            (Verdict::TooMuchOutput, reason)
        }
        _ => (Verdict::WrongOutput, fault.to_string()),
    })
}

fn last_status(live: &mut Live) -> Result<Option<ExitStatus>> {
    live.terminal.process.exit_status(&mut Timer::new(LAST_WORDS))
}
