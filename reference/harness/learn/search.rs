//! Finds the roles and the reading under which the recorded launches cost least.
//!
//! It gives the slots their layouts one at a time, and keeps each change that lowers the cost.

use foldhash::{HashMap, HashSet};
use itertools::{Itertools, iproduct};

use crate::game::Seat::{Dealer, Player};
use crate::game::{Action, Rules};
use crate::harness::read::page::{Field, Page, SLOTS};
use crate::harness::read::roles::{Fact, Layout, Place, Ranks, Role, Roles};
use crate::harness::read::rounds::{Launch, Memory, Round};
use crate::harness::read::tokens::{Symbol, Value};
use crate::text::wording::Rounds;

/// A slot that has more different values than this is no suggestion and no result.
const MOST_CODES: f32 = 6.0;
/// How many fields one climb may replay. One that finds the right roles needs a part of this.
const MOST_STEPS: usize = 400_000;
/// The cost of giving a slot a layout at all.
const LAYOUT: f32 = 4.0;
/// A smaller change of cost than this is none.
const SLIGHT: f32 = 0.1;
/// A change is given up once it has lost this much, or has not gained in this many launches
/// although most have something to gain.
const HOPELESS: f32 = 60.0;
const LAUNCHES_TO_GAIN: usize = 16;
/// Orders in which to try the kinds of slot. The others are for a seat that is named after its
/// value, and for lines that differ only by their place.
const LOOSEST_FIRST: [usize; SLOTS] = [0, 1, 2, 3, 4];
const ORDERS: [[usize; SLOTS]; 3] = [LOOSEST_FIRST, [1, 0, 2, 3, 4], [3, 4, 2, 1, 0]];
#[rustfmt::skip]
const ROLES: [Role; 10] = [
    Role::Total(Player), Role::Total(Dealer), Role::Card(Player), Role::Card(Dealer), Role::Upcard,
    Role::Hand(Player), Role::Hand(Dealer), Role::Draws(Player), Role::Draws(Dealer), Role::Word,
];

/// A launch, a page of it, and a field of that.
type FieldId = (usize, usize, usize);

pub struct Search<'a> {
    launches: &'a [Vec<Page>],
    rounds: Option<Rounds>,
    /// The narrowest first: a dealer who stays on 18 could also pass for one who stays on 17.
    readings: &'a [Rules],
    pub roles: Roles,
    costs: Vec<f32>,
    /// Whether a number with many values must have a role, even one that it often fails.
    insists: bool,
    /// Whether a closer slot must mend most of its rounds, and not just move a flaw to the other seat.
    must_mend: bool,
    steps_left: usize,
    memory: Memory,
}

/// A lower number may well be a suggestion or a result.
fn could_be_a_total(value: Option<Value>) -> bool {
    matches!(value, Some(Value::Number(6..=31)))
}

fn price(different_values: f32) -> f32 {
    (2.5 * different_values.ln() - 1.0).max(0.0)
}

/// A value costs more, the more others stand in its place. A count of rounds or of wins is free.
pub fn set_prices(launches: &mut [Vec<Page>]) {
    let (mut seen, mut no_counters) = (HashMap::<_, HashSet<_>>::default(), HashSet::default());
    for launch in launches.iter() {
        let mut last = HashMap::default();
        for (number, page) in launch.iter().enumerate() {
            for (field, (index, &at)) in
                page.fields.iter().flat_map(|it| iproduct!([it], it.values.iter().enumerate()))
            {
                let (column, value) = ((field.slots[0], index), page.tokens[at].value);
                for slot in &field.slots[..2] {
                    seen.entry((*slot, index.min(2))).or_default().insert(value);
                }
                let Some(Value::Number(count)) = value.filter(|_| !no_counters.contains(&column))
                else {
                    no_counters.insert(column);
                    continue;
                };
                if last.insert(column, count) > Some(count) || count as usize > number + 3 {
                    no_counters.insert(column);
                }
            }
        }
    }
    for page in launches.iter_mut().flatten() {
        page.prices = vec![0.0; page.tokens.len()];
        for field in &page.fields {
            let priced = field.values.iter().enumerate();
            for (index, &at) in
                priced.filter(|(index, _)| no_counters.contains(&(field.slots[0], *index)))
            {
                let slot = field.slots[usize::from(!could_be_a_total(page.tokens[at].value))];
                page.prices[at] = price(seen[&(slot, index.min(2))].len() as f32);
            }
        }
    }
}

impl<'a> Search<'a> {
    pub fn new(
        launches: &'a [Vec<Page>],
        rounds: Option<Rounds>,
        readings: &'a [Rules],
        roles: Roles,
    ) -> Self {
        let mut search = Self {
            launches,
            rounds,
            readings,
            roles,
            costs: Vec::new(),
            insists: false,
            must_mend: false,
            steps_left: MOST_STEPS,
            memory: Memory::default(),
        };
        search.costs = launches.iter().map(|pages| search.cost(pages)).collect();
        search
    }

