"""Real draws, with the methods of native.Draws."""

from __future__ import annotations

import bisect
import itertools
import random
from collections.abc import Callable, Sequence
from typing import Any

_SOURCE: Any = random.Random.__mro__[1]  # whose methods are never replaced


class Dice:
    def __init__(self, on_draw: Callable[[], None] = lambda: None) -> None:
        self.has_forked = False
        self._real = _SOURCE(1)
        self._on_draw = on_draw

    def _has_forked(self) -> bool:
        return self.has_forked

    def _expect_paths(self, paths: int) -> None:
        pass

    def randint(self, low: int, high: int) -> int:
        self._on_draw()
        self.has_forked = True
        return low + int(self._real.getrandbits((high - low).bit_length() + 32)) % (high - low + 1)

    def chance(self, p: Any) -> bool:
        return bool(self.randint(0, 2**53 - 1) < p * 2**53 if 0 < p < 1 else p)

    def choice(self, items: Sequence[Any], sees: object = None) -> Any:
        return items[self.randint(0, len(items) - 1)]

    maximize = minimize = choice

    def _weighted_choice(self, items: Sequence[Any], weights: Sequence[Any]) -> Any:
        sums = list(itertools.accumulate(weights))
        whole = sums[-1]
        point = self.randint(0, whole - 1) if type(whole) is int else float(whole) * self.randint(
            0, 2**50 - 1) / 2**50
        return items[min(bisect.bisect(sums, point), len(sums) - 1)]
