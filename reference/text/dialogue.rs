//! The order in which a round's texts come. Playing, replaying and judging all go through here.

use smallvec::{SmallVec, smallvec};

use super::game::Game;
use super::wording::{CardList, Insurance, Key, Placeholder, Reply, Rounds, Value};
use crate::game::{Action, Card, Decision, Need, Round, Rules, Seat};

/// One round at the prompt. Like [`Round`], it never draws or prints: it says what its next
/// [step](Dialogue::step) is, and is told when that has been taken. So a copy can try another way on.
#[derive(Clone)]
pub struct Dialogue {
    /// Counted from 1 in each launch.
    pub number: u64,
    pub round: Round,
    pub played: Played,
    /// Those whose prompts have been said.
    pub decisions: SmallVec<[Decision; 4]>,
    /// The split hands that are finished.
    pub earlier_hands: Vec<CardList>,
    /// The hand being played.
    pub held: CardList,
    /// The dealer's cards that are face up.
    pub dealer: CardList,
    face_down: Option<Card>,
    /// Whether the split hand that needs its second card has been announced.
    half_is_announced: bool,
    /// The texts to say, with the next one last.
    due: SmallVec<[Key; 8]>,
    /// What follows those texts, if that is known yet.
    then: Option<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A card is dealt in silence. Its text, if it has one, is the next step.
    Card(Seat),
    Text(Key),
    Reply(Question),
    /// The round is over, and so is the launch unless it `plays_on`.
    End {
        plays_on: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Move(Decision),
    Insurance,
    Again,
}

/// The cards and the replies of a round, or of its first part.
#[derive(Clone, Debug, Default)]
pub struct Played {
    pub cards: CardList,
    pub replies: SmallVec<[Reply; 8]>,
}

/// What a game printed up to a wait, and the reply that it got, if any.
#[derive(Clone, Debug)]
pub struct Turn {
    pub text: String,
    pub reply: Option<Reply>,
}

impl Question {
    pub fn replies(self, game: &Game) -> Vec<Reply> {
        match self {
            Self::Move(decision) => decision.moves.iter().map(Reply::Move).collect(),
            Self::Again if game.wording.rounds == Rounds::Pause => vec![Reply::Yes],
            Self::Insurance | Self::Again => vec![Reply::Yes, Reply::No],
        }
    }

    /// The texts of its prompt. Any suggestion is the first.
    pub fn prompt(self, game: &Game) -> SmallVec<[Key; 8]> {
        match self {
            Self::Move(decision) => {
                let menu = decision.moves.iter().map(Key::Menu);
                [Key::Suggest(game.table.suggest(decision))].into_iter().chain(menu).collect()
            }
            Self::Insurance => {
                [Insurance::Suggestion, Insurance::Offer].map(Key::Insurance)[..].into()
            }
            Self::Again => smallvec![Key::Again],
        }
    }
}

impl Dialogue {
    pub fn new(game: &Game, number: u64) -> Self {
        let (played, decisions, earlier_hands, held, dealer, due) = Default::default();
        let mut dialogue = Self {
            number,
            round: Round::new(game.rules),
            played,
            decisions,
            earlier_hands,
            held,
            dealer,
            face_down: None,
            half_is_announced: false,
            due,
            then: Some(Step::Card(Seat::Player)),
        };
        let is_greeting = number == 1 || game.wording.rounds == Rounds::One;
        dialogue.say(game, [if is_greeting { Key::Greeting } else { Key::NextRound }]);
        dialogue
    }

    pub fn step(&self) -> Step {
        self.due.last().map(|&key| Step::Text(key)).or(self.then).expect("a step is planned")
    }

    /// Takes a [`Step::Text`].
    pub fn said(&mut self, game: &Game) {
        if let (Some(Key::Suggest(_)), Some(Step::Reply(Question::Move(decision)))) =
            (self.due.pop(), self.then)
            && self.decisions.last() != Some(&decision)
        {
            self.decisions.push(decision);
        }
        self.plan(game);
    }

