//! Reads one saved game, from its first card to its end or its first fault.

use anyhow::Result;

use super::reading::{Guesses, Reading, Setting, Stop};
use super::window::Window;
use crate::harness::coverage::Coverage;
use crate::harness::cursor::{Cursor, Miss};
use crate::harness::difference::{Difference, MOST_LINES_AFTER};
use crate::harness::follower::{Fault, Followed, follow_round};
use crate::text::replay::Replies;
use crate::text::wording::Key;

/// A way to read the game so far that has found no fault.
#[derive(Clone)]
pub struct Progress {
    /// Where the next round starts.
    pub cursor: Cursor,
    pub rounds: u64,
    /// A game shows all of its replies or none. If not, an entry that fails to wait would pass.
    pub replies: Replies,
    pub coverage: Coverage,
}

pub enum End {
    /// With the reply that declines another round, or at that prompt.
    Finished,
    /// It stops before this text, or at this prompt.
    Early(Key),
    Wrong {
        fault: Fault,
        awaited: Key,
        difference: Difference,
    },
}

pub struct Verdict {
    pub end: End,
    /// Where the game ends, or goes wrong.
    pub place: Miss,
    pub rounds: u64,
    pub coverage: Coverage,
}

/// Tries every reading, and gives the verdict of the one that gets furthest.
pub fn read(setting: &Setting, window: &mut Window, start: Progress) -> Result<Verdict> {
    let hidden = Progress { replies: Replies::Hidden, ..start.clone() };
    let mut open = vec![hidden, Progress { replies: Replies::Shown, ..start }];
    let mut best: Option<Verdict> = None;
    // The one that is furthest behind goes first, so that the window can let go of old lines.
    while let Some(progress) = open.pop() {
        window.drop_before(progress.cursor.line.saturating_sub(1));
        let onward = read_round(setting, window, &progress, &mut best)?;
        let copies = itertools::repeat_n(progress, onward.len());
        for ((cursor, followed), mut next) in onward.into_iter().zip(copies) {
            followed.decisions.iter().for_each(|&decision| next.coverage.see(decision));
            (next.cursor, next.rounds) = (cursor, next.rounds + 1);
            if !open.iter().any(|it| (&it.cursor, it.replies) == (&next.cursor, next.replies)) {
                open.push(next);
            }
        }
        open.sort_by(|a, b| b.cursor.cmp(&a.cursor));
    }
    Ok(best.expect("every reading comes to an end"))
}

/// Returns the readings of a round that lead to another. If none does, the one that gets furthest
/// competes for `best`.
fn read_round(
    setting: &Setting,
    window: &mut Window,
    progress: &Progress,
    best: &mut Option<Verdict>,
) -> Result<Vec<(Cursor, Followed<Stop>)>> {
    let (mut guesses, mut onward) = (Guesses::default(), Vec::new());
    let mut furthest: Option<((Miss, bool), Followed<Stop>)> = None;
    loop {
        let (cursor, replies) = (progress.cursor.clone(), progress.replies);
        let guesses = &mut guesses;
        let has_shown_a_reply = replies == Replies::Shown && progress.rounds > 0;
        let (miss, last_line) = (None, 0);
        let mut reading = Reading {
            setting,
            window,
            replies,
            has_shown_a_reply,
            guesses,
            cursor,
            miss,
            last_line,
        };
        let followed = follow_round(setting.game, progress.rounds + 1, &mut reading);
        let Reading { cursor, miss, last_line, .. } = reading;
        let rank = match followed.end {
            Err(Stop::Unreadable(error)) => return Err(error),
            Ok(true) => None,
            Err(Stop::Fault(_)) => {
                Some((miss.unwrap_or(Miss { line: last_line, column: 0 }), false))
            }
            _ => Some((Miss { line: cursor.line, column: cursor.said.len() }, true)),
        };
        match rank {
            None => onward.push((cursor, followed)),
            Some(rank) if furthest.as_ref().is_none_or(|it| outranks(rank, it.0)) => {
                furthest = Some((rank, followed));
            }
            Some(_) => {}
        }
        if !guesses.advance() {
            break;
        }
    }
    let rank_of = |it: &Verdict| (it.place, !matches!(it.end, End::Wrong { .. }));
    if let Some((rank, followed)) = furthest
        && (onward.is_empty() || rank.1)
        && best.as_ref().is_none_or(|best| outranks(rank, rank_of(best)))
    {
        *best = Some(verdict(setting, window, progress, rank.0, followed)?);
    }
    Ok(onward)
}

/// Each is a place, and whether the reading agrees up to there. On one line, agreeing wins.
fn outranks((place, agrees): (Miss, bool), (other, other_agrees): (Miss, bool)) -> bool {
    (place.line, agrees, place.column) > (other.line, other_agrees, other.column)
}

fn verdict(
    setting: &Setting,
    window: &mut Window,
    progress: &Progress,
    place: Miss,
    followed: Followed<Stop>,
) -> Result<Verdict> {
    let Followed { played, decisions, awaited, end } = followed;
    let mut coverage = progress.coverage.clone();
    decisions.into_iter().for_each(|decision| coverage.see(decision));
    let rounds = progress.rounds + u64::from(!played.cards.is_empty());
    let end = match end {
        Err(Stop::Fault(fault)) => {
            let (start, round) = (&progress.cursor, progress.rounds + 1);
            window.load(place.line + MOST_LINES_AFTER)?;
            let lines = (start.line..=place.line + MOST_LINES_AFTER)
                .take_while(|&index| window.line(index).is_some())
                .map(|index| (index, setting.text(window, index)))
                .map(|(index, text)| if index == start.line { start.rest_of(text) } else { text });
            let (actual, wrong_line) = (lines.map(String::from).collect(), place.line - start.line);
            let difference =
                Difference::new(setting.game, round, played, progress.replies, actual, wrong_line);
            End::Wrong { fault, awaited, difference }
        }
        Ok(_) => End::Finished,
        Err(_) if awaited == Key::Again && place.column > 0 => End::Finished,
        Err(_) if awaited == Key::Again && setting.game.wording.text(awaited).is_empty() => {
            End::Finished
        }
        Err(_) => End::Early(awaited),
    };
    Ok(Verdict { end, place, rounds, coverage })
}
