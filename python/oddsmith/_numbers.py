"""Python's and NumPy's numbers, as a file or an option spells them."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ._extension import native


def plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's. A float32 keeps its own digits, to which tolist() adds."""
    kind = getattr(value, "dtype", None)
    if getattr(kind, "kind", "") == "f" and getattr(kind, "itemsize", 8) != 8:
        if hasattr(value, "isna"):  # pandas'
            return [plain(item) for item in getattr(value, "array", value)]
        value = value.astype(str).astype(float)
    return value.tolist() if hasattr(value, "tolist") else value


def as_text(number: object) -> str:
    """A float is the fraction that was meant by it."""
    number = plain(number)
    if isinstance(number, float) and math.isfinite(number):
        meant = native.fraction(number, "a number")
        number = number if meant == Fraction(repr(number)) else meant
    if isinstance(number, (int, Fraction)):  # by way of Decimal, which has no limit on digits
        return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")
    return str(number)
