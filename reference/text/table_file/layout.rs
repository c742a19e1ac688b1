//! Finds a table's cells in a file: under headings, one to a line, or in JSON.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::label::{self, Kind, Label};
use super::moves::Move;
use crate::game::Card;
use crate::text::cards;
use crate::text::visible::quoted;

const SEPARATORS: [u8; 5] = *b"|\t;, ";
/// A line with this many cards in a row is meant as a heading, and one with as many moves as a row.
const TELLING_RUN: usize = 8;

pub struct Cell {
    pub place: String,
    pub labels: Vec<Label>,
    pub upcard: Card,
    pub text: String,
}

/// A part of a line that is not empty. Its column counts separators, or where those are spaces, characters.
type Field = (usize, String);

fn fields(line: &str, separator: u8) -> Vec<Field> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).quoting(separator != b' ');
    let record = reader
        .from_reader(line.as_bytes())
        .into_byte_records()
        .flatten()
        .next()
        .unwrap_or_default();
    let fields = record.iter().scan(1, |next, field| {
        let (column, text) = (*next, String::from_utf8_lossy(field));
        *next += 1 + if separator == b' ' { text.chars().count() } else { 0 };
        Some((
            column,
            text.trim_matches(|c: char| c.is_whitespace() || "*`\"".contains(c)).to_owned(),
        ))
    });
    fields.filter(|field| !field.1.is_empty()).collect()
}

fn text_of(fields: &[Field]) -> String {
    fields.iter().map(|field| &field.1).join(" ")
}

fn upcard(name: &str) -> Option<Card> {
    name.split('/').map(cards::named).all_equal_value().ok()?
}

/// The runs of dealer's cards in a line. Tables may stand side by side.
fn headings(fields: &[Field]) -> Vec<&[Field]> {
    fields
        .split(|field| upcard(&field.1).is_none())
        .filter(|run| run.len() >= TELLING_RUN)
        .collect()
}

/// A heading, and what is known from it of the rows below.
#[derive(Clone, Default)]
struct Panel {
    columns: Vec<(usize, Card)>,
    section: Option<Kind>,
    /// The last line, if it was prose.
    title: String,
}

pub fn cells(source: &str) -> Result<Vec<Cell>> {
    let source =
        anstream::adapter::strip_str(&source.replace("\r\n", "\n").replace('\r', "\n")).to_string();
    let mut cells = Vec::new();
    if source.trim_start().starts_with('{') {
        in_json(&serde_json::from_str(&source).context("not JSON")?, &[], &mut cells)?;
        return Ok(cells);
    }
    let (mut panels, mut ends, mut separator) = (vec![Panel::default()], Vec::new(), None);
    let mut lines = (1..).zip(source.lines());
    while let Some((number, line)) = lines.next() {
        let split = SEPARATORS.map(|it| (it, fields(line, it)));
        if let Some(list) = split
            .iter()
            .find_map(|(it, fields)| List::under(*it, fields))
            .filter(|_| separator.is_none())
        {
            return lines
                .filter_map(|(number, line)| list.cell(number, line).transpose())
                .collect();
        }
        if let Some((found, fields)) = split.iter().find(|it| !headings(&it.1).is_empty()) {
            separator = Some(*found);
            if headings(fields).len() > 1 {
                ends = headings(fields).iter().map(|run| run[run.len() - 1].0 + 1).collect();
                ends.pop();
                panels.resize(ends.len() + 1, Panel::default());
            }
        }
        // A row with another separator than its heading's is an error, and must not pass for prose.
        let mut split = split.into_iter().sorted_by_key(|it| Some(it.0) != separator);
        let own = split.clone().next().expect("there are separators");
        let (found, fields) = split
            .find(|it| {
                !headings(&it.1).is_empty() || is_a_row(&it.1, it.0, Some(it.0) == separator)
            })
            .unwrap_or(own);
        ends.retain(|_| !line.trim().is_empty());
        for (index, part) in
            &fields.into_iter().chunk_by(|field| ends.partition_point(|&end| end < field.0))
        {
            panels[index].read(number, &part.collect_vec(), found, &mut cells)?;
        }
    }
    ensure!(separator.is_some(), "no line names the dealer's cards, from 2 to the ace");
    ensure!(!cells.is_empty(), "no rows follow the line that names the dealer's cards");
    Ok(cells)
}

