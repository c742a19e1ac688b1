//! The open-cards problem, straight from its rules.

use std::collections::HashMap;

use super::{Counts, Points, draws, showdown};

/// The best expected profit, with a blackjack paying 3:2.
pub fn solve(player: [usize; 2], dealer: [usize; 2], deck: Counts) -> f64 {
    let (player, dealer) = (Points::of(&player), Points::of(&dealer));
    match (player.best() == 21, dealer.best() == 21) {
        (true, true) => 0.0,
        (true, false) => 1.5,
        (false, true) => -1.0,
        (false, false) => best(player, dealer, deck, &mut HashMap::new()),
    }
}

/// Within one recursion, what is left of the deck tells what has been drawn.
type Memo = HashMap<Counts, f64>;

fn best(player: Points, dealer: Points, deck: Counts, memo: &mut Memo) -> f64 {
    if player.best() > 21 {
        return -1.0;
    }
    if let Some(&known) = memo.get(&deck) {
        return known;
    }
    let mut value = stay(player.best(), dealer, deck, &mut HashMap::new());
    if player.best() < 21 && deck != [0; 10] {
        let hit = |(rank, chance, rest)| chance * best(player.and(rank), dealer, rest, memo);
        value = value.max(draws(deck).map(hit).sum());
    }
    memo.insert(deck, value);
    value
}

fn stay(score: usize, dealer: Points, deck: Counts, memo: &mut Memo) -> f64 {
    if dealer.best() >= 17 || deck == [0; 10] {
        return showdown(score, dealer.best());
    }
    if let Some(&known) = memo.get(&deck) {
        return known;
    }
    let hit = |(rank, chance, rest)| chance * stay(score, dealer.and(rank), rest, memo);
    let value = draws(deck).map(hit).sum();
    memo.insert(deck, value);
    value
}
