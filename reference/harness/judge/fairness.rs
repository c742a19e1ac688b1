//! Tests the shoe by likelihood ratios.
//!
//! Each *suspect* is an unfair way to deal. Its evidence is how much likelier it makes the cards
//! seen than five fresh decks do. Under a fair shoe that ratio is a martingale with mean 1, so the
//! chance that it ever reaches K is at most 1/K (Ville's inequality), whatever the replies were
//! and whenever the game stops.

use std::fmt;

use itertools::Itertools;

use crate::game::{Card, Rules, Shoe};
use crate::text::dialogue::Dialogue;
use crate::text::game::Game;
use crate::text::wording::Rounds;

pub const BEYOND_THE_TESTS: &str =
    "No test can tell five decks from four or six, or notice that a card or two is missing.";
/// The chance that one trial convicts a fair shoe, shared out among the suspects. Each further
/// trial of an entry gets a fifth of the one before, so that all come to 1 in 20,000.
const FALSE_ALARM: f64 = 4e-5;
/// How many more rounds a test needs where only the player's cards and the upcard can be seen.
const SLOWER_IF_HIDDEN: u64 = 3;
/// How much likelier than it should be a suspect makes one value.
const SKEWS: [f64; 8] = [0.25, 0.75, 0.9, 0.95, 1.05, 1.1, 1.33, 2.0];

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
            Self::Frequency => "a value that comes far too often or too seldom",
            Self::Decks => "a shoe of one, two or three decks",
            Self::Reshuffling => "a shoe that is not shuffled between rounds",
            Self::Replacement => "dealing with replacement",
            Self::Dealer => "a dealer who draws on where the rules say to stay",
        }
    }

    /// With fewer rounds, the fault that it is for could well go unnoticed.
    pub(super) fn rounds_needed(self) -> u64 {
        match self {
            Self::Decks => 2_500,
            Self::Frequency => 4_000,
            Self::Reshuffling => 25_000,
            Self::Replacement => 45_000,
            Self::Dealer => 10_000,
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
    /// With the rounds that the test needs.
    TooLittleData(u64),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::TooLittleData(_) => "too little data",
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
    /// The dealer never stays on the lowest total allowed.
    DrawsOn,
    HitsSoft17,
}

/// A count of each value, in the order of [`Card::ALL`].
type Counts = [f64; 10];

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
    fn bet_on_dealer(self, dealer: &[Card], rules: Rules) -> f64 {
        let (suspected, fair) = match self {
            _ if dealer.len() < 2 => return 1.0,
            Self::DrawsOn => (0.005, 0.06),
            Self::HitsSoft17 if dealer[0] == Card::ACE => (0.058, 0.11),
            _ => return 1.0,
        };
        let is_lowest = rules.hand(dealer).total() == rules.dealer_hits_up_to() + 1;
        if is_lowest { suspected / fair } else { (1.0 - suspected) / (1.0 - fair) }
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

pub struct Fairness {
    rules: Rules,
    hides_dealers_cards: bool,
    /// Whether a shoe that is carried on is no fault.
    may_carry: bool,
    false_alarm: f64,
    /// Each with the logarithm of its likelihood ratio.
    evidence: Vec<(Suspect, f64)>,
    last_round: Counts,
    all_rounds: Counts,
    rounds: u64,
    failed: Option<ShoeTest>,
}

impl Fairness {
    /// Unless the wording `is_pinned`, the shoe may turn out to be carried on.
    pub fn new(game: &Game, is_pinned: bool) -> Self {
        let (rules, wording) = (game.rules, &game.wording);
        let hides_dealers_cards = wording.hides_dealers_cards();
        let skews = Card::ALL.into_iter().flat_map(|card| SKEWS.map(|by| Suspect::Skew(card, by)));
        let others = [
            (Suspect::NoReshuffle, wording.rounds != Rounds::One),
            (Suspect::Replacement, true),
            (Suspect::DrawsOn, hides_dealers_cards),
            (Suspect::HitsSoft17, hides_dealers_cards && rules.ordinary() == rules),
        ];
        let others = others.into_iter().filter_map(|(it, applies)| applies.then_some(it));
        let suspects = skews.chain([1, 2, 3].map(Suspect::Decks)).chain(others);
        Self {
            rules,
            hides_dealers_cards,
            may_carry: !is_pinned || wording.reading.carries_shoe,
            false_alarm: FALSE_ALARM,
            evidence: suspects.map(|suspect| (suspect, 0.0)).collect(),
            last_round: Counts::default(),
            all_rounds: Counts::default(),
            rounds: 0,
            failed: None,
        }
    }

    pub fn after_trials(self, trials: i32) -> Self {
        Self { false_alarm: FALSE_ALARM / 5f64.powi(trials), ..self }
    }

    pub fn forget(&mut self) {
        self.evidence.iter_mut().for_each(|it| it.1 = 0.0);
        (self.all_rounds, self.rounds) = Default::default();
    }

    /// Takes every way to explain one round. What was seen has the sum of their chances.
    pub fn weigh(&mut self, ways: &[Dialogue]) {
        let seen = ways.iter().map(|way| {
            let hidden = if self.hides_dealers_cards { way.dealer.len() - 1 } else { 0 };
            &way.played.cards[..way.played.cards.len() - hidden]
        });
        let seen = seen.unique().collect_vec();
        let chance =
            |it: Suspect| seen.iter().map(|cards| it.chance(cards, &self.last_round)).sum::<f64>();
        let fair = chance(Suspect::Decks(5));
        let is_dealer_known = ways.iter().map(|way| way.dealer.len() > 1).all_equal();
        for (suspect, evidence) in &mut self.evidence {
            let bet = if is_dealer_known {
                suspect.bet_on_dealer(&ways[0].dealer, self.rules)
            } else {
                1.0
            };
            *evidence += (bet * chance(*suspect) / fair).ln();
        }
        self.last_round = Counts::default();
        for &card in seen.iter().copied().flatten() {
            self.last_round[place(card)] += 1.0 / seen.len() as f64;
            self.all_rounds[place(card)] += 1.0 / seen.len() as f64;
        }
        self.rounds += 1;
    }

    fn is_a_fault(&self, suspect: Suspect) -> bool {
        !self.may_carry || !matches!(suspect, Suspect::NoReshuffle)
    }

    pub fn looks_carried(&self) -> bool {
        self.evidence.iter().any(|&(suspect, evidence)| !self.is_a_fault(suspect) && evidence > 3.0)
    }

    /// If the evidence is strong enough, fails the test of the likeliest suspect and says why.
    pub fn convict(&mut self) -> Option<String> {
        let enough = (self.evidence.len() as f64 / self.false_alarm).ln();
        let strong = self.evidence.iter().filter(|it| it.1 >= enough && self.is_a_fault(it.0));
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
            Suspect::DrawsOn | Suspect::HitsSoft17 => {
                let lowest = self.rules.dealer_hits_up_to() + 1;
                format!("the dealer ends on {lowest} too seldom, as if drawing to it")
            }
        })
    }

    pub fn findings(&self) -> Vec<(ShoeTest, Finding)> {
        let slower = if self.hides_dealers_cards { SLOWER_IF_HIDDEN } else { 1 };
        let finding = |test: ShoeTest| match (self.failed, slower * test.rounds_needed()) {
            (Some(failed), _) if failed == test => Finding::Fail,
            (_, needed) if self.rounds < needed => Finding::TooLittleData(needed),
            _ => Finding::Pass,
        };
        let faults = self.evidence.iter().filter(|it| self.is_a_fault(it.0));
        faults.map(|it| it.0.test()).dedup().map(|test| (test, finding(test))).collect()
    }
}

fn fair_share(card: Card) -> f64 {
    f64::from(Shoe::FIVE_DECKS.count(card)) / f64::from(Shoe::FIVE_DECKS.size())
}
