"""The best mean score of a first turn of Yahtzee, three ways: yahtzee.py cache|nodes|step"""
import sys
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod

ROLLS = [[(roll, factorial(n) // prod(factorial(roll.count(face)) for face in set(roll)))
          for roll in combinations_with_replacement(range(1, 7), n)] for n in range(6)]


@cache
def score(dice):
    counts, faces = sorted(map(dice.count, set(dice))), set(dice)
    run = max(length for length in range(1, 6) for low in faces if faces >= set(range(low, low + length)))
    return max(sum(dice), 25 * (counts == [2, 3]), 30 * (run >= 4), 40 * (run == 5), 50 * (counts == [5]))


@cache
def keeps(dice):
    return sorted({keep for size in range(6) for keep in combinations(dice, size)})


def by_cache():
    from fractions import Fraction

    @cache
    def before(throws, kept):
        n = 5 - len(kept)
        return sum(Fraction(ways, 6**n) * after(throws - 1, tuple(sorted(kept + roll)))
                   for roll, ways in ROLLS[n])

    @cache
    def after(throws, dice):
        return max(before(throws, keep) for keep in keeps(dice)) if throws else score(dice)

    return before(3, ())


def by_nodes():
    import oddsmith

    def node(state):
        throws, dice, is_thrown = state
        if not is_thrown:
            return oddsmith.weighted([(ways, (throws - 1, tuple(sorted(dice + roll)), True))
                                      for roll, ways in ROLLS[5 - len(dice)]])
        if not throws:
            return oddsmith.outcome("scored", score(dice))
        return oddsmith.maximize({keep: (throws, keep, False) for keep in keeps(dice)})

    return oddsmith.solve((3, (), False), node).expectations["payoff"]


def by_step():
    import oddsmith

    @oddsmith.step
    def turn(state, rng):
        throws, dice, is_thrown = state
        if is_thrown:
            return throws, rng.maximize(keeps(dice)), False
        dice = tuple(sorted(dice + rng.roll(5 - len(dice))))
        return (throws - 1, dice, True) if throws > 1 else oddsmith.outcome("scored", score(dice))

    return oddsmith.solve((3, (), False), turn).expectations["payoff"]


print(globals()["by_" + sys.argv[1]]())
