//! The cards and replies of a game.

use crate::game::{Action, Card, Shoe};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::harness::coverage::Coverage;
use crate::harness::decisions::{AlsoBy, reachable};
use crate::text::dialogue::{Dialogue, Played, Question, Step};
use crate::text::game::Game;
use crate::text::visible::quoted;
use crate::text::wording::{Key, Reply, Rounds, Wording};

const SEEDED_ROUNDS: usize = 6000;
/// For an entry that needs a launch for each.
const SEEDED_LAUNCHES: usize = 1000;

/// Whole rounds. The last ends with no, and each other with yes.
pub struct Script {
    rounds: Vec<Played>,
    pub coverage: Coverage,
}

impl Script {
    /// Two rounds that any entry can play, unless it needs a terminal.
    pub fn plain(game: &Game) -> Self {
        let (cards, moves) = (vec![Card::TEN; 4], [Action::Hit, Action::Stay].map(Reply::Move));
        Self::finishing(game, vec![Played { cards: cards.into(), replies: moves[..].into() }; 2])
    }

    /// Seeded rounds that lean to rare hands.
    pub fn seeded(game: &Game, rounds: usize) -> Self {
        Self::finishing(game, vec![Played::default(); rounds])
    }

    /// A round for every decision, by every first card and every last card that can lead to it, as
    /// an entry's formulas may use those, unless each round costs a launch. Then seeded rounds that lean to rare hands.
    pub fn thorough(game: &Game) -> Self {
        let (is_costly, rules) = (game.wording.rounds == Rounds::One, game.rules);
        let keys: &[AlsoBy] = match is_costly {
            true => &[|_| None],
            false => &[
                |cards| if_short(cards)?.first().copied(),
                |cards| if_short(cards)?.last().copied(),
            ],
        };
        let ways = keys
            .iter()
            .flat_map(|&key| reachable(rules, key))
            .map(|(_, cards, moves)| (cards, moves));
        let directed = ways.unique().map(|(cards, moves)| Played {
            cards: cards.into(),
            replies: moves.into_iter().map(Reply::Move).collect(),
        });
        let seeded = if is_costly { SEEDED_LAUNCHES } else { SEEDED_ROUNDS };
        Self::finishing(game, directed.chain(vec![Played::default(); seeded]).collect())
    }

    /// The cards and moves of a transcript in the default wording, with its replies shown. Whether
    /// the rest of it is right is for `reference diff` to say.
    pub fn of_transcript(game: &Game, transcript: &str) -> Result<Self> {
        let (wording, mut rounds) = (Wording::default(), vec![Played::default()]);
        let moves = Action::ALL.into_iter().filter(|&action| game.rules.allow(action));
        let moves: Vec<Reply> = moves.map(Reply::Move).collect();
        let shows_a_card = |line: &str, key| {
            matches!(key, Key::Card(_))
                && wording.template(key).strip_from(&format!("{line}\n"), &wording.cards).is_some()
        };
        for line in anstream::adapter::strip_str(transcript).to_string().lines().map(str::trim) {
            let round = rounds.last_mut().expect("it starts with one");
            if Key::all().any(|key| shows_a_card(line, key)) {
                round.cards.extend(line.trim_matches(|c: char| !c.is_numeric()).parse::<Card>());
            } else if line == wording.template(Key::NextRound).start().trim() {
                rounds.push(Played::default());
            } else {
                round.replies.extend(wording.understand(line, &moves));
            }
        }
        let script = Self::finishing(game, rounds.clone());
        for (number, (saved, played)) in (1..).zip(rounds.iter().zip(&script.rounds)) {
            let moves = played.replies.iter().filter(|it| matches!(it, Reply::Move(_)));
            ensure!(
                saved.cards == played.cards && moves.eq(&saved.replies),
                "the cards and the replies of round {number} do not make a whole round under these \
                 rules. The replies must be shown, and each game needs a file of its own"
            );
        }
        Ok(script)
    }

