"""Reads a script's tallies off the states at which a trial ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..._bounds import Bounds, Value
from ..._extension import native
from ..attempt import Attempt
from ..chained import Chained
from ..contents import attributes_of
from ..listed import ZERO, Listed, lower, total, upper
from ..logs import SealedBag, SealedLog
from ..records import SealedHistogram, SealedRecord
from ..sealed import Sealed, SealedCount, SealedReal, SealedValue
from ..signals import Looked
from ..solved import Form, Solved
from ..templates import Templates
from ..variables import variables
from .endless import RECORD


class Tallied(NamedTuple):
    means: dict[str, Value]  # per trial
    lists: dict[str, Chained | Listed]  # what is appended
    left_out: list[str]
    carried: list[str]
    idle: set[str]  # the tallies that no explored play adds to

    def numbers(self) -> object:
        return ({name: mean for name, mean in self.means.items() if mean != 0},
                {name: {key: p for key, (_, p) in each.listed().by_key.items()}
                 for name, each in self.lists.items()})


def sealed_in(attempt: Attempt, stack: list[Any]) -> dict[str, Any]:
    """By their names as they would be written, the shortest first."""
    found: dict[str, Any] = {}
    seen: set[int] = set()
    waiting = [(name.removeprefix(RECORD), value) for name, _, value in variables(attempt, stack) if name]
    for name, value in waiting:
        if type(value) in (SealedCount, SealedReal, SealedValue):
            found.setdefault(name, value)
        elif id(value) not in seen:
            seen.add(id(value))
            found.update({name: value} if issubclass(type(value), Sealed) else {})
            waiting += _parts_of(name, value)
    return found


def _parts_of(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    kind = type(value)
    if kind is SealedBag:
        yield from ((f"{name}[{key!r}]", count)
                    for key, count in _by_key(list(zip(value._keys, value._counts))))
    elif issubclass(kind, SealedLog):
        yield f"len({name})", value._length
        yield from [(name + "#", value._bag)] if kind is SealedRecord and value._bag is not None else ()
    elif issubclass(kind, (list, tuple, dict)):
        for key, item in value.items() if issubclass(kind, dict) else enumerate(value):
            if type(item) not in (int, str):
                yield f"{name}[{key!r}]" if native.is_merged(key, False) else f"{name}[...]", item
    elif not kind.__module__.startswith("oddsmith"):
        members = vars(value) if kind is type else attributes_of(value) or {}
        yield from ((f"{name}.{key}", item) for key, item in members.items() if key[:2] != "__")


def _by_key(entries: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    try:
        return sorted(entries, key=lambda entry: entry[0])  # type: ignore[no-any-return]
    except TypeError:
        return entries


def _position(counter: Any) -> int:
    return int((counter._count if type(counter) is SealedReal else counter)._form[2][0][0])


def root_of(name: str) -> str:
    """The last variable or attribute in a tally's name."""
    return re.split(r"[\[#)]", name.removeprefix("len("))[0].rpartition(".")[2]


