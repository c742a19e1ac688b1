//! Compares the lines that a terminal shows with the text that should be on them.

/// Whether spaces at the end of a line count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Strict,
    Lenient,
}

/// A line on the screen.
#[derive(Clone, Copy)]
pub enum Line<'a> {
    Ended(&'a str),
    /// More may come, and it may still be drawn again.
    Open(&'a str),
}

/// How far the lines have been found right.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub line: usize,
    /// What that line should hold so far. It is compared afresh each time, as a program can go back
    /// and write over it.
    pub said: String,
}

/// Where a text is not found. The further on, the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miss {
    pub line: usize,
    /// How many of the line's bytes are right.
    pub column: usize,
}

impl Cursor {
    pub fn at(line: usize) -> Self {
        Self { line, said: String::new() }
    }

    /// The cursor after `text`, if that is what comes next.
    pub fn after<'a>(
        &self,
        text: &str,
        strictness: Strictness,
        lines: impl Fn(usize) -> Line<'a>,
    ) -> Result<Self, Miss> {
        let (mut line, mut said) = (self.line, self.said.as_str());
        let mut pieces = text.split('\n').peekable();
        while let Some(piece) = pieces.next() {
            let ends_line = pieces.peek().is_some();
            let (Line::Ended(shown) | Line::Open(shown)) = lines(line);
            let rest = shown.strip_prefix(said).and_then(|rest| rest.strip_prefix(piece));
            let is_there = rest.is_some_and(|rest| rest.is_empty() || !ends_line)
                || strictness == Strictness::Lenient
                    && shown.trim_end_matches(' ') == [said, piece].concat().trim_end_matches(' ');
            if !is_there || ends_line && matches!(lines(line), Line::Open(_)) {
                let pairs = shown.bytes().zip(said.bytes().chain(piece.bytes()));
                return Err(Miss { line, column: pairs.take_while(|(a, b)| a == b).count() });
            }
            if !ends_line {
                return Ok(Self { line, said: [said, piece].concat() });
            }
            (line, said) = (line + 1, "");
        }
        unreachable!("a split has a last piece")
    }

    /// Which of `texts` comes next, and the cursor after it. Failing that, the furthest miss.
    pub fn after_one_of<'a>(
        &self,
        texts: &[impl AsRef<str>],
        strictness: Strictness,
        lines: impl Fn(usize) -> Line<'a>,
    ) -> Result<(usize, Self), Miss> {
        let mut furthest = Miss { line: self.line, column: 0 };
        for (index, text) in texts.iter().enumerate() {
            match self.after(text.as_ref(), strictness, &lines) {
                Ok(cursor) => return Ok((index, cursor)),
                Err(miss) => furthest = furthest.max(miss),
            }
        }
        Err(furthest)
    }

    /// What stands on `line`, the cursor's own, beyond the cursor.
    pub fn rest_of<'a>(&self, line: &'a str) -> &'a str {
        let short_of_spaces = self.said.trim_end_matches(' ') == line.trim_end_matches(' ');
        line.strip_prefix(&self.said).unwrap_or(if short_of_spaces { "" } else { line })
    }
}
