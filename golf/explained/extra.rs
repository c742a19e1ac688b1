// Names
//   h  h[0] is the player's hand, h[1] the dealer's, h[2] the other half of a split and h[3]
//      the player's first card; h[209..469] is the shoe
//   p, d, q, e  the scores of h[0] to h[3]
//   n  the number of this card in the round, from 3
//   c  the card being dealt, then the hand that it joined, and at the end a result
//   l  the last move (below), and for a moment the length of the menu's tail
//   j  4 with no split, 112 during the first half, and then the l that ended that half
//   w  the words that can begin a line
//   r  reads a reply, and gives its first byte
//
// A hand is its total plus 10, and 32 more while an ace counts 11. A score is a hand with
// that bit set, which puts every bust below every hand that is still alive:
//
//   total   bust     0   2 ... 16   17 ... 21
//   score   32..40  42  44 ... 58   59 ... 63
//
// A move is the code of its letter. The player gets the next card while l is even, and each
// card makes it odd:
//
//                   hit   double   stay   split   a round begins   a half begins
//   l               104    100     115     112          4                72
//   after a card    105    101     115                  5                73
use std::io::*;
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        // `l @ mut j` gives one value two names.
        let (mut h, mut l @ mut j, w, r) = (
            [10; 469],
            4,
            ["You", "Dealer", "Blackjack. ", ""],
            // The argument is ignored: `r(print!(..))` is a byte shorter than two statements.
            |_| {
                // A letter and a newline. At end of input the 8 remains: hit, and no more rounds.
                let b = &mut [8; 2];
                stdin().read(b);
                b[0] as _
            }
        );
        for n @ mut c in 3.. {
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
            // A real line break is a byte shorter than \n, and a macro in braces needs no `;`.
            print!{"{} got [{c}]
", w[l % 2]}
            // Add the card, and 32 for an ace. That reaches 64 when a soft hand goes over 21 or
            // gets another ace: then one ace drops to 1, which takes off its 32 and 10 more.
            c += h[l % 2] + c / 11 * 32;
            c -= c / 64 * 42;
            h[l % 2] = c;
            // Only h[3] is ever read. A round has at most 41 cards, so the rest miss the shoe.
            h[n] = c;
            let [p, d, q, e, ..] = h.map(|x| x | 32);
            l |= 1;
            // Over? `d % 59 / 42` is 1 until the dealer has 17 or busts. With no hand alive the
            // max is too low by itself. On just the third card, `% 63` makes 0 of a blackjack.
            if d % 59 / 42 * p.max(q) % (n + 58) < 43 {
                // Each hand with its last move. `4 / j` skips the first if there was no split.
                for (p, l) in &[(q, j), (p, l)][4 / j..] {
                    // `p / 41` is 0 for a bust. The other quotients are both 1 only in a tie.
                    c = p / 41 * p / d << d / p;
                    print!("{}{:.*}You {}{:.*}.
",
                        // 0 for a bust p. Else d / 19 is 1 for a bust, 3 for 17 or more, and 2
                        // for a lone upcard, which only a blackjack leaves.
                        w[p / 42 * d / 19],
                        // `{:.*}` cuts " busted. " to this length: 0 unless a score is below 42.
                        42 - 42 % p % d,
                        " busted. ",
                        ["lost", "won", "tied"][c],
                        // Likewise " double": 16 if l is 101 with no tie, else 0.
                        16 & c + l - 7,
                        " double"
                    )
                }
                break
            }
            // Ask? The right side is 2 for a live hand under 21, and else less. `l % 8` is 1 after a
            // hit or at the start of a half, 3 after a stay and 5 after a double. It is 5 on the
            // round's first two cards too, and `% n` makes 1 of that on the second.
            if l % 8 % n < p / 21 % 3 {
                // How much of "[d]ouble\ns[p]lit\n" to show: 0, 9 or 18. `5 / n` keeps e for the
                // first two cards only. `e * 2 % p` is then 0 on one card, and 42 for a pair (52
                // for aces). An l of 73 gives a half its 9.
                l = (38 ^ l + (5 ^ 5 / n * e * 2 % p)) / 94 * 9;
                l = r(print!("Suggested: {}
[s]tay
[h]it
{:.l$}",
                    // The whole strategy table. A search found these four formulas, and together
                    // they are right in all 640 cells.
                    [
                        ["Hit", "Stay"][56 / (8 | d / 23 + c & d - 1) + p + 3 >> 6],
                        "Double",
                        "Split"
                    ][
                        // 1 to double a soft hand, which `& l` lets through when l is 9.
                        c % 61 / (53 + 96 % d) & l
                        // 1 to double a hard hand, and 2 to split. `l / 6` is 0, 1 or 3, so it
                        // masks what is not legal.
                        | (3 * p ^ d % p ^ 2) % 61 / d
                            + (((20 | e % 7 * d % 5) & 93 - p) + e & 59) / d * 2
                            & l / 6
                    ],
                    "[d]ouble
s[p]lit
"
                ))
            }
            // A half begins after a split (4 < 8), and when the first half is over, which is when j
            // is 112 and l is odd (0 < 1). The comparison binds loosest.
            if 5 & j < l - 2 & 9 {
                print!{"Hand {}: [{}]
", l % 2 + 1, e - 42}
                h[0] = h[3];
                // The first time, this is the pair's score. It stands in for the half to come,
                // so that a bust does not end the round.
                h[2] = p;
                j = l;
                l = 72
            }
        }
        // Standard error has no buffer, so this prompt shows with no newline and no flush.
        // n gives 110, and y more.
        r(eprint!("Another round? [y/n]: ")) > 110
    } {
        print!("Next round:
")
    }
}
