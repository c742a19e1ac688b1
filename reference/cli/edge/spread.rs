//! `edge --outcomes`.

use blackjack::solver::Outcomes;
use blackjack::text::numbers::decimal;
use serde_json::{Value, json};

const WHY_NO_LIST: &str = "With more than two hands, the chances would need three or four hands at once.\n\
                           The standard deviation needs only two, and is exact.\n\
                           --max-hands 2 gives the chances.";

/// The chances of a win, a tie and a loss.
fn by_sign(chances: &[(f64, f64)]) -> [(&str, f64); 3] {
    let sum = |is_so: fn(f64) -> bool| {
        chances.iter().filter(|it| is_so(it.0)).fold(0.0, |sum, it| sum + it.1)
    };
    [("win", sum(|it| it > 0.0)), ("tie", sum(|it| it == 0.0)), ("loss", sum(|it| it < 0.0))]
}

pub fn text(outcomes: &Outcomes) -> String {
    let list = outcomes.chances.as_ref().map_or(format!("{WHY_NO_LIST}\n"), |chances| {
        let profits = chances.iter().map(|&(profit, chance)| {
            let rounded = (profit * 1e6).round() / 1e6;
            (if profit > 0.0 { format!("+{rounded}") } else { rounded.to_string() }, chance)
        });
        let signs = by_sign(chances).map(|(name, chance)| (name.to_owned(), chance));
        let lines =
            profits.chain(signs).map(|(name, chance)| format!("{name:10}{}\n", decimal(chance)));
        format!("profit    chance\n{}", lines.collect::<String>())
    });
    format!("\n{list}Standard deviation: {}\n", decimal(outcomes.standard_deviation))
}

pub fn add_json(outcomes: &Outcomes, result: &mut Value) {
    match &outcomes.chances {
        Some(chances) => {
            result["outcomes"] =
                chances.iter().map(|it| json!({"profit": it.0, "chance": it.1})).collect();
            by_sign(chances).into_iter().for_each(|(name, chance)| result[name] = json!(chance));
        }
        None => result["why_no_outcomes"] = json!(WHY_NO_LIST.replace('\n', " ")),
    }
    result["standard_deviation"] = json!(outcomes.standard_deviation);
}
