//! Answers the shoes of a file on every core, and prints the answers in order as they come.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use anyhow::{Context, Result, ensure};
use blackjack::game::Shoe;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Status, io};
use blackjack::text::lines::Lines;
use blackjack::text::shoe::Columns;

/// How far the reading may run ahead of the printing. It bounds the memory.
const LINES_AHEAD_A_THREAD: usize = 16;

/// A line's answer, once it is ready.
type Pending = Receiver<Result<String>>;

/// The first error ends the run, after the answers before it.
pub fn answer_each_shoe(
    path: PathBuf,
    answer: impl Fn(Shoe) -> Result<String> + Send + Sync + 'static,
) -> Result<Status> {
    let name = format!("--shoes {}", io::name(&path));
    let (queue, pending) = sync_channel(LINES_AHEAD_A_THREAD * rayon::current_num_threads());
    // On a thread of its own, a wait for the next line holds up neither an answer nor an error.
    let reader = std::thread::spawn(move || start_each_line(&path, &queue, Arc::new(answer)));
    let style = ProgressStyle::with_template("{spinner} {human_pos} shoes in {elapsed}")?;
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
    answer: Arc<impl Fn(Shoe) -> Result<String> + Send + Sync + 'static>,
) -> Result<()> {
    let mut lines = Lines::new(io::open(path)?);
    let (mut columns, mut heading, mut has_a_shoe) = (Columns::aces_to_tens(), None, false);
    while let Some(line) = lines.read()? {
        // A spreadsheet saves an empty row as its separators.
        if line.chars().all(|c| c.is_whitespace() || ",;".contains(c))
            || heading.as_ref() == Some(&line)
        {
            continue;
        }
        if let Some(named) = Columns::of_heading(&line).filter(|_| heading.is_none() && !has_a_shoe)
        {
            if named.read(&line).is_ok() {
                io::note(&format!("note: line {} is read as a heading", lines.number()));
            }
            (columns, heading) = (named, Some(line));
            continue;
        }
        has_a_shoe = true;
        let shoe = columns.read(&line);
        let (number, answer, (done, pending)) = (lines.number(), answer.clone(), sync_channel(1));
        if queue.send(pending).is_err() {
            break;
        }
        rayon::spawn_fifo(move || {
            drop(done.send(shoe.and_then(&*answer).with_context(|| format!("line {number}"))))
        });
    }
    ensure!(has_a_shoe, "no shoe in it");
    Ok(())
}
