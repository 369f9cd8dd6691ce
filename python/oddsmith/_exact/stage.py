"""Makes the world fit for play, and leaves it afterwards as it was."""

from __future__ import annotations

import functools
import io
import pickle
import random
import re
import sys
import threading
from collections.abc import Callable
from typing import Any

from .._source import with_nested
from .._values import GameError
from . import draws
from .patches import Patches
from .present import now
from .sealed import Unfollowable
from .signals import Refusal
from .silence import SINK, Silence
from .world import World

_SET_STATE = random.Random.setstate


def _loading() -> Patches:
    """Inside it draws are real, since a library may seed a generator when it is imported."""
    patches = Patches()
    patches.set(now, "drawing_thread", None)
    return patches


class Stage(Silence):
    """Inside it, a simulator is silent. Its draws are exact, or else real, and in both cases ignore seeds."""

    def __init__(self, is_exact: bool) -> None:
        super().__init__()
        self.is_exact = is_exact
        self.world = World(lambda item: self._replacement(item) is not None)
        self._numpy: Any = None
        self._generators: dict[int, tuple[Any, Any]] = {}  # the real ones, with their states
        self._done = 0  # of the world's objects
        self._fingerprints: list[tuple[Any, Any, bytes]] = []

    def __enter__(self) -> Stage:
        super().__enter__()
        self._note_generator(random._inst)
        draws.ignore_seeds(self)
        if self.is_exact:
            draws.make_exact(self)
            self.set(now, "drawing_thread", threading.get_ident())
        self.cover_numpy()
        return self

    def cover_numpy(self) -> None:
        if self._numpy is None and "numpy" in sys.modules:
            with _loading():
                from . import numpy_draws

            self._numpy = numpy_draws
            self._note_generator(numpy_draws.shared_generator())
            numpy_draws.make_exact(self)

    def unordered(self, draw: Any) -> Any:
        """What has, under the draw's own name, the same draw for an array whose order nothing can tell."""
        is_numpys = self._numpy and getattr(getattr(draw, "exact", draw), "__self__",
                                            None) is self._numpy.EXACT
        return self._numpy.UNORDERED if is_numpys else _Named(draw)

    def add(self, roots: list[Any]) -> None:
        """Takes in all that these can reach, and replaces what must not be used."""
        with _loading():  # what a function imports in its body
            self.world.add(roots)
        self.cover_numpy()
        self.replace_in_loaded_modules()
        objects = list(self.world.objects.values())
        foreign = set(map(id, self.world.foreign))
        for item in objects[self._done:]:
            replacement = self._replacement(item)
            if (
                self.is_exact
                and type(item).__name__ == "_lru_cache_wrapper"
                and item.__wrapped__ in self.world.functions
            ):
                replacement = self._uncached(item)
            elif replacement is None and id(item) in foreign:
                replacement = self._guarded(item)
            if replacement is not None:
                self.replace(item, replacement, self)
                self.replacements[id(replacement)] = replacement
            if self._is_generator(owner := item if self._is_generator(item) else owner_of(item)):
                self._note_generator(owner)
        self._done = len(objects)

    def replace(self, item: Any, replacement: Any, patches: Patches) -> None:
        """Under every name that allows it."""
        for setter in filter(None, self.world.holders[id(item)]):
            setter(replacement)
            patches.callback(setter, item)

    def _is_generator(self, item: Any) -> bool:
        return issubclass(type(item), (random.Random, *getattr(self._numpy, "GENERATORS", ())))

    def _replacement(self, item: Any) -> Any:
        kind, owner = type(item), owner_of(item)
        if self.replacements.get(id(item), item) is not item:
            return self.replacements[id(item)]
        if issubclass(type(owner), random.Random):
            return getattr(owner, item.__name__)
        if owner is not None and (stand_in := self._replacement(owner)) is not None:
            return getattr(stand_in, item.__name__, None)
        if self.is_exact and self._is_generator(item) and not issubclass(kind, random.Random):
            return self._numpy.EXACT
        if issubclass(kind, io.IOBase):
            return SINK if item.closed or item.writable() else Unfollowable("a file that is open")
        if kind.__module__ in ("_csv", "csv", "pprint"):
            return SINK if not hasattr(kind, "__next__") else Unfollowable("a file that is open")
        return None

    def _guarded(self, item: Any) -> Any:
        """Play gets a copy of a library's object, and may read it. A change shows in its pickle."""
        if self._is_generator(item) or re.search("function|method|wrapper", type(item).__name__):
            return None
        try:
            copy = pickle.loads(pickle.dumps(item))
            self._fingerprints += [(item, each, pickle.dumps(each)) for each in (item, copy)]
        except Exception:
            return Unfollowable(f"`{self.world.names[id(item)]}`, which was made before it")
        return None if copy is item else copy

    def _uncached(self, cached: Any) -> Callable[..., Any]:
        """A cache of play's own. What it keeps must not depend on when it was worked out."""
        inner = cached.__wrapped__
        names = {name for code in with_nested(inner.__code__) for name in code.co_names}
        changed = [name for (_, name) in self.world.entries if name in names]
        reads = [inner.__globals__[name]
                 for name in names if type(inner.__globals__.get(name)) in (list, dict, set)]
        firsts = [(item, item.copy()) for item in reads]

        @functools.lru_cache(maxsize=None, typed=cached.cache_parameters()["typed"])
        def function(*arguments: Any, **keywords: Any) -> Any:
            if changed or any(item != first for item, first in firsts):
                raise Refusal(f"the cached function {inner.__name__}() uses a global that play changes",
                              "take the cache off it")
            rng, now.rng = now.rng, _NoDraws()
            try:
                return inner(*arguments, **keywords)
            finally:
                now.rng = rng

        return function

    def _note_generator(self, generator: Any) -> None:
        if id(generator) not in self._generators and not isinstance(generator, random.SystemRandom):
            state = _state_of(generator)
            self._generators[id(generator)] = generator, state
            self.callback(_put_back, generator, state)

    def require_nothing_escaped(self) -> None:
        for generator, state in self._generators.values():
            if pickle.dumps(_state_of(generator)) != pickle.dumps(state):
                raise GameError("a real random number was drawn, by a library or under a name that cannot be "
                                "replaced, and cannot be followed; call `random` or numpy.random directly")
        for item, copy, fingerprint in self._fingerprints:
            if pickle.dumps(copy) != fingerprint:
                raise GameError(f"the simulator changed `{self.world.names[id(item)]}` "
                                f"({type(item).__name__}), "
                                "which cannot be followed or put back; keep that in lists and dicts")


def owner_of(method: Any) -> Any:
    is_method = type(method).__name__ in ("method", "builtin_function_or_method")
    return method.__self__ if is_method else None


def _state_of(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return random.Random.getstate(generator)
    return generator.get_state(legacy=False) if hasattr(generator,
                                                        "get_state") else generator.bit_generator.state


def _put_back(generator: Any, state: Any) -> None:
    if isinstance(generator, random.Random):
        _SET_STATE(generator, state)
    elif hasattr(generator, "set_state"):
        generator.set_state(state)
    else:
        generator.bit_generator.state = state


class _Named:
    def __init__(self, function: Any) -> None:
        self._function = function

    def __getattr__(self, name: str) -> Any:
        return self._function


class _NoDraws:
    def __getattr__(self, name: str) -> Any:
        raise Refusal("a cached function draws, and so repeats its first results", "take the cache off it")
