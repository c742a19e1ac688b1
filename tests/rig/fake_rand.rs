//! Stands in for `rand` when the rig builds an entry. It deals from the file that `SHUFFLES`
//! names: a line a round, each with the indices that are to come first.

pub struct Rng;

pub fn rng() -> Rng {
    Rng
}

pub mod seq {
    pub mod index {
        use std::sync::{LazyLock, Mutex};

        static SHUFFLES: LazyLock<Mutex<std::str::Lines>> = LazyLock::new(|| {
            let path = std::env::var_os("SHUFFLES").expect("the rig names a file");
            Mutex::new(std::fs::read_to_string(path).expect("the rig wrote it").leak().lines())
        });

        pub fn sample(_: &mut super::super::Rng, length: usize, amount: usize) -> Vec<usize> {
            assert!(length == 260 && amount <= length, "five decks are 260 cards");
            let line = SHUFFLES.lock().expect("one thread").next().expect("the script has ended");
            let index = |word: &str| word.parse().expect("an index");
            // No check looks at what is dealt past the script, so any index will do there.
            line.split_whitespace().map(index).chain(0..).take(amount).collect()
        }
    }
}
