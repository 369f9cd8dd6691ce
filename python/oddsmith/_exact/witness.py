"""Plays the unchanged simulator with real random numbers, as a guard against a fault of our own."""

from __future__ import annotations

import math
import sys
import time
from collections import Counter
from collections.abc import Hashable
from typing import Any

from .._values import GameError, brief
from .contents import key_of
from .keeper import Keeper
from .listed import Listed, fresh, lower, upper
from .present import now
from .rewrite.facts import Lessons
from .signals import Refusal, Signal
from .stage import Stage
from .tallies import Tallies
from .views import Strategies

_ALPHA = 1e-9
_LEAST_PLAYS = 5
_FAULT = (
    "so the exact answer is withheld. Either the simulator depends on something that cannot be followed, "
    "such as a cache or an object's address, or this is a fault of oddsmith's"
)


class _Abandoned(BaseException):
    pass


def real_results(call: list[Any], seconds: float, strategies: Strategies | None) -> tuple[list[Any], int]:
    """The results of plays for about so long, and how many more were abandoned."""
    results: list[Any] = []
    with Stage(is_exact=False) as stage:
        stage.add(call)
        stage.set(now, "decide", None)
        keeper = Keeper(stage, Tallies(Lessons()), False)
        with keeper.playing({}):
            first = keeper.snapshots.take(tuple(call), True) or b""
            due = time.perf_counter() + seconds
            try:
                while len(results) < _LEAST_PLAYS or time.perf_counter() < due:
                    function, *arguments = keeper.snapshots.restore(first)
                    now.decide = strategies and strategies.follower()
                    results.append(fresh(_played(function, arguments, due + seconds)))
            except (_Abandoned, RecursionError):
                return results, 1
            except Refusal as refusal:
                Signal.raised = None
                raise GameError(str(refusal)) from None
            except Exception as error:
                raise GameError(
                    f"a real play raised {brief(error)}, which no explored play does, {_FAULT}") from error
    return results, 0


def _played(function: Any, arguments: list[Any], deadline: float) -> Any:
    lines = 0

    def trace(frame: object, event: str, argument: object) -> Any:
        nonlocal lines
        lines += 1
        if lines % 256 == 0 and time.perf_counter() > deadline:
            raise _Abandoned
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return function(*arguments)
    finally:
        sys.settrace(before)


def _surprise(count: int, plays: int, chance: float) -> float:
    """Chernoff's bound: a count of at least this has probability at most exp(-surprise)."""
    share = count / plays
    if share <= chance:
        return 0
    rest = (1 - share) * math.log((1 - share) / (1 - chance)) if share < 1 else 0
    return plays * (share * math.log(share / max(chance, 1e-300)) + rest)


def require_fit(results: list[Any], abandoned: int, listed: Listed) -> None:
    """An abandoned play may count as any result. Time sets the number of plays, so alpha is shared among
    all."""
    counts: Counter[Hashable] = Counter(map(key_of, results))
    plays, rest = len(results) + abandoned, float(upper(listed.rest))
    for result in results:
        if not listed.has(result) and listed.rest == 0:
            raise GameError(f"a real play gave {brief(result, 80)}, which no explored play does, {_FAULT}")
    most = -math.log(_ALPHA / (4 * len(listed.by_key) + 1) / (plays * (plays + 1)))
    unlisted = sum(count for key, count in counts.items() if key not in listed.by_key)
    cells = [("a result that is not listed", unlisted, 0.0, rest)]
    running = [0, 0.0, 0.0]
    for key, (result, chance) in listed.by_key.items():
        own = [counts[key], float(lower(chance)), float(upper(chance))]
        running = [sum(pair) for pair in zip(running, own)]
        cells += [(result, *own), (result, *running)]  # type: ignore[list-item]
    for result, count, least, greatest in cells:
        others = len(results) - count
        if max(_surprise(count, plays, min(greatest + rest + 1e-12, 1)),
               _surprise(others, plays, 1 - least + 1e-12)) > most:
            raise GameError(
                f"{plays:,} real plays do not fit the odds that were found for {brief(result, 80)}, {_FAULT}")
