//! Replays one seat's facts through the rules, trying each card that is not shown.

use itertools::Itertools;

use super::roles::{Fact, Role, Roles};
use crate::game::{Action, Card, Hand, Rules, Seat};
use crate::text::wording::CardList;

/// Why a round's facts cannot all be so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("It printed a number that is no card where a card for {} should be", name(*.0))]
    NoCard(Seat),
    #[error("It printed {shown} as the total for {}, {}", name(*.seat),
        .due.map_or("which no card could give".into(), |due| format!("but the cards come to {due}")))]
    WrongTotal { seat: Seat, shown: u8, due: Option<u8> },
    #[error("The cards that it printed for {} are not those that were dealt", name(*.0))]
    WrongCards(Seat),
    #[error("You had {0}, which leaves no choice, but it waited for a move")]
    NoChoice(u8),
    #[error("You had {0}, but it did not wait for your move")]
    NoPrompt(u8),
    #[error("It waited for a reply when the round should have ended")]
    StrayWait,
    #[error("The dealer stopped on {0}, and must draw")]
    DealerStopped(u8),
    #[error("The dealer drew on {0}, and must stay")]
    DealerDrewOn(u8),
    // The rest may be a way of showing things that the reader does not know.
    #[error("it cannot find the cards or the total for {}", name(*.0))]
    NotShown(Seat),
    #[error("the cards for {} are not listed in the order that they were dealt", name(*.0))]
    OutOfOrder(Seat),
    #[error("the total for {} seems to be below 4, or to have a soft ace as 1", name(*.0))]
    OddTotal(Seat),
}

pub fn name(seat: Seat) -> &'static str {
    if seat == Seat::Player { "you" } else { "the dealer" }
}

/// Cards that a seat could hold.
#[derive(Clone)]
pub struct Way {
    pub cards: CardList,
    pub hand: Hand,
}

#[derive(Clone, Default)]
pub struct Replayed {
    pub ways: Vec<Way>,
    /// Whether a choice was asked for without showing enough of this seat.
    pub is_unshown: bool,
    /// How many of the dealer's cards were seen, if others were then drawn unseen.
    pub seen_of_hidden: Option<usize>,
}

/// The part of a round that has been played.
pub struct Play<'a> {
    pub facts: &'a [Fact],
    pub first_page: usize,
    /// The reply to each page but the last.
    pub moves: &'a [Action],
    /// Whether the last page asks for a move.
    pub is_asking: bool,
    /// Whether every way is wanted, and not just one for each total.
    pub is_exact: bool,
}

impl Way {
    fn empty() -> Self {
        Self { cards: CardList::new(), hand: Hand::EMPTY }
    }

    fn with(&self, rules: &Rules, card: Card) -> Self {
        let mut way =
            Self { cards: CardList::from_slice(&self.cards), hand: rules.add(self.hand, card) };
        way.cards.push(card);
        way
    }
}

/// Each way with each of `cards` that makes a `wanted` hand. Unless `is_exact`, equal hands are kept once.
fn dealt(
    rules: &Rules,
    ways: &[Way],
    cards: &[Card],
    is_exact: bool,
    wanted: impl Fn(Hand) -> bool,
) -> Vec<Way> {
    let (mut next, mut seen) = (Vec::new(), 0_u128);
    for (way, &card) in ways.iter().flat_map(|way| cards.iter().map(move |card| (way, card))) {
        let hand = rules.add(way.hand, card);
        let bit = 1 << (2 * hand.total().min(63) + u8::from(hand.is_soft()));
        if (is_exact || seen & bit == 0) && wanted(hand) {
            seen |= bit;
            next.push(way.with(rules, card));
        }
    }
    next
}

fn wrong_total(seat: Seat, shown: u8, hand: Option<Hand>) -> Flaw {
    // So low a number may be a result that stands where a total could.
    if shown < 4 || hand.is_some_and(|hand| shown == hand.points()) {
        return Flaw::OddTotal(seat);
    }
    Flaw::WrongTotal { seat, shown, due: hand.map(Hand::total) }
}

