//! One readable game that speaks any of many dialogues, with at most one fault. It tests the judge
//! as the rig tests the entries, and shares no code with either.

pub mod fault;
pub mod style;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use self::fault::Fault::{self, *};
use self::style::{GoesOn, Shows, Style};

const PLAYER: usize = 0;
const DEALER: usize = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Wants {
    Move,
    Again,
    /// With this status.
    Exit(i32),
}

pub struct Game<'a> {
    style: &'a Style,
    fault: Option<Fault>,
    seed: u64,
    random: Xoshiro256PlusPlus,
    /// A card is its rank, from 0 for a two to 12 for an ace, plus 13 times its suit.
    shoe: Vec<usize>,
    hands: [Vec<usize>; 2],
    /// Wins, ties and losses.
    score: [u32; 3],
    /// What it has printed and has not been taken.
    pub text: String,
    pub wants: Wants,
}

fn value(card: usize) -> u8 {
    [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11][card % 13]
}

impl<'a> Game<'a> {
    pub fn launch(style: &'a Style, fault: Option<Fault>, seed: u64) -> Self {
        let (random, (shoe, hands, score)) =
            (Xoshiro256PlusPlus::seed_from_u64(seed), Default::default());
        let (text, wants) = (style.banner.to_owned(), Wants::Exit(1));
        let mut game = Self { style, fault, seed, random, shoe, hands, score, text, wants };
        if game.has(DoesNotStart) {
            game.text = "SyntaxError: line 1\n".into();
        } else {
            game.deal();
        }
        game
    }

    /// Any reply but the one for a hit is a stay, and any but the one for yes is a no.
    pub fn reply(&mut self, reply: &str) {
        let [hit, _, yes, _] = self.style.replies;
        match self.wants {
            Wants::Move if reply == hit => {
                self.draw(PLAYER);
                self.ask_or_settle();
            }
            Wants::Move => self.settle(),
            _ if reply == yes || self.style.goes_on == GoesOn::AfterAPause => self.deal(),
            _ => self.wants = Wants::Exit(0),
        }
    }

    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    fn deal(&mut self) {
        let played = self.score.iter().sum::<u32>();
        if self.has(SeedsEachRound) {
            self.random = Xoshiro256PlusPlus::seed_from_u64(self.seed + u64::from(played / 1000));
        }
        if !self.style.carries_shoe || self.has(SeedsEachRound) || self.shoe.len() < 30 {
            let is_in = |card: &usize| !self.has(FewTens) || !(9..12).contains(&(card % 13));
            self.shoe = (0..if self.has(OneDeck) { 52 } else { 260 }).filter(is_in).collect();
            self.text += if self.style.carries_shoe { "Shuffling\n" } else { "" };
        }
        if self.style.counts_rounds {
            self.text += &format!("Round {}\n", played + 1);
        }
        self.hands = Default::default();
        self.draw(PLAYER);
        self.draw(DEALER);
        (1..self.style.first_cards).for_each(|_| self.draw(PLAYER));
        if self.style.shows_hole_card {
            self.draw(DEALER);
        }
        self.ask_or_settle();
    }

    fn draw(&mut self, seat: usize) {
        let at = self.random.random_range(..self.shoe.len());
        let card = if self.has(Replacement) { self.shoe[at] } else { self.shoe.swap_remove(at) };
        self.hands[seat].push(card);
        self.text += &match self.style.shows {
            Shows::EachCard => self.show(seat, &[card]) + "\n",
            Shows::State if !self.hands[DEALER].is_empty() => self.show_both() + "\n",
            _ => String::new(),
        };
    }

    /// With whether an ace in it could still count 1.
    fn total(&self, seat: usize) -> (u8, bool) {
        let mut total = self.hands[seat].iter().map(|&card| value(card)).sum();
        let aces = self.hands[seat].iter().filter(|&&card| value(card) == 11).count();
        let mut may_drop = aces.min(if self.has(OnlyOneAceDrops) { 1 } else { 99 })
            * usize::from(self.style.has_soft_aces);
        while total > 21 && may_drop > 0 {
            (total, may_drop) = (total - 10, may_drop - 1);
        }
        (total, may_drop > 0)
    }

