// Names
//   h  h[0] is the player's hand and h[1] the dealer's; h[90..350] is the shoe
//   t  whose card comes next: 0 the player's, 1 the dealer's
//   n  60 plus the cards dealt this round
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
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        // One `let` for everything. `a @ b` gives one value two names.
        let (mut h, mut t, mut n @ mut p @ mut c, w, r) = (
            [10; 350],
            0,
            60,
            ["You", "Dealer", "Blackjack. ", ""],
            // Iterators compare item by item, so this reads one line and asks whether it sorts
            // after "o". `parse` gives a Result, which iterates over one String. At end of input
            // the answer is false, so the player hits to the end and then declines.
            // The argument is ignored: `r(print!(..))` is a byte shorter than two statements.
            |_| std::io::stdin().lines().flatten().gt("o".parse())
        );
        while {
            // Draw until the number is one of the 260 from 90 up, and not yet dealt. An
            // untouched place holds 10, so all below 90 are refused, and c starts there.
            while c / 9 < h[c] {
                c = rand::random_range(..350)
            }
            // Any number this large marks the card as dealt.
            h[c] = c;
            n += 1;
            // Thirteen ranks become 2 to 11, with four on 11. `^ 1` then swaps 10 and 11.
            c = 9.min(c % 13) + 2 ^ 1;
            // A real line break is a byte shorter than \n.
            print!("{} got [{c}]
", w[t]);
            // Add the card, and 32 for an ace. That reaches 64 when a soft hand goes over 21 or
            // gets another ace: then one ace drops to 1, which takes off its 32 and 10 more.
            c += h[t] + c / 11 * 32;
            h[t] = c - c / 64 * 42;
            p = h[0] | 32;
            c = h[1] | 32;
            // Go on? `c % 59 / 42` is 1 until the dealer has 17 or busts. A bust p is too low by
            // itself. n is 63 on just the third card, where `p % n` makes 0 of a blackjack.
            c % 59 / 42 * p % n > 42
        } {
            // Does the dealer get the next card? `62 % n` is 1 after the first card (yes), 0
            // after the second (0 ^ p is not below p: ask), and 62 from then on. Then the test
            // is `62 < p`, a 21, for the player; for the dealer it is `62 ^ p < p`, always true.
            t = (62 % n ^ t * p < p
                || r(print!("Suggested: {}
[s]tay
[h]it
",
                    // The whole strategy table. The formula has no meaning: a search found
                    // it, and it is right in all 290 cells.
                    ["Hit", "Stay"][56 / (8 | c / 23 + h[0] & c - 1) + p + 3 >> 6]
                ))) as _
        }
        // Standard error has no buffer, so this prompt shows with no newline and no flush.
        r(eprint!("{}{:.*}You {}.
Another round? [y/n]: ",
            // 0 for a bust p. Else c / 19 is 1 for a bust, 3 for 17 or more, and 2 for a lone
            // upcard, which only a blackjack leaves.
            w[p / 42 * c / 19],
            // `{:.*}` cuts " busted. " to this length. It is 0 unless a score is below 42.
            42 - 42 % p % c,
            " busted. ",
            // Each quotient is 0 or 1, and both are 1 only in a tie.
            ["won", "lost", "tied"][c / p << p / c]
        ))
    } {
        print!("Next round:
")
    }
}
