//! The order in which a round's texts come. Playing, replaying and judging all go through here.

use blackjack::game::{Card, Decision, Need, Round, Rules, Seat, Shoe};
use blackjack::solver::{SolveError, Solver, Table};

use super::wording::{Key, Numbers, Reply, Template, Wording};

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

/// A card that is about to be shown.
pub struct Deal<'a> {
    pub key: Key,
    pub template: &'a Template,
    rules: Rules,
    /// The cards of the hand that it joins.
    held: &'a [Card],
}

impl Deal<'_> {
    pub fn text(&self, card: Card) -> String {
        let total = self.rules.add(self.rules.hand(self.held), card).total();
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
    Again,
}

impl Question<'_> {
    pub fn replies(&self) -> Vec<Reply> {
        match self {
            Self::Move { decision, .. } => decision.moves.iter().map(Reply::Move).collect(),
            Self::Again => vec![Reply::Yes, Reply::No],
        }
    }

    /// The key that its prompt starts with, and the whole prompt.
    pub fn prompt(&self, game: &Game) -> (Key, String) {
        let (key, menu) = match *self {
            Self::Move { decision, .. } => {
                (Key::Suggest(game.table.suggest(decision)), game.wording.menu(decision.moves))
            }
            Self::Again => (Key::Again, String::new()),
        };
        (key, game.wording.text(key).to_owned() + &menu)
    }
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
}

/// Plays round `number`, counted from 1, and returns whether another follows.
pub fn play_round<C: Console>(game: &Game, number: u64, console: &mut C) -> Result<bool, C::Stop> {
    let Game { rules, ref wording, .. } = *game;
    if number > 1 {
        console.say(Key::NextRound, wording.text(Key::NextRound))?;
    }
    let mut round = Round::new(rules);
    let (mut player, mut dealer) = (Vec::new(), Vec::new());
    loop {
        match round.need() {
            Need::Card(seat) => {
                if let Some((half, card)) = round.half_beginning() {
                    let numbers = Numbers { half: half as u8, card: card.value(), total: 0 };
                    console.say(Key::SplitHand, &wording.template(Key::SplitHand).fill(numbers))?;
                    player = vec![card];
                }
                let held = if seat == Seat::Player { &mut player } else { &mut dealer };
                let key = Key::Card(seat);
                let card =
                    console.deal(&Deal { key, template: wording.template(key), rules, held })?;
                held.push(card);
                round = round.dealt(card);
            }
            Need::Decision(decision) => {
                let question = Question::Move { round: &round, decision, held: &player };
                let Reply::Move(action) = console.ask(question)? else {
                    unreachable!("only a move answers this question")
                };
                round = round.decided(action);
            }
            Need::Nothing => break,
        }
    }
    for key in round.settlements().into_iter().map(Key::of_result) {
        console.say(key, wording.text(key))?;
    }
    Ok(console.ask(Question::Again)? == Reply::Yes)
}
