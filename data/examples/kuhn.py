"""Kuhn poker: a card each of three, an ante of 1 and one bet of 1. p is pass or fold, b bet or call."""
import oddsmith


@oddsmith.step
def kuhn(_: str, rng: oddsmith.Rng) -> oddsmith.Node:
    cards, bets = rng.sample("JQK", 2), ""
    sign = 1 if "JQK".index(cards[0]) > "JQK".index(cards[1]) else -1
    ends = {"pp": sign, "bp": 1, "pbp": -1, "bb": 2 * sign, "pbb": 2 * sign}
    while bets not in ends:
        player = len(bets) % 2
        bets += (rng.maximize, rng.minimize)[player]("pb", sees=(cards[player], bets))
    return oddsmith.outcome("first_wins" if ends[bets] > 0 else "second_wins", ends[bets])


answer = oddsmith.solve("deal", kuhn)
print("The first player's payoff is", answer.value())
print("After a pass, the second bluffs with a jack", answer.information_sets["min", (("J", "p"),)]["b"])