    /// Takes a [`Step::Card`].
    pub fn dealt(&mut self, game: &Game, card: Card) {
        let (is_face_down, is_players) =
            (self.round.needs_hole_card(), self.then.take() == Some(Step::Card(Seat::Player)));
        (self.round, self.half_is_announced) = (self.round.dealt(card), false);
        self.played.cards.push(card);
        if is_face_down {
            self.face_down = Some(card);
            return self.say(game, [Key::HoleCard]);
        }
        if is_players { &mut self.held } else { &mut self.dealer }.push(card);

        let (need, wording) = (self.round.need(), &game.wording);
        let (dealt, first_cards) =
            (self.played.cards.len(), 1 + usize::from(game.rules.first_cards()));
        let seat = if is_players { Seat::Player } else { Seat::Dealer };
        let is_last =
            dealt > first_cards && !matches!(need, Need::Decision(_)) && need != Need::Card(seat);
        let text = if dealt <= first_cards && wording.has(Key::Opening) {
            (dealt == first_cards).then_some(Key::Opening)
        } else if !is_players && self.dealer.len() == 2 && wording.has(Key::DealerSecondCard) {
            Some(Key::DealerSecondCard)
        } else if is_last && wording.has(Key::LastCard(seat)) {
            Some(Key::LastCard(seat))
        } else {
            Some(Key::Card(seat))
        };
        let has_21 =
            is_players && game.rules.hand(&self.held).total() == 21 && need != Need::Nothing;
        self.say(game, text.into_iter().chain(has_21.then_some(Key::Reached21)));
    }

    /// Takes a [`Step::Reply`].
    pub fn replied(&mut self, game: &Game, reply: Reply) {
        self.played.replies.push(reply);
        match (self.then.take(), reply) {
            (_, Reply::Move(action)) => self.round = self.round.decided(action),
            (Some(Step::Reply(Question::Insurance)), _) => {
                self.round = self.round.insured(reply == Reply::Yes);
            }
            _ => self.then = Some(Step::End { plays_on: reply == Reply::Yes }),
        }
        let is_leaving = self.then == Some(Step::End { plays_on: false });
        let stayed = (reply == Reply::Move(Action::Stay)).then_some(Key::Stayed);
        self.say(game, stayed.or(is_leaving.then_some(Key::Goodbye)));
    }

    /// Puts a question, or puts it again after a reply that was not understood.
    pub fn ask(&mut self, game: &Game, question: Question) {
        self.then = Some(Step::Reply(question));
        self.say(game, question.prompt(game));
    }

    fn say(&mut self, game: &Game, keys: impl IntoIterator<Item = Key>) {
        self.due = keys.into_iter().filter(|&key| game.wording.has(key)).collect();
        self.due.reverse();
        self.plan(game);
    }

    /// Works out what comes next, once all that was due has been said.
    fn plan(&mut self, game: &Game) {
        if !self.due.is_empty() || self.then.is_some() {
            return;
        }
        let need = self.round.need();
        if let Some((number, card)) =
            self.round.half_beginning().filter(|_| !self.half_is_announced)
        {
            self.earlier_hands.push(std::mem::replace(&mut self.held, smallvec![card]));
            self.earlier_hands.truncate(number - 1);
            self.half_is_announced = true;
            self.say(game, [Key::SplitHand]);
        } else if self.round.insurance_offered() {
            self.ask(game, Question::Insurance);
        } else if matches!(need, Need::Card(Seat::Dealer) | Need::Nothing)
            && let Some(card) = self.face_down.take()
        {
            self.dealer.push(card);
            self.say(game, [Key::HoleCardTurned]);
        } else {
            match need {
                Need::Card(seat) => self.then = Some(Step::Card(seat)),
                Need::Decision(decision) => self.ask(game, Question::Move(decision)),
                Need::Nothing => self.settle(game),
            }
        }
    }

    fn settle(&mut self, game: &Game) {
        let (round, rounds) = (self.round, game.wording.rounds);
        let insurance = |won| Key::Insurance(if won { Insurance::Won } else { Insurance::Lost });
        let texts = (round.dealer_has_blackjack().then_some(Key::DealerBlackjack).into_iter())
            .chain(round.settlements().into_iter().map(Key::of_result))
            .chain(round.insurance_won().map(insurance))
            .chain(rounds.have_a_prompt().then_some(Key::Again));
        self.then = Some(match rounds.have_a_prompt() {
            true => Step::Reply(Question::Again),
            false => Step::End { plays_on: rounds == Rounds::Endless },
        });
        self.say(game, texts);
    }

    pub fn cards(&self, seat: Seat) -> &CardList {
        if seat == Seat::Player { &self.held } else { &self.dealer }
    }

    /// What a placeholder in the text of `key` holds now.
    pub fn value(&self, rules: Rules, key: Key, place: Placeholder) -> Value {
        match place {
            Placeholder::Half => Value::Number(self.earlier_hands.len() as u8 + 1),
            _ => Value::of(
                place,
                rules,
                key.deals_to().unwrap_or(Seat::Player),
                [&self.held, &self.dealer],
            ),
        }
    }

    pub fn text(&self, game: &Game, key: Key) -> String {
        let wording = &game.wording;
        wording.template(key).fill(&wording.cards, |place| self.value(game.rules, key, place))
    }
}
