//! Holds a launch to what was learnt: its facts to the rules, and its words to the facts.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Mutex;

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::legend::{Legend, Meaning, Passage};
use super::meaning::{self, Claim, Says};
use super::page::{Notation, Page, Recording};
use super::replay::{Flaw, Way, name};
use super::roles::{Fact, Place, Roles};
use super::rounds::{LAST_RESORT, Launch, Round};
use super::tokens::{Symbol, Value};
use crate::game::{self, Action, Card, Decision, Hand, Rules};
use crate::harness::judge::{Failure, Heard, Next, Referee, Seen, Verdict, explain, replay};
use crate::harness::session::{Output, Stop};
use crate::text::game::Game;
use crate::text::visible::quoted;
use crate::text::wording::{CardList, Reply, Rounds};

const UNACCOUNTED: &str = "it cannot account for the";

/// A slot, and a place in its list of values.
pub type Column = (Symbol, usize);

/// All that was learnt. Judging does not change it.
pub struct Reader {
    /// It has the reading, the table and the replies, but the sample's texts.
    pub game: Game,
    pub notation: Notation,
    pub roles: Roles,
    pub suggestions: Legend,
    pub results: Legend,
    /// Whether rounds often show one result and then another.
    pub revises_results: bool,
    /// Whether most choices show a result, as a line of state does.
    pub has_early_results: bool,
    /// The slots that were recorded.
    pub slots: HashSet<Symbol>,
    /// Where a number is a suggestion or a result.
    pub codes: HashSet<Column>,
    /// Claims that come at choices too, and so count only in a round's last lines.
    pub early_claims: HashSet<Claim>,
    /// Claims that come after nearly every round, as a banner's would.
    pub idle_claims: HashSet<Claim>,
    /// The first number seen in each other place, which must stay the same unless it counts.
    pub constants: Mutex<HashMap<Column, Value>>,
}

pub struct ReadLaunch<'a> {
    reader: &'a Reader,
    /// From the page on which the round in hand begins.
    pages: Vec<Page>,
    start: Place,
    last_reply: Option<Reply>,
    finished: u64,
    /// The last value of each number that may be a counter, with the round that showed it.
    counters: HashMap<Column, (u32, u64)>,
}

/// The verdict that a round calls for, and why.
type Problem = (Verdict, String);

fn doubt(reason: impl ToString) -> Problem {
    (Verdict::CannotFollow, reason.to_string())
}

pub fn meaning_of(action: Action) -> Meaning {
    if action == Action::Hit { 1 } else { -1 }
}

impl<'a> Round<'a> {
    /// What one of its pages holds of it.
    pub fn passage(&self, pages: &'a [Page], page: usize, is_wide: bool) -> Passage<'a> {
        let facts = &self.facts[self.facts.partition_point(|it| it.at.page < page)..];
        let facts = &facts[..facts.partition_point(|it| it.at.page == page)];
        let it = &pages[page];
        let start = if page == self.start.page { it.line_of(self.start.token) } else { 0 };
        let end = if page == self.end.page { self.end.token } else { it.tokens.len() };
        // An opening's suggestion may stand above its first fact, where the last round seems to go on.
        let is_a_choice = page < self.end.page || self.is_asking;
        Passage::new(it, if is_wide && is_a_choice { 0 } else { start }..end, facts, is_wide)
    }

    /// The page of each choice, with the decision there if the player holds `way`.
    pub fn choices(&self, rules: Rules, way: &Way) -> impl Iterator<Item = (usize, Decision)> {
        let upcard = self.dealer.ways.first().and_then(|way| way.cards.first().copied());
        (0..self.moves.len() + usize::from(self.is_asking)).filter_map(move |index| {
            let hand = rules.hand(&way.cards[..index + usize::from(rules.first_cards())]);
            Some((
                self.start.page + index,
                Decision { hand, upcard: upcard?, moves: rules.moves(hand) },
            ))
        })
    }

    pub fn dealers_hand(&self) -> Hand {
        self.dealer.ways.first().map_or(Hand::EMPTY, |way| way.hand)
    }

    /// As a terminal showed it.
    pub fn text(&self, pages: &[Page], game: &Game) -> String {
        let page = |page: usize| {
            let (it, mut tokens) = (&pages[page], self.passage(pages, page, true).tokens);
            tokens.start = if page == self.start.page { it.line_of(self.start.token) } else { 0 };
            if tokens.end < it.tokens.len() && it.line_of(tokens.end) > tokens.start {
                tokens.end = it.line_of(tokens.end);
            }
            let typed = it.reply.filter(|_| page < self.end.page).map(|it| game.wording.reply(it));
            it.text_of(tokens).to_owned() + &typed.map_or(String::new(), |it| format!("{it}\n"))
        };
        (self.start.page..=self.end.page).map(page).collect()
    }
}

impl Reader {
    pub fn referee(&self) -> ReadLaunch<'_> {
        let (pages, start, last_reply, finished, counters) = Default::default();
        ReadLaunch { reader: self, pages, start, last_reply, finished, counters }
    }

