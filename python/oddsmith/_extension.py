"""Loads the compiled part, which must have been built for this Python."""

from __future__ import annotations

import os
import sys

# In a checkout, it lies in the build folder.
_root = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
if os.path.exists(os.path.join(_root, "python", "native")):
    _build = os.environ.get("ODDSMITH_BUILD") or os.path.join(_root, "build")
    sys.modules[__package__].__path__.append(os.path.join(_build, "python"))

try:
    from . import _native as native
except ImportError as error:
    _failure = str(error) if error.name != __package__ else "it was not built for this version"
    raise ImportError(f"oddsmith needs its extension, which this Python cannot load ({_failure}). To build "
                      f"it, run `PYTHON={sys.executable} scripts/run` in oddsmith's checkout, or "
                      f"`{sys.executable} -m pip install .` there") from None

__all__ = ["native"]
