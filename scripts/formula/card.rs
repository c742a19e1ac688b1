//! Searches for a card's value together with the 260 numbers that the shoe is drawn from.
//!
//! No number has to give any one value. A formula is right if some run of 260 numbers gives each
//! value as often as five decks hold it, so every run that is allowed is tried for every formula.

use crate::batch::{Batch, LANES, Stack};
use crate::changes::Changes;
use crate::formula::{Formula, MOST_NODES};
use crate::language::Notation;
use crate::puzzle::Case;
use crate::search::{STEPS_IN_A_STAGE, Settings};

pub const CARDS: usize = 260;
/// How many of each value five decks hold, from the two to the ace. Any other value has the last.
const WANTED: [i32; 11] = [20, 20, 20, 20, 20, 20, 20, 20, 80, 20, 0];
const OTHER: u8 = 10;

// Costs are in cards too many or too few.
const HEAT: f32 = 14.0;
const COST_OF_A_BYTE: f32 = 6.0;
/// On top of that, for each byte that keeps a formula from beating the shortest so far.
const COST_OF_A_BYTE_TOO_MANY: f32 = 40.0;

pub struct CardSearch<'a> {
    pub settings: Settings<'a>,
    /// What the formula must give for each card, from the two to the ace.
    pub values: [u8; 10],
    /// The numbers that the run may start at, in order.
    pub starts: &'a [usize],
    /// Called with each checked formula that is shorter than all before it, and its run's start.
    pub found: &'a mut dyn FnMut(usize, &Formula),
}

impl CardSearch<'_> {
    pub fn run(self) {
        pulp::Arch::new().dispatch(self);
    }

    /// Checks one run, in exact arithmetic.
    fn gives_five_decks(&self, formula: &Formula, start: usize) -> bool {
        let Notation { language, .. } = *self.settings.notation;
        let values: Vec<_> =
            (start..start + CARDS).map(|it| formula.value(language, &[it as i64])).collect();
        let count = |value: u8| values.iter().filter(|&&it| it == Some(value.into())).count();
        self.values.iter().zip(WANTED).all(|(&value, wanted)| count(value) as i32 == wanted)
    }
}

impl pulp::WithSimd for CardSearch<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Settings { notation, condition, start, seed, stages, is_over } = self.settings;
        let (mut changes, mut runs) = (Changes::new(notation, condition, seed), Runs::new(&self));
        let mut shortest = usize::MAX;
        loop {
            let mut formula = start.unwrap_or_else(|| changes.start());
            let mut cost = f32::INFINITY;
            for step in 0..stages as usize * STEPS_IN_A_STAGE {
                if step.is_multiple_of(STEPS_IN_A_STAGE) && is_over() {
                    return;
                }
                let changed = if step == 0 { Some(formula) } else { changes.one_or_two(&formula) };
                let Some(candidate) = changed else { continue };
                let bytes = candidate.bytes(notation);
                let too_many = (bytes + 1).saturating_sub(shortest);
                let of_length =
                    COST_OF_A_BYTE * bytes as f32 + COST_OF_A_BYTE_TOO_MANY * too_many as f32;
                let (wrong, first) = runs.best(&candidate);
                if wrong == 0 && bytes < shortest && self.gives_five_decks(&candidate, first) {
                    shortest = bytes;
                    (self.found)(first, &candidate);
                    cost = f32::INFINITY;
                } else if of_length + (wrong as f32) < cost + HEAT * changes.tolerance() {
                    (formula, cost) = (candidate, of_length + wrong as f32);
                }
            }
        }
    }
}

/// Every allowed run of 260 numbers.
struct Runs {
    lowest: usize,
    /// For each number from the lowest, whether a run may start there.
    may_start: Vec<bool>,
    batches: Vec<Batch>,
    /// For each value, its place in `WANTED`.
    kinds: [u8; 256],
    /// That place for each number, under the formula being tried.
    dealt: Vec<u8>,
    stack: Stack,
}

impl Runs {
    fn new(search: &CardSearch) -> Self {
        let (lowest, highest) = (search.starts[0], search.starts[search.starts.len() - 1]);
        let case = |number| Case { variables: vec![number as i64], wanted: 0..=0 };
        let cases: Vec<Case> = (lowest..highest + CARDS).map(case).collect();
        let language = search.settings.notation.language;
        let batch = |cases: &[Case]| Batch::new(language, &cases.iter().collect::<Vec<_>>());
        let batches: Vec<Batch> = cases.chunks(LANES).map(batch).collect();
        let mut kinds = [OTHER; 256];
        (0..).zip(search.values).for_each(|(kind, value)| kinds[usize::from(value)] = kind);
        let may_start = (lowest..=highest).map(|it| search.starts.contains(&it)).collect();
        let (dealt, stack) = (vec![OTHER; batches.len() * LANES], [[0.0; LANES]; MOST_NODES]);
        Self { lowest, may_start, batches, kinds, dealt, stack }
    }

    /// The fewest cards that any run has too many or too few of, and that run's start.
    #[inline(always)]
    fn best(&mut self, formula: &Formula) -> (i32, usize) {
        for (batch, dealt) in self.batches.iter().zip(self.dealt.chunks_mut(LANES)) {
            for (value, kind) in batch.values(formula, &mut self.stack).into_iter().zip(dealt) {
                *kind = if value >= 0.0 { self.kinds[usize::from(value as u8)] } else { OTHER };
            }
        }
        let mut excess = WANTED.map(|wanted| -wanted);
        self.dealt[..CARDS - 1].iter().for_each(|&kind| excess[usize::from(kind)] += 1);
        let mut wrong: i32 = excess.iter().map(|it| it.abs()).sum();
        let mut change = |kind: u8, by: i32| {
            let excess = &mut excess[usize::from(kind)];
            wrong += (*excess + by).abs() - excess.abs();
            *excess += by;
            wrong
        };
        let mut best = (i32::MAX, 0);
        for (at, &may_start) in self.may_start.iter().enumerate() {
            let wrong = change(self.dealt[at + CARDS - 1], 1);
            if may_start && wrong < best.0 {
                best = (wrong, self.lowest + at);
            }
            change(self.dealt[at], -1);
        }
        best
    }
}
