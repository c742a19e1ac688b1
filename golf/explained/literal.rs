// Names
//   p  85 less the player's total
//   d  85 less the dealer's total
//   n  the number of this card in the round, from 1
//   t  the n of the dealer's last card, or 85 before the first
//   c  the card being dealt
//   r  reads a reply: true for h and n, false for s and y
//
// So 68 is a total of 17, 64 is 21, and a bust is below 64, where nearly every bit is different.
//
// Everything is printed to standard error, by a macro with a one-letter name. That stream has no
// buffer, so the last prompt shows with no newline and no flush.
use {eprint as o, rand::*};
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        // One `let` for everything. `a @ b` gives one value two names.
        let (mut p @ mut d @ mut t, r) = (
            85,
            // Iterators compare item by item, so this reads one line and asks whether it sorts
            // before "o". `parse` gives a Result, which iterates over one String. At end of input
            // the answer is true, so the player hits to the end and then declines.
            // The argument is ignored: `r(o!(..))` is a byte shorter than two statements.
            |_| std::io::stdin().lines().flatten().lt("o".parse())
        );
        // The top p = 85 of 260 shuffled cards, which no round uses up. `any` deals them until
        // its closure says that the round is over, and needs no `break`.
        (1..).zip(seq::index::sample(&mut rng(), 260, p)).any(|(n, mut c)| {
            // A search found this formula. Over 0..260 it gives eighty tens, and twenty of each
            // other value.
            c = !60 % !c % 40 / 4 + 2;
            // The question is asked while the arguments are worked out, before this line prints.
            // A real line break is a byte shorter than \n, and a macro in braces needs no `;`.
            o!{"{} got [{c}]
",
                // The first card is the player's. After that, `p > t * 32` holds only while
                // the dealer has just the upcard (t is 2) and the player is under 21.
                if n < 2 || p > t * 32 && r(o!("Suggested: {}
[s]tay
[h]it
",
                    // The whole strategy table: hit from 69 up, which is a total of 11 or less.
                    // `d % 79 / 3` is 0 against 4 to 6 and 1 against 2 or 3, which lifts a 12
                    // to 69. Against higher cards it lifts every total up to 16.
                    ["Stay", "Hit"][(d % 79 / 3 | p - 5) / 69]
                )) {
                    p -= c;
                    "You"
                } else {
                    d -= c;
                    t = n;
                    "Dealer"
                }
            }
            // Over? The `^` passes d only if one side of it falls below 64: `d - 4` with 18 or
            // more, or p with a bust. `3 / n` takes a 21 on the third card, a blackjack, as low.
            d - 4 ^ p - 3 / n > d
        })
        // `any` is always true, so `^` turns the reply round: y goes on, and n stops.
        ^ r(o!("{}You {}.
Another round? [y/n]: ",
            // `p * 3` is 192 or more unless p is a bust. `504 / d` is 6 for a lone upcard, which a
            // blackjack or the player's bust leaves, 7 for 18 to 21, and 8 for the dealer's bust.
            ["Dealer busted. ", "", "You busted. ", "Blackjack. "][p * 3 >> 504 / d],
            // A search found this. In a tie `p % d` is 0, so it gives 2. The divisor is above
            // `2 * d` just when the player has won.
            ["won", "lost", "tied"][2 * d / (d | p + p % d)]
        ))
    } {
        o!("Next round:
")
    }
}
