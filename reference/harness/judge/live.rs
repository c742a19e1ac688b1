//! A running entry as a source of text, and the name for each way in which it can go wrong.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::process::{Heard, Process, Signals};
use super::replies::Replies;
use super::{Trial, Verdict};
use crate::harness::difference::MOST_LINES_AFTER;
use crate::harness::follower::{Fault, Question, Source};
use crate::text::protocol;
use crate::text::visible::visible;

/// Bytes between two prompts. A right entry prints a few hundred at most.
const MOST_OUTPUT: usize = 65_536;
/// After a fault, this long a silence means that the entry has said all that it will.
const LULL: Duration = Duration::from_millis(200);
/// The longest that a failed entry is listened to, or waited for.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// Ctrl-D. A terminal reads as ended only once for each.
const END_OF_INPUT: &str = "\x04";
/// Both streams come as one, so a runtime's report of a crash is known only by its words.
const CRASH_WORDS: [&str; 10] = [
    "panicked",
    "traceback",
    "error",
    "exception",
    "fault",
    "abort",
    "fatal",
    "overflow",
    "killed",
    " line ",
];

/// How the judge ends a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    No,
    EndOfInputAtMove,
    EndOfInputAfterRound,
}

pub enum Stop {
    /// The judge has ended the input, as planned.
    InputEnded,
    Fault(Fault),
    OutputEnded,
    Silent,
    Named(Verdict, String),
    Error(anyhow::Error),
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

pub struct Live {
    process: Process,
    replies: Replies,
    timeout: Duration,
    /// When the next prompt is due.
    deadline: Instant,
    ending: Option<Ending>,
    /// This round as a terminal would show it.
    shown: Vec<u8>,
    /// How much of `shown` has been found right.
    checked: usize,
    save: Option<(BufWriter<File>, String)>,
}

impl Live {
    pub fn start(trial: &Trial, signals: &Signals) -> Result<Self> {
        let process = Process::start(trial.command, signals)?;
        let create = |path: &std::path::PathBuf| -> Result<_> {
            let failed = format!("--save: cannot write {}", visible(&path.to_string_lossy()));
            Ok((BufWriter::new(File::create(path).context(failed.clone())?), failed))
        };
        Ok(Self {
            process,
            replies: Replies::new(),
            timeout: trial.timeout,
            deadline: Instant::now() + trial.timeout,
            ending: None,
            shown: Vec::new(),
            checked: 0,
            save: trial.save.as_ref().map(create).transpose()?,
        })
    }

    pub fn begin_round(&mut self, ending: Option<Ending>) {
        self.shown.clear();
        self.checked = 0;
        self.ending = ending;
    }

    pub fn save_round(&mut self) -> Result<()> {
        let Some((file, failed)) = &mut self.save else { return Ok(()) };
        file.write_all(&self.shown).and_then(|()| file.flush()).with_context(|| failed.clone())
    }

    pub fn round_lines(&self) -> Vec<String> {
        let right = self.shown[..self.checked].iter().filter(|&&byte| byte == b'\n').count();
        let text = String::from_utf8_lossy(&self.shown);
        text.split_terminator('\n').take(right + MOST_LINES_AFTER).map(str::to_owned).collect()
    }

    /// After `n`, an entry must exit with status 0 and no more text.
    pub fn expect_exit(&mut self) -> Result<(), Stop> {
        let went_on = |how: &str| Stop::Named(Verdict::DidNotStop, format!("after \"n\" it {how}"));
        if self.process.listen(&mut self.shown, self.deadline)? == Heard::Text {
            return Err(match self.hear_out()? {
                Heard::End => Fault::Text.into(),
                _ => went_on("printed more, and did not exit"),
            });
        }
        match self.process.exit_status(self.deadline)? {
            Some(status) if status.success() => Ok(()),
            Some(status) => Err(Stop::Named(Verdict::Crashed, format!("after \"n\": {status}"))),
            None => Err(went_on(&format!("was still running {:?} later", self.timeout))),
        }
    }

    /// At the end of its input an entry may print what it likes, and exit as it likes.
    pub fn expect_stop_at_end_of_input(&mut self) -> Result<(), Stop> {
        let mut printed = Vec::new();
        while Instant::now() < self.deadline && printed.len() <= MOST_OUTPUT {
            self.process.send(END_OF_INPUT);
            if self.process.listen(&mut printed, Instant::now())? == Heard::End {
                break;
            }
        }
        let flooded = printed.len() > MOST_OUTPUT;
        match self.process.exit_status(if flooded { Instant::now() } else { self.deadline })? {
            Some(_) => Ok(()),
            None => Err(Stop::Named(Verdict::DidNotStop, "it ran on at end of input".to_owned())),
        }
    }

