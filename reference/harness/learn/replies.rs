//! Finds out by trial which replies an entry takes.

use anyhow::Result;
use foldhash::HashMap;
use itertools::{Itertools, iproduct};

use crate::game::Action;
use crate::harness::read::tokens::{Token, Value, tokens};
use crate::harness::session::{Mode, Output, Program, Stop, side_by_side};
use crate::text::wording::{Reply, Wording};

/// To hit and to stay, the likeliest first.
#[rustfmt::skip]
const MOVES: [[&str; 2]; 13] = [
    ["h", "s"], ["1", "0"], ["y", "n"], ["h", ""], ["", "s"], ["H", "S"], ["1", "2"], ["0", "1"],
    ["hit", "stay"], ["hit", "stand"], ["Hit", "Stay"], ["Y", "N"], ["2", "1"],
];
/// For another round, and for no more.
const YES_AND_NO: [[&str; 2]; 7] =
    [["y", "n"], ["1", "0"], ["", "q"], ["Y", "N"], ["yes", "no"], ["0", "1"], ["2", "1"]];
const LAUNCHES_A_REPLY: usize = 16;
const MOST_OFFERED: usize = 6;

/// What a launch printed first, and what it printed after one reply, if it waited for one.
pub type Trial = (Output, Option<Output>);

pub struct Prober<'a> {
    pub program: &'a dyn Program,
    pub tried: HashMap<String, Vec<Trial>>,
}

/// The marks and the first letters of the words that some of `texts` end with, the last first.
fn offered<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let in_text = |text: &'a str| {
        let last = tokens(text, None).into_iter().rev().take(16);
        let pieces =
            last.filter(|it| !matches!(it.value, Some(Value::Name(_)))).map(|it| &text[it.bytes]);
        let initials =
            pieces.sorted_by_key(|it| it.chars().count() > 1).filter_map(|it| it.chars().next());
        initials.filter(|&it| !"\n[](){}:,.?/|'\"23456789".contains(it))
    };
    texts.flat_map(in_text).unique().take(MOST_OFFERED).map(String::from).collect()
}

/// The pairs to try at a prompt for another round. Those that it offers come first, and then those
/// that are like the moves: a letter would stay unread where a number is wanted.
pub fn yes_and_no(prompt: &str, wording: &Wording) -> Vec<[String; 2]> {
    let moves = [Action::Hit, Action::Stay].map(|it| wording.reply(Reply::Move(it)).to_owned());
    let line = prompt.trim_end().lines().last().unwrap_or_default();
    let words = line.split(|c: char| !c.is_alphanumeric()).collect_vec();
    let is_a_number = |reply: &str| reply.starts_with(char::is_numeric);
    let usual = YES_AND_NO.into_iter().sorted_by_key(|[yes, no]| {
        (!words.contains(yes) || !words.contains(no), is_a_number(yes) != is_a_number(&moves[0]))
    });
    let offered =
        offered([line].into_iter()).into_iter().rev().tuple_combinations().map(|(a, b)| [a, b]);
    usual.map(|pair| pair.map(String::from)).chain([moves]).chain(offered).collect()
}

impl Prober<'_> {
    pub fn with(&mut self, reply: &str) -> Result<&[Trial]> {
        if !self.tried.contains_key(reply) {
            let trial = |_| {
                let mut session = self.program.launch(Mode::default())?;
                let first = session.next(None)?;
                let second = (first.stop == Stop::Waits).then(|| session.next(Some(reply)));
                Ok((first, second.transpose()?))
            };
            let trials = side_by_side(LAUNCHES_A_REPLY, self.program.at_once(), trial)?;
            self.tried.insert(reply.into(), trials);
        }
        Ok(&self.tried[reply])
    }

    fn openings(&self) -> impl Iterator<Item = &str> {
        let trials =
            self.tried.iter().sorted_by_key(|(reply, _)| *reply).flat_map(|(_, trials)| trials);
        trials.filter(|(first, _)| first.stop == Stop::Waits).map(|(first, _)| &first.text[..])
    }

    pub fn pairs(&self) -> Vec<[String; 2]> {
        let offered = offered(self.openings());
        let own = iproduct!(&offered, &offered).map(|(hit, stay)| [&hit[..], &stay[..]]);
        // A word for one move is never taken as the reply for the other.
        let is_apt = |[hit, stay]: &[&str; 2]| {
            hit != stay && !["s", "S"].contains(hit) && !["h", "H"].contains(stay)
        };
        MOVES
            .into_iter()
            .chain(own.filter(is_apt))
            .unique()
            .map(|pair| pair.map(String::from))
            .collect()
    }

    /// The fewest tokens that the reply has brought before text like the end of an opening, and the
    /// fewest in all. The first is a card at most for a hit, and a result at least for a stay. `None`
    /// if the reply is not taken.
    fn effect(&mut self, reply: &str) -> Result<Option<[usize; 2]>> {
        self.with(reply)?;
        let read = |text: &str| tokens(text, None);
        let openings = self.openings().map(read).sorted_by_key(Vec::len).collect_vec();
        let usual_length = openings.get(openings.len() / 2).map_or(0, Vec::len);
        let is_alike = |(a, b): &(&Token, &Token)| {
            a.symbol == b.symbol || a.value.is_some() && b.value.is_some()
        };
        // The few that match best may be blackjacks, which end as a stay does.
        let likeness = |text: &[Token]| {
            let common = |it: &Vec<Token>| {
                it.iter().rev().zip(text.iter().rev()).take_while(is_alike).count()
            };
            openings.iter().map(common).k_largest(openings.len() / 5 + 1).last().unwrap_or(0)
        };
        let trials = self.tried[reply]
            .iter()
            .filter_map(|(first, it)| Some((read(&first.text), it.as_ref()?)));
        // After a blackjack the reply was typed at another prompt.
        let trials =
            trials.k_largest_by_key(LAUNCHES_A_REPLY * 3 / 4, |(first, _)| likeness(first));
        let (mut taken, mut least) = (0, [usize::MAX; 2]);
        for (before, second) in trials {
            let values = |tokens: &[Token]| tokens.iter().filter_map(|it| it.value).collect_vec();
            let after = read(&second.text);
            if second.stop == Stop::Waits && !values(&before).ends_with(&values(&after)) {
                let new = after.len() - likeness(&after).min(usual_length);
                (least, taken) = ([least[0].min(new), least[1].min(after.len())], taken + 1);
            }
            taken += usize::from(matches!(second.stop, Stop::Exited(_)));
        }
        Ok((3 * taken >= LAUNCHES_A_REPLY).then_some(least))
    }

    /// Whether the first could be a hit and the second a stay. Unless they must `differ_plainly`,
    /// any difference will do.
    pub fn could_be(&mut self, [hit, stay]: &[String; 2], differ_plainly: bool) -> Result<bool> {
        let Some(of_hit) = self.effect(hit)?.filter(|it| it[0] < usize::MAX) else {
            return Ok(false);
        };
        let differs = |of_stay: [usize; 2]| match differ_plainly {
            true => of_stay[0] > 2 * of_hit[0] || of_stay[1] / 2 > of_hit[1],
            false => of_stay != of_hit,
        };
        Ok(self.effect(stay)?.is_some_and(differs))
    }
}
