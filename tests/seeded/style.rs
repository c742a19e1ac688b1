//! A dialogue and a reading of the rules, drawn from a seed.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shows {
    /// A line for each card as it is dealt.
    EachCard,
    /// Both seats at each choice, and at the end.
    BothSeats,
    /// Both seats after every card.
    State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoesOn {
    Never,
    Endlessly,
    AfterAPause,
    IfAsked,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub has_soft_aces: bool,
    pub dealer_stays_on: u8,
    pub first_cards: usize,
    pub carries_shoe: bool,
    pub goes_on: GoesOn,

    pub shows: Shows,
    pub shows_cards: bool,
    pub shows_totals: bool,
    pub shows_hole_card: bool,
    pub draws_after_bust: bool,
    pub pads_numbers: bool,
    /// From the two to the ace.
    pub names: Vec<&'static str>,
    /// `_` stands for the card's name.
    pub suits: [&'static str; 4],
    pub separator: &'static str,
    /// For the player, and for the dealer.
    pub labels: [&'static str; 2],
    pub between_seats: &'static str,
    /// What follows both seats, before the suggestion or the result.
    pub after_seats: &'static str,
    /// To hit, and to stay.
    pub suggestions: [&'static str; 2],
    pub prompt: &'static str,
    /// To hit, to stay, for yes and for no.
    pub replies: [&'static str; 4],
    pub again: &'static str,
    /// For a win, a tie and a loss.
    pub results: [&'static str; 3],
    pub names_busts: bool,
    pub banner: &'static str,
    pub counts_rounds: bool,
    pub keeps_score: bool,
    pub remarks_on_21: bool,
}

const NAMES: [&str; 6] = [
    "2 3 4 5 6 7 8 9 10 10 10 10 11",
    "2 3 4 5 6 7 8 9 10 10 10 10 1",
    "2 3 4 5 6 7 8 9 T J Q K A",
    "2 3 4 5 6 7 8 9 10 J Q K A",
    "2 3 4 5 6 7 8 9 10 11 12 13 1",
    "Two Three Four Five Six Seven Eight Nine Ten Jack Queen King Ace",
];
const SUITS: [[&str; 4]; 7] = [
    ["_"; 4],
    ["_"; 4],
    ["_"; 4],
    ["_♠", "_♥", "_♦", "_♣"],
    ["♠_", "♥_", "♦_", "♣_"],
    ["_ of Spades", "_ of Hearts", "_ of Diamonds", "_ of Clubs"],
    ["[_]"; 4],
];
const LABELS: [[&str; 2]; 6] = [
    ["You: ", "Dealer: "],
    ["Player ", "Dealer "],
    ["You got ", "Dealer got "],
    ["P ", "D "],
    ["me=", "bank="],
    ["", ""],
];
/// The first of these have words that mean something.
pub const SUGGESTIONS: [[&str; 2]; 8] = [
    ["Hit", "Stay"],
    ["Suggested: hit", "Suggested: stand"],
    ["H", "S"],
    ["You should hit.", "You should stay."],
    ["+", "-"],
    ["true", "false"],
    ["1", "0"],
    ["go", ""],
];
pub const RESULTS: [[&str; 3]; 10] = [
    ["You won.", "You tied.", "You lost."],
    ["Win", "Push", "Lose"],
    ["You win!", "Draw", "Dealer wins!"],
    ["W", "T", "L"],
    ["Winner: you", "No winner", "Winner: dealer"],
    [":)", ":|", ":("],
    ["1", "0", "-1"],
    ["2", "1", "0"],
    [">", "=", "<"],
    ["😀", "😐", "😞"],
];
const REPLIES: [[&str; 4]; 6] = [
    ["h", "s", "y", "n"],
    ["1", "0", "1", "0"],
    ["y", "n", "y", "n"],
    ["h", "", "", "q"],
    ["hit", "stand", "yes", "no"],
    ["1", "2", "Y", "N"],
];

impl Style {
    pub fn of(seed: u64) -> Self {
        fn any<T: Copy>(random: &mut Xoshiro256PlusPlus, choices: &[T]) -> T {
            *choices.choose(random).unwrap()
        }
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let shows =
            any(random, &[Shows::EachCard, Shows::BothSeats, Shows::BothSeats, Shows::State]);
        let shows_cards = shows == Shows::EachCard || random.random_bool(0.55);
        let labels = any(random, &LABELS[..if shows == Shows::EachCard { 5 } else { 6 }]);
        let joints =
            if shows_cards { &[" vs ", " | ", "\n"][..] } else { &[" ", " vs ", "/", "\n"] };
        let goes_on =
            any(random, &[GoesOn::Never, GoesOn::Endlessly, GoesOn::AfterAPause, GoesOn::IfAsked]);
        let plays_on = goes_on != GoesOn::Never;
        let [suggestions, results] =
            [SUGGESTIONS.len(), RESULTS.len()].map(|it| random.random_range(..it));
        // A person could not tell a bare number on the line from one more card.
        let has_numbers = suggestions == 6 || [6, 7].contains(&results);
        let after_seats =
            if has_numbers && shows_cards { &["\n> ", ": "][..] } else { &["\n", " "] };
        Self {
            has_soft_aces: random.random(),
            dealer_stays_on: random.random_range(17..=18),
            first_cards: random.random_range(1..=2),
            carries_shoe: plays_on && random.random_bool(0.3),
            goes_on,
            shows,
            shows_cards,
            shows_totals: !shows_cards || random.random_bool(0.4),
            shows_hole_card: shows_cards && random.random_bool(0.15),
            draws_after_bust: random.random_bool(0.2),
            pads_numbers: random.random_bool(0.2),
            names: any(random, &NAMES).split(' ').collect(),
            suits: any(random, &SUITS),
            separator: any(random, &[" ", ",", ", ", "+"]),
            labels,
            between_seats: any(random, joints),
            after_seats: any(random, after_seats),
            suggestions: SUGGESTIONS[suggestions],
            prompt: any(random, &["\n", "? ", "\nYour move: ", "\n> "]),
            replies: any(random, &REPLIES),
            again: any(random, &["Again? ", "Another round? ", "> ", ""]),
            results: RESULTS[results],
            names_busts: random.random_bool(0.3),
            banner: any(
                random,
                &["", "", "*** Blackjack ***\n", "Get 21 and win, bust and lose!\n"],
            ),
            counts_rounds: plays_on && random.random_bool(0.2),
            keeps_score: plays_on && random.random_bool(0.2),
            remarks_on_21: random.random_bool(0.15),
        }
    }
}
