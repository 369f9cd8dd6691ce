"""A template is a result with a SealedCount in the place of each counter."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

from .._values import LimitError
from .contents import SCALARS, STRICTLY, attributes_of, copy_of, key_of
from .listed import as_number, fresh
from .play import Ending
from .sealed import REALS, SealedCount, SealedReal
from .signals import Signal

_MOST_TEMPLATES = 500_000
_FLAT = frozenset([*SCALARS, SealedCount])


class Templates:
    """Numbers them from 1. In each, the counters are at positions 0, 1, 2..."""

    def __init__(self) -> None:
        self.all: list[Any] = []
        self.counter_counts: list[int] = []
        self.sites: set[int] = set()  # of all those counters
        self._known: dict[Hashable, Ending] = {}
        self._flat: dict[Hashable, int] = {}  # a short cut for tuples

    def __len__(self) -> int:
        return len(self.all)

    def number(self, result: Any) -> Ending:
        """With the result's own counters."""
        if type(result) in SCALARS:
            return self._known.get((type(result), result)) or self._number(result)
        if type(result) is not tuple or not _FLAT.issuperset(map(type, result)):
            return self._number(result)
        key = tuple([None if type(item) is SealedCount else (type(item), item) for item in result])
        if key not in self._flat:
            self._flat[key] = self._number(result)[0]
        return self._flat[key], tuple([item for item in result if type(item) is SealedCount])

    def _number(self, result: Any) -> Ending:
        counters: list[SealedCount] = []

        def numbered(sealed: Any) -> Any:
            if type(sealed) is SealedReal:
                return SealedReal(numbered(sealed._count), sealed._steps)
            counters.append(sealed)
            self.sites |= sealed._form[0]
            return SealedCount(sealed._form[0], 0, ((len(counters) - 1, 1),))

        template = result if type(result) in SCALARS else copy_of(result, numbered)
        key = key_of(template, STRICTLY)
        ending = self._known.get(key)
        if ending is None:
            if len(self) == _MOST_TEMPLATES:
                raise LimitError(f"it has more than {_MOST_TEMPLATES:,} different results; return only what "
                                 "you want to know")
            self.all.append(template)
            self.counter_counts.append(len(counters))
            ending = self._known[key] = len(self), ()
        return (ending[0], tuple(counters)) if counters else ending


def filled(template: Any, totals: Sequence[int]) -> Any:
    return template if type(template) in SCALARS else copy_of(template, lambda sealed: sealed._value(totals))


def applied(function: Callable[[Any], Any], template: Any, counters: int) -> Any:
    """What the function makes of it, as a template. Raises a Signal if that would take the counters'
    values."""
    if not counters:
        return fresh(function(fresh(template)))
    some = range(7, 7 + counters)
    try:
        made = fresh(function(fresh(template)))
        if not Signal.raised and key_of(filled(made, some)) == key_of(function(filled(template, some))):
            return made
    except Exception:  # it will be met again with real numbers, if it is the function's own
        pass
    raise Signal


def line_of(template: Any) -> tuple[Fraction, Fraction] | None:
    """The slope and the offset of one that is a number with a counter in it."""
    if type(template) is SealedReal:
        return template._meant(1) - template._meant(0), template._meant(0)
    return (Fraction(1), Fraction(0)) if type(template) is SealedCount else None


def counts_for(template: Any, counters: int, result: Any) -> list[int] | None:
    """The counts that make this result of the template: None if there are none, and [] if they cannot be
    told."""
    counts: dict[int, int] = {}

    def find(part: Any, wanted: Any) -> bool:
        if line := line_of(part):
            count = part if type(part) is SealedCount else part._count
            if isinstance(wanted, REALS) and line[0] and -1e300 < wanted < 1e300:
                counts[count._form[2][0][0]] = round((as_number(wanted) - line[1]) / line[0])
            return isinstance(wanted, REALS)
        if type(part) in SCALARS:
            return bool(key_of(part) == key_of(wanted))
        if issubclass(type(part), (list, tuple)):
            return isinstance(wanted,
                              (list, tuple)) and len(part) == len(wanted) and all(map(find, part, wanted))
        if issubclass(type(part), dict) and isinstance(wanted, dict):
            return all(find(part[key], wanted[key]) for key in part if key in wanted)
        attributes = attributes_of(part) if type(part) is type(wanted) else None
        return attributes is None or find(attributes, attributes_of(wanted))

    if not find(template, result):
        return None
    found = [counts[at] for at in sorted(counts)]
    return [] if len(found) < counters else found if key_of(filled(template, found)) == key_of(
        result) else None
