//! How an entry is played, apart from what it prints within a round.

use std::ops::Range;

use itertools::Itertools;

use super::example::Example;
use crate::game::{Action, Seat};
use crate::harness::difference::FailedRound;
use crate::harness::own_lines::OwnLines;
use crate::text::wording::{CardNames, Key, Reply, Rounds, Template, Wording};

pub struct Manner {
    /// To hit, to stay, for yes and for no.
    pub replies: [(Reply, String); 4],
    pub rounds: Rounds,
    pub ends_by_error: bool,
    /// The lines that every launch starts with.
    pub banner: String,
    pub next_round: Template,
    pub goodbye: Option<Template>,
}

pub fn after_lines(text: &str, count: usize) -> &str {
    &text[text.split_inclusive('\n').take(count).map(str::len).sum()..]
}

/// Where `template` stands in `text`, after the first line. An empty one stands nowhere.
pub fn find_lines(template: &Template, text: &str) -> Option<Range<usize>> {
    let names = CardNames::default();
    let starts = text.match_indices('\n').map(|(at, _)| at + 1);
    let mut found = starts
        .filter_map(|at| Some(at..text.len() - template.strip_from(&text[at..], &names)?.len()));
    found.find(|range| !range.is_empty())
}

impl Manner {
    /// With these replies, and none of the sample's texts that a round of this entry would print.
    pub fn blank_wording(&self) -> Wording {
        let mut wording = Wording::default();
        (wording.rounds, wording.ends_by_error) = (self.rounds, self.ends_by_error);
        for (reply, typed) in &self.replies {
            wording.set(Key::Reply(*reply), typed[..].into());
        }
        let cards = [Seat::Player, Seat::Dealer].map(Key::Card);
        for key in itertools::chain!(
            cards,
            [Action::Stay, Action::Hit].map(Key::Menu),
            [Key::Again, Key::NextRound]
        ) {
            wording.set(key, Template::default());
        }
        wording
    }

    /// Adds what stands before, between and after the rounds.
    pub fn frame(&self, wording: &mut Wording) {
        wording.set(Key::NextRound, self.next_round.clone());
        self.goodbye.iter().for_each(|text| wording.set(Key::Goodbye, text.clone()));
        // A warning is no part of the game. The judge skips all up to a line that the game prints.
        let (has_a_warning, own_lines) = (self.banner.contains("arning"), OwnLines::of(wording));
        let skipped = self.banner.lines().take_while(|it| has_a_warning && !own_lines.include(it));
        let greeting = after_lines(&self.banner, skipped.count());
        if !greeting.is_empty() {
            wording.set(Key::Greeting, greeting.into());
        }
    }

    /// From a round that the judge has played.
    pub fn example_of(
        &self,
        FailedRound { difference, turns, status, .. }: &FailedRound,
    ) -> Example {
        let moves =
            turns.iter().take_while(|turn| matches!(turn.reply, Some(Reply::Move(_)))).count();
        let status = status.filter(|_| moves + 1 == turns.len());
        let mut turns = turns[..turns.len().min(moves + 1)].to_vec();
        let first = &turns[0].text;
        let before = match difference.round {
            1 => first.lines().take_while(|line| self.banner.lines().contains(line)).count(),
            _ => self.next_round.lines().len(),
        };
        turns[0].text = after_lines(first, before).to_owned();
        turns.last_mut().expect("a round has a turn").reply = None;
        let has_failed = status.is_some_and(|status| !status.success());
        self.unframed(Example {
            turns,
            has_ended: status.is_some(),
            has_failed,
            is_from_judge: true,
        })
    }

    /// Where rounds follow with no question, a round's last turn holds the text before the next.
    pub fn unframed(&self, mut example: Example) -> Example {
        for turn in example.turns.iter_mut().filter(|_| self.rounds == Rounds::Endless) {
            while let Some(between) = find_lines(&self.next_round, &turn.text) {
                turn.text.replace_range(between, "");
            }
        }
        example
    }
}