    fn show(&self, seat: usize, cards: &[usize]) -> String {
        let (style, width) = (self.style, if self.style.pads_numbers { 3 } else { 0 });
        let card = |card: &usize| {
            format!("{:>width$}", style.suits[card / 13 % 4].replace('_', style.names[card % 13]))
        };
        let cards = cards.iter().map(card).collect::<Vec<_>>().join(style.separator);
        let total = match self.total(seat).0 {
            total @ 22.. if seat == DEALER && self.has(DealersBustShownLess10) => total - 10,
            22.. if seat == PLAYER && self.has(PlayersBustShownAs22) => 22,
            total => total,
        };
        match (style.labels[seat], style.shows_cards, style.shows_totals) {
            (label, true, true) => format!("{label}{cards} ({total:width$})"),
            (label, true, false) => format!("{label}{cards}"),
            (label, ..) => format!("{label}{total:width$}"),
        }
    }

    fn show_both(&self) -> String {
        [PLAYER, DEALER]
            .map(|seat| self.show(seat, &self.hands[seat]))
            .join(self.style.between_seats)
    }

    fn say(&mut self, words: &str) {
        if self.style.shows == Shows::BothSeats {
            self.text += &(self.show_both() + self.style.after_seats);
        }
        self.text += words;
    }

    fn ask_or_settle(&mut self) {
        let ((total, is_soft), upcard) = (self.total(PLAYER), value(self.hands[DEALER][0]));
        let is_blackjack = total == 21 && self.hands[PLAYER].len() == 2;
        if total
            >= 21 + u8::from(self.has(AsksAt21) && !is_blackjack) - u8::from(self.has(StaysAt20))
        {
            return self.settle();
        }
        let stays_from = match (is_soft, upcard) {
            _ if self.has(StaysFrom12) => 12,
            (true, ..=8) if self.has(StaysOnSoft17) => 17,
            (true, ..=8) => 18,
            (true, _) => 19,
            (_, ..=3) if !self.has(StaysOn12AgainstTwo) => 13,
            (_, ..=6) => 12,
            _ => 17,
        };
        let is_flipped =
            self.has(SuggestionsSwapped) || self.has(OneWrongCell) && (total, upcard) == (4, 6);
        self.say(self.style.suggestions[usize::from((total >= stays_from) != is_flipped)]);
        self.text += self.style.prompt;
        self.wants = Wants::Move;
    }

    fn settle(&mut self) {
        let (yours, cards) = (self.total(PLAYER).0, self.hands[PLAYER].len());
        if yours == 20 && self.has(DiesOn20) {
            self.text += "Died at line 1.\n";
            return self.wants = Wants::Exit(255);
        }
        let is_blackjack = yours == 21 && (cards == 2 || self.has(Any21WinsAtOnce));
        let pays_at_once =
            is_blackjack && !self.has(BlackjackLosesTo21) && !self.has(BlackjackTies21);
        while (yours <= 21 || self.style.draws_after_bust)
            && !pays_at_once
            && (self.total(DEALER).0 < self.style.dealer_stays_on
                || self.has(DealerHitsSoft17) && self.total(DEALER) == (17, true))
        {
            self.draw(DEALER);
        }
        let (dealers, [win, tie, loss]) = (self.total(DEALER).0, [0, 1, 2]);
        let result = match yours {
            22.. if dealers > 21 && self.has(BothBustWins) => win,
            22.. => loss,
            21 if is_blackjack && dealers == 21 && self.has(BlackjackLosesTo21) => loss,
            _ if pays_at_once || dealers > 21 || yours > dealers => win,
            _ if cards >= 5 && self.has(FiveCardsWin) => win,
            _ if yours < dealers || self.has(TieLoses) => loss,
            _ if self.has(TieWins) => win,
            _ => tie,
        };
        let sides = if self.has(WrongSideBusted) { ["Dealer", "You"] } else { ["You", "Dealer"] };
        let bust = match self.style.names_busts {
            true if yours > 21 => format!("{} busted. ", sides[0]),
            true if dealers > 21 - u8::from(self.has(DealerBustedOn21)) => {
                format!("{} busted. ", sides[1])
            }
            true if pays_at_once => "Blackjack! ".into(),
            _ => String::new(),
        };
        let words = self.style.results[if self.has(ResultsSwapped) { 2 - result } else { result }];
        self.say(&format!("{bust}{words}\n"));
        self.score[result] += 1;
        self.text += if yours == 21 && self.style.remarks_on_21 { "21, well played\n" } else { "" };
        if self.style.keeps_score {
            self.text += &format!("Score {}-{}-{}\n", self.score[0], self.score[1], self.score[2]);
        }
        match self.style.goes_on {
            GoesOn::Never => self.wants = Wants::Exit(0),
            GoesOn::Endlessly => self.deal(),
            _ => (self.wants, self.text) = (Wants::Again, self.text.clone() + self.style.again),
        }
    }
}
