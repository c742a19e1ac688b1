//! Finds out by trial which replies an entry takes, and what one launch of it plays.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use super::example::{Example, without_error};
use super::manner::{Manner, after_lines, find_lines};
use super::syntax::most_common;
use crate::game::Action;
use crate::harness::launch::{CLOCK_TICK, Launcher, MOST_OUTPUT, Recording, Variety};
use crate::text::dialogue::Turn;
use crate::text::wording::{Part, Placeholder, Reply, Rounds, Template};

/// To hit and to stay. No pair has a word for the one move as its reply for the other.
#[rustfmt::skip]
const MOVES: [[&str; 2]; 15] = [
    ["h", "s"], ["1", "0"], ["y", "n"], ["h", ""], ["", "s"], ["1", ""], ["", "0"], ["H", "S"],
    ["hit", "stay"], ["hit", "stand"], ["Hit", "Stay"], ["1", "2"], ["0", "1"], ["2", "1"], ["", "1"],
];
const SUGGESTIONS: [&str; 8] = ["hit", "stay", "stand", "stick", "h", "s", "true", "false"];
const YES: [&str; 5] = ["y", "", "1", "yes", "Y"];
const NO: [&str; 6] = ["n", "0", "no", "N", "q", ""];
const MOST_BLACKJACKS_IN_A_ROW: usize = 6;
const LAUNCHES_A_REPLY: usize = 12;
/// How often each recorded round hits before it stays.
const HITS: [usize; 12] = [0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 6];
/// In bytes. More is a flood, as after a move that was typed at the wrong prompt.
const LONGEST_TURN: usize = 4000;
const EXAMPLES: usize = 192;
const MOST_TIME_FOR_EXAMPLES: Duration = Duration::from_secs(12);

pub struct Prober<'a> {
    launcher: &'a Launcher<'a>,
    /// Launches that were each given one reply.
    tried: HashMap<String, Vec<Recording>>,
    /// The lines that every launch starts with.
    banner: String,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Only what could be part of a card or a total.
fn figures(text: &str) -> String {
    text.chars().filter(|&c| c.is_ascii_digit() || "TJQKA".contains(c)).collect()
}

/// What stays the same in the last line of a prompt.
fn prompt_of(text: &str) -> String {
    let line = text.trim_end().lines().last().unwrap_or_default();
    let words = line.split(|c: char| !c.is_alphabetic());
    let kept = words.filter(|word| !SUGGESTIONS.contains(&word.to_lowercase().as_str()));
    let letters = kept.flat_map(str::chars).filter(|c| c.is_lowercase());
    // The line may begin with the cards' texts.
    line.chars().filter(|&c| c == '?').take(1).chain(letters.rev().take(3)).collect()
}

/// With `{any}` for each number, such as a score.
fn loosely(text: &str) -> Template {
    let part = |c: char| {
        if c.is_ascii_digit() { Part::Place(Placeholder::Any) } else { Part::Text(c.into()) }
    };
    text.chars().map(part).collect()
}

impl<'a> Prober<'a> {
    pub fn new(launcher: &'a Launcher<'a>) -> Result<Self> {
        let mut prober = Self { launcher, tried: HashMap::new(), banner: String::new() };
        // An entry that hangs would take a whole timeout for each of a dozen launches.
        let mut first = prober.record(&[vec![]])?;
        // A blackjack may end a launch before any prompt.
        for _ in 0..MOST_BLACKJACKS_IN_A_ROW {
            if first[0].status.is_some() {
                std::thread::sleep(if launcher.variety == Variety::EachSecond {
                    CLOCK_TICK
                } else {
                    Duration::ZERO
                });
                first = prober.record(&[vec![]])?;
            }
        }
        let mut all = if first[0].has_prompted() { prober.with("h")?.to_vec() } else { first };
        prober.tried.insert("h".into(), all.clone());
        all.retain(Recording::has_prompted);
        let is_constant = |&(index, line): &(usize, &str)| {
            let is_in = |it: &Recording| it.turns[0].split_inclusive('\n').nth(index) == Some(line);
            line.ends_with('\n') && (all.iter().all(is_in) || line.contains("arning"))
        };
        let lines = prober.first_text().split_inclusive('\n').enumerate();
        prober.banner = lines.take_while(is_constant).map(|it| it.1).collect();
        Ok(prober)
    }

    pub fn has_met_a_prompt(&self) -> bool {
        self.tried["h"].iter().any(Recording::has_prompted)
    }

    pub fn has_in_banner(&self, line: &str) -> bool {
        self.banner.lines().contains(line)
    }

    pub fn first_text(&self) -> &str {
        let launches = &self.tried["h"];
        &launches.iter().find(|it| it.has_prompted()).unwrap_or(&launches[0]).turns[0]
    }

    fn record(&self, plans: &[Vec<&str>]) -> Result<Vec<Recording>> {
        plans.par_iter().map(|replies| self.launcher.record(replies)).collect()
    }

