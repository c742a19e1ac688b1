//! Files, standard output and standard error, as every command uses them.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, IsTerminal, Read, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::visible::{escaped_lines, path_name};

/// The path that means standard input.
pub const STDIN: &str = "-";
pub const CANNOT_PRINT: &str = "cannot write to standard output";
const MOST_SMALL_BYTES: u64 = 1 << 20;

/// How a command came out. It is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Differs = 1,
    BadInput = 2,
}

/// A file as text, decoded by its byte-order mark if it has one.
pub fn open(path: &Path) -> Result<impl BufRead + use<>> {
    let bytes: Box<dyn Read> =
        if path == Path::new(STDIN) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)))
}

/// All of a file that is never long, such as a wording or a table.
pub fn read_small(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    open(path)?.take(MOST_SMALL_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_SMALL_BYTES, "longer than {MOST_SMALL_BYTES} bytes");
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        anyhow::anyhow!("line {}: not UTF-8", valid.split(|&byte| byte == b'\n').count())
    })
}

pub fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "stdin".to_owned() } else { path_name(path) }
}

/// Prints a result, in colour only on a terminal. A reader that has left changes no exit status.
pub fn print(text: &str) -> Result<Status> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error).context(CANNOT_PRINT),
        _ => Ok(Status::Fine),
    }
}

pub fn print_json(value: &serde_json::Value) -> Result<Status> {
    print(&format!("{value}\n"))
}

/// Whether results go to a person, and not to a file or a program.
pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// Says something on standard error. There is nowhere to report a failure to do so.
pub fn note(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn report(error: &anyhow::Error) -> Status {
    if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe) {
        return Status::Fine;
    }
    note(&escaped_lines(&format!("error: {error:#}")));
    Status::BadInput
}

pub fn coloured_diff(diff: &str) -> String {
    let colour = |line: &str| {
        let style = match line.as_bytes().first() {
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{line}{style:#}\n")
    };
    diff.lines().map(colour).collect()
}
