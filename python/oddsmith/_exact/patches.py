"""Changes to modules, classes and the user's objects that are undone afterwards."""

from __future__ import annotations

from contextlib import ExitStack
from typing import Any

_ABSENT = object()


class Patches(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.replacements: dict[int, Any] = {}  # by the address of what a module had, for `from x import y`

    def set(self, holder: Any, name: str, value: Any) -> None:
        old = vars(holder).get(name, _ABSENT)
        if old is _ABSENT:
            self.callback(delattr, holder, name)
        else:
            self.callback(setattr, holder, name, old)
            self.replacements[id(old)] = value
        setattr(holder, name, value)
