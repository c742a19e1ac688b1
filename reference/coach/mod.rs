//! What `play --coach` says: the hands, a verdict on each choice, and a summary.

mod drill;

use anyhow::Result;
use blackjack::game::{Card, Decision};
use blackjack::solver::{Row, Solver};
use itertools::Itertools;

use self::drill::Drill;
pub use self::drill::{Opening, Random};
use blackjack::text::cards;
use blackjack::text::dialogue::{Dialogue, Question};
use blackjack::text::game::Game;
use blackjack::text::numbers::{counted, fixed};
use blackjack::text::wording::Reply;

/// A smaller difference between two values than this is only rounding.
const ROUNDING: f64 = 1e-12;

pub struct Coach<'a> {
    game: &'a Game,
    solver: &'a Solver,
    drill: Option<Drill>,
    rounds: u64,
    profit: f64,
    decisions: u64,
    /// One for each cell and wrong choice.
    mistakes: Vec<Mistake>,
}

struct Mistake {
    what: String,
    times: u64,
    cost: f64,
}

/// A choice, beside what the table says.
struct Choice {
    /// Such as `hard 16 against 10`.
    cell: String,
    chosen: (String, f64),
    by_table: (String, f64),
    best: (String, f64),
}

impl<'a> Coach<'a> {
    pub fn new(game: &'a Game, solver: &'a Solver, drills: bool) -> Self {
        let drill = drills.then(|| Drill::new(game.rules, solver));
        Self { game, solver, drill, rounds: 0, profit: 0.0, decisions: 0, mistakes: Vec::new() }
    }

    pub fn welcome(&self, rules: &str) -> String {
        let mut text = format!("Coaching: {rules}.\nType ? for help, or q to quit.\n");
        if self.drill.is_some() {
            text += "This is a drill, so the deal is not fair: it favours hands where two moves are \
                     nearly as good, and hands that you have got wrong.\n";
        }
        text + "\n"
    }

    pub fn next_opening(&mut self, random: &mut Random) -> Option<Opening> {
        self.drill.as_mut()?.next(random)
    }

    /// What stands above the menu, in place of the suggestion.
    pub fn situation(&self, round: &Dialogue, question: Question) -> String {
        if question == Question::Again {
            return String::new();
        }
        format!(
            "You have {}. The dealer shows {}.\n",
            self.hand(&round.held, true),
            cards::show(&round.dealer)
        )
    }

    pub fn help(&self, question: Question) -> String {
        let line = |reply: Reply| {
            let typed = Some(self.game.wording.reply(reply)).filter(|it| !it.is_empty());
            format!("  {}, or {reply}: {}\n", typed.unwrap_or("Enter"), meaning(question, reply))
        };
        question.replies(self.game).into_iter().map(line).join("")
            + "  q, or quit: stop, and see the summary\n"
    }

    /// Counts the reply, and says what the table makes of it.
    pub fn verdict(&mut self, held: &[Card], question: Question, reply: Reply) -> Result<String> {
        let (choice, opening) = match (question, reply) {
            (Question::Move(decision), Reply::Move(action)) => {
                let advice = self.solver.advise_on(decision, held)?;
                let valued =
                    |action| (format!("{action}"), advice.value(action).unwrap_or(f64::NAN));
                let [chosen, by_table, best] =
                    [action, self.game.table.suggest(decision), advice.best()].map(valued);
                let opening = Opening { hand: held.to_vec(), upcard: decision.upcard };
                (Choice { cell: cell(decision), chosen, by_table, best }, Some(opening))
            }
            (Question::Insurance, _) => {
                let (take, decline) = (
                    ("insure".to_owned(), self.solver.insurance(held)?),
                    ("decline".to_owned(), 0.0),
                );
                let pick = |takes: bool| if takes { take.clone() } else { decline.clone() };
                let [chosen, by_table, best] = [reply == Reply::Yes, false, take.1 > 0.0].map(pick);
                (Choice { cell: "insurance".to_owned(), chosen, by_table, best }, None)
            }
            _ => return Ok(String::new()),
        };
        let cost = choice.by_table.1 - choice.chosen.1;
        self.decisions += 1;
        if cost > ROUNDING {
            self.count_mistake(&choice, cost);
        }
        if let (Some(drill), Some(opening)) = (&mut self.drill, opening) {
            drill.hear(opening, cost <= ROUNDING);
        }
        Ok(format!("  {}\n", choice.in_words()))
    }

