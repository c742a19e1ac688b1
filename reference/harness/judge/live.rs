//! One launch of an entry: the judge waits for each text, and answers each prompt.

use std::time::Duration;

use anyhow::Result;

use super::diagnosis::{LULL, Setback, diagnose};
use super::ending::{self, Ending, Terms};
use super::verdict::{Halt, Remarks, Verdict};
use crate::game::{Action, Decision, Round};
use crate::harness::difference::{Difference, FailedRound};
use crate::harness::follower::{Fit, Follower};
use crate::harness::launch::{Heard, Terminal, Timer};
use crate::text::dialogue::{Dialogue, Question, Step, Turn};
use crate::text::wording::{Reply, Rounds, Strictness};

/// The wait at the first prompt of each kind, to see how the entry finishes one.
const SETTLING: Duration = Duration::from_millis(20);
/// Each line before the first card starts the timeout afresh, up to this many timeouts in all.
const TIMEOUTS_BEFORE_FIRST_CARD: u32 = 24;
const LAUNCH_ENDS: Step = Step::End { plays_on: false };

pub struct Live<'a> {
    terms: &'a Terms<'a>,
    terminal: Terminal,
    /// Runs until the next prompt.
    timer: Timer,
    /// Runs until the first prompt.
    opening: Option<Timer>,
    /// The bytes of the terminal's text at which the round begins, and up to which it is followed.
    round_start: usize,
    followed: usize,
    /// Each way to explain the round so far.
    pub ways: Vec<Dialogue>,
    pub turns: Vec<Turn>,
    pub remarks: Remarks,
    /// What came before the game, as far as the judge can tell.
    skipped: String,
    /// How many spaces the entry puts at the end of a move's prompt, and of the other prompt.
    pub usual_spaces: [Option<usize>; 2],
}

impl<'a> Live<'a> {
    pub fn new(terms: &'a Terms, terminal: Terminal) -> Self {
        let timer = Timer::new(terms.timeout);
        let opening = Some(Timer::new(terms.timeout * TIMEOUTS_BEFORE_FIRST_CARD));
        let (round_start, followed, ways, turns, remarks, skipped, usual_spaces) =
            Default::default();
        Self {
            terms,
            terminal,
            timer,
            opening,
            round_start,
            followed,
            ways,
            turns,
            remarks,
            skipped,
            usual_spaces,
        }
    }

    /// The last round as the terminal showed it, up to any fault and a little past it.
    pub fn shown(&self) -> &str {
        self.terminal.shown().get(self.round_start..self.followed).unwrap_or_default()
    }

    /// Plays one round. With an `ending` it is the last.
    pub fn play(
        &mut self,
        number: u64,
        ending: Option<Ending>,
        choose: impl FnMut(&Round, Decision) -> Action,
    ) -> Result<(), Halt> {
        self.followed = self.terminal.forget_before(self.followed);
        (self.round_start, self.turns) = (self.followed, Vec::new());
        self.ways = vec![Dialogue::new(self.terms.game, number)];
        let Err(setback) = self.follow_round(ending, choose) else { return Ok(()) };

        let game = self.terms.game;
        let mut failure = diagnose(&mut self.terminal, setback, game.wording.ends_by_error)?;
        let miss = Follower::new(game, self.unread(), self.terms.strictness).miss(&self.ways);
        if failure.reason.is_empty() {
            failure.reason = miss.fault.to_string();
        }
        failure.is_excusable |= failure.verdict == Verdict::WrongOutput && self.is_excusable();
        let skipped = if self.opening.is_some() { &self.skipped } else { "" };
        self.turns.push(Turn { text: [skipped, self.unread()].concat(), reply: None });
        let start = std::mem::replace(&mut self.followed, self.terminal.shown().len());
        let difference = Difference::new(game, &miss, self.shown(), start - self.round_start);
        let (turns, awaited) = (self.turns.clone(), miss.fit.dialogue.step());
        let status = self.terminal.process.exit_status(&mut Timer::new(SETTLING))?;
        failure.round = Some(FailedRound { difference, turns, awaited, status });
        Err(failure.into())
    }

    fn follow_round(
        &mut self,
        ending: Option<Ending>,
        mut choose: impl FnMut(&Round, Decision) -> Action,
    ) -> Result<(), Setback> {
        let game = self.terms.game;
        loop {
            let fits = self.wait_for_a_halt()?;
            let (Fit { at, dialogue, .. }, is_pause) =
                (&fits[0], game.wording.rounds == Rounds::Pause);
            let reply = match (dialogue.step(), ending) {
                (Step::Reply(Question::Move(_)), Some(Ending::EndOfInputAtMove))
                | (Step::Reply(Question::Again), Some(Ending::EndOfInputAfterRound)) => {
                    ending::at_end_of_input(
                        &mut self.terminal,
                        &mut Timer::new(self.terms.timeout),
                    )?;
                    None
                }
                (Step::Reply(Question::Move(decision)), _) => {
                    Some(Reply::Move(choose(&dialogue.round, decision)))
                }
                (Step::Reply(_), None) => Some(Reply::Yes),
                (Step::Reply(_), Some(_)) if !is_pause => Some(Reply::No),
                _ => None,
            };
            let text = &self.unread()[..if reply.is_some() { self.unread().len() } else { *at }];
            self.turns.push(Turn { text: text.to_owned(), reply });
            self.followed += at;
            self.ways = fits.into_iter().map(|fit| fit.dialogue).collect();
            (self.timer, self.opening) = (Timer::new(self.terms.timeout), None);
            let Some(reply) = reply else { return Ok(()) };
            self.terminal.type_line(game.wording.reply(reply));
            self.followed = self.terminal.shown().len();
            self.ways.iter_mut().for_each(|way| way.replied(game, reply));
            if reply == Reply::Yes {
                return Ok(());
            }
        }
    }

