"""Loads the compiled part, if it was built for this Python."""

from __future__ import annotations

import os
import sys

from ._values import GameError

# In a checkout, it lies in the build folder.
_root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
if os.path.exists(os.path.join(_root, "python", "native")):
    _build = os.environ.get("ODDSMITH_BUILD") or os.path.join(_root, "build")
    sys.modules[__package__].__path__.append(os.path.join(_build, "python"))

_failure = None
try:
    from . import _native as native
except ImportError as error:
    _failure = str(error) if error.name != __package__ else "it was not built for this version"
    globals()["native"] = None  # every use of it comes after require()

__all__ = ["how_to_build", "is_loaded", "native", "require"]


def is_loaded() -> bool:
    return _failure is None


def how_to_build(what: str) -> str:
    return (f"{what} needs oddsmith's extension, which this Python cannot load ({_failure}). To build "
            f"it, run `PYTHON={sys.executable} scripts/run` in oddsmith's checkout, or "
            f"`{sys.executable} -m pip install .` there")


def require(what: str) -> None:
    if not is_loaded():
        raise GameError(how_to_build(what))
