//! The cards and replies of a game.

use blackjack::game::{Action, Card, Need, Round, Rules, Shoe};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

pub const AGAIN: &str = "Another round? [y/n]: ";
pub const MENU: [&str; 4] = ["[s]tay", "[h]it", "[d]ouble", "s[p]lit"];

#[derive(Default)]
pub struct Script {
    /// Each round's cards, as they are printed.
    pub rounds: Vec<Vec<Card>>,
    pub replies: Vec<char>,
}

impl Script {
    /// Picks them out of a transcript. Whether the rest is right is for `reference diff` to say.
    pub fn of(transcript: &str) -> Self {
        let mut script = Self { rounds: vec![Vec::new()], replies: Vec::new() };
        for line in transcript.lines() {
            let card = line.split_once(" got [").and_then(|(_, rest)| rest.strip_suffix(']'));
            if let Some(card) = card.and_then(|card| card.parse().ok()) {
                script.rounds.last_mut().expect("it starts with one").push(card);
            } else if line == "Next round:" {
                script.rounds.push(Vec::new());
            }
            match line.trim_start_matches(AGAIN).trim().to_lowercase().as_str() {
                "p" | "split" => script.replies.push('p'),
                word @ ("s" | "stay" | "stand" | "h" | "hit" | "d" | "double" | "y" | "yes"
                | "n" | "no") => script.replies.extend(word.chars().next()),
                _ => {}
            }
        }
        script
    }

    /// A game that seeks out rare situations: pairs, many aces and very long rounds.
    pub fn seeded(rules: Rules, rounds: usize, seed: u64) -> Self {
        let (mut script, mut random) = (Self::default(), StdRng::seed_from_u64(seed));
        for number in 1..=rounds {
            script.add_round(rules, &mut random);
            script.replies.push(if number < rounds { 'y' } else { 'n' });
        }
        script
    }

    fn add_round(&mut self, rules: Rules, random: &mut StdRng) {
        let lean = Lean::new(random);
        let (mut round, mut cards) = (Round::new(rules), Vec::new());
        loop {
            round = match round.need() {
                Need::Card(_) => {
                    // The upcard stays even, so that every column gets its share.
                    let card = if cards.len() == 1 { any_card(random) } else { lean.card(random) };
                    let dealt = cards.iter().filter(|&&other| other == card).count();
                    if dealt == Shoe::FIVE_DECKS.count(card) as usize {
                        continue;
                    }
                    cards.push(card);
                    round.dealt(card)
                }
                Need::Decision(decision) => {
                    let moves: Vec<Action> = decision.moves.iter().collect();
                    let eager = decision.hand.total() < lean.hits_below;
                    let weight = |action: &Action| match action {
                        Action::Hit if eager => 40,
                        Action::Split => 80,
                        Action::Double => 6,
                        _ => 3,
                    };
                    let &action = moves.choose_weighted(random, weight).expect("a legal move");
                    self.replies.push(letter(action));
                    round.decided(action)
                }
                Need::Nothing => return self.rounds.push(cards),
            }
        }
    }
}

/// What one round favours.
struct Lean {
    favourites: Vec<Card>,
    /// The chance that a card is one of them.
    strength: f64,
    hits_below: u8,
}

impl Lean {
    fn new(random: &mut StdRng) -> Self {
        let favourites = match random.random_range(0..4) {
            0 => vec![Card::ACE],
            1 => vec![Card::ACE, Card::ALL[0]],
            _ => vec![any_card(random)],
        };
        let strength = *[0.0, 0.4, 0.7, 0.95].choose(random).expect("not empty");
        Self { favourites, strength, hits_below: random.random_range(8..=21) }
    }

    fn card(&self, random: &mut StdRng) -> Card {
        match random.random_bool(self.strength) {
            true => *self.favourites.choose(random).expect("not empty"),
            false => any_card(random),
        }
    }
}

fn any_card(random: &mut StdRng) -> Card {
    *Card::ALL.choose(random).expect("not empty")
}

fn letter(action: Action) -> char {
    match action {
        Action::Hit => 'h',
        Action::Double => 'd',
        Action::Split => 'p',
        _ => 's',
    }
}
