//! The cells in which the user's table plays otherwise than the solver's, for `edge --table`.

use anyhow::{Context, Result};
use blackjack::game::Card;
use blackjack::harness::decisions::reachable;
use blackjack::solver::{Code, Row, Solver, Table};
use blackjack::text::numbers::{counted, decimal};
use serde_json::{Value, json};

pub struct Departure {
    row: Row,
    upcard: Card,
    code: Code,
    best: Code,
    /// What the solver's table would lose a round by this one change.
    cost: f64,
}

/// The dearest first.
pub fn departures(solver: &Solver, own: &Table) -> Result<Vec<Departure>> {
    let (table, mut departures) = (solver.table(), Vec::new());
    let decisions = reachable(table.rules(), |_| None);
    for (row, upcard) in itertools::iproduct!(table.rows(), Card::ALL) {
        let (code, best) = (own.code(row, upcard), table.code(row, upcard));
        if code != best && best != Code::Impossible {
            let mut changed = table.clone();
            changed.set(row, upcard, code).context("--table")?;
            let mut against_it = decisions.iter().map(|it| it.0).filter(|it| it.upcard == upcard);
            if against_it.all(|decision| changed.suggest(decision) == table.suggest(decision)) {
                continue;
            }
            let cost = solver.edge().table - solver.profit_by(&changed);
            departures.push(Departure { row, upcard, code, best, cost });
        }
    }
    departures.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    Ok(departures)
}

impl Departure {
    pub fn json(&self) -> Value {
        json!({
            "hand": self.row.to_string(),
            "dealer": self.upcard.value(),
            "code": self.code.to_string(),
            "best": self.best.to_string(),
            "cost": self.cost,
        })
    }
}

pub fn list(departures: &[Departure], kind: &str, is_whole: bool) -> String {
    if departures.is_empty() && !is_whole {
        return "\nNo cell that your table gives is played differently, but it leaves some out.\n"
            .into();
    } else if departures.is_empty() {
        return format!("\nYour table plays as the {kind} one in every cell.\n");
    }
    let line = |Departure { row, upcard, code, best, cost }: &Departure| {
        format!("{row:9}{upcard:<8}{code:7}{best:11}{}\n", decimal(*cost))
    };
    format!(
        "\nYour table differs in {}. Each cost is a round's, for that one change.\n\
         hand     dealer  yours  {kind:11}cost\n{}",
        counted(departures.len() as u64, "cell"),
        departures.iter().map(line).collect::<String>()
    )
}
