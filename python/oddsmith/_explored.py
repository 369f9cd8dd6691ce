"""A user's game, run once from every state."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from ._extension import native
from ._guard import TURN, Guard
from ._nodes import Node
from ._outside import Outside
from ._positions import Decision
from ._recorder import Recorder
from ._steps import exact_rng, is_step
from ._values import GameError, LimitError, brief
from ._watch import Watch


@contextmanager
def blaming(state: Callable[[], object]) -> Iterator[None]:
    """Names the state in our own errors, and in a note on any other."""
    try:
        yield
    except GameError as error:
        error.args = (f"state {brief(state(), 120)}: {error}",)
        raise
    except BaseException as error:
        with suppress(AttributeError):  # add_note() is new in Python 3.11
            error.add_note(f"oddsmith was running the function in state {brief(state())}")
        raise


def require_hashable(state: object, role: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise GameError(f"the {role} {brief(state)} must be hashable, as a tuple is") from None


class Explored:
    def __init__(self, start: Hashable, function: Callable[..., Any], watch: Watch, *, max_states: int,
                 max_paths: int, max_memory: int) -> None:
        require_hashable(start, "start")
        if isinstance(start, Node) or not callable(function):
            raise GameError(f"give the start state and then the function, not {brief(start)} and "
                            f"{brief(function)}")
        self.start = start
        self.function = function
        self.is_step = is_step(function)
        self.game = native.Game()
        self._max_paths = max_paths
        try:
            with TURN:
                self._explore(watch, max_states, max_memory)
        except (LimitError, MemoryError) as error:
            del self.game  # which the traceback would keep
            native.release_free_memory()
            if isinstance(error, LimitError):
                raise
            raise LimitError("the process is out of memory; bound what grows, or allow it more") from None
        if not self.game.has_endings():
            last = self.game.state(self.game.state_count() - 1)
            raise GameError(f"no play ever ends: the function returns only next states, such as "
                            f'{brief(last)}; to end the game, return an outcome, as in outcome("win")')

    def states(self) -> Iterator[tuple[Any, int]]:
        """Each with its vertex."""
        for state in self._listed_states():
            yield state, self.vertex_of(state)

    def vertex_of(self, state: Hashable) -> int:
        """Of the state that is alike, or else of the only one that is equal."""
        require_hashable(state, "state")
        vertex = self.game.find(state)
        equals = self.game.find_equal(state) if vertex is None else [vertex]
        if not equals:
            raise GameError(f"no play from {brief(self.start)} reaches the state {brief(state)}; "
                            "to ask about it, solve with it as the start")
        if len(equals) > 1:
            raise GameError(f"{brief(state)} equals several states, so give one of them: "
                            f"{brief(list(map(self.game.state_at, equals)))}")
        return equals[0]

    def state_at(self, vertex: int) -> Any:
        return self.game.state_at(vertex)

    def decisions(self, state: Hashable, vertex: int, in_full: bool = False) -> list[Decision]:
        """Those in a state. What leads to a step's decisions is not kept, so the step is run again for it."""
        listed = self.game.decisions_in(vertex)
        if not listed:
            return []
        if not self.is_step:
            return [Decision(vertex, tuple(moves for _, moves, *_ in listed))]
        known = [Decision(at, (tuple(map(moves.__getitem__, positions)),), positions)
                 for at, moves, positions, _ in listed]
        if not in_full and not any(follows_draws for *_, follows_draws in listed):
            return known
        met = self._retrace(state)
        if [len(decision.moves[0]) for decision in met] != [len(moves) for _, moves, *_ in listed]:
            raise changed_since_solved(state)
        return [Decision(*first[:3], again.so_far, () if first.vertex == vertex else again.counted,
                         *again[5:])
                for first, again in zip(known, met)]

    def _listed_states(self) -> list[Any]:
        return list(map(self.game.state, range(self.game.state_count())))

    def _retrace(self, state: Hashable) -> list[Decision]:
        rng = exact_rng(self.compares_identity)
        met: list[Decision] = []

        def decide(player: str, moves: Sequence[Any], sees: Hashable, run: Recorder) -> Any:
            move = rng.maximize(moves)
            if rng._decisions_met() > len(met):
                met.append(Decision(0, (tuple(moves),), (), run._so_far, run._counted, player, sees))
            return move

        with blaming(lambda: state):
            native.retrace(state,
                           lambda *_: self.function(state, Recorder(rng, decide, self.compares_identity)),
                           rng, self._max_paths, self.compares_identity)
        return met

    def _rerun(self, state: Hashable, before_run: Callable[[], None]) -> list[Any]:
        """What each path returns, and last a digest of the chances and counts, or else an exception."""
        results: list[Any] = []

        def run(*arguments: Any) -> None:
            before_run()
            results.append(self.function(*arguments))

        try:
            if self.is_step:
                rng = exact_rng(self.compares_identity)
                results.append(native.retrace(state, run, rng, self._max_paths, self.compares_identity))
            else:
                run(state)
        except Exception as error:
            results.append(error)
        return results

    def _explore(self, watch: Watch, max_states: int, max_memory: int) -> None:
        outside = Outside(self.function, self.start)
        self.compares_identity = outside.compares_identity
        guard = Guard(self.start, outside, watch, max_memory)
        with guard.judging(self._listed_states, self._rerun):
            (self._explore_steps if self.is_step else self._explore_nodes)(max_states, guard)

    def _explore_steps(self, max_states: int, guard: Guard) -> None:
        may_return_none = self.start is None
        if may_return_none:
            from ._syntax import may_lack_return  # which loads `ast`

            may_return_none = not may_lack_return(self.function)
        with blaming(lambda: self.game.state_in_hand()):
            self.game.explore_steps(self.start, self.function, exact_rng(self.compares_identity),
                                    self._max_paths, may_return_none, self.compares_identity,
                                    max_states, guard)

    def _explore_nodes(self, max_states: int, guard: Guard) -> None:
        untaken: list[Any] = []
        with blaming(lambda: self.game.state_in_hand()):
            try:
                self.game.explore_nodes(self.start, self.function, untaken, max_states, guard)
            except TypeError as error:
                was_not_called = error.__traceback__ is not None and error.__traceback__.tb_next is None
                if was_not_called and "missing 1 required positional" in str(error):
                    raise GameError(f"{error}; if it is a step, put @oddsmith.step above it") from None
                raise
        self._mention(untaken, max_states)

    def _mention(self, untaken: list[Any], max_states: int) -> None:
        """Lists the outcomes and measures behind branches of probability 0, as a file does."""
        seen: set[Hashable] = set()
        for state in untaken:
            if not isinstance(state, Node):
                require_hashable(state, "next state")
                if state in seen or self.game.find(state) is not None or len(seen) >= max_states:
                    continue
                seen.add(state)
            with blaming(lambda: state):
                node = state if isinstance(state, Node) else self.function(state)
                if isinstance(node, Node):
                    self.game.mention(node)
                    untaken.extend(node.successors())


def changed_since_solved(state: object) -> GameError:
    return GameError(f"state {brief(state)}: the function does not repeat what it did when the game was "
                     "solved; it may depend on a global that has changed since")
