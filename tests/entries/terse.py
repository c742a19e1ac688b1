"""An entry for the standard rules with words of its own, which are in terse.toml.

It prints a round on as few lines as it can, and Enter alone hits.
"""

import random


def score(hand: list[int]) -> tuple[int, bool]:
    """The total, and whether it is soft."""
    low = sum(hand) - 10 * hand.count(11)
    is_soft = 11 in hand and low < 12
    return low + 10 * is_soft, is_soft


def deal(shoe: list[int], hand: list[int]) -> None:
    hand.append(shoe.pop())
    print(f"{hand[-1]}={score(hand)[0]}", end=" ")


def suggest(hand: list[int], upcard: int) -> str:
    total, is_soft = score(hand)
    most_to_hit = 17 + (upcard > 8) if is_soft else 16 if upcard > 6 else 11 + (upcard < 4)
    return "-" if total > most_to_hit else "+"


def play_round(shoe: list[int]) -> str:
    hand: list[int] = []
    dealer: list[int] = []
    deal(shoe, hand)
    deal(shoe, dealer)
    while score(hand)[0] < 21 and input(suggest(hand, dealer[0])) == "":
        deal(shoe, hand)
    yours = score(hand)[0]
    if yours > 21 or (yours, len(hand)) == (21, 2):
        return "L" if yours > 21 else "W"
    while (dealers := score(dealer)[0]) < 17:
        deal(shoe, dealer)
    return "W" if dealers > 21 or yours > dealers else "L" if yours < dealers else "T"


while input(play_round(random.sample([*range(2, 12), 10, 10, 10] * 20, 50)) + "?") == "":
    pass
