//! Holds a launch to the exact text of a wording.

use itertools::Itertools;

use super::explain;
use super::referee::{Heard, Next, Referee, Seen};
use super::verdict::{Failure, Verdict};
use crate::harness::difference::Difference;
use crate::harness::follower::{Fit, Follower};
use crate::harness::own_lines::OwnLines;
use crate::harness::session::{Output, Stop};
use crate::text::dialogue::{Dialogue, Question, Step};
use crate::text::game::Game;
use crate::text::visible::quoted;
use crate::text::wording::{CardList, Reply, Rounds, Strictness};

/// What an entry is held to.
pub struct Terms<'a> {
    game: &'a Game,
    strictness: Strictness,
    own_lines: OwnLines,
    hides_dealers_cards: bool,
}

pub struct WordedLaunch<'a> {
    terms: &'a Terms<'a>,
    /// Each way to explain the round so far.
    ways: Vec<Dialogue>,
    /// The round up to the last reply. `None` until the launch has had one.
    shown: Option<String>,
}

impl<'a> Terms<'a> {
    pub fn new(game: &'a Game, strictness: Strictness) -> Self {
        let (own_lines, hides_dealers_cards) =
            (OwnLines::of(&game.wording), game.wording.hides_dealers_cards());
        Self { game, strictness, own_lines, hides_dealers_cards }
    }

    pub fn referee(&self) -> WordedLaunch<'_> {
        WordedLaunch { terms: self, ways: vec![Dialogue::new(self.game, 1)], shown: None }
    }

    /// The fits that `text` takes furthest, to the round's end or to a prompt with nothing after
    /// it. And whether more text could bring others.
    fn halts(&self, ways: &[Dialogue], text: &str, strictness: Strictness) -> (Vec<Fit>, bool) {
        let mut follower = Follower::new(self.game, text, strictness);
        let mut fits = follower.follow(ways);
        fits.retain(|fit| match fit.dialogue.step() {
            Step::Reply(_) if strictness == Strictness::Strict => fit.at == text.len(),
            Step::Reply(_) => text[fit.at..].bytes().all(|byte| byte == b' '),
            _ => true,
        });
        let reach =
            |fit: &Fit| (fit.at, matches!(fit.dialogue.step(), Step::Reply(Question::Move(_))));
        (fits.into_iter().max_set_by_key(reach), follower.wants_more)
    }

    /// The length of the lines at the start of `text` that are no part of the game.
    fn before_the_game(&self, ways: &[Dialogue], text: &str) -> usize {
        let mut length = 0;
        while let Some((line, _)) = text[length..].split_once('\n')
            && !self.own_lines.include(line)
            && matches!(self.halts(ways, &text[length..], Strictness::Lenient), (fits, false) if fits.is_empty())
        {
            length += line.len() + 1;
        }
        length
    }

    /// After its last text, which `rest` follows, an entry must exit with status 0 and no more text.
    /// Leniently, it may end by an error and print that. Returns a note of any error.
    fn ending(&self, stop: Stop, rest: &str) -> Result<Option<String>, Failure> {
        let wording = &self.game.wording;
        let plays_on = rest.lines().any(|line| self.own_lines.include(line));
        let (verdict, how, is_excusable) = match stop {
            Stop::Exited(status) if status.success() && rest.is_empty() => return Ok(None),
            Stop::Exited(status) if status.success() || plays_on && wording.ends_by_error => {
                (Verdict::WrongOutput, "it printed more".into(), rest.trim().is_empty())
            }
            Stop::Exited(status) => (Verdict::Crashed, status.to_string(), !plays_on),
            _ if rest.is_empty() => (Verdict::DidNotStop, "it did not exit".into(), false),
            _ => (Verdict::DidNotStop, "it printed more, and did not exit".into(), false),
        };
        let is_an_error = verdict == Verdict::Crashed;
        if is_excusable
            && (self.strictness == Strictness::Lenient || is_an_error && wording.ends_by_error)
        {
            return Ok(is_an_error.then(|| format!("it ends by an error ({how})")));
        }
        let reason = match wording.rounds {
            Rounds::Ask => format!("after {}: {how}", quoted(wording.reply(Reply::No))),
            _ => format!("after the result: {how}"),
        };
        Err(Failure { is_excusable, ..Failure::new(verdict, reason) })
    }

    fn seen(&self, ways: &[Dialogue]) -> Seen {
        let cards = |way: &Dialogue| {
            let hidden = if self.hides_dealers_cards { way.dealer.len() - 1 } else { 0 };
            CardList::from_slice(&way.played.cards[..way.played.cards.len() - hidden])
        };
        let has_played = self.hides_dealers_cards && ways.iter().all(|way| way.dealer.len() > 1);
        let dealer = &ways[0].dealer;
        Seen {
            cards: ways.iter().map(cards).unique().collect(),
            decisions: ways.iter().map(|way| way.decisions.to_vec()).collect(),
            hidden_dealer: has_played.then(|| (dealer[0], self.game.rules.hand(dealer).total())),
        }
    }

    /// `text` follows `shown` in the round. A wrong ending is `known` already.
    fn failure(
        &self,
        ways: &[Dialogue],
        shown: &str,
        text: &str,
        output: &Output,
        known: Option<Failure>,
    ) -> Box<Failure> {
        let miss = Follower::new(self.game, text, self.strictness).miss(ways);
        let round = [shown, text].concat();
        let difference = Difference::new(self.game, &miss, &round, shown.len());
        let is_right_so_far = miss.at == text.len();
        let mut failure = known.unwrap_or_else(|| match output.stop {
            Stop::Flooded | Stop::ClosedItsOutput => Failure::of_stop(output),
            stop if stop.is_an_error() && !self.game.wording.ends_by_error => {
                Failure::of_stop(output)
            }
            Stop::TimedOut if is_right_so_far && !round.is_empty() && !round.ends_with('\n') => {
                Failure::new(Verdict::WrongOutput, "it stopped in the middle of a line")
            }
            _ if is_right_so_far => Failure::of_stop(output),
            _ => Failure::new(Verdict::WrongOutput, explain::miss(self.game, &miss, &difference)),
        });
        if failure.verdict == Verdict::WrongOutput {
            let text = &text[if shown.is_empty() { self.before_the_game(ways, text) } else { 0 }..];
            let is_whole = |fit: &Fit| {
                matches!(fit.dialogue.step(), Step::Reply(_)) || text[fit.at..].trim().is_empty()
            };
            let may_go_on = output.stop == Stop::Waits
                || output.stop == Stop::TimedOut
                || self.game.wording.rounds == Rounds::One;
            failure.is_excusable |=
                may_go_on && self.halts(ways, text, Strictness::Lenient).0.iter().any(is_whole);
        }
        let mut failure = failure.in_round(difference.round, round);
        failure.round.as_mut().expect("it was just set").difference = Some(difference);
        Box::new(failure)
    }
}

