mod departures;
mod spread;
mod variations;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use blackjack::solver::{Solver, Table};
use serde_json::{Value, json};

use self::departures::{Departure, departures, list};
use super::rules::RuleFlags;
use super::{Status, batch, io};
use blackjack::text::game_flags::TableFile;
use blackjack::text::numbers::{decimal, signed};
use blackjack::text::shoe;
use blackjack::text::wrap::wrapped;

/// Give the house edge: a round's expected profit, by a strategy table and by perfect play
#[derive(clap::Args)]
#[command(after_help = "\
With --shoes, each result is a line of three columns with tabs between them: the shoe, the profit \
by the table, and the profit by perfect play.

Examples:
  reference edge
  reference edge --rules casino --decks 6 --h17 --max-hands 4 --json
  reference edge --rules casino --table mine.csv --outcomes
  reference edge --rules casino --decks 6 --compare
  reference edge --rules casino --shoes shoes.txt")]
pub struct Edge {
    /// Price your own strategy table, as CSV, Markdown, aligned text or JSON; - is standard input
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Give a result for each line of this file, which is a shoe as for --shoe; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["shoe", "decks"])]
    shoes: Option<PathBuf>,
    /// Add the chance of each profit by the table, and the standard deviation
    #[arg(long, conflicts_with = "shoes")]
    outcomes: bool,
    /// Add what each single change of rule would do to the edge
    #[arg(long, conflicts_with_all = ["shoes", "table"])]
    compare: bool,
    /// Print JSON, at full precision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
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
        let read = file.map(|file| file.with_rows_left_out(solver.table())).transpose()?;
        let (own, left_out) = read.map_or((None, Vec::new()), |(own, rows)| (Some(own), rows));
        let outcomes =
            self.outcomes.then(|| solver.outcomes(own.as_ref().unwrap_or(&solver.table())));
        let variations = self
            .compare
            .then(|| variations::variations(&self.rules, solver.edge().table))
            .transpose()?;
        if self.json {
            let mut result = values(&solver, own.as_ref());
            outcomes.inspect(|outcomes| spread::add_json(outcomes, &mut result));
            variations.inspect(|variations| result["changes"] = variations::json(variations));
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
        let (rules, tip) = (self.rules.describe()?, self.rules.casino_tip());
        let mut text = format!("Expected profit a round on a stake of 1: {rules}{tip}\n");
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
            text += &list(&departures(&solver, own)?, kind, left_out.is_empty());
        }
        text.extend(outcomes.map(|outcomes| spread::text(&outcomes)));
        text.extend(variations.map(|variations| variations::text(&variations)));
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

fn figure(label: &str, profit: f64) -> String {
    let (figure, side) = (signed(profit, 12), if profit > 0.0 { "player" } else { "dealer" });
    if figure == signed(0.0, 12) {
        return format!("{label:17}{figure}  favours neither side\n");
    }
    format!("{label:17}{figure}  favours the {side} by {:.4}% of the stake\n", 100.0 * profit.abs())
}