    /// Names a failure.
    pub fn diagnose(&mut self, stop: Stop) -> Result<(Verdict, String)> {
        Ok(match stop {
            Stop::Error(error) => return Err(error),
            Stop::Named(verdict, reason) => (verdict, reason),
            Stop::Fault(fault) => self.diagnose_text(fault)?,
            Stop::Silent if self.shown.last().is_some_and(|&last| last != b'\n') => {
                (Verdict::WrongOutput, "it stopped in the middle of a line".to_owned())
            }
            Stop::Silent | Stop::InputEnded => {
                let hint = "it hangs, has left out a line, or has not flushed its prompt";
                (Verdict::TimedOut, format!("no prompt within {:?}: {hint}", self.timeout))
            }
            Stop::OutputEnded => match self.last_status()? {
                Some(status) if status.success() => {
                    (Verdict::WrongOutput, "it exited before the game was over".to_owned())
                }
                Some(status) => (Verdict::Crashed, status.to_string()),
                None => (Verdict::Crashed, "it closed its output".to_owned()),
            },
        })
    }

    fn diagnose_text(&mut self, fault: Fault) -> Result<(Verdict, String)> {
        let heard = self.hear_out()?;
        let unchecked = &self.shown[self.checked..];
        let first_line = String::from_utf8_lossy(unchecked.trim_ascii_start())
            .lines()
            .next()
            .map_or(String::new(), str::to_lowercase);
        let reports_crash = CRASH_WORDS.iter().any(|word| first_line.contains(word));
        if heard == Heard::Text && unchecked.len() > MOST_OUTPUT && !reports_crash {
            let reason = format!("more than {MOST_OUTPUT} bytes with no wait for a reply");
            return Ok((Verdict::TooMuchOutput, reason));
        }
        let status = if heard == Heard::End || reports_crash { self.last_status()? } else { None };
        Ok(match status.filter(|status| !status.success()) {
            Some(status) if reports_crash => (Verdict::Crashed, status.to_string()),
            Some(status) => (Verdict::WrongOutput, format!("{fault}, and then {status}")),
            None => (Verdict::WrongOutput, fault.to_string()),
        })
    }

    fn last_status(&mut self) -> Result<Option<ExitStatus>> {
        self.process.exit_status(Instant::now() + LAST_WORDS)
    }

    /// Listens until the entry pauses or ends. [`Heard::Text`] means that it did neither.
    fn hear_out(&mut self) -> Result<Heard> {
        let limit = Instant::now() + LAST_WORDS;
        while self.unchecked().len() <= MOST_OUTPUT && Instant::now() < limit {
            match self.process.listen(&mut self.shown, Instant::now() + LULL)? {
                Heard::Text => {}
                other => return Ok(other),
            }
        }
        Ok(Heard::Text)
    }

    fn unchecked(&self) -> &[u8] {
        &self.shown[self.checked..]
    }

    fn hear_more(&mut self) -> Result<(), Stop> {
        match self.process.listen(&mut self.shown, self.deadline)? {
            Heard::Text if Instant::now() <= self.deadline + LULL => Ok(()),
            Heard::Text | Heard::Nothing => Err(Stop::Silent),
            Heard::End => Err(Stop::OutputEnded),
        }
    }
}

impl Source for Live {
    type Stop = Stop;

    fn expect(&mut self, text: &str) -> Result<(), Stop> {
        for piece in text.split_inclusive('\n').map(str::as_bytes) {
            while !self.unchecked().starts_with(piece) {
                if !piece.starts_with(self.unchecked()) {
                    return Err(Fault::Text.into());
                }
                self.hear_more()?;
            }
            self.checked += piece.len();
        }
        Ok(())
    }

    /// Only ever a card's value and bracket, so a longer line is wrong without waiting for its end.
    fn rest_of_line(&mut self) -> Result<String, Stop> {
        loop {
            if let Some(length) = self.unchecked().iter().position(|&byte| byte == b'\n') {
                let rest = String::from_utf8_lossy(&self.unchecked()[..length]).into_owned();
                // A wrong line stays unchecked, to be the first that a diagnosis looks at.
                if protocol::parse_card_closing(&rest).is_some() {
                    self.checked += length + 1;
                }
                return Ok(rest);
            }
            if self.unchecked().len() > "10]".len() {
                return Err(Fault::Text.into());
            }
            self.hear_more()?;
        }
    }

    fn reply(&mut self, question: Question) -> Result<String, Stop> {
        if !self.unchecked().is_empty() {
            return Err(Fault::Text.into());
        }
        self.deadline = Instant::now() + self.timeout;
        let letter = match (question, self.ending) {
            (Question::Move { .. }, Some(Ending::EndOfInputAtMove))
            | (Question::Again, Some(Ending::EndOfInputAfterRound)) => {
                return Err(Stop::InputEnded);
            }
            (Question::Move { round, decision, coverage }, _) => {
                protocol::move_letter(self.replies.choose(round, decision, coverage))
            }
            (Question::Again, ending) => protocol::again_letter(ending.is_none()),
        };
        let line = format!("{letter}\n");
        self.process.send(&line);
        self.shown.extend(line.as_bytes());
        self.checked = self.shown.len();
        Ok(line)
    }
}
