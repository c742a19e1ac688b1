"""A plain entry for the extra rules. The judge's tests plant their faults in copies of it."""

import random

DECK = [*range(2, 12), 10, 10, 10]
# The dealer's cards against which to split a pair, or to double a soft or a hard total.
SPLIT = {2: range(2, 8), 3: range(2, 8), 4: (5, 6), 6: range(2, 7), 7: range(2, 8),
         8: range(2, 10), 9: (2, 3, 4, 5, 6, 8, 9), 11: range(2, 12)}
DOUBLE_SOFT = {12: (6,), 13: (5, 6), 14: (5, 6), 15: (4, 5, 6), 16: (4, 5, 6),
               17: range(3, 7), 18: range(3, 7)}
DOUBLE_HARD = {9: range(3, 7), 10: range(2, 10), 11: range(2, 10)}

rng = random.Random()


def is_soft(hand: list[int]) -> bool:
    return 11 in hand and sum(hand) - 10 * hand.count(11) < 12


def total(hand: list[int]) -> int:
    return sum(hand) - 10 * hand.count(11) + 10 * is_soft(hand)


def deal(shoe: list[int], hand: list[int], name: str = "You") -> None:
    hand.append(shoe.pop(rng.randrange(len(shoe))))
    print(f"{name} got [{hand[-1]}]")


def suggest(hand: list[int], upcard: int, moves: int) -> str:
    if moves == 4 and upcard in SPLIT.get(hand[0], ()):
        return "Split"
    if moves > 2 and upcard in (DOUBLE_SOFT if is_soft(hand) else DOUBLE_HARD).get(total(hand), ()):
        return "Double"
    if is_soft(hand):
        return "Stay" if total(hand) > 17 + (upcard > 8) else "Hit"
    return "Stay" if total(hand) > (16 if upcard > 6 else 11 + (upcard < 4)) else "Hit"


def play_hand(shoe: list[int], hand: list[int], upcard: int, may_split: bool) -> str:
    """Returns the last move."""
    move = "h"
    while move == "h" and total(hand) < 21:
        moves = 2 if len(hand) != 2 else 3 + (may_split and hand[0] == hand[1])
        print("Suggested:", suggest(hand, upcard, moves))
        move = input("".join(["[s]tay\n", "[h]it\n", "[d]ouble\n", "s[p]lit\n"][:moves]))
        if move in "hd":
            deal(shoe, hand)
    return move


def result(yours: int, dealers: int, move: str) -> str:
    stake = " double" * (move == "d")
    if yours > 21:
        return f"You busted. You lost{stake}."
    if dealers > 21:
        return f"Dealer busted. You won{stake}."
    return "You tied." if yours == dealers else f"You {'won' if yours > dealers else 'lost'}{stake}."


def play_round(shoe: list[int]) -> None:
    hand: list[int] = []
    dealer: list[int] = []
    deal(shoe, hand)
    deal(shoe, dealer, "Dealer")
    move = play_hand(shoe, hand, dealer[0], True)
    if len(hand) == 2 and total(hand) == 21:
        print("Blackjack. You won.")
        return
    played = [(total(hand), move)] * (move != "p")
    for number in (1, 2) * (move == "p"):
        half = hand[:1]
        print(f"Hand {number}: [{half[0]}]")
        deal(shoe, half)
        move = play_hand(shoe, half, dealer[0], False)
        played.append((total(half), move))
    while min(played)[0] <= 21 and total(dealer) < 17:
        deal(shoe, dealer, "Dealer")
    for yours, move in played:
        print(result(yours, total(dealer), move))


while True:
    play_round(DECK * 20)
    if input("Another round? [y/n]: ") == "n":
        break
    print("Next round:")
