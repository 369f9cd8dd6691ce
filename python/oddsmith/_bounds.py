"""A number that is known only by proven bounds."""

from __future__ import annotations

import functools
import math
import numbers
import re
from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction
from typing import Any, NoReturn, TypeVar, Union, cast

from ._values import GameError

Result = TypeVar("Result")


def _with_number(operation: Callable[[Bounds, Bounds], Result]) -> Callable[[Bounds, Any], Result]:
    """Lets an operator take any number as its other side. A float is the fraction that was meant."""
    @functools.wraps(operation)
    def lifted(self: Bounds, other: Any) -> Any:
        if isinstance(other, Bounds):
            return operation(self, other)
        return operation(self, Bounds(other, other)) if _is_real(other) else NotImplemented

    return lifted


def _is_real(thing: object) -> bool:
    return isinstance(thing, (numbers.Real, Decimal))


def _exact(number: Any) -> Fraction:
    from ._extension import native  # which needs this module in order to load

    return number if type(number) is Fraction else native.fraction(number, "a bound")


def _ends(number: Any) -> tuple[Any, Any]:
    """For a comparison, which an infinity may take part in."""
    if isinstance(number, Bounds):
        return number.lower, number.upper
    end = _exact(number) if -math.inf < number < math.inf else number
    return end, end


class Bounds:
    """A number that is proven to lie from `lower` to `upper`. float() gives their middle.

    Arithmetic gives bounds on the result. A comparison, round() or int() raises GameError if the bounds leave
    it undecided. `==` compares the ends.
    """

    __slots__ = ("lower", "upper")
    __match_args__ = ("lower", "upper")

    lower: Fraction
    upper: Fraction

    def __new__(cls, lower: Any, upper: Any) -> Bounds:
        bounds = super().__new__(cls)
        object.__setattr__(bounds, "lower", _exact(lower))
        object.__setattr__(bounds, "upper", _exact(upper))
        if bounds.lower > bounds.upper:
            raise GameError("the lower bound cannot be above the upper one")
        return bounds

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.lower, self.upper)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Bounds cannot be changed")

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)

    @_with_number
    def __add__(self, other: Bounds) -> Bounds:
        return Bounds(self.lower + other.lower, self.upper + other.upper)

    @_with_number
    def __sub__(self, other: Bounds) -> Bounds:
        return self + -other

    @_with_number
    def __rsub__(self, other: Bounds) -> Bounds:
        return other + -self

    @_with_number
    def __mul__(self, other: Bounds) -> Bounds:
        products = [a * b for a in (self.lower, self.upper) for b in (other.lower, other.upper)]
        return Bounds(min(products), max(products))

    @_with_number
    def __truediv__(self, other: Bounds) -> Bounds:
        return self * other**-1

    @_with_number
    def __rtruediv__(self, other: Bounds) -> Bounds:
        return other * self**-1

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, exponent: Any) -> Bounds:
        if not _is_real(exponent) or exponent != int(exponent):
            raise GameError(f"Bounds take only a whole power, not {exponent!r}; float() gives their middle")
        if exponent < 0 and self.lower <= 0 <= self.upper:
            raise ZeroDivisionError(f"division by {self}, which may be 0")
        base = self if exponent % 2 else abs(self)
        return Bounds(*sorted(end ** int(exponent) for end in (base.lower, base.upper)))

    def __neg__(self) -> Bounds:
        return Bounds(-self.upper, -self.lower)

    def __pos__(self) -> Bounds:
        return self

    def __abs__(self) -> Bounds:
        return Bounds(max(self.lower, -self.upper, Fraction(0)), max(self.upper, -self.lower))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Bounds):
            return (self.lower, self.upper) == (other.lower, other.upper)
        if not _is_real(other):
            return NotImplemented
        return self.lower == self.upper == other

    def __hash__(self) -> int:
        return hash(self.lower if self.lower == self.upper else (self.lower, self.upper))

    def __lt__(self, other: Any) -> bool:
        return self._compared(other, "<", lambda mine, theirs: mine < theirs)

    def __le__(self, other: Any) -> bool:
        return self._compared(other, "<=", lambda mine, theirs: mine <= theirs)

    def __gt__(self, other: Any) -> bool:
        return self._compared(other, ">", lambda mine, theirs: mine > theirs)

    def __ge__(self, other: Any) -> bool:
        return self._compared(other, ">=", lambda mine, theirs: mine >= theirs)

    def __bool__(self) -> bool:
        return abs(self) > 0

    def __int__(self) -> int:
        return self._decided("int()", int(self.lower), int(self.upper))

    __trunc__ = __int__

    def __floor__(self) -> int:
        return self._decided("floor()", math.floor(self.lower), math.floor(self.upper))

    def __ceil__(self) -> int:
        return self._decided("ceil()", math.ceil(self.lower), math.ceil(self.upper))

    def __round__(self, digits: Any = None) -> Any:
        return self._decided("round()", round(self.lower, digits), round(self.upper, digits))

    def _compared(self, other: Any, sign: str, holds: Callable[[Any, Any], Any]) -> bool:
        if not (isinstance(other, Bounds) or _is_real(other)):
            return cast(bool, NotImplemented)
        least, most = _ends(other)
        at_one_end, at_the_other = bool(holds(self.lower, most)), bool(holds(self.upper, least))
        if at_one_end != at_the_other:
            self._refuse(f"{sign} {other}")
        return at_one_end

    def _decided(self, question: str, at_lower: Result, at_upper: Result) -> Result:
        return at_lower if at_lower == at_upper else self._refuse(question)

    def _refuse(self, question: str) -> NoReturn:
        raise GameError(f"the bounds {self} leave `{question}` undecided; use their .lower and .upper, or "
                        'float() for their middle, or solve with arithmetic="exact"')

    def __repr__(self) -> str:
        return f"Bounds(lower={self.lower!r}, upper={self.upper!r})"

    def __str__(self) -> str:
        return "{:g}..{:g}".format(*self._decimals(17))

    def __format__(self, spec: str) -> str:
        """As a float, if all the digits shown are proven. Otherwise both ends are shown: 0.12..0.13."""
        parts = re.fullmatch(r"(.?[<>=^])?([-+ ]?)[z#]*(\d*)(.*)", spec, re.DOTALL)
        assert parts is not None
        alignment, sign, width, digits = parts.groups("")
        if not digits:
            return format(str(self), (alignment or ">") + width)
        lower, upper = self._decimals(1000)
        around = math.nextafter(float(lower), -math.inf), math.nextafter(float(upper), math.inf)
        if format(around[0], spec) == format(around[1], spec):
            return format(around[0], spec)
        ends = [format(end, sign + digits) for end in (lower, upper)]
        if not re.search("[1-9]", "".join(ends)):  # both round to 0, whose sign is not known
            return format(0.0, spec)
        if ends[0] == ends[1]:
            return format(lower, spec)
        return format("..".join(ends), (alignment or ">").replace("=", ">") + width.lstrip("0"))

    def _decimals(self, digits: int) -> tuple[Decimal, Decimal]:
        """The ends, rounded outward."""
        lower, upper = (Context(digits, rounding, MIN_EMIN, MAX_EMAX).divide(end.numerator, end.denominator)
                        for end, rounding in ((self.lower, ROUND_FLOOR), (self.upper, ROUND_CEILING)))
        return lower, upper


numbers.Number.register(Bounds)

Value = Union[Fraction, Bounds]