    /// What is most worth reporting of the recorded launches. A number that is not accounted for
    /// comes before a fault, since it may be the very thing that would explain it.
    pub fn first_problem(&self, recordings: &[Recording]) -> Option<Box<Failure>> {
        let problems = recordings.iter().filter_map(|it| replay(&mut self.referee(), it).err());
        problems.min_by_key(|it| match it.verdict {
            Verdict::Crashed => 0,
            Verdict::CannotFollow if it.reason.starts_with(UNACCOUNTED) => 1,
            Verdict::CannotFollow => 3,
            _ => 2,
        })
    }

    /// Leaves the player only the ways that agree with the round's words.
    fn examine(&self, pages: &[Page], round: &mut Round) -> Result<(), Problem> {
        match round.flaw {
            Some(flaw @ (Flaw::NotShown(_) | Flaw::OutOfOrder(_) | Flaw::OddTotal(_))) => {
                return Err(doubt(flaw));
            }
            Some(flaw) => return Err((Verdict::WrongOutput, format!("{flaw}."))),
            None => {}
        }
        let (rules, mut ways) = (self.game.rules, round.player.ways.clone());
        for (index, (page, decision)) in round.choices(rules, &ways[0].clone()).enumerate() {
            let passage = round.passage(pages, page, self.suggestions.is_wide);
            let clue = self.suggestions.read(&passage);
            let clue = clue.map_err(|has_clues| {
                let ending = round.passage(pages, page, self.results.is_wide);
                let lines = ending.page.text_of(ending.tokens.clone()).lines();
                let mut claims = lines.flat_map(meaning::claims);
                let is_over = self.results.read(&ending).is_ok()
                    || claims.any(|it| it.is_sure && !self.early_claims.contains(&it));
                if is_over && !has_clues {
                    (Verdict::WrongOutput, format!("{}.", Flaw::NoPrompt(decision.hand.total())))
                } else {
                    doubt("it cannot tell which move is suggested")
                }
            })?;
            let at_choice =
                |way: &Way| round.choices(rules, way).nth(index).map_or(decision, |(_, it)| it);
            let decision = at_choice(&ways[0]);
            ways.retain(|way| meaning_of(self.game.table.suggest(at_choice(way))) == clue.meaning);
            let reason = || explain::suggestion(&self.game, decision, &clue.text);
            ways.first().ok_or_else(|| (Verdict::WrongOutput, reason()))?;
        }
        if !round.is_asking {
            self.read_result(pages, round, &mut ways)?;
        }
        Rc::make_mut(&mut round.player).ways = ways;
        Ok(())
    }

    fn read_result(
        &self,
        pages: &[Page],
        round: &Round,
        ways: &mut Vec<Way>,
    ) -> Result<(), Problem> {
        let (dealer, rules) = (round.dealers_hand(), self.game.rules);
        let mut keep = |says: Says, text: &str, verdict| {
            let hand = ways[0].hand;
            ways.retain(|way| says.is_so(rules, way.hand, dealer));
            ways.first()
                .map(drop)
                .ok_or_else(|| (verdict, explain::result(rules, hand, dealer, text)))
        };
        let [last, all] =
            [false, true].map(|is_wide| round.passage(pages, round.end.page, is_wide));
        let said = |tokens: Range<usize>, idle: Option<&HashSet<Claim>>| {
            let lines = all.page.text_of(tokens).lines();
            let claims = lines
                .flat_map(|line| meaning::claims(line).into_iter().map(|it| (it, line.trim())));
            let is_idle = |claim: &Claim| {
                self.idle_claims.contains(claim) || idle.is_some_and(|it| it.contains(claim))
            };
            claims.filter(|(claim, _)| !is_idle(claim)).collect_vec()
        };
        let early = said(all.tokens.start..last.tokens.start, Some(&self.early_claims));
        let claims = early.into_iter().chain(said(last.tokens.clone(), None));
        let (sure, unsure): (Vec<_>, Vec<_>) = claims.partition(|(claim, _)| claim.is_sure);
        for (claim, line) in &sure {
            keep(claim.says, line, Verdict::WrongOutput)?;
        }
        match self.results.read(if self.results.is_wide { &all } else { &last }) {
            Ok(clue) => keep(Says::Result(clue.meaning), &clue.text, Verdict::WrongOutput)?,
            Err(false) if !sure.is_empty() => {}
            Err(_) => return Err(doubt("it cannot read the round's result")),
        }
        // A last line such as `21, well played` must not hide a plain result above it. But a line of
        // state does replace the one before it.
        if !(self.has_early_results && all.ends_in_two_lines_alike()) {
            match self.results.read(&all) {
                Ok(clue) => keep(Says::Result(clue.meaning), &clue.text, Verdict::CannotFollow)?,
                Err(true) if !self.revises_results => {
                    return Err(doubt("the round has two results"));
                }
                Err(_) => {}
            }
        }
        unsure.iter().try_for_each(|(claim, line)| keep(claim.says, line, Verdict::CannotFollow))
    }

