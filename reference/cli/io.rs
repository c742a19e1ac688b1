//! Input and output that the subcommands share.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Status;
use crate::text::visible::visible;

/// The path that means standard input.
pub const STDIN: &str = "-";

/// A file as text, decoded by its byte-order mark if it has one.
pub fn open(path: &Path) -> Result<impl BufRead + use<>> {
    let bytes: Box<dyn Read> =
        if path == Path::new(STDIN) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes)))
}

pub fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "stdin".to_owned() } else { visible(&path.to_string_lossy()) }
}

/// Prints a result, in colour only on a terminal. A reader that has left changes no exit status.
pub fn print(text: &str) -> Result<Status> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Status::Fine),
    }
}

pub fn report(error: &anyhow::Error) -> Status {
    if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == ErrorKind::BrokenPipe) {
        return Status::Fine;
    }
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "error: {error:#}");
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
