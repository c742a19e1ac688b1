//! The small changes that are made to an entry.

use std::ops::Range;

use blackjack::text::visible::escaped;
use itertools::Itertools;

/// Each is swapped for every other of its family.
const FAMILIES: [&[&str]; 4] = [
    &["+=", "-=", "*=", "|=", "^=", "="],
    &["<<", ">>", "+", "-", "*", "/", "%", "&", "|", "^"],
    &["<=", ">=", "==", "!=", "<", ">"],
    &["&&", "||"],
];

pub struct Mutant {
    pub text: String,
    /// What it replaces in the entry.
    range: Range<usize>,
    with: String,
}

impl Mutant {
    /// The change as `old<TAB>new`, with enough around it to be found only once in `entry`.
    pub fn shown(&self, entry: &str) -> String {
        let Range { start, end } = self.range;
        let around = |width: usize| {
            let from = entry.floor_char_boundary(start.saturating_sub(width));
            let to = entry.ceil_char_boundary(end + width);
            [&entry[from..to], &[&entry[from..start], &self.with, &entry[end..to]].concat()]
                .map(str::to_owned)
        };
        let sides = (3..).map(around).find(|[old, new]| entry.replacen(old, new, 1) == self.text);
        sides.expect("the whole entry would do").iter().map(|side| escaped(side)).join("\t")
    }
}

/// Each character deleted, each number one up and one down, and each operator swapped.
pub fn mutants(entry: &str) -> Vec<Mutant> {
    let mut changes = Vec::new();
    let mut token_end = 0;
    for (at, character) in entry.char_indices() {
        changes.push((at..at + character.len_utf8(), String::new()));
        if at >= token_end {
            let (length, others) = alternatives(&entry[at..]);
            token_end = at + length;
            changes.extend(others.into_iter().map(|other| (at..token_end, other)));
        }
    }
    let mutant = |(range, with): (Range<usize>, String)| Mutant {
        text: [&entry[..range.start], &with, &entry[range.end..]].concat(),
        range,
        with,
    };
    changes.into_iter().map(mutant).unique_by(|mutant| mutant.text.clone()).collect()
}

/// The length of the number or operator that `rest` starts with, and what can take its place.
fn alternatives(rest: &str) -> (usize, Vec<String>) {
    let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
    if let Ok(number) = rest[..digits].parse::<u128>() {
        let nudged = [number.checked_sub(1), number.checked_add(1)];
        return (digits, nudged.iter().flatten().map(u128::to_string).collect());
    }
    let operators = FAMILIES.iter().flat_map(|family| family.iter().map(move |it| (it, family)));
    let found = operators.filter(|(it, _)| rest.starts_with(*it)).max_by_key(|(it, _)| it.len());
    found.map_or((0, Vec::new()), |(operator, family)| {
        let others = family.iter().filter(|&other| other != operator);
        (operator.len(), others.map(|other| other.to_string()).collect())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_change_is_made_once() {
        let texts: Vec<String> = mutants("é<=99").into_iter().map(|mutant| mutant.text).collect();
        let expected = "<=99 é=99 é>=99 é==99 é!=99 é<99 é>99 é<=9 é<=98 é<=100";
        assert_eq!(texts.join(" "), expected);
    }

    #[test]
    fn a_change_is_shown_with_enough_around_it_to_find_it() {
        let entry = "aaaa1aaaa\naaaa1aaaa";
        let second = mutants(entry).into_iter().find(|it| it.text == "aaaa1aaaa\naaaa2aaaa");
        assert_eq!(second.unwrap().shown(entry), "\\naaaa1aaaa\t\\naaaa2aaaa");
    }
}
