"""What the rewritten code calls where it adds to a counter, appends to a list, or makes a text."""

from __future__ import annotations

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from .._extension import native
from .cards import FaceDownCard, face
from .logs import Keys, SealedBag, SealedLog, alone
from .origins import where
from .records import SealedHistogram, SealedRecord
from .rewrite.facts import Lessons
from .sealed import Cause, Sealed, SealedCount, SealedReal, SealedText, SealedValue
from .signals import Again, Looked
from .uniform import RandomFraction

_MOST_PARTS_OF_ONE = 10**8
_NUMPY_WHOLE = ("int64", "int32", "bool_", "bool")


class Tallies:
    """For one attempt. A list or a dict that play has made is sealed at the next stop, through `stand_ins`.

    One that was there before is sealed before play, and so needs another attempt.
    """

    def __init__(self, lessons: Lessons) -> None:
        self.stand_ins: dict[int, Callable[[], Sealed]] = {}
        self.number_of: Callable[[object], int | None] = lambda item: None  # in the world, once that is kept
        self.used: set[int] = set()
        self.restarted: set[int] = set()  # the sites of the counters that play sets anew
        self._lessons = lessons
        self._keys: dict[int, Keys] = {}
        self._counts: dict[tuple[int, int], SealedCount] = {}

    def sealed(self, container: Any, site: int, counter_site: int | None) -> Any:
        keys = self._keys.setdefault(site, Keys(site, site if counter_site is None else counter_site))
        is_recorded = site in self._lessons.recorded
        if counter_site is None:
            return SealedRecord(keys, len(container)) if is_recorded else SealedLog(site, len(container))
        is_dict = isinstance(container, dict)
        if not (all(type(count) in (int, SealedCount) for count in container.values()) if is_dict else
                (container % 1 == 0).all()):
            raise Looked([site])
        is_once = is_recorded and is_dict and site not in self._lessons.repeated
        return SealedHistogram(keys, container) if is_once else SealedBag(keys, container)

    def forget_sites(self) -> None:
        """So that those are known which play from here on uses."""
        self._counts.clear()
        self.used.clear()
        self.restarted.clear()

    def _seal_later(self, container: Any, site: int, counter_site: int | None) -> None:
        self.used.add(site)
        number = self.number_of(container)
        if number is None:
            self.stand_ins[id(container)] = functools.partial(self.sealed, container, site, counter_site)
        elif number in self._lessons.logs:  # some name for it was out of reach
            raise Looked([site])
        else:
            self._lessons.logs[number] = site, counter_site
            raise Again

    def restart(self, site: int, amount: float) -> Any:
        self.restarted.add(site)
        count = self.tally(site, amount)
        return amount if type(count) is SealedValue else count

    def log(self, site: int, items: Any) -> Any:
        if type(items) is list:
            self._seal_later(items, site, None)
        return items

    def entries(self, site: int, bag_site: int | None, container: Any, start_at_zero: bool) -> Any:
        """Where any entry may be added to, all are counters. Or else each set of them would be a state."""
        kind = type(container)
        is_bag = kind is Counter or (container.default_factory is int if kind is defaultdict else
                                     kind is dict and start_at_zero)
        is_array = kind.__name__ == "ndarray" and container.ndim == 1 and container.dtype.name in ("int64",
                                                                                                   "float64")
        if bag_site is not None and (is_bag
                                     or (is_array and container.base is None and len(container) < 2000)):
            self._seal_later(container, bag_site, site)
        elif kind in (list, dict):
            for key, count in enumerate(container) if kind is list else container.items():
                if type(count) is int:
                    container[key] = self.tally(site, count)
        return container

    def tally(self, site: int, amount: Any) -> Any:
        kind = type(amount)
        if kind is int or kind is bool:
            count = self._counts.get((site, amount))
            if count is None:
                self.used.add(site)
                count = self._counts[site, amount] = SealedCount(alone(site), int(amount))
            return count
        if kind is FaceDownCard:
            return self.tally(site, face(amount))
        if kind.__module__ == "numpy" and kind.__name__ in _NUMPY_WHOLE:
            return self.tally(site, int(amount))
        if kind in (str, Fraction, RandomFraction) or issubclass(kind, float):
            self.used.add(site)
            if issubclass(kind,
                          float) and abs(amount) < 1e5 and (parts := self._in_parts(amount)) is not None:
                return SealedReal.in_parts(SealedCount(alone(site), parts), self._lessons.parts_of_one)
            return SealedValue(alone(site))
        return amount

    def _in_parts(self, amount: float) -> int | None:
        lessons = self._lessons
        meant = native.fraction(amount, "an amount")
        finer = math.lcm(lessons.parts_of_one, meant.denominator)
        if finer != lessons.parts_of_one and lessons.counts_any_fraction and finer <= _MOST_PARTS_OF_ONE:
            lessons.parts_of_one = finer
            raise Again
        return int(meant * finer) if finer == lessons.parts_of_one else None

    def spell(self, site: int, spell: Callable[..., str], *values: Any) -> Any:
        for value in values[0] if len(values) == 1 and type(values[0]) is tuple else values:
            if issubclass(type(value), (Sealed, FaceDownCard, RandomFraction)):
                self.used.add(site)
                return SealedText(alone(site))
        return spell(*values)


def length(items: Any) -> Any:
    return items._length if type(items) is SealedLog else len(items)


def term(site: int, number: Any) -> Any:
    if type(number) is float:
        raise Looked([site])
    return number


def seen(value: Any) -> Any:
    """For `type`, which asks nothing that an object could notice."""
    kind = type(value)
    if kind is SealedCount or kind is RandomFraction:
        return 0 if kind is SealedCount else 0.0
    return value._look() if issubclass(kind, Sealed) else face(value)


def is_counts(container: Any) -> bool:
    return type(container) in (dict, Counter, defaultdict, SealedBag, SealedHistogram)


class Identity:
    """What id() gives, since an object has another address in each run."""

    __slots__ = ("_of",)

    def __init__(self, item: Any) -> None:
        self._of = face(item)

    def __eq__(self, other: object) -> bool:
        return type(other) is Identity and self._of is other._of

    def __hash__(self) -> int:
        return 0


def clock(function: Any) -> Any:
    is_clock = getattr(getattr(function, "__self__", None), "__module__", "") in ("datetime", "pandas")
    return the_time if is_clock else function


def the_time(*_: object, **__: object) -> SealedValue:
    return SealedValue(frozenset([Cause(where(), "the time that is read here has a say in play",
                                        "count turns, or draw from `random`")]))  # type: ignore[list-item]
