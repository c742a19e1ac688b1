//! What a cell says, such as `H`, `Ds`, `double down/hit` or `Y`.

use anyhow::{Context, Result, bail, ensure};

use crate::game::Action::{self, *};
use crate::game::Rules;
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
    /// `Y/N`: split only if a split hand may double.
    YesOrNo,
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
            ["y", "n"] | ["yes", "no"] => return Some(Self::YesOrNo),
            [word] if action(word).is_some() => return Some(Self::Make(action(word)?, None)),
            [letters] if letters.len() <= 3 => letters.split_at_checked(1)?,
            [first, otherwise] => (first, otherwise),
            _ => return None,
        };
        Some(Self::Make(action(first)?, Some(action(otherwise)?)))
    }

    pub fn read(text: &str) -> Result<Self> {
        ensure!(!text.is_empty(), "the cell is empty");
        Self::parse(text).with_context(|| {
            format!("unknown code {}: the codes are H S Dh Ds P Ph Rh Rs Rp -", quoted(text))
        })
    }

    /// A card that is meant for any casino names moves that `rules` may lack, each with a fallback.
    pub fn code(self, row: Row, rules: Rules) -> Result<Code> {
        let is_a_pair = matches!(row, Row::Pair(_));
        Ok(match self {
            Self::Make(Surrender, None) => {
                let otherwise = match row {
                    Row::Pair(_) => Split,
                    Row::Hard(17..) | Row::Soft(18..) => Stay,
                    _ => Hit,
                };
                Self::Make(Surrender, Some(otherwise)).code(row, rules)?
            }
            Self::Make(Surrender, Some(otherwise @ (Hit | Stay | Split)))
                if !rules.allow(Surrender) =>
            {
                Self::Make(otherwise, None).code(row, rules)?
            }
            Self::Make(Split, Some(Hit | Stay | Double)) | Self::YesOrNo
                if rules.doubles_after_split() || !is_a_pair =>
            {
                Code::Split
            }
            Self::Make(Split, Some(otherwise @ (Hit | Stay | Double))) => {
                Self::Make(otherwise, None).code(row, rules)?
            }
            Self::Make(Hit, None) => Code::Hit,
            Self::Make(Stay, None) => Code::Stay,
            Self::Make(Double, None) if matches!(row, Row::Soft(18..)) => Code::DoubleElseStay,
            Self::Make(Double, None | Some(Hit)) => Code::DoubleElseHit,
            Self::Make(Double, Some(Stay)) => Code::DoubleElseStay,
            Self::Make(Split, None) | Self::Yes => Code::Split,
            Self::Make(Surrender, Some(Hit)) => Code::SurrenderElseHit,
            Self::Make(Surrender, Some(Stay)) => Code::SurrenderElseStay,
            Self::Make(Surrender, Some(Split)) => Code::SurrenderElseSplit,
            Self::No | Self::YesOrNo => Code::PlayTotal,
            Self::Impossible => Code::Impossible,
            Self::Make(first, Some(other)) => {
                bail!("it does not say when to {first} and when to {other}")
            }
        })
    }

    pub fn suits_a_row_for_surrender(self) -> bool {
        matches!(self, Self::Yes | Self::No | Self::Make(Surrender, None))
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
