//! Reads one saved game, from its first card to its end or its first fault.
//!
//! A file does not say whether it shows what was typed, and if it does not, what that was. So each
//! possibility is an *attempt* of its own, and the one that gets furthest gives the verdict.

use anyhow::Result;

use super::window::{Place, Window};
use crate::harness::coverage::Coverage;
use crate::harness::difference::{Difference, MOST_LINES_AFTER};
use crate::harness::follower::{Fault, Fit, Follower, Miss};
use crate::harness::own_lines::OwnLines;
use crate::text::dialogue::{Dialogue, Question, Step};
use crate::text::game::Game;
use crate::text::wording::{Key, Reply, Strictness};

/// How much of a round is kept to show a fault. Only mistyped replies make one longer.
const MOST_LINES_BEFORE: usize = 1000;
/// This many empty lines end a game, whatever follows them.
const MOST_EMPTY_LINES: usize = 1000;
/// How a terminal shows Ctrl-C and Ctrl-\.
const INTERRUPTS: [&str; 2] = ["^C", "^\\"];
const FENCES: [&str; 2] = ["```", "~~~"];

/// A game shows all of its replies or none. If it could mix them, an entry that fails to wait for
/// a reply would pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Echo {
    Shown,
    Hidden,
}

/// What follows the last text of a game that stops short.
enum Cut {
    Interrupt,
    Nothing,
}

#[derive(Clone)]
struct Attempt {
    place: Place,
    dialogues: Vec<Dialogue>,
    echo: Echo,
    round_start: Place,
}

pub enum GameEnd {
    /// After its last round, or at the prompt for another.
    Finished,
    /// It stops before this step, where a player can stop it.
    Early(Step),
    Wrong {
        fault: Fault,
        awaited: Step,
        difference: Difference,
    },
}

pub struct SavedGame {
    pub end: GameEnd,
    /// Where the game ends, or goes wrong.
    pub place: Place,
    pub rounds: u64,
    pub coverage: Coverage,
}

/// Where an attempt has come to an end.
struct DeadEnd {
    attempt: Attempt,
    /// Counted from the attempt's place. Its fault counts only if the game does not agree.
    miss: Miss,
    place: Place,
    agrees: bool,
}

pub struct GameReader<'a, 'file> {
    pub game: &'a Game,
    pub own_lines: &'a OwnLines,
    pub strictness: Strictness,
    pub window: &'a mut Window<'file>,
}

impl GameReader<'_, '_> {
    /// Reads from round `number` on.
    pub fn read(&mut self, place: Place, number: u64, coverage: &Coverage) -> Result<SavedGame> {
        let dialogues = vec![Dialogue::new(self.game, number)];
        let first = Attempt { place, dialogues, echo: Echo::Shown, round_start: place };
        let mut open = vec![Attempt { echo: Echo::Hidden, ..first.clone() }, first];
        let (mut coverages, mut best) = ([coverage.clone(), coverage.clone()], None::<DeadEnd>);
        // The one that is furthest behind goes first, so that the window can let go of old lines.
        while let Some(attempt) = open.pop() {
            let oldest = attempt.place.line.saturating_sub(MOST_LINES_BEFORE);
            self.window.drop_before(attempt.round_start.line.saturating_sub(1).max(oldest));
            let coverage = &mut coverages[attempt.echo as usize];
            for stop in self.advance(&attempt, &mut open, coverage)? {
                // On one line, an attempt that agrees wins over one that does not.
                let rank = |it: &DeadEnd| {
                    (it.place.line, it.agrees, it.miss.fault != Fault::Text, it.place.column)
                };
                if best.as_ref().is_none_or(|best| rank(&stop) > rank(best)) {
                    best = Some(stop);
                }
            }
            open.sort_by_key(|attempt| std::cmp::Reverse(attempt.place));
        }
        let DeadEnd { attempt, miss, place, agrees } = best.expect("every attempt ends");
        let (dialogue, awaited) = (&miss.fit.dialogue, miss.fit.dialogue.step());
        let mut coverage = coverages[attempt.echo as usize].clone();
        coverage.see_all(&dialogue.decisions);
        let end = match awaited {
            Step::End { .. } | Step::Reply(Question::Again) if agrees => GameEnd::Finished,
            _ if agrees => GameEnd::Early(awaited),
            _ => {
                let from = attempt.round_start.max(self.window.start()).min(attempt.place);
                let text = self.window.text(from, place.line - from.line + MOST_LINES_AFTER)?;
                let start = from.distance_to(attempt.place, &text);
                let difference = Difference::new(self.game, &miss, &text, start);
                GameEnd::Wrong { fault: miss.fault, awaited, difference }
            }
        };
        let rounds = dialogue.number - u64::from(dialogue.played.cards.is_empty());
        Ok(SavedGame { end, place, rounds, coverage })
    }