    /// Climbs from no roles at all: first with the loosest slots, to see which deal, ace and ranks
    /// look best, and then in other orders and from the other starts for as long as much is wrong.
    pub fn from_nothing(
        launches: &'a [Vec<Page>],
        rounds: Option<Rounds>,
        readings: &'a [Rules],
    ) -> Self {
        let climbed = |(ranks, rules), is_reversed, levels: &[usize]| {
            let roles = Roles { layouts: HashMap::default(), ranks, rules, hides_draws: true };
            let mut search = Self::new(launches, rounds, readings, roles);
            search.climb(is_reversed, levels);
            search
        };
        let fields = launches.iter().flatten().map(|page| page.fields.len()).sum::<usize>();
        let deals = readings.iter().copied().unique_by(|it| (it.deal, it.aces));
        let deals = deals.sorted_by_key(|it| !it.has_soft_hands()).collect_vec();
        let numbers = launches.iter().flatten().flat_map(|page| {
            page.fields.iter().flat_map(|field| {
                field.values.iter().map(|&at| (field.slots[0], page.tokens[at].value))
            })
        });
        let has = |values: &[_], number| values.contains(&Some(Value::Number(number)));
        let has_ranks =
            numbers.into_group_map().values().any(|it| has(it, 12) && has(it, 13) && !has(it, 15));
        let ranks = [Ranks::ByValue].into_iter().chain(has_ranks.then_some(Ranks::InOrder));
        let mut starts = Vec::new();
        for start in iproduct!(ranks, deals) {
            let search = climbed(start, false, &[0]);
            if 50 * search.troubled().len() < fields {
                return search;
            }
            starts.push(search);
        }
        starts.sort_by(|a, b| a.total().total_cmp(&b.total()));
        let others = starts.iter().map(|it| (it.roles.ranks, it.roles.rules)).collect_vec();
        let mut best = starts.swap_remove(0);
        best.climb(false, &LOOSEST_FIRST);
        for (order, (index, &start)) in iproduct!(ORDERS, others.iter().take(2).enumerate()) {
            if index == 0 || 4 * best.troubled().len() >= fields {
                best = best.or_cheaper(climbed(start, true, &order));
            }
        }
        best
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.total() < self.total() { other } else { self }
    }

    fn total(&self) -> f32 {
        self.costs.iter().sum::<f32>() + LAYOUT * self.roles.layouts.len() as f32
    }

    fn cost(&self, pages: &[Page]) -> f32 {
        let launch =
            Launch { memory: Some(&self.memory), ..Launch::new(&self.roles, self.rounds, pages) };
        let (_, of_rounds) =
            launch.cut(Place::default(), false, |span| launch.round(span, false).cost);
        let price = |&price: &f32| {
            if self.insists && price > self::price(MOST_CODES) { 30.0 * price } else { price }
        };
        let all: f32 = pages.iter().flat_map(|page| &page.prices).map(price).sum();
        let explained =
            launch.facts.iter().flat_map(|fact| &pages[fact.at.page].prices[fact.tokens()]);
        of_rounds + all - explained.map(price).sum::<f32>()
    }

    /// The fields that are in a round with a flaw, or that have many values and no role.
    fn troubled(&self) -> HashSet<FieldId> {
        let mut troubled = HashSet::default();
        for (number, pages) in self.launches.iter().enumerate() {
            let launch = Launch {
                memory: Some(&self.memory),
                ..Launch::new(&self.roles, self.rounds, pages)
            };
            let rounds = launch.rounds(Place::default(), false);
            // Until the way to go on is known, what follows the first round may be anything.
            let last = if self.rounds.is_none() { rounds[0].end.page } else { usize::MAX };
            for round in rounds.iter().take_while(|round| round.start.page <= last) {
                for (page, it) in
                    pages.iter().enumerate().take(round.end.page + 1).skip(round.start.page)
                {
                    let is_idle = |&token: &usize| {
                        let has_it =
                            |fact: &Fact| fact.at.page == page && fact.tokens().contains(&token);
                        it.prices[token] > price(2.0) && !round.facts.iter().any(has_it)
                    };
                    let own = it.fields.iter().positions(|field| {
                        (round.start..round.end).contains(&Place { page, token: field.values[0] })
                            && (round.flaw.is_some() || field.values.iter().any(is_idle))
                    });
                    troubled.extend(own.map(|field| (number, page, field)));
                }
            }
        }
        troubled
    }

