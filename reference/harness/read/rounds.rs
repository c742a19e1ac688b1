//! Cuts a launch into rounds, in the way that the rules explain best.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::HashMap;
use itertools::Itertools;
use smallvec::SmallVec;

use super::page::Page;
use super::replay::{Flaw, Play, Replayed, Way};
use super::roles::{Fact, Place, Roles};
use super::tokens::{Symbol, join, symbol};
use crate::game::{Action, Seat};
use crate::text::wording::{Reply, Rounds};

// The score is the length of a description of the text, in nats. A value with no role costs its
// price, and one that the rules explain costs nothing. These are the other costs.
/// Each round, so that no more are made than are needed.
const ROUND: f32 = 3.0;
/// A card that is shown, or a total that tells of one.
const CARD: f32 = 2.0;
/// A round with no choice in it, which is one in twenty.
const BLACKJACK: f32 = 3.0;
/// Something that a player needs, and for which no slot may have been found yet.
const MISSING: f32 = 2.5;
/// Something that a right game seldom has, such as a last card that is not shown.
const ODDITY: f32 = 4.0;
/// A seat whose facts cannot be. Its values then cost their prices too.
const FLAW: f32 = 10.0;
/// Once the roles are known, a cut that leaves a round wrong is taken only if every cut does.
pub const LAST_RESORT: f32 = 100.0;

/// A launch from some place on, under some roles.
pub struct Launch<'a> {
    pub roles: &'a Roles,
    /// `None` until it is known.
    pub rounds: Option<Rounds>,
    pub pages: &'a [Page],
    pub facts: Vec<Fact>,
    pub memory: Option<&'a Memory>,
}

/// Seats that have been replayed, by a hash of their facts. A search meets the same ones again and again.
pub type Memory = RefCell<HashMap<Symbol, Result<Rc<Replayed>, Flaw>>>;

pub struct Round<'a> {
    pub start: Place,
    /// Its last page, and the token after its last.
    pub end: Place,
    pub facts: &'a [Fact],
    pub moves: SmallVec<[Action; 8]>,
    pub is_asking: bool,
    pub player: Rc<Replayed>,
    pub dealer: Rc<Replayed>,
    pub flaw: Option<Flaw>,
    pub cost: f32,
}

impl<'a> Launch<'a> {
    pub fn new(roles: &'a Roles, rounds: Option<Rounds>, pages: &'a [Page]) -> Self {
        Self { roles, rounds, pages, facts: roles.facts(pages), memory: None }
    }

