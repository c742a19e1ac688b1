use super::{Action, Amount, Card, Hand, Moves};

/// A set of rules: start from a constant, and change it with the `with_` methods.
///
/// ```
/// use blackjack::game::Rules;
///
/// let harsh = Rules::CASINO.with_hit_soft_17()?.with_blackjack_paying("6:5".parse()?);
/// assert_eq!(harsh.blackjack_pays().fraction(), (6, 5));
/// assert!(Rules::STANDARD.with_surrender().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) aces: Aces,
    pub(crate) dealer_stays: DealerStays,
    pub(crate) deal: Deal,
    pub(super) hole_card: HoleCard,
    pub(super) doubling: Option<Doubling>,
    pub(super) splitting: Option<Splitting>,
    pub(super) surrender: Surrender,
    pub(super) has_insurance: bool,
    pub(super) blackjack_pays: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Aces {
    OneOrEleven,
    AlwaysEleven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DealerStays {
    OnAny17,
    OnHard17,
    On18,
}

/// What the player holds at the first decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Deal {
    OneCard,
    TwoCards,
}

/// When the dealer's second card comes, and whether it can make a blackjack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HoleCard {
    /// After all play, and 21 on two cards is only 21.
    NoneAndNoBlackjack,
    /// After all play, and a blackjack takes every stake.
    None,
    /// With the first cards, and a blackjack ends the round at once.
    PeekedAt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Doubling {
    pub on: DoubleOn,
    pub after_split: bool,
}

/// The hands of two cards that may double.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DoubleOn {
    /// All of them.
    Any,
    /// Hard 9, 10 and 11.
    NineToEleven,
    /// Hard 10 and 11.
    TenOrEleven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Splitting {
    pub max_hands: u8,
    pub resplit_aces: bool,
    pub aces: SplitAces,
}

/// What a split ace may do once it has its second card, resplitting aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum SplitAces {
    Stay,
    Hit,
    HitOrDouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Surrender {
    pub early: Option<EarlySurrender>,
    /// Against any upcard that `early` leaves out.
    pub late: bool,
}

/// The upcards against which a hand may surrender before the dealer peeks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EarlySurrender {
    /// All of them.
    All,
    /// All but the ace.
    Ten,
}

impl Rules {
    /// The prompt game: stay or hit, with an ace as 1 or 11 and a dealer who stays on 17.
    pub const STANDARD: Self = Self {
        aces: Aces::OneOrEleven,
        dealer_stays: DealerStays::OnAny17,
        deal: Deal::OneCard,
        hole_card: HoleCard::NoneAndNoBlackjack,
        doubling: None,
        splitting: None,
        surrender: Surrender { early: None, late: false },
        has_insurance: false,
        blackjack_pays: Amount::ONE,
    };
    /// The prompt game with an ace always 11 and a dealer who stays on 18.
    pub const LITERAL: Self =
        Self { aces: Aces::AlwaysEleven, dealer_stays: DealerStays::On18, ..Self::STANDARD };
    /// The prompt game with double and split.
    pub const EXTRA: Self = Self {
        doubling: Some(Doubling { on: DoubleOn::Any, after_split: true }),
        splitting: Some(Splitting {
            max_hands: 2,
            resplit_aces: false,
            aces: SplitAces::HitOrDouble,
        }),
        ..Self::STANDARD
    };
    /// Blackjack as published analyses have it: two cards each, a dealer who peeks for blackjack,
    /// one card to a split ace, and 3:2 for a blackjack.
    pub const CASINO: Self = Self {
        deal: Deal::TwoCards,
        hole_card: HoleCard::PeekedAt,
        splitting: Some(Splitting { max_hands: 2, resplit_aces: false, aces: SplitAces::Stay }),
        blackjack_pays: Amount::THREE_TO_TWO,
        ..Self::EXTRA
    };

    /// The most hands that splitting can make under any rules.
    pub const MOST_HANDS: u8 = 4;

    /// What a blackjack wins on a stake of 1.
    pub fn blackjack_pays(&self) -> Amount {
        self.blackjack_pays
    }

    /// Whether the dealer has a hole card, and ends the round at once with a blackjack.
    pub fn dealer_peeks(&self) -> bool {
        self.hole_card == HoleCard::PeekedAt
    }

    /// Whether the dealer's 21 on two cards is a blackjack, and not only 21.
    pub fn dealer_can_have_blackjack(&self) -> bool {
        self.hole_card != HoleCard::NoneAndNoBlackjack
    }

    /// Whether these are [`Rules::CASINO`], or are made from them.
    pub(crate) fn is_casino(&self) -> bool {
        self.dealer_can_have_blackjack()
    }

    /// Whether insurance is offered against an ace.
    pub fn has_insurance(&self) -> bool {
        self.has_insurance
    }

    /// The most hands that a round can have: 1 where there are no splits.
    pub fn max_hands(&self) -> u8 {
        self.splitting.map_or(1, |splitting| splitting.max_hands)
    }

    /// `hand` with one more card.
    pub fn add(&self, hand: Hand, card: Card) -> Hand {
        hand.with(card, self.has_soft_hands())
    }

    /// The hand that holds `cards`.
    pub fn hand(&self, cards: &[Card]) -> Hand {
        cards.iter().fold(Hand::EMPTY, |hand, &card| self.add(hand, card))
    }

    /// Whether a dealer who holds `hand` takes another card.
    pub fn dealer_hits(&self, hand: Hand) -> bool {
        hand.total() <= self.dealer_hits_up_to()
            || self.dealer_stays == DealerStays::OnHard17 && hand.is_soft() && hand.total() == 17
    }

