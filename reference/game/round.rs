use std::cmp::Ordering;

use super::{Action, Card, Hand, Moves, Rules};

/// One round. It never draws or prints: it says what it [needs](Round::need), and is fed that.
///
/// ```
/// use blackjack::game::{Action, Card, Need, Outcome, Round, Rules};
///
/// let round = Round::new(Rules::STANDARD)
///     .dealt(Card::TEN) // to the player
///     .dealt(Card::TEN) // to the dealer
///     .decided(Action::Hit)
///     .dealt(Card::ACE);
///
/// assert_eq!(round.need(), Need::Nothing);
/// assert_eq!(round.settlements()[0].outcome, Outcome::Blackjack);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    rules: Rules,
    /// The second is used only after a split.
    hands: [Staked; 2],
    split: Option<Card>,
    upcard: Option<Card>,
    dealer: Hand,
}

/// Who a card goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The hand being played.
    Player,
    /// The dealer.
    Dealer,
}

/// What a round waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A call of [`Round::dealt`].
    Card(Seat),
    /// A call of [`Round::decided`].
    Decision(Decision),
    /// It is over: see [`Round::settlements`].
    Nothing,
}

/// What the player sees when asked for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Decision {
    /// The hand being played.
    pub hand: Hand,
    /// The dealer's first card.
    pub upcard: Card,
    /// The legal moves.
    pub moves: Moves,
}

/// How a hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Won, with 21 on the first two cards.
    Blackjack,
    /// Lost, over 21.
    Busted,
    /// Won, as the dealer went over 21.
    DealerBusted,
    /// Won on the score.
    Won,
    /// Lost on the score, or to a blackjack that the dealer peeked at.
    Lost,
    /// Neither won nor lost.
    Tied,
    /// Gave up half the stake.
    Surrendered,
}

/// A hand's outcome and its stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Settlement {
    /// How it ended.
    pub outcome: Outcome,
    /// Whether twice the stake was on it.
    pub doubled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Staked {
    hand: Hand,
    /// The last move made on it.
    action: Option<Action>,
    owed_a_card: bool,
}

impl Staked {
    fn new(hand: Hand) -> Self {
        Self { hand, action: None, owed_a_card: false }
    }
}

impl Round {
    /// A round with no cards dealt.
    pub fn new(rules: Rules) -> Self {
        let hands = [Staked::new(Hand::EMPTY); 2];
        Self { rules, hands, split: None, upcard: None, dealer: Hand::EMPTY }
    }

    /// What must happen next.
    pub fn need(&self) -> Need {
        let Some(upcard) = self.upcard else {
            let player_has_one = self.hands[0].hand != Hand::EMPTY;
            return Need::Card(if player_has_one { Seat::Dealer } else { Seat::Player });
        };
        if self.rules.dealer_peeks() && self.dealer.cards() == 1 && self.hands[0].hand.cards() == 2
        {
            return Need::Card(Seat::Dealer);
        }
        if self.peek_found_blackjack() {
            return Need::Nothing;
        }
        match self.in_play().map(|index| self.hands[index]) {
            Some(staked) if self.awaits_card(staked) => Need::Card(Seat::Player),
            Some(Staked { hand, .. }) => {
                Need::Decision(Decision { hand, upcard, moves: self.rules.moves(hand) })
            }
            None if self.dealer_plays() => Need::Card(Seat::Dealer),
            None => Need::Nothing,
        }
    }

    /// If the next card is the second of a half: which half (1 or 2), and the card that it holds.
    pub fn half_beginning(&self) -> Option<(usize, Card)> {
        let index = self.in_play().filter(|&index| self.hands[index].hand.cards() == 1)?;
        Some((index + 1, self.split?))
    }

    /// The round once `card` has gone to the seat that needs one.
    ///
    /// # Panics
    /// If the round needs no card.
    #[must_use]
    pub fn dealt(mut self, card: Card) -> Self {
        match (self.need(), self.in_play()) {
            (Need::Card(Seat::Dealer), _) => {
                self.upcard.get_or_insert(card);
                self.dealer = self.rules.add(self.dealer, card);
            }
            (Need::Card(Seat::Player), Some(index)) => {
                let staked = &mut self.hands[index];
                staked.hand = self.rules.add(staked.hand, card);
                staked.owed_a_card = false;
            }
            (need, _) => panic!("dealt a card to a round that needs {need:?}"),
        }
        self
    }

