"""Lists that are only appended to, and dicts of counters, as they are kept out of the state."""

from __future__ import annotations

import functools
import operator
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from .._extension import native
from .cards import face
from .sealed import Sealed, SealedCount


@functools.cache
def alone(site: int) -> frozenset[int]:
    return frozenset([site])


class SealedLog(Sealed):
    """A list that is only appended to. All that is kept of it is its length."""

    __slots__ = ("_site", "_length")

    def __init__(self, site: int, length: Any) -> None:
        self._site, self._length = site, SealedCount(alone(site), 0) + length

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        self._look()

    def _sites(self) -> frozenset[int]:
        return alone(self._site)

    def __copy__(self) -> SealedLog:
        return SealedLog(self._site, self._length)

    def append(self, item: object) -> None:
        self._length += 1

    def extend(self, items: Any) -> None:
        self._length += items._length if type(items) is SealedLog else len(list(items))

    def __iadd__(self, items: Any) -> SealedLog:
        self.extend(items)
        return self

    def clear(self) -> None:
        self._length *= 0


class Keys(dict[Hashable, int]):
    """The keys that the bags of one site have had, numbered, so that all of them have the same counters."""

    def __init__(self, site: int, counter_site: int) -> None:
        self.site, self.zero = site, SealedCount(alone(counter_site), 0)


class SealedBag(Sealed):
    """A dict of counters whose entries start when they are first added to. Which have started is not kept.

    It stands for a NumPy array of counts too. Its `_kind` is then the array's length.
    """

    __slots__ = ("_keys", "_kind", "_counts", "_has_no_zeros", "_last_read", "_last_set")

    def __init__(self, keys: Keys, entries: Any) -> None:
        self._keys = keys
        self._kind: Any = type(entries) if isinstance(entries, dict) else len(entries)
        entries = entries if isinstance(entries, dict) else dict(enumerate(map(int, entries)))
        self._counts: list[Any] = []
        self._last_read: Any = None
        self._last_set: Any = None  # a plain dict is sure to have this entry; a snapshot forgets it
        for key, count in entries.items():
            self._counts[self._position(key)] = keys.zero + count
        self._has_no_zeros = all(_rises(keys.zero, keys.zero + count) for count in entries.values())

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        self._look()

    def _sites(self) -> frozenset[int]:
        return alone(self._keys.site)

    def __copy__(self) -> SealedBag:
        self._look()

    def _padded(self) -> list[Any]:
        self._counts += [self._keys.zero] * (len(self._keys) - len(self._counts))
        return self._counts

    def _position(self, key: Any) -> int:
        if issubclass(type(key := face(key)), Sealed):
            key._look()
        if type(self._kind) is int:
            is_index = hasattr(key, "__index__") and type(key) is not bool and getattr(key, "ndim", 0) == 0
            key = range(self._kind)[operator.index(key)] if is_index else self._look()
        if not native.is_merged(key, False) or len(self._keys) > 2000:
            self._look()
        position = self._keys.setdefault(key, len(self._keys))
        self._padded()
        return position

    def __getitem__(self, key: Any) -> Any:
        position = self._position(key)
        if self._kind is dict and position != self._last_set:
            self._look()
        if self._kind is defaultdict:  # in which reading makes an entry
            self._has_no_zeros &= self._last_read is None
            self._last_read = position
        return self._counts[position]

    def get(self, key: Any, default: Any = None) -> Any:
        is_zero = type(default) is int and default == 0 and type(self._kind) is not int
        return self._counts[self._position(key)] if is_zero else self._look()

    def __setitem__(self, key: Any, count: Any) -> None:
        position = self._position(key)
        if type(count) not in (int, SealedCount):
            self._look()
        old, self._counts[position] = self._counts[position], self._keys.zero + count
        self._has_no_zeros &= self._last_read in (None, position) and _rises(old, self._counts[position])
        self._last_read, self._last_set = None, position

    def _require_known_keys(self) -> None:
        """As a result, it has the keys whose counts are not 0."""
        if type(self._kind) is int or not (self._kind is Counter
                                           or (self._has_no_zeros and self._last_read is None)):
            self._look()


def _rises(old: SealedCount, new: SealedCount) -> bool:
    return new._form[1] > old._form[1] and new._form[2] == old._form[2]


Sequence.register(SealedLog)  # or else a pattern of `match` would pass it by, and not look at it
Mapping.register(SealedBag)
