"""Sources of real random numbers, which a game's function must not draw from."""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Callable, Iterator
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


@contextmanager
def noting_entropy(note: Callable[[], None]) -> Iterator[None]:
    """Calls `note` when this thread takes entropy from the system, which leaves no other trace.

    A new generator without a seed does so, and `secrets` and SystemRandom do.
    One thread at a time may use this.
    """
    thread = threading.get_ident()
    seed, urandom = random.Random.seed, vars(random)["_urandom"]

    def noted_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        if a is None and threading.get_ident() == thread:
            note()
        seed(self, a, version)

    def noted_urandom(size: int) -> Any:
        if threading.get_ident() == thread:
            note()
        return urandom(size)

    setattr(random.Random, "seed", noted_seed)
    setattr(random, "_urandom", noted_urandom)
    try:
        yield
    finally:
        setattr(random.Random, "seed", seed)
        setattr(random, "_urandom", urandom)