impl Referee for WordedLaunch<'_> {
    /// Nothing changes where it asks for more text, as the next output holds this one.
    fn hear(&mut self, output: &Output) -> Result<Heard, Box<Failure>> {
        let (terms, mut heard, mut text) = (self.terms, Heard::default(), &output.text[..]);
        let (mut shown, mut next_round) =
            (self.shown.as_deref().unwrap_or_default(), None::<Vec<_>>);
        if self.shown.is_none() && terms.strictness == Strictness::Lenient {
            let before;
            (before, text) = text.split_at(terms.before_the_game(&self.ways, text));
            heard.note = before
                .lines()
                .find(|it| !it.is_empty())
                .map(|it| format!("before the game it prints {}", quoted(it)));
        }
        let is_leaving = self.ways[0].played.replies.last() == Some(&Reply::No);
        loop {
            let from = next_round.as_deref().unwrap_or(&self.ways);
            let (fits, wants_more) = terms.halts(from, text, terms.strictness);
            let (step, rest) =
                fits.first().map(|fit| (fit.dialogue.step(), &text[fit.at..])).unzip();
            let (ways, waits) = (
                fits.into_iter().map(|fit| fit.dialogue).collect_vec(),
                output.stop == Stop::Waits,
            );
            let failure = |known| terms.failure(from, shown, text, output, known);
            match (step, rest.unwrap_or_default()) {
                (Some(Step::End { plays_on: true }), rest) => {
                    heard.rounds.push(terms.seen(&ways));
                    (shown, text) = ("", rest);
                    next_round = Some(vec![Dialogue::new(terms.game, ways[0].number + 1)]);
                    continue;
                }
                (Some(Step::End { .. }), "") if waits => {
                    return Ok(Heard { next: Next::MoreText, ..Heard::default() });
                }
                (None, _) if waits && wants_more => {
                    return Ok(Heard { next: Next::MoreText, ..Heard::default() });
                }
                (Some(Step::End { .. }), rest) => {
                    heard.note = terms
                        .ending(output.stop, rest)
                        .map_err(|it| failure(Some(it)))?
                        .or(heard.note);
                    heard.rounds.extend((!is_leaving).then(|| terms.seen(&ways)));
                }
                (Some(Step::Reply(Question::Again)), _) if waits => {
                    heard.rounds.push(terms.seen(&ways));
                    heard.next = Next::Again;
                }
                (Some(_), _) if waits => {
                    heard.next = Next::Move(ways.iter().map(|way| way.round).collect())
                }
                _ => return Err(failure(None)),
            }
            (self.shown, self.ways) = (Some([shown, text].concat()), ways);
            return Ok(heard);
        }
    }

    fn replied(&mut self, reply: Reply) {
        let game = self.terms.game;
        if reply == Reply::Yes {
            (self.ways, self.shown) =
                (vec![Dialogue::new(game, self.ways[0].number + 1)], Some(String::new()));
        } else {
            self.ways.iter_mut().for_each(|way| way.replied(game, reply));
            self.shown.get_or_insert_default().extend([game.wording.reply(reply), "\n"]);
        }
    }
}
