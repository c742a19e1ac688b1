use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use blackjack::game::Card;
use blackjack::solver::{Code, Row, Solver, Table};
use serde_json::{Value, json};

use super::rules::RuleFlags;
use super::{Status, batch, io};
use blackjack::text::game_flags::TableFile;
use blackjack::text::numbers::{counted, decimal, signed};
use blackjack::text::shoe;
use blackjack::text::wrap::wrapped;

/// Give a round's expected profit, by a strategy table and by perfect play
#[derive(clap::Args)]
#[command(after_help = "\
With --shoes, each result is a line of three columns with tabs between them: the shoe, the profit \
by the table, and the profit by perfect play.

Examples:
  reference edge
  reference edge --rules casino --decks 6 --h17 --max-hands 4 --json
  reference edge --rules casino --table mine.tsv
  reference edge --rules casino --shoes shoes.txt")]
pub struct Edge {
    /// Price your own table, in the form that `reference chart --format tsv` prints
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Give a result for each line of this file, which is a shoe as for --shoe; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shoe", "decks"])]
    shoes: Option<PathBuf>,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

/// A cell in which the user's table is not the solver's.
struct Departure {
    row: Row,
    upcard: Card,
    code: Code,
    best: Code,
    /// What the solver's table would lose a round by this one change.
    cost: f64,
}

impl Edge {
    pub fn run(self) -> Result<Status> {
        let is_stdin = |path: &Option<PathBuf>| path.as_deref() == Some(io::STDIN.as_ref());
        ensure!(
            !(is_stdin(&self.table) && is_stdin(&self.shoes)),
            "--table and --shoes cannot both be standard input"
        );
        let file = self.table.as_deref().map(TableFile::open).transpose()?;
        match self.shoes.clone() {
            Some(path) => self.many_shoes(path, file),
            None => self.one_shoe(file),
        }
    }

    fn one_shoe(&self, file: Option<TableFile>) -> Result<Status> {
        let solver = self.rules.solver()?;
        let own = file.map(|file| file.written_over(solver.table())).transpose()?;
        if self.json {
            let mut result = values(&solver, own.as_ref());
            if let Some(own) = &own {
                result["differences"] =
                    departures(&solver, own)?.iter().map(Departure::json).collect();
            }
            return io::print_json(&self.rules.with_rules_and_shoe(
                result,
                self.rules.rules()?,
                self.rules.shoe()?,
            ));
        }
        let (edge, kind) = (solver.edge(), self.rules.table_kind());
        let mut text =
            format!("Expected profit a round on a stake of 1: {}\n", self.rules.describe()?);
        text = if io::is_terminal() { wrapped(&text) } else { text };
        text += &match &own {
            Some(own) => {
                figure("By your table", solver.profit_by(own))
                    + &figure(&format!("By the {kind}"), edge.table)
            }
            None => figure("By the table", edge.table),
        };
        text += &figure("By perfect play", edge.perfect);
        if let Some(own) = &own {
            text += &list(&departures(&solver, own)?, kind);
        }
        io::print(&text)
    }

    fn many_shoes(self, path: PathBuf, file: Option<TableFile>) -> Result<Status> {
        let rules = self.rules.rules()?;
        let answer = move |given| {
            let shoe = self.rules.less_seen(given)?;
            let solver = Solver::new(rules, shoe)?;
            let own = file.as_ref().map(|file| file.written_over(solver.table())).transpose()?;
            if self.json {
                return Ok(self
                    .rules
                    .with_rules_and_shoe(values(&solver, own.as_ref()), rules, shoe)
                    .to_string());
            }
            let (edge, shoe) = (solver.edge(), shoe::show(given));
            let table = own.map_or(edge.table, |own| solver.profit_by(&own));
            Ok(format!("{shoe}\t{}\t{}", decimal(table), decimal(edge.perfect)))
        };
        batch::answer_each_shoe(path, answer)
    }
}

fn values(solver: &Solver, own: Option<&Table>) -> Value {
    let edge = solver.edge();
    match own {
        Some(own) => {
            json!({"table": solver.profit_by(own), "perfect": edge.perfect, "best_table": edge.table})
        }
        None => json!({"table": edge.table, "perfect": edge.perfect}),
    }
}

/// The dearest first.
fn departures(solver: &Solver, own: &Table) -> Result<Vec<Departure>> {
    let (table, mut departures) = (solver.table(), Vec::new());
    for (row, upcard) in itertools::iproduct!(table.rows(), Card::ALL) {
        let (code, best) = (own.code(row, upcard), table.code(row, upcard));
        if code != best && best != Code::Impossible {
            let mut changed = table.clone();
            changed.set(row, upcard, code).context("--table")?;
            let cost = solver.edge().table - solver.profit_by(&changed);
            departures.push(Departure { row, upcard, code, best, cost });
        }
    }
    departures.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    Ok(departures)
}

impl Departure {
    fn json(&self) -> Value {
        json!({
            "hand": self.row.to_string(),
            "dealer": self.upcard.value(),
            "code": self.code.to_string(),
            "best": self.best.to_string(),
            "cost": self.cost,
        })
    }
}

fn list(departures: &[Departure], kind: &str) -> String {
    if departures.is_empty() {
        return format!("\nYour table is the {kind} one in every cell.\n");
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

fn figure(label: &str, profit: f64) -> String {
    let (figure, side) = (signed(profit, 12), if profit > 0.0 { "player" } else { "dealer" });
    if figure == signed(0.0, 12) {
        return format!("{label:17}{figure}  favours neither side\n");
    }
    format!("{label:17}{figure}  favours the {side} by {:.4}% of the stake\n", 100.0 * profit.abs())
}