    /// Keeps `roles` if they lower the cost of `launches` by more than `margin`, and have begun to
    /// within the first `patience` of them.
    fn attempt(&mut self, roles: Roles, launches: &[usize], margin: f32, patience: usize) -> bool {
        let old = std::mem::replace(&mut self.roles, roles);
        let (mut costs, mut loss) = (Vec::new(), 0.0);
        for &launch in launches {
            let fields = self.launches[launch].iter().map(|page| page.fields.len()).sum::<usize>();
            let Some(left) = self.steps_left.checked_sub(fields) else {
                loss = HOPELESS;
                break;
            };
            self.steps_left = left;
            costs.push(self.cost(&self.launches[launch]));
            loss += costs[costs.len() - 1] - self.costs[launch];
            if loss > HOPELESS || costs.len() == patience && loss > -SLIGHT {
                break;
            }
        }
        if loss < -margin {
            launches.iter().zip(costs).for_each(|(&launch, cost)| self.costs[launch] = cost);
        } else {
            self.roles = old;
        }
        loss < -margin
    }

    fn attempt_on_all(&mut self, roles: Roles, margin: f32) -> bool {
        self.attempt(roles, &(0..self.launches.len()).collect_vec(), margin, usize::MAX)
    }

    /// A broader reading must do better than the one in hand, and a narrower one only as well.
    fn choose_a_reading(&mut self) -> bool {
        let (before, mut is_narrower) = (self.total(), true);
        let deal = self.roles.rules.deal;
        for &rules in self.readings.iter().filter(|it| it.deal == deal) {
            is_narrower &= rules != self.roles.rules;
            let margin = if is_narrower { -SLIGHT } else { SLIGHT };
            if rules != self.roles.rules
                && self.attempt_on_all(Roles { rules, ..self.roles.clone() }, margin)
            {
                is_narrower = false;
            }
        }
        self.total() < before - SLIGHT
    }

    fn field(&self, (launch, page, field): FieldId) -> &Field {
        &self.launches[launch][page].fields[field]
    }

    fn values(&self, fields: &[FieldId]) -> impl Iterator<Item = Option<Value>> {
        fields.iter().flat_map(move |&id @ (launch, page, _)| {
            self.field(id)
                .values
                .iter()
                .map(move |&at| self.launches[launch][page].tokens[at].value)
        })
    }

    /// The layouts under which most of `fields` hold cards where they should.
    fn layouts(&self, fields: &[FieldId], now: Option<&Layout>) -> Vec<Layout> {
        let page = |&(launch, page, _): &FieldId| &self.launches[launch][page];
        let longest = fields.iter().map(|id| self.field(*id).values.len()).max().unwrap_or(0);
        let mut layouts = ROLES.map(|role| Layout::from_slice(&[role])).to_vec();
        layouts.retain(|it| longest > 1 || !matches!(it[0], Role::Draws(_)));
        layouts.extend(
            iproduct!(ROLES, ROLES).filter(|_| longest > 1).map(|(a, b)| [a, b][..].into()),
        );
        for (now, role) in iproduct!(now.filter(|now| (2..longest).contains(&now.len())), ROLES) {
            layouts.extend(
                (0..=now.len()).map(|at| [&now[..at], &[role], &now[at..]].concat().into()),
            );
        }
        layouts.retain(|layout| {
            let mut facts = Vec::new();
            fields
                .iter()
                .take(20)
                .for_each(|id| self.roles.add_facts((0, page(id)), id.2, layout, &mut facts));
            let nonsense =
                facts.iter().filter(|it| it.total.map_or(it.cards.is_empty(), |it| it > 33));
            layout.iter().filter(|role| role.is_a_list()).count() < 2
                && 3 * nonsense.count() <= facts.len()
        });
        layouts
    }

    fn climb(&mut self, is_reversed: bool, levels: &[usize]) {
        let mut slots = HashMap::<(usize, Symbol), Vec<FieldId>>::default();
        for (launch, pages) in self.launches.iter().enumerate() {
            for (page, it) in pages.iter().enumerate() {
                for (field, (level, &slot)) in it
                    .fields
                    .iter()
                    .enumerate()
                    .flat_map(|(index, it)| iproduct!([index], it.slots.iter().enumerate()))
                {
                    slots.entry((level, slot)).or_default().push((launch, page, field));
                }
            }
        }
        let by_use = |(slot, fields): &(_, Vec<_>)| (std::cmp::Reverse(fields.len()), *slot);
        let mut slots = slots.into_iter().sorted_by_key(by_use).collect_vec();
        if is_reversed {
            slots.reverse();
        }
        // A closer slot is tried only when the loosest can do no more.
        let mut step = 0;
        while let Some(&level) = levels.get(step) {
            let (troubled, mut has_gained) = (self.troubled(), false);
            for ((_, slot), fields) in slots.iter().filter(|((own, _), _)| *own == level) {
                let in_trouble = fields.iter().filter(|id| troubled.contains(id)).count();
                let is_most = 2 * in_trouble >= fields.len();
                let patience = if is_most { LAUNCHES_TO_GAIN } else { usize::MAX };
                if (is_most || step == 0 && in_trouble > 0)
                    && self.choose_a_layout(*slot, fields, patience)
                {
                    self.choose_a_reading();
                    has_gained = true;
                }
            }
            has_gained |= step == 0 && self.choose_a_reading();
            // The other deal is tried last, since part of the roles can fit it by chance.
            if !has_gained && step + 1 == SLOTS {
                for &rules in self.readings {
                    has_gained |=
                        self.attempt_on_all(Roles { rules, ..self.roles.clone() }, LAYOUT);
                }
            }
            step = if has_gained { 0 } else { step + 1 };
        }
    }

