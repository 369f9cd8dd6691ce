"""Values that are kept out of the state, for as long as nothing looks at them.

Each knows its sites: the places in the source that sealed it. Any question about it raises Looked. So a wrong
guess about what is a counter costs another attempt, and never a wrong answer.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn, cast

from .._extension import native
from .present import now
from .signals import Looked, Refusal

REALS = (int, float, Fraction, bool)

OPERATORS = "add sub mul truediv floordiv mod pow divmod and or xor lshift rshift matmul".split()
QUESTIONS = ("eq ne lt le gt ge hash bool int float complex index round trunc floor ceil abs neg pos invert "
             "str repr format bytes len iter next reversed contains getitem setitem delitem call enter exit "
             "getattr reduce_ex fspath array").split()

_MOST = 1 << 40

Terms = tuple[tuple[int, int], ...]  # each a counter's position at the last stop, and its factor


class Cause(NamedTuple):
    """In the place of a site, for a value that can never be known, such as the time."""

    place: str
    cause: str
    way_round: str


class Sealed:
    __slots__ = ()

    def _sites(self) -> frozenset[int]:
        raise NotImplementedError

    def _causes(self) -> list[Any]:
        return [site for site in self._sites() if isinstance(site, Cause)]

    def _look(self, *_: object, **__: object) -> NoReturn:
        for place, cause, way_round in self._causes():
            raise Refusal(cause, way_round, place)
        raise Looked(self._sites())

    def __copy__(self) -> Sealed:
        return self

    def __deepcopy__(self, memo: object) -> Sealed:
        return self.__copy__()


for _name in QUESTIONS + OPERATORS + ["r" + name for name in OPERATORS]:
    setattr(Sealed, f"__{_name}__", lambda self, *_, **__: self._look())


class _Scalar(Sealed):
    """A number or a string. What is worked out from it, and cannot fail, is sealed too."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        self._look()

    def _derived(self, other: Any = 0) -> Any:
        if issubclass(type(other), _Scalar):
            return SealedValue(self._sites() | other._sites())
        return SealedValue(self._sites()) if type(other) in (*REALS, str) else self._look()

    def _divided(self, other: Any) -> Any:
        is_safe = other._causes() if type(other) is SealedValue else type(other) in REALS and other != 0
        return self._derived(other) if is_safe else self._look()

    def __rtruediv__(self, other: Any) -> Any:
        return self._derived(other) if self._causes() else self._look()

    # Untyped, since a subclass gives each operator its own parameters.
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = cast(Any, _derived)
    __neg__ = __abs__ = __round__ = cast(Any, _derived)
    __truediv__ = __floordiv__ = __mod__ = cast(Any, _divided)


class SealedValue(_Scalar):
    """One whose value has not been kept at all."""

    __slots__ = ("_from",)

    def __init__(self, sites: frozenset[int]) -> None:
        self._from = sites

    def _sites(self) -> frozenset[int]:
        return self._from


class SealedText(SealedValue):
    __slots__ = ()


class SealedCount(_Scalar):
    """A whole number: a constant, plus multiples of the counters that the last stop had."""

    __slots__ = ("_form",)
    __class__ = int

    def __init__(self, sites: frozenset[int], constant: int, terms: Terms = ()) -> None:
        self._form = sites, constant, terms
        if not -_MOST < constant < _MOST:
            self._look()

    def _sites(self) -> frozenset[int]:
        return self._form[0]

    def _value(self, totals: Any) -> Any:
        return self._form[1] + sum(factor * totals[position] for position, factor in self._form[2])

    def __add__(self, other: Any) -> Any:
        sites, constant, terms = self._form
        if type(other) is SealedCount:
            more_sites, more, more_terms = other._form
            return SealedCount(sites if sites is more_sites else sites | more_sites, constant + more,
                               _added(terms, more_terms) if terms and more_terms else terms or more_terms)
        if type(other) is int or type(other) is bool:
            return SealedCount(sites, constant + other, terms)
        return other + self if type(other) is SealedReal else SealedReal(self, ())._then(operator.add, other)

    def __mul__(self, other: Any) -> Any:
        if type(other) is not int and type(other) is not bool:
            return SealedReal(self, ())._then(operator.mul, other)
        sites, constant, terms = self._form
        if any(abs(factor * other) >= _MOST for _, factor in terms):
            self._look()
        return SealedCount(sites, constant * other,
                           tuple((at, factor * other) for at, factor in terms if other))

    def __neg__(self, _: Any = 0) -> Any:
        return self * -1

    def __sub__(self, other: Any = 0) -> Any:
        return self + -other if type(other) in (*REALS, SealedCount, SealedReal) else self._derived(other)

    def __rsub__(self, other: Any = 0) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return SealedReal(self, ()) / other

    def __radd__(self, other: Any = 0) -> Any:
        return self._look() if type(other) is bool else self + other  # False plus NumPy's True is no number

    __rmul__ = __mul__


