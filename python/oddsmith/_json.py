"""The numbers of oddsmith's JSON."""

from __future__ import annotations

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._bounds import Bounds


def read_json(text: str) -> Any:
    """With each of its numbers as a Fraction or as Bounds."""
    return json.loads(text, object_hook=_read_number)


def _read_number(fields: dict[str, Any]) -> Any:
    if isinstance(fields.get("exact"), str):
        top, _, bottom = fields["exact"].partition("/")
        return Fraction(_integer(top), _integer(bottom or "1"))
    if isinstance(fields.get("lower"), str):
        return Bounds(Fraction(Decimal(fields["lower"])), Fraction(Decimal(fields["upper"])))
    return fields


def _integer(digits: str) -> int:
    """int() refuses long numbers, so they are read by halves."""
    if len(digits) <= 600:
        return int(digits)
    if digits[0] == "-":
        return -_integer(digits[1:])
    half = len(digits) // 2
    return _integer(digits[:-half]) * int(10**half) + _integer(digits[-half:])
