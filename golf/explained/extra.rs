// Names
//   h  h[0] is the player's hand, h[1] the dealer's, h[2] the other half of a split and h[3]
//      the player's first card; h[209..469] is the shoe
//   p, d, q, e  the scores of h[0] to h[3]
//   n  the number of this card in the round, from 3
//   c  the card being dealt, then the hand that it joined, and at the end a result
//   l  the last move (below), and for a moment the length of the menu's tail
//   j  1 with no split, 0 during the first half, and then the l that ended that half
//   w  the words that can begin a line
//   r  reads a reply, and gives its first byte % 16
//
// A hand is its total plus 10, and 32 more while an ace counts 11. A score is a hand with
// that bit set, which puts every bust below every hand that is still alive:
//
//   total   bust     0   2 ... 16   17 ... 21
//   score   32..40  42  44 ... 58   59 ... 63
//
// The player gets the next card while l is even, and each card makes it odd:
//
//                   hit   double   stay   split   a half begins
//   l                8      4       3       0         26
//   after a card     9      5       3                 27
use std::io::*;
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        let (mut h, mut l, mut j, w, r) = (
            [10; 469],
            8,
            1,
            ["You", "Dealer", "Blackjack. ", ""],
            // The argument is ignored: `r(print!(..))` is a byte shorter than two statements.
            |_| {
                // A letter and a newline. At end of input the 3 remains: stay, and no more rounds.
                let b = &mut [3; 2];
                stdin().read(b);
                (b[0] % 16) as _
            }
        );
        // `n @ mut c` gives one value two names.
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
            // A real line break is a byte shorter than \n.
            print!("{} got [{c}]
", w[l % 2]);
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
                // Each hand with its last move. `1 / j` skips the first if there was no split.
                for (p, l) in &[(q, j), (p, l)][1 / j..] {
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
                        // Likewise " double": 8 if l is 5 with no tie, else 0.
                        l % 3 * 4 & 9 - c,
                        " double"
                    )
                }
                break
            }
            // Ask? p / 7 is 6 to 8 for a live hand under 21, and outlasts `% l` only after a hit
            // or at the start of a half. d passes 43 once the dealer has a card.
            if 43 < p / 7 % l % 9 / 6 * d {
                // How much of "[d]ouble\ns[p]lit\n" to show: 0, 9 or 18. `5 / n` keeps e for the
                // first two cards only. `e * 2 % p` is then 0 on one card, and 42 for a pair (52
                // for aces). An l of 27 gives a half its 9.
                l = (l + (5 / n * e * 2 % p + 12 ^ l)) / 36 * 9;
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
            // A half begins after a split (l is 0), and when the first half is over (j is 0 and
            // l is odd). The comparison binds loosest.
            if l * j < 1 & l ^ j {
                print!("Hand {}: [{}]
", 2 - j, e - 42);
                h[0] = h[3];
                // The first time, this is the pair's score. It stands in for the half to come,
                // so that a bust does not end the round.
                h[2] = p;
                j = l;
                l = 26
            }
        }
        // Standard error has no buffer, so this prompt shows with no newline and no flush.
        // y gives 9.
        r(eprint!("Another round? [y/n]: ")) == 9
    } {
        print!("Next round:
")
    }
}