    /// The round between two places. A wait at its end asks for a move, or else about another round.
    pub fn round(&self, Range { start, end }: Range<Place>, is_exact: bool) -> Round<'_> {
        let facts = &self.facts[self.facts.partition_point(|it| it.at < start)..];
        let facts = &facts[..facts.partition_point(|it| it.at < end)];
        let is_at_a_stop = end.token == 0 && end.page > start.page;
        let last = end.page - usize::from(is_at_a_stop);
        let end = Place {
            page: last,
            token: if is_at_a_stop { self.pages[last].tokens.len() } else { end.token },
        };
        let moves = self.pages[start.page..last].iter().map(|page| match page.reply {
            Some(Reply::Move(action)) => action,
            _ => Action::Stay,
        });
        let (moves, waits): (SmallVec<_>, _) =
            (moves.collect(), is_at_a_stop && self.pages[last].waits);
        let may_ask = waits && last + 1 == self.pages.len() && moves.last() != Some(&Action::Stay);
        let may_end = !waits || self.rounds.is_none_or(Rounds::have_a_prompt);
        // A move that is typed at another prompt may bring any text, but that is no round.
        let follows_a_move =
            start.page > 0 && matches!(self.pages[start.page - 1].reply, Some(Reply::Move(_)));
        let is_junk = follows_a_move && start.token == 0 && facts.is_empty() && moves.is_empty();
        let read = |is_asking| {
            let play = Play { facts, first_page: start.page, moves: &moves, is_asking, is_exact };
            let (player, dealer, flaw, cost) = self.replay(&play);
            let cost = if is_junk && self.rounds != Some(Rounds::Endless) { 0.0 } else { cost };
            Round { start, end, facts, moves: moves.clone(), is_asking, player, dealer, flaw, cost }
        };
        match may_ask.then(|| read(true)) {
            Some(asking) if asking.flaw.is_none() || !may_end => asking,
            Some(asking) => Some(read(false))
                .filter(|over| over.flaw.is_none() || over.cost < asking.cost - ODDITY)
                .unwrap_or(asking),
            None if may_end => read(false),
            None => {
                let round = read(false);
                Round {
                    flaw: round.flaw.or(Some(Flaw::StrayWait)),
                    cost: round.cost + FLAW,
                    ..round
                }
            }
        }
    }

    fn seat(&self, play: &Play, seat: Seat) -> Result<Rc<Replayed>, Flaw> {
        let replay = || {
            if seat == Seat::Player { play.player(self.roles) } else { play.dealer(self.roles) }
                .map(Rc::new)
        };
        let Some(memory) = self.memory else { return replay() };
        let rules = (
            self.roles.rules.dealer_hits_up_to(),
            self.roles.rules.has_soft_hands(),
            self.roles.rules.first_cards(),
        );
        let start = symbol((seat, rules, self.roles.hides_draws, play.moves, play.is_asking));
        let key =
            play.facts.iter().filter(|fact| fact.seat == seat).fold(start, |key, it| {
                join(key, it.digest ^ (it.at.page - play.first_page) as u64)
            });
        memory.borrow_mut().entry(key).or_insert_with(replay).clone()
    }

    fn replay(&self, play: &Play) -> (Rc<Replayed>, Rc<Replayed>, Option<Flaw>, f32) {
        let (mut flaws, mut cost) = ([None; 3], ROUND);
        let [mut player, dealer] = [Seat::Player, Seat::Dealer].map(|seat| {
            let (replayed, own) =
                (self.seat(play, seat), play.facts.iter().filter(|fact| fact.seat == seat));
            let (flaw, price) = match &replayed {
                Err(flaw) => (Some(*flaw), FLAW + own.map(|fact| fact.price).sum::<f32>()),
                Ok(it) => {
                    let values = own.map(|fact| fact.cards.len().max(1)).sum::<usize>();
                    let cards = it.seen_of_hidden.map_or(it.ways[0].cards.len(), |seen| seen + 1);
                    // Where some draws are named and others are not, those may be no cards at all.
                    let missing =
                        if it.is_unshown || it.seen_of_hidden > Some(1) { MISSING } else { 0.0 };
                    (
                        it.is_unshown.then_some(Flaw::NotShown(seat)),
                        CARD * cards.min(values) as f32 + missing,
                    )
                }
            };
            (flaws[seat as usize], cost) = (flaw, cost + price);
            replayed.unwrap_or_default()
        });
        if !play.is_asking && play.moves.last() != Some(&Action::Stay) {
            let last_page = play.first_page + play.moves.len();
            let is_shown =
                play.facts.iter().any(|it| it.seat == Seat::Player && it.at.page == last_page);
            cost += if is_shown { 0.0 } else { ODDITY }
                + if play.moves.is_empty() { BLACKJACK } else { 0.0 };
        }
        // The dealer may draw on after a bust or a blackjack, but need not.
        let stopped = dealer.ways.first().map(|way| way.hand);
        if let Some(hand) =
            stopped.filter(|&it| self.roles.rules.dealer_hits(it) && !play.is_asking)
            && !player.ways.is_empty()
        {
            let needs_no_score = |way: &Way| way.hand.is_bust() || way.hand.is_blackjack();
            if play.is_exact {
                Rc::make_mut(&mut player).ways.retain(needs_no_score);
            }
            if !player.ways.iter().any(needs_no_score) {
                (flaws[2], cost) = (Some(Flaw::DealerStopped(hand.total())), cost + MISSING);
            }
        }
        (player, dealer, flaws.into_iter().flatten().next(), cost)
    }

    /// The rounds from `start` on, with their whole cost. A round may begin where the first did, or
    /// if `on_any_line` in a game without prompts between rounds, at the start of any line.
    pub fn cut(
        &self,
        start: Place,
        on_any_line: bool,
        cost: impl Fn(Range<Place>) -> f32,
    ) -> (Vec<Range<Place>>, f32) {
        let on_any_line = on_any_line && self.rounds == Some(Rounds::Endless);
        let mut places = vec![start, Place { page: self.pages.len(), token: 0 }];
        if self.rounds != Some(Rounds::One) {
            let mut facts = self.facts.iter().filter(|fact| fact.at >= start);
            let first = facts.next().map(|fact| fact.role);
            let is_inside = |it: &Fact| it.field > 0 || self.pages[it.at.page].fields[0].line > 0;
            places
                .extend(facts.filter(|it| Some(it.role) == first && is_inside(it)).map(|it| it.at));
            for (page, it) in self.pages.iter().enumerate().skip(start.page) {
                let lines =
                    (0..it.tokens.len()).filter(|&token| on_any_line && it.line_of(token) == token);
                places.extend(lines.chain([0]).map(|token| Place { page, token }));
            }
        }
        let places = places.into_iter().filter(|&it| it >= start).sorted().dedup().collect_vec();
        let mut best = vec![None; places.len()];
        let total = self.cheapest(&places, 0, &cost, &mut best);
        let ends = std::iter::successors(Some(0), |&from| best[from].map(|(to, _)| to));
        (
            ends.map(|index| places[index]).tuple_windows().map(|(from, to)| from..to).collect(),
            total,
        )
    }

    /// `best` keeps, for each place, where the round that begins there ends, and the cost from there on.
    fn cheapest(
        &self,
        places: &[Place],
        from: usize,
        cost: &impl Fn(Range<Place>) -> f32,
        best: &mut [Option<(usize, f32)>],
    ) -> f32 {
        if from + 1 == places.len() || best[from].is_some() {
            return best[from].map_or(0.0, |(_, cost)| cost);
        }
        // A round ends with the page after a stay, or with one that was told to play on.
        let ends_on = |(page, it): (usize, &Page)| match it.reply {
            Some(Reply::Move(Action::Stay)) => Some(page + 1),
            Some(Reply::Yes | Reply::No) => Some(page),
            _ => None,
        };
        let last = self.pages.iter().enumerate().skip(places[from].page).find_map(ends_on);
        let limit = Place { page: last.map_or(usize::MAX, |last| last + 1), token: 0 };
        let ends = (from + 1..places.len()).filter(|&to| places[to] <= limit).rev();
        let ends = ends.map(|to| (to, cost(places[from]..places[to])));
        let ends = ends.sorted_by(|(_, a), (_, b)| a.total_cmp(b)).collect_vec();
        for &(to, own) in &ends {
            if best[from].is_none_or(|(_, least)| own < least) {
                let whole = own + self.cheapest(places, to, cost, best);
                best[from] = best[from].filter(|&(_, least)| least <= whole).or(Some((to, whole)));
            }
        }
        best[from].map_or(0.0, |(_, cost)| cost)
    }

    /// The rounds from `start` on, by their facts alone.
    pub fn rounds(&self, start: Place, is_exact: bool) -> Vec<Round<'_>> {
        let read = |on_any_line| {
            let (spans, _) = self.cut(start, on_any_line, |span| {
                let round = self.round(span, false);
                round.cost + if round.flaw.is_some() { LAST_RESORT } else { 0.0 }
            });
            spans.into_iter().map(|span| self.round(span, is_exact)).collect_vec()
        };
        Some(read(false))
            .filter(|all| all.iter().all(|it| it.flaw.is_none()))
            .unwrap_or_else(|| read(true))
    }
}
