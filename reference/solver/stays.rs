//! Feeds every hand of some trees to the dealer, to find what each returns by staying.

use std::ops::Range;

use super::lanes::{LANES, vectorised};
use super::level::{Level, Start, levels};
use super::odds::{ByUpcard, Odds, Removal};
use super::resplit::MOST_PAIR_CARDS;
use super::stand::{BELOW_EVERY_FINISH, Showdown};
use crate::game::{ByCard, Card};

/// The hands that one start can become.
pub(super) struct Stays {
    pub start: Start,
    pub levels: Vec<Level>,
    pub returns: Vec<ByUpcard>,
}

/// Starts that split the same card must be neighbours, to share the work.
pub(super) fn stays(odds: &Odds, starts: impl IntoIterator<Item = Start>) -> Vec<Stays> {
    let blank = |start: Start| {
        let levels = levels(odds, start.split);
        let returns = vec![ByUpcard::default(); levels.last().map_or(0, |level| level.hands.end)];
        Stays { start, levels, returns }
    };
    let mut trees: Vec<Stays> = starts.into_iter().map(blank).collect();
    fill_in(odds, &mut trees);
    trees
}

/// The hands of one level, with some cards of their pair out of the shoe.
struct Job {
    /// Which trees they belong to.
    trees: Range<usize>,
    level: Level,
    card: Card,
    out: usize,
}

/// Each level comes once for each number of pair cards that its trees take out.
fn jobs(trees: &[Stays]) -> Vec<Job> {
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
    jobs
}

fn fill_in(odds: &Odds, trees: &mut [Stays]) {
    let jobs = jobs(trees);
    let showdown = Showdown::new(&odds.layout.dealer, &odds.per_pick);
    let mut batch = Batch { odds, showdown, seated: Vec::with_capacity(LANES) };
    for total in BELOW_EVERY_FINISH..=21 {
        batch.showdown.stand_on(total);
        for job in jobs.iter().filter(|job| job.level.total.max(BELOW_EVERY_FINISH) == total) {
            let (removal, mut hands) = (odds.removal(job.card, job.out), job.level.hands.clone());
            while !hands.is_empty() {
                batch.seat(job, &removal, &mut hands);
                if batch.seated.len() == LANES {
                    batch.settle(trees);
                }
            }
        }
        batch.settle(trees);
    }
}

/// Hands of one total that wait for the dealer to play, a lane each.
struct Batch<'a> {
    odds: &'a Odds,
    showdown: Showdown<'a, f64, 10>,
    seated: Vec<Seated<'a>>,
}

struct Seated<'a> {
    job: &'a Job,
    index: usize,
    /// What it returns if the dealer takes nothing.
    most: ByUpcard,
    /// The ways to pick its cards and each upcard.
    picks: ByUpcard,
}

impl<'a> Batch<'a> {
    /// Takes as many of `hands` as there are free lanes, and drops those that the shoe cannot deal.
    fn seat(&mut self, job: &'a Job, removal: &Removal, hands: &mut Range<usize>) {
        vectorised(
            #[inline(always)]
            || {
                for index in hands.take(LANES - self.seated.len()) {
                    let (picks, rest) = self.odds.deal(index, removal);
                    if picks > 0.0 {
                        self.showdown.seat(self.seated.len(), &rest);
                        let most = self.odds.chance(picks, &rest).no_blackjack * 2.0;
                        let picks = rest.left.map(f64::from) * picks;
                        self.seated.push(Seated { job, index, most, picks });
                    }
                }
            },
        );
    }

    fn settle(&mut self, trees: &mut [Stays]) {
        let taken = ByCard(self.showdown.play());
        vectorised(
            #[inline(always)]
            || {
                for (lane, Seated { job, index, most, picks }) in (0..LANES).zip(&self.seated) {
                    let returned = *most - *picks * taken.map(|taken| taken.0[lane]);
                    for tree in &mut trees[job.trees.clone()] {
                        tree.returns[*index] += returned * tree.start.times.coefficient(job.out);
                    }
                }
            },
        );
        self.seated.clear();
    }
}
