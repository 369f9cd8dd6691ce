"""What stands behind the answer to a user's own game."""

from __future__ import annotations

import functools
import threading
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from ._explored import Decision, Explored
from ._extension import native
from ._likeness import Namer, keyed, move_names
from ._recorder import frozen
from ._results import Basis, InformationSets, Simulation, Strategies, Verdict, Worth
from ._settings import as_settings, rows_for_lines
from ._values import GameError, as_name, brief
from ._watch import Watch, warn

_MOST_DECISIONS_IN_TEXT = 200


class Solved(Basis):
    def __init__(self, explored: Explored, reply: native.Reply, objective: str | None) -> None:
        super().__init__(reply)
        self.explored = explored
        self.objective = objective
        self._game = explored.game
        self._lock = threading.RLock()
        self._decisions_by_path: dict[int, Mapping[Hashable, Decision]] = {}

    @contextmanager
    def engine(self) -> Iterator[Watch]:
        """The native game serves one thread at a time."""
        with self._lock, Watch() as watch:
            yield watch

    def text(self) -> str:
        count = self._game.decision_count()
        if count <= _MOST_DECISIONS_IN_TEXT or self._game.hides_information():
            return self._reply_in_full.text()
        note = f"{count:,} decisions: .best(state) gives a move, and .moves(state) rates them all."
        with self.engine() as watch:
            return self._game.with_strategies(self.reply, [], [note], watch).text()

    def whole(self) -> native.Reply:
        return self._reply_in_full

    def strategies(self) -> Strategies:
        strategies: list[tuple[Hashable, Mapping[Any, Any]]] = []
        never, always = Fraction(0), Fraction(1)
        with self.engine() as watch:
            for state, (vertex, moves, _, so_far, *_) in self._all_decisions():
                if len(moves) == 1:
                    shares = [never] * len(moves[0])
                    shares[self._game.move(vertex, watch)] = always
                    strategies.append((self._key_of(state, so_far), keyed(zip(moves[0], shares))))
                else:
                    both = zip(("row", "column"), moves, self._game.mixes(vertex, watch))
                    strategies.append((state, {player: keyed(zip(own, mix)) for player, own, mix in both}))
        return keyed(strategies)

    def information_sets(self) -> InformationSets:
        return keyed(((player, history), keyed(zip(moves, mix)))
                     for player, history, moves, mix in self._game.information_sets())

    def value(self, state: Hashable) -> Worth:
        with self.engine() as watch:
            return self._game.value(self._vertex_in_view(state), watch)

    def moves(self, state: Hashable, so_far: Sequence[Any]) -> Mapping[Any, Worth]:
        choice = self._choice(state, so_far)
        gained = sum(native.fraction(amount, "an amount") for measure, amount in choice.counted
                     if as_name(measure) == as_name(self.objective or ""))
        with self.engine() as watch:
            worths = self._game.move_values(choice.vertex, watch)
        return keyed(zip(choice.moves[0], [worth + gained for worth in worths] if gained else worths))

    def best(self, state: Hashable, so_far: Sequence[Any]) -> list[Any]:
        choice = self._choice(state, so_far)
        with self.engine() as watch:
            return [choice.moves[0][move] for move in self._game.best_moves(choice.vertex, watch)]

    def start(self) -> Hashable:
        return self.explored.start

    def simulate(self, trials: int, seed: int) -> Simulation:
        from ._play import play

        return Simulation(play(self, trials, seed))

    def check(self, keywords: dict[str, Any]) -> Verdict:
        with self.engine() as watch, rows_for_lines():
            reply = self._game.check(as_settings(keywords, None, native.Command.check), watch)
        warn(text for text in reply.warnings() if text not in self.reply.warnings())
        return Verdict(reply)

    def decisions_by_path(self, state: Hashable, vertex: int) -> Mapping[Hashable, Decision]:
        known = self._decisions_by_path.get(vertex)
        if known is None:
            if len(self._decisions_by_path) >= 20_000:
                self._decisions_by_path.clear()
            known = keyed((decision.so_far, decision) for decision in self.explored.decisions(state, vertex))
            self._decisions_by_path[vertex] = known
        return known

    def _key_of(self, state: Hashable, so_far: tuple[Hashable, ...]) -> Hashable:
        if not so_far:
            return state
        key = (state, *so_far)
        vertex = self._game.find(key)
        is_taken = vertex is not None and () in self.decisions_by_path(key, vertex)
        return (*key, ...) if is_taken else key

    def _vertex_in_view(self, state: Hashable) -> int:
        if self._game.hides_information():
            raise GameError("with hidden information a state has no value or best move of its own; "
                            "the strategies are in .information_sets")
        return self.explored.vertex_of(state)

    def _choice(self, state: Hashable, so_far: Sequence[Any]) -> Decision:
        vertex = self._vertex_in_view(state)
        state = self._game.state_at(vertex)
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

    def _all_decisions(self) -> Iterator[tuple[Hashable, Decision]]:
        if self._game.decision_count() and not self._game.hides_information():
            for state, vertex in self.explored.states():
                for decision in self.explored.decisions(state, vertex):
                    yield state, decision

    @functools.cached_property
    def _reply_in_full(self) -> native.Reply:
        namer = Namer()
        named = [(decision.vertex, namer(decision_name(state, decision) if decision.so_far else state),
                  [move_names(own) for own in decision.moves]) for state, decision in self._all_decisions()]
        with self.engine() as watch:
            return self._game.with_strategies(self.reply, named, [], watch)


def state_name(state: Hashable) -> str:
    return state if isinstance(state, str) else brief(state)


def decision_name(state: Hashable, decision: Decision) -> str:
    return f"{state_name(state)}, after {', '.join(map(brief, decision.so_far))}"