    /// The game in which `lines` are the replies. The cards are `first`, and then seeded ones. It
    /// comes with the reference's transcript.
    pub fn of_replies(
        game: &Game,
        first: &[Card],
        seed: u64,
        lines: &str,
    ) -> Result<(Self, String)> {
        let (mut first, mut lines) = (first.iter(), (1..).zip(lines.lines()));
        let (mut random, mut shown) = (Xoshiro256PlusPlus::seed_from_u64(seed), String::new());
        let (mut rounds, mut round) = (Vec::new(), Dialogue::new(game, 1));
        loop {
            match round.step() {
                Step::Text(key) => {
                    shown += &round.text(game, key);
                    round.said(game);
                }
                Step::Card(_) => {
                    let shoe = Shoe::FIVE_DECKS.without(&round.played.cards)?;
                    let at_random = Card::ALL.choose_weighted(&mut random, |&it| shoe.count(it))?;
                    let card = *first.next().unwrap_or(at_random);
                    ensure!(shoe.count(card) > 0, "--cards: five decks have no more of {card}");
                    round.dealt(game, card);
                }
                Step::Reply(question) => {
                    let (replies, word) = (question.replies(game), |it| game.wording.reply(it));
                    let taken = replies.iter().map(|&it| quoted(word(it))).join(" or ");
                    let (number, line) = lines.next().with_context(|| {
                        format!("the replies end at a prompt that takes {taken}:\n{shown}")
                    })?;
                    let reply = replies.into_iter().find(|&it| word(it) == line);
                    let reply = reply.with_context(|| {
                        let line = quoted(line);
                        format!("line {number} is {line}, but its prompt takes {taken}:\n{shown}")
                    })?;
                    shown += &format!("{line}\n");
                    round.replied(game, reply);
                }
                Step::End { plays_on } => {
                    rounds.push(round.played);
                    if !plays_on {
                        break;
                    }
                    round = Dialogue::new(game, rounds.len() as u64 + 1);
                }
            }
        }
        if let Some((number, _)) = lines.find(|(_, line)| !line.is_empty()) {
            bail!("line {number} of the replies comes after the game is over:\n{shown}");
        }
        ensure!(first.len() == 0, "--cards: the game is over before all are dealt:\n{shown}");
        Ok((Self::finishing(game, rounds), shown))
    }

    pub fn rounds(&self) -> &[Played] {
        &self.rounds
    }

    /// Plays each opening on to the end of its round.
    fn finishing(game: &Game, openings: Vec<Played>) -> Self {
        let (mut random, count) = (Xoshiro256PlusPlus::seed_from_u64(21), openings.len());
        let mut coverage = Coverage::new(game.rules);
        let finish = |(number, opening): (usize, Played)| {
            let plays_on = number < count || game.wording.rounds == Rounds::Pause;
            let round =
                finish(game, opening, if plays_on { Reply::Yes } else { Reply::No }, &mut random);
            coverage.see_all(&round.decisions);
            round.played
        };
        let rounds = (1..).zip(openings).map(finish).collect();
        Self { rounds, coverage }
    }
}

/// Six cards lead to every cell from every first card. Longer rounds would only repeat them.
fn if_short(cards: &[Card]) -> Option<&[Card]> {
    (cards.len() <= 6).then_some(cards)
}

/// Deals and answers as an opening says, and at random where it has run out or is not legal.
fn finish(game: &Game, opening: Played, again: Reply, random: &mut Xoshiro256PlusPlus) -> Dialogue {
    let (mut cards, mut moves) = (opening.cards.into_iter(), opening.replies.into_iter());
    let (lean, mut round) = (Lean::new(random), Dialogue::new(game, 1));
    loop {
        match round.step() {
            Step::Text(_) => round.said(game),
            Step::Card(_) => {
                // The upcard stays even, so that every column gets its share.
                let dealt = &round.played.cards;
                let leans = dealt.len() != 1 && random.random_bool(lean.strength);
                let from = if leans { &lean.favourites[..] } else { &Card::ALL };
                let card = cards.next().unwrap_or_else(|| any_of(from, random));
                if Shoe::FIVE_DECKS.without(dealt).is_ok_and(|shoe| shoe.count(card) > 0) {
                    round.dealt(game, card);
                }
            }
            Step::Reply(question @ Question::Move(decision)) => {
                let weight = |reply: &Reply| match reply {
                    Reply::Move(Action::Hit) if decision.hand.total() < lean.hits_below => 40,
                    Reply::Move(Action::Split) => 80,
                    Reply::Move(Action::Double) => 6,
                    _ => 3,
                };
                let replies = question.replies(game);
                let at_random = replies.choose_weighted(random, weight).expect("a legal move");
                round.replied(
                    game,
                    moves.next().filter(|it| replies.contains(it)).unwrap_or(*at_random),
                );
            }
            Step::Reply(_) => round.replied(game, again),
            Step::End { .. } => return round,
        }
    }
}

/// What one round favours: it brings up pairs, many aces and very long rounds.
struct Lean {
    favourites: Vec<Card>,
    /// The chance that a card is one of them.
    strength: f64,
    hits_below: u8,
}

impl Lean {
    fn new(random: &mut Xoshiro256PlusPlus) -> Self {
        let favourites = match random.random_range(0..4) {
            0 => vec![Card::ACE],
            1 => vec![Card::ACE, Card::ALL[0]],
            _ => vec![any_of(&Card::ALL, random)],
        };
        let strength = any_of(&[0.0, 0.4, 0.7, 0.95], random);
        Self { favourites, strength, hits_below: random.random_range(8..=21) }
    }
}

fn any_of<T: Copy>(choices: &[T], random: &mut Xoshiro256PlusPlus) -> T {
    *choices.choose(random).expect("there is a choice")
}
