//! A table as a picture. It brings its own background, so it reads on a light or a dark page.

use std::borrow::Cow;

use crate::game::Card;
use crate::solver::{Code, Table};

use super::chart::{codes, legend, sections};

const MARGIN: usize = 16;
const CELL_WIDTH: usize = 28;
const CELL_HEIGHT: usize = 20;
const LABEL_WIDTH: usize = 60;
const PANEL_WIDTH: usize = LABEL_WIDTH + 10 * CELL_WIDTH + MARGIN;
/// Dark enough to read on every one of [`fill`]'s colours.
const INK: &str = "#1f2328";
/// As many bold letters as are sure to fit across the picture.
const TITLE_COLUMNS: usize = 84;

pub fn svg(table: &Table, title: &str) -> String {
    let title_lines = textwrap::wrap(title, TITLE_COLUMNS);
    let bold =
        |(line, words): (usize, &Cow<str>)| text(MARGIN, line, "font-weight=\"bold\"", words);
    let mut body: String = title_lines.iter().enumerate().map(bold).collect();
    body += &text(MARGIN, title_lines.len(), "", "Columns are the dealer's card; 11 is the ace.");

    // The hard rows stand on the left, and all else on the right.
    let mut next_line = [title_lines.len() + 1; 2];
    for (index, rows) in sections(table).into_iter().enumerate() {
        let panel = index.min(1);
        let (left, line) = (MARGIN + panel * PANEL_WIDTH, &mut next_line[panel]);
        let column = |index: usize| left + LABEL_WIDTH + index * CELL_WIDTH;
        for (index, upcard) in Card::ALL.into_iter().enumerate() {
            body += &centred(column(index), *line, &upcard.to_string());
        }
        *line += 1;
        for row in rows {
            body += &text(left, *line, "", &row.to_string());
            for (index, code) in codes(table, row).into_iter().enumerate() {
                body += &cell(column(index), *line, code);
            }
            *line += 1;
        }
    }
    let left = MARGIN + PANEL_WIDTH + LABEL_WIDTH;
    for (code, meaning) in legend(table) {
        next_line[1] += 1;
        body += &cell(left, next_line[1], code);
        body += &text(left + CELL_WIDTH + 8, next_line[1], "", meaning);
    }

    let width = MARGIN + 2 * PANEL_WIDTH;
    let height = top(next_line[0].max(next_line[1] + 1)) + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
         height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" \
         font-size=\"13\" fill=\"{INK}\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#f6f8fa\"/>\n{body}</svg>\n"
    )
}

fn top(line: usize) -> usize {
    MARGIN + line * CELL_HEIGHT
}

fn text(x: usize, line: usize, attributes: &str, content: &str) -> String {
    format!("<text x=\"{x}\" y=\"{}\" {attributes}>{content}</text>\n", top(line) + 14)
}

fn centred(left: usize, line: usize, content: &str) -> String {
    text(left + CELL_WIDTH / 2, line, "text-anchor=\"middle\"", content)
}

fn cell(left: usize, line: usize, code: Code) -> String {
    format!(
        "<rect x=\"{left}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\"/>{}",
        top(line),
        CELL_WIDTH - 1,
        CELL_HEIGHT - 1,
        fill(code),
        centred(left, line, &code.to_string())
    )
}

fn fill(code: Code) -> &'static str {
    match code {
        Code::Hit => "#ffd7af",
        Code::Stay => "#87d7af",
        Code::DoubleElseHit | Code::DoubleElseStay => "#87afff",
        Code::Split => "#d7afff",
        Code::SurrenderElseHit | Code::SurrenderElseStay | Code::SurrenderElseSplit => "#ff8787",
        _ => "#e4e4e4",
    }
}
