//! Random walks over formulas, drawn toward those that are short and get few cases wrong.

use rand::RngExt;

use crate::batch::{LANES, Stack};
use crate::changes::Changes;
use crate::formula::{Formula, MOST_NODES};
use crate::language::Notation;
use crate::puzzle::Puzzle;
use crate::weights::Weights;

/// The cases are weighed afresh before each stage.
pub const STEPS_IN_A_STAGE: usize = 2000;

// Costs are in shares of the watched cases' weight.
/// A change that costs this much is taken once in e tries.
const HEAT: f32 = 0.006;
const COST_OF_A_BYTE: f32 = 0.003;
/// On top of that, for each byte that keeps a formula from beating the walk's shortest.
const COST_OF_A_BYTE_TOO_MANY: f32 = 0.009;

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub notation: &'a Notation,
    pub condition: bool,
    pub start: Option<Formula>,
    pub seed: u64,
    /// How many a walk has.
    pub stages: u32,
    /// Asked before each stage.
    pub is_over: &'a dyn Fn() -> bool,
}

pub struct Search<'a> {
    pub settings: Settings<'a>,
    pub puzzles: &'a [Puzzle],
    /// Called with each formula that is checked and shorter than all before it.
    pub found: &'a mut dyn FnMut(&Puzzle, &Formula),
}

impl Search<'_> {
    pub fn run(self) {
        pulp::Arch::new().dispatch(self);
    }
}

// All that a step calls is inlined here, where the compiler may use the CPU's widest vectors.
impl pulp::WithSimd for Search<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Settings { notation, condition, start, seed, stages, is_over } = self.settings;
        let (mut changes, language) = (Changes::new(notation, condition, seed), notation.language);
        let mut stack = [[0.0; LANES]; MOST_NODES];
        let mut shortest_of_all = usize::MAX;
        loop {
            let puzzle = &self.puzzles[changes.random.random_range(0..self.puzzles.len())];
            let mut walk = Walk {
                formula: start.unwrap_or_else(|| changes.start()),
                weights: Weights::new(language, &puzzle.cases, &mut changes.random),
                shortest: usize::MAX,
                notation,
            };
            for _ in 0..stages {
                if is_over() {
                    return;
                }
                let wrong = walk.weights.reweigh(&walk.formula, &mut stack, &mut changes.random);
                let bytes = walk.formula.bytes(notation);
                if wrong == 0
                    && bytes < walk.shortest
                    && puzzle.is_solved_by(language, &walk.formula)
                {
                    walk.shortest = bytes;
                    if bytes < shortest_of_all {
                        shortest_of_all = bytes;
                        (self.found)(puzzle, &walk.formula);
                    }
                }
                walk.stage(&mut changes, &mut stack);
            }
        }
    }
}

struct Walk<'a> {
    formula: Formula,
    weights: Weights<'a>,
    /// The bytes in the shortest right formula that it has passed.
    shortest: usize,
    notation: &'a Notation,
}

impl Walk<'_> {
    /// Ends early at a formula that could be the walk's best.
    #[inline(always)]
    fn stage(&mut self, changes: &mut Changes, stack: &mut Stack) {
        let mut cost = self.cost_of_length(self.formula.bytes(self.notation))
            + self.weights.of_errors(&self.formula, f32::INFINITY, stack);
        for _ in 0..STEPS_IN_A_STAGE {
            let Some(candidate) = changes.one_or_two(&self.formula) else { continue };
            let bytes = candidate.bytes(self.notation);
            let of_length = self.cost_of_length(bytes);
            let room = cost + HEAT * changes.tolerance() - of_length;
            let of_errors = self.weights.of_errors(&candidate, room, stack);
            if of_errors <= room {
                (self.formula, cost) = (candidate, of_length + of_errors);
                if of_errors == 0.0 && bytes < self.shortest {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn cost_of_length(&self, bytes: usize) -> f32 {
        let too_many = (bytes + 1).saturating_sub(self.shortest);
        COST_OF_A_BYTE * bytes as f32 + COST_OF_A_BYTE_TOO_MANY * too_many as f32
    }
}
