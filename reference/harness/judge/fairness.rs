//! Tests the shoe by likelihood ratios.
//!
//! Each *suspect* is an unfair way to deal. Its ratio is how much likelier it makes the cards seen
//! than five fresh decks do. Under a fair shoe that is a martingale with mean 1, so the chance that
//! it ever reaches K is at most 1/K (Ville's inequality), whatever the replies were and whenever the
//! game stops. Under the suspect the same holds for its inverse. So a large ratio proves a suspect,
//! and a small one clears it.

use std::fmt;

use itertools::Itertools;

use super::referee::Seen;
use crate::game::{Card, Rules, Shoe};
use crate::text::game::Game;
use crate::text::numbers::counted;
use crate::text::wording::Rounds;

/// The chance that a run fails a fair shoe, shared out among the suspects.
const FALSE_ALARM: f64 = 1.0 / 20_000.0;
/// The chance that a run clears a suspect that is true.
const FALSE_CLEARING: f64 = 1.0 / 1000.0;
/// How much likelier than it should be a suspect makes one value.
const SKEWS: [f64; 8] = [0.25, 0.75, 0.9, 0.95, 1.05, 1.1, 1.33, 2.0];
const DECKS: [u32; 6] = [1, 2, 3, 4, 6, 8];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShoeTest {
    Frequency,
    Decks,
    Reshuffling,
    Replacement,
    /// For a game that hides the dealer's cards.
    Dealer,
}

