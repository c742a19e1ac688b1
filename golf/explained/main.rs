// The numbered steps are those of ../readable.rs, which is the same game in plain Rust.
//
// Names
//   h  h[0] is the player's hand and h[1] the dealer's; h[209..469] is the shoe
//   t  whose card comes next: 0 the player's, 1 the dealer's
//   n  the number of this card in the round, from 61
//   p  the player's score
//   c  the card being dealt, and afterwards the dealer's score
//   w  the words that can begin a line
//   r  reads a reply: true for s and y, false for h and n
//
// A hand is its total plus 10, and 32 more while an ace counts 11. A score is a hand with
// that bit set, which puts every bust below every hand that is still alive:
//
//   total   bust     0   2 ... 16   17 ... 21
//   score   32..40  42  44 ... 58   59 ... 63
//
// Everything is printed to standard error, by a macro with a one-letter name. That stream has no
// buffer, so the last prompt shows with no newline and no flush.
use eprint as o;
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        // One `let` for everything. `a @ b` gives one value two names.
        let (mut h, mut t @ mut p @ mut c, w, r) = (
            [10; 469],
            0,
            ["You busted. ", "Dealer busted. ", "Blackjack. ", ""],
            // Iterators compare item by item, so this reads one line and asks whether it sorts
            // after "o". `parse` gives a Result, which iterates over one String. At end of input
            // the answer is false, so the player hits to the end and then declines.
            // The argument is ignored: `r(o!(..))` is a byte shorter than two statements.
            |_| std::io::stdin().lines().flatten().gt("o".parse())
        );
        // `all` deals cards until its closure says that the round is over, and needs no `break`.
        (61..).all(|n| {
            // 1. Draw a card.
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
            // `{:.*}` cuts the word to 3 or 6 letters: "You" or "Dealer".
            // A real line break is a byte shorter than \n, and a macro in braces needs no `;`.
            o!{"{:.*} got [{c}]
", 3 << t, w[t]}
            // 2. Add it to the hand.
            // Add the card, and 32 for an ace. That reaches 64 when a soft hand goes over 21 or
            // gets another ace: then one ace drops to 1, which takes off its 32 and 10 more.
            c += h[t] + c / 11 * 32;
            h[t] = c - c / 64 * 42;
            p = h[0] | 32;
            c = h[1] | 32;
            // 3. Suggest a move and ask.
            // Does the dealer get the next card? `p / 21` is 1 for a bust, 3 for 21 and else 2.
            // `t + n / 63` is 1 just where the player may move next: after the upcard, and after
            // a hit. So only `2 ^ 1` reaches 3, and goes on to ask.
            t = (p / 21 ^ t + n / 63 < 3
                || r(o!("Suggested: {}
[s]tay
[h]it
",
                    // The whole strategy table. The formula has no meaning: a search found
                    // it, and it is right in all 290 cells.
                    ["Hit", "Stay"][p / (c / 7 + 31 % h[0] / 5 & 501 / c | 52)]
                ))) as _;
            // 4. End the round, or let the dealer draw.
            // Go on? The left side is 2 until the dealer has 17 or busts, and the right side is 2
            // while the player is alive. n is 63 on just the third card, where `p % n` makes 0 of
            // a blackjack.
            117 / c == p % n / 22
        });
        // 5. Settle the round, and offer another.
        r(o!("{}You {:.4}.
Another round? [y/n]: ",
            // 0 for a bust p. Else c / 19 is 1 for a bust, 3 for 17 or more, and 2 for a lone
            // upcard, which only a blackjack leaves.
            w[p / 42 * c / 19],
            // Up to four letters, from place 0, 3 or 7: "lost" and "tied" share a t. Each quotient
            // is 0 or 1, and both are 1 only in a tie.
            &"lostiedwon"[p / c * 7 >> c / p..]
        ))
    } {
        o!("Next round:
")
    }
}
