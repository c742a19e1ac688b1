//! How much each case matters to a walk.
//!
//! A plain count of wrong cases stalls on formulas that miss only a table's few exceptions. So a
//! case gains weight for as long as it stays wrong, and a step looks only at the heaviest.

use std::array::from_fn;

use rand::RngExt;

use crate::batch::{Batch, LANES, Lanes, Stack};
use crate::changes::Random;
use crate::formula::Formula;
use crate::language::Language;
use crate::puzzle::Case;

/// How many of the heaviest cases a step looks at.
const WATCHED: usize = 2 * LANES;
/// The share of its weight that a case keeps from one stage to the next.
const KEPT: f32 = 0.9997;

pub struct Weights<'a> {
    language: Language,
    cases: Vec<&'a Case>,
    batches: Vec<Batch>,
    weights: Vec<f32>,
    /// The heaviest cases first, with weights that sum to 1.
    watched: Vec<(Batch, Lanes)>,
}

impl<'a> Weights<'a> {
    pub fn new(language: Language, cases: &'a [Case], random: &mut Random) -> Self {
        let cases: Vec<&Case> = cases.iter().collect();
        let batches = cases.chunks(LANES).map(|cases| Batch::new(language, cases)).collect();
        let weights = cases.iter().map(|_| random.random()).collect();
        Self { language, cases, batches, weights, watched: Vec::new() }
    }

    /// Adds weight to the cases that `formula` gets wrong, and counts them.
    #[inline(always)]
    pub fn reweigh(&mut self, formula: &Formula, stack: &mut Stack, random: &mut Random) -> usize {
        let mut wrong = Vec::new();
        for (index, batch) in self.batches.iter().enumerate() {
            let errors = (index * LANES..self.cases.len()).zip(batch.errors(formula, stack));
            wrong.extend(errors.filter(|&(_, error)| error > 0.0).map(|(case, _)| case));
        }
        self.weights.iter_mut().for_each(|weight| *weight *= KEPT);
        for &case in &wrong {
            self.weights[case] += random.random::<f32>() / (wrong.len() as f32).sqrt();
        }
        self.watch_the_heaviest();
        wrong.len()
    }

    fn watch_the_heaviest(&mut self) {
        let heavier = |&a: &usize, &b: &usize| self.weights[b].total_cmp(&self.weights[a]);
        let all = 0..self.cases.len();
        let heaviest = itertools::Itertools::k_smallest_relaxed_by(all, WATCHED, heavier);
        let heaviest = heaviest.as_slice();
        let sum: f32 = heaviest.iter().map(|&case| self.weights[case]).sum();
        let batch = |chunk: &[usize]| {
            let cases: Vec<&Case> = chunk.iter().map(|&case| self.cases[case]).collect();
            let share =
                |lane| chunk.get(lane).map_or(0.0, |&case: &usize| self.weights[case] / sum);
            (Batch::new(self.language, &cases), from_fn(share))
        };
        self.watched = heaviest.chunks(LANES).map(batch).collect();
    }

    /// The share of the watched weight that `formula` gets wrong. It stops adding past `room`.
    #[inline(always)]
    pub fn of_errors(&self, formula: &Formula, room: f32, stack: &mut Stack) -> f32 {
        let mut share = 0.0;
        for (batch, weights) in &self.watched {
            if share > room {
                break;
            }
            let errors = batch.errors(formula, stack);
            // A single sum would have to be added up in order, a lane at a time.
            let mut sums = [0.0; 8];
            for lane in 0..LANES {
                sums[lane % 8] += errors[lane] * weights[lane];
            }
            share += sums.iter().sum::<f32>();
        }
        share
    }
}