    fn choose_a_layout(&mut self, slot: Symbol, fields: &[FieldId], patience: usize) -> bool {
        let launches = fields.iter().map(|&(launch, ..)| launch).dedup().collect_vec();
        let (mut has_gained, before) = (false, (self.roles.clone(), self.costs.clone()));
        // A closer slot may not make a word of what could be a total, or it could hide a wrong one.
        let first = self.field(fields[0]);
        let is_closer = first.slots[0] != slot && !self.roles.layout(first).is_empty();
        let keeps_a_role = is_closer && self.values(fields).any(could_be_a_total);
        let mut layouts = self.layouts(fields, self.roles.layouts.get(&slot));
        // A number that never changes could only be made a fact in order to explain a fault away.
        // But a remark such as `21!` may stand where a total usually does.
        let is_constant = self.values(fields).all_equal();
        let only = [if keeps_a_role { Role::Total(Player) } else { Role::Word }];
        layouts.retain(|it| {
            if is_constant { it[..] == only } else { !keeps_a_role || !it.contains(&Role::Word) }
        });
        // A number that is often wrong has the role that it has in other lines, if it has one there.
        if self.insists {
            let given = fields.iter().map(|&id| self.roles.layout(self.field(id)));
            let given = given.filter(|it| !it.is_empty());
            let uses = |layout: &&[Role]| given.clone().filter(|it| it == layout).count();
            if let Some(usual) = given.clone().unique().max_by_key(uses) {
                layouts = vec![usual.into()];
            }
        }
        for layout in layouts {
            let mut roles = self.roles.clone();
            let old = roles.layouts.insert(slot, layout.clone());
            let margin = if old.is_some() { SLIGHT } else { LAYOUT };
            has_gained |= old != Some(layout) && self.attempt(roles, &launches, margin, patience);
        }
        if has_gained && is_closer && self.must_mend {
            let troubled = self.troubled();
            if 4 * fields.iter().filter(|id| troubled.contains(id)).count() > fields.len() {
                (has_gained, (self.roles, self.costs)) = (false, before);
            }
        }
        has_gained
    }

    /// A dealer whose every card is shown, or its total, may not have a wrong total put down to
    /// cards that were not.
    fn with_draws_decided(self) -> Self {
        let strict = Roles { hides_draws: false, ..self.roles.clone() };
        let [strictly, now] = [&strict, &self.roles].map(|roles| {
            let is_right_after_a_stay =
                |it: &Round| it.flaw.is_none() && it.moves.last() == Some(&Action::Stay);
            let launches = self.launches.iter().map(|pages| Launch::new(roles, self.rounds, pages));
            launches
                .map(|it| {
                    it.rounds(Place::default(), false)
                        .into_iter()
                        .filter(is_right_after_a_stay)
                        .count()
                })
                .sum::<usize>()
        });
        let roles = if 4 * strictly >= 3 * now { strict } else { self.roles };
        Self::new(self.launches, self.rounds, self.readings, roles)
    }

    /// Climbs on from the roles in hand, and then gives a role to each number that must have one.
    pub fn finish(self) -> Roles {
        let Self { launches, rounds, readings, .. } = self;
        let settled = |roles| {
            let mut search = Self::new(launches, rounds, readings, roles).with_draws_decided();
            search.must_mend = true;
            search.climb(false, &LOOSEST_FIRST);
            search
        };
        let mut best = settled(self.roles);
        // Before a flaw is blamed on the entry, a climb from the start must find nothing better.
        if !best.troubled().is_empty() {
            let some = &launches[..launches.len() / 3];
            best = best.or_cheaper(settled(Self::from_nothing(some, rounds, readings).roles));
        }
        best = Self { insists: true, steps_left: MOST_STEPS, ..best };
        best.costs = launches.iter().map(|pages| best.cost(pages)).collect();
        best.climb(false, &[0]);
        best.roles
    }
}
