//! Sentences for a person to read.

/// The width of the usual terminal.
pub const COLUMNS: usize = 80;

/// Breaks long lines between words. Each piece keeps the indent of its line.
pub fn wrapped(text: &str) -> String {
    let wrap = |line: &str| {
        let indent = &line[..line.len() - line.trim_start_matches(' ').len()];
        let options =
            textwrap::Options::new(COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(line, options.subsequent_indent(indent))
    };
    text.split('\n').map(wrap).collect::<Vec<_>>().join("\n")
}

/// For text that starts with an ASCII letter.
pub fn capitalised(text: &str) -> String {
    text[..1].to_uppercase() + &text[1..]
}
