//! Picks one text for each key, from the forms that were seen for it.

use itertools::Itertools;

use super::slots::Form;
use super::syntax::by_count;
use crate::game::{Action, Outcome};
use crate::text::wording::{CardNames, Key, Part, Placeholder, Rounds, Template, Wording};

const ANY: Part = Part::Place(Placeholder::Any);
/// Each result, with the one that an entry most likely words alike.
const RESULTS: [(Outcome, Outcome); 6] = [
    (Outcome::Won, Outcome::DealerBusted),
    (Outcome::Lost, Outcome::Busted),
    (Outcome::Tied, Outcome::Tied),
    (Outcome::DealerBusted, Outcome::Won),
    (Outcome::Busted, Outcome::Lost),
    (Outcome::Blackjack, Outcome::Won),
];

/// What a text tells the player, where another text could stand in its place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Message {
    Suggestion(Action),
    /// 1 for a win, 0 for a tie and -1 for a loss.
    Result(i8),
}

impl Message {
    pub fn of(key: Key) -> Option<Self> {
        match key {
            Key::Suggest(action) => Some(Self::Suggestion(action)),
            _ => key.outcome().map(|outcome| Self::Result(outcome.sign())),
        }
    }

    fn is_rival_of(self, other: Self) -> bool {
        self != other && std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    /// A text that no entry prints, for a message that has none of its own. It keeps the values of
    /// the text that it is `like`, so that a diff shows them.
    pub fn stand_in(self, like: &Template) -> Template {
        let name = match self {
            Self::Suggestion(action) => action.to_string(),
            Self::Result(sign) => ["a loss", "a tie", "a win"][(sign + 1) as usize].to_owned(),
        };
        let values = like.parts().iter().rposition(|part| matches!(part, Part::Place(_)));
        let (start, gap) = values.map_or((&[][..], ""), |last| (&like.parts()[..=last], " "));
        start.iter().cloned().chain([Part::Text(format!("{gap}(its text for {name})\n"))]).collect()
    }
}

pub fn results() -> [Key; 6] {
    RESULTS.map(|(outcome, _)| Key::Result { outcome, doubled: false })
}

fn template(form: &Form) -> Template {
    form.iter().cloned().collect()
}

/// With `{any}` where the two differ. `None` if their lines do not match up.
fn merged(first: &Form, second: &Form) -> Option<Form> {
    let is_newline = |part: &Part| *part == Part::Text("\n".into());
    let [first, second] = [first, second].map(|form| form.split(is_newline).collect_vec());
    let line = |(a, b): (&&[Part], &&[Part])| {
        if a.len() == b.len() {
            return a.iter().zip(*b).map(|(a, b)| if a == b { a.clone() } else { ANY }).collect();
        }
        let start = a.iter().zip(*b).take_while(|(a, b)| a == b).count();
        let end = a[start..]
            .iter()
            .rev()
            .zip(b[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        [&a[..start], &[ANY], &a[a.len() - end..]].concat()
    };
    (first.len() == second.len())
        .then(|| first.iter().zip(&second).map(line).collect_vec().join(&Part::Text("\n".into())))
}

/// A total that never varies, such as a blackjack's 21, is fixed text in `form`. A rival could print
/// that total too, so it does not tell the two apart.
fn with_any_values(form: &Form) -> Template {
    let is_a_value = |part: &Part| match part {
        Part::Text(text) => text.parse().is_ok_and(|number: u8| number > 9),
        Part::Place(_) => true,
    };
    form.iter().map(|part| if is_a_value(part) { ANY } else { part.clone() }).collect()
}

/// The commonest form, widened to take in the others as far as it stays apart from its rivals.
fn text_of(forms: &[&Form], rivals: &[String], names: &CardNames) -> Option<Template> {
    let mut text = (*forms.first()?).clone();
    for form in forms {
        let is_apart =
            |wider: &Form| !rivals.iter().any(|it| with_any_values(wider).reads_all_of(it, names));
        if !template(&text).reads_all_of(&template(form).sample(names), names) {
            text = merged(&text, form).filter(is_apart).unwrap_or(text);
        }
    }
    Some(template(&text))
}

pub fn write(wording: &mut Wording, seen: &[(Key, Form)]) {
    // A form that stands for two messages belongs to the one that has it most often. For the other,
    // it is the entry's fault.
    let told = seen.iter().filter_map(|(key, form)| Some((Message::of(*key)?, form)));
    let totals = told.clone().map(|it| it.0).counts();
    let share =
        |((message, _), count): &((Message, &Form), usize)| 1000 * count / (totals[message] + 1);
    let by_share = by_count(told).into_iter().sorted_by_key(|it| std::cmp::Reverse(share(it)));
    let is_a_result = |message: &Message| matches!(message, Message::Result(_));
    let owned = by_share
        .map(|it| it.0)
        .unique_by(|(message, form)| (is_a_result(message), *form))
        .collect_vec();

    let mut found = Vec::new();
    for key in seen.iter().map(|it| it.0).unique() {
        let message = Message::of(key);
        let forms = by_count(seen.iter().filter(|it| it.0 == key).map(|it| &it.1))
            .into_iter()
            .map(|it| it.0);
        let forms = forms
            .filter(|&form| message.is_none_or(|it| owned.contains(&(it, form))))
            .collect_vec();
        let rivals = owned.iter().filter(|it| message.is_some_and(|own| own.is_rival_of(it.0)));
        let rivals = rivals.map(|it| template(it.1).sample(&wording.cards)).collect_vec();
        let is_optional = matches!(key, Key::Stayed | Key::Reached21);
        if let Some(text) =
            text_of(&forms, &rivals, &wording.cards).filter(|it| !is_optional || !it.is_empty())
        {
            wording.set(key, text);
            found.push(key);
        }
    }
    let suggestions = [Action::Hit, Action::Stay].map(Key::Suggest);
    let likes = RESULTS.map(|(_, outcome)| Key::Result { outcome, doubled: false });
    if wording.rounds != Rounds::One && wording.rounds != Rounds::Endless {
        split_off_again(wording, &found);
    }
    for (key, like) in results().into_iter().zip(likes).chain(suggestions.map(|key| (key, key))) {
        let rival = found.iter().find(|it| {
            it.outcome().is_some() == key.outcome().is_some() && Message::of(**it).is_some()
        });
        let text = match (Message::of(key), rival) {
            _ if found.contains(&key) => continue,
            _ if found.contains(&like) || matches!(key.outcome(), Some(Outcome::Blackjack)) => {
                wording.template(like).clone()
            }
            (Some(message), Some(&rival)) => message.stand_in(wording.template(rival)),
            _ => continue,
        };
        wording.set(key, text);
    }
}

/// A last line that all results share is the prompt for another round.
fn split_off_again(wording: &mut Wording, found: &[Key]) {
    let results = found.iter().filter(|key| key.outcome().is_some());
    let lines = results.map(|&key| (key, wording.template(key).lines())).collect_vec();
    if let Ok(Some(again)) =
        lines.iter().map(|it| it.1.last().filter(|it| !it.has_values())).all_equal_value()
    {
        wording.set(Key::Again, again.clone());
        lines.iter().for_each(|(key, lines)| {
            wording.set(*key, Template::concat(&lines[..lines.len() - 1]))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_never_takes_the_place_of_the_result() {
        let form = |words: &[&str]| words.iter().map(|&it| Part::Text(it.into())).collect_vec();
        let [won, also_won, tied] = [["19", ":)"], ["18", ":)"], ["21", ":|"]]
            .map(|[dealer, result]| form(&["21", " ", dealer, " ", result, "\n"]));
        let rivals = ["10 10 :|\n".to_owned()];
        let text = text_of(&[&won, &also_won, &tied], &rivals, &CardNames::default());
        assert_eq!(text.unwrap().to_string(), "21 {any} :)\n");
    }
}
