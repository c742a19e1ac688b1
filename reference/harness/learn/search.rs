//! Finds the roles and the reading under which the recorded launches cost least.
//!
//! It gives the slots their layouts one at a time, and keeps each change that lowers the cost.

use foldhash::{HashMap, HashSet};
use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::page::{Field, Page, SLOTS};
use super::roles::{Layout, Place, Ranks, Role, Roles};
use super::rounds::{FLAW, Launch, Memory};
use super::tokens::{Symbol, Value};
use crate::game::Rules;
use crate::game::Seat::{Dealer, Player};
use crate::text::wording::Rounds;

/// A slot that has more different values than this is no suggestion and no result.
const MOST_CODES: f32 = 6.0;
/// A smaller change of cost than this is none.
const SLIGHT: f32 = 0.1;
/// A change is given up once it has lost this much, or has not gained in the launches that had
/// most to gain.
const HOPELESS: f32 = 6.0 * FLAW;
const LAUNCHES_TO_GAIN: usize = 12;
/// Orders in which to try the kinds of slot. The last is for lines that differ only by their place.
const LOOSEST_FIRST: [usize; SLOTS] = [0, 1, 2, 3, 4];
const ORDERS: [[usize; SLOTS]; 2] = [LOOSEST_FIRST, [3, 4, 2, 1, 0]];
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
    memory: Memory,
}

fn price(different_values: f32) -> f32 {
    1.5 * different_values.ln()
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
                seen.entry((field.slots[1], index.min(2))).or_default().insert(value);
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
                page.prices[at] = price(seen[&(field.slots[1], index.min(2))].len() as f32);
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
            memory: Memory::default(),
        };
        search.costs = launches.iter().map(|pages| search.cost(pages)).collect();
        search
    }

    /// Climbs from no roles at all: first with the loosest slots, to see which deal and which ranks
    /// look best, and then in other orders and from the other starts for as long as much is wrong.
    pub fn from_nothing(
        launches: &'a [Vec<Page>],
        rounds: Option<Rounds>,
        readings: &'a [Rules],
    ) -> Self {
        let climbed = |(ranks, rules), order, levels: &[usize]| {
            let roles = Roles { layouts: HashMap::default(), ranks, rules, hides_draws: true };
            let mut search = Self::new(launches, rounds, readings, roles);
            search.climb(order, levels);
            search
        };
        let fields = launches.iter().flatten().map(|page| page.fields.len()).sum::<usize>();
        let deals = readings.iter().copied().unique_by(Rules::first_cards).collect_vec();
        let mut starts = Vec::new();
        for start in iproduct!([Ranks::ByValue, Ranks::InOrder], deals) {
            let search = climbed(start, 0, &[0]);
            if 50 * search.troubled().len() < fields {
                return search;
            }
            starts.push(search);
        }
        starts.sort_by(|a, b| a.total().total_cmp(&b.total()));
        let others = starts.iter().map(|it| (it.roles.ranks, it.roles.rules)).collect_vec();
        let mut best = starts.swap_remove(0);
        best.climb(0, &LOOSEST_FIRST);
        for (order, (index, &start)) in iproduct!(0..ORDERS.len(), others.iter().enumerate()) {
            if best.troubled().len() * if index == 0 { 50 } else { 4 } >= fields {
                best = std::cmp::min_by(
                    best,
                    climbed(start, 1 + order as u64, &ORDERS[order]),
                    |a, b| a.total().total_cmp(&b.total()),
                );
            }
        }
        best
    }

    fn total(&self) -> f32 {
        self.costs.iter().sum::<f32>() + FLAW * self.roles.layouts.len() as f32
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
                        let has_it = |fact: &super::roles::Fact| {
                            fact.at.page == page && fact.tokens().contains(&token)
                        };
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
        // A number that never changes could only be made a fact in order to explain a fault away.
        if self.values(fields).all_equal() {
            return vec![Layout::from_slice(&[Role::Word])];
        }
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

    fn climb(&mut self, order: u64, levels: &[usize]) {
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
        if order > 0 {
            slots.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(order));
        }
        // A closer slot is tried only when the loosest can do no more.
        let mut step = 0;
        while let Some(&level) = levels.get(step) {
            let (troubled, mut has_gained) = (self.troubled(), false);
            for ((_, slot), fields) in slots.iter().filter(|((own, _), _)| *own == level) {
                let in_trouble = fields.iter().filter(|id| troubled.contains(id)).count();
                let is_worth_it = in_trouble > 0 && (step == 0 || 2 * in_trouble >= fields.len());
                if is_worth_it && self.choose_a_layout(*slot, fields, &troubled) {
                    self.choose_a_reading();
                    has_gained = true;
                }
            }
            has_gained |= step == 0 && self.choose_a_reading();
            step = if has_gained { 0 } else { step + 1 };
        }
    }

    fn choose_a_layout(
        &mut self,
        slot: Symbol,
        fields: &[FieldId],
        troubled: &HashSet<FieldId>,
    ) -> bool {
        let launches = fields.iter().sorted_by_key(|id| !troubled.contains(id));
        let launches = launches.map(|&(launch, ..)| launch).unique().collect_vec();
        let mut has_gained = false;
        // A closer slot may not make a word of what could be a total, or it could hide a wrong one.
        let is_closer = self.field(fields[0]).slots[0] != slot;
        let could_be_a_total = |value| matches!(value, Some(Value::Number(6..=31)));
        let keeps_a_role = is_closer && self.values(fields).any(could_be_a_total);
        let mut layouts = self.layouts(fields, self.roles.layouts.get(&slot));
        layouts.retain(|layout| !keeps_a_role || !layout.contains(&Role::Word));
        for layout in layouts {
            let mut roles = self.roles.clone();
            let old = roles.layouts.insert(slot, layout.clone());
            let margin = if old.is_some() { SLIGHT } else { FLAW };
            has_gained |=
                old != Some(layout) && self.attempt(roles, &launches, margin, LAUNCHES_TO_GAIN);
        }
        has_gained
    }

    /// Climbs on from the roles in hand, and then makes them as strict as the launches allow.
    pub fn finish(mut self) -> Roles {
        self.climb(0, &LOOSEST_FIRST);
        self = Self { insists: true, ..self };
        self.costs = self.launches.iter().map(|pages| self.cost(pages)).collect();
        self.climb(0, &LOOSEST_FIRST);
        self.attempt_on_all(Roles { hides_draws: false, ..self.roles.clone() }, -FLAW);
        self.roles
    }
}
