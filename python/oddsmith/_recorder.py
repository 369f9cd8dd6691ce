"""What one run of a step has drawn, chosen and counted so far, which is how its decisions are named."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, MutableSequence, Sequence
from typing import Any

from ._extension import native
from ._nodes import ABSENT


def frozen(value: Any) -> Hashable:
    """A hashable stand-in for what a draw returned."""
    try:
        hash(value)
    except TypeError:
        if isinstance(value, (list, tuple)):
            return tuple(map(frozen, value))
        if isinstance(value, set):
            return frozenset(value)
        return repr(value)
    return value  # type: ignore[no-any-return]


class Recorder:
    """An rng for one run of a step. `rng` draws, and `decide(player, moves, view, recorder)` moves."""

    def __init__(self, rng: Any, decide: Callable[[str, list[Any], Hashable, Recorder], Any],
                 compares_identity: bool) -> None:
        self._rng = rng
        self._decide = decide
        self._compares_identity = compares_identity
        self._so_far: tuple[Hashable, ...] = ()
        self._counted: tuple[tuple[Any, Any], ...] = ()

    def __getattr__(self, name: str) -> Callable[..., Any]:
        method = getattr(self._rng, name)

        def draw(*arguments: Any, **keywords: Any) -> Any:
            result = method(*arguments, **keywords)
            self._so_far += (result,)
            return result

        return draw

    def count(self, measure: str, amount: int = 1) -> None:
        self._rng.count(measure, amount)
        self._counted += ((measure, amount),)

    def choice(self, seq: Iterable[Any]) -> Any:
        items = _listed(seq)
        return self._noted(self._rng.choice(items), items)

    def choices(self, population: Iterable[Any], *arguments: Any, **keywords: Any) -> Any:
        items = _listed(population)
        return self._all_noted(self._rng.choices(items, *arguments, **keywords), items)

    def sample(self, population: Iterable[Any], *arguments: Any, **keywords: Any) -> Any:
        items = _listed(population)
        return self._all_noted(self._rng.sample(items, *arguments, **keywords), items)

    def shuffle(self, x: MutableSequence[Any]) -> None:
        items = list(x)
        self._rng.shuffle(x)
        self._all_noted(x, items)

    def maximize(self, moves: Iterable[Any], sees: Hashable = ABSENT) -> Any:
        items = list(moves)
        return self._noted(self._decide("max", items, sees, self), items)

    def minimize(self, moves: Iterable[Any], sees: Hashable = ABSENT) -> Any:
        items = list(moves)
        return self._noted(self._decide("min", items, sees, self), items)

    def _noted(self, item: Any, items: Sequence[Any]) -> Any:
        self._so_far += (self._name(item, items),)
        return item

    def _all_noted(self, drawn: Sequence[Any], items: Sequence[Any]) -> Any:
        self._so_far += (tuple(self._name(item, items) for item in drawn),)
        return drawn

    def _name(self, item: Any, items: Sequence[Any]) -> Hashable:
        """The item itself, or its position if another looks the same and is a branch of its own."""
        name = frozen(item)
        if native.is_merged(item, self._compares_identity):
            return name
        if any(other is not item and native.are_alike(frozen(other), name) for other in items):
            return next(position for position, other in enumerate(items) if other is item)
        return name


def _listed(items: Iterable[Any]) -> Sequence[Any]:
    return items if isinstance(items, range) else list(items)
