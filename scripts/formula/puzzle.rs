//! What a formula has to do.

use std::ops::RangeInclusive;

use crate::formula::Formula;
use crate::language::Language;

#[derive(Clone, Debug)]
pub struct Case {
    pub variables: Vec<i64>,
    pub wanted: RangeInclusive<i64>,
}

/// The cases under one encoding.
pub struct Puzzle {
    pub encoding: String,
    pub cases: Vec<Case>,
}

impl Puzzle {
    /// Merges cases that look alike. `None` if two of them want different values.
    pub fn new(encoding: String, mut all: Vec<Case>) -> Option<Self> {
        all.sort_by(|a, b| a.variables.cmp(&b.variables));
        let merge = |alike: &[Case]| {
            let least = alike.iter().map(|case| *case.wanted.start()).max()?;
            let most = alike.iter().map(|case| *case.wanted.end()).min()?;
            (least <= most).then(|| Case { wanted: least..=most, ..alike[0].clone() })
        };
        let cases = all.chunk_by(|a, b| a.variables == b.variables).map(merge);
        Some(Self { encoding, cases: cases.collect::<Option<_>>()? })
    }

    /// Checks every case, in exact arithmetic.
    pub fn is_solved_by(&self, language: Language, formula: &Formula) -> bool {
        let holds = |case: &Case| {
            formula
                .value(language, &case.variables)
                .is_some_and(|value| case.wanted.contains(&value))
        };
        self.cases.iter().all(holds)
    }
}
