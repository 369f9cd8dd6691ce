"""Shut the Box with 12 tiles, three ways: shut_the_box.py cache|nodes|step"""
import sys
from itertools import combinations

ALL = 2**12 - 1
WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
SETS = {total: [sum(1 << tile - 1 for tile in tiles) for size in range(1, 5)
                for tiles in combinations(range(1, 13), size) if sum(tiles) == total] for total in WAYS}


def by_cache():
    from fractions import Fraction
    from functools import cache

    chances = {total: Fraction(ways, 36) for total, ways in WAYS.items()}

    @cache
    def value(tiles):
        if not tiles:
            return 1
        return sum(chance * max((value(tiles ^ shut) for shut in SETS[total] if shut & tiles == shut),
                                default=0)
                   for total, chance in chances.items())

    return value(ALL)


def by_nodes():
    import oddsmith

    shut_all, stuck = oddsmith.outcome("shut", 1), oddsmith.outcome("stuck")

    def node(state):
        tiles, total = state
        if not tiles:
            return shut_all
        if not total:
            return oddsmith.weighted([(ways, (tiles, total)) for total, ways in WAYS.items()])
        moves = {shut: (tiles ^ shut, 0) for shut in SETS[total] if shut & tiles == shut}
        return oddsmith.maximize(moves) if moves else stuck

    return oddsmith.solve((ALL, 0), node).outcomes["shut"]


def by_step():
    import oddsmith

    @oddsmith.step
    def throw(tiles, rng):
        moves = [shut for shut in SETS[sum(rng.roll(2))] if shut & tiles == shut]
        if not moves:
            return oddsmith.outcome("stuck")
        return tiles ^ rng.maximize(moves) or oddsmith.outcome("shut", 1)

    return oddsmith.solve(ALL, throw).outcomes["shut"]


print(globals()["by_" + sys.argv[1]]())
