//! Gives a name to the way in which an entry has gone wrong.

use std::process::ExitStatus;
use std::time::Duration;

use anyhow::Result;

use super::verdict::{Failure, Verdict};
use crate::harness::launch::{Heard, LAST_WORDS, MOST_OUTPUT, Terminal, Timer};

/// This long a silence means that the entry has said all that it will.
pub const LULL: Duration = Duration::from_millis(200);

/// What the judge met in place of the text that was due.
pub enum Setback {
    OtherText,
    OutputEnded,
    Silence(Duration),
    Named(Box<Failure>),
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Setback {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

/// The reason is left empty for wrong text, which only the follower can describe.
pub fn diagnose(terminal: &mut Terminal, setback: Setback, ends_by_error: bool) -> Result<Failure> {
    let is_a_crash = |status: &ExitStatus| !status.success() && !ends_by_error;
    let last_status = |it: &mut Terminal| it.process.exit_status(&mut Timer::new(LAST_WORDS));
    let (verdict, reason) = match setback {
        Setback::Error(error) => return Err(error),
        Setback::Named(failure) => return Ok(*failure),
        Setback::OtherText => {
            let has_ended = terminal.hear_out(LULL)? == Heard::End || terminal.is_flooded();
            match if has_ended { last_status(terminal)? } else { None }.filter(is_a_crash) {
                Some(status) => (Verdict::Crashed, status.to_string()),
                None if terminal.is_flooded() => {
                    let reason = format!("more than {MOST_OUTPUT} bytes with no wait for a reply");
                    (Verdict::TooMuchOutput, reason)
                }
                None => (Verdict::WrongOutput, String::new()),
            }
        }
        Setback::Silence(_) if !terminal.open_line().is_empty() => {
            (Verdict::WrongOutput, "it stopped in the middle of a line".to_owned())
        }
        Setback::Silence(timeout) => {
            let hint = "it hangs, has left out a line, or has not flushed its prompt";
            (Verdict::TimedOut, format!("no prompt within {timeout:?}: {hint}"))
        }
        Setback::OutputEnded => match last_status(terminal)? {
            Some(status) if is_a_crash(&status) => (Verdict::Crashed, status.to_string()),
            Some(_) => (Verdict::WrongOutput, "it exited before the game was over".to_owned()),
            None => (Verdict::Crashed, "it closed its output".to_owned()),
        },
    };
    Ok(Failure::new(verdict, reason))
}
