"""The states between a script's trials, each weighted by how often play is in it."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from ..._extension import native
from ..._values import GameError
from ..attempt import Attempt
from ..variables import differing
from .tallied import Tallied, TrialEnds

_MOST_CLASSES = 40


class LongRun:
    def __init__(self, attempt: Attempt, line: int, most_added: dict[str, Fraction]) -> None:
        self._attempt, self._line, self._most_added = attempt, line, most_added
        self._means = attempt.settings.means(False, attempt.watch)

    def _is_between(self, search: native.Search, state: int) -> bool:
        stack = self._attempt.snapshots.restore(search.state(state))
        return bool(self._attempt.machine.points[stack[-1][0]].is_between)

    def _differing(self, search: native.Search, states: list[int]) -> list[str]:
        return differing(self._attempt, list(map(search.state, states)))

    def _independent_trial(self, search: native.Search) -> list[int] | None:
        """In a search that is not complete: a state to start from, and then all at which its trial can end.

        None unless play goes on alike from all of those that have been explored.
        """
        between = [state for state in range(search.state_count()) if self._is_between(search, state)]
        start = between[:1]
        for _ in range(20):
            if not start:
                break
            trial = native.one_trial(search, [(state, int(state == start[0]), []) for state in between])
            ends = [between[ending - 1] for ending in sorted(trial.endings()) if ending]
            others = [end
                      for end in ends if search.is_expanded(end) and not search.go_on_alike(start[0], end)]
            if not others:
                return [*start, *(end for end in ends if end != start[0])]
            start = others[:1]
        return None

    def left(self, search: native.Search) -> Fraction:
        """At most the chance that a trial comes to a state that is not explored."""
        if (states := self._independent_trial(search)) is None:
            return Fraction(1)
        means = self._attempt.settings.means(True, self._attempt.watch)
        trial = native.one_trial(search, [(state, int(state == states[0]), []) for state in states])
        chain = trial.project([(0, [], []), *[(1, [], [])] * len(states)], 2, means)
        assert chain is not None
        unexplored, _, endless = chain.odds(None, means)[0]
        return Fraction(unexplored.upper + endless.upper)

    def tallied(self, search: native.Search) -> Tallied:
        if not search.is_complete():
            return TrialEnds(self._attempt, search, self._independent_trial(search) or [], [1]).tallied(
                [], self._most_added)
        runs = native.LongRun(search, self._means)
        classes = [[(place, state) for place, state in enumerate(states) if self._is_between(search, state)]
                   for states in runs.classes()]
        if not all(classes):
            raise GameError(f"a trial of the loop at line {self._line} may never end, so there is no long "
                            "run; give the CALL of one trial, whose answer has the chance of that")
        found = [self._in_class(search, runs, number, ends)
                 for number, ends in enumerate(classes[:_MOST_CLASSES])]
        if len(classes) > _MOST_CLASSES or any(found[0].numbers() != other.numbers() for other in found[1:]):
            names = self._differing(search,
                                    [ends[0][1] for ends in classes]) or ["what the first trials leave"]
            raise GameError(f"the long run of the loop at line {self._line} depends on early luck, in "
                            f"{' and '.join(names[:3])}; set that anew in each trial, or give the CALL of "
                            "one")
        return found[0]

    def _in_class(self, search: native.Search, runs: Any, number: int,
                  ends: list[tuple[int, int]]) -> Tallied:
        states = [state for _, state in ends]
        if all(search.go_on_alike(states[0], state) for state in states):
            return TrialEnds(self._attempt, search, states, [1]).tallied([], {})
        shares = runs.visits(number, [place for place, _ in ends], self._means)
        scale = math.lcm(*(share.denominator for share in shares))
        return TrialEnds(self._attempt, search, states, [int(share * scale) for share in shares]).tallied(
            self._differing(search, states) or ["the state of play"], {})
