//! Reads a wording's TOML.

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::key::Key;
use super::template::Template;
use crate::text::visible::visible;

const LONGEST_TEXT: usize = 1000;

/// The keys that `source` gives, each with its text.
pub fn read(source: &str) -> Result<Vec<(Key, Template)>> {
    let line = |at: usize| 1 + source.bytes().take(at).filter(|&byte| byte == b'\n').count();
    let top = DeTable::parse(source).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        anyhow!("line {}: not TOML: {}", line(at), visible(error.message()))
    })?;
    let keys: Vec<(String, Key)> = Key::all().map(|key| (key.to_string(), key)).collect();
    let mut texts = Vec::new();
    for (outer, value) in top.get_ref() {
        let prefix = format!("{}.", outer.get_ref());
        let is_section = keys.iter().any(|(name, _)| name.starts_with(&prefix));
        let (prefix, entries) = match value.get_ref() {
            DeValue::Table(section) if is_section => (&prefix[..], section.iter().collect()),
            _ => ("", vec![(outer, value)]),
        };
        for (name, value) in entries {
            let text = entry(&keys, prefix, name.get_ref(), value.get_ref());
            texts.push(text.with_context(|| format!("line {}", line(name.span().start)))?);
        }
    }
    Ok(texts)
}

fn entry(
    keys: &[(String, Key)],
    prefix: &str,
    name: &str,
    value: &DeValue,
) -> Result<(Key, Template)> {
    let full_name = format!("{prefix}{name}");
    let Some(&(_, key)) = keys.iter().find(|(known, _)| *known == full_name) else {
        let here = keys.iter().filter_map(|(known, _)| known.strip_prefix(prefix));
        let here = here.map(|it| it.split_once('.').map_or(it.into(), |it| format!("[{}]", it.0)));
        bail!("unknown key {}: the keys here are {}", visible(&full_name), here.unique().join(", "))
    };
    let text = value.as_str().with_context(|| format!("{key} must be a text in quotes"))?;
    // A text of several lines takes the line ends of the editor that saved it.
    let text = text.replace("\r\n", "\n");
    ensure!(text.len() <= LONGEST_TEXT, "{key} is longer than {LONGEST_TEXT} bytes");
    let allowed = if matches!(key, Key::Reply(_)) { "" } else { "\n\t" };
    if let Some(control) = text.chars().find(|&c| c.is_control() && !allowed.contains(c)) {
        bail!("{key} cannot hold the control character {}", control.escape_debug());
    }
    Ok((key, Template::parse(&text, key.placeholders()).with_context(|| key.to_string())?))
}
