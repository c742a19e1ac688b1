// Names
//   h  h[0] is the player's hand and h[1] the dealer's. After a split h[2] is the other half, and
//      h[3] a move. h[4] is the player's first card, and h[209..469] the shoe
//   p, d, q, e  the scores of h[0], h[1], h[2] and h[4]
//   j  h[3]: 42 with no split, 112 during the first half, and then the l that ended that half
//   n  the number of this card in the round, from 4
//   c  the card being dealt, then the hand that it joined, and at the end a result
//   l  the last move (below), and for a moment the length of the menu's tail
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
//   l               104    100     115     112          2                70
//   after a card    105    101     115                  3                71
//
// It needs a 64-bit `usize`.
//
// Everything is printed to standard error, by a macro with a one-letter name. That stream has no
// buffer, so the last prompt shows with no newline and no flush.
use {eprint as o, std::io::*};
fn main() {
    // `while { work; condition } { more }` is a loop with its test in the middle.
    while {
        let (mut h, mut l, w, r) = (
            [10; 469],
            2,
            ["You", "Dealer", "Blackjack. ", ""],
            // The argument is ignored: `r(o!(..))` is a byte shorter than two statements.
            |_| {
                // A letter and a newline. At end of input the 8 remains: hit, and no more rounds.
                let b = &mut [8; 2];
                stdin().read(b);
                b[0] as _
            }
        );
        for n @ mut c in 4.. {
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
            o!{"{} got [{c}]
", w[l % 2]}
            // Add the card, and 32 for an ace. That reaches 64 when a soft hand goes over 21 or
            // gets another ace: then one ace drops to 1, which takes off its 32 and 10 more.
            // `l * l % 8` is 1 for the dealer, and 0 after a hit or a double. It is 4 as a half
            // begins, so that each half starts from the first card.
            c += h[l * l % 8] + c / 11 * 32;
            c -= c / 64 * 42;
            h[l % 2] = c;
            // Only h[4] is ever read. A round has at most 41 cards, so the rest miss the shoe.
            h[n] = c;
            let [p, d, q, j, e, ..] = h.map(|x| x | 32);
            l |= 1;
            // Over? The left side is under 32 for a live hand, 43 for a bust, and 107 for a blackjack,
            // which `6 / n` lifts. The right side is 0 once the dealer has 17 or busts. Until then
            // it is q, which is above 43 only if the other half is alive.
            if p + 6 / n ^ 43 % p | 9 > d % 59 / 39 * q {
                // Each hand with its last move. `q / j` skips the first if there was no split.
                for (p, l) in &[(q, j), (p, l)][q / j..] {
                    // `p / 41` is 0 for a bust. The other quotients are both 1 only in a tie.
                    c = p / 41 * p / d << d / p;
                    o!("{}{:.*}You {}{:.*}.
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
            // Ask? The left side is at most 9 where the player may move, and far more after a stay or
            // a double. The right side is 12 or more for a live hand under 21, but for the first card.
            if !6 % l < 4 % n * 7 & 1 + p {
                // How much of "[d]ouble\ns[p]lit\n" to show: 19, 9 or 0. `!l % 8 % n` is 0 on two
                // cards, and else at least 4. The quotient is 0 for a pair, where the `^` gives 63,
                // and else 1.
                l = 19 >> !l % 8 % n + 62 / (l % e % 43 ^ p);
                l = r(o!("Suggested: {}
[s]tay
[h]it
{:.l$}",
                    // The whole strategy table. A search found these four formulas, and together
                    // they are right in all 640 cells.
                    [
                        ["Hit", "Stay"][p / (d / 7 + 31 % c / 5 & 501 / d | 52)],
                        "Double",
                        "Split"
                    ][
                        (
                            // 1 to double a soft hand. An l of 19 keeps that from two aces.
                            c % 61 / (44 + l + 96 % d)
                            // 1 to double a hard hand.
                            + p % 18 * 16 / (5 * d | d)
                            // 2 to split.
                            | 912 / p - e / d & (d % c * 6 / 32 ^ 99) / d & 2
                        )
                        // The low bits of l are 0, 1 or 3, so it masks what is not legal.
                        & l
                    ],
                    "[d]ouble
s[p]lit
"
                ))
            }
            // A half begins after a split (2 < 8), and when the first half is over, which is when j
            // is 112 and l is odd (0 < 1). The comparison binds loosest.
            if j % 8 < l - 2 & 9 {
                o!{"Hand {}: [{}]
", q / 22, e - 42}
                // The first time, this is the pair's score. It stands in for the half to come,
                // so that a bust does not end the round. It also takes `q / 22` from 1 to 2.
                h[2] = p;
                h[3] = l;
                l = 70
            }
        }
        // n gives 110, and y more.
        r(o!("Another round? [y/n]: ")) > 110
    } {
        o!("Next round:
")
    }
}