class TrialEnds:
    """One trial, as a game that starts in one of these states by their weights, and ends in one of them."""

    def __init__(self, attempt: Attempt, search: native.Search, states: list[int],
                 weights: list[int]) -> None:
        self._attempt = attempt
        self._sealed: list[dict[str, Any]] = []
        counts = []
        for state in states:
            stack = attempt.snapshots.restore(search.state(state))
            attempt.snapshots.take(stack, True)
            counts.append(attempt.snapshots.forms()[0] - 1)
            self._sealed.append(sealed_in(attempt, stack))
        self._names = [name for name in self._sealed[-1]
                       if all(type(own.get(name)) in (SealedCount, SealedReal) for own in self._sealed)]
        starts = [(state, weight, self._start_forms(own, count))
                  for state, weight, own, count in zip(states, weights + [0] * len(states), self._sealed,
                                                       counts)]
        self._solved = Solved(native.one_trial(search, starts), counts, search.state_count(),
                              search.is_complete(), attempt.settings)

    def _start_forms(self, own: dict[str, Any], count: int) -> list[int]:
        """Each of a state's counters as the start's own of that name, and any other as one more."""
        numbers = {_position(own[name]): number for number, name in enumerate(self._names)}
        return [count + 1, *(word for position in range(count)
                             for word in (0, 1, numbers.get(position, len(self._names)), 1))]

    def _first_worths(self, counters: dict[int, Any]) -> list[int] | None:
        """What the start's counters add to these, which are by ending. None if that depends on the play."""
        chain = self._solved.project({end: (1, [Form(0, [0] * _position(counter) + [1])])
                                      for end, counter in counters.items()})
        return chain.first_worths[0] if chain else None

    def _only_added_to(self) -> list[str]:
        """A trial leaves each of these what it was, plus an amount that no other counter has a say in."""
        tallies, tangled = [], []
        for number, name in enumerate(self._names):
            worths = self._first_worths({end: own[name] for end, own in enumerate(self._sealed)})
            if worths == [0] * number + [1]:
                tallies.append(name)
            elif worths is None or any(worths[number:number + 1]):
                others = [other for other, worth in zip(self._names, worths or ()) if worth and other != name]
                tangled += others or [name]
        sites = [self._sealed[0][name]._sites() for name in tangled]
        if sites:  # the one that is set anew goes first, and the others may then be plain
            raise Looked(next((each for each in sites if each & self._attempt.tallies.restarted), sites[0]))
        return tallies

    def _is_of_one_trial(self, values: dict[int, Any]) -> bool:
        numbering = Templates()
        return all(self._first_worths({end: counter}) == []
                   for end, value in values.items() for counter in numbering.number(value)[1])

    def _amounts(self) -> dict[str, dict[int, Any]]:
        """What a trial adds to each tally, by ending."""
        amounts = {name: {end: own[name] for end, own in enumerate(self._sealed)}
                   for name in self._only_added_to()}
        for name in [name for name, value in self._sealed[0].items() if type(value) is SealedHistogram]:
            added = {end: own[name]._last for end, own in enumerate(self._sealed) if own[name]._last}
            if not self._is_of_one_trial({end: amount for end, (_, amount) in added.items()}):
                self._sealed[0][name]._look()
            for key, _ in _by_key(list(dict(added.values()).items())):
                amounts[f"{name}[{key!r}]"] = {end: amount
                                               for end, (own, amount) in added.items() if own == key}
        return amounts

    def tallied(self, carried: list[str], most_added: dict[str, Fraction]) -> Tallied:
        """`most_added` bounds what the trials add that have not been explored."""
        means, left_out = {}, [name for name, value in self._sealed[0].items() if type(value) is SealedValue]
        unexplored = ZERO if self._solved.is_complete else upper(self._solved.odds()[-2])
        for name, amounts in self._amounts().items():
            mean = Chained(self._solved, amounts, False, None).moment_of_explored(1)
            most = most_added.get(root_of(name), most_added.get(RECORD + root_of(name)))
            if unexplored and most is None:
                left_out += [name] * (name[:4] != "len(" and "#" not in name)
            else:
                slack = unexplored * (most or 0)
                means[name] = Bounds(lower(mean) - slack, upper(mean) + slack) if slack else mean
        lists = {name: self._appended(name, means) for name, value in self._sealed[0].items()
                 if type(value) is SealedRecord and means.get(f"len({name})") != 0}
        used = self._attempt.tallies.used
        idle = {name
                for name in self._names if means.get(name) == 0 and not self._sealed[0][name]._sites() & used}
        return Tallied({name: mean for name, mean in means.items() if "#[" not in name},
                       {name: results for name, results in lists.items() if results},
                       left_out + [name for name, results in lists.items() if results is None], carried, idle)

    def _appended(self, name: str, means: dict[str, Value]) -> Chained | Listed | None:
        """None if that is not known."""
        records = [own[name] for own in self._sealed]
        if f"len({name})" not in means or not all(record._is_known for record in records):
            return None
        if (bag := records[0]._bag) is not None:
            entries = [(key, mean)
                       for key in bag._keys if (mean := means.get(f"{name}#[{key!r}]", ZERO)) != 0]
            whole = total(mean for _, mean in entries)
            listed = Listed([(key, mean / whole) for key, mean in entries], ZERO, ZERO, False)
            return listed if self._solved.is_complete else None
        values = {end: record._last[0] for end, record in enumerate(records) if record._last}
        is_given = means[f"len({name})"] != 1
        return Chained(self._solved, values, is_given,
                       None) if values and self._is_of_one_trial(values) else None
