//! Follows a game's text, keeping every state of the dialogue that still fits it.
//!
//! A card is dealt before any text shows it, so each of the ten is tried. Most are dropped at once,
//! but a hole card, or the cards behind a total, can leave several fits for a while.

use std::collections::HashSet;
use std::rc::Rc;

use crate::game::{Card, Seat};
use crate::text::dialogue::{Dialogue, Played, Step};
use crate::text::game::Game;
use crate::text::wording::{Key, Placeholder, Read, Reader, Strictness, Value};

/// How a game's text went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the text is not the reference's")]
    Text,
    #[error("there is no such card: a card is 2 to 11")]
    NoSuchCard,
    #[error("more cards of value {0} in one round than the shoe holds")]
    TooMany(Card),
    #[error("the dealer must draw another card before the result")]
    DealerMustDraw,
    #[error("it asks for a move where the player has no choice")]
    NoChoice,
    #[error("a line of the game's own stands outside any game")]
    Outside,
    #[error("the game is unfinished")]
    Unfinished,
}

/// A state of the dialogue that fits the text up to a byte.
#[derive(Clone)]
pub struct Fit {
    pub dialogue: Dialogue,
    pub at: usize,
}

/// The fit that got furthest before it failed.
#[derive(Clone)]
pub struct Miss {
    /// Its next step is the one that failed.
    pub fit: Fit,
    /// The first byte that is wrong.
    pub at: usize,
    pub fault: Fault,
}

type Reads = Rc<[(Key, Read)]>;

pub struct Follower<'a> {
    game: &'a Game,
    text: &'a str,
    strictness: Strictness,
    /// The round's first cards, as far as they are known.
    pub cards: &'a [Card],
    /// Whether more text could bring more fits.
    pub wants_more: bool,
    /// What has been read at a byte, for one key or for all.
    reads: Vec<(usize, Option<Key>, Reads)>,
    /// `None` unless the miss is being looked for.
    misses: Option<Vec<Miss>>,
}

impl<'a> Follower<'a> {
    pub fn new(game: &'a Game, text: &'a str, strictness: Strictness) -> Self {
        let (cards, wants_more, reads, misses) = Default::default();
        Self { game, text, strictness, cards, wants_more, reads, misses }
    }

    /// Every way in which the text takes one of `from` to a reply or to the end of its round.
    pub fn follow(&mut self, from: &[Dialogue]) -> Vec<Fit> {
        let start = |it: &Dialogue| Fit { dialogue: it.clone(), at: 0 };
        let (mut open, mut halted) = (from.iter().rev().map(start).collect::<Vec<_>>(), Vec::new());
        let (mut dealers_seen, mut hides_cards) = (HashSet::new(), None);
        while let Some(fit) = open.pop() {
            open.extend(self.past_a_shuffle(&fit));
            match fit.dialogue.step() {
                Step::Text(key) => self.read_text(fit, key, &mut open),
                Step::Card(seat) => {
                    // Draws that are never shown matter only by their total, so one way will do.
                    let Dialogue { played, dealer, .. } = &fit.dialogue;
                    if seat == Seat::Dealer
                        && dealer.len() > 1
                        && *hides_cards
                            .get_or_insert_with(|| self.game.wording.hides_dealers_cards())
                    {
                        let (hand, mut before) =
                            (self.game.rules.hand(dealer), played.cards.clone());
                        before.truncate(before.len() + 1 - dealer.len());
                        let moves = played.replies.clone();
                        if !dealers_seen.insert((
                            fit.at,
                            before,
                            moves,
                            hand.total(),
                            hand.is_soft(),
                        )) {
                            continue;
                        }
                    }
                    self.deal(&fit, seat, &mut open);
                }
                Step::Reply(_) | Step::End { .. } => halted.push(fit),
            }
        }
        halted
    }

    /// For a caller that has no use for any fit. A fit that comes to a halt counts as a miss there.
    pub fn miss(&mut self, from: &[Dialogue]) -> Miss {
        self.misses = Some(Vec::new());
        let halted = self.follow(from).into_iter();
        let halted = halted.map(|fit| Miss { at: fit.at, fit, fault: Fault::Text });
        let misses = self.misses.take().into_iter().flatten().chain(halted);
        let rank = |miss: &Miss| (miss.at, miss.fit.at, miss.fault != Fault::Text);
        misses.rev().max_by_key(rank).expect("every fit halts or misses")
    }