/// The longest start that is a hand, with its length. A comma in `8,8` may part it in two.
fn label_of(fields: &[Field], section: Option<Kind>) -> Option<(usize, Vec<Label>)> {
    let before_moves =
        1 + fields.iter().skip(1).take_while(|it| Move::parse(&it.1).is_none()).count();
    (1..=before_moves.min(fields.len()).min(6))
        .rev()
        .find_map(|count| Some((count, label::read(&text_of(&fields[..count]), section)?)))
}

/// It ends in many moves, or starts with a hand and has some.
fn is_a_row(fields: &[Field], separator: u8, is_the_headings: bool) -> bool {
    let is_a_move = |field: &&Field| Move::parse(&field.1).is_some();
    let is_a_rule = fields.iter().all(|field| field.1.chars().all(|c| "-:".contains(c)));
    let has_moves_after = |(length, _)| {
        let rest: &[Field] = &fields[length..];
        let has_any = rest.iter().any(|it| is_a_move(&it)) || rest.len() >= TELLING_RUN;
        rest.iter().take_while(is_a_move).count() >= TELLING_RUN - 2
            || is_the_headings && separator != b' ' && has_any
    };
    !is_a_rule && fields.iter().rev().take_while(is_a_move).count() >= TELLING_RUN
        || label_of(fields, None).is_some_and(has_moves_after)
}

impl Panel {
    fn read(
        &mut self,
        line: u64,
        fields: &[Field],
        separator: u8,
        cells: &mut Vec<Cell>,
    ) -> Result<()> {
        let place = |column: usize| format!("line {line}, column {column}");
        if let Some(&run) = headings(fields).first() {
            let corner = text_of(&fields[..fields.partition_point(|field| field.0 < run[0].0)]);
            self.section =
                Kind::in_title(&corner).or(Kind::in_title(&std::mem::take(&mut self.title)));
            self.columns =
                run.iter().filter_map(|field| Some((field.0, upcard(&field.1)?))).collect();
            let count = |card| self.columns.iter().filter(|column| column.1 == card).count();
            return match Card::ALL
                .into_iter()
                .find(|&it| count(it) == 0 || count(it) > 1 && it != Card::TEN)
            {
                Some(card) if count(card) == 0 => {
                    bail!("line {line}: there is no column for the dealer's {card}")
                }
                Some(card) => bail!("line {line}: the dealer's {card} has two columns"),
                None => Ok(()),
            };
        } else if !is_a_row(fields, separator, !self.columns.is_empty()) {
            // A short title such as "Soft totals" may stand above a heading, or below it.
            let title = text_of(fields);
            let is_a_title = title.split_whitespace().count() < 5;
            self.section = Kind::in_title(&title).filter(|_| is_a_title).or(self.section);
            self.title = if is_a_title { title } else { std::mem::take(&mut self.title) };
            return Ok(());
        }
        self.title.clear();
        ensure!(
            !self.columns.is_empty(),
            "line {line}: this row has no line above it that names the dealer's cards"
        );
        let Some((length, labels)) = label_of(fields, self.section) else {
            bail!(
                "{}: {} is no hand, such as hard 16, A,7 or 8,8",
                place(fields[0].0),
                quoted(&fields[0].1)
            );
        };
        let moves = &fields[length..];
        // Spaces say nothing exact of columns. Nor does a label that is in more parts than the corner.
        let shift = (fields[length - 1].0 + 1).saturating_sub(self.columns[0].0);
        let columns =
            self.columns.iter().enumerate().map(|(index, &(column, upcard))| match separator {
                b' ' => (moves.get(index).map_or(column, |field| field.0), upcard),
                _ => (column + shift, upcard),
            });
        let columns = columns.collect_vec();
        if let Some((stray, text)) =
            moves.iter().find(|field| columns.iter().all(|it| it.0 != field.0))
        {
            bail!("{}: {} is under no dealer's card", place(*stray), quoted(text));
        }
        ensure!(
            separator != b' ' || moves.len() == columns.len(),
            "line {line}: it has {} moves for {} columns",
            moves.len(),
            columns.len()
        );
        for (column, upcard) in columns {
            let text = moves
                .iter()
                .find(|field| field.0 == column)
                .map_or(String::new(), |it| it.1.clone());
            cells.push(Cell { place: place(column), labels: labels.clone(), upcard, text });
        }
        Ok(())
    }
}

