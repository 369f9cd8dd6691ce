"""How far to explore: to the end, or until little probability is left, or until the game must be refused."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

from .._extension import native
from .._values import MAX_STATES, GameError, LimitError
from .._watch import resident_mib
from .attempt import Attempt, First
from .dice import Dice
from .play import Play, drawing_from
from .templates import Templates
from .variables import differing, value_counts

_LITTLE = Fraction(1, 10**10)
_LEAST_PATIENCE = 60_000  # runs, for a game that may yet have an end
_BATCH = 20_000
_STATES_BEFORE_PROBING = 60_000
_PROBES = 12_000
_THIN = 5000  # states explored for each that waits, as along a line without end
_MOST_CARRIED = 50_000  # states between a script's trials


class Trials(NamedTuple):
    """For a script, whose play should go on for ever."""

    refuse_end: Callable[[Any], Any]
    left: Callable[[native.Search], Fraction]  # the chance that one trial is not explored


def explore(attempt: Attempt, first: First, trials: Trials | None = None) -> tuple[native.Search, Templates]:
    def begin() -> tuple[native.Search, Templates]:
        endings = Templates()
        return attempt.new_search(first, trials.refuse_end if trials else endings.number), endings

    (search, endings), settings = begin(), attempt.settings
    first_mib = resident_mib()
    work, due, enough, probe_due = 50, 0, 0, _STATES_BEFORE_PROBING
    while not attempt.explore(work):
        work, states = search.work(), search.state_count()
        attempt.watch("exploring states", states, 0)
        is_large = states > settings.max_states or resident_mib() - first_mib > settings.mib
        if not enough and (work >= due
                           or is_large) and not search.has_decisions() and search.seems_explored():
            left = trials.left(search) if trials else _left(attempt, search, len(endings))
            enough, due = work * (left < _LITTLE), work * 3 // 2
        if enough and (settings.bounds or is_large or work > max(6 * enough, _LEAST_PATIENCE)):
            if work > enough:
                search, endings = begin()
                attempt.explore(enough - 1)
            break
        if is_large:
            limit = (
                f"{settings.max_states:,}" if states > settings.max_states else f"{settings.mib} MiB"
            )
            _refuse(attempt, _some_states(search), f"are past the limit of {limit}",
                    states <= settings.max_states)
        if states > probe_due and not enough:
            probe_due = 3 * states
            _refuse_early(attempt, search, trials is not None)
        work += min(work, _BATCH)
    return search, endings


def _refuse_early(attempt: Attempt, search: native.Search, has_trials: bool) -> None:
    if has_trials:
        _require_little_carried(attempt, search)
    is_thin = (
        search.waiting_count() * _THIN < search.state_count()
        and search.state_count() > 2 * _STATES_BEFORE_PROBING
    )
    if is_thin and attempt.settings.max_states == MAX_STATES:
        _refuse(attempt, _some_states(search), "seem to have no end")
    _probe(attempt, search)


def _left(attempt: Attempt, search: native.Search, endings: int) -> Fraction:
    """At most the probability of coming to a state that is not explored."""
    means = attempt.settings.means(True, attempt.watch)
    chain = search.counted().project([(0, [], []), *[(1, [], [])] * endings], 2, means)
    assert chain is not None
    return Fraction(chain.odds(None, means)[0][0].upper)


def _some_states(search: native.Search) -> list[bytes]:
    return [search.state(number)
            for number in range(0, search.state_count(), search.state_count() // 3000 + 1)]


def _probe(attempt: Attempt, search: native.Search) -> None:
    """Plays on at random from the newest states. If so few of these plays meet that they must be spread over
    more states than the limit, it refuses at once."""
    dice, snapshots, count = Dice(), attempt.snapshots, search.state_count()
    play = Play(attempt.machine, lambda result: (0, ()), lambda: None, attempt.at_stop)
    states = [search.state(dice.randint(count // 2, count - 1))
              for _ in range(max(_PROBES, min(count // 6, 40_000)))]
    most = 0.0
    with drawing_from(dice):
        while True:
            reached = []
            for state in states:
                dice.has_forked = False
                try:
                    stack = play.go_on(snapshots.restore(state))
                except Exception as error:
                    attempt.blame(error)
                reached.append(snapshots.take(stack, True) if type(stack) is list else None)
            states = [state for state in reached if state]
            meetings = sum(count * (count - 1) // 2 for count in Counter(states).values())
            spread = len(states)**2 / (3 * meetings + 20)
            if spread > attempt.settings.max_states:
                _refuse(attempt, states, f"are past the limit of {attempt.settings.max_states:,}")
            if spread < 1.1 * most or not states:
                return
            most = spread


def _require_little_carried(attempt: Attempt, search: native.Search) -> None:
    some = _some_states(search)
    between = [state for state in some
               if attempt.machine.points[attempt.snapshots.restore(state)[-1][0]].is_between]
    if len(between) / len(some) * search.state_count() > _MOST_CARRIED:
        names = " and ".join(differing(attempt, between)[:1]) or "an array or an object"
        raise GameError(f"what one trial leaves for the next, in {names}, has no "
                        f"bound or more than {_MOST_CARRIED:,} values; set that anew in each trial, or give "
                        "the CALL of one")


def _refuse(attempt: Attempt, states: list[bytes], cause: str, is_of_memory: bool = False) -> NoReturn:
    counts = value_counts(attempt, states)
    most = sorted(counts, key=lambda name: -counts[name])[:3]
    named = ", ".join(f"{name} (at least {counts[name]:,})"
                      for name in most if counts[name] > max(1, counts[most[0]] // 100))
    raise LimitError(f"the simulator's states {cause}"
                     + f". These take the most values: {named}" * bool(named)
                     + "; keep only what later play depends on, such as a count, or raise "
                     + ("max_memory=" if is_of_memory else "max_states="))
