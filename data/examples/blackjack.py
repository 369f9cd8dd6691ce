"""A hand of blackjack, and its strategy chart: H is hit, S is stand, and D is double. blackjack.py
[CHART.png]

The shoe is endless, the dealer stands on any 17 and has already looked for a blackjack, and nobody splits.
"""
import random
import sys

import oddsmith

CARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]


def plus(total: int, soft: bool, card: int) -> tuple[int, bool]:
    """A hand is soft while it counts an ace as 11."""
    total, aces = total + card, soft + (card == 11)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


def hand() -> float:
    total, soft = plus(*plus(0, False, random.choice(CARDS)), random.choice(CARDS))
    shown = random.choice(CARDS)
    if shown + random.choice(CARDS) == 21:
        return 0 if total == 21 else -1
    if total == 21:
        return 1.5
    move, first = "H", True
    while move == "H":
        move = oddsmith.decide("SHD" if first else "SH", total=total, soft=soft, dealer=shown, first=first)
        if move != "S":
            total, soft = plus(total, soft, random.choice(CARDS))
        bet, first = 2 if move == "D" else 1, False
        if total > 21:
            return -bet
    hole = random.choice([card for card in CARDS if shown + card != 21])
    dealer, soft = plus(shown, shown == 11, hole)
    while dealer < 17:
        dealer, soft = plus(dealer, soft, random.choice(CARDS))
    return 0 if dealer == total else -bet if total < dealer <= 21 else bet


answer = oddsmith.exact(hand)
print(f"A hand is worth {float(answer.mean()):.2%} of the bet")
print("        ", *"23456789TA")
for total, soft in [(total, False) for total in range(8, 18)] + [(total, True) for total in range(13, 20)]:
    mixes = [answer.move(total=total, soft=soft, dealer=shown, first=True) for shown in range(2, 12)]
    print(f"{'soft' if soft else 'hard'} {total:2} ", *(max(mix, key=mix.__getitem__) for mix in mixes))
if sys.argv[1:]:
    answer.strategy.plot(sys.argv[1], first=True)