    /// A value must be the seat's that stands before it.
    fn check_labels(pages: &[Page], facts: &[Fact]) -> Result<(), Problem> {
        for fact in facts {
            let page = &pages[fact.at.page];
            let before = page.text_of(page.fields[fact.field].line..fact.at.token);
            if before.len() < 30 && meaning::label(before).is_some_and(|seat| seat != fact.seat) {
                let reason = format!(
                    "It printed {} before a value for {}.",
                    quoted(before.trim()),
                    name(fact.seat)
                );
                return Err((Verdict::WrongOutput, reason));
            }
        }
        Ok(())
    }

    fn seen(&self, round: &Round) -> Seen {
        let (rules, hidden) = (self.game.rules, round.dealer.seen_of_hidden);
        let dealers =
            round.dealer.ways.iter().map(|way| &way.cards[..hidden.unwrap_or(way.cards.len())]);
        let both = |(dealer, player): (&[Card], &Way)| {
            let (upcard, draws) = dealer.split_at(dealer.len().min(1));
            upcard.iter().chain(&player.cards).chain(draws).copied().collect::<CardList>()
        };
        let ways = &round.player.ways;
        let choices = ways.iter().map(|way| round.choices(rules, way).map(|(_, it)| it).collect());
        let is_scored = ways.iter().all(|way| !way.hand.is_bust() && !way.hand.is_blackjack());
        Seen {
            cards: dealers.dedup().cartesian_product(ways).map(both).collect(),
            decisions: choices.collect(),
            hidden_dealer: (hidden == Some(1) && is_scored)
                .then(|| (round.dealer.ways[0].cards[0], round.dealers_hand().total())),
        }
    }
}

impl ReadLaunch<'_> {
    /// A number that is no fact and no code must be a constant, or go up by at most one a round.
    fn account(
        &self,
        round: &Round,
        number: u64,
        counters: &mut HashMap<Column, (u32, u64)>,
    ) -> Result<(), Problem> {
        // What comes before a launch's first fact, such as a warning, is no part of the game.
        let start = round.facts.first().filter(|_| number == 1).map_or(round.start, |fact| fact.at);
        for (page, it) in self.pages.iter().enumerate().take(round.end.page + 1).skip(start.page) {
            for (field, (index, &token)) in it
                .fields
                .iter()
                .flat_map(|it| std::iter::repeat(it).zip(it.values.iter().enumerate()))
            {
                let is_a_fact = round
                    .facts
                    .iter()
                    .any(|fact| fact.at.page == page && fact.tokens().contains(&token));
                let (column, is_own) =
                    ((field.slots[0], index), (start..round.end).contains(&Place { page, token }));
                let Some(value) = it.tokens[token]
                    .value
                    .filter(|_| is_own && !is_a_fact && !self.reader.codes.contains(&column))
                else {
                    continue;
                };
                if let Value::Number(count) = value {
                    let (last, when) = counters.insert(column, (count, number)).unwrap_or((0, 0));
                    if count <= 1 || count >= last && u64::from(count - last) <= number - when + 1 {
                        continue;
                    }
                }
                let mut constants = self.reader.constants.lock().expect("no launch panics");
                if *constants.entry((field.slots[1], index)).or_insert(value) != value {
                    let line =
                        it.text_of(field.line..it.tokens.len()).lines().next().unwrap_or_default();
                    let (value, line) = (it.text_of(token..token + 1).trim(), quoted(line));
                    return Err(doubt(format!("{UNACCOUNTED} {value} in {line}")));
                }
            }
        }
        Ok(())
    }

    fn read<'a>(&self, launch: &'a Launch) -> Vec<(Round<'a>, Result<(), Problem>)> {
        let examined = |span| {
            let mut round = launch.round(span, true);
            let problem = self.reader.examine(&self.pages, &mut round);
            (round, problem)
        };
        let whole = examined(self.start..Place { page: self.pages.len(), token: 0 });
        let mut rounds = vec![whole];
        for on_any_line in [false, true] {
            if rounds.iter().any(|(_, problem)| problem.is_err()) {
                let cost = |span| match examined(span) {
                    (round, Ok(())) => round.cost,
                    (round, Err((Verdict::WrongOutput, _))) if round.flaw.is_none() => {
                        round.cost + LAST_RESORT
                    }
                    (round, Err(_)) => round.cost + 1.5 * LAST_RESORT,
                };
                rounds =
                    launch.cut(self.start, on_any_line, cost).0.into_iter().map(examined).collect();
            }
        }
        rounds
    }

    fn failure(
        &self,
        round: &Round,
        number: u64,
        (verdict, reason): Problem,
        output: &Output,
    ) -> Box<Failure> {
        let Reader { game, slots, .. } = self.reader;
        let mut fields =
            self.pages[round.start.page..=round.end.page].iter().flat_map(|page| &page.fields);
        let is_cut_short = matches!(round.flaw, Some(Flaw::NoPrompt(_) | Flaw::DealerStopped(_)));
        // An entry that always ends by an error has crashed only if it leaves the round unfinished.
        let has_crashed = !game.wording.ends_by_error
            || is_cut_short
            || verdict == Verdict::CannotFollow && output.text.trim().is_empty();
        let failure = if output.stop.is_an_error() && has_crashed {
            Failure::of_stop(output)
        } else if round.flaw.is_some() && fields.any(|field| !slots.contains(&field.slots[0])) {
            Failure::new(Verdict::CannotFollow, "it has a value in a line of a new form")
        } else {
            Failure::new(verdict, reason)
        };
        Box::new(failure.in_round(number, round.text(&self.pages, game) + &output.error))
    }
}

