"""The statements at which a function can be left, and entered again."""

from __future__ import annotations

import ast


class Place(ast.stmt):
    live: set[str]  # the variables that are needed afterwards


class Stop(Place):
    """Stops, if play has forked since the last stop."""


class Halt(Place):
    """Always stops."""


class Between(Halt):
    """Always stops, between two trials of a script."""


class Spin(Place):
    """Stops after many rounds of a loop, which shows one that never ends and never draws."""


class Invoke(Place):
    """Makes the call, and waits here if the function that it calls is one that can stop."""

    _fields = ("value", "target")
    value: ast.Call
    target: str


class Pause(Place):
    """A generator's `yield`."""

    _fields = ("value", "target")
    value: ast.expr
    target: str
