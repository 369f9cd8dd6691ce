"""What a node function returns."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from ._values import GameError, Number, brief

Measures = Union[Mapping[str, int], None]
Branches = Union[Iterable[tuple[Number, Hashable]], Mapping[Any, Number]]
Moves = Union[Mapping[Any, Hashable], Iterable[tuple[Any, Hashable]]]

OUTCOME, CHANCE, WEIGHTED, MAXIMIZE, MINIMIZE, SIMULTANEOUS = range(6)


class _Absent:
    def __repr__(self) -> str:
        return "..."


ABSENT: Any = _Absent()  # the default where None is a value like any other


class Unstated(int):
    """The payoff of an outcome that was given none."""


class Node(NamedTuple):
    """What happens in a state. Make one with chance, maximize, outcome or their like."""

    # native/states.hpp reads these by position.
    kind: int
    ways: Sequence[Any]  # a name and a payoff; or weighted branches; or the next state of each move or cell
    moves: tuple[tuple[Any, ...], ...]  # of each player who chooses
    measures: Measures
    sees: tuple[Hashable, ...]  # of the same, where information is hidden

    def successors(self) -> Sequence[Any]:
        if self.kind in (CHANCE, WEIGHTED):
            return [after for _, after in self.ways]
        return () if self.kind == OUTCOME else self.ways


_new = tuple.__new__  # a third of the cost of Node(...), which matters at a node a state


def _pairs(branches: Any) -> tuple[Any, ...]:
    if hasattr(branches, "keys"):
        return tuple(zip(branches.values(), branches))
    return tuple(branches)


def chance(branches: Branches, measures: Measures = None) -> Node:
    """Pairs of a probability and the next state, or {state: probability}. They must sum to 1."""
    return _new(Node, (CHANCE, _pairs(branches), (), measures, ()))


def weighted(branches: Branches, measures: Measures = None) -> Node:
    """Like chance, but with any weights, such as the number of ways in which each state comes about."""
    return _new(Node, (WEIGHTED, _pairs(branches), (), measures, ()))


def _choice(kind: int, moves: Any, measures: Measures, sees: Hashable) -> Node:
    views = () if sees is ABSENT else (sees,)
    if type(moves) is dict or hasattr(moves, "keys"):
        return _new(Node, (kind, tuple(moves.values()), (tuple(moves),), measures, views))
    pairs = list(moves)  # a dict would merge moves that are equal
    if not all(isinstance(pair, (tuple, list)) and len(pair) == 2 for pair in pairs):
        raise GameError(f"the moves must be {{move: next state}}, not {brief(pairs)}")
    return _new(Node, (kind, tuple(after for _, after in pairs), (tuple(move for move, _ in pairs),),
                       measures, views))


def maximize(moves: Moves, measures: Measures = None, *, sees: Hashable = ABSENT) -> Node:
    """The player who wants a high payoff picks a move, and with it the next state.

    With `sees`, he knows only that, and what he saw and chose before.
    """
    return _choice(MAXIMIZE, moves, measures, sees)


def minimize(moves: Moves, measures: Measures = None, *, sees: Hashable = ABSENT) -> Node:
    """The player who wants a low payoff picks a move."""
    return _choice(MINIMIZE, moves, measures, sees)


def simultaneous(rows: Iterable[Hashable], columns: Iterable[Hashable], after: Callable[[Any, Any], Hashable],
                 measures: Measures = None, *, sees: tuple[Hashable, Hashable] | None = None) -> Node:
    """Both pick at once, the row for a high payoff. `after(row, column)` is the next state.

    `sees` is a pair: the row's view and the column's.
    """
    if sees is not None and (not isinstance(sees, (tuple, list)) or len(sees) != 2):
        raise GameError(f"sees= must be a pair, the row's view and the column's, not {brief(sees)}")
    moves = (tuple(rows), tuple(columns))
    cells = tuple(after(row, column) for row in moves[0] for column in moves[1])
    return Node(SIMULTANEOUS, cells, moves, measures, tuple(sees or ()))


def outcome(name: str, payoff: Number = Unstated(0), measures: Measures = None) -> Node:
    """The game ends. An outcome may also stand wherever a next state is expected."""
    return _new(Node, (OUTCOME, (name, payoff), (), measures, ()))
