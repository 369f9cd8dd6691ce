"""The errors, limits and names that all parts share."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import Any, Union

MAX_STATES = 2_000_000
MAX_PATHS = 2_000_000

Number = Union[int, float, str, Fraction, Decimal]


class GameError(Exception):
    """The game or the question is not valid. The message names the cause, and the state if there is one."""

    readings: tuple[()] | list[dict[str, Any]] = ()  # of a file that has several, with the options for each


class LimitError(GameError):
    """The game is past a stated limit."""


class GameWarning(UserWarning):
    """There is an answer, but it may not be the one that was meant."""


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
