"""Shut the Box: throw two dice, and shut tiles that sum to them. shut_the_box.py [TILES]"""
import sys
from functools import cache
from itertools import combinations

import oddsmith

ALL = tuple(range(1, 1 + (int(sys.argv[1]) if len(sys.argv) > 1 else 9)))


@cache
def sets_worth(total: int) -> list[frozenset[int]]:
    return [frozenset(tiles) for size in range(1, 5)
            for tiles in combinations(ALL, size) if sum(tiles) == total]


@oddsmith.step
def throw(tiles: frozenset[int], rng: oddsmith.Rng) -> "frozenset[int] | oddsmith.Node":
    moves = [shut for shut in sets_worth(sum(rng.roll(2))) if shut <= tiles]
    if not moves:
        return oddsmith.outcome("stuck")
    return tiles - rng.maximize(moves) or oddsmith.outcome("shut", 1)


answer = oddsmith.solve(frozenset(ALL), throw)
print(answer.outcomes["shut"])
print("On a first throw of 3 and 4, shut", *sorted(answer.best(frozenset(ALL), (3, 4))[0]))
