"""Watches over the exploration of a user's game: its progress, its memory, and what its function changes."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ._changes import Changes, Rerun
from ._extension import native
from ._outside import Outside
from ._real_chance import USE_RNG, Entropy, shared_generators, state_of
from ._values import GameError, LimitError, brief
from ._watch import Watch, resident_mib

# Judging a change puts the user's objects back for a moment, which another exploration must not see.
# Exploring holds the GIL, so little is lost by taking turns.
TURN = threading.RLock()

_FREE_LOOKS = 1000  # places that may be looked at before the runs have to pay for it
_RUNS_PER_PLACE = 64
_RUNS_BEFORE_PARSING = 2000  # a smaller game is watched in less time than its source is parsed


class Guard:
    """The extension uses `aliasing`, `tripwire`, enter(), leave(), note_tripped() and inspect()."""

    def __init__(self, start: object, outside: Outside, watch: Watch, max_memory: int) -> None:
        self._start = start
        self._watch = watch
        self._max_memory = max_memory
        self._first_mib = resident_mib()
        self._due = self._began = time.monotonic()
        self._has_trimmed = False
        self._changes = Changes(outside)
        self._looked_at = 0
        self._run_to_look = 1
        self._has_relaxed = False
        self._entropy = Entropy()
        self._outside = outside
        self.aliasing = native.Aliasing(outside.compares_identity)
        self.tripwire = self._changes.tripwire
        self.note_tripped = self._changes.note_tripped
        self.enter = self._changes.enter
        self.leave = self._changes.leave

    @contextmanager
    def judging(self, states: Callable[[], Sequence[Any]], rerun: Rerun) -> Iterator[None]:
        """Refuses the game that is explored inside, if its function depends on more than it is given."""
        shared = [(generator, state_of(generator)) for generator in shared_generators()]
        try:
            with self._entropy.watching():
                yield
        except (LimitError, MemoryError):
            raise
        except Exception:  # which may be only a symptom
            self._changes.require_harmless(states, rerun, is_explored=False)
            raise
        self._require_no_entropy()
        if [(generator, state_of(generator)) for generator in shared_generators()] != shared:
            _require_no_shared_draw(states(), rerun)
        self._changes.require_harmless(states, rerun, is_explored=True)

    def inspect(self, runs: int, states: int, state: object) -> int:
        """Returns the run after which to call it again."""
        self._require_no_entropy()
        if runs >= self._run_to_look:
            self._looked_at += self._changes.look()
            self._changes.watch_new_places()
            if runs == 1 and self._outside.compares_identity:  # by now, what is made on first use is there
                self.aliasing.pin(tuple(self._outside.objects()))
            self._run_to_look = max(runs + runs // 16, (self._looked_at - _FREE_LOOKS) * _RUNS_PER_PLACE)
        if runs >= _RUNS_BEFORE_PARSING and not self._has_relaxed:
            self._changes.relax_if_pure()
            self._has_relaxed = True
        if time.monotonic() >= self._due:
            self._watch("exploring states", states, 0)
            self._require_memory(state)
            self._due = time.monotonic() + 0.02
        return runs + 1 + min(runs // 64, 127)

    def _require_no_entropy(self) -> None:
        if self._entropy.was_used():
            raise GameError("the function draws from a generator of its own, whose numbers cannot be "
                            f"followed; {USE_RNG}")

    def _require_memory(self, state: object) -> None:
        """Ends a search whose states grow without end before they fill the memory."""
        if not self._has_trimmed and time.monotonic() > self._began + 0.02:
            native.release_free_memory()  # or what earlier work has freed would be used again unnoticed
            self._first_mib, self._has_trimmed = min(self._first_mib, resident_mib()), True
        has_grown = _length(state) > max(4000, 50 * _length(self._start))
        limit = self._max_memory // 8 if has_grown else self._max_memory
        if resident_mib() - self._first_mib > limit:
            cause = "the states keep growing, and are" if has_grown else "the states are"
            raise LimitError(f"{cause} past the limit of {limit} MiB; "
                             "bound what grows, or count it as a measure, or raise max_memory=")


def _require_no_shared_draw(states: Sequence[Any], rerun: Rerun) -> None:
    """Another thread may have drawn the numbers, so the function must be caught at it, and thrice."""
    def draws(state: object) -> bool:
        before = list(map(state_of, shared_generators()))
        rerun(state, lambda: None)
        return list(map(state_of, shared_generators())) != before

    for state in states:
        if all(draws(state) for _ in range(3)):
            raise GameError(f"state {brief(state)}: the function draws from the real `random`, and so does "
                            f"not repeat itself when it is run again; {USE_RNG}")


def _length(state: object) -> int:
    """Of its repr. Unlike hashing, printing guards the stack."""
    try:
        return len(repr(state))
    except RecursionError:
        raise LimitError("the states are nested ever more deeply; bound what grows") from None
    except ValueError:  # an int with too many digits to print
        return sys.maxsize
