"""What is known of face-down cards: the pools that they come from.

A pool has parts, with a count for each. A part is an item, or a pool of its own, such as "the aces". A card
of the pool is one of its parts, drawn when something first asks. A question splits the items only as finely
as it needs, so asking for a card's rank leaves its suit unknown.
"""

from __future__ import annotations

import enum
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Optional

from .._extension import native
from .present import now

MIXED = object()  # as a feature's value: it must be asked of the item itself

Feature = Optional[Callable[[Any], Any]]  # None asks which item it is


class Pool:
    __slots__ = ("parts", "left", "replaces")

    def __init__(self, parts: list[Any], left: list[int], replaces: bool = False) -> None:
        """If it `replaces` what is drawn, its counts are weights."""
        self.parts, self.left, self.replaces = parts, left, replaces

    @classmethod
    def of(cls, items: list[Any], weights: Sequence[int] | None = None) -> Pool:
        copies: Counter[int] = Counter()
        for position, first in enumerate(native.stand_ins(items, now.compares_identity)):
            copies[first] += 1 if weights is None else weights[position]
        kinds = [first for first in copies if copies[first]]
        if all(is_plain(items[first]) for first in kinds):  # so that a deck's last order leaves no trace
            kinds.sort(key=lambda first: repr(items[first]))
        return cls([items[first] for first in kinds], [copies[first] for first in kinds], weights is not None)

    def items(self) -> Iterator[Any]:
        for part in self.parts:
            yield from part.items() if type(part) is Pool else [part]

    def _take(self, position: int, count: int) -> None:
        if not self.replaces:
            self.left[position] -= count
            if not self.left[position]:
                del self.parts[position], self.left[position]

    def draw(self) -> Any:
        position = now.rng._weighted_choice(range(len(self.left)), self.left) if len(self.left) > 1 else 0
        part = self.parts[position]
        self._take(position, 1)
        return part

    def deal(self, size: int) -> Pool:
        """A pool of so many of its parts: a hand, without its order."""
        if math.comb(len(self.left) + size - 1, size) > 100_000:
            now.rng._expect_paths(self._count_hands(size))
        hand = Pool([], [])
        rest = sum(self.left)
        for position in reversed(range(len(self.left))):
            own = self.left[position]
            rest -= own
            ways = [math.comb(size, some) * own**some * rest**(size - some) if self.replaces else
                    math.comb(own, some) * math.comb(rest, size - some)
                    for some in range((size if self.replaces else min(size, own)) + 1)]
            possible = [some for some, count in enumerate(ways) if count]
            some = now.rng._weighted_choice(range(len(ways)), ways) if len(possible) > 1 else possible[0]
            if some:
                hand.parts.append(self.parts[position])
                hand.left.append(some)
                self._take(position, some)
                size -= some
        return hand

    def _count_hands(self, size: int) -> int:
        hands = [1] + [0] * size
        for own in self.left:
            hands = [sum(hands[0 if self.replaces else max(0, held - own):held + 1])
                     for held in range(size + 1)]
        return min(hands[size], 2**62)

    def common(self, feature: Feature) -> Any:
        """The feature's value if all the items agree on it, and otherwise MIXED."""
        values = {part.common(feature) if type(part) is Pool else _value_of(feature, part)
                  for part in self.parts}
        return values.pop() if len(values) == 1 else MIXED

    def group(self, feature: Feature) -> None:
        """Makes one part of the items that agree on the feature."""
        groups: dict[Any, list[int]] = {}
        for position, part in enumerate(self.parts):
            value = MIXED if type(part) is Pool else _value_of(feature, part)
            groups.setdefault(position if value is MIXED else value, []).append(position)
        self.parts, self.left = (
            [Pool([self.parts[at] for at in group], [self.left[at] for at in group], self.replaces)
             if len(group) > 1 else self.parts[group[0]] for group in groups.values()],
            [sum(self.left[at] for at in group) for group in groups.values()])

    def settle(self, feature: Feature) -> list[Any]:
        """For a hand: deals from its parts until each agrees on the feature. Returns an item for each
        card."""
        waiting = list(zip(self.parts, self.left))
        self.parts, self.left = [], []
        items = []
        for part, count in waiting:
            if type(part) is Pool and part.common(feature) is MIXED:
                part.group(feature)
                dealt = part.deal(count)
                waiting += zip(dealt.parts, dealt.left)
            else:
                self.parts.append(part)
                self.left.append(count)
                items += [next(part.items()) if type(part) is Pool else part] * count
        return items


def is_plain(item: Any) -> bool:
    return type(item) is str or type(item) is int or native.is_merged(item, False)


def _value_of(feature: Feature, item: Any) -> Any:
    try:
        value = MIXED if feature is None else feature(item)
    except Exception:  # which matters only if this item is drawn
        return MIXED
    kind = type(value)
    return (kind, value) if kind in (bool, int, str, type(None)) or issubclass(kind, enum.Enum) else MIXED
