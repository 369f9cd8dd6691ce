"""NumPy's generators, with exact draws. This module is loaded only where NumPy is."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from threading import get_ident
from typing import Any

import numpy

from . import draws
from .cards import is_down
from .looks import faces
from .patches import Patches
from .pools import Pool
from .present import is_silenced, now
from .signals import Refusal
from .uniform import RandomFraction

GENERATORS = (numpy.random.Generator, numpy.random.RandomState)


def _shape(size: Any) -> tuple[int, ...]:
    return tuple(map(operator.index, size)) if isinstance(size, (tuple, list)) else (operator.index(size),)


def _objects(items: list[Any]) -> Any:
    array = numpy.empty(len(items), object)
    for position, item in enumerate(items):
        array[position] = item
    return array


def _each(draw: Callable[..., Any], size: Any, dtype: Any, *parameters: Any) -> Any:
    """One draw, or an array of them, with the parameters broadcast as NumPy does."""
    parameters = faces(parameters)
    if size is None and all(isinstance(each, (int, float)) or numpy.ndim(each) == 0 for each in parameters):
        return draw(*parameters)
    shape = numpy.broadcast(*parameters).shape if size is None else _shape(size)
    spread = [numpy.broadcast_to(each, shape).ravel().tolist() for each in parameters]
    drawn = [draw(*(each[at] for each in spread)) for at in range(math.prod(shape))]
    return (_objects(drawn) if dtype is object else numpy.array(drawn, dtype)).reshape(shape)


def _expect(results: int, size: Any) -> None:
    if size is not None:
        now.rng._expect_paths(min(max(results, 1)**min(math.prod(_shape(size)), 64), 2**62))


def _below(low: Any, high: Any) -> int:
    if low >= high:
        raise ValueError("low >= high")
    return int(now.rng.randint(int(low), int(high) - 1))


def _positions(items: Any, count: int, replace: bool, weights: list[int] | None,
               is_unordered: bool) -> list[int]:
    """Of equal items, any one stands for all."""
    values = items.tolist() if items.ndim == 1 and items.dtype != object else list(range(len(items)))
    first = {value: position for position, value in reversed(list(enumerate(values)))}
    if replace or weights is None:
        pool = Pool.of([first.get(value, at) for at, value in enumerate(values)],
                       weights or [1] * len(values) if replace else None)
        if is_unordered:
            return pool.deal(count).settle(None)
        now.rng._expect_paths(min(len(pool.parts)**min(count, 64) if replace else
                                  math.perm(len(pool.parts), min(count, len(pool.parts))), 2**62))
        return [pool.draw() for _ in range(count)]
    drawn: list[int] = []
    for _ in range(count):
        drawn.append(now.rng._weighted_choice(range(len(weights)), weights))
        weights = [0 if at in drawn else weight for at, weight in enumerate(weights)]
    return drawn


class ExactGenerator:
    """Stands for a Generator and for a RandomState."""

    __slots__ = ("_is_unordered",)

    def __init__(self, is_unordered: bool = False) -> None:
        """`is_unordered` if nothing can tell the order of an array that it gives."""
        self._is_unordered = is_unordered

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not any(hasattr(kind, name) for kind in GENERATORS):
            raise AttributeError(name)
        return lambda *_, **__: _refuse(name)

    def seed(self, *_: object, **__: object) -> None:
        pass

    def randint(self, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        low, high = faces((0, low) if high is None else (low, high))
        if size is not None and numpy.ndim(low) == numpy.ndim(high) == 0 and low < high:
            _expect(int(high - low), 1)
            return self.choice(numpy.arange(int(low), int(high), dtype=dtype), size)
        return _each(_below, size, dtype, low, high)

    def integers(self, low: Any, high: Any = None, size: Any = None, dtype: Any = numpy.int64,
                 endpoint: bool = False) -> Any:
        low, high = (0, low) if high is None else (low, high)
        drawn = self.randint(low, numpy.add(faces(high), 1) if endpoint else high, size, dtype)
        return numpy.dtype(dtype).type(drawn) if type(drawn) is int else drawn

    def random_integers(self, low: Any, high: Any = None, size: Any = None) -> Any:
        return self.randint(1, low + 1, size) if high is None else self.randint(low, high + 1, size)

    def uniform(self, low: Any = 0, high: Any = 1, size: Any = None) -> Any:
        _expect(2, size)
        return _each(lambda a, b: RandomFraction([0, 1]) * (b - a) + a, size, object, low, high)

    def random(self, size: Any = None, dtype: Any = float) -> Any:
        return RandomFraction([0, 1]) if size is None else self.uniform(size=size)

    random_sample = ranf = sample = random

    def rand(self, *shape: int) -> Any:
        return self.random(shape or None)

    def binomial(self, n: Any, p: Any, size: Any = None) -> Any:
        if size is not None and numpy.ndim(n) == numpy.ndim(p) == 0:
            return self.choice(int(n) + 1, size, weights=draws.binomial_weights(int(n), p))
        return _each(lambda count, chance: draws.binomial(int(count), chance), size, int, n, p)

    def choice(self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0,
               shuffle: bool = True, *, weights: list[int] | None = None) -> Any:
        _require_first(axis)
        items = numpy.asarray(faces(a))
        items = numpy.arange(operator.index(items.item())) if items.ndim == 0 else items
        count = 1 if size is None else math.prod(_shape(size))
        if p is not None:
            chances = numpy.asarray(faces(p))
            if len(chances) != len(items) or min(chances) < 0 or abs(chances.sum(dtype=float) - 1) > 1e-6:
                raise ValueError("p needs a probability for each item, and they must sum to 1")
            weights = draws.whole_weights(chances)
        possible = len(items) if weights is None else sum(map(bool, weights))
        if count > possible and (not replace or not possible):
            raise ValueError("cannot take a larger sample than the population")
        positions = _positions(items, count, replace, weights,
                               self._is_unordered and len(_shape(size or 1)) == 1)
        return items[positions[0] if size is None else numpy.array(positions, int).reshape(_shape(size))]

    def permutation(self, x: Any, axis: int = 0) -> Any:
        _require_first(axis)
        items = numpy.arange(x) if isinstance(x, (int, numpy.integer)) else numpy.asarray(faces(x))
        if items.ndim == 1 and len(items) > 7 and items.dtype != object:
            return _objects(draws.shuffled(list(items) if items.dtype == bool else items.tolist()))
        return self.choice(items, len(items), replace=False)

    def shuffle(self, x: Any, axis: int = 0) -> None:
        _require_first(axis)
        if isinstance(x, list):
            x[:] = draws.shuffled(x)
        elif x.dtype == object and x.ndim == 1 and any(map(is_down, x)):
            x[:] = _objects(draws.shuffled(x))
        else:
            x[:] = self.choice(x, len(x), replace=False)


def _require_first(axis: int) -> None:
    if axis != 0:
        raise Refusal("a draw along another axis than the first cannot be followed", "transpose the array")


def _refuse(name: str) -> None:
    raise Refusal(f"NumPy's {name}() cannot be followed",
                  "draw from a list of values with choice(values, p=chances)")


EXACT, UNORDERED = ExactGenerator(), ExactGenerator(True)


def shared_generator() -> Any:
    return numpy.random.mtrand._rand


def _either(real: Callable[..., Any], exact: Callable[..., Any], unseeded: Callable[..., Any]) -> Any:
    def function(*arguments: Any, **keywords: Any) -> Any:
        chosen = exact if now.drawing_thread == get_ident() else unseeded if is_silenced() else real
        return chosen(*arguments, **keywords)

    vars(function)["exact"] = exact
    return function


def _unseeded(maker: Callable[..., Any]) -> Callable[..., Any]:
    fresh = numpy.random.PCG64
    return lambda seed=None: seed if isinstance(seed, GENERATORS) else maker(fresh())


def make_exact(patches: Patches) -> None:
    module = numpy.random
    for name in module.__all__:
        real = getattr(module, name)
        if getattr(real, "__self__", None) is shared_generator() or name in ("seed", "ranf", "sample"):
            patches.set(module, name,
                        _either(real, getattr(EXACT, name), EXACT.seed if name == "seed" else real))
    patches.set(module, "default_rng", _either(module.default_rng, lambda *_, **__: EXACT,
                                               _unseeded(module.Generator)))
    for kind in GENERATORS:
        patches.set(module, kind.__name__, _maker(kind))


def _maker(real: type) -> type:
    make = _either(real, lambda *_, **__: EXACT, _unseeded(real))

    class Maker(type):
        def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
            return make(*arguments, **keywords)

        def __instancecheck__(cls, instance: object) -> bool:
            return isinstance(instance, (real, ExactGenerator))

    return Maker(real.__name__, (), {})