impl Referee for ReadLaunch<'_> {
    fn hear(&mut self, output: &Output) -> Result<Heard, Box<Failure>> {
        let Reader { game, notation, roles, .. } = self.reader;
        if self.last_reply == Some(Reply::No) {
            return Ok(Heard::default());
        }
        self.pages.push(notation.page(output, self.last_reply));
        let launch = Launch::new(roles, Some(game.wording.rounds), &self.pages);
        let (mut heard, mut start) = (Heard::default(), None);
        let (rounds, mut counters) = (self.read(&launch), std::mem::take(&mut self.counters));
        let may_stop = output.stop == Stop::Waits
            || matches!(output.stop, Stop::Exited(_)) && game.wording.rounds == Rounds::One;
        let last = self.finished + rounds.len() as u64;
        for ((round, problem), number) in rounds.into_iter().zip(self.finished + 1..) {
            let checked = match output.stop {
                Stop::Exited(_) if !may_stop && number == last => {
                    problem.and(Err(doubt("it ended unasked, after some rounds")))
                }
                _ if !may_stop && number == last => {
                    let text = round.text(&self.pages, game)
                        + if output.stop == Stop::Flooded { &output.text } else { "" };
                    return Err(Box::new(Failure::of_stop(output).in_round(number, text)));
                }
                _ if round.is_asking => problem,
                _ => self
                    .account(&round, number, &mut counters)
                    .and(problem)
                    .and_then(|()| Reader::check_labels(&self.pages, round.facts)),
            };
            checked.map_err(|problem| self.failure(&round, number, problem, output))?;
            if round.is_asking {
                let upcard = round.dealer.ways[0].cards[0];
                heard.next = Next::Move(
                    round
                        .player
                        .ways
                        .iter()
                        .map(|way| in_play(game.rules, &way.cards, upcard))
                        .collect(),
                );
                start = Some(round.start);
            } else {
                heard.rounds.push(self.reader.seen(&round));
                heard.next = if output.stop == Stop::Waits { Next::Again } else { Next::End };
            }
        }
        self.pages.drain(..start.map_or(self.pages.len(), |start| start.page));
        (self.start, self.counters) = (Place { page: 0, ..start.unwrap_or_default() }, counters);
        self.finished += heard.rounds.len() as u64;
        Ok(heard)
    }

    fn replied(&mut self, reply: Reply) {
        self.last_reply = Some(reply);
        self.pages.last_mut().into_iter().for_each(|page| page.reply = Some(reply));
    }
}

/// The round in which the player has come to hold `cards`.
fn in_play(rules: Rules, cards: &[Card], upcard: Card) -> game::Round {
    let opening = game::Round::new(rules).dealt(cards[0]).dealt(upcard);
    cards[1..].iter().fold(opening, |round, &card| match round.need() {
        game::Need::Decision(_) => round.decided(Action::Hit).dealt(card),
        _ => round.dealt(card),
    })
}
