"""What the rewritten code finds under names such as `<call>`. They are builtins while a simulator is
explored."""

from __future__ import annotations

import bisect
from typing import Any

from . import looks, tallies
from .cards import face
from .machine import PENDING, Entered, Machine, Yielded
from .silence import drain
from .stage import Stage


def _countdown(items: Any) -> Any:
    """For a loop whose variable is never read, so that only the rounds to come tell its states apart."""
    return iter(range(len(items), 0, -1) if type(items) is range else items)


def _insert(items: list[Any], item: Any) -> None:
    if type(item) in (int, str) and all(type(other) is type(item) for other in items):
        bisect.insort(items, item)
    else:
        items.append(item)


def helpers_for(machine: Machine, sealer: tallies.Tallies, stage: Stage) -> dict[str, Any]:
    return {
        **{name: getattr(machine, name)
           for name in "call caught enter received suspend tail wait_for".split()},
        **{name: getattr(sealer, name) for name in "entries log restart spell tally".split()},
        **{name: getattr(tallies, name) for name in "clock is_counts length seen term".split()},
        **{name: getattr(looks, name) for name in "asks face_if_none faces is_in looking".split()},
        "append": list.append, "countdown": _countdown, "drain": drain, "due": None, "end": object(),
        "entered": Entered, "face": face, "id": tallies.Identity, "insert": _insert, "iterate": iter,
        "NameError": NameError, "next": next,
        "pending": PENDING, "put": dict.__setitem__, "unbound": object(), "unordered": stage.unordered,
        "yielded": Yielded}
