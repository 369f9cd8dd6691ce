"""The numbers, errors and limits that all parts share."""

from __future__ import annotations

from collections.abc import Hashable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Union

MAX_STATES = 2_000_000
MAX_PATHS = 2_000_000

Number = Union[int, float, str, Fraction, Decimal]


class GameError(Exception):
    """The game or the question is not valid. The message names the cause, and the state if there is one."""


class LimitError(GameError):
    """The game is past a stated limit."""


class GameWarning(UserWarning):
    """There is an answer, but it may not be the one that was meant."""


class Bounds(NamedTuple):
    """Proven bounds, where the answer is not exact. float() gives their middle."""

    lower: Fraction
    upper: Fraction

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)


Value = Union[Fraction, Bounds]


def as_text(number: object) -> str:
    """A number as a file or an option spells it."""
    if isinstance(number, (int, Fraction)):  # by way of Decimal, which has no limit on digits
        return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")
    return str(number)


def as_name(name: object) -> str:
    """Of an outcome or a measure. An enum's member that is a string stands for that string."""
    return str.__str__(name) if isinstance(name, str) else str(name)


def brief(thing: object, width: int = 200) -> str:
    """Its repr, cut short."""
    try:
        text = repr(thing)
    except (RecursionError, ValueError):  # nested too deeply, or with too many digits
        return f"<a very large {type(thing).__name__}>"
    return text if len(text) <= width else text[:width - 3] + "..."


class Namer:
    """Gives each value a name that no other has."""

    def __init__(self) -> None:
        self.names: dict[Hashable, str] = {}
        self._taken = {""}

    def __call__(self, value: Hashable) -> str:
        if value not in self.names:
            text = value[:200] if isinstance(value, str) else brief(value)
            while text in self._taken:
                text += f" #{len(self.names)}"
            self._taken.add(text)
            self.names[value] = text
        return self.names[value]
