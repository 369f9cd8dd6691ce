"""What stands behind the answer to a step or a node function: its strategies, in the user's own objects."""

from __future__ import annotations

import functools
from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Any

from ._explored import Explored
from ._extension import native
from ._likeness import Namer, keyed, move_names
from ._play import play
from ._positions import Decision, Positions, decision_name
from ._settings import as_settings, rows_for_lines
from ._strategy import InformationSets, Row, Strategies, Strategy
from ._watch import warn

_MOST_DECISIONS_IN_TEXT = 200


def _columns(value: Any, name: str, is_prefixed: bool = False) -> dict[str, Any]:
    """The parts of a named tuple or a dataclass by their own names, and those of a plain tuple by
    position."""
    fields = getattr(value, "_fields", None) or getattr(value, "__dataclass_fields__", None)
    if fields:
        return {f"{name}.{field}" if is_prefixed else field: getattr(value, field) for field in fields}
    return {f"{name}[{at}]": part for at, part in enumerate(value)} if type(value) is tuple else {name: value}


class OwnGame:
    def __init__(self, explored: Explored, reply: native.Reply, objective: str | None) -> None:
        self.positions = Positions(native.SolvedGame(reply), explored, objective)
        self._explored = explored
        self._reply = reply
        self._game = explored.game
        self._solved = self.positions.solved

    def ask(self, command: native.Command, keywords: dict[str, Any]) -> native.Reply:
        if command == native.Command.simulate:
            may_be_trapped = float(self._reply.document("outcomes")["outcomes"]["never_ends"]) > 0
            return play(self._explored, self.positions, self.information_sets(), may_be_trapped, **keywords)
        with self.positions.engine() as watch, rows_for_lines():
            reply = self._game.check(as_settings(keywords, None, command), watch)
        warn(text for text in reply.warnings() if text not in self._reply.warnings())
        return reply

    def text(self) -> str:
        count = self._game.decision_count()
        if count <= _MOST_DECISIONS_IN_TEXT or self._solved.hides_information():
            return self.named_reply.text()
        note = f"{count:,} decisions: .best(state) gives a move, and .moves(state) rates them all."
        with self.positions.engine() as watch:
            return self._solved.reply([note], watch).text()

    @functools.cached_property
    def named_reply(self) -> native.Reply:
        """The reply with its strategies, which cost a name for every state and move."""
        namer = Namer()
        named = [(decision.vertex, namer(decision_name(state, decision) if decision.so_far else state),
                  [move_names(own) for own in decision.moves]) for state, decision in self._all_decisions()]
        with self.positions.engine() as watch:
            self._game.name_decisions(named)
            return self._solved.reply([], watch) if named else self._reply

    def strategies(self) -> Strategies:
        strategies: list[tuple[Hashable, Mapping[Any, Any]]] = []
        never, always = Fraction(0), Fraction(1)
        with self.positions.engine() as watch:
            for state, (vertex, moves, _, so_far, *_) in self._all_decisions():
                if len(moves) == 1:
                    shares = [never] * len(moves[0])
                    shares[self._solved.move(vertex, watch)] = always
                    strategies.append((self._key_of(state, so_far), keyed(zip(moves[0], shares))))
                else:
                    both = zip(("row", "column"), moves, self._solved.mixes(vertex, watch))
                    strategies.append((state, {player: keyed(zip(own, mix)) for player, own, mix in both}))
        return keyed(strategies)

    def strategy(self) -> Strategy:
        if self._solved.hides_information():
            return Strategy(
                "Strategy",
                [
                    Row(player, {**_columns(history[-1], "sees"), "(past)": history[:-1]}, mix)
                    for (player, history), mix in self.information_sets().items()
                ],
            )
        rows = []
        choices: list[Any] = []
        with self.positions.engine() as watch:
            for state, decision in self._all_decisions():
                shown = _columns(state, "state")
                for position, drawn in enumerate(decision.so_far):
                    shown.update(_columns(drawn, f"so_far[{position}]", is_prefixed=True))
                mixes = self._solved.mixes(decision.vertex, watch)
                players = ["max", "min"] if mixes[1:] else [self._game.player_at(decision.vertex)]
                rows += [Row(player, shown, keyed(zip(own, mix)))
                         for player, own, mix in zip(players, decision.moves, mixes)]
                choices += [None, None] if mixes[1:] else [(state, decision.so_far)]
        return Strategy("Strategy", rows,
                        lambda: [choice and self.positions.moves(*choice) for choice in choices])

    def information_sets(self) -> InformationSets:
        view, move = self._game.view, self._game.move
        return keyed(((player, tuple((view, move)[at % 2](item) for at, item in enumerate(history))),
                      keyed(zip(map(move, moves), mix)))
                     for player, history, moves, mix in self._solved.information_sets())

    def _key_of(self, state: Hashable, so_far: tuple[Hashable, ...]) -> Hashable:
        if not so_far:
            return state
        key = (state, *so_far)
        vertex = self._game.find(key)
        is_taken = vertex is not None and () in self.positions.decisions_by_path(key, vertex)
        return (*key, ...) if is_taken else key

    def _all_decisions(self) -> Iterator[tuple[Hashable, Decision]]:
        if self._game.decision_count() and not self._solved.hides_information():
            for state, vertex in self._explored.states():
                for decision in self._explored.decisions(state, vertex):
                    yield state, decision
