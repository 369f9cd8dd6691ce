"""The play in hand, for the functions that stand in for `random` and the like."""

from __future__ import annotations

from threading import get_ident
from typing import Any


class Present:
    thread: int | None = None  # the one that is silenced; any other gets the real functions
    drawing_thread: int | None = None  # the same, unless its draws are real
    rng: Any = None  # a native.Draws, or dice that stand in for one
    machine: Any = None
    lessons: Any = None
    decide: Any = None  # what oddsmith.decide does on that thread
    is_exploring = False
    compares_identity = False
    cards_site: int | None = None  # unless cards are dealt face up


now = Present()


def is_silenced() -> bool:
    return now.thread == get_ident()
