"""Results with their probabilities, and what is left beside them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

from .._bounds import Bounds, Value
from .._extension import native
from .._values import GameError, brief
from .contents import SCALARS, copy_of, key_of

ZERO = Fraction(0)


def lower(value: Value) -> Fraction:
    return value.lower if isinstance(value, Bounds) else value


def upper(value: Value) -> Fraction:
    return value.upper if isinstance(value, Bounds) else value


def total(values: Iterable[Value]) -> Value:
    """By halves, since a running sum of long fractions is slow."""
    terms = list(values)
    while len(terms) > 1:
        terms = [a + b for a, b in zip(terms[::2], terms[1::2])] + terms[len(terms) & ~1:]
    return terms[0] if terms else ZERO


def at_least(probability: Value, slack: Value = ZERO) -> Value:
    """It, and up to `slack` more."""
    if isinstance(probability, Fraction) and slack == 0:
        return probability
    ends = lower(probability), upper(probability) + upper(slack)
    return Bounds(*(min(max(end, ZERO), Fraction(1)) for end in ends))


def as_number(result: Any) -> Fraction:
    if isinstance(result, str) or not hasattr(result, "__float__"):
        raise GameError(
            f"the result {brief(result, 60)} is no number; take one from it with .part() or .map()")
    return native.fraction(int(result) if isinstance(result, int) else result, "a result")


def is_below(one: Any, other: Any) -> bool:
    try:
        return bool(one < other)
    except TypeError:
        raise GameError(f"{brief(one, 40)} and {brief(other, 40)} have no order; take a number from each "
                        "result with .part() or .map()") from None


def fresh(result: Any) -> Any:
    """A copy, for a function of the user's that might change it."""
    return result if type(result) in SCALARS else copy_of(result, lambda sealed: sealed)


def refuse_endless_play(chance: Value) -> None:
    if upper(chance) > 0 and (lower(chance) > 0 or upper(chance) > 1e-9):
        raise GameError(f"play never ends with probability {float(chance):.3g}, so there is no mean; "
                        ".given(lambda result: True) keeps the plays that end")


def refuse_unbounded_rest() -> NoReturn:
    raise GameError("the results that are not listed could be any numbers, so no mean can be proven; "
                    "only add to a counter that the simulator returns, or use at_least() or quantile()")


class Listed:
    """`rest` is the chance of the results that are not listed. If it `is_open`, they may be listed ones
    too."""

    def __init__(self, entries: list[tuple[Any, Value]], rest: Value, never_ends: Value, is_open: bool,
                 extremes: tuple[int, int] | None = None) -> None:
        """`extremes` are the least and the most that any result can be, if that is known."""
        self.entries, self.rest, self.never_ends = entries, rest, never_ends
        self.is_open = is_open and rest != 0
        self.extremes = extremes

    def listed(self, is_rough: bool = False) -> Listed:
        return self

    def samples(self) -> list[Any]:
        return [result for result, _ in self.entries]

    @cached_property
    def by_key(self) -> dict[Hashable, tuple[Any, Value]]:
        """Equal results as one, in order. Their probabilities leave out the rest."""
        groups: dict[Hashable, list[tuple[Any, Value]]] = {}
        for entry in self.entries:
            groups.setdefault(key_of(entry[0]), []).append(entry)
        merged: list[Any] = [(key, (group[0][0], total(p for _, p in group)))
                             for key, group in groups.items()]
        try:
            results = [group[0][0] for group in groups.values()]
            return dict(merged[at] for at in sorted(range(len(merged)), key=results.__getitem__))
        except (TypeError, ValueError):
            return dict(sorted(merged, key=lambda item: -upper(item[1][1])))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "by_key"}

    def has(self, result: Any) -> bool:
        return key_of(result) in self.by_key

    def probability(self, result: Any) -> Value:
        known = self.by_key.get(key_of(result))
        if known is None:
            return at_least(ZERO, self.rest)
        return at_least(known[1], self.rest if self.is_open else ZERO)

    def chance(self, test: Callable[[Any], Any]) -> Value:
        return at_least(total(p for result, p in self.entries if test(fresh(result))), self.rest)

    def up_to(self, limit: Any, is_included: bool) -> Value:
        return self.chance(lambda result: is_below(result, limit)
                           or (is_included and not is_below(limit, result)))

    def down_to(self, limit: Any) -> Value:
        return self.chance(lambda result: not is_below(result, limit))

    def mapped(self, function: Callable[[Any], Any]) -> Listed:
        entries = [(fresh(function(fresh(result))), p) for result, p in self.entries]
        return Listed(entries, self.rest, self.never_ends, True)

    def given(self, test: Callable[[Any], Any]) -> Listed:
        kept = [(result, p) for result, p in self.entries if test(fresh(result))]
        if not kept:
            raise GameError("no result that is listed passes the test, so nothing can be given it")
        whole = total(p for _, p in kept) + self.rest
        return Listed([(result, p / whole) for result, p in kept], self.rest / whole, ZERO, True,
                      self.extremes)

    def moment(self, power: int) -> Value:
        refuse_endless_play(self.never_ends)
        listed = total([p * as_number(result)**power for result, p in self.by_key.values()])
        if self.rest == 0:
            return listed
        if self.extremes is None:
            refuse_unbounded_rest()
        worths = [0, *(end**power for end in self.extremes)]
        return listed + Bounds(min(worths) * upper(self.rest), max(worths) * upper(self.rest))