def _added(some: Terms, others: Terms) -> Terms:
    factors = dict(some)
    for position, factor in others:
        factors[position] = factors.get(position, 0) + factor
    return tuple(sorted(term for term in factors.items() if term[1]))


def _in_parts(count: Any, parts_of_one: Any) -> Any:
    return count / parts_of_one


class SealedReal(_Scalar):
    """A count after a little arithmetic with floats or fractions, as in `pulls * 1.6` or `wins / 20`."""

    __slots__ = ("_count", "_steps")

    def __init__(self, count: SealedCount, steps: tuple[tuple[Callable[[Any, Any], Any], Any], ...]) -> None:
        self._count, self._steps = count, steps

    def _sites(self) -> frozenset[int]:
        return self._count._sites()

    def _then(self, operation: Callable[[Any, Any], Any], other: Any) -> Any:
        if type(other) not in REALS or len(self._steps) > 3 or not abs(other) < 1e300:
            return self._derived(other)
        return SealedReal(self._count, (*self._steps, (operation, other)))

    def _value(self, totals: Any) -> Any:
        value = self._count._value(totals)
        for operation, other in self._steps:
            value = operation(value, other)
        return value

    def _meant(self, count: int) -> Fraction:
        """Its value for this count, with each float as the fraction that was meant."""
        value = Fraction(count)
        for operation, other in self._steps:
            value = operation(value, native.fraction(other, "a number"))
        return value

    @classmethod
    def in_parts(cls, count: SealedCount, parts_of_one: int) -> SealedReal:
        """A sum of floats. Unlike other SealedReals, it can be added to without end."""
        return cls(count, ((_in_parts, parts_of_one),))

    def __add__(self, other: Any = 0) -> Any:
        if [step for step, _ in self._steps] == [_in_parts]:
            parts = self._steps[0][1]
            if type(other) is SealedReal and other._steps == self._steps:
                return self.in_parts(self._count + other._count, parts)
            if type(other) in (int, bool,
                               SealedCount) or (type(other) is float and (other * parts).is_integer()):
                return self.in_parts(self._count
                                     + (int(other * parts) if type(other) is float else other * parts), parts)
        elif [step for step, _ in self._steps] == [operator.add] and type(other) in (SealedCount, SealedReal):
            if type(self._steps[0][1]) is float and now.lessons:  # as in a sum that started at 0.0
                return SealedReal.in_parts(self._count * now.lessons.parts_of_one,
                                           now.lessons.parts_of_one) + self._steps[0][1] + other
        return self._then(operator.add, other)

    def __neg__(self, _: Any = 0) -> Any:
        return self * -1

    def __sub__(self, other: Any = 0) -> Any:
        return self + -other if type(other) in (*REALS, SealedCount, SealedReal) else self._derived(other)

    def __mul__(self, other: Any = 0) -> Any:
        if [step for step, _ in self._steps] == [_in_parts] and type(other) is int:
            return SealedReal(self._count * other, self._steps)
        return self._then(operator.mul, other)

    def __rsub__(self, other: Any = 0) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self._then(operator.truediv, other) if type(other) in REALS and other else self._divided(other)

    __radd__ = __add__
    __rmul__ = __mul__


class Unfollowable(Sealed):
    """Stands for an object that was there before play, and whose changes could not be undone."""

    __slots__ = ("_what",)

    def __init__(self, what: str) -> None:
        self._what = what

    def _look(self, *_: object, **__: object) -> NoReturn:
        raise Refusal(f"it uses {self._what}, whose state cannot be copied or put back",
                      "make it inside the simulator, or use a list or a dict in its place")
