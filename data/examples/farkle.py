"""The most that a turn of Farkle scores on average. farkle.py [MOST]

A 1 scores 100 and a 5 scores 50. Three alike score 100 times their face, but three 1s score 1,000. Set aside
some dice that score, then bank or throw the rest: all six again if none is left. A throw that scores nothing
loses the turn's points. The player must bank at MOST points, which keeps the game finite.
"""
import sys
from functools import cache
from itertools import product

import oddsmith

MOST = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
State = tuple[int, int]


@cache
def scorings(roll: tuple[int, ...]) -> list[tuple[int, int]]:
    """What can be set aside, as (dice, points)."""
    def ways(face: int) -> list[tuple[int, int]]:
        single, triple = {1: 100, 5: 50}.get(face, 0), 1000 if face == 1 else 100 * face
        return [(dice, dice // 3 * triple + dice % 3 * single)
                for dice in range(roll.count(face) + 1) if single or dice % 3 == 0]

    sums = {(sum(dice for dice, _ in way), sum(points for _, points in way))
            for way in product(*map(ways, set(roll)))}
    return sorted(sums - {(0, 0)})


@oddsmith.step
def farkle(state: State, rng: oddsmith.Rng) -> "State | oddsmith.Node":
    points, dice = state
    if points >= MOST or points and rng.maximize(["throw", "bank"]) == "bank":
        return oddsmith.outcome("banked", points)
    options = scorings(rng.roll(dice))
    if not options:
        return oddsmith.outcome("farkle")
    used, gained = rng.maximize(options)
    return points + gained, dice - used or 6


answer = oddsmith.solve((0, 6), farkle)
print(f"{float(answer.value()):.4f} points a turn; {float(answer.outcomes['farkle']):.1%} are farkles")
