"""A game as a file in the format oddsmith-game/1."""

from __future__ import annotations

import json
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ._explored import Explored, blaming, require_hashable
from ._extension import native
from ._likeness import Namer, move_names
from ._nodes import (CHANCE, MAXIMIZE, OUTCOME, SIMULTANEOUS, WEIGHTED, Node, chance, maximize, minimize,
                     outcome, weighted)
from ._numbers import as_text
from ._positions import Decision, decision_name, state_name
from ._values import GameError, LimitError, as_name, brief


class _Place(NamedTuple):
    """A state that only the file has."""

    name: str
    key: Hashable

    def __repr__(self) -> str:
        return self.name


def game_text(explored: Explored, max_states: int, objective: str | None) -> Iterator[str]:
    """In pieces. Where players choose and no payoff is stated, the file has none either."""
    with_payoffs = explored.game.has_payoffs() or not explored.game.decision_count()
    if not explored.is_step:
        find = explored.game.find  # which also tells apart states that differ in aliasing
        states = Namer(lambda a, b: a is b or (native.are_alike(a, b) and find(a) == find(b)))
        return _text_of_nodes(explored.start, explored.function, states, max_states, objective, with_payoffs)
    nodes = _StepAsNodes(explored)
    return _text_of_nodes(nodes.start, nodes.node, Namer(), 2**62, objective, with_payoffs)


def _text_of_nodes(start: Hashable, node: Callable[[Any], Node], states: Namer, max_states: int,
                   objective: str | None, with_payoffs: bool) -> Iterator[str]:
    views = Namer(native.are_same_view)
    queue: list[tuple[Hashable, Node | None]] = []

    def name(state: Hashable) -> str:
        ending = state if isinstance(state, Node) else None
        if ending is not None:
            if ending.kind != OUTCOME:
                raise GameError("a node stands where a next state or an outcome is expected")
            state = _Place(f"{ending.ways[0]} (paying {as_text(ending.ways[1])})", repr(ending.measures))
        require_hashable(state, "next state")
        text = states(state)
        if len(states) > len(queue):
            if len(queue) >= max_states:
                raise LimitError(f"the game is past the limit of {max_states} states; "
                                 "bound what grows, count it as a measure, or raise max_states=")
            queue.append((state, ending))
        return text

    head = {"format": "oddsmith-game/1", "start": name(start)}
    if objective:
        head["objective"] = objective
    yield json.dumps(head)[:-1] + ', "states": {'
    state = start
    with blaming(lambda: state):
        for position, (state, ending) in enumerate(queue):
            made = ending or node(state)
            if not isinstance(made, Node):
                raise GameError(f"the function returned {brief(made)}, which is no node")
            body = {**_what_happens(made, name), **_extras(made, views)}
            if not with_payoffs:
                body.pop("payoff", None)
            yield f"{',' if position else ''}\n  {json.dumps(states(state))}: {json.dumps(body)}"
    yield "\n}}\n"


def _what_happens(node: Node, name: Callable[[Hashable], str]) -> dict[str, Any]:
    if node.kind == OUTCOME:
        return {"outcome": as_name(node.ways[0]), "payoff": as_text(node.ways[1])}
    if node.kind in (CHANCE, WEIGHTED):
        shares = [share for share, _ in node.ways]
        shares = shares if node.kind == CHANCE else _probabilities(shares)
        return {"chance": [[as_text(share), name(after)] for share, after in zip(shares, node.successors())]}
    nexts = list(map(name, node.ways))
    moves = list(map(move_names, node.moves))
    if node.kind == SIMULTANEOUS:
        width = len(moves[1])
        table = [nexts[row * width:(row + 1) * width] for row in range(len(moves[0]))]
        return {"simultaneous": {"rows": moves[0], "columns": moves[1], "next": table}}
    return {"max" if node.kind == MAXIMIZE else "min": dict(zip(moves[0], nexts))}


def _probabilities(weights: Sequence[Any]) -> list[Fraction]:
    shares = [native.fraction(weight, "a weight") for weight in weights]
    total = sum(shares)
    if not total or min(shares) < 0:
        raise GameError(f"the weights must be numbers, none negative and one above 0, not {brief(weights)}")
    return [share / total for share in shares]


def _extras(node: Node, view_name: Namer) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if node.measures:
        extras["measures"] = {as_name(measure): int(amount) if isinstance(amount, int) else as_text(amount)
                              for measure, amount in node.measures.items()}
    for view in node.sees:
        require_hashable(view, "view")
    if node.sees:
        extras["sees"] = list(map(view_name, node.sees)) if len(node.sees) > 1 else view_name(node.sees[0])
    return extras


class _StepAsNodes:
    """An explored step as a node function. Each of its draws, decisions and counts becomes a state."""

    def __init__(self, explored: Explored) -> None:
        self._game = explored.game
        self._outcomes = self._game.outcomes()
        self._measures = self._game.measures()
        self._names: dict[int, str] = {}
        self._decisions: dict[int, Decision] = {}
        for state, vertex in explored.states():
            for decision in explored.decisions(state, vertex, in_full=True):
                self._decisions[decision.vertex] = decision
                self._names[decision.vertex] = (decision_name(state, decision) if decision.so_far else
                                                f"{state_name(state)}, to move")
            self._names[vertex] = state_name(state)
        self.start = self._next(explored.vertex_of(explored.start), [], "")

    def node(self, place: _Place) -> Node:
        if isinstance(place.key, tuple):
            vertex, counted = place.key
            return chance([(1, self._next(vertex, [], place.name))], self._named(counted))
        assert isinstance(place.key, int)
        kind, edges = self._game.vertex(place.key)
        if kind == "chance":
            return weighted((weight, self._next(to, counted, place.name)) for to, weight, counted in edges)
        decision = self._decisions[place.key]
        nexts = [(move, self._next(to, counted, f"{place.name}: {move}"))
                 for move, (to, _, counted) in zip(decision.moves[0], edges)]
        return (maximize if decision.player == "max" else minimize)(nexts, sees=decision.sees)

    def _next(self, vertex: int, counted: Sequence[int], way: str) -> Hashable:
        kind, edges = self._game.vertex(vertex)
        name = self._outcomes[edges[0][0]] if kind == "outcome" else self._names.get(vertex, way)
        if counted:
            return _Place(f"to {name}", (vertex, tuple(counted)))
        if kind == "outcome":
            return outcome(name, edges[0][1], self._named(edges[0][2]))
        return _Place(self._names.setdefault(vertex, name), vertex)

    def _named(self, counted: Sequence[int]) -> dict[str, int]:
        return {measure: amount for measure, amount in zip(self._measures, counted) if amount}
