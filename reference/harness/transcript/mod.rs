//! Compares a file of saved games with the reference. `docs/transcripts.md` gives the rules.

mod saved_game;
mod window;

use std::io::BufRead;

use anyhow::{Result, bail};

use self::saved_game::{GameEnd, GameReader};
use self::window::{Place, Window};
use super::coverage::Coverage;
use super::difference::Difference;
use super::follower::Fault;
use super::own_lines::OwnLines;
use crate::text::dialogue::Step;
use crate::text::game::Game;
use crate::text::wording::Strictness;

pub enum Comparison {
    Agrees(Summary),
    Differs(Mismatch),
}

pub struct Mismatch {
    pub line: u64,
    pub fault: Fault,
    /// What should have come.
    pub awaited: Step,
    pub difference: Difference,
}

pub struct Summary {
    pub games: u64,
    pub rounds: u64,
    pub coverage: Coverage,
    /// Lines of text outside the games.
    pub skipped: u64,
    /// The first of those that follows a game, with its number.
    pub after_a_game: Option<(u64, String)>,
    /// The last game that stops within a round.
    pub early_stop: Option<EarlyStop>,
}

pub struct EarlyStop {
    pub line: u64,
    pub round: u64,
    pub awaited: Step,
}

/// `coverage` has no cell seen yet.
pub fn compare(
    game: &Game,
    coverage: Coverage,
    strictness: Strictness,
    reader: impl BufRead,
) -> Result<Comparison> {
    let (own_lines, mut window) = (&OwnLines::of(&game.wording), Window::new(reader));
    let (after_a_game, early_stop) = (None, None);
    let mut summary =
        Summary { games: 0, rounds: 0, coverage, skipped: 0, after_a_game, early_stop };
    let first_text = game.wording.first_text();
    // It may open with empty lines.
    let blank_lines = first_text.start().bytes().take_while(|&byte| byte == b'\n').count();
    let mut index = 0;
    while window.load(index)? {
        window.drop_before(index.saturating_sub(blank_lines));
        let line = window.line(index).unwrap_or_default();
        if !own_lines.include(line) {
            summary.skipped += u64::from(!line.trim().is_empty());
            if summary.games > 0 && !line.trim().is_empty() {
                summary.after_a_game.get_or_insert((window.number(index), line.to_owned()));
            }
            index += 1;
            continue;
        }
        let indent_of = |text: &str| text.len() - text.trim_start_matches([' ', '\t']).len();
        let indent = indent_of(line).saturating_sub(indent_of(first_text.start()));
        window.indent = line[..indent].to_owned();
        let start = Place::start_of(index.saturating_sub(blank_lines));
        let mut reader = GameReader { game, own_lines, strictness, window: &mut window };
        let saved = reader.read(start, 1, &summary.coverage)?;
        let (place, round) = (saved.place, summary.rounds + saved.rounds);
        match saved.end {
            GameEnd::Wrong { mut fault, awaited, difference } => {
                if difference.round == 1
                    && difference.played.cards.is_empty()
                    && fault == Fault::Text
                {
                    fault = Fault::Outside;
                }
                let line = window.number(place.line);
                return Ok(Comparison::Differs(Mismatch { line, fault, awaited, difference }));
            }
            GameEnd::Early(awaited) => {
                let last =
                    if place.column == 0 { place.line.saturating_sub(1) } else { place.line };
                summary.early_stop = Some(EarlyStop { line: window.number(last), round, awaited });
            }
            GameEnd::Finished => {}
        }
        (summary.games, summary.rounds) = (summary.games + 1, round);
        summary.coverage = saved.coverage;
        index = (place.line + usize::from(place.column > 0)).max(index + 1);
    }
    if summary.games == 0 {
        let example = first_text.to_string();
        bail!("no game in it: no line is a first card, such as {:?}", example.trim());
    }
    Ok(Comparison::Agrees(summary))
}

/// Whether the round that went wrong would get past its fault in another game, or less strictly.
pub fn explains(game: &Game, strictness: Strictness, difference: &Difference) -> bool {
    let text = difference.actual.join("\n");
    let (own_lines, window) = (&OwnLines::of(&game.wording), &mut Window::new(text.as_bytes()));
    let mut reader = GameReader { game, own_lines, strictness, window };
    let saved = reader.read(Place::start_of(0), difference.round, &Coverage::default());
    saved.is_ok_and(|saved| match saved.end {
        GameEnd::Wrong { fault: Fault::Unfinished, .. } => saved.place.line > difference.wrong_line,
        GameEnd::Wrong { difference: later, .. } => later.round > difference.round,
        _ => saved.place.line >= difference.wrong_line && saved.rounds >= difference.round,
    })
}
