//! A table as text: a grid, TSV, Markdown or JSON.

use std::collections::BTreeSet;
use std::mem::discriminant;

use crate::game::Card;
use crate::solver::{Code, Row, Table};
use serde_json::{Map, Value, json};

/// The codes that `table` uses, each with its meaning.
pub fn legend(table: &Table) -> Vec<(Code, &'static str)> {
    let used: BTreeSet<Code> = table.rows().into_iter().flat_map(|row| codes(table, row)).collect();
    let meaning = |code| match code {
        Code::Hit => "hit",
        Code::Stay => "stay",
        Code::DoubleElseHit => "double on two cards, else hit",
        Code::DoubleElseStay => "double on two cards, else stay",
        Code::Split => "split",
        Code::SurrenderElseHit => "surrender where allowed, else hit",
        Code::SurrenderElseStay => "surrender where allowed, else stay",
        Code::SurrenderElseSplit => "surrender where allowed, else split",
        Code::PlayTotal => "play the total",
        _ => "cannot be dealt from this shoe",
    };
    used.into_iter().map(|code| (code, meaning(code))).collect()
}

pub fn codes(table: &Table, row: Row) -> [Code; 10] {
    Card::ALL.map(|upcard| table.code(row, upcard))
}

/// The hard rows, the soft rows and the pairs, as far as `table` has them.
pub fn sections(table: &Table) -> Vec<Vec<Row>> {
    table.rows().chunk_by(|a, b| discriminant(a) == discriminant(b)).map(Vec::from).collect()
}

/// The grid as it goes to a file or a pipe.
pub fn grid(table: &Table, title: &str) -> String {
    let cell = |code: Code| format!(" {code:>2} ");
    let heading = Card::ALL.map(|upcard| format!(" {upcard:>2} ")).concat();
    let mut text = format!("{title}\nColumns are the dealer's card; 11 is the ace.\n");
    for rows in sections(table) {
        text += &format!("\n{:8}{}\n", "", heading.trim_end());
        for row in rows {
            text += &format!("{row:8}{}\n", codes(table, row).map(cell).concat());
        }
    }
    text.push('\n');
    for (code, meaning) in legend(table) {
        text += &format!("{} {meaning}\n", cell(code));
    }
    text
}

/// The heading and then each row, with its cells joined by `separator`.
fn lines(table: &Table, separator: &str) -> Vec<String> {
    let line = |name: String, cells: [String; 10]| name + separator + &cells.join(separator);
    let row = |row: Row| line(row.to_string(), codes(table, row).map(|code| code.to_string()));
    let heading = line("hand".to_owned(), Card::ALL.map(|upcard| upcard.to_string()));
    std::iter::once(heading).chain(table.rows().into_iter().map(row)).collect()
}

pub fn tsv(table: &Table) -> String {
    lines(table, "\t").join("\n") + "\n"
}

pub fn markdown(table: &Table) -> String {
    let mut lines: Vec<_> =
        lines(table, " | ").iter().map(|line| format!("| {line} |\n")).collect();
    lines.insert(1, format!("|---|{}\n", ":-:|".repeat(10)));
    let legend: Vec<_> =
        legend(table).iter().map(|(code, meaning)| format!("`{code}` {meaning}")).collect();
    format!("{}\n{}. Column 11 is the ace.\n", lines.concat(), legend.join("; "))
}

pub fn json(table: &Table) -> Value {
    let cells = |row: Row| -> Map<String, Value> {
        let cell = |upcard: Card| (upcard.to_string(), json!(table.code(row, upcard).to_string()));
        Card::ALL.into_iter().map(cell).collect()
    };
    let rows = table.rows().into_iter().map(|row| (row.to_string(), Value::from(cells(row))));
    Value::Object(rows.collect())
}