/// A file with one cell to a line. These are the columns of its hand, upcard, move and kind of hand.
struct List(u8, [usize; 3], Option<usize>);

impl List {
    fn under(separator: u8, heading: &[Field]) -> Option<Self> {
        let column = |names: &[&str]| {
            let is_named =
                |field: &&Field| names.iter().any(|it| field.1.to_lowercase().contains(it));
            heading.iter().filter(is_named).map(|field| field.0).collect_vec()
        };
        let (dealer, kind) = (column(&["dealer", "upcard"]), column(&["type", "kind"]));
        let mut hand = column(&["player", "hand", "total"]);
        hand.retain(|it| !dealer.contains(it) && !kind.contains(it));
        let columns = [hand, dealer, column(&["action", "move", "decision"])]
            .map(|it| it.into_iter().exactly_one().ok());
        let is_all = separator != b' ' && heading.len() == 3 + kind.len();
        Some(Self(separator, [columns[0]?, columns[1]?, columns[2]?], kind.first().copied()))
            .filter(|_| is_all)
    }

    fn cell(&self, number: u64, line: &str) -> Result<Option<Cell>> {
        let (fields, place) = (fields(line, self.0), format!("line {number}"));
        let field =
            |column| fields.iter().find(|field| field.0 == column).map_or("", |field| &field.1);
        let ([hand, dealer, text], kind) = (self.1.map(field), self.2.map_or("", field));
        if !fields.iter().any(|field| field.1.contains(char::is_alphanumeric)) {
            return Ok(None);
        }
        let hand = format!("{kind} {hand}");
        let labels = label::read(&hand, None)
            .with_context(|| format!("{place}: {} is no hand", quoted(hand.trim())))?;
        let upcard = upcard(dealer)
            .with_context(|| format!("{place}: {} is not a dealer's card", quoted(dealer)))?;
        Ok(Some(Cell { place, labels, upcard, text: text.to_owned() }))
    }
}

/// The keys on the way to a move name the hand, and then the dealer's card.
fn in_json(value: &Value, keys: &[&str], cells: &mut Vec<Cell>) -> Result<()> {
    let place = format!("at {}", quoted(&keys.join(".")));
    match (value, keys.split_last()) {
        (_, Some((&("rules" | "shoe"), []))) => Ok(()),
        (Value::Object(entries), _) => {
            entries.iter().try_for_each(|(key, it)| in_json(it, &[keys, &[key]].concat(), cells))
        }
        (Value::String(text), Some((dealer, hand))) => {
            let cell = label::read(&hand.join(" "), None).zip(upcard(dealer));
            let (labels, upcard) = cell.with_context(|| {
                format!("{place}: the keys must be a hand, and then a dealer's card")
            })?;
            cells.push(Cell { place, labels, upcard, text: text.clone() });
            Ok(())
        }
        _ => bail!("{place}: a move must be a text, under a key for the dealer's card"),
    }
}
