//! Every line of the prompt game, and the replies to it.

use blackjack::game::{Action, Card, Moves, Outcome, Seat, Settlement};

pub const ANOTHER_ROUND: &str = "Another round? [y/n]: ";
pub const NEXT_ROUND: &str = "Next round:\n";

/// A card's line, up to the value.
pub fn card_opening(seat: Seat) -> &'static str {
    match seat {
        Seat::Player => "You got [",
        Seat::Dealer => "Dealer got [",
    }
}

pub fn card_line(seat: Seat, card: Card) -> String {
    format!("{}{card}]\n", card_opening(seat))
}

/// Reads the rest of a card's line, such as `10]`, exactly as it is printed.
pub fn parse_card_closing(text: &str) -> Option<Card> {
    let value = text.strip_suffix(']')?;
    value.parse().ok().filter(|card: &Card| card.to_string() == value)
}

/// The card that a line deals, however badly the rest of it is written.
pub fn card_mentioned(line: &str) -> Option<Card> {
    let is_half_heading = line.contains(':');
    let mut numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|_| !is_half_heading);
    numbers.rfind(|number| !number.is_empty())?.parse().ok()
}

pub fn half_heading(half: usize, card: Card) -> String {
    format!("Hand {half}: [{card}]\n")
}

/// An action's name, its line in the list of moves, and its letter.
fn wording(action: Action) -> (&'static str, &'static str, &'static str) {
    match action {
        Action::Stay => ("Stay", "[s]tay", "s"),
        Action::Hit => ("Hit", "[h]it", "h"),
        Action::Double => ("Double", "[d]ouble", "d"),
        Action::Split => ("Split", "s[p]lit", "p"),
        Action::Surrender => unreachable!("no prompt game allows surrender"),
    }
}

pub fn move_prompt(suggested: Action, moves: Moves) -> String {
    let listed = moves.iter().flat_map(|action| [wording(action).1, "\n"]);
    ["Suggested: ", wording(suggested).0, "\n"].into_iter().chain(listed).collect()
}

pub fn move_letter(action: Action) -> &'static str {
    wording(action).2
}

pub fn parse_move(reply: &str) -> Option<Action> {
    match tidy(reply).as_str() {
        "s" | "stay" | "stand" => Some(Action::Stay),
        "h" | "hit" => Some(Action::Hit),
        "d" | "double" => Some(Action::Double),
        "p" | "split" => Some(Action::Split),
        _ => None,
    }
}

pub fn again_letter(again: bool) -> &'static str {
    if again { "y" } else { "n" }
}

pub fn parse_again(reply: &str) -> Option<bool> {
    match tidy(reply).as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

/// A script of replies may open with a byte-order mark.
fn tidy(reply: &str) -> String {
    reply.trim_start_matches('\u{feff}').trim().to_lowercase()
}

pub fn result_line(settlement: Settlement) -> String {
    let (cause, result) = match settlement.outcome {
        Outcome::Blackjack => ("Blackjack. ", "won"),
        Outcome::Busted => ("You busted. ", "lost"),
        Outcome::DealerBusted => ("Dealer busted. ", "won"),
        Outcome::Won => ("", "won"),
        Outcome::Lost | Outcome::Surrendered => ("", "lost"),
        Outcome::Tied => ("", "tied"),
    };
    let doubled = settlement.doubled && settlement.outcome != Outcome::Tied;
    format!("{cause}You {result}{}.\n", if doubled { " double" } else { "" })
}
