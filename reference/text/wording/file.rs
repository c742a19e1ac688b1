//! A wording as TOML.

use std::fmt;

use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::{Key, Rounds, TableKind, Template, Wording};
use crate::game::{Aces, Deal, DealerStays};
use crate::text::visible::visible;

const LONGEST_TEXT: usize = 1000;

/// A key that holds no text of the game's.
struct Setting {
    name: &'static str,
    set: fn(&mut Wording, &str) -> Result<()>,
    get: fn(&Wording) -> Option<String>,
}

/// A setting that takes one of a few words.
macro_rules! choice {
    ($name:literal, $($field:ident).+, $choices:expr) => {
        Setting {
            name: $name,
            set: |wording, word| {
                let chosen = $choices.into_iter().find(|choice| choice.0 == word);
                let words = || $choices.map(|choice| format!("{:?}", choice.0)).join(" or ");
                wording.$($field).+ = chosen.with_context(|| format!("give {}", words()))?.1;
                Ok(())
            },
            get: |wording| {
                $choices.into_iter().find(|it| it.1 == wording.$($field).+).map(|it| it.0.into())
            },
        }
    };
}

#[rustfmt::skip]
const SETTINGS: [Setting; 10] = [
    choice!("rounds", rounds, [
        ("ask", Rounds::Ask), ("one", Rounds::One),
        ("endless", Rounds::Endless), ("pause", Rounds::Pause),
    ]),
    choice!("ends_by_error", ends_by_error, [("false", false), ("true", true)]),
    choice!("reading.ace", reading.aces,
        [("1 or 11", Some(Aces::OneOrEleven)), ("11", Some(Aces::AlwaysEleven))]),
    choice!("reading.dealer_stays", reading.dealer_stays,
        [("17", Some(DealerStays::OnAny17)), ("18", Some(DealerStays::On18))]),
    choice!("reading.first_cards", reading.deal,
        [("1", Some(Deal::OneCard)), ("2", Some(Deal::TwoCards))]),
    choice!("reading.shoe", reading.carries_shoe, [("fresh", false), ("carried", true)]),
    choice!("reading.table", reading.table,
        [("chart", Some(TableKind::Chart)), ("best", Some(TableKind::Best))]),
    Setting {
        name: "cards.names",
        set: |wording, list| wording.cards.set_names(list),
        get: |wording| Some(wording.cards.names_as_list()),
    },
    Setting {
        name: "cards.suits",
        set: |wording, list| {
            wording.cards.suits = list.split_terminator('/').map(String::from).collect();
            Ok(())
        },
        get: |wording| Some(wording.cards.suits.join("/")),
    },
    Setting {
        name: "cards.separator",
        set: |wording, text| {
            wording.cards.separator = text.to_owned();
            Ok(())
        },
        get: |wording| Some(wording.cards.separator.clone()),
    },
];

fn names() -> impl Iterator<Item = String> {
    SETTINGS.iter().map(|it| it.name.to_owned()).chain(Key::all().map(|key| key.to_string()))
}

/// Makes the changes that `source` gives.
pub fn read(source: &str, wording: &mut Wording) -> Result<()> {
    let line = |at: usize| 1 + source.bytes().take(at).filter(|&byte| byte == b'\n').count();
    let top = DeTable::parse(source).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        anyhow!("line {}: not TOML: {}", line(at), visible(error.message()))
    })?;
    let keys: Vec<(String, Key)> = Key::all().map(|key| (key.to_string(), key)).collect();
    for (outer, value) in top.get_ref() {
        let prefix = format!("{}.", outer.get_ref());
        let (prefix, entries) = match value.get_ref() {
            DeValue::Table(section) if names().any(|name| name.starts_with(&prefix)) => {
                (&prefix[..], section.iter().collect())
            }
            _ => ("", vec![(outer, value)]),
        };
        for (name, value) in entries {
            change(wording, &keys, prefix, name.get_ref(), value.get_ref())
                .with_context(|| format!("line {}", line(name.span().start)))?;
        }
    }
    Ok(())
}

fn change(
    wording: &mut Wording,
    keys: &[(String, Key)],
    prefix: &str,
    name: &str,
    value: &DeValue,
) -> Result<()> {
    let name = format!("{prefix}{name}");
    let key = keys.iter().find(|known| known.0 == name).map(|known| known.1);
    let setting = SETTINGS.iter().find(|setting| setting.name == name);
    if key.is_none() && setting.is_none() {
        let here = names().filter_map(|known| Some(known.strip_prefix(prefix)?.to_owned()));
        let here = here.map(|it| it.split_once('.').map_or(it.clone(), |it| format!("[{}]", it.0)));
        bail!("unknown key {}: the keys here are {}", visible(&name), here.unique().join(", "))
    }
    let text = match value {
        // A text of several lines takes the line ends of the editor that saved it.
        DeValue::String(text) => text.replace("\r\n", "\n"),
        DeValue::Integer(number) if key.is_none() => number.to_string(),
        DeValue::Boolean(is_so) if key.is_none() => is_so.to_string(),
        _ => bail!("{name} must be a text in quotes"),
    };
    ensure!(text.len() <= LONGEST_TEXT, "{name} is longer than {LONGEST_TEXT} bytes");
    let allowed = if matches!(key, Some(Key::Reply(_))) { "" } else { "\n\t" };
    if let Some(control) = text.chars().find(|&c| c.is_control() && !allowed.contains(c)) {
        bail!("{name} cannot hold the control character {}", control.escape_debug());
    }
    if let Some(key) = key {
        wording.set(key, Template::parse(&text, key.placeholders()).context(name.clone())?);
    }
    setting.map_or(Ok(()), |setting| (setting.set)(wording, &text).context(name))
}

/// A file that holds all that differs from the default.
impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = |wording: &Self| {
            let texts =
                Key::all().map(|key| wording.has(key).then(|| wording.template(key).source()));
            SETTINGS.iter().map(|setting| (setting.get)(wording)).chain(texts).collect_vec()
        };
        let changed = itertools::izip!(names(), values(self), values(&Self::default())).filter_map(
            |(name, own, usual)| Some((name, own.filter(|it| Some(it) != usual.as_ref())?)),
        );
        let mut heading = String::new();
        for (name, text) in changed.sorted_by_key(|(name, _)| name.contains('.')) {
            let (section, key) = name.split_once('.').unwrap_or(("", &name));
            if section != std::mem::replace(&mut heading, section.to_owned()) {
                writeln!(f, "\n[{section}]")?;
            }
            match key {
                "ends_by_error" | "dealer_stays" | "first_cards" => writeln!(f, "{key} = {text}")?,
                // JSON's strings are TOML's too.
                _ => writeln!(f, "{key} = {}", serde_json::json!(text))?,
            }
        }
        Ok(())
    }
}
