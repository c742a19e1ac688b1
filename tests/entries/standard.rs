//! A readable entry for the `standard` rules. The rig's tests plant their faults in it.

#[derive(Default)]
struct Hand {
    total: usize,
    aces_as_eleven: usize,
    cards: usize,
}

impl Hand {
    fn draw(&mut self, name: &str, dealt: &mut Vec<usize>) {
        let mut number = rand::random_range(0..260);
        while dealt.contains(&number) {
            number = rand::random_range(0..260);
        }
        dealt.push(number);
        let card = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11][number % 13];
        println!("{name} got [{card}]");
        self.total += card;
        self.cards += 1;
        self.aces_as_eleven += usize::from(card == 11);
        while self.total > 21 && self.aces_as_eleven > 0 {
            self.total -= 10;
            self.aces_as_eleven -= 1;
        }
    }
}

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
    while player.total < 21 {
        println!("Suggested: {}\n[s]tay\n[h]it", suggestion(&player, dealer.total));
        if !reply_is('h') {
            break;
        }
        player.draw("You", dealt);
    }
    if player.total > 21 {
        return "You busted. You lost.";
    } else if player.total == 21 && player.cards == 2 {
        return "Blackjack. You won.";
    }
    while dealer.total < 17 {
        dealer.draw("Dealer", dealt);
    }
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
