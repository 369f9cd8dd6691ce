"""Steps, and the `rng` that they draw from."""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, MutableSequence, Sequence
from fractions import Fraction
from typing import Any, NoReturn, TypeVar, cast

from ._extension import native
from ._nodes import ABSENT
from ._numbers import plain
from ._values import GameError, Number, brief

Item = TypeVar("Item")
Function = TypeVar("Function", bound=Callable[..., Any])


def step(function: Function) -> Function:
    """Marks `function(state, rng)` as a step: it plays on from a state, and returns the next or an outcome.

    solve() runs it once for every way in which its draws can fall. It stays an ordinary function.
    """
    if not callable(function):
        raise GameError(f"step takes a function of a state and rng, not {brief(function)}")
    marked = function if hasattr(function, "__dict__") and not hasattr(function, "__self__") else None
    marked = marked or cast(Function, functools.partial(function))
    setattr(marked, "_oddsmith_step", True)
    return marked


def is_step(function: object) -> bool:
    if isinstance(function, functools.partial) and is_step(function.func):
        return True
    return hasattr(function, "_oddsmith_step")


class Rng:
    """What a step draws from and decides with. It looks like random.Random, and its draws are exact."""

    __slots__ = ()

    _compares_identity: bool  # as the step does, with `is`

    # The extension's class supplies the methods that are only described here.

    def randint(self, a: int, b: int) -> int:
        """A whole number from a to b, both included."""
        raise NotImplementedError

    def choice(self, seq: Iterable[Item]) -> Item:
        """One of the items. Those that cannot be told apart are one branch."""
        raise NotImplementedError

    def chance(self, p: Number) -> bool:
        """True with probability p."""
        raise NotImplementedError

    def maximize(self, moves: Iterable[Item], sees: Hashable = ABSENT) -> Item:
        """The move of the player who wants a high payoff.

        With `sees`, he knows only that, and what he saw and chose before.
        """
        raise NotImplementedError

    def minimize(self, moves: Iterable[Item], sees: Hashable = ABSENT) -> Item:
        """The move of the player who wants a low payoff."""
        raise NotImplementedError

    def count(self, measure: str, amount: int = 1) -> None:
        """Adds to a measure, such as "turns", whose mean the answer then gives."""
        raise NotImplementedError

    def _weighted_choice(self, population: Sequence[Item], weights: Sequence[Number]) -> Item:
        raise NotImplementedError

    def _choose_position(self, population: Sequence[Any]) -> int:
        raise NotImplementedError

    def _expect_paths(self, paths: int) -> None:
        """Refuses at once a draw that is known to have too many branches."""

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """One of range(start, stop, step)."""
        return self.choice(range(start) if stop is None else range(start, stop, step))

    def getrandbits(self, k: int) -> int:
        return self.randint(0, 2**k - 1)

    def roll(self, n: int, sides: int = 6) -> tuple[int, ...]:
        """n dice, as a sorted tuple: 252 branches for five, where five calls of randint have 7,776."""
        self._expect_paths(_count_rolls(n, sides))
        return self._weighted_choice(*_rolls(n, sides))

    def choices(self, population: Iterable[Item], weights: Iterable[Number] | None = None, *,
                cum_weights: Iterable[Number] | None = None, k: int = 1) -> list[Item]:
        """k items, each drawn from them all. Weights are exact."""
        items, shares = list(population), weights_given(weights, cum_weights)
        if k <= 0:
            return self.sample((), 0)
        if shares is None:
            return [self.choice(items) for _ in range(k)]
        return [self._weighted_choice(items, shares) for _ in range(k)]

    def sample(self, population: Iterable[Item], k: int, *,
               counts: Iterable[int] | None = None) -> list[Item]:
        """k items, drawn one after another without replacement."""
        if isinstance(population, range) and k > 0:
            self._expect_paths(len(population))
        pool = list(population)
        if counts is not None:
            pool = _repeated(pool, list(counts))
        if not 0 <= k <= len(pool):
            raise GameError(f"a sample of {k} cannot be drawn from {len(pool)} items")
        if len(pool) ** min(k, 64) > 1_000_000:
            kinds = Counter(native.stand_ins(pool, self._compares_identity))
            self._expect_paths(_count_samples(tuple(kinds.values()), k))
        if k == 0:
            self.chance(1)  # it is a draw all the same, which `so_far` names
        return [pool.pop(self._choose_position(pool)) for _ in range(k)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Shuffles in place. Every order is a branch, so prefer sample for a few cards of many."""
        for position, item in enumerate(self.sample(x, len(x))):
            x[position] = item

    def random(self, *_: object, **__: object) -> NoReturn:
        """Refused, as are the other draws of a real number."""
        raise GameError("a real number cannot be drawn exactly: for `rng.random() < p` write "
                        "`rng.chance(p)`, and for several results `rng.choices(results, weights)`")

    uniform = triangular = gauss = normalvariate = expovariate = betavariate = random


def weights_given(weights: Iterable[Number] | None, running: Iterable[Number] | None) -> list[Number] | None:
    if running is None:
        return None if weights is None else list(plain(weights))
    if weights is not None:
        raise GameError("choices takes weights or cum_weights, not both")
    sums = [native.fraction(number, "a weight") for number in plain(running)]
    return [after - before for before, after in zip([Fraction(0), *sums], sums)]


@functools.lru_cache(maxsize=256)
def _count_rolls(n: int, sides: int) -> int:
    if not (hasattr(n, "__index__") and hasattr(sides, "__index__") and n >= 0 and sides >= 1):
        raise GameError(f"roll takes a number of dice and of sides, not {brief(n)} and {brief(sides)}")
    return min(math.comb(n + sides - 1, min(n, sides - 1, 64)), 2**62)


@functools.lru_cache(maxsize=64)
def _rolls(n: int, sides: int) -> tuple[Sequence[tuple[int, ...]], Sequence[int]]:
    rolls = tuple(itertools.combinations_with_replacement(range(1, sides + 1), n))
    return rolls, tuple(_count_orders(map(roll.count, set(roll))) for roll in rolls)


def _count_orders(repeats: Iterable[int]) -> int:
    orders, size = 1, 0
    for repeat in repeats:
        size += repeat
        orders *= math.comb(size, repeat)
    return orders


def _repeated(items: list[Item], counts: list[int]) -> list[Item]:
    if len(counts) != len(items) or min(counts, default=0) < 0:
        raise GameError(f"{len(items)} items need as many counts, none negative, not {brief(counts)}")
    return [item for item, count in zip(items, counts) for _ in range(count)]


@functools.lru_cache(maxsize=64)
def _count_samples(kinds: Sequence[int], k: int) -> int:
    """No more than there are: the orders of one sample that is as varied as can be, or of distinct items."""
    spread = sorted((copy, kind) for kind, copies in enumerate(kinds[:k]) for copy in range(copies))[:k]
    orders = _count_orders(Counter(kind for _, kind in spread).values())
    return min(max(orders, math.perm(len(kinds), min(k, len(kinds)))), 2**62)


@functools.cache
def _exact_rng_class() -> type:
    return type("Rng", (native.Draws, Rng), {"__slots__": ("_compares_identity",), "__module__": __package__})


def exact_rng(compares_identity: bool) -> native.Draws:
    rng: native.Draws = _exact_rng_class()()
    rng._compares_identity = compares_identity
    return rng
