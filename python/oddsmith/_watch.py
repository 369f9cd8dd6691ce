"""What the user hears of work in hand: its progress, its warnings, and that it holds too much."""

from __future__ import annotations

import sys
import time
import warnings
from collections.abc import Iterable

from ._extension import native
from ._values import GameWarning, LimitError


def resident_mib() -> int:
    return native.resident_bytes() >> 20


class Watch:
    """Shows progress on one line of stderr, in a terminal or a notebook, once the work has taken a second.
    It ends work that adds more than `max_memory` MiB to the process."""

    def __init__(self, max_memory: int | None = None) -> None:
        self._max_memory = max_memory
        if max_memory:
            native.release_free_memory()  # or what earlier work has freed would be used again unnoticed
        self._first_mib = resident_mib() if max_memory else 0
        self._start = time.monotonic()
        self._due = self._start + 1
        self._width = 0
        self._stream = sys.stderr  # which a simulator will find silenced

    def __enter__(self) -> Watch:
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._show("")

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._max_memory and resident_mib() - self._first_mib > self._max_memory:
            raise LimitError(f"this question needs more than the limit of {self._max_memory} MiB; "
                             "raise max_memory=, or ask a smaller one")
        now = time.monotonic()
        if now < self._due:
            return
        self._due = now + 0.2
        if self._stream is not None and (self._stream.isatty() or "ipykernel" in sys.modules):
            amount = f": {done / total:.0%}" if total else f": {done:,}" if done else ""
            self._show(f"{stage or 'working'}{amount} ({now - self._start:.0f} s)")

    def _show(self, line: str) -> None:
        self._width = max(self._width, len(line))
        self._stream.write("\r" + line.ljust(self._width) + "\r" * (not line))
        self._stream.flush()


def warn(texts: Iterable[str]) -> None:
    """Each is blamed on the line that called this package."""
    for text in texts:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(text, GameWarning, stacklevel=level)