fn wrong_cards(seat: Seat, shown: &[Card], held: &[Card]) -> Flaw {
    let count = |cards: &[Card], card: &Card| cards.iter().filter(|&it| it == card).count();
    let holds =
        |all: &[Card], some: &[Card]| some.iter().all(|it| count(some, it) <= count(all, it));
    let is_shuffled = !held.starts_with(shown) && (holds(held, shown) || holds(shown, held));
    if is_shuffled { Flaw::OutOfOrder(seat) } else { Flaw::WrongCards(seat) }
}

impl Play<'_> {
    fn facts_of(&self, seat: Seat) -> Result<impl DoubleEndedIterator<Item = &Fact> + Clone, Flaw> {
        let own = self.facts.iter().filter(move |fact| fact.seat == seat);
        let is_nonsense = own.clone().any(|fact| fact.total.is_none() && fact.cards.is_empty());
        if is_nonsense { Err(Flaw::NoCard(seat)) } else { Ok(own) }
    }

    fn asks_on(&self, page: usize) -> bool {
        page < self.first_page + self.moves.len() || self.is_asking
    }

    pub fn player(&self, Roles { rules, .. }: &Roles) -> Result<Replayed, Flaw> {
        const SEAT: Seat = Seat::Player;
        let own = self.facts_of(SEAT)?;
        let lists = own.clone().filter(|fact| fact.role == Role::Hand(SEAT));
        let listed =
            lists.map(|fact| &fact.cards[..]).max_by_key(|it| it.len()).unwrap_or_default();
        let (mut ways, mut is_shown, mut is_unshown) = (vec![Way::empty()], true, false);
        let due = self.moves.iter().map(|&action| usize::from(action == Action::Hit));
        for (page, due) in
            (self.first_page..).zip([rules.first_cards().into()].into_iter().chain(due))
        {
            let here = own.clone().filter(|fact| fact.at.page == page);
            let new = here.clone().filter(|fact| fact.role != Role::Hand(SEAT));
            let new: CardList = new.flat_map(|fact| fact.cards.iter().copied()).collect();
            let last_list = here.clone().rfind(|fact| fact.role == Role::Hand(SEAT));
            let (held, total) =
                (ways[0].cards.len(), here.clone().rev().find_map(|fact| fact.total));
            if new.len() > due || last_list.is_some_and(|list| list.cards.len() != held + due) {
                return Err(Flaw::WrongCards(SEAT));
            }
            for index in 0..due {
                let known = new.get(index).or(listed.get(held + index));
                let is_exact = self.is_exact
                    || page == self.first_page && (total.is_some() || index + 1 < due);
                let (cards, total) = match known {
                    Some(card) => (std::slice::from_ref(card), None),
                    None => (&Card::ALL[..], total.filter(|_| index + 1 == due)),
                };
                ways = dealt(rules, &ways, cards, is_exact, |hand| {
                    total.is_none_or(|it| it == hand.total())
                });
            }
            for fact in here.clone() {
                let only = ways.iter().map(|way| way.hand).exactly_one().ok();
                if let Some(shown) = fact.total {
                    // The opening may show the total after each card, from none at all.
                    let is_early = page == self.first_page && fact.total != total;
                    let early = |way: &Way| shown == 0 || shown == way.cards[0].value();
                    ways.retain(|way| shown == way.hand.total() || is_early && early(way));
                    ways.first().ok_or_else(|| {
                        wrong_total(SEAT, total.filter(|_| only.is_none()).unwrap_or(shown), only)
                    })?;
                } else if let Some(way) = ways.first().filter(|_| fact.role == Role::Hand(SEAT))
                    && !way.cards.starts_with(&fact.cards)
                {
                    return Err(wrong_cards(SEAT, &fact.cards, &way.cards));
                }
            }
            is_shown = is_shown && new.len() == due || total.is_some() || last_list.is_some();
            let (asks, some_total) = (self.asks_on(page), ways[0].hand.total());
            ways.retain(|way| due == 0 || rules.moves(way.hand).are_a_choice() == asks);
            if ways.is_empty() {
                return Err(if asks {
                    Flaw::NoChoice(some_total)
                } else {
                    Flaw::NoPrompt(some_total)
                });
            } else if asks && !is_shown && self.is_exact {
                return Err(Flaw::NotShown(SEAT));
            }
            is_unshown |= asks && !is_shown;
        }
        Ok(Replayed { ways, is_unshown, seen_of_hidden: None })
    }

    /// The dealer's cards as far as they are named, and whether the first is shown in time.
    fn dealers_cards(&self) -> Result<(CardList, bool), Flaw> {
        const SEAT: Seat = Seat::Dealer;
        let (own, mut cards, mut is_in_time) = (self.facts_of(SEAT)?, CardList::new(), false);
        for fact in own.clone() {
            let is_beside_cards = || {
                own.clone().any(|it| {
                    it.at.page == fact.at.page && it.field <= fact.field + 1 && it.total.is_none()
                })
            };
            match (fact.role, fact.total) {
                (_, Some(total @ ..=11)) if cards.is_empty() && !is_beside_cards() => {
                    cards.extend(Card::new(total));
                }
                (_, Some(_)) => {}
                (Role::Card(_) | Role::Draws(_), _) => cards.extend_from_slice(&fact.cards),
                _ if fact.cards.starts_with(&cards) => cards = fact.cards.clone(),
                _ if cards.starts_with(&fact.cards) => {}
                _ => return Err(wrong_cards(SEAT, &fact.cards, &cards)),
            }
            is_in_time |= fact.at.page == self.first_page && !cards.is_empty();
            // A hole card may be shown, but the dealer does not play before the player.
            if cards.len() > 2 && self.asks_on(fact.at.page) {
                return Err(Flaw::WrongCards(SEAT));
            }
        }
        Ok((cards, is_in_time))
    }

    pub fn dealer(&self, Roles { rules, hides_draws, .. }: &Roles) -> Result<Replayed, Flaw> {
        const SEAT: Seat = Seat::Dealer;
        let (cards, is_in_time) = self.dealers_cards()?;
        let mut totals =
            self.facts_of(SEAT)?.filter_map(|it| Some((it.total?, it.at.page))).peekable();
        let mut way = Way::empty();
        for card in cards.iter().map(Some).chain([None]) {
            while totals.next_if(|&(total, _)| total == way.hand.total()).is_some() {}
            match card {
                Some(_) if !rules.dealer_hits(way.hand) => {
                    return Err(Flaw::DealerDrewOn(way.hand.total()));
                }
                Some(&card) => way = way.with(rules, card),
                None => {}
            }
        }
        let (mut ways, mut seen_of_hidden) = (vec![way], None);
        for (total, page) in totals {
            let last = ways[0].hand;
            if !rules.dealer_hits(last) && total == last.total() {
                continue;
            }
            let is_it = |way: &Way| total == way.hand.total();
            let mut found =
                ways.iter().filter(|way| *hides_draws && is_it(way)).cloned().collect_vec();
            while !ways.is_empty() && !self.asks_on(page) {
                ways.retain(|way| rules.dealer_hits(way.hand));
                ways = dealt(rules, &ways, &Card::ALL, !hides_draws, |hand| hand.points() <= total);
                found.extend(ways.iter().filter(|way| is_it(way)).cloned());
                ways.retain(|_| *hides_draws && (found.is_empty() || total < 17));
            }
            ways = found;
            seen_of_hidden = hides_draws.then_some(cards.len());
            let is_from_cards = cards.len() > 1 && usize::from(last.cards()) == cards.len();
            match ways.first() {
                None if !is_from_cards && !rules.dealer_hits(last) && total > last.total() => {
                    return Err(Flaw::DealerDrewOn(last.total()));
                }
                None => return Err(wrong_total(SEAT, total, is_from_cards.then_some(last))),
                Some(_) => {}
            }
        }
        Ok(Replayed {
            ways,
            is_unshown: self.asks_on(self.first_page) && !is_in_time,
            seen_of_hidden,
        })
    }
}
