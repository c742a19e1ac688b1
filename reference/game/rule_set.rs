use std::fmt;

use super::Rules;

/// The rule sets that have names. One prints as its name, such as `standard`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleSet {
    /// [`Rules::STANDARD`].
    Standard,
    /// [`Rules::LITERAL`].
    Literal,
    /// [`Rules::EXTRA`].
    Extra,
    /// [`Rules::CASINO`].
    Casino,
}

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = &[Self::Standard, Self::Literal, Self::Extra, Self::Casino];
    /// The readings of the code-golf challenge, which are the games that entries play.
    pub const GOLFED: &[Self] = &[Self::Standard, Self::Literal, Self::Extra];

    /// The rule set with this name, if there is one.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|set| set.name() == name)
    }

    /// Its name, as `--rules` takes it.
    pub fn name(self) -> &'static str {
        self.definition().0
    }

    /// Its rules, with no option changed.
    pub fn rules(self) -> Rules {
        self.definition().1
    }

    fn definition(self) -> (&'static str, Rules) {
        match self {
            Self::Standard => ("standard", Rules::STANDARD),
            Self::Literal => ("literal", Rules::LITERAL),
            Self::Extra => ("extra", Rules::EXTRA),
            Self::Casino => ("casino", Rules::CASINO),
        }
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
