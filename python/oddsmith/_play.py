"""Plays a user's function with real random numbers. It shares only the strategies with the solver."""

from __future__ import annotations

import functools
import random
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from ._explored import Explored, changed_since_solved
from ._extension import native
from ._nodes import CHANCE, MAXIMIZE, OUTCOME, SIMULTANEOUS, WEIGHTED, Measures, Node, outcome
from ._positions import Positions
from ._recorder import Recorder
from ._steps import weights_given
from ._strategy import InformationSets
from ._values import GameError, LimitError, Number, as_name
from ._watch import Watch

MAX_STEPS = 10_000_000  # of one play


@functools.lru_cache(maxsize=1024, typed=True)
def _as_float(number: Number) -> float:
    return float(native.fraction(number, "a number"))


class _Dice:
    """The draws of random.Random, and those that a step has beside them."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)
        self.randrange = self._random.randrange
        self.getrandbits = self._random.getrandbits
        self.shuffle = self._random.shuffle
        self.counted: Counter[str] = Counter()

    def randint(self, a: int, b: int) -> int:
        return self._random.randint(int(a), int(b))

    def choice(self, seq: Iterable[Any]) -> Any:
        return self._random.choice(list(seq))

    def sample(self, population: Iterable[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        return self._random.sample(list(population), k, counts=counts)

    def choices(self, population: Iterable[Any], weights: Iterable[Number] | None = None, *,
                cum_weights: Iterable[Number] | None = None, k: int = 1) -> list[Any]:
        shares = weights_given(weights, cum_weights)
        floats = None if shares is None else list(map(_as_float, shares))
        return self._random.choices(list(population), floats, k=k)

    def roll(self, n: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(sorted(self._random.randint(1, sides) for _ in range(n)))

    def chance(self, p: Number) -> bool:
        return self._random.random() < _as_float(p)

    def count(self, measure: str, amount: int = 1) -> None:
        self.counted[as_name(measure)] += amount if type(amount) is int else int(_as_float(amount))

    def count_all(self, measures: Measures) -> None:
        for measure, amount in (measures or {}).items():
            self.count(measure, amount)


class _Player:
    def __init__(self, explored: Explored, positions: Positions, sets: InformationSets, may_be_trapped: bool,
                 seed: int, watch: Watch) -> None:
        self._explored = explored
        self._game = explored.game
        self._positions = positions
        self._solved = positions.solved
        self._watch = watch
        self._dice = _Dice(seed)
        self._sets = sets
        self._histories: dict[str, tuple[Hashable, ...]] = {}
        self._state: Hashable = None
        self._may_be_trapped = may_be_trapped
        self._is_trap = functools.cache(lambda vertex: self._solved.is_trap(vertex, watch))
        self._outcomes = {name: number for number, name in enumerate(self._game.outcomes())}
        self._measures = self._game.measures()

    def trial(self) -> tuple[int, tuple[int, ...], float]:
        """The outcome's number, the measures and the payoff."""
        counted = self._dice.counted
        counted.clear()
        self._histories = {"max": (), "min": ()}
        end = self._play_out()
        self._dice.count_all(end.measures)
        name, payoff = end.ways
        if as_name(name) not in self._outcomes:
            raise changed_since_solved(self._state)
        return (self._outcomes[as_name(name)], tuple(counted[measure] for measure in self._measures),
                _as_float(payoff) + counted[self._positions.objective])

    def _play_out(self) -> Node:
        function = self._explored.function
        after = self._explored.start
        for _ in range(MAX_STEPS):
            self._state = after
            if self._may_be_trapped and self._is_trap(self._vertex()):
                return outcome("never_ends")
            if self._explored.is_step:
                after = function(after, Recorder(self._dice, self._decide, self._explored.compares_identity))
            else:
                after = self._follow(function(after))
            if isinstance(after, Node):
                return after
        raise LimitError(f"a simulated play went past the limit of {MAX_STEPS} steps; "
                         "the exact answer has no such limit")

    def _vertex(self) -> int:
        vertex = self._game.find(self._state)
        if vertex is None:
            raise changed_since_solved(self._state)
        return vertex

    def _follow(self, node: Node) -> Any:
        if node.kind == OUTCOME:
            return node
        self._dice.count_all(node.measures)
        if node.kind in (CHANCE, WEIGHTED):
            return self._dice.choices(node.successors(), [weight for weight, _ in node.ways])[0]
        players = {SIMULTANEOUS: ["max", "min"], MAXIMIZE: ["max"]}.get(node.kind, ["min"])
        if node.sees:
            picks = [self._hidden_move(player, moves, view)
                     for player, moves, view in zip(players, node.moves, node.sees)]
        else:
            picks = [self._dice.choices(range(len(mix)), mix)[0]
                     for mix in self._solved.mixes(self._vertex(), self._watch)]
        return node.ways[picks[0] * len(node.moves[1]) + picks[1] if len(picks) == 2 else picks[0]]

    def _decide(self, player: str, moves: Sequence[Any], view: Hashable, run: Recorder) -> Any:
        if self._sets:
            return moves[self._hidden_move(player, moves, view)]
        decision = self._positions.decisions_by_path(self._state, self._vertex()).get(run._so_far)
        if decision is None:
            raise GameError(f"{changed_since_solved(self._state)}; or it draws new objects that do not "
                            "compare by value, as tuples and frozen dataclasses do")
        return moves[decision.positions[self._solved.move(decision.vertex, self._watch)]]

    def _hidden_move(self, player: str, moves: Sequence[Any], view: Hashable) -> int:
        """Its position among the moves."""
        history = (*self._histories[player], view)
        mix = self._sets.get((player, history))
        if mix is None:
            raise changed_since_solved(self._state)
        move = self._dice.choices(mix, mix.values())[0]
        self._histories[player] = (*history, move)
        for position, offered in enumerate(moves):
            if native.are_alike(offered, move):
                return position
        raise changed_since_solved(self._state)


def play(explored: Explored, positions: Positions, sets: InformationSets, may_be_trapped: bool,
         trials: int, seed: int) -> native.Reply:
    for name, number, least in (("trials", trials, 1), ("seed", seed, 0)):
        if not hasattr(number, "__index__") or not least <= number < 2**63:
            raise GameError(f"{name}= must be a whole number, at least {least}, not {number!r}")
    endings: Counter[tuple[int, tuple[int, ...], float]] = Counter()
    with positions.engine() as watch:
        player = _Player(explored, positions, sets, may_be_trapped, int(seed), watch)
        for done in range(trials):
            endings[player.trial()] += 1
            watch("simulating", done, trials)
        return explored.game.simulation([(*ending, endings[ending]) for ending in sorted(endings)], seed)
