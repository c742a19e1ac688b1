// Names
//   h  h[0] is the player's hand and h[1] the dealer's; h[209..469] is the shoe
//   t  whose card comes next: 0 the player's, 1 the dealer's
//   n  the number of this card in the round, from 61
//   p  the player's score
//   c  the card being dealt, and afterwards the dealer's score
//   r  prints a number and reads a reply: true for 1, false for an empty line
//
// A hand is its total plus 10, and 32 more while an ace counts 11. A score is a hand with
// that bit set, which puts every bust below every hand that is still alive:
//
//   total   bust     0   2 ... 16   17 ... 21
//   score   32..40  42  44 ... 58   59 ... 63
use std::io::*;
fn main() {
    // `while { work; condition } {}` is a loop with its test at the end.
    while {
        // One `let` for everything. `a @ b` gives one value two names.
        let (mut h, mut t @ mut p @ mut c, r) = (
            [10; 469],
            0,
            |x| {
                // A real line break is a byte shorter than \n, and flushes the prompt.
                print!("{x}
");
                // Iterators compare item by item, until two differ. A bare newline is less than
                // 49 at once. A "1" is 49, so its newline is read too, and the longer side wins.
                // At end of input the answer is false: the player hits to the end and declines.
                stdin().bytes().flatten().gt([49])
            }
        );
        // `all` deals cards until its closure says that the round is over, and needs no `break`.
        (61..).all(|n| {
            // Draw until the number is one of the 260 from 209 up, and not yet dealt. An
            // untouched place holds 10, so all below 209 are refused, and c starts there.
            while c / 19 <= h[c] {
                c = rand::random_range(..469)
            }
            // Any number this large marks the card as dealt.
            h[c] = c;
            // The 200 numbers up to 408 give twenty each of 2 to 11. The 60 above it leave
            // `408 % c` at 408, so they all give a ten.
            c = 408 % c % 10 + 2;
            // Whose card, and then its value: "010" is a ten for the player.
            print!("{t}{c}
");
            // Add the card, and 32 for an ace. That reaches 64 when a soft hand goes over 21 or
            // gets another ace: then one ace drops to 1, which takes off its 32 and 10 more.
            c += h[t] + c / 11 * 32;
            h[t] = c - c / 64 * 42;
            p = h[0] | 32;
            c = h[1] | 32;
            // Does the dealer get the next card? `p / 21` is 1 for a bust, 3 for 21 and else 2.
            // `t + n / 63` is 1 just where the player may move next: after the upcard, and after
            // a hit. So only `2 ^ 1` reaches 3, and goes on to ask.
            t = (p / 21 ^ t + n / 63 < 3
                // The whole strategy table: 2 to hit and 1 to stay. The formula has no meaning: a
                // search found it, and it is right in all 290 cells.
                || r((63 ^ h[0] % (2 + c) | 65 + 48 % c) / p)) as _;
            // Go on? `c % 59 / 42` is 1 until the dealer has 17 or busts. A bust p is too low by
            // itself. n is 63 on just the third card, where `p % n` makes 0 of a blackjack.
            c % 59 / 42 * p % n > 42
        });
        // 0 for a win, 1 for a loss and 2 for a tie, the one case in which both quotients are 1.
        r(c / p << p / c)
    } {}
}
