"""One game as the extension's Search drives it: from a stop to the next stop, or to an ending."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .machine import Frame, Machine
from .present import now
from .signals import Signal

Ending = tuple[int, tuple[Any, ...]]  # its number, from 1 on, and its counters


class Play:
    def __init__(self, machine: Machine, end: Callable[[Any], Ending], note_fork: Callable[[], None],
                 at_stop: Callable[[list[Frame]], None] | None = None) -> None:
        self._at_stop = at_stop
        self.note_fork = note_fork
        self._machine = machine
        self._end = end

    def go_on(self, stack: list[Frame]) -> list[Frame] | Ending:
        self._machine.is_at_start = False
        reached = self._machine.run(stack, True)
        outcome: list[Frame] | Ending = stack if reached is stack else self._end(reached)
        if self._at_stop and reached is stack:
            self._at_stop(stack)
        if Signal.raised:
            raise Signal.raised
        return outcome


@contextmanager
def drawing_from(rng: Any) -> Iterator[None]:
    names = vars(builtins)
    before = now.rng, names.get("<due>")
    now.rng, names["<due>"] = rng, rng._has_forked
    try:
        yield
    finally:
        now.rng, names["<due>"] = before