    /// Follows the text to the next reply, and adds the ways on from there to `open`.
    fn advance(
        &mut self,
        attempt: &Attempt,
        open: &mut Vec<Attempt>,
        coverage: &mut Coverage,
    ) -> Result<Vec<DeadEnd>> {
        let (text, fits) = self.follow(attempt.place, &attempt.dialogues)?;
        let mut stops = Vec::new();
        let mut stop = |miss: Miss, agrees| {
            let place = attempt.place.after(&text[..miss.at]);
            stops.push(DeadEnd { attempt: attempt.clone(), miss, place, agrees });
        };
        if fits.is_empty() {
            let miss = Follower::new(self.game, &text, self.strictness).miss(&attempt.dialogues);
            let line_start = text[..miss.at].rfind('\n').map_or(0, |newline| newline + 1);
            let at = line_start.max(miss.fit.at);
            match self.cut_at(attempt.place.after(&text[..at]))? {
                Some(Cut::Interrupt) => stop(Miss { at, ..miss }, true),
                Some(Cut::Nothing) => stop(Miss { at, fault: Fault::Unfinished, ..miss }, false),
                None => stop(miss, false),
            }
        }
        for fit in fits {
            let place = attempt.place.after(&text[..fit.at]);
            let mut go_on = |place, dialogue: Dialogue, round_start| {
                let is_it = |it: &&mut Attempt| (it.place, it.echo) == (place, attempt.echo);
                let is_new_round = dialogue.played.cards.is_empty();
                match open.iter_mut().find(is_it) {
                    Some(it) if is_new_round && it.round_start == place => {}
                    Some(it) if it.round_start == round_start => it.dialogues.push(dialogue),
                    _ => {
                        let (dialogues, echo) = (vec![dialogue], attempt.echo);
                        open.push(Attempt { place, dialogues, echo, round_start });
                    }
                }
            };
            let halt = |fault| Miss { at: fit.at, fit: fit.clone(), fault };
            match fit.dialogue.step() {
                Step::End { plays_on: true } => {
                    coverage.see_all(&fit.dialogue.decisions);
                    go_on(place, Dialogue::new(self.game, fit.dialogue.number + 1), place);
                }
                Step::Reply(question) => {
                    let ways = match attempt.echo {
                        Echo::Shown => self.shown_reply(place, &fit.dialogue, question)?,
                        Echo::Hidden => self.hidden_replies(place, &fit.dialogue, question)?,
                    };
                    // Until a reply has been shown, a silent crash at a move's prompt looks the
                    // same as a player who left.
                    let Dialogue { number, played, .. } = &fit.dialogue;
                    let has_replied = *number > 1 || !played.replies.is_empty();
                    let may_leave =
                        question == Question::Again || attempt.echo == Echo::Shown && has_replied;
                    match if ways.is_empty() { self.cut_at(place)? } else { None } {
                        Some(Cut::Nothing) if !may_leave => stop(halt(Fault::Unfinished), false),
                        Some(_) => stop(halt(Fault::Text), true),
                        None if ways.is_empty() => stop(halt(Fault::Text), false),
                        None => {}
                    }
                    ways.into_iter().for_each(|(place, it)| go_on(place, it, attempt.round_start));
                }
                _ => stop(halt(Fault::Text), true),
            }
        }
        Ok(stops)
    }

