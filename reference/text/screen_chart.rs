//! A table as it is shown at a terminal: within 80 by 24, in 16 colours or none.

use crate::game::Card;
use crate::solver::{Code, Row, Table};
use anstyle::{AnsiColor, Style};
use itertools::{EitherOrBoth, Itertools};

use super::cards;
use super::chart::{codes, legend, sections};
use super::wrap::wrapped;

/// One line of the 24 is left for the shell's prompt.
const MOST_LINES: usize = 23;
const LABEL_WIDTH: usize = 7;
const PANEL_WIDTH: usize = LABEL_WIDTH + 10 * 3;
const GAP: &str = "    ";

pub fn screen_chart(table: &Table, title: &str) -> String {
    let (title, legend) = (wrapped(title), legend_lines(table));
    let fits = |grid: &Vec<String>| title.lines().count() + grid.len() + legend.len() <= MOST_LINES;
    let grid = Some(grid(table, false)).filter(fits).unwrap_or_else(|| grid(table, true));
    [title].into_iter().chain(grid).chain(legend).map(|line| line + "\n").collect()
}

/// The hard rows stand on the left, and all else on the right. If `is_tight`, neighbours with the
/// same moves share a line.
fn grid(table: &Table, is_tight: bool) -> Vec<String> {
    let mut panels: [Vec<String>; 2] = Default::default();
    for (index, rows) in sections(table).iter().enumerate() {
        let side = index.min(1);
        let are_alike = |&a: &Row, &b: &Row| {
            is_tight && !matches!(a, Row::Pair(_)) && codes(table, a) == codes(table, b)
        };
        panels[side].push(heading(rows[0]));
        for rows in rows.chunk_by(are_alike) {
            let cells =
                codes(table, rows[0]).map(|code| cell(code, &format!("{code:>2} "))).concat();
            panels[side].push(format!("{:LABEL_WIDTH$}{cells}", label(rows)));
        }
    }
    let [left, right] = panels;
    let side_by_side = |line| match line {
        EitherOrBoth::Both(left, right) => format!("{left}{GAP}{right}"),
        EitherOrBoth::Left(left) => left,
        EitherOrBoth::Right(right) => format!("{:PANEL_WIDTH$}{GAP}{right}", ""),
    };
    left.into_iter().zip_longest(right).map(side_by_side).collect()
}

fn heading(row: Row) -> String {
    let kind = match row {
        Row::Hard(_) => "Hard",
        Row::Soft(_) => "Soft",
        Row::Pair(_) => "Pair",
    };
    let upcards = Card::ALL.map(|upcard| format!("{:>2} ", cards::show(&[upcard]))).concat();
    let bold = Style::new().bold();
    format!("{bold}{kind:LABEL_WIDTH$}{upcards}{bold:#}")
}

fn label(rows: &[Row]) -> String {
    let name = |row: &Row| match *row {
        Row::Hard(total) | Row::Soft(total) => total.to_string(),
        Row::Pair(card) => cards::show(&[card; 2]),
    };
    rows.iter().take(1).chain(rows.last()).dedup().map(name).join("-")
}

/// The code's letters say all, so the colour is only a help.
fn cell(code: Code, text: &str) -> String {
    let on = |colour| AnsiColor::Black.on(colour);
    let style = match code {
        Code::Hit => on(AnsiColor::White),
        Code::Stay => on(AnsiColor::Yellow),
        Code::DoubleElseHit | Code::DoubleElseStay => on(AnsiColor::Green),
        Code::Split => on(AnsiColor::Cyan),
        Code::SurrenderElseHit | Code::SurrenderElseStay | Code::SurrenderElseSplit => {
            AnsiColor::BrightWhite.on(AnsiColor::Red)
        }
        _ => Style::new(),
    };
    format!("{style}{text}{style:#}")
}

/// Two lines at most.
fn legend_lines(table: &Table) -> Vec<String> {
    use Code::*;
    let used = legend(table).into_iter().map(|(code, _)| code).collect_vec();
    let item = |&(codes, meaning): &(&[Code], &str)| {
        let codes = codes.iter().filter(|code| used.contains(code));
        let codes = codes.map(|&code| cell(code, &code.to_string())).join(" ");
        (!codes.is_empty()).then(|| format!("{codes} {meaning}"))
    };
    let plain: [(&[Code], &str); 5] = [
        (&[Hit], "hit"),
        (&[Stay], "stay"),
        (&[Split], "split"),
        (&[PlayTotal], "see the total"),
        (&[Impossible], "not dealt"),
    ];
    let where_allowed: [(&[Code], &str); 2] = [
        (&[DoubleElseHit, DoubleElseStay], "double"),
        (&[SurrenderElseHit, SurrenderElseStay, SurrenderElseSplit], "surrender"),
    ];
    let mut lines =
        vec![format!("Across: the dealer's card.  {}", plain.iter().filter_map(item).join("  "))];
    let where_allowed = where_allowed.iter().filter_map(item).join("  ");
    if !where_allowed.is_empty() {
        lines.push(format!("{where_allowed}, if allowed. If not: h hit, s stay, p split"));
    }
    lines
}