    /// The moves to choose from: none if the hand is finished, or still being dealt.
    ///
    /// A [`Round`](super::Round) may allow fewer, as it also knows the upcard, which can rule out
    /// a surrender, and the number of hands, which can rule out a resplit.
    pub fn moves(&self, hand: Hand) -> Moves {
        if hand.total() >= 21 || self.is_short(hand) {
            return Moves::NONE;
        }
        let splits = hand.pair().is_some_and(|card| match hand.is_half() {
            true => self.max_hands_of(card) > 2,
            false => self.allow(Action::Split),
        });
        let (hits, is_two_cards) =
            (self.split_ace(hand) != Some(SplitAces::Stay), hand.cards() == 2);
        Moves::NONE
            .and(Action::Stay, hits || splits)
            .and(Action::Hit, hits)
            .and(Action::Double, is_two_cards && self.may_double(hand))
            .and(Action::Split, splits)
            .and(
                Action::Surrender,
                is_two_cards && !hand.is_half() && self.allow(Action::Surrender),
            )
    }

    /// Whether any hand may ever make this move.
    pub fn allow(&self, action: Action) -> bool {
        match action {
            Action::Stay | Action::Hit => true,
            Action::Double => self.doubling.is_some(),
            Action::Split => self.splitting.is_some(),
            Action::Surrender => self.surrender.late || self.surrender.early.is_some(),
        }
    }

    /// Those of a hand's `moves` that it has against `upcard`.
    pub(crate) fn against(&self, moves: Moves, upcard: Card) -> Moves {
        moves.unless(Action::Surrender, !self.surrender.late && !self.surrenders_early(upcard))
    }

    pub(crate) fn surrenders_early(&self, upcard: Card) -> bool {
        self.surrender
            .early
            .is_some_and(|early| early == EarlySurrender::All || upcard != Card::ACE)
    }

    /// The most hands that a pair of `card` can be split into.
    pub(crate) fn max_hands_of(&self, card: Card) -> u8 {
        match self.splitting {
            Some(Splitting { resplit_aces: false, .. }) if card == Card::ACE => 2,
            _ => self.max_hands(),
        }
    }

    /// Whether a split hand may double, where its total would.
    #[cfg(feature = "cli")]
    pub(crate) fn doubles_after_split(&self) -> bool {
        self.doubling.is_some_and(|doubling| doubling.after_split)
    }

    fn may_double(&self, hand: Hand) -> bool {
        let Some(Doubling { on, after_split }) = self.doubling else { return false };
        let has_the_total = match on {
            DoubleOn::Any => true,
            // Two cards that come to 11 or less hold no ace.
            DoubleOn::NineToEleven => (9..=11).contains(&hand.total()),
            DoubleOn::TenOrEleven => (10..=11).contains(&hand.total()),
        };
        has_the_total
            && (after_split || !hand.is_half())
            && matches!(self.split_ace(hand), None | Some(SplitAces::HitOrDouble))
    }

    /// What the hand may do, if it is a split ace.
    fn split_ace(&self, hand: Hand) -> Option<SplitAces> {
        Some(self.splitting.filter(|_| hand.is_split_ace())?.aces)
    }

    /// Whether a hand that is split from a pair of `card` can never have more than two cards.
    pub(crate) fn split_hand_takes_one_card(&self, card: Card) -> bool {
        self.split_ace(self.split_hand(card)) == Some(SplitAces::Stay)
    }

    /// One card of a pair that has just been split.
    pub(crate) fn split_hand(&self, card: Card) -> Hand {
        self.add(Hand::empty_after_split_of(card), card)
    }

    /// The highest hard total that the dealer draws to.
    pub(crate) fn dealer_hits_up_to(&self) -> u8 {
        if self.dealer_stays == DealerStays::On18 { 17 } else { 16 }
    }

    /// How many cards the player holds at the first decision.
    pub(crate) fn first_cards(&self) -> u8 {
        if self.deal == Deal::TwoCards { 2 } else { 1 }
    }

    /// Whether the player's hand gets another card without being asked.
    pub(crate) fn is_short(&self, hand: Hand) -> bool {
        hand.cards() < if hand.is_half() { 2 } else { self.first_cards() }
    }

    pub(crate) fn has_soft_hands(&self) -> bool {
        self.aces == Aces::OneOrEleven
    }

    /// The least that `card` can count for.
    pub(crate) fn points(&self, card: Card) -> u8 {
        if card == Card::ACE && self.has_soft_hands() { 1 } else { card.value() }
    }

    /// The second card that would give the dealer a blackjack under `upcard`, if any would.
    pub(crate) fn blackjack_card(&self, upcard: Card) -> Option<Card> {
        let makes_21 = |&card: &Card| self.hand(&[upcard, card]).is_blackjack();
        [Card::ACE, Card::TEN]
            .into_iter()
            .find(makes_21)
            .filter(|_| self.dealer_can_have_blackjack())
    }

    /// The same rules for scoring and for the dealer's play, and no others.
    pub(crate) fn dealer_only(&self) -> Self {
        let Self { aces, dealer_stays, hole_card, .. } = *self;
        Self { aces, dealer_stays, hole_card, ..Self::STANDARD }
    }

    /// These rules with the ace and the dealer of ordinary blackjack, which the challenge's chart
    /// is for.
    pub(crate) fn ordinary(&self) -> Self {
        let Self { aces, dealer_stays, .. } = Self::STANDARD;
        Self { aces, dealer_stays, ..*self }
    }
}
