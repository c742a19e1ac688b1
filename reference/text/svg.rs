//! A table as a picture. It brings its own background, so it reads on a light or a dark page.

use anstyle::RgbColor;
use blackjack::game::Card;
use blackjack::solver::{Code, Table};

use super::chart::{INK, codes, fill, legend, sections};

const MARGIN: usize = 16;
const CELL_WIDTH: usize = 28;
const CELL_HEIGHT: usize = 20;
const LABEL_WIDTH: usize = 60;
const PANEL_WIDTH: usize = LABEL_WIDTH + 10 * CELL_WIDTH + MARGIN;
/// Lines of text above the panels.
const TITLE_LINES: usize = 2;

pub fn svg(table: &Table, title: &str) -> String {
    let mut body = text(MARGIN, 0, "font-weight=\"bold\"", title);
    body += &text(MARGIN, 1, "", "Columns are the dealer's card; 11 is the ace.");

    // The hard rows stand on the left, and all else on the right.
    let mut next_line = [TITLE_LINES; 2];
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
         font-size=\"13\" fill=\"{}\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#f6f8fa\"/>\n{body}</svg>\n",
        hex(INK)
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
        hex(fill(code)),
        centred(left, line, &code.to_string())
    )
}

fn hex(RgbColor(red, green, blue): RgbColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
