"""The variables of a state, by the names that the user knows them by."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from types import CellType
from typing import Any

from .attempt import Attempt
from .contents import attributes_of
from .machine import Frame
from .sealed import Sealed


def variables(attempt: Attempt, stack: list[Frame]) -> Iterator[tuple[str, str, Any]]:
    """Each name, the function that has it, and its value. A temporary's name is empty, and has its line
    instead."""
    for number, cells, *values in stack:
        routine, line, names, _ = attempt.machine.points[number]
        for name, value in [*zip(names, values), *zip(routine.cell_names, cells)]:
            if type(value) is CellType:
                value = value.cell_contents if value != CellType() else None
            yield ("", f"line {line}", value) if name[0] == "%" else (name, routine.name, value)
    for (_, name), namespace in attempt.stage.world.followed().items():
        if name in namespace:
            yield name, "<module>", namespace[name]


def _spelt(name: str, owner: str) -> str:
    return f"`{name}`" + f" in {owner}()" * (owner[0] != "<") if name else f"what {owner} has worked out"


def value_counts(attempt: Attempt, states: Iterable[bytes]) -> dict[str, int]:
    """How many values each variable, or each attribute of one, takes in these states."""
    snapshots, places = attempt.snapshots, set(map(id, attempt.stage.world.places))
    values: dict[str, set[bytes | None]] = {}

    def contents(value: Any, depth: int = 3) -> Any:
        """A pinned object is the same in every state, unlike what it holds."""
        if issubclass(type(value), Sealed) or id(value) not in places or not depth:
            return None if issubclass(type(value), Sealed) else value
        items = value if isinstance(value, (list, set)) or hasattr(value, "dtype") else (
            value if isinstance(value, dict) else _members(value)).values()
        return [contents(item, depth - 1) for item in items]

    for state in states:
        for name, owner, value in variables(attempt, snapshots.restore(state)):
            members = {f"{name}.{key}": item for key, item in _members(value).items()} if name else {}
            for key, item in (members or {name: value}).items():
                values.setdefault(_spelt(key, owner), set()).add(snapshots.take(contents(item), False))
    return {name: len(taken) for name, taken in values.items()}


def _members(value: Any) -> dict[str, Any]:
    kind = type(value)
    members = vars(value) if kind is type else {} if kind.__module__.startswith(
        __package__) else attributes_of(value)
    return {name: item for name, item in (members or {}).items() if not name.startswith("__")}


def differing(attempt: Attempt, states: list[bytes]) -> list[str]:
    counts = value_counts(attempt, states[::len(states) // 2000 + 1])
    return sorted((name for name in counts if counts[name] > 1), key=lambda name: -counts[name])