impl ShoeTest {
    /// The faults that a pass speaks against.
    pub fn rules_out(self) -> &'static str {
        match self {
            Self::Frequency => "a value that comes a tenth too often or too seldom",
            Self::Decks => "a shoe of one, two or three decks",
            Self::Reshuffling => "a shoe that is not shuffled between rounds",
            Self::Replacement => "dealing with replacement",
            Self::Dealer => "a dealer who draws on where the rules say to stay",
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
            Self::Dealer => "dealer",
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

#[derive(Clone, Copy, PartialEq)]
enum Suspect {
    Skew(Card, f64),
    Decks(u32),
    /// The last round's cards are still out of the shoe.
    NoReshuffle,
    Replacement,
    /// The dealer never stays on the lowest total allowed.
    DrawsOn,
    HitsSoft17,
}

/// A count of each value, in the order of [`Card::ALL`].
pub type Counts = [f64; 10];

fn place(card: Card) -> usize {
    usize::from(card.value() - 2)
}

impl Suspect {
    /// The chance that it deals `cards`.
    fn chance(self, cards: &[Card], last_round: &Counts) -> f64 {
        let mut weights = Card::ALL.map(|card| {
            let full = f64::from(Shoe::FIVE_DECKS.count(card));
            match self {
                Self::Skew(skewed, skew) if skewed == card => full * skew,
                Self::Decks(decks) => full / 5.0 * f64::from(decks),
                Self::NoReshuffle => full - last_round[place(card)],
                _ => full,
            }
        });
        let (mut total, mut chance) = (weights.iter().sum::<f64>(), 1.0);
        for &card in cards {
            let taken = match self {
                Self::Skew(skewed, skew) if skewed == card => skew,
                Self::Replacement => 0.0,
                _ => 1.0,
            };
            chance *= weights[place(card)].max(0.0) / total.max(1.0);
            (weights[place(card)], total) = (weights[place(card)] - taken, total - taken);
        }
        chance
    }

    /// The same as a ratio, for a suspect that bets against the dealer's lowest total. It has a
    /// chance of that total, and the least that the chance can be for a dealer who keeps the rules.
    fn bet_on_dealer(self, (upcard, total): (Card, u8), rules: Rules) -> f64 {
        let (suspected, fair) = match self {
            Self::DrawsOn => (0.005, 0.06),
            Self::HitsSoft17 if upcard == Card::ACE => (0.06, 0.11),
            _ => return 1.0,
        };
        let is_lowest = total == rules.dealer_hits_up_to() + 1;
        if is_lowest { suspected / fair } else { (1.0 - suspected) / (1.0 - fair) }
    }

    /// A pass does not wait for the suspects that are nearest to a fair shoe, which take up to 36
    /// times as many rounds to clear.
    fn is_awaited(self) -> bool {
        !matches!(self, Self::Decks(4..) | Self::Skew(_, 0.95..=1.05))
    }

    fn test(self) -> ShoeTest {
        match self {
            Self::Skew(..) => ShoeTest::Frequency,
            Self::Decks(_) => ShoeTest::Decks,
            Self::NoReshuffle => ShoeTest::Reshuffling,
            Self::Replacement => ShoeTest::Replacement,
            Self::DrawsOn | Self::HitsSoft17 => ShoeTest::Dealer,
        }
    }
}

struct Case {
    suspect: Suspect,
    /// The logarithm of its likelihood ratio.
    evidence: f64,
    /// If not, it is only a reading of the rules.
    is_a_fault: bool,
    is_cleared: bool,
}

pub struct Fairness {
    rules: Rules,
    cases: Vec<Case>,
    /// The evidence at which a suspect is cleared.
    clearing: f64,
    all_rounds: Counts,
    failed: Option<ShoeTest>,
}

impl Fairness {
    /// Where the shoe `may_carry`, that is no fault. Each of an entry's `trials` has its share of the
    /// chance of a false clearing.
    pub fn new(game: &Game, hides_dealers_cards: bool, may_carry: bool, trials: u8) -> Self {
        let rules = game.rules;
        let skews = Card::ALL.into_iter().flat_map(|card| SKEWS.map(|by| Suspect::Skew(card, by)));
        let others = [
            (Suspect::NoReshuffle, game.wording.rounds != Rounds::One),
            (Suspect::Replacement, true),
            (Suspect::DrawsOn, hides_dealers_cards),
            (Suspect::HitsSoft17, hides_dealers_cards && rules.ordinary() == rules),
        ];
        let others = others.into_iter().filter_map(|(it, applies)| applies.then_some(it));
        let case = |suspect| {
            let is_a_fault = !may_carry || suspect != Suspect::NoReshuffle;
            Case { suspect, evidence: 0.0, is_a_fault, is_cleared: false }
        };
        let cases = skews.chain(DECKS.map(Suspect::Decks)).chain(others).map(case).collect();
        let clearing = (FALSE_CLEARING / f64::from(trials)).ln();
        Self { rules, cases, clearing, all_rounds: Counts::default(), failed: None }
    }

    /// What was seen has the sum of the chances of the ways to explain it. `last_round` is that of
    /// the same launch, and becomes this one.
    pub fn weigh(
        &mut self,
        Seen { cards: ways, hidden_dealer, .. }: &Seen,
        last_round: &mut Counts,
    ) {
        let chance =
            |it: Suspect| ways.iter().map(|cards| it.chance(cards, last_round)).sum::<f64>();
        let fair = chance(Suspect::Decks(5));
        for case in self.cases.iter_mut().filter(|case| !case.is_cleared) {
            let bet =
                hidden_dealer.map_or(1.0, |dealer| case.suspect.bet_on_dealer(dealer, self.rules));
            case.evidence += (bet * chance(case.suspect) / fair).ln();
            case.is_cleared = case.evidence <= self.clearing;
        }
        *last_round = Counts::default();
        for &card in ways.iter().flatten() {
            last_round[place(card)] += 1.0 / ways.len() as f64;
            self.all_rounds[place(card)] += 1.0 / ways.len() as f64;
        }
    }

    fn awaited(&self) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(|case| case.is_a_fault && case.suspect.is_awaited())
    }

    pub fn is_cleared(&self) -> bool {
        self.awaited().all(|case| case.is_cleared)
    }

    /// From 0 to 1: how near the slowest suspect is to being cleared.
    pub fn progress(&self) -> f64 {
        self.awaited().map(|case| case.evidence / self.clearing).fold(1.0, f64::min).max(0.0)
    }

    /// `None` until the odds for one answer are as high as those that clear a suspect.
    pub fn is_carried(&self) -> Option<bool> {
        let Some(case) = self.cases.iter().find(|it| it.suspect == Suspect::NoReshuffle) else {
            return Some(false);
        };
        (case.evidence.abs() >= -self.clearing).then_some(!case.is_cleared)
    }

    /// The numbers of decks that have been cleared, and those that have not.
    pub fn decks(&self) -> (Vec<u32>, Vec<u32>) {
        let is_cleared = |decks| {
            self.cases.iter().any(|it| it.suspect == Suspect::Decks(decks) && it.is_cleared)
        };
        DECKS.into_iter().partition(|&decks| is_cleared(decks))
    }

    /// If the evidence is strong enough, fails the test of the likeliest suspect and says why.
    pub fn convict(&mut self) -> Option<String> {
        let enough = (self.cases.len() as f64 / FALSE_ALARM).ln();
        let strong = self.cases.iter().filter(|case| case.is_a_fault && case.evidence >= enough);
        let suspect = strong.max_by(|a, b| a.evidence.total_cmp(&b.evidence))?.suspect;
        self.failed = Some(suspect.test());
        Some(match suspect {
            Suspect::Skew(card, _) => format!(
                "the frequency of {card} is {:.1}% of the cards, and should be {:.1}%",
                100.0 * self.all_rounds[place(card)] / self.all_rounds.iter().sum::<f64>(),
                100.0 * f64::from(Shoe::FIVE_DECKS.count(card))
                    / f64::from(Shoe::FIVE_DECKS.size()),
            ),
            Suspect::Decks(decks) => format!(
                "values repeat too {} within a round, as if from {} in place of five",
                if decks < 5 { "seldom" } else { "often" },
                counted(decks.into(), "deck"),
            ),
            Suspect::NoReshuffle => {
                "a round's values repeat too seldom in the next, as if with no reshuffle".to_owned()
            }
            Suspect::Replacement => {
                "values repeat too often within a round, as if dealt with replacement".to_owned()
            }
            Suspect::DrawsOn | Suspect::HitsSoft17 => {
                let lowest = self.rules.dealer_hits_up_to() + 1;
                format!("the dealer ends on {lowest} too seldom, as if drawing to it")
            }
        })
    }

    pub fn findings(&self) -> Vec<(ShoeTest, Finding)> {
        let finding = |test| match self.failed {
            Some(failed) if failed == test => Finding::Fail,
            _ if self.awaited().all(|it| it.suspect.test() != test || it.is_cleared) => {
                Finding::Pass
            }
            _ => Finding::TooLittleData,
        };
        self.awaited().map(|case| case.suspect.test()).dedup().map(|it| (it, finding(it))).collect()
    }

    /// A sentence on the numbers of decks, and on what else a pass leaves open.
    pub fn limits(&self) -> String {
        let (cleared, open) = self.decks();
        let [cleared, open] =
            [(cleared, "Ruled out"), (open, "Not ruled out")].map(|(decks, words)| {
                match &decks[..] {
                    [] => String::new(),
                    [only] => format!("{words}: {}. ", counted((*only).into(), "deck")),
                    [others @ .., last] => {
                        format!("{words}: {} and {last} decks. ", others.iter().join(", "))
                    }
                }
            });
        format!("{cleared}{open}A card or two missing would go unnoticed.")
    }
}
