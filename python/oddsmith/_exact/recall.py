"""Solves a call once, as a game of its own, if it changes nothing outside itself. It is then one weighted
draw.

A call is known by a snapshot of its first frame and of the globals. That it changes nothing is not read from
its source: every way through it must end with the same snapshot.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from .._extension import native
from .._steps import exact_rng
from .machine import KEPT, UNKNOWN, Frame, Machine
from .play import Ending, Play, drawing_from
from .present import now
from .signals import Impure, Signal

_QUICK_WORK = 3000
_MOST_WORK = 200_000
_MOST_RESULTS = 5000
_MOST_DEPTH = 25
_SOLVE_COST = 30  # in runs, beyond those of exploring
_CREDIT = 500 * _SOLVE_COST
_SCALARS = (int, str, bool, type(None))


class _Results(NamedTuple):
    values: tuple[Any, ...]  # or else the positions of their snapshots
    weights: list[int]
    snapshots: list[bytes] | None


class _Record:
    """Of one routine."""

    def __init__(self) -> None:
        self.known: dict[bytes | None, _Results] = {}
        self.is_hopeless = False
        # Plus the runs that have used its results, less the cost of solving. Below 0, no more is solved.
        self.balance = _CREDIT


class Recall:
    def __init__(self, machine: Machine, snapshots: native.Snapshots, note_fork: Callable[[], None],
                 means: Callable[[bool], native.Means]) -> None:
        self._machine = machine
        self._snapshots = snapshots
        self._note_fork = note_fork
        self._take = snapshots.take
        self._means = means
        self._records: dict[int, _Record] = {}
        self.in_hand: list[bytes] = []

    def result_of(self, frame: Frame) -> Any:
        """What is said of a call when it is first met must hold for every later run that meets it."""
        record = self._records.get(frame[0]) or self._records.setdefault(frame[0], _Record())
        if record.is_hopeless or (self._machine.is_at_start and not now.rng._has_forked()):
            return UNKNOWN
        key = self._take(frame, True)
        results = record.known.get(key) or (record.balance >= 0 and key and self._solved(frame, key, record))
        if not results:
            return UNKNOWN
        record.balance += record.balance >= 0
        values, weights, snapshots = results
        drawn = now.rng._weighted_choice(values, weights) if len(weights) > 1 else values[0]
        return self._snapshots.rebuild(snapshots[drawn]) if snapshots else drawn

    def _solved(self, frame: Frame, key: bytes, record: _Record) -> _Results | None:
        if key in self.in_hand or len(self.in_hand) > _MOST_DEPTH:
            raise Impure
        self.in_hand.append(key)
        was_at_start = self._machine.is_at_start
        try:
            results: _Results | None = self._snapshots.aside(lambda: self._solve(frame))
        finally:
            self.in_hand.pop()
            self._machine.is_at_start = was_at_start
        if results is not None:
            record.known[key] = results
        record.balance = -1 if results is None else record.balance - _SOLVE_COST - len(results.weights)
        record.is_hopeless = not record.known
        return results

    def _solve(self, frame: Frame) -> _Results | None:
        snapshots = self._snapshots
        objects = snapshots.objects_in(frame, True)
        before = snapshots.take((frame, objects), True)
        first = snapshots.take([(KEPT, (), (frame, objects)), frame], True)
        numbers: dict[bytes, Ending] = {}

        def end(reached: tuple[Any, tuple[Frame, list[Any]]]) -> Ending:
            result, kept = reached
            if snapshots.take(kept, True) != before or snapshots.has_moved_counters():
                raise Impure
            if type(result) not in _SCALARS and {*map(id, snapshots.objects_in(result, False))} & {
                *map(id, kept[1])
            }:
                raise Impure
            taken = snapshots.take(result, False)
            if taken is None or snapshots.forms()[0] > 1 or len(numbers) > _MOST_RESULTS:
                raise Impure
            return numbers.setdefault(taken, (len(numbers) + 1, ()))

        if first is None:
            return None
        search = native.Search(snapshots, Play(self._machine, end, self._note_fork), first, [], _MOST_WORK,
                               now.compares_identity)
        if not _explored(search) or search.has_counted():
            return None
        means = self._means(search.work() < _QUICK_WORK)
        chain = search.counted().project([(number, [], []) for number in range(len(numbers) + 1)],
                                         len(numbers) + 1, means)
        assert chain is not None
        _, *chances, endless = chain.odds(None, means)[0]
        scale = math.lcm(*(chance.denominator for chance in chances))
        weights = [chance.numerator * (scale // chance.denominator) for chance in chances]
        values = tuple(map(snapshots.rebuild, numbers))
        if all(type(value) in _SCALARS for value in values):
            return None if endless else _Results(values, weights, None)
        return None if endless else _Results(tuple(range(len(values))), weights, list(numbers))


def _explored(search: native.Search) -> bool:
    rng = exact_rng(now.compares_identity)
    try:
        with drawing_from(rng):
            return search.explore(rng, _QUICK_WORK, _MOST_WORK) or (
                not search.seems_explored() and search.explore(rng, _MOST_WORK, _MOST_WORK))
    except Impure:
        Signal.raised = None
    except Exception:  # which its caller may catch
        if Signal.raised:
            raise Signal.raised from None
    return False
