use super::settle::insurance_profit;
use super::{Action, Card, Hand, Moves, Outcome, Rules, Settlement};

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
///
/// The cards go to the player, the dealer, the player again if two are dealt, and then to the
/// dealer's hole if there is one. Insurance is not a [`Need`]: where the rules have it, look at
/// [`Round::insurance_offered`] before each step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Round {
    rules: Rules,
    /// In the order of play. Only the first `hand_count` are in use.
    hands: [Staked; Rules::MOST_HANDS as usize],
    hand_count: u8,
    /// The value of the pair that was split.
    split: Option<Card>,
    upcard: Option<Card>,
    dealer: Hand,
    has_moved: bool,
    /// Whether the player took insurance, once that has been answered.
    insured: Option<bool>,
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
        Self {
            rules,
            hands: [Staked::new(Hand::EMPTY); _],
            hand_count: 1,
            split: None,
            upcard: None,
            dealer: Hand::EMPTY,
            has_moved: false,
            insured: None,
        }
    }

    /// What must happen next.
    pub fn need(&self) -> Need {
        let Some(upcard) = self.upcard else {
            let player_has_one = self.hands[0].hand != Hand::EMPTY;
            return Need::Card(if player_has_one { Seat::Dealer } else { Seat::Player });
        };
        if self.needs_hole_card() {
            return Need::Card(Seat::Dealer);
        }
        if self.peek_found_blackjack() && !self.awaits_early_surrender(upcard) {
            return Need::Nothing;
        }
        match self.in_play().map(|index| self.hands[index]) {
            Some(staked) if self.awaits_card(staked) => Need::Card(Seat::Player),
            Some(Staked { hand, .. }) => {
                let moves = self.rules.against(self.moves(hand), upcard);
                Need::Decision(Decision { hand, upcard, moves })
            }
            None if self.dealer_plays(upcard) => Need::Card(Seat::Dealer),
            None => Need::Nothing,
        }
    }

    /// Whether the next card is the dealer's hole card, which is dealt face down.
    pub fn needs_hole_card(&self) -> bool {
        self.rules.dealer_peeks() && self.dealer.cards() == 1 && self.hands[0].hand.cards() == 2
    }

    /// If the next card is the second of a split hand: that hand's number, from 1, and the card
    /// that it holds. A hand that splits again begins again, under the same number.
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
    /// Where a hand may surrender early, its first move is chosen before the dealer peeks. If the
    /// peek then finds a blackjack, no other move is made, and only the first stake is lost.
    ///
    /// # Panics
    /// If the round needs no decision, or the move is not legal.
    #[must_use]
    pub fn decided(mut self, action: Action) -> Self {
        let index = match (self.need(), self.in_play()) {
            (Need::Decision(decision), Some(index)) if decision.moves.allow(action) => index,
            (need, _) => panic!("chose to {action} in a round that needs {need:?}"),
        };
        self.has_moved = true;
        match (action, self.hands[index].hand.pair()) {
            _ if self.peek_found_blackjack() && action != Action::Surrender => {}
            (Action::Split, Some(card)) => {
                self.split = Some(card);
                self.hand_count += 1;
                // The hands that wait behind this one hold just a card of the pair too.
                self.hands[index..self.hand_count.into()]
                    .fill(Staked::new(self.rules.split_hand(card)));
            }
            _ => {
                self.hands[index].action = Some(action);
                self.hands[index].owed_a_card = matches!(action, Action::Hit | Action::Double);
            }
        }
        self
    }

    /// Whether [`Round::insured`] may be called now: the first cards are dealt, the upcard is an
    /// ace, and nothing else has happened. To go on without calling it is to decline.
    ///
    /// ```
    /// use blackjack::game::{Card, Round, Rules};
    ///
    /// let cards = [Card::TEN, Card::ACE, Card::TEN, Card::TEN];
    /// let round = cards.into_iter().fold(Round::new(Rules::CASINO.with_insurance()?), Round::dealt);
    ///
    /// assert!(round.insurance_offered());
    /// assert_eq!(round.insured(true).profit(), 0.0);
    /// assert_eq!(round.insured(false).profit(), -1.0);
    /// # Ok::<(), blackjack::game::RuleError>(())
    /// ```
    pub fn insurance_offered(&self) -> bool {
        let dealer_cards = 1 + u8::from(self.rules.dealer_peeks());
        let is_just_dealt = !self.has_moved
            && self.hands[0].hand.cards() == 2
            && self.dealer.cards() == dealer_cards;
        self.rules.has_insurance()
            && self.upcard == Some(Card::ACE)
            && is_just_dealt
            && self.insured.is_none()
    }

    /// The round once the player has taken insurance, or declined it.
    ///
    /// # Panics
    /// If insurance is not [offered](Round::insurance_offered).
    #[must_use]
    pub fn insured(self, takes_it: bool) -> Self {
        assert!(self.insurance_offered(), "insurance is not offered in this round now");
        Self { insured: Some(takes_it), ..self }
    }

    /// Whether the insurance bet has won. `None` if there was none, or the round is not over.
    pub fn insurance_won(&self) -> Option<bool> {
        (self.insured == Some(true) && self.need() == Need::Nothing)
            .then(|| self.dealer_has_blackjack())
    }

    /// Whether the dealer's cards so far, the hole card among them, are a blackjack.
    pub fn dealer_has_blackjack(&self) -> bool {
        self.rules.is_dealer_blackjack(self.dealer)
    }

    /// How each hand ended, in order. Empty until the round is over.
    pub fn settlements(&self) -> Vec<Settlement> {
        if self.need() != Need::Nothing {
            return Vec::new();
        }
        let settle = |staked: &Staked| Settlement {
            outcome: match staked.action {
                Some(Action::Surrender) => Outcome::Surrendered,
                _ => self.rules.settle(staked.hand, self.dealer),
            },
            doubled: staked.action == Some(Action::Double),
        };
        self.staked().iter().map(settle).collect()
    }

    /// What all the hands and any insurance have won on a stake of 1. It is 0 until the round is
    /// over.
    pub fn profit(&self) -> f64 {
        let of_hand =
            |it: Settlement| self.rules.profit(it.outcome) * if it.doubled { 2.0 } else { 1.0 };
        let insurance = self.insurance_won().map_or(0.0, |won| insurance_profit(won.into()));
        self.settlements().into_iter().map(of_hand).sum::<f64>() + insurance
    }

    /// The same round with stand-ins for its finished hands, so that a search meets fewer rounds.
    /// Those hands matter to the cards still to come only in that the dealer does not draw if all bust.
    pub(crate) fn forgetting_finished_hands(mut self) -> Self {
        let finished = self.in_play().unwrap_or(0);
        let is_any_alive = self.hands[..finished].iter().any(|staked| !staked.hand.is_bust());
        let [twenty, bust] = [2, 3].map(|tens| self.rules.hand(&[Card::TEN; 3][..tens]));
        let hand = if is_any_alive { twenty } else { bust };
        self.hands[..finished].fill(Staked { action: Some(Action::Stay), ..Staked::new(hand) });
        self
    }

    pub(crate) fn dealer(&self) -> Hand {
        self.dealer
    }

    /// The player's hands that are finished, and then those that are not.
    pub(crate) fn hands(&self) -> [impl ExactSizeIterator<Item = Hand> + Clone; 2] {
        let (finished, rest) =
            self.staked().split_at(self.in_play().unwrap_or(self.hand_count.into()));
        [finished, rest].map(|hands| hands.iter().map(|staked| staked.hand))
    }

    fn staked(&self) -> &[Staked] {
        &self.hands[..self.hand_count.into()]
    }

    fn moves(&self, hand: Hand) -> Moves {
        self.rules.moves(hand).unless(Action::Split, self.hand_count == self.rules.max_hands())
    }

    fn awaits_card(&self, staked: Staked) -> bool {
        staked.owed_a_card || self.rules.is_short(staked.hand)
    }

    /// The first hand that is not finished.
    fn in_play(&self) -> Option<usize> {
        self.staked().iter().position(|&staked| {
            let is_undecided = matches!(staked.action, None | Some(Action::Hit));
            self.awaits_card(staked) || is_undecided && self.moves(staked.hand).are_a_choice()
        })
    }

    fn peek_found_blackjack(&self) -> bool {
        self.rules.dealer_peeks() && self.dealer_has_blackjack()
    }

    fn awaits_early_surrender(&self, upcard: Card) -> bool {
        !self.has_moved && self.rules.surrenders_early(upcard)
    }

    fn dealer_plays(&self, upcard: Card) -> bool {
        let needs_a_score = |staked: &Staked| {
            let Staked { hand, action, .. } = *staked;
            !hand.is_bust() && !hand.is_blackjack() && action != Some(Action::Surrender)
        };
        // With no hole card, these two bets wait for the dealer's second card, and no longer.
        let needs_second_card = self.dealer.cards() == 1
            && self.rules.blackjack_card(upcard).is_some()
            && (self.hands[0].hand.is_blackjack() || self.insured == Some(true));
        needs_second_card
            || self.rules.dealer_hits(self.dealer) && self.staked().iter().any(needs_a_score)
    }
}
