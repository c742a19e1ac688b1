//! Reads a table of the user's own: what `chart --format tsv` prints, as a spreadsheet saves it.

use crate::game::Card;
use crate::solver::{Code, Row, Table};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::chart::sections;
use super::visible::quoted;

/// A line's number, and each cell that is not empty with its column's number.
type Record = (u64, Vec<(usize, String)>);

/// Writes the file's rows over those of `table`, and returns how many it leaves out.
pub fn read(source: &str, table: &mut Table) -> Result<usize> {
    let with_heading = |separator| {
        let records = records(source, separator).ok()?;
        let upcards = |(_, cells): &Record| cells.iter().flat_map(|it| upcard(&it.1)).count();
        let heading = records.iter().position(|record| upcards(record) >= 5)?;
        Some((records, heading))
    };
    let (records, heading) = b"\t,;".iter().copied().find_map(with_heading).context(
        "no line names the dealer's cards 2 to 11, with tabs, commas or semicolons between them",
    )?;
    // A title may stand above the heading, but a row there would be lost.
    if let Some((line, _)) = records[..heading].iter().find(|it| row(&it.1[0].1).is_some()) {
        bail!("line {line}: this row stands above the line that names the dealer's cards");
    }
    let columns = columns(&records[heading])?;
    let mut given = Vec::new();
    for record in &records[heading + 1..] {
        given.push((read_row(record, &columns, &given, table)?, record.0));
    }
    ensure!(!given.is_empty(), "line {}: no rows follow this heading", records[heading].0);
    Ok(table.rows().len() - given.len())
}

fn records(source: &str, separator: u8) -> csv::Result<Vec<Record>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // The reader counts lines by LF, and only up to the empty ones that it skips.
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let mut records = Vec::new();
    for record in builder.from_reader(source.as_bytes()).records() {
        let record = record?;
        let (line, byte) = record.position().map_or((1, 0), |at| (at.line(), at.byte() as usize));
        let skipped = source.bytes().skip(byte).take_while(|&byte| byte == b'\n').count();
        let cells = (1..).zip(record.iter().map(|cell| cell.trim().to_owned()));
        records.push((line + skipped as u64, cells.filter(|it| !it.1.is_empty()).collect_vec()));
    }
    records.retain(|(_, cells)| !cells.is_empty());
    Ok(records)
}

fn upcard(name: &str) -> Option<Card> {
    name.trim_end_matches(".0").parse().ok()
}

/// The number of each upcard's column.
fn columns((line, cells): &Record) -> Result<Vec<(usize, Card)>> {
    let mut columns: Vec<(usize, Card)> = Vec::new();
    for (column, name) in cells.iter().skip_while(|(_, name)| upcard(name).is_none()) {
        let place = format!("line {line}, column {column}: {}", quoted(name));
        let card = upcard(name).with_context(|| format!("{place} is not a dealer's card"))?;
        ensure!(columns.iter().all(|&(_, other)| other != card), "{place} has a column already");
        columns.push((*column, card));
    }
    match Card::ALL.into_iter().find(|&card| columns.iter().all(|&(_, other)| other != card)) {
        Some(card) => bail!("line {line}: there is no column for the dealer's {card}"),
        None => Ok(columns),
    }
}

fn row(name: &str) -> Option<Row> {
    let name = name.to_lowercase();
    let rest = |kind: &str| name.strip_prefix(kind).map(str::trim);
    (rest("hard").and_then(|total| total.parse().ok()).map(Row::Hard))
        .or_else(|| rest("soft")?.parse().ok().map(Row::Soft))
        .or_else(|| rest("pair")?.parse().ok().map(Row::Pair))
}

fn read_row(
    (line, cells): &Record,
    columns: &[(usize, Card)],
    given: &[(Row, u64)],
    table: &mut Table,
) -> Result<Row> {
    let place = |column: usize| format!("line {line}, column {column}");
    let ((column, name), rows) = (&cells[0], table.rows());
    let Some(row) = row(name).filter(|row| rows.contains(row)) else {
        let kinds = sections(table).into_iter();
        let known = kinds.map(|kind| format!("{} to {}", kind[0], kind[kind.len() - 1])).join(", ");
        bail!("{}: unknown row {}: these rules have {known}", place(*column), quoted(name));
    };
    if let Some((_, earlier)) = given.iter().find(|&&(other, _)| other == row) {
        bail!("{}: {row} is on line {earlier} already", place(*column));
    }
    if let Some((stray, text)) = cells[1..].iter().find(|it| columns.iter().all(|c| c.0 != it.0)) {
        bail!("{}: {} is under no dealer's card", place(*stray), quoted(text));
    }
    for &(column, upcard) in columns {
        let text = cells.iter().find(|cell| cell.0 == column).map_or("", |cell| &cell.1);
        let set = code(text).and_then(|code| Ok(table.set(row, upcard, code)?));
        set.with_context(|| format!("{} ({row} against {upcard})", place(column)))?;
    }
    Ok(row)
}

fn code(text: &str) -> Result<Code> {
    ensure!(!text.is_empty(), "the cell is empty");
    let is_meant = |code: &Code| code.to_string().eq_ignore_ascii_case(text);
    Code::ALL.iter().copied().find(is_meant).with_context(|| {
        let known = Code::ALL.iter().filter(|&&code| code != Code::Impossible).join(" ");
        format!("unknown code {}: the codes are {known}", quoted(text))
    })
}
