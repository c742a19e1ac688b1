//! The hands that one start can become, and what each move returns on them.
//!
//! A *return* is what a stake of 1 comes back as (0 for a loss, 1 for a tie, 2 for a win), times the
//! [`Chance`] of the hand. A bust returns 0, so a hit returns just the sum over the hand's children.
//!
//! Nearly all hands have three cards or more, and can only stay or hit. They are gone through a
//! [`Level`] at a time. The few of up to two cards have more moves, and each is a [`Spot`].

use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

use super::lanes::{LANES, vectorised};
use super::odds::{ByUpcard, Chance, Odds};
use super::resplit::{MOST_PAIR_CARDS, Times};
use super::stand::{BELOW_EVERY_FINISH, Showdown};
use super::table::Row;
use crate::game::{Action, ByCard, Card, Hand, Moves, Outcome, Rules};

/// What each move returns. Only the legal ones mean anything.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Returns(pub [ByUpcard; Action::ALL.len()]);

impl Index<Action> for Returns {
    type Output = ByUpcard;

    fn index(&self, action: Action) -> &ByUpcard {
        &self.0[action as usize]
    }
}

impl IndexMut<Action> for Returns {
    fn index_mut(&mut self, action: Action) -> &mut ByUpcard {
        &mut self.0[action as usize]
    }
}

impl Returns {
    /// What is returned by making each of `actions` against its upcard.
    pub fn of(&self, actions: ByCard<Action>) -> ByUpcard {
        ByCard::from_fn(|up| self[actions[up]][up])
    }
}

/// For each pair, the [`Tree::profit`] of all the hands that it splits into.
pub(super) type Splits = ByCard<ByUpcard>;

/// What a tree grows from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    /// The card that a split hand begins with. The round's first hand has none.
    pub split: Option<Card>,
    /// Which second cards it is dealt.
    pub second_cards: ByCard<bool>,
    pub times: Times,
}

/// The hands of one total.
#[derive(Clone, Debug)]
pub(super) struct Level {
    pub hands: Range<usize>,
    pub row: Row,
    total: u8,
    /// How many values of card they can draw without a bust.
    draws: usize,
}

/// A hand, with all that its moves return whatever is done later.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub index: usize,
    pub hand: Hand,
    pub moves: Moves,
    pub chance: Chance,
    fixed: Returns,
}

/// A hand's index is that of the cards drawn to the start, in the layout's list. A split hand has
/// less room than the first, so its tree is only the beginning of that list.
#[derive(Clone, Debug)]
pub(super) struct Tree {
    pub odds: Arc<Odds>,
    pub start: Start,
    levels: Vec<Level>,
    /// What each hand returns if it stays.
    pub stay: Vec<ByUpcard>,
    /// The hands of up to two cards, the fewest first.
    pub openings: Vec<Spot>,
}

impl Tree {
    /// One tree for each start. Those that split the same card must be neighbours, to share work.
    pub fn grow(odds: &Arc<Odds>, starts: impl IntoIterator<Item = Start>) -> Vec<Self> {
        let bare = |start: Start| {
            let levels = levels(odds, start.split);
            let stay = vec![ByUpcard::default(); levels.last().map_or(0, |level| level.hands.end)];
            Self { odds: odds.clone(), start, levels, stay, openings: Vec::new() }
        };
        let mut trees: Vec<Self> = starts.into_iter().map(bare).collect();
        fill_in_stays(odds, &mut trees);
        trees.iter_mut().for_each(Self::fill_in_openings);
        trees
    }

    pub fn rules(&self) -> &Rules {
        &self.odds.rules
    }

    /// From the fewest points to the most.
    pub fn levels_with_a_choice(&self) -> impl DoubleEndedIterator<Item = &Level> {
        self.levels.iter().filter(|level| level.total < 21)
    }

    #[inline(always)]
    pub fn children(&self, level: &Level, index: usize) -> impl Iterator<Item = usize> {
        self.odds.layout.hands.list[index].children[..level.draws].iter().map(|&child| child.into())
    }

    /// What a hand of `level` returns by hitting, given the `values` of its children.
    #[inline(always)]
    pub fn hit(&self, level: &Level, index: usize, values: &[ByUpcard]) -> ByUpcard {
        let mut sum = ByUpcard::default();
        for child in self.children(level, index) {
            sum += values[child];
        }
        sum
    }

    /// Fills `values` with what `choose` makes of each hand's index and its returns by staying and by
    /// hitting. That is right for all but the openings.
    #[inline(always)]
    pub fn stay_or_hit(
        &self,
        values: &mut Vec<ByUpcard>,
        choose: impl Fn(usize, ByUpcard, ByUpcard) -> ByUpcard,
    ) {
        values.resize(self.stay.len(), ByUpcard::default());
        let values = &mut values[..];
        self.fill_in_21s(values);
        vectorised(
            #[inline(always)]
            || {
                for level in self.levels_with_a_choice().rev() {
                    for index in level.hands.clone() {
                        values[index] =
                            choose(index, self.stay[index], self.hit(level, index, values));
                    }
                }
            },
        );
    }

