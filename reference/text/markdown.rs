//! Text put into Markdown so that none of it is read as markup.

use super::visible::escaped;

/// One line of running text.
pub fn plain(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        // On the site it is `\$` that starts MathJax, and elsewhere a bare one.
        '$' => "&#36;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' => format!("\\{c}"),
        _ => c.to_string(),
    };
    escaped(text).chars().map(escape).collect()
}

/// Backticks enough to enclose `text`.
fn ticks(least: usize, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Code within a line.
pub fn code(text: &str) -> String {
    let (text, ticks) = (escaped(text), ticks(1, text));
    let gap = if ticks.len() > 1 { " " } else { "" };
    format!("{ticks}{gap}{text}{gap}{ticks}")
}

/// A block of code, highlighted as `language`.
pub fn block(language: &str, text: &str) -> String {
    let fence = ticks(3, text);
    let line = |line: &str| line.split('\t').map(escaped).collect::<Vec<_>>().join("\t") + "\n";
    format!("{fence}{language}\n{}{fence}\n", text.lines().map(line).collect::<String>())
}
