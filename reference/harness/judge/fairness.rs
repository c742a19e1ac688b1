//! Tests the shoe by likelihood ratios.
//!
//! Each *suspect* is an unfair way to deal. Its evidence is how much likelier it makes the cards
//! seen than five fresh decks do. Under a fair shoe that ratio is a martingale with mean 1, so the
//! chance that it ever reaches K is at most 1/K (Ville's inequality), whatever the replies were
//! and whenever the game stops.

use std::fmt;

use blackjack::game::{Card, Shoe};

pub const BEYOND_THE_TESTS: &str =
    "No test can tell five decks from four or six, or notice that a card or two is missing.";
/// The chance that a fair shoe is convicted, shared out among the suspects.
const FALSE_ALARM: f64 = 5e-5;
/// How much likelier than it should be a suspect makes one value.
const SKEWS: [f64; 8] = [0.25, 0.75, 0.9, 0.95, 1.05, 1.1, 1.33, 2.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShoeTest {
    Frequency,
    Decks,
    Reshuffling,
    Replacement,
}

impl ShoeTest {
    const ALL: [Self; 4] = [Self::Frequency, Self::Decks, Self::Reshuffling, Self::Replacement];

    /// The faults that a pass speaks against.
    pub fn rules_out(self) -> &'static str {
        match self {
            Self::Frequency => "a value that comes far too often or too seldom",
            Self::Decks => "a shoe of one, two or three decks",
            Self::Reshuffling => "a shoe that is not shuffled between rounds",
            Self::Replacement => "dealing with replacement",
        }
    }

    /// With fewer rounds, the fault that it is for could well go unnoticed.
    pub fn rounds_needed(self) -> u64 {
        match self {
            Self::Decks => 2_500,
            Self::Frequency => 4_000,
            Self::Reshuffling => 25_000,
            Self::Replacement => 45_000,
        }
    }
}

impl fmt::Display for ShoeTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Frequency => "frequency",
            Self::Decks => "decks",
            Self::Reshuffling => "reshuffling",
            Self::Replacement => "replacement",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Pass,
    Fail,
    TooLittleData,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::TooLittleData => "too little data",
        })
    }
}

#[derive(Clone, Copy)]
enum Suspect {
    Skew(Card, f64),
    Decks(u32),
    /// The last round's cards are still out of the shoe.
    NoReshuffle,
    Replacement,
}

/// A count of each value, in the order of [`Card::ALL`].
type Counts = [f64; 10];

fn place(card: Card) -> usize {
    usize::from(card.value() - 2)
}

impl Suspect {
    /// The chance that it deals `card` next.
    fn chance(self, card: Card, this_round: &Counts, last_round: &Counts) -> f64 {
        let weights = Card::ALL.map(|value| {
            let full = f64::from(Shoe::FIVE_DECKS.count(value));
            let dealt = this_round[place(value)];
            let weight = match self {
                Self::Skew(skewed, skew) if skewed == value => (full - dealt) * skew,
                Self::Skew(..) => full - dealt,
                Self::Decks(decks) => full / 5.0 * f64::from(decks) - dealt,
                Self::NoReshuffle => full - dealt - last_round[place(value)],
                Self::Replacement => full,
            };
            weight.max(0.0)
        });
        weights[place(card)] / weights.iter().sum::<f64>().max(1.0)
    }

    fn test(self) -> ShoeTest {
        match self {
            Self::Skew(..) => ShoeTest::Frequency,
            Self::Decks(_) => ShoeTest::Decks,
            Self::NoReshuffle => ShoeTest::Reshuffling,
            Self::Replacement => ShoeTest::Replacement,
        }
    }
}

pub struct Fairness {
    /// Each with the logarithm of its likelihood ratio.
    evidence: Vec<(Suspect, f64)>,
    last_round: Counts,
    all_rounds: Counts,
    rounds: u64,
    failed: Option<ShoeTest>,
}

impl Fairness {
    pub fn new() -> Self {
        let skews = Card::ALL.into_iter().flat_map(|card| SKEWS.map(|by| Suspect::Skew(card, by)));
        let others = [Suspect::NoReshuffle, Suspect::Replacement];
        let suspects = skews.chain([1, 2, 3].map(Suspect::Decks)).chain(others);
        Self {
            evidence: suspects.map(|suspect| (suspect, 0.0)).collect(),
            last_round: Counts::default(),
            all_rounds: Counts::default(),
            rounds: 0,
            failed: None,
        }
    }

    /// Takes the cards of one round, which five decks must be able to deal.
    pub fn weigh(&mut self, cards: &[Card]) {
        let mut this_round = Counts::default();
        for &card in cards {
            let fair = Suspect::Decks(5).chance(card, &this_round, &self.last_round);
            for (suspect, evidence) in &mut self.evidence {
                *evidence += (suspect.chance(card, &this_round, &self.last_round) / fair).ln();
            }
            this_round[place(card)] += 1.0;
            self.all_rounds[place(card)] += 1.0;
        }
        self.last_round = this_round;
        self.rounds += 1;
    }

    /// If the evidence is strong enough, fails the test of the likeliest suspect and says why.
    pub fn convict(&mut self) -> Option<String> {
        let enough = (self.evidence.len() as f64 / FALSE_ALARM).ln();
        let strong = self.evidence.iter().filter(|(_, evidence)| *evidence >= enough);
        let &(suspect, _) = strong.max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.failed = Some(suspect.test());
        Some(match suspect {
            Suspect::Skew(card, _) => format!(
                "the frequency of {card} is {:.1}% of the cards, and should be {:.1}%",
                100.0 * self.all_rounds[place(card)] / self.all_rounds.iter().sum::<f64>(),
                100.0 * fair_share(card),
            ),
            Suspect::Decks(decks) => format!(
                "values repeat too seldom within a round, as if from {} in place of five",
                ["one deck", "two decks", "three decks"][decks as usize - 1]
            ),
            Suspect::NoReshuffle => {
                "a round's values repeat too seldom in the next, as if with no reshuffle".to_owned()
            }
            Suspect::Replacement => {
                "values repeat too often within a round, as if dealt with replacement".to_owned()
            }
        })
    }

    pub fn findings(&self) -> Vec<(ShoeTest, Finding)> {
        let finding = |test: ShoeTest| match self.failed {
            Some(failed) if failed == test => Finding::Fail,
            _ if self.rounds < test.rounds_needed() => Finding::TooLittleData,
            _ => Finding::Pass,
        };
        ShoeTest::ALL.into_iter().map(|test| (test, finding(test))).collect()
    }
}

fn fair_share(card: Card) -> f64 {
    f64::from(Shoe::FIVE_DECKS.count(card)) / f64::from(Shoe::FIVE_DECKS.size())
}