    fn unread(&self) -> &str {
        self.terminal.shown().get(self.followed..).unwrap_or_default()
    }

    /// The fits that `text` takes furthest, to the round's end or to a prompt with nothing after
    /// it. And whether more text could bring others.
    fn halts(&self, text: &str, strictness: Strictness) -> (Vec<Fit>, bool) {
        let mut follower = Follower::new(self.terms.game, text, strictness);
        let mut fits = follower.follow(&self.ways);
        fits.retain(|fit| match fit.dialogue.step() {
            Step::Reply(_) if strictness == Strictness::Strict => fit.at == text.len(),
            Step::Reply(_) => text[fit.at..].bytes().all(|byte| byte == b' '),
            _ => true,
        });
        let reach =
            |fit: &Fit| (fit.at, matches!(fit.dialogue.step(), Step::Reply(Question::Move(_))));
        let furthest = fits.iter().map(reach).max();
        fits.retain(|fit| Some(reach(fit)) == furthest);
        (fits, follower.wants_more)
    }

    fn wait_for_a_halt(&mut self) -> Result<Vec<Fit>, Setback> {
        let (is_lenient, mut is_late) = (self.terms.strictness == Strictness::Lenient, false);
        loop {
            let (fits, wants_more) = self.halts(self.unread(), self.terms.strictness);
            match fits.first().map(|fit| fit.dialogue.step()) {
                Some(LAUNCH_ENDS) => return self.wait_for_the_exit(fits),
                Some(Step::Reply(question)) if self.let_prompt_finish(question)? => continue,
                Some(_) => return Ok(fits),
                None => {}
            }
            let may_skip = is_lenient && self.opening.as_mut().is_some_and(|it| !it.is_up());
            if let Some((line, _)) =
                self.unread().split_once('\n').filter(|_| may_skip && !wants_more)
                && !self.terms.own_lines.include(line)
            {
                let line = line.to_owned();
                self.followed += line.len() + 1;
                self.skipped.extend([&line, "\n"]);
                (self.round_start, self.timer) = (self.followed, Timer::new(self.terms.timeout));
                self.remarks.before =
                    self.remarks.before.take().or(Some(line).filter(|it| !it.is_empty()));
                continue;
            }
            // A line that is wrong so far may be about to be drawn again.
            let is_wrong_so_far = !wants_more && (!may_skip || self.unread().contains('\n'));
            let heard = match is_wrong_so_far {
                _ if self.terminal.is_flooded() => return Err(Setback::OtherText),
                _ if is_late => Heard::Nothing,
                true => self.terminal.listen(&mut Timer::new(LULL))?,
                false => self.terminal.listen(&mut self.timer)?,
            };
            match heard {
                Heard::Text => is_late = self.timer.is_up(),
                _ if is_wrong_so_far => return Err(Setback::OtherText),
                Heard::Nothing => return Err(Setback::Silence(self.terms.timeout)),
                Heard::End => return Err(Setback::OutputEnded),
            }
        }
    }

    /// The text could be whole, but only the end of the launch shows that: `1` may go on as `10`.
    fn wait_for_the_exit(&mut self, mut fits: Vec<Fit>) -> Result<Vec<Fit>, Setback> {
        let (length, mut heard) = (self.unread().len(), Heard::Text);
        while heard == Heard::Text && self.unread().len() <= fits[0].at && !self.timer.is_up() {
            heard = self.terminal.listen(&mut self.timer)?;
        }
        if heard == Heard::Text {
            self.terminal.hear_out(LULL)?;
        }
        if self.unread().len() != length {
            fits = self.halts(self.unread(), self.terms.strictness).0;
        }
        let rest = self.unread()[fits.first().ok_or(Setback::OtherText)?.at..].to_owned();
        self.remarks.error =
            ending::after_last_text(self.terms, &mut self.terminal, &mut self.timer, &rest)?;
        Ok(fits)
    }

    /// Waits for the spaces that the entry puts after a prompt, which a lenient match does not need.
    /// If the reply overtook one, it would seem to start the next line. Returns whether it waited.
    fn let_prompt_finish(&mut self, question: Question) -> Result<bool> {
        let spaces =
            |it: &Terminal| it.open_line().bytes().rev().take_while(|&it| it == b' ').count();
        let kind = usize::from(question == Question::Again);
        match self.usual_spaces[kind] {
            None => drop(self.terminal.hear_out(SETTLING)?),
            Some(usual) if spaces(&self.terminal) < usual => {
                let mut timer = Timer::new(LULL);
                while spaces(&self.terminal) < usual && !timer.is_up() {
                    self.terminal.listen(&mut timer)?;
                }
            }
            Some(_) => return Ok(false),
        }
        self.usual_spaces[kind] = Some(spaces(&self.terminal));
        Ok(true)
    }

    /// Whether the text that was missed is there after all, if it is looked for leniently.
    fn is_excusable(&self) -> bool {
        let is_before_game =
            |line: &&str| self.opening.is_some() && !self.terms.own_lines.include(line.trim_end());
        let before: usize =
            self.unread().split_inclusive('\n').take_while(is_before_game).map(str::len).sum();
        let text = &self.unread()[before..];
        let fits = self.halts(text, Strictness::Lenient).0;
        fits.iter()
            .any(|fit| fit.dialogue.step() != LAUNCH_ENDS || text[fit.at..].trim().is_empty())
    }
}