    fn with(&mut self, reply: &str) -> Result<&[Recording]> {
        if !self.tried.contains_key(reply) {
            self.tried.insert(reply.into(), self.record(&vec![vec![reply]; LAUNCHES_A_REPLY])?);
        }
        Ok(&self.tried[reply])
    }

    fn opening<'b>(&self, launch: &'b Recording) -> &'b str {
        after_lines(&launch.turns[0], self.banner.lines().count())
    }

    fn example(&self, launch: &Recording, moves: &[Action]) -> Example {
        let texts =
            [self.opening(launch)].into_iter().chain(launch.turns[1..].iter().map(|it| &it[..]));
        let reply = |index| {
            moves.get(index).filter(|_| index + 1 < launch.turns.len()).map(|&it| Reply::Move(it))
        };
        let texts = texts.map(|text| &text[..text.floor_char_boundary(LONGEST_TURN)]);
        let turns =
            texts.enumerate().map(|(index, text)| Turn { text: text.into(), reply: reply(index) });
        let (has_ended, has_failed) = (launch.status.is_some(), launch.has_failed());
        Example { turns: turns.collect(), has_ended, has_failed, is_from_judge: false }
    }

    /// Rounds played with the replies of the challenge's sample.
    pub fn examples_of_the_sample(&mut self) -> Result<Vec<Example>> {
        let stays = if self.has_met_a_prompt() { self.with("s")?.to_vec() } else { Vec::new() };
        let hits = self.tried["h"].iter().map(|it| self.example(it, &[Action::Hit]));
        Ok(hits.chain(stays.iter().map(|it| self.example(it, &[Action::Stay]))).collect())
    }

    pub fn examples(&self, manner: &Manner) -> Result<Vec<Example>> {
        let moves = HITS.map(|hits| [vec![Action::Hit; hits], vec![Action::Stay]].concat());
        let typed = |action: &Action| &manner.replies[usize::from(*action == Action::Stay)].1[..];
        let plans = moves.iter().map(|moves| moves.iter().map(typed).collect()).collect_vec();
        let (started, mut launches) = (Instant::now(), Vec::new());
        while launches.len() < EXAMPLES && started.elapsed() < MOST_TIME_FOR_EXAMPLES {
            for launch in self.record(&plans)?.into_iter().zip(&moves) {
                if self.launcher.variety == Variety::EachLaunch || !launches.contains(&launch) {
                    launches.push(launch);
                }
            }
        }
        Ok(launches
            .iter()
            .map(|(launch, moves)| manner.unframed(self.example(launch, moves)))
            .collect())
    }

    /// `None` if the reply does nothing. Otherwise the fewest words that it has brought before
    /// another move's prompt, which is `usize::MAX` if it has never brought one.
    fn effect(&mut self, reply: &str, has_one_prompt: bool) -> Result<Option<usize>> {
        let launches = self.with(reply)?.to_vec();
        // The rare ones follow a blackjack.
        let mut prompts = self.tried.values().flatten().map(|it| prompt_of(&it.turns[0])).counts();
        prompts.retain(|_, count| 4 * *count >= LAUNCHES_A_REPLY * self.tried.len());
        let asked = launches
            .iter()
            .filter(|it| has_one_prompt || prompts.contains_key(&prompt_of(&it.turns[0])))
            .collect_vec();
        let answered = asked
            .iter()
            .copied()
            .filter(|it| it.turns.len() == 2 && it.turns[1].len() < MOST_OUTPUT);
        let is_asked_again = |it: &Recording| {
            it.status.is_none() && figures(&it.turns[0]).ends_with(&figures(&it.turns[1]))
        };
        let acted = answered.filter(|it| !is_asked_again(it)).collect_vec();
        let asks_for_a_move = |it: &&&Recording| {
            it.status.is_none()
                && (has_one_prompt || prompts.contains_key(&prompt_of(&it.turns[1])))
        };
        let fewest =
            acted.iter().filter(asks_for_a_move).map(|it| words(&it.turns[1]).count()).min();
        Ok((2 * acted.len() > asked.len()).then_some(fewest.unwrap_or(usize::MAX)))
    }

    /// A hit brings a card and another prompt. A stay brings no such prompt, or brings it only
    /// after a result and a whole new deal.
    fn moves(&mut self) -> Result<Option<[String; 2]>> {
        let opening =
            self.tried["h"].iter().map(|it| words(self.opening(it)).count()).min().unwrap_or(0);
        let text = self.first_text().to_owned();
        let bracketed = text.split(['[', '(', '/']).skip(1).filter_map(|it| words(it).next());
        let offered =
            bracketed.filter(|it| it.len() == 1 && it.chars().all(|c| c.is_lowercase())).unique();
        let offered = offered.take(3).permutations(2).map(|it| [it[0], it[1]]);
        let mut ending_in_errors = None;
        for [hit, stay] in
            MOVES.into_iter().chain(offered.filter(|it| it[0] != "s" && it[1] != "h"))
        {
            // A game that a stay ends has no other prompt than a move's.
            let ends = self.with(stay)?.iter().all(|it| it.status.is_some());
            let Some(after_hit) = self.effect(hit, ends)?.filter(|&it| it < usize::MAX) else {
                continue;
            };
            let is_a_stay = |it: usize| {
                it > opening.max(after_hit) && it.saturating_add(opening) > 2 * after_hit
            };
            if self.effect(stay, ends)?.is_some_and(is_a_stay) {
                let pair = Some([hit, stay].map(String::from));
                // A reply that the entry cannot read may end it too, each time with the same error.
                let stays = self.with(stay)?;
                let mut shown = stays
                    .iter()
                    .filter_map(|it| it.turns.get(1))
                    .map(|it| figures(without_error(it, None)));
                if !stays.iter().all(Recording::has_failed) || !shown.all_equal() {
                    return Ok(pair);
                }
                ending_in_errors = ending_in_errors.or(pair);
            }
        }
        Ok(ending_in_errors)
    }

    /// The first reply that mostly has the effect wanted after a round, with those launches.
    fn after_round(
        &self,
        stay: &str,
        replies: &[&str],
        has_effect: fn(&Recording) -> bool,
    ) -> Result<Option<(String, Vec<Recording>)>> {
        for &reply in replies {
            let mut launches = self.record(&vec![vec![stay, reply]; 6])?;
            launches.retain(|it| it.turns.len() == 3 && has_effect(it));
            if launches.len() > 2 {
                return Ok(Some((reply.into(), launches)));
            }
        }
        Ok(None)
    }

    /// The end of the banner, if it has a number and comes again after a result, as `Round 1` does.
    /// The recorded rounds are all first ones, so they would take that number for fixed text.
    fn count_before_each_round(&self, stays: &[Recording]) -> Option<Template> {
        let ends = (0..self.banner.lines().count()).map(|lines| after_lines(&self.banner, lines));
        ends.map(loosely).filter(|end| end.holds(&[Placeholder::Any])).find(|end| {
            let mut after_stays = stays.iter().filter_map(|it| it.turns.get(1));
            after_stays.all(|text| find_lines(end, text).is_some())
        })
    }

    pub fn manner(&mut self) -> Result<Option<Manner>> {
        let Some([hit, stay]) = self.moves()? else { return Ok(None) };
        let is_endless = self.effect(&stay, false)?.is_some_and(|it| it < usize::MAX);
        let mostly = |launches: &[Recording], is_so: fn(&Recording) -> bool| {
            2 * launches.iter().filter(|it| is_so(it)).count() > launches.len()
        };
        let stays = &self.tried[&stay];
        let [yes, no] = ["y", "n"].map(String::from);
        let mut manner = Manner {
            replies: [
                (Reply::Move(Action::Hit), hit),
                (Reply::Move(Action::Stay), stay.clone()),
                (Reply::Yes, yes),
                (Reply::No, no),
            ],
            rounds: if is_endless { Rounds::Endless } else { Rounds::One },
            ends_by_error: mostly(stays, Recording::has_failed),
            banner: self.banner.clone(),
            next_round: Template::default(),
            goodbye: None,
        };
        if is_endless {
            manner.next_round = self.count_before_each_round(stays).unwrap_or_default();
        }
        if is_endless || mostly(stays, |it| it.status.is_some()) {
            return Ok(Some(manner));
        }
        // Replies that the prompt offers must do what it says.
        let offers_y_n =
            mostly(stays, |it| it.turns.last().is_some_and(|it| it.to_lowercase().contains("y/n")));
        let [yes, no] = [&YES[..], &NO[..]].map(|all| if offers_y_n { &all[..1] } else { all });
        let deals = |it: &Recording| {
            it.status.is_none()
                && !figures(&it.turns[2]).is_empty()
                && !it.turns[1].ends_with(&it.turns[2])
        };
        let Some((yes, launches)) = self.after_round(&stay, yes, deals)? else { return Ok(None) };
        let before_deal = |it: &Recording| {
            let lines =
                it.turns[2].lines().count().saturating_sub(self.opening(it).lines().count());
            loosely(&it.turns[2].split_inclusive('\n').take(lines).collect::<String>())
        };
        manner.next_round = most_common(launches.iter().map(before_deal)).unwrap_or_default();
        manner.replies[2].1 = yes;
        manner.rounds = if offers_y_n { Rounds::Ask } else { Rounds::Pause };
        if let Some((no, launches)) = self.after_round(&stay, no, |it| it.status.is_some())? {
            manner.ends_by_error = mostly(&launches, Recording::has_failed);
            let goodbyes =
                launches.iter().filter(|it| !it.has_failed()).map(|it| loosely(&it.turns[2]));
            manner.goodbye = most_common(goodbyes).filter(|text| !text.is_empty());
            (manner.rounds, manner.replies[3].1) = (Rounds::Ask, no);
        }
        Ok(Some(manner))
    }
}