    fn count_mistake(&mut self, Choice { cell, chosen, by_table, .. }: &Choice, cost: f64) {
        let what = format!("{cell}: {}, not {}", by_table.0, chosen.0);
        match self.mistakes.iter_mut().find(|mistake| mistake.what == what) {
            Some(mistake) => {
                (mistake.times, mistake.cost) = (mistake.times + 1, mistake.cost + cost)
            }
            None => self.mistakes.push(Mistake { what, times: 1, cost }),
        }
    }

    /// Counts the round and shows every hand, unless it has done so already.
    pub fn round_is_over(&mut self, round: &Dialogue) -> String {
        if std::mem::replace(&mut self.rounds, round.number) == round.number {
            return String::new();
        }
        self.profit += round.round.profit();
        let hands = round.earlier_hands.iter().chain([&round.held]);
        let hands = hands.map(|hand| self.hand(hand, round.earlier_hands.is_empty()));
        format!(
            "You have {}. The dealer has {}.\n",
            hands.collect_vec().join(" and "),
            self.hand(&round.dealer, self.game.rules.dealer_can_have_blackjack())
        )
    }

    pub fn summary(&self) -> String {
        let wrong: u64 = self.mistakes.iter().map(|mistake| mistake.times).sum();
        let cost = self.mistakes.iter().fold(0.0, |sum, mistake| sum + mistake.cost);
        let profit = (self.profit * 1e6).round() / 1e6 + 0.0;
        let mut text = format!(
            "\nRounds: {}\nProfit: {profit:+}, on a stake of 1 a round\n\
             Decisions right: {} of {}\nThe mistakes cost: {} of one stake, in expected profit\n",
            self.rounds,
            self.decisions - wrong,
            self.decisions,
            percent(cost)
        );
        if !self.mistakes.is_empty() {
            text += "Cells missed, the dearest first:\n";
        }
        for Mistake { what, times, cost } in
            self.mistakes.iter().sorted_by(|a, b| b.cost.total_cmp(&a.cost))
        {
            text += &format!("  {what} ({}, {})\n", counted(*times, "time"), percent(*cost));
        }
        text
    }

    /// Such as `A,7 (soft 18)`.
    fn hand(&self, held: &[Card], may_be_blackjack: bool) -> String {
        let hand = self.game.rules.hand(held);
        let score = if hand.is_bust() {
            format!("{}, bust", hand.total())
        } else if hand.is_blackjack() && may_be_blackjack {
            "blackjack".to_owned()
        } else {
            Row::of(hand).to_string()
        };
        format!("{} ({score})", cards::show(held))
    }
}

impl Choice {
    fn in_words(&self) -> String {
        let Self {
            chosen: (chosen, value),
            by_table: (table, table_value),
            best: (best, best_value),
            ..
        } = self;
        let (gain, share) =
            (value - table_value, |share: f64| format!("{} of the stake", percent(share)));
        if chosen == table && best_value - value > ROUNDING {
            format!(
                "Right by the table, though with these very cards it is better to {best}, by {}.",
                share(best_value - value)
            )
        } else if chosen == table {
            "Right.".to_owned()
        } else if gain > ROUNDING {
            format!(
                "The table says {table}, but with these very cards it is better to {chosen}, by {}.",
                share(gain)
            )
        } else if gain < -ROUNDING {
            format!("The table says {table}. To {chosen} costs {} with these cards.", share(-gain))
        } else {
            format!("The table says {table}, but with these very cards it is as good to {chosen}.")
        }
    }
}

fn cell(decision: Decision) -> String {
    let row = match Row::of_decision(decision) {
        Row::Pair(card) => cards::show(&[card; 2]),
        row => row.to_string(),
    };
    format!("{row} against {}", cards::show(&[decision.upcard]))
}

fn meaning(question: Question, reply: Reply) -> &'static str {
    use blackjack::game::Action::*;
    match (question, reply) {
        (_, Reply::Move(Stay)) => "take no more cards",
        (_, Reply::Move(Hit)) => "take a card",
        (_, Reply::Move(Double)) => "double the stake, and take exactly one more card",
        (_, Reply::Move(Split)) => "play each card as a hand of its own, with its own stake",
        (_, Reply::Move(Surrender)) => "give up the hand, and lose half the stake",
        (Question::Again, Reply::Yes) => "play another round",
        (Question::Again, Reply::No) => "stop, and see the summary",
        (_, Reply::Yes) => "bet half the stake that the dealer has blackjack, at 2:1",
        (_, Reply::No) => "play on without that bet",
    }
}

fn percent(share: f64) -> String {
    format!("{}%", fixed(100.0 * share, 4))
}
