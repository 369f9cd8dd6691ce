"""Sources of real random numbers, which a game's function must not draw from."""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

USE_RNG = "a step draws from its `rng`, and a node function returns chance()"


def is_generator(thing: object) -> bool:
    """Whether it is Python's or NumPy's, and has a state."""
    if issubclass(type(thing), random.Random):
        return not isinstance(thing, random.SystemRandom)
    numpy = sys.modules.get("numpy.random")
    return numpy is not None and issubclass(type(thing), (numpy.Generator, numpy.RandomState))


def state_of(generator: Any) -> tuple[Any, ...]:
    if isinstance(generator, random.Random):
        return generator.getstate()
    bits = getattr(generator, "bit_generator", None)
    state = generator.get_state(legacy=False) if bits is None else bits.state
    return tuple(bytes(part) if hasattr(part, "tobytes") else part
                 for part in [*state.pop("state").values(), *state.values()])


def shared_generators() -> list[Any]:
    """Those behind the functions of `random` and, if it is in use, of `numpy.random`."""
    numpy = sys.modules.get("numpy.random")
    return [getattr(module.seed, "__self__", None) or module.mtrand._rand
            for module in (random, numpy) if module is not None]


class Entropy:
    """Notices when this thread uses entropy from the system, which leaves no other trace.

    A draw from a generator without a seed does so, and `secrets` and SystemRandom do. What a module takes
    while it is imported does not count.
    """

    def __init__(self) -> None:
        self._was_used = False
        self._unseeded: dict[int, tuple[random.Random, object]] = {}  # each with its first state

    def was_used(self) -> bool:
        while self._unseeded:
            self._settle(*self._unseeded.popitem()[1])
        return self._was_used

    def _settle(self, generator: random.Random, first_state: object) -> None:
        self._was_used |= random.Random.getstate(generator) != first_state

    @contextmanager
    def watching(self) -> Iterator[None]:
        """One thread at a time may use this."""
        thread, imports = threading.get_ident(), _imports_under_way()
        seed, urandom = random.Random.seed, vars(random)["_urandom"]

        def is_the_functions() -> bool:
            return threading.get_ident() == thread and _imports_under_way() <= imports

        def noted_seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            if earlier := self._unseeded.pop(id(generator), None):
                self._settle(*earlier)
            seed(generator, a, version)
            if a is None and is_the_functions():
                self._unseeded[id(generator)] = generator, random.Random.getstate(generator)

        def noted_urandom(size: int) -> Any:
            if is_the_functions():
                self._was_used = True
            return urandom(size)

        setattr(random.Random, "seed", noted_seed)
        setattr(random, "_urandom", noted_urandom)
        try:
            yield
        finally:
            setattr(random.Random, "seed", seed)
            setattr(random, "_urandom", urandom)


def _imports_under_way() -> int:
    count = 0
    frame: Any = sys._getframe()
    while frame := frame.f_back:
        count += frame.f_code.co_name == "_find_and_load"
    return count