    /// A shoe that is carried on is shuffled before only some rounds, and the entry may say so.
    fn past_a_shuffle(&self, Fit { dialogue, at }: &Fit) -> Option<Fit> {
        let is_before_the_deal = match dialogue.step() {
            Step::Text(key) => key == Key::NextRound && !self.game.wording.template(key).is_empty(),
            _ => dialogue.played.cards.is_empty(),
        };
        let may_skip = is_before_the_deal && self.strictness == Strictness::Lenient;
        let (line, _) = may_skip.then(|| self.text[*at..].split_once('\n'))??;
        let words = line.to_lowercase();
        let says_so = ["shuffl", "new shoe", "new deck"].iter().any(|it| words.contains(it));
        says_so.then(|| Fit { dialogue: dialogue.clone(), at: at + line.len() + 1 })
    }

    fn reader(&self, at: usize) -> Reader<'a> {
        Reader::new(&self.text[at..], &self.game.wording.cards, self.strictness)
    }

    fn reads(&mut self, at: usize, only: Option<Key>) -> Reads {
        let is_known = |known: &&(usize, Option<Key>, Reads)| (known.0, known.1) == (at, only);
        if let Some((.., reads)) = self.reads.iter().rev().find(is_known) {
            return reads.clone();
        }
        let (mut reader, mut reads) = (self.reader(at), Vec::new());
        for (key, template) in self.game.wording.printed() {
            // An empty text says nothing of what comes here, unless nothing follows it.
            if only.map_or(!template.is_empty() || key.outcome().is_some(), |only| only == *key) {
                reads.extend(reader.read(template).into_iter().map(|read| (*key, read)));
            }
        }
        self.wants_more |= reader.wants_more;
        let reads: Reads = reads.into();
        self.reads.push((at, only, reads.clone()));
        reads
    }

    fn read_text(&mut self, fit: Fit, key: Key, open: &mut Vec<Fit>) {
        let (reads, rules) = (self.reads(fit.at, Some(key)), self.game.rules);
        let expected = |place| fit.dialogue.value(rules, key, place);
        let is_right = |read: &&Read| read.values.iter().all(|(place, it)| *it == expected(*place));
        let lengths = reads.iter().map(|(_, read)| read).filter(is_right).map(|read| read.length);
        let mut lengths: smallvec::SmallVec<[usize; 2]> = lengths.collect();
        if lengths.is_empty() && self.misses.is_some() {
            let mut reader = self.reader(fit.at);
            reader.expected = Some(&expected);
            reader.read(self.game.wording.template(key));
            let miss = Miss { at: fit.at + reader.depth, fit: fit.clone(), fault: Fault::Text };
            self.misses.get_or_insert_default().push(miss);
        }
        lengths.sort_unstable();
        lengths.dedup();
        for (mut next, length) in itertools::repeat_n(fit, lengths.len()).zip(lengths) {
            next.at += length;
            next.dialogue.said(self.game);
            open.push(next);
        }
    }

    fn deal(&mut self, fit: &Fit, seat: Seat, open: &mut Vec<Fit>) {
        let (dealt, before) = (&fit.dialogue.played.cards, open.len());
        let known = self.cards.get(dealt.len());
        let reads = if known.is_some() { Reads::default() } else { self.reads(fit.at, None) };
        let mut fault = Fault::Text;
        for card in Card::ALL.into_iter().rev() {
            let could_be = match known {
                Some(&known) => known == card,
                None if fit.dialogue.round.needs_hole_card() => true,
                None => reads.iter().any(|it| self.allows(it, &fit.dialogue, seat, card)),
            };
            if !could_be {
                continue;
            } else if dealt.iter().filter(|&&it| it == card).count() as u32
                == self.game.shoe.count(card)
            {
                fault = Fault::TooMany(card);
            } else {
                open.push(fit.clone());
                open.last_mut().expect("it was just pushed").dialogue.dealt(self.game, card);
            }
        }
        if open.len() == before && self.misses.is_some() {
            let is_nonsense = |read: &Read| read.values.iter().any(|it| it.1 == Value::Nonsense);
            if reads.iter().any(|(key, read)| key.deals_to() == Some(seat) && is_nonsense(read)) {
                fault = Fault::NoSuchCard;
            } else if seat == Seat::Dealer && reads.iter().any(|(key, _)| key.outcome().is_some()) {
                fault = Fault::DealerMustDraw;
            } else if fit.dialogue.dealer.len() == 1
                && seat == Seat::Dealer
                && reads.iter().any(|it| it.0.is_a_suggestion())
            {
                fault = Fault::NoChoice;
            }
            let mut reader = self.reader(fit.at);
            reader.read(self.game.wording.template(Key::Card(seat)));
            let at = fit.at + if reads.is_empty() { reader.depth } else { 0 };
            self.misses.get_or_insert_default().push(Miss { fit: fit.clone(), at, fault });
        }
    }

    /// Whether a text that stands next could still be right, once `card` has gone to `seat`.
    fn allows(&self, (key, read): &(Key, Read), now: &Dialogue, seat: Seat, card: Card) -> bool {
        let (held, wording) = (now.cards(seat), &self.game.wording);
        let is_first = |of| seat == of && held.is_empty();
        let is_in_opening = wording.has(Key::Opening)
            && now.played.cards.len() <= self.game.rules.first_cards().into();
        // Another text can come next only if the card's own may be empty.
        let own = [Key::Card(seat), Key::LastCard(seat), Key::DealerSecondCard];
        let own = if is_in_opening {
            &[Key::Opening]
        } else {
            &own[..2 + usize::from(seat == Seat::Dealer)]
        };
        let may_be_silent =
            || own.iter().any(|&it| wording.has(it) && wording.template(it).is_empty());
        let is_too_late = seat == Seat::Dealer && !held.is_empty() && key.is_a_suggestion();
        let is_in_place = !is_too_late && (own.contains(key) || may_be_silent());
        // A silent card may come before the one that the last card's text shows.
        let is_its_text = !is_in_opening && own.contains(key) && !matches!(key, Key::LastCard(_));
        is_in_place
            && read.values.iter().all(|(place, value)| match (place, value, seat) {
                (_, Value::Nonsense, _) => false,
                (Placeholder::Card, Value::Cards(shown), _) => !is_its_text || shown[0] == card,
                (Placeholder::FirstCard, Value::Cards(shown), _) if is_first(Seat::Player) => {
                    shown[0] == card
                }
                (Placeholder::Upcard, Value::Cards(shown), _) if is_first(Seat::Dealer) => {
                    shown[0] == card
                }
                (Placeholder::PlayerHand, Value::Cards(shown), Seat::Player)
                | (Placeholder::DealerHand, Value::Cards(shown), Seat::Dealer) => {
                    shown.get(held.len()) == Some(&card)
                }
                (Placeholder::DealerDraws, Value::Cards(shown), Seat::Dealer)
                    if !held.is_empty() =>
                {
                    shown.get(held.len() - 1) == Some(&card)
                }
                (Placeholder::PlayerTotal, &Value::Number(total), Seat::Player)
                | (Placeholder::DealerTotal, &Value::Number(total), Seat::Dealer) => {
                    held.iter().chain([&card]).map(|&it| self.game.rules.points(it)).sum::<u8>()
                        <= total
                }
                _ => true,
            })
    }
}

