//! The order in which a round's texts come. Playing, replaying and judging all go through here.

use blackjack::game::{Card, Decision, Hand, Need, Round, Rules, Seat, Shoe};
use blackjack::solver::{SolveError, Solver, Table};

use super::wording::{Insurance, Key, Numbers, Reply, Template, Wording};

/// A game at the prompt: its rules, the table that it suggests from, and its words.
pub struct Game {
    pub rules: Rules,
    pub shoe: Shoe,
    pub solver: Solver,
    pub table: Table,
    pub wording: Wording,
}

impl Game {
    /// With the solver's table and the default wording.
    pub fn new(rules: Rules, shoe: Shoe) -> Result<Self, SolveError> {
        let solver = Solver::new(rules, shoe)?;
        Ok(Self { rules, shoe, table: solver.table(), solver, wording: Wording::default() })
    }
}

/// A card that is about to be dealt. The text of a hole card is the same whatever the card is.
pub struct Deal<'a> {
    pub key: Key,
    pub template: &'a Template,
    rules: Rules,
    /// The hand that it joins.
    hand: Hand,
}

impl Deal<'_> {
    pub fn text(&self, card: Card) -> String {
        let total = self.rules.add(self.hand, card).total();
        self.template.fill(Numbers { card: card.value(), total, half: 0 })
    }
}

/// What the game waits to be told.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// `held` is the hand being played.
    Move {
        round: &'a Round,
        decision: Decision,
        held: &'a [Card],
    },
    Insurance {
        held: &'a [Card],
    },
    Again,
}

impl Question<'_> {
    pub fn replies(&self) -> Vec<Reply> {
        match self {
            Self::Move { decision, .. } => decision.moves.iter().map(Reply::Move).collect(),
            Self::Insurance { .. } | Self::Again => vec![Reply::Yes, Reply::No],
        }
    }

    /// The key that its prompt starts with, and the whole prompt.
    pub fn prompt(&self, game: &Game) -> (Key, String) {
        let key = match *self {
            Self::Move { decision, .. } => Key::Suggest(game.table.suggest(decision)),
            Self::Insurance { .. } => Key::Insurance(Insurance::Suggestion),
            Self::Again => return (Key::Again, self.menu(game)),
        };
        (key, game.wording.text(key).to_owned() + &self.menu(game))
    }

    /// The prompt without its suggestion.
    pub fn menu(&self, game: &Game) -> String {
        match *self {
            Self::Move { decision, .. } => game.wording.menu(decision.moves),
            Self::Insurance { .. } => game.wording.text(Key::Insurance(Insurance::Offer)).into(),
            Self::Again => game.wording.text(Key::Again).into(),
        }
    }
}

/// The cards on the table.
pub struct Dealt {
    /// The player's hands so far. The last is the one in play.
    pub hands: Vec<Vec<Card>>,
    pub dealer: Vec<Card>,
}

/// Where a round's text goes, and where its cards and replies come from.
pub trait Console {
    /// Why a round cannot go on.
    type Stop;

    fn say(&mut self, key: Key, text: &str) -> Result<(), Self::Stop>;

    /// Gets a card, and says its text.
    fn deal(&mut self, deal: &Deal) -> Result<Card, Self::Stop>;

    /// Says the prompt, and gets one of the question's replies.
    fn ask(&mut self, question: Question) -> Result<Reply, Self::Stop>;

    /// Hears that all the cards are shown, before the results are said.
    fn round_is_over(&mut self, _: &Round, _: &Dealt) -> Result<(), Self::Stop> {
        Ok(())
    }
}

/// Plays round `number`, counted from 1, and returns whether another follows.
pub fn play_round<C: Console>(game: &Game, number: u64, console: &mut C) -> Result<bool, C::Stop> {
    let say = |console: &mut C, key| console.say(key, game.wording.text(key));
    if number > 1 {
        say(console, Key::NextRound)?;
    }
    let (round, dealt) = play_hands(game, console)?;
    if round.dealer_has_blackjack() {
        say(console, Key::DealerBlackjack)?;
    }
    console.round_is_over(&round, &dealt)?;
    for settlement in round.settlements() {
        say(console, Key::of_result(settlement))?;
    }
    if let Some(has_won) = round.insurance_won() {
        say(console, Key::Insurance(if has_won { Insurance::Won } else { Insurance::Lost }))?;
    }
    Ok(console.ask(Question::Again)? == Reply::Yes)
}

/// Deals and asks until the round is over.
fn play_hands<C: Console>(game: &Game, console: &mut C) -> Result<(Round, Dealt), C::Stop> {
    let Game { rules, ref wording, .. } = *game;
    let deal = |key, held: &[Card]| Deal {
        key,
        template: wording.template(key),
        rules,
        hand: rules.hand(held),
    };
    let (mut round, mut face_down) = (Round::new(rules), None);
    let (mut hands, mut dealer) = (vec![Vec::new()], Vec::new());
    loop {
        if let Some((number, card)) = round.half_beginning() {
            let numbers = Numbers { half: number as u8, card: card.value(), total: 0 };
            console.say(Key::SplitHand, &wording.template(Key::SplitHand).fill(numbers))?;
            hands.truncate(number - 1);
            hands.push(vec![card]);
        }
        let held = hands.last_mut().expect("it starts with one");
        if round.insurance_offered() {
            round = round.insured(console.ask(Question::Insurance { held })? == Reply::Yes);
        }
        let need = round.need();
        if matches!(need, Need::Card(Seat::Dealer) | Need::Nothing)
            && let Some(card) = face_down.take()
        {
            console.say(Key::HoleCardTurned, &deal(Key::HoleCardTurned, &dealer).text(card))?;
            dealer.push(card);
        }
        round = match need {
            Need::Card(_) if round.needs_hole_card() => {
                let card = console.deal(&deal(Key::HoleCard, &dealer))?;
                face_down = Some(card);
                round.dealt(card)
            }
            Need::Card(seat) => {
                let held = if seat == Seat::Player { held } else { &mut dealer };
                let card = console.deal(&deal(Key::Card(seat), held))?;
                held.push(card);
                round.dealt(card)
            }
            Need::Decision(decision) => {
                let Reply::Move(action) =
                    console.ask(Question::Move { round: &round, decision, held })?
                else {
                    unreachable!("only a move answers this question")
                };
                round.decided(action)
            }
            Need::Nothing => return Ok((round, Dealt { hands, dealer })),
        };
    }
}
