//! Finds a table's cells in a file: under headings, one to a line, or in JSON.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;

use super::label::{self, Kind, Label};
use super::moves::Move;
use super::section::{self, Section};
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

impl Cell {
    /// One for each of the dealer's cards.
    fn each(place: &str, labels: &[Label], upcards: &[Card], text: &str) -> Vec<Self> {
        let cell = |&upcard| Self {
            place: place.into(),
            labels: labels.into(),
            upcard,
            text: text.into(),
        };
        upcards.iter().map(cell).collect()
    }
}

/// A part of a line that is not empty. Its column counts separators, or where those are spaces, characters.
type Field = (usize, String);

fn fields(line: &str, separator: u8) -> Vec<Field> {
    // Markdown may have a pipe at the start of only some lines.
    let line = line.trim_start().strip_prefix('|').filter(|_| separator == b'|').unwrap_or(line);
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

/// The dealer's cards that a text such as `7`, `10/J/Q/K`, `2-3, 7-A` or `any` names.
fn upcards(text: &str) -> Option<Vec<Card>> {
    let text = text.to_lowercase().replace(['–', '—'], "-").replace(" to ", "-");
    let in_part = |part: &str| match part.split_once('-') {
        _ if ["any", "all"].contains(&part.trim()) => Some(Card::ALL.to_vec()),
        None => Some(vec![cards::named(part)?]),
        Some((from, to)) => {
            let (from, to) = (cards::named(from)?, cards::named(to)?);
            let order = if from == Card::ACE { Card::ACE_TO_TEN } else { Card::ALL };
            let place = |card| order.iter().position(|&it| it == card);
            Some(order.get(place(from)?..=place(to)?)?.to_vec()).filter(|cards| cards.len() > 1)
        }
    };
    let parts: Option<Vec<_>> = text.split(['/', ',']).map(in_part).collect();
    Some(parts?.concat().into_iter().unique().collect())
}

/// The runs of dealer's cards in a line. Tables may stand side by side.
fn headings(fields: &[Field]) -> Vec<&[Field]> {
    let has_moves = fields.iter().any(|(_, text)| Move::parse(text).is_some());
    let is_whole = |run: &[Field]| {
        let cards = run.iter().flat_map(|(_, text)| upcards(text)).flatten();
        run.len() > 1 && !has_moves && cards.unique().count() == Card::ALL.len()
    };
    let runs = fields.split(|(_, text)| upcards(text).is_none());
    runs.filter(|run| run.len() >= TELLING_RUN || is_whole(run)).collect()
}

/// A heading, and what is known from it of the rows below.
#[derive(Clone, Default)]
struct Panel {
    columns: Vec<(usize, Vec<Card>)>,
    section: Section,
}

pub fn cells(source: &str) -> Result<Vec<Cell>> {
    let source = source.replace("\r\n", "\n").replace('\r', "\n").replace("\\|", "/");
    let source = anstream::adapter::strip_str(&source).to_string();
    let source = source.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    let mut cells = Vec::new();
    if source.trim_start().starts_with('{') {
        in_json(&serde_json::from_str(&source).context("not JSON")?, &[], &mut cells)?;
        return Ok(cells);
    }
    let (mut panels, mut ends, mut separator) = (vec![Panel::default()], Vec::new(), None);
    let mut list = None;
    for (number, line) in (1..).zip(source.lines()) {
        let split = SEPARATORS.map(|it| (it, fields(line, it)));
        let new_list = split.iter().find_map(|(it, fields)| List::under(*it, fields));
        if let Some(new) = new_list.filter(|_| separator.is_none()) {
            panels[0].section.heading(&new.corner)?;
            list = Some(new);
            continue;
        } else if let Some(list) = &list {
            list.read(number, line, &mut panels[0].section, &mut cells)?;
            continue;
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
            .find(|(_, fields)| {
                !headings(fields).is_empty() || is_a_row(fields, separator.is_some())
            })
            .unwrap_or(own);
        ends.retain(|_| !line.trim().is_empty());
        for (index, part) in
            &fields.into_iter().chunk_by(|field| ends.partition_point(|&end| end < field.0))
        {
            panels[index].read(number, &part.collect_vec(), found, &mut cells)?;
        }
    }
    panels.iter_mut().try_for_each(|panel| panel.section.end())?;
    ensure!(
        separator.is_some() || list.is_some(),
        "no line names the dealer's cards, from 2 to the ace"
    );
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

/// Under a heading, any line that starts with a hand. Anywhere, one that ends in many moves.
fn is_a_row(fields: &[Field], is_under_a_heading: bool) -> bool {
    let is_a_move = |(_, text): &&Field| Move::parse(text).is_some();
    let is_a_rule = fields.iter().all(|(_, text)| text.chars().all(|c| "-:".contains(c)));
    let starts_with_a_hand = label_of(fields, None).is_some_and(|(length, _)| {
        let moves = fields[length..].iter().filter(is_a_move).count();
        let is_an_article = length == 1 && fields[0].1 == "A" && 2 * moves < fields.len();
        is_under_a_heading && !is_an_article || moves >= TELLING_RUN - 2
    });
    starts_with_a_hand
        || !is_a_rule && fields.iter().rev().take_while(is_a_move).count() >= TELLING_RUN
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
            self.section.heading(&corner)?;
            self.columns =
                run.iter().filter_map(|(column, text)| Some((*column, upcards(text)?))).collect();
            let count = |card| self.columns.iter().filter(|(_, it)| it.contains(&card)).count();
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
        } else if !is_a_row(fields, !self.columns.is_empty()) {
            return self.section.prose(&text_of(fields));
        }
        ensure!(
            !self.columns.is_empty(),
            "line {line}: this row has no line above it that names the dealer's cards"
        );
        let Some((length, labels)) = label_of(fields, self.section.kind) else {
            bail!(
                "{}: {} is no hand, such as hard 16, A,7 or 8,8",
                place(fields[0].0),
                quoted(&fields[0].1)
            );
        };
        let moves = &fields[length..];
        self.section.row(line, &text_of(&fields[..length]), moves.iter().map(|(_, it)| &it[..]));
        ensure!(
            separator != b' ' && !moves.is_empty() || moves.len() == self.columns.len(),
            "line {line}: it starts with a hand, but has {} moves for {} columns. If it is only a \
             note, put # before it",
            moves.iter().filter(|(_, text)| Move::parse(text).is_some()).count(),
            self.columns.len()
        );
        // Spaces say nothing exact of columns. Nor does a label that is in more parts than the corner.
        let shift = (fields[length - 1].0 + 1).saturating_sub(self.columns[0].0);
        let columns =
            self.columns.iter().enumerate().map(|(index, (column, upcards))| match separator {
                b' ' => (moves[index].0, upcards),
                _ => (column + shift, upcards),
            });
        let columns = columns.collect_vec();
        if let Some((stray, text)) =
            moves.iter().find(|field| columns.iter().all(|it| it.0 != field.0))
        {
            bail!("{}: {} is under no dealer's card", place(*stray), quoted(text));
        }
        for (column, upcards) in columns {
            let text = moves
                .iter()
                .find(|field| field.0 == column)
                .map_or(String::new(), |it| it.1.clone());
            cells.extend(Cell::each(&place(column), &labels, upcards, &text));
        }
        Ok(())
    }
}

/// The heading of a file with one cell to a line.
struct List {
    separator: u8,
    /// Those of the hand, the dealer's card and the move.
    columns: [usize; 3],
    kind_column: Option<usize>,
    /// The name of the hand's column.
    corner: String,
}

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
        let columns = [columns[0]?, columns[1]?, columns[2]?];
        let (kind_column, corner) = (kind.first().copied(), at(heading, columns[0]).to_owned());
        is_all.then_some(Self { separator, columns, kind_column, corner })
    }

    fn read(
        &self,
        number: u64,
        line: &str,
        section: &mut Section,
        cells: &mut Vec<Cell>,
    ) -> Result<()> {
        let (fields, place) = (fields(line, self.separator), format!("line {number}"));
        let [hand, dealer, text] = self.columns.map(|column| at(&fields, column));
        if !line.contains(char::is_alphanumeric) {
            return Ok(());
        } else if line.starts_with('#') || fields.len() == 1 && section::title(line).is_some() {
            return section.prose(line);
        }
        let hand = format!("{} {hand}", self.kind_column.map_or("", |column| at(&fields, column)));
        let labels = label::read(&hand, section.kind)
            .with_context(|| format!("{place}: {} is no hand", quoted(hand.trim())))?;
        let upcards = upcards(dealer)
            .with_context(|| format!("{place}: {} is not a dealer's card", quoted(dealer)))?;
        section.row(number, hand.trim(), [text].into_iter());
        cells.extend(Cell::each(&place, &labels, &upcards, text));
        Ok(())
    }
}

fn at(fields: &[Field], wanted: usize) -> &str {
    fields.iter().find(|(column, _)| *column == wanted).map_or("", |(_, text)| text)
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
            let cell = label::read(&hand.join(" "), None).zip(upcards(dealer));
            let (labels, upcards) = cell.with_context(|| {
                format!("{place}: the keys must be a hand, and then a dealer's card")
            })?;
            cells.extend(Cell::each(&place, &labels, &upcards, text));
            Ok(())
        }
        _ => bail!("{place}: a move must be a text, under a key for the dealer's card"),
    }
}