    /// Takes in more lines until the follower has had enough.
    fn follow(&mut self, place: Place, from: &[Dialogue]) -> Result<(String, Vec<Fit>)> {
        let mut lines = 8;
        loop {
            let text = self.window.text(place, lines)?;
            let mut follower = Follower::new(self.game, &text, self.strictness);
            let fits = follower.follow(from);
            if !follower.wants_more || !self.window.load(place.line + lines)? {
                return Ok((text, fits));
            }
            lines *= 4;
        }
    }

    /// Where the prompt ends, if it is put again at `place`.
    fn asked_again(
        &mut self,
        place: Place,
        asking: &Dialogue,
        question: Question,
    ) -> Result<Option<Place>> {
        let mut again = asking.clone();
        again.ask(self.game, question);
        let (text, fits) = self.follow(place, &[again])?;
        Ok(fits.first().map(|fit| place.after(&text[..fit.at])))
    }

    fn replied(&self, asking: &Dialogue, reply: Reply) -> Dialogue {
        let mut next = asking.clone();
        next.replied(self.game, reply);
        next
    }

    fn shown_reply(
        &mut self,
        place: Place,
        asking: &Dialogue,
        question: Question,
    ) -> Result<Vec<(Place, Dialogue)>> {
        let (typed, below) = (self.window.text(place, 1)?, Place::start_of(place.line + 1));
        if typed.is_empty() {
            return Ok(Vec::new());
        } else if let Some(reply) =
            self.game.wording.understand(&typed, &question.replies(self.game))
        {
            return Ok(vec![(below, self.replied(asking, reply))]);
        }
        // Other text was typed, and not printed by the game, only if the prompt then comes again.
        let again = self.asked_again(below, asking, question)?;
        let again = again.filter(|_| !self.own_lines.resemble(&typed));
        Ok(again.map(|place| (place, asking.clone())).into_iter().collect())
    }

    fn hidden_replies(
        &mut self,
        place: Place,
        asking: &Dialogue,
        question: Question,
    ) -> Result<Vec<(Place, Dialogue)>> {
        // A script of replies cannot know when the round will end. So its moves may meet the prompt
        // for another round, which then comes again. A move's prompt may not come twice, since that
        // looks the same as a card that was left out.
        if question == Question::Again
            && !self.game.wording.template(Key::Again).start().trim().is_empty()
            && let Some(again) = self.asked_again(place, asking, question)?
        {
            return Ok(vec![(again, asking.clone())]);
        } else if self.cut_at(place)?.is_some() {
            return Ok(Vec::new());
        }
        // With no goodbye to show for it, a no could only be a guess that ends the game anywhere.
        let has_goodbye = !self.game.wording.template(Key::Goodbye).is_empty();
        let mut replies = question.replies(self.game);
        replies.retain(|&it| question != Question::Again || it == Reply::Yes || has_goodbye);
        Ok(replies.into_iter().map(|reply| (place, self.replied(asking, reply))).collect())
    }

    /// How the game stops at `place`, if nothing of it follows.
    fn cut_at(&mut self, mut place: Place) -> Result<Option<Cut>> {
        for _ in 0..MOST_EMPTY_LINES {
            let line = self.window.text(place, 1)?;
            let starts_with = |marks: [&str; 2]| marks.iter().any(|it| line.trim().starts_with(it));
            if line.is_empty() || starts_with(FENCES) {
                break;
            } else if !line.trim().is_empty() {
                return Ok(starts_with(INTERRUPTS).then_some(Cut::Interrupt));
            }
            place = Place::start_of(place.line + 1);
        }
        Ok(Some(Cut::Nothing))
    }
}
