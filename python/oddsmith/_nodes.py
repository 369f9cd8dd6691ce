"""What a node function returns."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from ._record import lend_fields
from ._values import GameError, Number, brief

Measures = Union[Mapping[str, int], None]
Branches = Union[Iterable[tuple[Number, Hashable]], Mapping[Any, Number]]

OUTCOME, CHANCE, WEIGHTED, MAXIMIZE, MINIMIZE, SIMULTANEOUS = range(6)


class _Absent:
    def __repr__(self) -> str:
        return "..."


ABSENT: Any = _Absent()  # the default where None is a value like any other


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


lend_fields(Node)
_new = tuple.__new__  # a third of the cost of Node(...), which matters at a node a state


def _pairs(branches: Any) -> tuple[Any, ...]:
    if hasattr(branches, "keys"):
        return tuple(zip(branches.values(), branches))
    return tuple(branches)


def chance(branches: Branches, measures: Measures = None) -> Node:
    """Pairs of a probability and the next state, or {state: probability}. They must sum to 1.

    A float is read as it prints, so write a third as "1/3".
    """
    return _new(Node, (CHANCE, _pairs(branches), (), measures, ()))


def weighted(branches: Branches, measures: Measures = None) -> Node:
    """Like chance, but with any weights, such as the number of ways in which each state comes about."""
    return _new(Node, (WEIGHTED, _pairs(branches), (), measures, ()))


def _as_dict(moves: Any) -> dict[Any, Hashable]:
    try:
        return dict(moves)
    except (TypeError, ValueError) as error:
        if isinstance(moves, (list, tuple, set, range, str)):
            raise GameError(f"the moves must be {{move: next state}}, not {brief(moves)}") from error
        raise


def maximize(moves: Mapping[Any, Hashable], measures: Measures = None, *, sees: Hashable = ABSENT) -> Node:
    """The player who wants a high payoff picks a move, and with it the next state.

    With `sees`, he knows only that, and what he saw and chose before.
    """
    if type(moves) is not dict:
        moves = _as_dict(moves)
    views = () if sees is ABSENT else (sees,)
    return _new(Node, (MAXIMIZE, tuple(moves.values()), (tuple(moves),), measures, views))


def minimize(moves: Mapping[Any, Hashable], measures: Measures = None, *, sees: Hashable = ABSENT) -> Node:
    """The player who wants a low payoff picks a move."""
    if type(moves) is not dict:
        moves = _as_dict(moves)
    views = () if sees is ABSENT else (sees,)
    return _new(Node, (MINIMIZE, tuple(moves.values()), (tuple(moves),), measures, views))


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


def outcome(name: str, payoff: Number = 0, measures: Measures = None) -> Node:
    """The game ends. An outcome may also stand wherever a next state is expected."""
    return _new(Node, (OUTCOME, (name, payoff), (), measures, ()))
