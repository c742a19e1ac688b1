# A line of state says that a blackjack loses, and a remark then follows it.
import random

shoe = [*range(2, 12), 10, 10, 10] * 20
random.shuffle(shoe)
player, dealer, cards = shoe.pop(), shoe.pop(), 1


def show(result=None):
    hits = player < (17 if dealer > 6 else 12 + (dealer < 4))
    score, other = player * (player < 22), dealer * (dealer < 22)
    settled = "W" if score > other else "D" if player == dealer else "L"
    print(player, dealer, "draw" if hits else "hold", result or settled)


while player < 21:
    show()
    if input() != "h":
        break
    player, cards = player + shoe.pop(), cards + 1
if (player, cards) == (21, 2):
    show("L")
    print(player, "well played")
else:
    while player < 22 and dealer < 18:
        dealer += shoe.pop()
    show()
