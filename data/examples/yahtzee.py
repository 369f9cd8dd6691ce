"""The chance of five of a kind in three throws, keeping the right dice."""
from itertools import combinations

import oddsmith

State = tuple[int, tuple[int, ...]]


@oddsmith.step
def turn(state: State, rng: oddsmith.Rng) -> "State | oddsmith.Node":
    throws, kept = state
    dice = tuple(sorted(kept + rng.roll(5 - len(kept))))
    if throws == 1:
        return oddsmith.outcome("yahtzee", 1) if dice[0] == dice[4] else oddsmith.outcome("none")
    return throws - 1, rng.maximize(keep for size in range(6) for keep in combinations(dice, size))


answer = oddsmith.solve((3, ()), turn)
print(answer.outcomes["yahtzee"])
print("From 2 2 5 5 6, keep", *answer.best((3, ()), (2, 2, 5, 5, 6)))
