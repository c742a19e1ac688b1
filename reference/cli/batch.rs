//! Answers the lines of a file on every core, and prints the answers in order as they come.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Status, io};
use crate::text::lines::Lines;

/// How far the reading may run ahead of the printing. It bounds the memory.
const LINES_AHEAD_A_THREAD: usize = 16;

/// A line's answer, once it is ready.
type Pending = Receiver<Result<String>>;

/// Skips empty lines. The first error ends the run, after the answers before it. `name` is what an
/// error calls the file, and `noun` what the progress calls a line.
pub fn answer_each_line(
    path: PathBuf,
    name: String,
    noun: &str,
    answer: impl Fn(&str) -> Result<String> + Send + Sync + 'static,
) -> Result<Status> {
    let (queue, pending) = sync_channel(LINES_AHEAD_A_THREAD * rayon::current_num_threads());
    // On a thread of its own, a wait for the next line holds up neither an answer nor an error.
    let reader = std::thread::spawn(move || start_each_line(&path, &queue, Arc::new(answer)));
    let style =
        ProgressStyle::with_template(&format!("{{spinner}} {{human_pos}} {noun}s in {{elapsed}}"))?;
    let progress =
        ProgressBar::new_spinner().with_style(style).with_finish(ProgressFinish::AndClear);
    let shares_the_screen = io::is_terminal();
    for answer in progress.wrap_iter(pending.into_iter()) {
        let answer = answer.recv()?.with_context(|| name.clone())? + "\n";
        let print = || stdout().write_all(answer.as_bytes()).context(io::CANNOT_PRINT);
        if shares_the_screen { progress.suspend(print) } else { print() }?;
    }
    reader.join().expect("the reader does not panic").context(name)?;
    Ok(Status::Fine)
}

fn start_each_line(
    path: &Path,
    queue: &SyncSender<Pending>,
    answer: Arc<impl Fn(&str) -> Result<String> + Send + Sync + 'static>,
) -> Result<()> {
    let mut lines = Lines::new(io::open(path)?);
    while let Some(line) = lines.read()? {
        // A spreadsheet saves an empty row as its separators.
        if line.chars().all(|c| c.is_whitespace() || ",;".contains(c)) {
            continue;
        }
        let (number, answer, (done, pending)) = (lines.number(), answer.clone(), sync_channel(1));
        if queue.send(pending).is_err() {
            break;
        }
        rayon::spawn_fifo(move || {
            drop(done.send(answer(&line).with_context(|| format!("line {number}"))))
        });
    }
    Ok(())
}
