"""Tells the user's code from that of libraries. Only his is rewritten, watched and named in a message."""

from __future__ import annotations

import functools
import os
import sys
import traceback
from collections.abc import Iterable
from types import FrameType, ModuleType

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD = os.path.dirname(os.__file__) + os.sep
_adopted: set[str] = set()


def adopt(file: str) -> None:
    """A simulator is the user's even if it is installed, and so is the rest of its package."""
    before, marker, inside = file.partition("-packages" + os.sep)
    if marker and not is_users(file) and not file.startswith(_PACKAGE):
        _adopted.add(before + marker + inside.partition(os.sep)[0])
        is_users.cache_clear()


@functools.cache
def is_users(file: str) -> bool:
    if any(map(file.startswith, _adopted)):
        return True
    return not (file.startswith((_PACKAGE, _STANDARD, "<frozen ", "<__array"))
                or "-packages" + os.sep in file)


def is_users_module(module: ModuleType | None) -> bool:
    """One with no file is built in, or else was made on the spot, as a notebook's is."""
    if module is None:
        return True
    file = vars(module).get("__file__")
    return not file.endswith(".so") and is_users(file) if file else vars(module).get("__spec__") is None


def is_users_class(kind: type) -> bool:
    module = getattr(kind, "__module__", "")
    if module == "builtins":  # which is what a class says that exec() has made
        return bool(kind.__flags__ & 1 << 9) and "__new__" not in vars(kind)
    is_made = module == "types" and "__dataclass_fields__" in vars(kind)
    return is_made or module == "__main__" or is_users_module(sys.modules.get(module))


def place_of(frames: Iterable[tuple[FrameType, int]]) -> str:
    """Of the user's innermost frame among these, which are given from the inside out, each with its line."""
    users = [(frame.f_code, line) for frame, line in frames if is_users(frame.f_code.co_filename)]
    if not users:
        return "the simulator"
    name = next((code.co_name for code, _ in users if not code.co_name.endswith(("comp>", "expr>"))), "<")
    return f"{name}(), " * (
        name[0] != "<") + f"line {users[0][1]} of {os.path.basename(users[0][0].co_filename)}"


def place_of_error(error: BaseException) -> str:
    return place_of(reversed(list(traceback.walk_tb(error.__traceback__))))


def where() -> str:
    """The user's line that is being run."""
    return place_of(traceback.walk_stack(sys._getframe()))
