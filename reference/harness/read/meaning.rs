//! The words that mean what they say, whatever an entry uses them for.

use itertools::Itertools;

use crate::game::{Hand, Rules, Seat};

/// What a text says of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Says {
    /// 1 for the player's win, 0 for a tie and -1 for a loss.
    Result(i8),
    /// With the seat, if it is named.
    Busted(Option<Seat>),
    Blackjack,
}

impl Says {
    pub fn is_so(self, rules: Rules, hand: Hand, dealer: Hand) -> bool {
        match self {
            Self::Result(sign) => rules.settle(hand, dealer).sign() == sign,
            Self::Busted(Some(Seat::Player)) => hand.is_bust(),
            Self::Busted(Some(Seat::Dealer)) => dealer.is_bust(),
            Self::Busted(None) => hand.is_bust() || dealer.is_bust(),
            Self::Blackjack => hand.is_blackjack() || dealer.total() == 21,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Claim {
    pub says: Says,
    pub word: String,
    /// If not, it might be meant of the other seat.
    pub is_sure: bool,
}

const LINKS: [&str; 12] =
    ["has", "have", "is", "are", "went", "s", "ve", "re", "the", "a", "by", "got"];
const DENIALS: [&str; 5] = ["no", "not", "t", "never", "false"];

fn seat(word: &str) -> Option<Seat> {
    match word {
        "you" | "your" | "player" | "user" => Some(Seat::Player),
        "dealer" | "house" | "bank" | "banker" | "computer" | "cpu" | "croupier" => {
            Some(Seat::Dealer)
        }
        _ => None,
    }
}

/// 1 for a word for hit, and -1 for one for stay.
fn move_in(word: &str) -> Option<i32> {
    match word {
        "hit" | "h" | "twist" => Some(1),
        "stay" | "stand" | "stick" | "s" => Some(-1),
        _ => None,
    }
}

/// Runs of letters, runs of digits, and single marks, less the words that only link others.
fn words<'a>(text: &'a str, links: &[&str]) -> Vec<&'a str> {
    let is_one_run = |a: char, b: char| {
        a.is_alphabetic() && b.is_alphabetic() || a.is_numeric() && b.is_numeric()
    };
    let starts = text.char_indices().tuple_windows().filter(|&((_, a), (_, b))| !is_one_run(a, b));
    let bounds = [0].into_iter().chain(starts.map(|(_, (at, _))| at)).chain([text.len()]);
    let words = bounds.tuple_windows().map(|(start, end)| text[start..end].trim());
    words.filter(|word| !word.is_empty() && *word != "'" && !links.contains(word)).collect()
}

fn is_a_number(word: &str) -> bool {
    word.starts_with(char::is_numeric)
}

/// The seat that a text such as `Dealer got` puts before a value.
pub fn label(text: &str) -> Option<Seat> {
    const VERBS: [&str; 9] =
        ["drew", "draws", "draw", "gets", "get", "shows", "hand", "total", "card"];
    let text = text.to_lowercase();
    let words = words(&text, &LINKS).into_iter().filter(|it| it.starts_with(char::is_alphanumeric));
    seat(words.filter(|word| !VERBS.contains(word)).exactly_one().ok()?)
}

/// How many of `words` are a remark such as `Dealer busted.` or `Blackjack!`, if they start with one.
pub fn remark_at<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<usize> {
    let is_among = |word: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(word));
    let (first, is_one) =
        (words.next()?, |word| is_among(word, &["bust", "busts", "busted", "blackjack", "bj"]));
    let has_a_subject = is_among(first, &["you", "player", "dealer"]);
    (is_one(first) || has_a_subject && is_one(words.next()?)).then(|| {
        1 + usize::from(has_a_subject)
            + words.take_while(|it| is_among(it, &[".", "!", ","])).count()
    })
}

/// How many more times a text speaks for a hit than for a stay.
pub fn lean_to_hit(text: &str) -> i32 {
    let text = text.to_lowercase();
    let words = [&["."], &words(&text, &[":", "=", "?"])[..], &["."]].concat();
    let lean = |(before, word, after): (&&str, &&str, &&str)| {
        let is_denied = DENIALS.contains(before) || ["no", "false"].contains(after);
        move_in(word).map(|lean| if is_denied { -lean } else { lean })
    };
    words.iter().tuple_windows().filter_map(lean).sum()
}

pub fn claims(line: &str) -> Vec<Claim> {
    let line = line.to_lowercase();
    let words = words(&line, &LINKS);
    let claim = |(at, &word): (usize, &&str)| {
        let (before, after) = (&words[..at], &words[at + 1..]);
        let previous = before.iter().rfind(|it| **it != ":").copied().unwrap_or(".");
        let next = after.iter().skip_while(|it| [":", "="].contains(it)).copied().collect_vec();
        let is_followed_by = |is_it: fn(&str) -> bool| next.first().is_some_and(|it| is_it(it));
        // In `win=false` or `Lost: 3` the word only names what follows.
        let is_a_name = is_followed_by(|it| ["true", "false", "?"].contains(&it))
            || next.len() < after.len() && is_followed_by(is_a_number);
        // In `Winner: dealer` the seat comes after the word. In `Win Dealer 19` it names a total.
        let has_a_value = next.iter().skip(1).any(|it| it.starts_with(char::is_alphanumeric));
        let subject =
            seat(previous).or(next.first().and_then(|it| seat(it)).filter(|_| !has_a_value));
        let for_subject =
            |sign: i8| Says::Result(if subject == Some(Seat::Dealer) { -sign } else { sign });
        let says = match word {
            _ if is_a_name || DENIALS.contains(&previous) => return None,
            "wins" | "loses" | "beats" if subject.is_none() => return None,
            "win" | "wins" | "won" | "winner" | "beats" | "w" | "victory" => for_subject(1),
            "lose" | "loses" | "lost" | "loss" | "loser" | "l" | "defeat" => for_subject(-1),
            "tie" | "tied" | "push" => Says::Result(0),
            "draw"
                if subject.is_none()
                    && !after.iter().any(|it| it.starts_with(char::is_alphanumeric)) =>
            {
                Says::Result(0)
            }
            "bust" | "busts" | "busted" => Says::Busted(subject),
            "blackjack" | "bj" if subject != Some(Seat::Dealer) => Says::Blackjack,
            _ => return None,
        };
        // With no subject it is said of the player, unless the line speaks only of someone else.
        let named = |wanted| before.iter().any(|it| seat(it) == Some(wanted));
        let follows_a_name = before
            .last()
            .is_some_and(|it| it.starts_with(char::is_alphabetic) && move_in(it).is_none());
        let is_sure = subject.is_some()
            || !matches!(says, Says::Result(1 | -1))
            || named(Seat::Player)
            || !follows_a_name && (!named(Seat::Dealer) || ["win", "lose"].contains(&word));
        Some(Claim { says, word: word.into(), is_sure })
    };
    words.iter().enumerate().filter_map(claim).collect()
}
