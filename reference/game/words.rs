//! A set of rules in words.

use std::fmt;

use super::rules::{DealerStays, HoleCard, SplitAces};
use super::{DoubleOn, EarlySurrender, Rules};

/// The rules that casinos differ on, defaults too, and then any option that is in force.
///
/// ```
/// assert_eq!(
///     blackjack::game::Rules::STANDARD.to_string(),
///     "dealer stays on soft 17, no double, no split, blackjack pays 1:1"
/// );
/// ```
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dealer = match self.dealer_stays {
            DealerStays::OnAny17 if self.has_soft_hands() => "dealer stays on soft 17",
            DealerStays::OnAny17 => "dealer stays on 17",
            DealerStays::OnHard17 => "dealer hits soft 17",
            DealerStays::On18 => "dealer stays on 18",
        };
        let double = match self.doubling.map(|doubling| doubling.on) {
            None => "no double",
            Some(DoubleOn::Any) => "double on any two",
            Some(DoubleOn::NineToEleven) => "double on 9-11",
            Some(DoubleOn::TenOrEleven) => "double on 10-11",
        };
        let after_split = self.doubling.map(|doubling| doubling.after_split);
        let hands = match self.max_hands() {
            1 => "no split".to_owned(),
            most => format!("split to {most} hands"),
        };
        let pays = format!("blackjack pays {}", self.blackjack_pays);
        let early = self.surrender.early;
        let phrases = [
            (!self.has_soft_hands(), "an ace is always 11"),
            (true, dealer),
            (true, double),
            (after_split == Some(true), "double after split"),
            (after_split == Some(false), "no double after split"),
            (true, &hands),
            (self.splitting.is_some_and(|it| it.resplit_aces), "resplit aces"),
            (self.splitting.is_some_and(|it| it.aces == SplitAces::Hit), "hit split aces"),
            (self.hole_card == HoleCard::None, "no hole card"),
            (early == Some(EarlySurrender::All), "early surrender"),
            (early == Some(EarlySurrender::Ten), "early surrender except against an ace"),
            (self.surrender.late, "surrender"),
            (self.has_insurance, "insurance"),
            (true, &pays),
        ];
        let in_force = phrases.into_iter().filter_map(|(is_so, phrase)| is_so.then_some(phrase));
        f.write_str(&in_force.collect::<Vec<_>>().join(", "))
    }
}
