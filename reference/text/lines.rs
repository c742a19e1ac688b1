//! Numbered lines of bounded length.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};

const LONGEST_LINE: u64 = 65_536;

pub struct Lines<R> {
    reader: R,
    number: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, number: 0 }
    }

    /// The number of the line last read.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The next line, without its LF or CRLF.
    pub fn read(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        if (&mut self.reader).take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        ensure!(
            bytes.len() as u64 <= LONGEST_LINE,
            "line {}: longer than {LONGEST_LINE} bytes",
            self.number
        );
        Ok(Some(String::from_utf8_lossy(&bytes).trim_end_matches(['\n', '\r']).to_owned()))
    }
}