    pub fn fill_in_21s(&self, values: &mut [ByUpcard]) {
        for level in self.levels.iter().filter(|level| level.total == 21) {
            values[level.hands.clone()].copy_from_slice(&self.stay[level.hands.clone()]);
        }
    }

    /// What the tree returns, given the `values` of its hands, less what is staked on it.
    pub fn profit(&self, values: &[ByUpcard]) -> ByUpcard {
        if self.start.split.is_none() {
            return values[0] - self.openings[0].chance.any;
        }
        let stakes = self.openings[1..].iter().map(|spot| self.extra_stake(spot.chance));
        stakes.fold(values[0], |returned, stake| returned - stake)
    }

    /// The chance of all that the player knows at `spot`. A move's value is its return over this.
    pub fn given(&self, spot: &Spot, up: Card) -> f64 {
        let is_before_the_peek =
            spot.moves.allow(Action::Surrender) && self.rules().surrenders_early(up);
        if is_before_the_peek { spot.chance.any[up] } else { self.extra_stake(spot.chance)[up] }
    }

    /// Each card that hand `index` may be dealt without a bust, with the hand that it makes.
    pub fn draws(&self, index: usize) -> impl Iterator<Item = (Card, usize)> {
        let is_dealt = move |&(card, child): &(Card, usize)| {
            child < self.stay.len() && (index > 0 || self.start.second_cards[card])
        };
        self.odds.layout.hands.draws(index).filter(is_dealt)
    }

    pub fn sum_over_draws(&self, index: usize, values: &[ByUpcard]) -> ByUpcard {
        self.draws(index).fold(ByUpcard::default(), |sum, (_, child)| sum + values[child])
    }

    pub fn chance(&self, index: usize) -> Chance {
        let mut sum = Chance::default();
        for (out, times) in self.start.times.terms() {
            let (picks, rest) = self.odds.deal(index, &self.odds.removal(self.start.card(), out));
            let chance = self.odds.chance(picks * times, &rest);
            sum.any += chance.any;
            sum.no_blackjack += chance.no_blackjack;
        }
        sum
    }

    pub fn spot(&self, index: usize, hand: Hand) -> Spot {
        let (rules, chance) = (self.rules(), self.chance(index));
        let mut fixed = Returns::default();
        fixed[Action::Stay] = self.stay[index];
        fixed[Action::Double] =
            self.sum_over_draws(index, &self.stay) * 2.0 - self.extra_stake(chance);
        fixed[Action::Split] = self.extra_stake(chance);
        let surrendered =
            |up| if rules.surrenders_early(up) { chance.any[up] } else { chance.no_blackjack[up] };
        fixed[Action::Surrender] =
            ByCard::from_fn(surrendered) * (1.0 + rules.profit(Outcome::Surrendered));
        // A resplit is no choice here: `Start::times` has counted it.
        let moves = rules.moves(hand).unless(Action::Split, hand.is_half());
        Spot { index, hand, moves, chance, fixed }
    }

    /// One more stake, paid out of what comes back. A blackjack found by the peek saves it.
    pub fn extra_stake(&self, chance: Chance) -> ByUpcard {
        if self.rules().dealer_peeks() { chance.no_blackjack } else { chance.any }
    }

    /// What each move returns, given the `values` of the hands that follow.
    pub fn returns(&self, spot: &Spot, values: &[ByUpcard], splits: &Splits) -> Returns {
        let mut returns = spot.fixed;
        returns[Action::Hit] = self.sum_over_draws(spot.index, values);
        if let Some(card) = spot.hand.pair() {
            returns[Action::Split] += splits[card];
        }
        returns
    }

    /// The move of a hand that has no choice: a hit while it is being dealt, and after that to stay.
    pub fn forced_move(&self, spot: &Spot) -> Option<Action> {
        let action = if self.rules().is_short(spot.hand) { Action::Hit } else { Action::Stay };
        (!spot.moves.are_a_choice()).then_some(action)
    }