    /// The round after a move.
    ///
    /// # Panics
    /// If the round needs no decision, or the move is not legal.
    #[must_use]
    pub fn decided(mut self, action: Action) -> Self {
        let index = match (self.need(), self.in_play()) {
            (Need::Decision(decision), Some(index)) if decision.moves.allow(action) => index,
            (need, _) => panic!("chose to {action} in a round that needs {need:?}"),
        };
        let staked = &mut self.hands[index];
        match staked.hand.pair() {
            Some(card) if action == Action::Split => {
                self.split = Some(card);
                self.hands = [Staked::new(self.rules.add(Hand::EMPTY_HALF, card)); 2];
            }
            _ => {
                staked.action = Some(action);
                staked.owed_a_card = matches!(action, Action::Hit | Action::Double);
            }
        }
        self
    }

    /// How each hand ended, in order. Empty until the round is over.
    pub fn settlements(&self) -> Vec<Settlement> {
        if self.need() != Need::Nothing {
            return Vec::new();
        }
        let settle = |staked: &Staked| Settlement {
            outcome: self.outcome(staked),
            doubled: staked.action == Some(Action::Double),
        };
        self.staked().iter().map(settle).collect()
    }

    /// A bound on the points (aces as 1, no card above `highest`) that the round can take and
    /// still need a card.
    pub(crate) fn room(&self, highest: u32) -> u32 {
        let up_to = |most: u32, hand: Hand| {
            (most + 10 * u32::from(hand.is_soft())).saturating_sub(hand.total().into())
        };
        let dealer = up_to(self.rules.dealer_hits_up_to().into(), self.dealer);
        let Some(index) = self.in_play() else { return dealer };
        // Two first cards can come to more. Then it is the player who needs a card, short of 21.
        let to_come = 2u8.saturating_sub(self.dealer.cards()) * u8::from(self.rules.dealer_peeks());
        let dealer = dealer.max((u32::from(to_come) * highest).saturating_sub(1));
        let (first, staked) = (self.hands[0].hand, self.staked());
        let may_split = self.rules.has_splits()
            && self.split.is_none()
            && (first.cards() < 2 || first.pair().is_some());
        // The round outlives a bust only if it is that of one half.
        let may_bust = may_split || self.split.is_some() && !first.is_bust();
        let hands: u32 = staked[index..].iter().map(|staked| up_to(21, staked.hand)).sum();
        dealer + hands + 21 * u32::from(may_split) + highest.saturating_sub(1) * u32::from(may_bust)
    }

    fn staked(&self) -> &[Staked] {
        &self.hands[..1 + usize::from(self.split.is_some())]
    }

    fn awaits_card(&self, staked: Staked) -> bool {
        staked.owed_a_card || self.rules.is_short(staked.hand)
    }

    /// The first hand that is not finished.
    fn in_play(&self) -> Option<usize> {
        let may_move = !self.split.is_some_and(|card| self.rules.half_takes_one_card(card));
        self.staked().iter().position(|&staked| {
            let undecided = matches!(staked.action, None | Some(Action::Hit));
            self.awaits_card(staked)
                || may_move && undecided && self.rules.moves(staked.hand) != Moves::NONE
        })
    }

    fn peek_found_blackjack(&self) -> bool {
        self.rules.dealer_peeks() && self.dealer.is_blackjack()
    }

    fn dealer_plays(&self) -> bool {
        let contested = |staked: &Staked| self.outcome_without_dealer(staked).is_none();
        self.rules.dealer_hits(self.dealer) && self.staked().iter().any(contested)
    }

    fn outcome_without_dealer(&self, staked: &Staked) -> Option<Outcome> {
        let hand = staked.hand;
        if self.peek_found_blackjack() {
            Some(if hand.is_blackjack() { Outcome::Tied } else { Outcome::Lost })
        } else if hand.is_blackjack() {
            Some(Outcome::Blackjack)
        } else if hand.is_bust() {
            Some(Outcome::Busted)
        } else {
            (staked.action == Some(Action::Surrender)).then_some(Outcome::Surrendered)
        }
    }

    fn outcome(&self, staked: &Staked) -> Outcome {
        let on_the_score = match staked.hand.total().cmp(&self.dealer.total()) {
            _ if self.dealer.is_bust() => Outcome::DealerBusted,
            Ordering::Greater => Outcome::Won,
            Ordering::Less => Outcome::Lost,
            Ordering::Equal => Outcome::Tied,
        };
        self.outcome_without_dealer(staked).unwrap_or(on_the_score)
    }
}
