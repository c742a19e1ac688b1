//! Stands in for `rand` when the rig builds an entry. It deals from the file that `SHUFFLES`
//! names: a line a round, each with the cards that are to come first, numbered from 0 to 259.

use std::cell::RefCell;
use std::ops::{Bound, RangeBounds};

const CARDS: usize = 260;

fn rounds() -> impl Iterator<Item = Vec<usize>> {
    let path = std::env::var_os("SHUFFLES").expect("the rig names a file");
    let text: &str = std::fs::read_to_string(path).expect("the rig wrote it").leak();
    let card = |word: &str| word.parse().expect("a card's number");
    text.lines().map(move |line| line.split_whitespace().map(card).collect())
}

/// For an entry that draws until it gets a card not yet dealt. The cards are the last 260 numbers
/// of the range. Before each one come all the numbers that the entry has to reject: those below
/// the cards, and the cards that this round has dealt.
pub fn random_range(range: impl RangeBounds<usize>) -> usize {
    thread_local!(static DRAWS: RefCell<Option<Box<dyn Iterator<Item = usize>>>> = RefCell::default());
    let start = if let Bound::Included(&start) = range.start_bound() { start } else { 0 };
    let end = match range.end_bound() {
        Bound::Included(&last) => last + 1,
        Bound::Excluded(&end) => end,
        Bound::Unbounded => panic!("the range has no end"),
    };
    assert!(end >= start + CARDS, "five decks are 260 cards");
    let first = end - CARDS;
    let round = move |cards: Vec<usize>| {
        let up_to = |at: usize| (start..first).chain(cards[..=at].iter().map(|card| first + card));
        (0..cards.len()).flat_map(up_to).collect::<Vec<_>>()
    };
    // No check looks at what is dealt past the script, so any card will do there.
    let draws = || Box::new(rounds().flat_map(round).chain(first..end)) as _;
    DRAWS.with_borrow_mut(|it| it.get_or_insert_with(draws).next()).expect("the script has ended")
}

pub struct Rng;

pub fn rng() -> Rng {
    Rng
}

pub mod seq {
    pub mod index {
        use super::super::{CARDS, RefCell, Rng, rounds};

        /// For an entry that shuffles once a round.
        pub fn sample(_: &mut Rng, length: usize, amount: usize) -> Vec<usize> {
            thread_local!(static ROUNDS: RefCell<Box<dyn Iterator<Item = Vec<usize>>>> =
                RefCell::new(Box::new(rounds())));
            assert!(length == CARDS && amount <= length, "five decks are 260 cards");
            let cards = ROUNDS.with_borrow_mut(Iterator::next).expect("the script has ended");
            cards.into_iter().chain(0..).take(amount).collect()
        }
    }
}
