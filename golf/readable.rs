//! The game of `main.rs` in plain Rust. Its numbered steps are those of `explained/main.rs`.
//! Play it with `cargo run --example readable`.

#[derive(Default)]
struct Hand {
    total: usize,
    aces_as_eleven: usize,
    cards: usize,
}

impl Hand {
    fn draw(&mut self, name: &str, dealt: &mut Vec<usize>) {
        // 1. Draw one of the 260 cards that is not out yet. An ace is 11.
        let mut number = rand::random_range(0..260);
        while dealt.contains(&number) {
            number = rand::random_range(0..260);
        }
        dealt.push(number);
        let card = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11][number % 13];
        println!("{name} got [{card}]");
        // 2. Add it to the hand. An ace drops to 1 if the hand would bust.
        self.total += card;
        self.cards += 1;
        self.aces_as_eleven += usize::from(card == 11);
        while self.total > 21 && self.aces_as_eleven > 0 {
            self.total -= 10;
            self.aces_as_eleven -= 1;
        }
    }
}

/// Basic strategy, for a game with no moves but hit and stay.
fn suggestion(player: &Hand, upcard: usize) -> &str {
    let stays_from = match (player.aces_as_eleven > 0, upcard) {
        (true, 9..) => 19,
        (true, _) => 18,
        (false, 7..) => 17,
        (false, 4..) => 12,
        (false, _) => 13,
    };
    if player.total >= stays_from { "Stay" } else { "Hit" }
}

fn reply_is(letter: char) -> bool {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("a line of text");
    line.starts_with(letter)
}

fn play_round(dealt: &mut Vec<usize>) -> &'static str {
    let (mut player, mut dealer) = (Hand::default(), Hand::default());
    player.draw("You", dealt);
    dealer.draw("Dealer", dealt);
    // 3. Suggest a move and ask, until the player stays or has 21 or more.
    while player.total < 21 {
        println!("Suggested: {}\n[s]tay\n[h]it", suggestion(&player, dealer.total));
        if !reply_is('h') {
            break;
        }
        player.draw("You", dealt);
    }
    // 4. A bust or a blackjack ends the round. Otherwise the dealer draws to 17.
    if player.total > 21 {
        return "You busted. You lost.";
    } else if player.total == 21 && player.cards == 2 {
        return "Blackjack. You won.";
    }
    while dealer.total < 17 {
        dealer.draw("Dealer", dealt);
    }
    // 5. Settle the round, and offer another.
    match player.total.cmp(&dealer.total) {
        _ if dealer.total > 21 => "Dealer busted. You won.",
        std::cmp::Ordering::Greater => "You won.",
        std::cmp::Ordering::Less => "You lost.",
        std::cmp::Ordering::Equal => "You tied.",
    }
}

fn main() {
    let mut dealt = Vec::new();
    loop {
        // Standard error has no buffer, so the prompt shows with no newline.
        eprint!("{}\nAnother round? [y/n]: ", play_round(&mut dealt));
        if !reply_is('y') {
            return;
        }
        println!("Next round:");
        dealt.clear();
    }
}
