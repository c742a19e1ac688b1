//! What a terminal shows for the bytes that it is sent, a line at a time.
//!
//! The `vte` crate reads the escape sequences. Those that edit the cursor's line are carried out,
//! and those that leave the text alone, such as colours, are dropped. One that could change another
//! line becomes a line of its own, so that it can never hide a fault.

use itertools::Itertools;
use vte::{Params, Parser, Perform};

pub const COLUMNS: u16 = 80;
pub const ROWS: u16 = 24;

#[derive(Default)]
pub struct Screen {
    parser: Parser,
    page: Page,
}

impl Screen {
    /// A terminal of [`COLUMNS`], on which a long line takes several rows. The default has no
    /// right edge, for a saved game whose terminal is unknown.
    pub fn wrapping() -> Self {
        Self { page: Page { wraps: true, ..Page::default() }, ..Self::default() }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        // vte 0.15 can drop what follows the end of a character that began in the last write
        // (alacritty/vte#159), so that end goes in alone.
        let (end, rest) = bytes.split_at(bytes.iter().take_while(|&&it| it >> 6 == 0b10).count());
        self.parser.advance(&mut self.page, end);
        self.parser.advance(&mut self.page, rest);
    }

    /// Takes the lines that have been ended.
    pub fn take_lines(&mut self) -> impl Iterator<Item = String> {
        self.page.ended.drain(..)
    }

    /// The line that the cursor is on, which may still change. Spaces beyond the cursor are left out.
    pub fn open_line(&self) -> String {
        let Page { cells, column, .. } = &self.page;
        cells.iter().take(self.page.text_width().max(*column)).collect()
    }
}

#[derive(Default)]
struct Page {
    ended: Vec<String>,
    cells: Vec<char>,
    /// Counted from the start of the line, through all of its rows.
    column: usize,
    wraps: bool,
    /// The column at which the cursor's row starts.
    row: usize,
}

impl Page {
    fn end_line(&mut self) {
        self.ended.push(self.cells.drain(..).collect());
        (self.column, self.row) = (0, 0);
    }

    fn text_width(&self) -> usize {
        self.cells.iter().rposition(|&cell| cell != ' ').map_or(0, |last| last + 1)
    }

    fn carriage_return(&mut self) {
        // Some shells get a fresh row by printing spaces past the right edge, and then a return.
        let text = self.text_width();
        if !self.wraps && text > 0 && self.column >= text + usize::from(COLUMNS / 2) {
            self.cells.truncate(text);
            self.end_line();
        }
        self.column = self.row;
    }

    fn move_to(&mut self, column: usize) {
        self.column = column.min(self.cells.len().max(self.row + usize::from(COLUMNS) - 1));
    }

    /// Up to `count` cells, from the cursor on.
    fn ahead(&self, count: usize) -> std::ops::Range<usize> {
        self.column.min(self.cells.len())..(self.column + count).min(self.cells.len())
    }

    fn show_as_text(&mut self, sequence: String) {
        if !self.cells.is_empty() {
            self.end_line();
        }
        self.ended.push(sequence);
        (self.column, self.row) = (0, 0);
    }
}

impl Perform for Page {
    fn print(&mut self, character: char) {
        if matches!(character, '\x7f' | '\u{feff}') {
            return;
        }
        if self.column >= self.cells.len() {
            self.cells.resize(self.column + 1, ' ');
        }
        self.cells[self.column] = character;
        if self.wraps {
            self.row = self.column - self.column % usize::from(COLUMNS);
        }
        self.column += 1;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' | b'\x0b' | b'\x0c' => self.end_line(),
            b'\r' => self.carriage_return(),
            b'\x08' => self.column = self.column.saturating_sub(1),
            b'\t' => self.print('\t'),
            0x80.. => self.print(char::REPLACEMENT_CHARACTER),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, marks: &[u8], _: bool, action: char) {
        let first = params.iter().flatten().next().map_or(0, |&first| usize::from(first));
        let count = first.clamp(1, COLUMNS.into());
        let rows = count * usize::from(COLUMNS);
        match (action, first) {
            _ if !marks.is_empty() => {}
            ('m' | 'h' | 'l' | 'n' | 'c' | 't' | 'q' | 's', _) => {}
            ('G' | '`', _) => self.move_to(self.row + count - 1),
            ('A', _) if self.row >= rows => {
                (self.column, self.row) = (self.column.saturating_sub(rows), self.row - rows);
            }
            ('C' | 'a', _) => self.move_to(self.column + count),
            ('D', _) => self.column = self.column.saturating_sub(count),
            ('K' | 'J', 0) => self.cells.truncate(self.column),
            ('K', 1) => self.cells.iter_mut().take(self.column + 1).for_each(|cell| *cell = ' '),
            ('K', _) => self.cells.truncate(self.row),
            ('P', _) => drop(self.cells.drain(self.ahead(count))),
            ('@', _) => drop(self.cells.splice(self.ahead(0), vec![' '; count])),
            ('X', _) => self.ahead(count).for_each(|at| self.cells[at] = ' '),
            _ => self.show_as_text(format!("^[[{}{action}", params.iter().flatten().join(";"))),
        }
    }

    fn esc_dispatch(&mut self, marks: &[u8], _: bool, byte: u8) {
        if marks.is_empty() && b"8DEMc".contains(&byte) {
            self.show_as_text(format!("^[{}", char::from(byte)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_the_same_wherever_a_write_ends() {
        let text = "é é Вы ♠a🂡é";
        for size in 1..=5 {
            let mut screen = Screen::default();
            text.as_bytes().chunks(size).for_each(|bytes| screen.write(bytes));
            assert_eq!(screen.open_line(), text);
        }
    }

    #[test]
    fn a_line_editor_may_move_among_the_rows_of_a_long_prompt() {
        let (mut screen, prompt) = (Screen::wrapping(), "x".repeat(90));
        screen.write(format!("{prompt}\x1b[11G\x1b[1A\x1b[1G\x1b[0J{prompt}\x1b[11Gh").as_bytes());
        assert_eq!((screen.open_line(), screen.take_lines().count()), (prompt + "h", 0));
    }
}
