//! What can be wrong with the seeded game.

use super::style::{GoesOn, RESULTS, SUGGESTIONS, Style};

macro_rules! faults {
    ($($name:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Fault { $($name),* }

        pub const FAULTS: &[Fault] = &[$(Fault::$name),*];
    };
}

faults! {
    TieLoses TieWins BlackjackLosesTo21 BlackjackTies21 Any21WinsAtOnce BothBustWins FiveCardsWin
    ResultsSwapped LoserForAWin DealerBustedOn21 WrongSideBusted LabelsSwapped
    SuggestionsSwapped StaysOn12AgainstTwo StaysOnSoft17 StaysFrom12 OneWrongCell
    AsksAt21 StaysAt20 OnlyOneAceDrops DealerStopsOn16 DealerHitsSoft17
    DealersBustShownLess10 PlayersBustShownAs22
    FewTens OneDeck Replacement SeedsEachRound
    DoesNotStart DiesOn20
}

impl Fault {
    /// Changes `style` as little as it takes for this to be a fault that a player could see.
    pub fn make_visible(self, style: &mut Style) {
        match self {
            Self::ResultsSwapped if !RESULTS[..5].contains(&style.results) => {
                style.results = RESULTS[1]
            }
            Self::LoserForAWin => style.results = ["Loser", "=", "Winner"],
            Self::SuggestionsSwapped if !SUGGESTIONS[..4].contains(&style.suggestions) => {
                style.suggestions = SUGGESTIONS[0];
            }
            Self::DealerBustedOn21 | Self::WrongSideBusted => style.names_busts = true,
            Self::LabelsSwapped => style.labels = ["Dealer: ", "You: "],
            Self::StaysOnSoft17 | Self::OnlyOneAceDrops => style.has_soft_aces = true,
            Self::DealerHitsSoft17 => (style.has_soft_aces, style.dealer_stays_on) = (true, 17),
            Self::DealerStopsOn16 => style.dealer_stays_on = 16,
            Self::BothBustWins => style.draws_after_bust = true,
            Self::DealersBustShownLess10 | Self::PlayersBustShownAs22 => style.shows_totals = true,
            Self::SeedsEachRound if style.goes_on == GoesOn::Never => {
                style.goes_on = GoesOn::Endlessly
            }
            _ => {}
        }
    }
}
