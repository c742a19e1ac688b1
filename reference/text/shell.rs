//! Commands as a person would type them.

use itertools::Itertools;

/// One argument, quoted if the shell would read anything in it.
pub fn word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_./:=,+@".contains(c);
    match shlex::try_quote(text) {
        Ok(quoted) if text.is_empty() || !text.chars().all(is_plain) => quoted.into_owned(),
        _ => text.to_owned(),
    }
}

pub fn command(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    words.into_iter().map(|text| word(text.as_ref())).join(" ")
}
