//! A random walk over formulas, drawn toward those that are short and get few cases wrong.
//!
//! A plain count of wrong cases stalls on formulas that miss only a table's few exceptions. So a
//! case gains weight for as long as it stays wrong, and the walk looks only at the heaviest.

use std::time::Instant;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::batch::{Batch, LANES, Lanes, Stack};
use crate::changes::Changes;
use crate::formula::{Formula, MOST_NODES};
use crate::puzzle::{Case, Puzzle};

fn knob(name: &str, usual: f32) -> f32 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap())
}

pub struct Search<'a> {
    pub puzzles: &'a [Puzzle],
    pub names: &'a [String],
    pub condition: bool,
    pub start: Option<Formula>,
    pub seed: u64,
    pub deadline: Instant,
    /// Called with each formula that is checked and shorter than all before it.
    pub found: &'a mut dyn FnMut(&Puzzle, &Formula),
}

impl Search<'_> {
    pub fn run(self) {
        pulp::Arch::new().dispatch(self);
    }
}

impl pulp::WithSimd for Search<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let random = SmallRng::seed_from_u64(self.seed);
        let mut changes = Changes { random, variables: self.names.len() as u8 };
        let mut stack: Stack = [[0.0; LANES]; MOST_NODES];
        let mut shortest = usize::MAX;
        let (steps, stages, heat, per_byte, fade, watched, slack) = (knob("STEPS", 2000.) as usize, knob("STAGES", 5000.) as usize, knob("HEAT", 0.01), knob("BYTE", 0.004), knob("FADE", 0.98), knob("WATCH", 64.) as usize, knob("SLACK", 2.) as usize);
        let report = knob("REPORT", 0.) > 0.;
        let mut total_steps = 0u64;
        let mut best_walk = Vec::new();
        while Instant::now() < self.deadline {
            let puzzle = &self.puzzles[changes.random.random_range(0..self.puzzles.len())];
            let cases: Vec<&Case> = puzzle.cases.iter().collect();
            let all: Vec<Batch> = cases.chunks(LANES).map(Batch::new).collect();
            let mut weights: Vec<f32> = cases.iter().map(|_| changes.random.random::<f32>()).collect();
            let mut order: Vec<usize> = (0..cases.len()).collect();
            let mut formula = self.start.unwrap_or_else(|| changes.start(self.condition));
            let mut walk_best = 99;
            if report { shortest = usize::MAX; }
            for _ in 0..stages {
                if Instant::now() >= self.deadline { break; }
                let mut wrong = Vec::new();
                for (index, batch) in all.iter().enumerate() {
                    let errors = batch.errors(&formula, &mut stack);
                    wrong.extend((0..LANES).filter(|&lane| errors[lane] > 0.0).map(|lane| index * LANES + lane).filter(|&at| at < cases.len()));
                }
                let bytes = formula.bytes(self.names);
                if wrong.is_empty() && bytes < shortest && puzzle.is_solved_by(&formula) {
                    shortest = bytes;
                    walk_best = bytes;
                    if !report { (self.found)(puzzle, &formula); }
                }
                weights.iter_mut().for_each(|weight| *weight = (*weight * fade).max(1e-6));
                for &at in &wrong {
                    weights[at] += changes.random.random::<f32>() / (wrong.len() as f32).sqrt();
                }
                let count = watched.min(cases.len());
                order.select_nth_unstable_by(count - 1, |&a, &b| weights[b].total_cmp(&weights[a]));
                order[..count].sort_unstable_by(|&a, &b| weights[b].total_cmp(&weights[a]));
                let floor = knob_floor(order[..count].iter().map(|&at| weights[at]).sum::<f32>() / count as f32);
                let sum: f32 = order[..count].iter().map(|&at| weights[at] + floor).sum();
                let heavy: Vec<(Batch, Lanes)> = order[..count].chunks(LANES).map(|chunk| {
                    let of_chunk: Vec<&Case> = chunk.iter().map(|&at| cases[at]).collect();
                    (Batch::new(&of_chunk), std::array::from_fn(|lane| chunk.get(lane).map_or(0.0, |&at| (weights[at] + floor) / sum)))
                }).collect();

                let mut cost = f32::INFINITY;
                let mut next = Some(formula);
                for _ in 0..steps {
                    total_steps += 1;
                    if let Some(candidate) = next {
                        let bytes = candidate.bytes(self.names);
                        let limit = cost - heat * changes.random.random::<f32>().ln();
                        let length_cost = per_byte * (bytes + 3 * bytes.saturating_sub(shortest.saturating_add(slack) - 3)) as f32;
                        let mut new_cost = length_cost;
                        for (batch, weights) in &heavy {
                            if new_cost > limit { break; }
                            let errors = batch.errors(&candidate, &mut stack);
                            let mut sums = [0.0f32; 8];
                            for lane in 0..LANES { sums[lane % 8] += errors[lane] * weights[lane]; }
                            new_cost += sums.iter().sum::<f32>();
                        }
                        if new_cost <= limit {
                            (formula, cost) = (candidate, new_cost);
                            if new_cost == length_cost && bytes < shortest { break; }
                        }
                    }
                    next = changes.change(&formula);
                    if changes.random.random_ratio(1, 4) { next = next.and_then(|once| changes.change(&once)); }
                }
            }
            best_walk.push(walk_best);
        }
        if report { best_walk.sort(); best_walk.truncate(20); println!("{}M steps {best_walk:?}", total_steps / 1_000_000); }
    }
}

fn knob_floor(mean: f32) -> f32 {
    static F: std::sync::OnceLock<f32> = std::sync::OnceLock::new();
    mean * *F.get_or_init(|| knob("FLOOR", 0.3))
}
