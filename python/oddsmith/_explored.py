"""A user's game, run once from every state."""

from __future__ import annotations

import functools
import resource
import sys
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from ._extension import native
from ._nodes import ABSENT, Node
from ._steps import Recorder, exact_rng, is_step
from ._values import GameError, LimitError, brief
from ._watch import Watch


class Decision(NamedTuple):
    vertex: int
    moves: tuple[tuple[Any, ...], ...]  # of its player, or of the row and the column
    so_far: tuple[Hashable, ...] = ()  # these three are of a decision in a step
    player: str = ""
    sees: Hashable = ABSENT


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
        guard = _GrowthGuard(start, watch, max_memory)
        if self.is_step:
            self._explore_steps(max_states, guard)
        else:
            self._explore_nodes(max_states, guard)

    def states(self) -> Iterator[tuple[Any, int]]:
        """Each with its vertex."""
        for state in map(self.game.state, range(self.game.state_count())):
            yield state, self.vertex_of(state)

    def vertex_of(self, state: Hashable) -> int:
        require_hashable(state, "state")
        vertex = self.game.find(state)
        if vertex is None:
            raise GameError(f"no play from {brief(self.start)} reaches the state {brief(state)}; "
                            "to ask about it, solve with it as the start")
        return vertex

    def decisions(self, state: Hashable, vertex: int, in_full: bool = False) -> list[Decision]:
        """Those in a state. What leads to a step's decisions is not kept, so the step is run again for it."""
        listed = self.game.decisions_in(vertex)
        if not listed:
            return []
        if not self.is_step:
            return [Decision(vertex, tuple(moves for _, moves in listed))]
        known = [Decision(at, (tuple(dict.fromkeys(moves)),)) for at, moves in listed]
        if len(known) == 1 and known[0].vertex == vertex and not in_full:
            return known
        met = self._retrace(state)
        if [len(decision.moves[0]) for decision in met] != [len(moves) for _, moves in listed]:
            raise changed_since_solved(state)
        return [again._replace(vertex=first.vertex, moves=first.moves) for first, again in zip(known, met)]

    def _retrace(self, state: Hashable) -> list[Decision]:
        rng = exact_rng()
        met: list[Decision] = []

        def decide(player: str, moves: Sequence[Any], sees: Hashable, so_far: tuple[Hashable, ...]) -> Any:
            move = rng.maximize(moves)
            if rng._decisions_met() > len(met):
                met.append(Decision(0, (tuple(moves),), so_far, player, sees))
            return move

        with blaming(lambda: state):
            native.retrace(state, lambda *_: self.function(state, Recorder(rng, decide)), rng,
                           self._max_paths)
        return met

    def _explore_steps(self, max_states: int, guard: _GrowthGuard) -> None:
        may_return_none = self.start is None and not _may_lack_return(self.function)
        before = _shared_generators()
        with blaming(self.game.state_in_hand):
            self.game.explore_steps(self.start, self.function, exact_rng(), self._max_paths, may_return_none,
                                    max_states, guard)
        if _shared_generators() != before:
            self._find_real_draw()

    def _find_real_draw(self) -> None:
        """Another thread may have drawn the numbers, so the step must be caught at it, and twice."""
        def draws(state: Hashable) -> bool:
            before = _shared_generators()
            self._retrace(state)
            return _shared_generators() != before

        for state, _ in self.states():
            if draws(state) and draws(state):
                raise GameError(f"state {brief(state)}: the step draws from the real `random`, and so "
                                "does not repeat itself when it is run again; draw from its `rng` instead")

    def _explore_nodes(self, max_states: int, guard: _GrowthGuard) -> None:
        untaken: list[Any] = []
        with blaming(self.game.state_in_hand):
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


class _GrowthGuard:
    """Reports progress, and ends a search whose states grow without end before they fill the memory."""

    def __init__(self, start: object, watch: Watch, max_memory: int) -> None:
        self._start = start
        self._watch = watch
        self._max_memory = max_memory
        self._first_peak = self._peak_mib()
        self._due = 0.0

    @staticmethod
    def _peak_mib() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10

    @staticmethod
    def _length(state: object) -> int:
        """Of its repr. Unlike hashing, printing guards the stack."""
        try:
            return len(repr(state))
        except RecursionError:
            raise LimitError("the states are nested ever more deeply; bound what grows") from None
        except ValueError:  # an int with too many digits to print
            return sys.maxsize

    def __call__(self, count: int, state: object) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.02
        self._watch("exploring states", count, 0)
        has_grown = self._length(state) > max(4000, 50 * self._length(self._start))
        limit = self._max_memory // 8 if has_grown else self._max_memory
        if self._peak_mib() - self._first_peak > limit:
            cause = "the states keep growing, and are" if has_grown else "the states are"
            raise LimitError(f"{cause} past the limit of {limit} MiB; "
                             "bound what grows, or count it as a measure, or raise max_memory=")


def _shared_generators() -> object:
    """The state of the generators behind `random` and `numpy.random`, if they are in use."""
    python, numpy = sys.modules.get("random"), sys.modules.get("numpy.random")
    return python and python.getstate(), numpy and [bytes(numpy.get_state()[1]), numpy.get_state()[2]]


def _may_lack_return(function: Any) -> bool:
    """Whether it can return a None that its source does not spell out."""
    import dis

    while isinstance(function, functools.partial):
        function = function.func
    if not hasattr(function, "__code__"):
        return True
    code = list(dis.get_instructions(function.__code__))
    for this, following in zip(code, [*code[1:], code[0]]):
        names = (this.opname, following.opname)
        if (names[0] == "RETURN_CONST" or names == ("LOAD_CONST", "RETURN_VALUE")) and this.argval is None:
            span = getattr(this, "positions", None)
            if not span or span.col_offset is None or span.end_col_offset - span.col_offset != len("None"):
                return True
    return False
