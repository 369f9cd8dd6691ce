"""Places that hold values and can be changed: read, compared with what they held, and put back."""

from __future__ import annotations

import gc
import itertools
import operator
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ._extension import native


class Contents(NamedTuple):
    keys: Sequence[Any]
    values: tuple[Any, ...]

    def is_same(self, other: Contents) -> bool:
        return (len(self.values) == len(other.values) and all(map(operator.is_, self.values, other.values))
                and self.keys == other.keys)


class Place:
    """`name` is the expression by which the user's function reaches it."""

    def __init__(self, holder: Any, name: str) -> None:
        self.holder = holder
        self.name = name
        self.first = self.last = self.read()

    def read(self) -> Contents:
        raise NotImplementedError

    def write(self, contents: Contents) -> None:
        raise NotImplementedError

    def has_changed(self) -> bool:
        return not self.read().is_same(self.last)

    def put_back(self, contents: Contents) -> None:
        if not self.read().is_same(contents):
            self.write(contents)

    def name_of(self, key: Any) -> str:
        return self.name

    def size(self) -> int:
        return len(self.last.values)

    def watch_cost(self) -> int:
        """Of one check by a tripwire, in units of one value."""
        return 1 + self.size()

    def watch(self, tripwire: native.Tripwire, ignored: Collection[Any]) -> None:
        """Changes under the keys that are `ignored` need not trip it."""
        tripwire.watch_entries(self, self.holder, set(self.last.keys).difference(ignored))


class _Asked(Place):
    """One that the extension cannot read by itself."""

    def watch_cost(self) -> int:
        return 200 + 8 * self.size()

    def watch(self, tripwire: native.Tripwire, ignored: Collection[Any]) -> None:
        tripwire.watch_by_asking(self, self.has_changed)


class _Collection(Place):
    def watch_cost(self) -> int:
        return 1 + self.size() // 8 if type(self.holder) is list else 16 + 2 * self.size()

    def watch(self, tripwire: native.Tripwire, ignored: Collection[Any]) -> None:
        tripwire.watch_items(self, self.holder)


class Items(_Collection):
    """Of a list or a deque."""

    def read(self) -> Contents:
        values = tuple(self.holder)
        return Contents(range(len(values)), values)

    def has_changed(self) -> bool:
        values = self.last.values  # without a copy, since a cache may hold many lists
        return len(self.holder) != len(values) or not all(map(operator.is_, self.holder, values))

    def write(self, contents: Contents) -> None:
        self.holder.clear()
        self.holder.extend(contents.values)


class Cells(_Asked):
    """Of one of NumPy's arrays of objects."""

    def read(self) -> Contents:
        return Contents(range(self.holder.size), tuple(self.holder.flat))

    def write(self, contents: Contents) -> None:
        for index, value in zip(itertools.product(*map(range, self.holder.shape)), contents.values):
            self.holder[index] = value


class Members(_Collection):
    """Of a set."""

    def read(self) -> Contents:
        return Contents(frozenset(self.holder), ())  # type: ignore[arg-type]

    def write(self, contents: Contents) -> None:
        self.holder.clear()
        self.holder.update(contents.keys)

    def size(self) -> int:
        return len(self.last.keys)


class Entries(Place):
    """Of a dict."""

    def read(self) -> Contents:
        return Contents(tuple(dict.keys(self.holder)), tuple(dict.values(self.holder)))

    def write(self, contents: Contents) -> None:
        self.holder.clear()
        for key, value in zip(*contents):
            self.holder[key] = value


class Attributes(Entries):
    """The __dict__ of an object."""

    def name_of(self, key: Any) -> str:
        return f"{self.name}.{key}"


class Variables(Place):
    """Some of a module's globals, whether or not they exist yet."""

    def __init__(self, holder: Any, name: str, names: Collection[str]) -> None:
        self._names = names
        super().__init__(holder, name)

    def read(self) -> Contents:
        names = tuple(name for name in self._names if name in self.holder)
        return Contents(names, tuple(map(self.holder.get, names)))

    def write(self, contents: Contents) -> None:
        self.holder.update(zip(*contents))
        for name in set(self._names).difference(contents.keys):
            self.holder.pop(name, None)

    def name_of(self, key: Any) -> str:
        return f"{self.name}.{key}".lstrip(".")


class ClassAttributes(Place):
    def read(self) -> Contents:
        names = tuple(name for name in vars(self.holder) if not name.startswith("__"))
        return Contents(names, tuple(map(vars(self.holder).get, names)))

    def write(self, contents: Contents) -> None:
        for name in set(self.read().keys).difference(contents.keys):
            type.__delattr__(self.holder, name)
        for name, value in zip(*contents):
            if name not in vars(self.holder) or vars(self.holder)[name] is not value:
                type.__setattr__(self.holder, name, value)

    def name_of(self, key: Any) -> str:
        return f"{self.holder.__name__}.{key}"


class Slot(Place):
    """One of an object's __slots__, or a variable of an enclosing function."""

    def __init__(self, holder: Any, name: str, descriptor: Any) -> None:
        self._descriptor = descriptor
        super().__init__(holder, name)

    def read(self) -> Contents:
        try:
            return Contents(range(1), (self._descriptor.__get__(self.holder),))
        except (AttributeError, ValueError):
            return Contents(range(0), ())

    def write(self, contents: Contents) -> None:
        if contents.values:
            self._descriptor.__set__(self.holder, contents.values[0])
        else:
            self._descriptor.__delete__(self.holder)

    def watch(self, tripwire: native.Tripwire, ignored: Collection[Any]) -> None:
        if not ignored:
            tripwire.watch_slot(self, self.holder, self._descriptor)


class Opaque(_Asked):
    """An object of which only a fingerprint is known. It cannot be put back."""

    def __init__(self, holder: Any, name: str, fingerprint: Callable[[Any], Sequence[Any]]) -> None:
        self._fingerprint = fingerprint
        super().__init__(holder, name)

    def read(self) -> Contents:
        return Contents(self._fingerprint(self.holder), ())

    def write(self, contents: Contents) -> None:
        pass

    def size(self) -> int:
        return len(self.last.keys) // 8


class Buffer(_Asked):
    """The bytes of a bytearray, or of an array of numbers."""

    def read(self) -> Contents:
        return Contents(memoryview(self.holder).tobytes(), ())

    def write(self, contents: Contents) -> None:
        with suppress(TypeError, ValueError):  # it has gaps or another size, and stays as it is
            memoryview(self.holder).cast("B")[:] = bytes(contents.keys)

    def size(self) -> int:
        return len(self.last.keys) // 64


def progress_of(iterator: Any) -> Sequence[Any]:
    """The fingerprint of an iterator, which changes for most when they advance."""
    frame = getattr(iterator, "gi_frame", None)
    held = gc.get_referents(iterator) if frame is None else frame.f_locals.values()
    return [repr(iterator), operator.length_hint(iterator), frame and frame.f_lasti, *map(id, held)]
