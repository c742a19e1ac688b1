//! What a cell says, such as `H`, `Ds`, `double down/hit` or `Y`.

use anyhow::{Context, Result, bail, ensure};

use crate::game::Action::{self, *};
use crate::solver::{Code, Row};
use crate::text::visible::quoted;

/// Words that change nothing, as in "double down if allowed, otherwise hit".
const FILLERS: [&str; 7] = ["down", "if", "allowed", "possible", "or", "else", "otherwise"];

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    /// With the move to make where that one is not allowed.
    Make(Action, Option<Action>),
    Yes,
    No,
    Impossible,
}

fn action(word: &str) -> Option<Action> {
    Some(match word {
        "h" | "hit" => Hit,
        "s" | "st" | "stand" | "stay" => Stay,
        "d" | "dd" | "db" | "dbl" | "double" | "doubledown" => Double,
        "p" | "sp" | "spl" | "split" => Split,
        "r" | "u" | "sr" | "su" | "sur" | "surr" | "surrender" => Surrender,
        _ => return None,
    })
}

impl Move {
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words = text
            .split([' ', '/', ',', '_', '-', '(', ')'])
            .filter(|it| !it.is_empty() && !FILLERS.contains(it));
        let (first, otherwise) = match words.collect::<Vec<_>>()[..] {
            [] if text == "-" => return Some(Self::No),
            ["."] => return Some(Self::Impossible),
            ["y" | "yes"] => return Some(Self::Yes),
            ["n" | "no"] => return Some(Self::No),
            [word] if action(word).is_some() => return Some(Self::Make(action(word)?, None)),
            [letters] if letters.len() == 2 => letters.split_at_checked(1)?,
            [first, otherwise] => (first, otherwise),
            _ => return None,
        };
        Some(Self::Make(action(first)?, Some(action(otherwise)?)))
    }

    pub fn read(text: &str) -> Result<Self> {
        ensure!(!text.is_empty(), "the cell is empty");
        Self::parse(text).with_context(|| {
            format!("unknown code {}: the codes are H S Dh Ds P Rh Rs Rp -", quoted(text))
        })
    }

    pub fn code(self, row: Row) -> Result<Code> {
        Ok(match self {
            Self::Make(Hit, None) => Code::Hit,
            Self::Make(Stay, None) => Code::Stay,
            Self::Make(Double, None) if matches!(row, Row::Soft(18..)) => Code::DoubleElseStay,
            Self::Make(Double, None | Some(Hit)) => Code::DoubleElseHit,
            Self::Make(Double, Some(Stay)) => Code::DoubleElseStay,
            Self::Make(Split, None) | Self::Yes => Code::Split,
            Self::Make(Surrender, None | Some(Hit)) => Code::SurrenderElseHit,
            Self::Make(Surrender, Some(Stay)) => Code::SurrenderElseStay,
            Self::Make(Surrender, Some(Split)) => Code::SurrenderElseSplit,
            Self::No => Code::PlayTotal,
            Self::Impossible => Code::Impossible,
            Self::Make(first, Some(other)) => {
                bail!("it does not say when to {first} and when to {other}")
            }
        })
    }

    /// In a row for surrender: what becomes of the code that the hand has otherwise.
    pub fn laid_over(self, code: Code, is_from_the_file: bool) -> Result<Code> {
        use Code::*;
        Ok(match (self, code) {
            (Self::Yes | Self::Make(Surrender, None), Hit | DoubleElseHit) => SurrenderElseHit,
            (Self::Yes | Self::Make(Surrender, None), Stay | DoubleElseStay) => SurrenderElseStay,
            (Self::Yes | Self::Make(Surrender, None), Split) => SurrenderElseSplit,
            (Self::No, SurrenderElseHit | SurrenderElseStay | SurrenderElseSplit)
                if is_from_the_file =>
            {
                bail!("it says not to surrender, but the hand's own row says {code}")
            }
            (Self::No, SurrenderElseHit) => Hit,
            (Self::No, SurrenderElseStay) => Stay,
            (Self::No, SurrenderElseSplit) => Split,
            (Self::Yes | Self::No | Self::Make(Surrender, None), _) => code,
            _ => bail!("a row for surrender holds only Y and N"),
        })
    }
}
