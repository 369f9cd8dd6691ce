"""From a call to its results: attempts until one holds, and then the witness."""

from __future__ import annotations

import contextlib
import time
from typing import Any, NamedTuple

from .._guard import TURN
from .._values import GameError, LimitError
from .._watch import Watch
from .attempt import MOST_ATTEMPTS, Attempt, Experience, First, Settings
from .chained import Chained
from .decisions import solve_decisions
from .extent import explore
from .machine import START
from .origins import adopt
from .present import is_silenced
from .program import Program
from .sealed import REALS
from .signals import Looked, Signal
from .solved import Solved
from .stage import Stage
from .views import Strategies
from .witness import real_results, require_fit

_WITNESS_SHARE = 0.05  # of the time spent


class Solution(NamedTuple):
    results: Chained
    states: int
    strategies: Strategies | None
    depends_on_strategies: bool


def solve_call(call: list[Any], settings: Settings) -> Solution:
    """`call` is the function and its arguments."""
    if is_silenced():
        raise GameError("exact() cannot be called by a simulator that is being solved")
    adopt(getattr(getattr(call[0], "__code__", None), "co_filename", ""))
    with TURN, Watch() as watch:
        began = time.perf_counter()
        with Stage(is_exact=True) as stage:
            roots = list(call)
            stage.add(roots)
            solution = _attempts(stage, Program(stage.world.functions), roots, settings, watch)
            stage.require_nothing_escaped()
        plays = real_results(list(call), max(_WITNESS_SHARE * (time.perf_counter() - began), 0.0005),
                             solution.strategies)
    with contextlib.suppress(LimitError):  # its counters cannot be listed
        require_fit(*plays, solution.results.listed(is_rough=True))
    return solution


def _attempts(stage: Stage, program: Program, call: list[Any], settings: Settings, watch: Watch) -> Solution:
    experience = Experience()
    Signal.raised = None
    extremes = program.range_of(call[0])
    for _ in range(MOST_ATTEMPTS):
        try:
            with Attempt(stage, program, experience, settings, watch) as attempt:
                attempt.rewrite({})
                attempt.take_over()
                return _explored(attempt, attempt.first_state([(START, (), *call)]), extremes)
        except Signal as signal:
            experience.learn(signal)
    raise GameError(
        "the simulator keeps showing new lines that draw, or values that it looks at, and cannot be followed")


def _explored(attempt: Attempt, first: First, extremes: tuple[int, int] | None) -> Solution:
    search, templates = explore(attempt, first)
    strategies, decided = solve_decisions(attempt, search, templates) if search.has_decisions() else (None,
                                                                                                      None)
    counted = decided.played() if decided else search.counted()
    solved = Solved(counted, templates.counter_counts, search.state_count(), search.is_complete(),
                    attempt.settings)
    search.finish()
    try:
        is_linear = solved.has_linear_counters()
    except LimitError:  # one of them is multiplied
        is_linear = False
    if not is_linear:
        raise Looked(templates.sites)
    results = {ending - 1: templates.all[ending - 1] for ending in sorted(counted.endings()) if ending}
    is_settled_by_value = len(templates) <= 2 and all(type(result) in REALS for result in templates.all)
    return Solution(Chained(solved, results, False, extremes), solved.states, strategies,
                    decided is not None and not is_settled_by_value and decided.has_alternatives())
