"""What random() gives: a real number that is known only to lie in an interval, which comparisons split."""

from __future__ import annotations

import functools
import math
import numbers
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from .._extension import native
from .cards import face
from .present import now
from .sealed import Sealed
from .signals import Refusal

_UFUNCS: dict[str, Callable[..., Any]] = {
    "add": operator.add, "subtract": operator.sub, "multiply": operator.mul, "divide": operator.truediv,
    "true_divide": operator.truediv, "less": operator.lt, "less_equal": operator.le, "greater": operator.gt,
    "greater_equal": operator.ge, "absolute": abs, "floor": lambda real: float(math.floor(real)),
    "ceil": lambda real: float(math.ceil(real)), "rint": lambda real: float(round(real))}


def _exact(number: Any) -> Fraction:
    return native.fraction(number, "a number")


@functools.lru_cache(maxsize=4096, typed=True)
def _split(low: Any, high: Any, scale: Any, offset: Any, number: Any) -> tuple[Fraction, Fraction]:
    """The draw at which the value is `number`, and the chance that it lies below that."""
    at = (_exact(number) - offset) / scale
    return at, min(max((at - _exact(low)) / (_exact(high) - _exact(low)), Fraction(0)), Fraction(1))


@functools.lru_cache(maxsize=1024, typed=True)
def _cells(low: Any, high: Any, scale: Any, offset: Any) -> tuple[list[tuple[int, Any, Any]], list[Fraction]]:
    """Each whole part that the value can have, with the ends of its draws; and their lengths."""
    least, most = sorted(_exact(end) * scale + offset for end in (low, high))
    now.rng._expect_paths(min(math.ceil(most - least), 2**62))
    cells = [(whole,
              *sorted((end - offset) / Fraction(scale) for end in (max(whole, least), min(whole + 1, most))))
             for whole in range(math.floor(least), math.ceil(most))]
    return cells, [end - start for _, start, end in cells]  # type: ignore[return-value]


class RandomFraction:
    """`scale` times the draw, plus `offset`. All that come of one draw share its `span`."""

    __slots__ = ("_span", "_scale", "_offset")
    __class__ = float  # type: ignore[assignment]

    def __init__(self, span: list[Any], scale: Any = 1, offset: Any = 0) -> None:
        self._span, self._scale, self._offset = span, scale, offset

    def _look(self, *_: object, place: str = "") -> NoReturn:
        raise Refusal("a real number from random() or uniform() is used in a way that has endlessly many "
                      "results",
                      "only compare it with a number, scale it or cut it with int(), or draw whole numbers",
                      place)

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> Any:
        operation = _UFUNCS.get(ufunc.__name__) if method == "__call__" and not options else None
        plain = [each.item() if getattr(each, "ndim", None) == 0 else each for each in operands]
        return operation(*plain) if operation and not any(hasattr(each, "ndim")
                                                          for each in plain) else self._look()

    def _is_below_other(self, other: RandomFraction) -> bool:
        """After that the two depend on each other, and neither can be asked again."""
        if other._span is self._span or not (self._span and other._span):
            self._look()
        (a, b), (c, d) = (sorted(_exact(end) * each._scale + each._offset for end in each._span)
                          for each in (self, other))
        self._span[:] = other._span[:] = []

        def area(x: Fraction) -> Fraction:
            """The integral, up to x, of the chance that the other lies below."""
            return Fraction((min(max(x, c), d) - c)**2 / (2 * (d - c)) + max(x - d, 0))

        return not now.rng.chance((area(b) - area(a)) / (b - a))

    def _real(self, other: Any) -> Any:
        other = face(other)
        if issubclass(type(other), Sealed):
            other._look()
        is_plain = type(other) is not RandomFraction and isinstance(other, numbers.Real)
        return other if is_plain else self._look()

    def __lt__(self, other: Any) -> bool:
        if type(other) is RandomFraction:
            return self._is_below_other(other)
        if type(other) is not float and type(other) is not int:
            other = self._real(other)
        span, scale = self._span or self._look(), self._scale
        if not -math.inf < other < math.inf:
            return bool(other > 0) if other == other else self._look()
        if span == [0, 1] and type(scale) is int and scale == 1 and not self._offset:
            at, chance = other, min(max(other, 0), 1)
        else:
            at, chance = _split(*span, scale, self._offset, other)
        is_below: bool = now.rng.chance(chance)
        if 0 < chance < 1:
            span[is_below] = at
        return is_below == bool(scale > 0)

    def __gt__(self, other: Any) -> bool:
        return not self < other

    __le__ = __lt__
    __ge__ = __gt__

    def __eq__(self, other: Any) -> bool:
        return other is self or (type(other) is RandomFraction and self._look())

    def __bool__(self) -> bool:
        return True

    def __add__(self, other: Any) -> Any:
        return RandomFraction(self._span, self._scale, self._offset + _exact(self._real(other)))

    def __mul__(self, other: Any) -> Any:
        factor = _exact(self._real(other))
        return RandomFraction(self._span, self._scale * factor, self._offset * factor) if factor else 0.0

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -_exact(self._real(other))

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * (1 / _exact(self._real(other)))

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __floor__(self) -> int:
        cells, lengths = _cells(*(self._span or self._look()), self._scale, self._offset)
        whole, *self._span[:] = cells[now.rng._weighted_choice(range(len(cells)), lengths)]
        return int(whole)

    def __ceil__(self) -> int:
        return math.floor(self) + 1

    def __int__(self) -> int:
        whole = math.floor(self)
        return whole + (whole < 0)

    def __floordiv__(self, other: Any) -> float:
        return float(math.floor(self / other))

    def __round__(self, digits: int | None = None) -> Any:
        if digits is None:
            return math.floor(self + Fraction(1, 2))
        return float(round(self * Fraction(10)**digits) / Fraction(10)**digits)

    def __deepcopy__(self, memo: object = None) -> RandomFraction:
        return self

    __radd__ = __add__
    __rmul__ = __mul__
    __trunc__ = __int__
    __copy__ = __deepcopy__
    __float__ = (
        __hash__
    ) = __str__ = __format__ = __pow__ = __rpow__ = __mod__ = __rmod__ = __rtruediv__ = _look
    __repr__ = __rfloordiv__ = __divmod__ = _look
