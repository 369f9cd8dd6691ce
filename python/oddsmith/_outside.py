"""All that a user's function can reach outside itself: globals, closures, attributes, and what those hold.

The user's own code is followed by the names that it mentions. A library's code and objects are not, except
for the containers of the standard library, and those that wrap the user's functions.
"""

from __future__ import annotations

import functools
import gc
import os
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import (BuiltinMethodType, CellType, CodeType, FrameType, FunctionType, MemberDescriptorType,
                   ModuleType)
from typing import Any

from . import _places as places
from ._extension import native
from ._glance import CHANGING_METHODS, mentions_changing, mentions_identity
from ._places import Place
from ._real_chance import is_generator, shared_generators, state_of
from ._source import with_nested

_CONTAINERS = ((dict, places.Entries), (list, places.Items), (deque, places.Items), (set, places.Members))
_OPEN_MODULES = ("argparse", "collections", "queue", "types")  # whose objects are read as the user's are
_WRAPPING_MODULES = ("builtins", "functools", "itertools")

Reached = tuple[Any, str]  # an object, and the expression that gives it


class Outside:
    def __init__(self, function: object, start: object) -> None:
        self.places: list[Place] = []
        self._functions: list[FunctionType] = []  # the user's
        self.iterators: list[Reached] = []
        self._package = str(getattr(getattr(function, "func", function), "__module__", "")).partition(".")[0]
        self._names: set[str] = set()  # that the code mentions
        self._modules: dict[ModuleType, set[str]] = {}  # with the names that have places
        self._wrappers: list[Reached] = []  # such as functools.cache, which may come to hold more
        self._seen: dict[int, Any] = {id(shared): shared for shared in shared_generators()}
        self.add([(function, "the function")])
        known = set(self._seen)
        self.add([(start, "state")])
        self._of_start = set(self._seen) - known

    @functools.cached_property
    def compares_identity(self) -> bool:
        suspects = [function for function in self._functions if mentions_identity(function.__code__)]
        if not suspects:
            return False
        from ._syntax import compares_identity

        return any(map(compares_identity, suspects))

    @functools.cached_property
    def may_be_written(self) -> bool:
        if any(type(thing) is BuiltinMethodType and thing.__name__ in CHANGING_METHODS
               for thing in self._seen.values()):  # as after `put = bag.append`
            return True
        suspects = [function for function in self._functions if mentions_changing(function.__code__)]
        if not suspects:
            return False
        from ._syntax import may_write_outside

        return any(map(may_write_outside, suspects))

    def objects(self) -> Iterator[object]:
        """Those that the function reaches without its state, but for the items of tuples."""
        of_start = {id(vars(thing)) for thing in map(self._seen.get, self._of_start)
                    if hasattr(thing, "__dict__")} | self._of_start
        for place in self.places:
            if id(place.holder) not in of_start:
                yield from place.last.values
                yield from place.last.keys if isinstance(place, (places.Entries, places.Members)) else ()
        for function in self._functions:
            yield from [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        for wrapper, _ in self._wrappers:
            yield from _parts_of_wrapper(wrapper)
        yield from (thing for key, thing in self._seen.items() if key not in of_start)

    def add(self, roots: Iterable[Reached]) -> None:
        found = self._walk(roots, self._seen)
        self.places += found
        for module, placed in list(self._modules.items()):
            if names := self._names - placed:
                placed |= names
                self.places.append(places.Variables(vars(module), module.__name__, names))
                self.add(self._held_in(self.places[-1]))

    def add_held(self, changed: Iterable[Place]) -> None:
        self.add([reached for place in changed for reached in self._held_in(place)])

    def add_new(self, changed: Iterable[Place]) -> int:
        """Adds what has been put into these places, or into a cache. Returns the cost of the caches."""
        self.add_held(changed)
        self.add([reached for wrapper in self._wrappers for reached in self._wrapped_in(*wrapper)])
        return sum(256 + 8 * wrapper.cache_info().currsize for wrapper, _ in self._wrappers)

    def has_cached_objects(self) -> bool:
        """Whether a cache holds what can be changed. That may have happened before it was first seen."""
        return any(isinstance(thing, (list, dict, set, deque)) or self._is_users(type(thing).__module__)
                   for wrapper in self._wrappers for thing, _ in self._wrapped_in(*wrapper))

    def caches_of_containers(self) -> list[Reached]:
        """The functools caches that hold a container, if the function may have changed that unseen."""
        return [wrapper for wrapper in self._wrappers
                if any(isinstance(thing, (list, dict, set, deque)) for thing, _ in self._wrapped_in(*wrapper))
                and self.may_be_written]

    def places_in(self, state: object) -> list[Place]:
        """Those that are not known already. They are not kept."""
        return self._walk([(state, "state")], {})

    def _walk(self, roots: Iterable[Reached], seen: dict[int, object]) -> list[Place]:
        found: list[Place] = []
        waiting = deque(roots)
        while waiting:
            thing, name = waiting.popleft()
            if id(thing) in seen or id(thing) in self._seen:
                continue
            if seen is not self._seen and isinstance(thing, (type, ModuleType)):
                self.add([(thing, name)])
                continue
            seen[id(thing)] = thing
            for part in self._parts_of(thing, name):
                if isinstance(part, Place):
                    found.append(part)
                    waiting += self._held_in(part)
                else:
                    waiting.append(part)
        return found

    @staticmethod
    def _held_in(place: Place) -> list[Reached]:
        keys, values = place.last
        held = [(values[at], place.name_of(keys[at])) for at in native.beyond_plain(values)]
        if isinstance(place, (places.Entries, places.Members)):
            held += _each(keys, place.name)
        return held

    def _parts_of(self, thing: Any, name: str) -> Iterator[Place | Reached]:
        kind = type(thing)
        if kind is list:  # the commonest, by the shortest way
            yield places.Items(thing, name)
        elif kind is FunctionType:
            yield from self._parts_of_function(thing)
        elif issubclass(kind, ModuleType):
            if self._is_users(thing.__name__):
                self._modules[thing] = set()
        elif issubclass(kind, type):
            if self._is_users(thing.__module__):
                yield places.ClassAttributes(thing, name)
                yield from _each([*thing.__bases__, *(member for key, member in vars(thing).items()
                                                      if key.startswith("__") and callable(member))], name)
        elif is_generator(thing):
            yield places.Opaque(thing, name, state_of)
        elif issubclass(kind, threading.local):
            yield places.Attributes(vars(thing), name)
            yield kind, name
        elif not issubclass(kind, (CodeType, FrameType)):
            yield from self._parts_of_instance(thing, name)

    def _parts_of_function(self, function: FunctionType) -> Iterator[Place | Reached]:
        name, code = function.__name__, function.__code__
        yield places.Attributes(vars(function), name)
        if not self._is_users(function.__globals__.get("__name__")):
            return
        names = dict.fromkeys(name for each in with_nested(code) for name in each.co_names)
        self._functions.append(function)
        self._names.update(names)
        yield places.Variables(function.__globals__, "", names)
        for variable, cell in zip(code.co_freevars, function.__closure__ or ()):
            yield places.Slot(cell, variable, vars(CellType)["cell_contents"])
        defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        yield from _each(defaults, f"a default of {name}")
        yield from ((sys.modules[imported], imported) for imported in names if imported in sys.modules)

    def _parts_of_instance(self, thing: Any, name: str) -> Iterator[Place | Reached]:
        kind = type(thing)
        module = str(kind.__module__)
        for container, place in _CONTAINERS:
            if issubclass(kind, container):
                yield place(thing, name)
        if issubclass(kind, (tuple, frozenset)):
            yield from _each(thing, name)
        if module in _OPEN_MODULES or self._is_users(module):
            yield kind, name
            if kind.__dictoffset__:
                yield places.Attributes(object.__getattribute__(thing, "__dict__"), name)
            for base in kind.__mro__:
                for slot, member in vars(base).items() if "__slots__" in vars(base) else ():
                    if isinstance(member, MemberDescriptorType):
                        yield places.Slot(thing, f"{name}.{slot}", member)
        elif module in _WRAPPING_MODULES and kind not in (dict, list, set, tuple, frozenset, bytearray):
            if hasattr(kind, "__next__"):
                self.iterators.append((thing, name))
                yield places.Opaque(thing, name, places.progress_of)
            if hasattr(kind, "cache_info"):
                name = f"what {name} returns"
                self._wrappers.append((thing, name))
            yield from self._wrapped_in(thing, name)
        elif module.startswith("pandas.") and hasattr(kind, "to_numpy"):
            yield places.Opaque(thing, name, lambda frame: repr(frame.to_numpy().tolist()))
        elif module in ("array", "builtins", "numpy"):
            with suppress(TypeError, ValueError):
                if not memoryview(thing).readonly:
                    yield (places.Cells if memoryview(thing).format == "O" else places.Buffer)(thing, name)

    @staticmethod
    def _wrapped_in(wrapper: object, name: str) -> list[Reached]:
        return _each(_parts_of_wrapper(wrapper), name)

    def _is_users(self, module_name: object) -> bool:
        package = str(module_name).partition(".")[0]
        if package in sys.builtin_module_names or package == __package__:
            return False
        path = str(getattr(sys.modules.get(package), "__file__", ""))
        if f"-packages{os.sep}" in path:
            return package == self._package
        return not path.startswith(os.path.dirname(os.__file__) + os.sep)


def _parts_of_wrapper(wrapper: object) -> list[Any]:
    """A dict in a wrapper is the wrapper's own, unless that is a dict's method."""
    parts = gc.get_referents(wrapper)
    if type(wrapper).__module__ != "functools":
        return parts
    return [item for part in parts for item in (part.values() if type(part) is dict else [part])]


def _each(things: Iterable[Any], name: str) -> list[Reached]:
    listed = tuple(things)
    return [(listed[at], name) for at in native.beyond_plain(listed)]
