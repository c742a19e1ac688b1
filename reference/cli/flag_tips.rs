//! The tip for a flag that does not exist.
//!
//! clap's own takes any flag that has letters in common, and so answers `--stand` with `--seen`.

use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, Parser};
use itertools::Itertools;

use blackjack::text::visible::escaped;

/// Exits on bad usage.
pub fn parse<P: Parser>() -> P {
    P::try_parse().unwrap_or_else(|mut error| {
        if let Some(ContextValue::String(typed)) = error.get(ContextKind::InvalidArg).cloned()
            && error.kind() == ErrorKind::UnknownArgument
        {
            // The usage line has clap's guess in it too.
            for kind in [ContextKind::SuggestedArg, ContextKind::Suggested, ContextKind::Usage] {
                error.remove(kind);
            }
            if let Some(tip) = tip(&P::command(), typed.trim_start_matches('-')) {
                error.insert(
                    ContextKind::Suggested,
                    ContextValue::StyledStrs(vec![StyledStr::from(tip)]),
                );
            }
        }
        // What was typed is echoed, and must not reach the terminal as escape sequences.
        for (kind, value) in error.context().map(|(kind, it)| (kind, it.clone())).collect_vec() {
            match value {
                ContextValue::String(text) if text.contains(char::is_control) => {
                    error.insert(kind, ContextValue::String(escaped(&text)));
                    error.remove(ContextKind::Suggested);
                }
                _ => {}
            }
        }
        error.exit()
    })
}

fn tip(program: &Command, typed: &str) -> Option<String> {
    let asked = program.find_subcommand(std::env::args_os().nth(1)?)?;
    let owners = program.get_subcommands().filter(|other| flags(other).contains(&typed));
    match owners.map(Command::get_name).join(", ") {
        owners if owners.is_empty() || flags(asked).contains(&typed) => {
            let near = flags(asked).filter(|flag| is_near(&typed.to_lowercase(), flag));
            let near = near.map(|flag| format!("--{flag}")).join(" or ");
            (!near.is_empty()).then(|| format!("did you mean {near}?"))
        }
        owners => Some(format!("--{typed} is a flag of: {owners}")),
    }
}

fn flags(command: &Command) -> impl Iterator<Item = &str> {
    command.get_arguments().filter_map(|flag| flag.get_long_and_visible_aliases()).flatten()
}

/// Whether `typed` is `flag` with a slip or two, or is cut short. One letter is all that parts some
/// short flags, such as `--s17` and `--h17`, so those get no tip for a slip.
fn is_near(typed: &str, flag: &str) -> bool {
    let [typed, flag] = [typed, flag].map(|name| name.replace(['-', '_'], ""));
    let slips = match typed.len().min(flag.len()) {
        ..=3 => 0,
        4..=9 => 1,
        _ => 2,
    };
    // A "no" turns the meaning round, however few letters it takes.
    typed.starts_with("no") == flag.starts_with("no")
        && (strsim::osa_distance(&typed, &flag) <= slips
            || typed.len() > 3 && flag.starts_with(&typed))
}
