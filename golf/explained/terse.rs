// One round a launch. An ace is always 11, and the dealer stays on 18.
// It ends by an error, and only the last line's result counts. It needs a 64-bit `usize`, and
// replies that end in LF alone.
//
// Names
//   h  the whole state, which each turn of the loop takes apart:
//   p  the player's total
//   d  the dealer's total
//   t  the bytes typed so far. A hit is `h` and Enter, which is 2, and a stay is Enter alone.
//      So t is odd once the player has stayed, and is 2 after just one hit.
use {rand::*, std::io::*};
fn main() {
    let mut h = [0; 3];
    // The top 99 of 260 shuffled cards, which no round uses up.
    for c in seq::index::sample(&mut rng(), 260, 99) {
        let [p, d, t] = h;
        // A tuple prints its own commas, and a macro in braces needs no `;`.
        print!{"{:?}
", (
            p,
            d,
            // At a choice this is the challenge's chart: true to stay. At the end it is true if the
            // player has the higher total and no bust, and in most ties.
            // `!p % !21` is 21 - p, or huge for a bust.
            // The right side is 9 against 2 or 3, 10 against 4 to 6, 5 against higher cards, and
            // 3, 3, 2 and 1 against 18 to 21.
            !p % !21 < 9 + d / 4 % 5 >> d / 7,
            // The last two count only when the round is over: the dealer's bust, and a tie.
            d > 21,
            p == d
        )}
        // The shift keeps only the lowest bit: 0 until the player stays or has 21, and then huge.
        // Before the player's first card, p is 0 and is not above that either.
        if p > t + p / 21 << 63 {
            h[2] += stdin().read(&mut [0; 2]).unwrap()
        }
        // The index is 0 for the player's card and 1 for the dealer's. When the round is over it
        // is out of bounds, and that error ends the program.
        h[
            // Bit 0 is set after a stay, or by a 21, as its square is odd. The square and t
            // reach bit 5 or bit 9 for any bust, and for a 21 only while t is 2: a blackjack.
            545 & p / 21 * p * p + h[2] + 4
            // 1 for the upcard, then 0, and 16 from a total of 18 up.
            | !d / 17 % 17
        ]
        // Over 0..260 this gives eighty tens, and twenty of each other value.
        += !60 % !c % 40 / 4 + 2
    }
}
