"""A hand of blackjack, printed as its strategy chart: H is hit, S is stand, and D is double.

The shoe is endless, the dealer stands on any 17 and has already looked for a blackjack, and nobody splits.
"""
from typing import NamedTuple

import oddsmith

CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]


class Hand(NamedTuple):
    low: int = 0  # with each ace as 1
    has_ace: bool = False

    def plus(self, card: int) -> "Hand":
        return Hand(self.low + card, self.has_ace or card == 1)

    def total(self) -> int:
        return self.low + 10 if self.has_ace and self.low <= 11 else self.low


class Table(NamedTuple):
    stage: str
    mine: Hand = Hand()
    dealer: Hand = Hand()
    bet: int = 1


def deal(rng: oddsmith.Rng) -> "Table | oddsmith.Node":
    mine, shown = Hand().plus(rng.choice(CARDS)).plus(rng.choice(CARDS)), Hand().plus(rng.choice(CARDS))
    if shown.plus(rng.choice(CARDS)).total() == 21:
        return oddsmith.outcome("push") if mine.total() == 21 else oddsmith.outcome("loss", -1)
    return oddsmith.outcome("win", "3/2") if mine.total() == 21 else Table("two cards", mine, shown)


@oddsmith.step
def blackjack(table: Table, rng: oddsmith.Rng) -> "Table | oddsmith.Node":
    stage, mine, dealer, bet = table
    if stage == "deal":
        return deal(rng)
    if stage in ("two cards", "more cards"):
        move = rng.maximize("SHD" if stage == "two cards" else "SH")
        mine, bet = mine if move == "S" else mine.plus(rng.choice(CARDS)), 2 if move == "D" else 1
        if mine.total() > 21:
            return oddsmith.outcome("loss", -bet)
        if move == "H":
            return Table("more cards", mine, dealer)
        return Table("hole", Hand(mine.total()), dealer, bet)
    cards = [card for card in CARDS if dealer.plus(card).total() < 21] if stage == "hole" else CARDS
    dealer = dealer.plus(rng.choice(cards))
    if dealer.total() < 17:
        return Table("dealer", mine, dealer, bet)
    if dealer.total() == mine.total():
        return oddsmith.outcome("push")
    if mine.total() < dealer.total() <= 21:
        return oddsmith.outcome("loss", -bet)
    return oddsmith.outcome("win", bet)


answer = oddsmith.solve(Table("deal"), blackjack)
print(f"A hand is worth {float(answer.value()):.2%} of the bet")
print("        ", *"23456789TA")
for hand in [Hand(low) for low in range(8, 18)] + [Hand(low, True) for low in range(3, 10)]:
    moves = [answer.best(Table("two cards", hand, Hand().plus(card)))[0] for card in [*range(2, 11), 1]]
    print(f"{'soft' if hand.has_ace else 'hard'} {hand.total():2} ", *moves)
