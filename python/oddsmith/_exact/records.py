"""A script's lists and dicts of counts. They keep what the trial in hand has added, which the next one
forgets."""

from __future__ import annotations

from collections import Counter
from typing import Any, NoReturn

from .._extension import native
from .cards import face
from .contents import copy_of
from .logs import Keys, SealedBag, SealedLog
from .present import now
from .sealed import Sealed, SealedCount, SealedText, SealedValue
from .signals import Again


def _added_again(site: int) -> NoReturn:
    now.lessons.repeated.add(site)
    raise Again


class SealedRecord(SealedLog):
    """If one trial may append several items, it counts each value instead."""

    __slots__ = ("_last", "_bag", "_is_known")

    def __init__(self, keys: Keys, length: int) -> None:
        super().__init__(keys.site, length)
        self._last: tuple[Any, ...] = ()
        self._bag = SealedBag(keys, Counter()) if keys.site in now.lessons.repeated else None
        self._is_known = True

    def append(self, item: Any) -> None:
        super().append(item)
        if type(item) is SealedText or (type(item) is SealedValue and item._causes()):
            self._is_known = False
        elif self._bag is not None:
            self._bag[copy_of(item, lambda sealed: sealed._look(), True)] += 1
        elif self._last:
            _added_again(self._site)
        else:
            self._last = (copy_of(item, lambda sealed: sealed, True),)

    def extend(self, items: Any) -> None:
        for item in items:
            self.append(item)


class _Entry(SealedValue):
    """What a key has counted so far, which is not known, and `_more`."""

    __slots__ = ("_key", "_more")

    def __init__(self, sites: frozenset[int], key: Any, more: Any) -> None:
        self._from, self._key, self._more = sites, key, more

    def __add__(self, other: Any = 0) -> Any:
        is_whole = type(other) in (int, SealedCount)
        return _Entry(self._from, self._key, self._more + other) if is_whole else self._look()

    def __sub__(self, other: Any = 0) -> Any:
        return self + -other


class SealedHistogram(Sealed):
    """For a dict to which a trial adds under one key. Unlike a SealedBag, it may have endlessly many keys."""

    __slots__ = ("_keys", "_is_plain_dict", "_last")

    def __init__(self, keys: Keys, entries: Any) -> None:
        self._keys, self._is_plain_dict = keys, type(entries) is dict
        self._last: tuple[Any, ...] = ()

    def _look(self, *_: object, **__: object) -> NoReturn:
        _added_again(self._keys.site)

    def get(self, key: Any, default: Any = None) -> Any:
        is_plain = native.is_merged(key := face(key), False) and type(default) is int and default == 0
        if issubclass(type(key), Sealed):
            key._look()
        so_far = self._last[1] if is_plain and self._last and self._last[0] == key else 0
        return _Entry(self._keys.zero._sites(), key, so_far) if is_plain else self._look()

    def __getitem__(self, key: Any) -> Any:
        is_there = not self._is_plain_dict or (self._last and self._last[0] == face(key))
        return self.get(key, 0) if is_there else self._look()

    def __setitem__(self, key: Any, entry: Any) -> None:
        if type(entry) is not _Entry or entry._key != face(key) or (self._last
                                                                    and self._last[0] != entry._key):
            self._look()
        self._last = entry._key, entry._more
