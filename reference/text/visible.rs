//! Text from a file or an entry, made safe to show.

const LONGEST_SHOWN: usize = 200;

/// One line with its control and invisible characters escaped, and trailing spaces as `·`.
pub fn visible(line: &str) -> String {
    let body = line.trim_end_matches(' ');
    let mut shown = String::new();
    for (index, (at, character)) in line.char_indices().enumerate() {
        match character {
            _ if index == LONGEST_SHOWN => return shown + "…",
            ' ' if at >= body.len() => shown.push('·'),
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// The same in quotes, for a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", visible(text))
}

/// Text of any length with only its control characters escaped, for where it must stay usable.
pub fn escaped(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}

/// The same, but for its line ends.
pub fn escaped_lines(text: &str) -> String {
    text.lines().map(escaped).collect::<Vec<_>>().join("\n")
}

pub fn path_name(path: &std::path::Path) -> String {
    visible(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::visible;

    #[test]
    fn shows_what_a_terminal_would_hide_or_obey() {
        assert_eq!(visible("You won.  "), "You won.··");
        assert_eq!(visible("a\tb\r\x1b[2J\u{9b}"), "a\\tb\\r\\u{1b}[2J\\u{9b}");
        assert_eq!(visible("a\u{a0}b\u{200b}\u{202e}"), "a\\u{a0}b\\u{200b}\\u{202e}");
        assert_eq!(visible("it's \"é\""), "it's \"é\"");
        assert_eq!(visible(&"x".repeat(999)).chars().count(), 201);
    }
}
