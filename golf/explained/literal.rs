// Names
//   p  the player's total, plus 40
//   d  the dealer's total, plus 40
//   n  the number of this card in the round, from 1
//   t  the n of the dealer's last card, or 40 before the first
//   c  the card being dealt
//   r  reads a reply: true for h and n, false for s and y
//
// So 57 is a total of 17, 61 is 21, and 62 or more is a bust.
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        // One `let` for everything. `a @ b` gives one value two names.
        let (mut p @ mut d @ mut t, r) = (
            40,
            // Iterators compare item by item, so this reads one line and asks whether it sorts
            // before "o". `parse` gives a Result, which iterates over one String. At end of input
            // the answer is true, so the player hits to the end and then declines.
            // The argument is ignored: `r(print!(..))` is a byte shorter than two statements.
            |_| std::io::stdin().lines().flatten().lt("o".parse())
        );
        // The top p = 40 of 260 shuffled cards, which no round uses up. `any` deals them until
        // its closure says that the round is over, and needs no `break`.
        (1..).zip(rand::seq::index::sample(&mut rand::rng(), 260, p)).any(|(n, mut c)| {
            // A search found this formula. Over 0..260 it gives eighty tens, and twenty of each
            // other value.
            c = !60 % !c % 40 / 4 + 2;
            // The question is asked while the arguments are worked out, before this line prints.
            // A real line break is a byte shorter than \n, and a macro in braces needs no `;`.
            print!{"{} got [{c}]
",
                // The first card is the player's. After that, `p * t < 122` holds only while
                // the dealer has just the upcard (t is 2) and the player is under 21.
                if n < 2 || p * t < 122 && r(print!("Suggested: {}
[s]tay
[h]it
",
                    // The whole strategy table: stay from 512 up. `d % 47` is 42 to 46 against
                    // 2 to 6, and 0 to 4 against higher cards, which is worth five points of p.
                    ["Hit", "Stay"][d % 47 + 9 * p >> 9]
                )) {
                    p += c;
                    "You"
                } else {
                    d += c;
                    t = n;
                    "Dealer"
                }
            }
            // Over? The `^` passes d only if one side of it reaches 64: `d + 6` with 18 or more, or
            // `2 + p` with a bust. `3 / n` lifts a 21 on the third card, a blackjack, as high.
            d < d + 6 ^ 3 / n + 2 + p
        })
        // `any` is always true, so `^` turns the reply round: y goes on, and n stops.
        // Standard error has no buffer, so this prompt shows with no newline and no flush.
        ^ r(eprint!("{}You {}.
Another round? [y/n]: ",
            // `d % 62 / 19` is 0 for a bust, 3 for 18 or more, and 2 for a lone upcard. That is
            // left by a blackjack, or by the player's bust, which takes 1 off.
            ["Dealer busted. ", "You busted. ", "Blackjack. ", ""][d % 62 / 19 - p / 62],
            // `% 62` sinks a bust p. Each quotient is 0 or 1, and both are 1 only in a tie.
            ["lost", "won", "tied"][p % 62 / d << d / p | d / 62]
        ))
    } {
        print!("Next round:
")
    }
}
