"""The user's own values as keys. A dict would merge True with 1, and named tuples of different classes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from ._extension import native
from ._values import brief

Item = TypeVar("Item")


def keyed(pairs: Iterable[tuple[Any, Item]]) -> Mapping[Any, Item]:
    """A dict, unless some of the keys are equal."""
    listed = list(pairs)
    plain = dict(listed)
    return plain if len(plain) == len(listed) else EqualKeys(listed)


class EqualKeys(Mapping[Any, Item]):
    """A mapping in which some keys are equal. Of those, a look-up finds the one that is alike."""

    def __init__(self, pairs: list[tuple[Any, Item]]) -> None:
        self._pairs = pairs
        self._equals: dict[Any, list[tuple[Any, Item]]] = {}
        for pair in pairs:
            self._equals.setdefault(pair[0], []).append(pair)

    def __getitem__(self, key: Any) -> Item:
        equals = self._equals[key]
        found = ([pair for pair in equals if pair[0] is key]
                 or [pair for pair in equals if native.are_alike(pair[0], key)]
                 or [pair for pair in equals if native.are_same_view(pair[0], key)] or equals)
        if len(found) > 1:
            raise KeyError(f"{brief(key)} equals several keys: {brief([known for known, _ in found])}")
        return found[0][1]

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __eq__(self, other: object) -> bool:
        return (isinstance(other, Mapping) and len(other) == len(self)
                and all(key in other and other[key] == item for key, item in self._pairs))

    def __repr__(self) -> str:
        return "{" + ", ".join(f"{key!r}: {item!r}" for key, item in self._pairs) + "}"


class Namer:
    """Gives each value a name that only those share that are equal and `are_same`."""

    def __init__(self, are_same: Callable[[Any, Any], bool] = native.are_alike) -> None:
        self._are_same = are_same
        self._equals: dict[Hashable, list[tuple[Hashable, str]]] = {}
        self._taken = {""}

    def __len__(self) -> int:
        return len(self._taken) - 1

    def __call__(self, value: Hashable) -> str:
        equals = self._equals.setdefault(value, [])
        for known, name in equals:
            if self._are_same(known, value):
                return name
        name = self.fresh(value[:200] if isinstance(value, str) else brief(value))
        equals.append((value, name))
        return name

    def fresh(self, text: str) -> str:
        while text in self._taken:
            text += f" #{len(self)}"
        self._taken.add(text)
        return text


def move_names(moves: Iterable[Any]) -> list[str]:
    listed = list(moves)
    names = list(map(str, listed))
    if len(set(names)) == len(names):
        return names
    namer = Namer()
    return [namer.fresh(move if isinstance(move, str) else brief(move)) for move in listed]