/// Follows a round whose replies are known, but are not in the text. It stops at the end of the
/// round, or at the prompt for which there is no reply.
pub fn follow_unechoed(
    game: &Game,
    number: u64,
    played: &Played,
    text: &str,
) -> Result<Fit, Box<Miss>> {
    let (mut ways, mut start, mut replies) =
        (vec![Dialogue::new(game, number)], 0, played.replies.iter());
    loop {
        let mut follower = Follower::new(game, &text[start..], Strictness::Strict);
        follower.cards = &played.cards;
        let Some(fit) = follower.follow(&ways).into_iter().max_by_key(|fit| fit.at) else {
            let mut miss = follower.miss(&ways);
            (miss.at, miss.fit.at) = (start + miss.at, start + miss.fit.at);
            return Err(Box::new(miss));
        };
        (start, ways) = (start + fit.at, vec![fit.dialogue]);
        match (ways[0].step(), replies.next()) {
            (Step::Reply(question), Some(reply)) if question.replies(game).contains(reply) => {
                ways[0].replied(game, *reply);
            }
            // The text has led to another prompt than the one that the reply was meant for.
            (Step::Reply(_), Some(_)) => {
                let fit = Fit { dialogue: ways.remove(0), at: start };
                return Err(Box::new(Miss { fit, at: start, fault: Fault::Text }));
            }
            _ => return Ok(Fit { dialogue: ways.remove(0), at: start }),
        }
    }
}

impl Miss {
    /// What the reference prints from here to the next reply. If that hangs on a card that has not
    /// been seen, it stops after one more text, with words in place of its values.
    pub fn expected(&self, game: &Game) -> String {
        let (mut dialogue, mut text, mut is_guess) =
            (self.fit.dialogue.clone(), String::new(), false);
        loop {
            match dialogue.step() {
                Step::Card(_) => {
                    dialogue.dealt(game, Card::TEN);
                    is_guess = true;
                }
                Step::Text(key) if is_guess && !game.wording.template(key).is_empty() => {
                    return text + &game.wording.template(key).in_words();
                }
                Step::Text(key) => {
                    text += &dialogue.text(game, key);
                    dialogue.said(game);
                }
                Step::Reply(_) | Step::End { .. } => return text,
            }
        }
    }
}