    fn fill_in_openings(&mut self) {
        let rules = self.odds.rules;
        let mut hands =
            vec![(0, self.start.split.map_or(Hand::EMPTY, |card| rules.split_hand(card)))];
        let mut next = 0;
        while let Some(&(index, hand)) = hands.get(next).filter(|(_, hand)| hand.cards() < 2) {
            for (card, child) in self.draws(index) {
                if hands.iter().all(|&(listed, _)| listed != child) {
                    hands.push((child, rules.add(hand, card)));
                }
            }
            next += 1;
        }
        for &(index, _) in hands.iter().filter(|(_, hand)| hand.is_blackjack()) {
            // It ties with the dealer's, and otherwise wins.
            let Chance { any, no_blackjack } = self.chance(index);
            self.stay[index] = any + no_blackjack * rules.profit(Outcome::Blackjack);
        }
        self.openings = hands.into_iter().map(|(index, hand)| self.spot(index, hand)).collect();
    }
}

impl Start {
    /// The round's first hand.
    pub fn first() -> Self {
        Self { split: None, second_cards: ByCard::all(true), times: Times::with_out(0) }
    }

    /// The card that [`Start::times`] takes out. The first hand takes out none, so any will do.
    fn card(&self) -> Card {
        self.split.unwrap_or(Card::TEN)
    }
}

fn levels(odds: &Odds, split: Option<Card>) -> Vec<Level> {
    let (rules, hands) = (&odds.rules, &odds.layout.hands);
    let room = match split {
        Some(card) if rules.split_hand_takes_one_card(card) => rules.points(Card::TEN),
        Some(card) => 21 - rules.points(card),
        None => 21,
    };
    let level = |run: &Range<usize>| {
        let drawn = hands.list[run.start].hand;
        let room = room.checked_sub(drawn.points())?;
        let hand = split.map_or(drawn, |card| rules.add(drawn, card));
        let draws = hands.cards.partition_point(|&card| rules.points(card) <= room);
        Some(Level { hands: run.clone(), row: Row::of(hand), total: hand.total(), draws })
    };
    odds.layout.runs.iter().map_while(level).collect()
}

/// The hands of one level, with some cards of their pair out of the shoe.
struct Job {
    /// Which trees they belong to.
    trees: Range<usize>,
    level: Level,
    card: Card,
    out: usize,
}

/// Plays the dealer against each hand, once for each number of pair cards that its trees take out.
fn fill_in_stays(odds: &Odds, trees: &mut [Tree]) {
    let (mut jobs, mut end) = (Vec::new(), 0);
    for family in trees.chunk_by(|a, b| a.start.split == b.start.split) {
        end += family.len();
        let is_needed =
            |&out: &usize| family.iter().any(|tree| tree.start.times.coefficient(out) != 0.0);
        for out in (0..=MOST_PAIR_CARDS).filter(is_needed) {
            let (trees, card) = (end - family.len()..end, family[0].start.card());
            let job = |level: &Level| Job { trees: trees.clone(), level: level.clone(), card, out };
            jobs.extend(family[0].levels.iter().map(job));
        }
    }

    let mut showdown = Showdown::new(&odds.layout.dealer, &odds.per_pick);
    let mut batch = Vec::with_capacity(LANES);
    for total in BELOW_EVERY_FINISH..=21 {
        showdown.stand_on(total);
        for job in jobs.iter().filter(|job| job.level.total.max(BELOW_EVERY_FINISH) == total) {
            let (removal, mut hands) = (odds.removal(job.card, job.out), job.level.hands.clone());
            while !hands.is_empty() {
                vectorised(
                    #[inline(always)]
                    || {
                        for index in hands.by_ref().take(LANES - batch.len()) {
                            let (picks, rest) = odds.deal(index, &removal);
                            if picks > 0.0 {
                                showdown.seat(batch.len(), &rest);
                                let most = odds.chance(picks, &rest).no_blackjack * 2.0;
                                batch.push(Seated {
                                    job,
                                    index,
                                    most,
                                    picks: rest.left.map(f64::from) * picks,
                                });
                            }
                        }
                    },
                );
                if batch.len() == LANES {
                    settle(&mut showdown, &mut batch, trees);
                }
            }
        }
        settle(&mut showdown, &mut batch, trees);
    }
}

/// A hand that waits for the dealer to play.
struct Seated<'a> {
    job: &'a Job,
    index: usize,
    /// What it returns if the dealer takes nothing.
    most: ByUpcard,
    /// The ways to pick its cards and each upcard.
    picks: ByUpcard,
}

fn settle(showdown: &mut Showdown<f64, 10>, batch: &mut Vec<Seated>, trees: &mut [Tree]) {
    let taken = ByCard(showdown.play());
    vectorised(
        #[inline(always)]
        || {
            for (lane, hand) in (0..LANES).zip(batch.iter()) {
                let returned = hand.most - hand.picks * taken.map(|taken| taken.0[lane]);
                for tree in &mut trees[hand.job.trees.clone()] {
                    tree.stay[hand.index] += returned * tree.start.times.coefficient(hand.job.out);
                }
            }
        },
    );
    batch.clear();
}
