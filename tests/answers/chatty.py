import random
ranks = ["Two","Three","Four","Five","Six","Seven","Eight","Nine","Ten","Jack","Queen","King","Ace"]
def points(card): return min(10, ranks.index(card[0]) + 2) + (card[0] == "Ace")
def score(hand):
    total, aces = sum(map(points, hand)), sum(c[0] == "Ace" for c in hand)
    while total > 21 and aces: total -= 10; aces -= 1
    return total, aces > 0
def draw(hand, who):
    hand.append(shoe.pop())
    print(f"\033[1m{who}\033[0m: {hand[-1][0]} of {hand[-1][1]} (total {score(hand)[0]})")
print("Welcome to blackjack!\n")
wins = 0
for number in range(1, 10**9):
    print(f"--- Round {number} ---")
    shoe = [(r, s) for r in ranks for s in ("Spades", "Hearts", "Diamonds", "Clubs")] * 5
    random.shuffle(shoe)
    you, dealer = [], []
    draw(you, "You"); draw(you, "You"); draw(dealer, "Dealer")
    up = points(dealer[0])
    while score(you)[0] < 21:
        total, soft = score(you)
        stands = total >= (19 if up > 8 else 18) if soft else total >= (17 if up > 6 else 12 if up > 3 else 13)
        print("The book says:", "stand" if stands else "take a card")
        reply = ""
        while reply not in ("hit", "stand"): reply = input("hit or stand? ")
        if reply == "stand":
            print("You stand."); break
        draw(you, "You")
    total = score(you)[0]
    if total > 21: print("Bust! The house wins.")
    elif total == 21 and len(you) == 2: print("Blackjack!"); wins += 1
    else:
        print("Dealer's turn.")
        while score(dealer)[0] < 17: draw(dealer, "Dealer")
        other = score(dealer)[0]
        if other > 21: print(f"Dealer busts with {other}."); wins += 1
        elif other < total: print(f"You win, {total} to {other}."); wins += 1
        elif other > total: print(f"Dealer wins, {other} to {total}.")
        else: print("Push.")
    print(f"Wins so far: {wins}")
    if input("Play again (yes/no)? ") != "yes": break
print(f"Thanks for playing {number} rounds.")
