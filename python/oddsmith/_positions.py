"""What can be asked about the states of a user's own game, whether a file or a function states it."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, Protocol, Union

from ._bounds import Value
from ._extension import native
from ._likeness import keyed
from ._nodes import ABSENT
from ._recorder import frozen
from ._values import GameError, as_name, brief
from ._watch import Watch

Worth = Union[Value, float]  # a float is infinite


class Decision(NamedTuple):
    vertex: int
    moves: tuple[tuple[Any, ...], ...]  # of its player, or of the row and the column
    positions: Sequence[int] = ()  # of a step's distinct moves, among those that it lists
    so_far: tuple[Hashable, ...] = ()  # this and the rest are known once a step has been run again
    counted: tuple[tuple[Any, Any], ...] = ()  # before the decision, and not carried by its moves
    player: str = ""
    sees: Hashable = ABSENT


class States(Protocol):
    """The user's states, and the vertices that the engine knows them by."""

    @property
    def start(self) -> Hashable: ...

    def vertex_of(self, state: Hashable) -> int: ...

    def state_at(self, vertex: int) -> Hashable: ...

    def decisions(self, state: Hashable, vertex: int) -> list[Decision]: ...


class NamedStates:
    """Those of a file, which are their names."""

    def __init__(self, solved: native.SolvedGame) -> None:
        self._solved = solved
        self._names = solved.state_names()
        self._vertices = {name: vertex for vertex, name in enumerate(self._names)}
        self.start = self._names[solved.start()]

    @cached_property
    def _moves(self) -> dict[int, list[list[str]]]:
        return self._solved.move_names()

    def vertex_of(self, state: Hashable) -> int:
        if str(state) not in self._vertices:
            raise GameError(f"no play from {self.start!r} reaches a state {brief(state)}")
        return self._vertices[str(state)]

    def state_at(self, vertex: int) -> str:
        return self._names[vertex]

    def decisions(self, state: Hashable, vertex: int) -> list[Decision]:
        return [Decision(vertex, tuple(map(tuple, self._moves[vertex])))] if vertex in self._moves else []


class Positions:
    def __init__(self, solved: native.SolvedGame, states: States, objective: str | None = None) -> None:
        self.solved = solved
        self.objective = as_name(objective or "")
        self._states = states
        self._lock = threading.RLock()
        self._decisions_by_path: dict[int, Mapping[Hashable, Decision]] = {}

    @contextmanager
    def engine(self) -> Iterator[Watch]:
        """The solved game serves one thread at a time."""
        with self._lock, Watch() as watch:
            yield watch

    def value(self, state: Hashable) -> Worth:
        with self.engine() as watch:
            return self.solved.value(self._vertex_in_view(state), watch)

    def moves(self, state: Hashable, so_far: Sequence[Any]) -> Mapping[Any, Worth]:
        choice = self._choice(state, so_far)
        gained = sum(native.fraction(amount, "an amount") for measure, amount in choice.counted
                     if as_name(measure) == self.objective)
        with self.engine() as watch:
            worths = self.solved.move_values(choice.vertex, watch)
        return keyed(zip(choice.moves[0], [worth + gained for worth in worths] if gained else worths))

    def best(self, state: Hashable, so_far: Sequence[Any]) -> list[Any]:
        choice = self._choice(state, so_far)
        with self.engine() as watch:
            return [choice.moves[0][move] for move in self.solved.best_moves(choice.vertex, watch)]

    def decisions_by_path(self, state: Hashable, vertex: int) -> Mapping[Hashable, Decision]:
        known = self._decisions_by_path.get(vertex)
        if known is None:
            if len(self._decisions_by_path) >= 20_000:
                self._decisions_by_path.clear()
            known = keyed((decision.so_far, decision) for decision in self._states.decisions(state, vertex))
            self._decisions_by_path[vertex] = known
        return known

    def _vertex_in_view(self, state: Hashable) -> int:
        if self.solved.hides_information():
            raise GameError("with hidden information a state has no value or best move of its own; "
                            "the strategies are in .information_sets")
        return self._states.vertex_of(self._states.start if state is ABSENT else state)

    def _choice(self, state: Hashable, so_far: Sequence[Any]) -> Decision:
        vertex = self._vertex_in_view(state)
        state = self._states.state_at(vertex)
        decisions = self.decisions_by_path(state, vertex)
        if not decisions:
            raise GameError(f"state {brief(state)}: nobody chooses there; .value(state) gives its payoff")
        first = next(iter(decisions.values()))
        is_first = not so_far and first.vertex == vertex  # which at most certain draws come before
        decision = first if is_first else decisions.get(tuple(map(frozen, so_far)))
        if decision is None:
            example = ", ".join(map(brief, (state, *first.so_far)))
            raise GameError(f"state {brief(state)}: no decision comes after {brief(list(so_far))}; give the "
                            "state, and then what each earlier draw and decision returned, "
                            f"as in ({example})")
        if len(decision.moves) > 1:
            raise GameError(f"state {brief(state)}: both players move at once; see .strategies[state]")
        return decision


def state_name(state: Hashable) -> str:
    return state if isinstance(state, str) else brief(state)


def decision_name(state: Hashable, decision: Decision) -> str:
    return f"{state_name(state)}, after {', '.join(map(brief, decision.so_far))}"
