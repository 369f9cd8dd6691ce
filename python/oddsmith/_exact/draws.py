"""The module `random`, with exact draws. Its other methods work unchanged, through `_randbelow` and
random()."""

from __future__ import annotations

import math
import operator
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from threading import get_ident
from typing import Any

from .._extension import native
from .._steps import weights_given
from .cards import FaceDownCard, face, gathered
from .patches import Patches
from .pools import Pool
from .present import is_silenced, now
from .signals import Refusal
from .uniform import RandomFraction

_ENDLESS = ("gauss normalvariate lognormvariate expovariate gammavariate betavariate paretovariate "
            "weibullvariate vonmisesvariate triangular").split()
_FEW_ORDERS = 24  # are drawn at once, and more are dealt face down


def refuse_endless(name: str) -> None:
    raise Refusal(f"{name}() has endlessly many results, and cannot be followed",
                  "draw from a list of values with random.choices(values, weights), or compare random() with "
                  "the chance of what you test")


def _cards(pool: Pool, count: int) -> list[Any]:
    orders = len(pool.parts)**min(count, 8) if pool.replaces else math.perm(len(pool.parts),
                                                                            min(count, 8, len(pool.parts)))
    is_few = count == 1 or (orders <= _FEW_ORDERS and count <= 4)
    if now.cards_site is not None and not is_few:
        return [FaceDownCard(pool) for _ in range(count)]
    now.rng._expect_paths(min(orders, 2**62))
    return [pool.draw() for _ in range(count)]


def sample(population: Iterable[Any], k: int) -> list[Any]:
    if type(population) is range and k > 0:
        now.rng._expect_paths(len(population))
    return _cards(Pool.of(list(population)), k)


def shuffled(items: Iterable[Any]) -> list[Any]:
    faces = gathered(list(items))
    return sample(faces, len(faces))


def whole_weights(weights: Iterable[Any]) -> list[int]:
    shares: list[Any] = [weight if type(weight) is int else native.fraction(weight, "a weight")
                         for weight in weights]
    if min(shares, default=0) < 0:
        raise Refusal("a weight is negative", "give none below 0")
    scale = math.lcm(*(share.denominator for share in shares))
    return [int(share * scale) for share in shares]


def binomial_weights(n: int, p: Any) -> list[int]:
    chance: Fraction = native.fraction(face(p), "a probability")
    if n < 0 or not 0 <= chance <= 1:
        raise ValueError("n must be at least 0, and p from 0 to 1")
    hit, miss = chance.numerator, chance.denominator - chance.numerator
    return [math.comb(n, k) * hit**k * miss**(n - k) for k in range(n + 1)]


def binomial(n: int, p: Any) -> int:
    return int(now.rng._weighted_choice(range(n + 1), binomial_weights(n, p)))


class _Exact:
    """Each returns NotImplemented for what is left to the real method, which also knows what to raise."""

    @staticmethod
    def random() -> Any:
        return RandomFraction([0, 1])

    @staticmethod
    def _randbelow(n: int) -> Any:
        return now.rng.randint(0, min(n, 2**62) - 1) if n > 1 else 0

    @staticmethod
    def getrandbits(k: int) -> Any:
        return _Exact._randbelow(2**min(k, 62)) if k >= 0 else NotImplemented

    @staticmethod
    def choice(seq: Any) -> Any:
        return now.rng.choice(seq) if type(seq) in (list, tuple, str) and seq else NotImplemented

    @staticmethod
    def choices(population: Any, weights: Any = None, *, cum_weights: Any = None, k: Any = 1) -> Any:
        items = [population[at] for at in range(len(population))]
        if type(weights) is int or (weights is not None and cum_weights is not None):
            return NotImplemented
        given = weights_given(weights, cum_weights)
        shares = [1] * len(items) if given is None else whole_weights(map(face, given))
        if len(shares) != len(items) or (given is not None and not any(shares)):
            raise ValueError("choices needs a weight for each item, and their total above zero")
        if not items and k > 0:
            raise IndexError("cannot choose from an empty sequence")
        return _cards(Pool.of(items, shares), max(operator.index(k), 0))

    @staticmethod
    def sample(population: Any, k: Any, *, counts: Any = None) -> Any:
        population = face(population)
        takes_sets = sys.version_info < (3, 11) and isinstance(population, (set, frozenset))
        if counts is not None and isinstance(population, Sequence):
            counts = list(counts)
            if len(counts) != len(population):
                raise ValueError("The number of counts does not match the population")
            population = [item for item, count in zip(population, counts) for _ in range(count)]
        if not (isinstance(population, Sequence) or takes_sets) or not 0 <= k <= len(population):
            return NotImplemented
        return sample(population, operator.index(k))

    @staticmethod
    def shuffle(x: Any) -> Any:
        x = face(x)
        if not isinstance(x, list):
            return NotImplemented
        x[:] = shuffled(x)
        return None

    @staticmethod
    def binomialvariate(n: Any = 1, p: Any = 0.5) -> Any:
        return binomial(operator.index(n), p)

    @staticmethod
    def setstate(state: object) -> None:
        raise Refusal("setstate() would repeat earlier draws", "keep what was drawn in a list instead")


def _exact_method(name: str, exact: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
    def method(generator: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if now.drawing_thread == get_ident():
            if type(generator) is not random.Random and _has_own_source(type(generator)):
                raise Refusal(f"{type(generator).__name__} makes its own random numbers", "use random.Random")
            drawn = exact(*arguments, **keywords)
            if drawn is not NotImplemented:
                return drawn
        return real(generator, *arguments, **keywords)

    method.__name__ = name
    return method


def _quick_randint(real: Callable[[int, int], int]) -> Callable[[int, int], int]:
    """The commonest draw does without the layers of the others."""
    def randint(a: int, b: int) -> int:
        if type(a) is int is type(b) and -2**60 < a < b < 2**60 and now.drawing_thread == get_ident():
            return now.rng.randint(a, b)  # type: ignore[no-any-return]
        return real(a, b)

    return randint


def _has_own_source(kind: type) -> bool:
    return any(base.__module__ != "random" and not vars(base).keys().isdisjoint(("random", "getrandbits"))
               for base in kind.__mro__[:-2])


def _rebind_module(patches: Patches, names: Iterable[str]) -> None:
    for name in names:
        if hasattr(random, name):
            patches.set(random, name, getattr(random._inst, name))


def ignore_seeds(patches: Patches) -> None:
    real = random.Random.seed

    def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
        if now.drawing_thread != get_ident():
            real(generator, None if is_silenced() else a, version)

    patches.set(random.Random, "seed", seed)
    _rebind_module(patches, ["seed"])


def make_exact(patches: Patches) -> None:
    methods: dict[str, Any] = {name: getattr(_Exact, name)
                               for name in vars(_Exact) if not name.startswith("__")}
    methods.update({name: lambda *_, name=name, **__: refuse_endless(name) for name in _ENDLESS})
    for kind in (random.SystemRandom, random.Random):
        for name, exact in methods.items():
            if name in vars(kind) or (kind is random.Random and hasattr(kind, name)):
                patches.set(kind, name, _exact_method(name, exact, getattr(kind, name)))
    _rebind_module(patches, methods)
    patches.set(random, "randint", _quick_randint(random.randint))
