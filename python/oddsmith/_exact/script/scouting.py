"""Runs a script unchanged, as far as its loop of trials or its first draw."""

from __future__ import annotations

import ast
import builtins
import sys
from collections.abc import Callable, Sequence
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..._values import GameError, brief
from ..dice import Dice
from ..origins import is_users, place_of_error
from ..play import drawing_from
from ..present import now
from ..rewrite.trees import copied, walk
from ..signals import Refusal, Signal
from ..stage import Stage
from .endless import cut_short
from .file import ScriptFile
from .loops import MANY, Loop, few, loops_in

_MOST_DRAWS = 100_000  # before any loop of trials


class Found(NamedTuple):
    loop: Loop | None
    position: int  # among the script's loops
    earlier: set[int]  # those that have run many trials before it
    has_drawn_before: bool
    lines: set[tuple[str, int]]  # that have drawn, or have called what has
    outer_pass: str  # such as "players = 6"
    others: list[int]  # the lines of later loops that go round as often


class _Arrived(Signal):
    pass


def run_unchanged(code: CodeType, stage: Stage, namespace: dict[str, Any],
                  on_draw: Callable[[], None]) -> None:
    """Until it ends, or `on_draw` or a tracer says that it has arrived."""
    stage.set(now, "decide", lambda player, moves, shown: now.rng.randint(0, len(moves) - 1))
    try:
        with drawing_from(Dice(on_draw)):
            exec(code, namespace)
    except Refusal as refusal:
        raise GameError(str(refusal)) from None
    except (_Arrived, SystemExit):
        pass
    except Exception as error:
        hint = f"{error}" if isinstance(error, GameError) else f"the script raises {brief(error)}"
        if isinstance(error, ModuleNotFoundError):
            hint += f" under {sys.executable}; install that, or name another interpreter in ODDSMITH_PYTHON"
        if "RandomFraction" in hint:
            hint = "a real number from random() or uniform() is used in a way that cannot be followed"
        raise GameError(f"{place_of_error(error)}: {hint}") from None
    finally:
        sys.settrace(None)
        Signal.raised = None


def _users_frames() -> list[FrameType]:
    """The outermost first."""
    frames: list[FrameType] = []
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_code is not run_unchanged.__code__:
        frames[:0] = [frame] * is_users(frame.f_code.co_filename)
        frame = frame.f_back
    return frames


class Scout:
    def __init__(self, script: ScriptFile, line: int) -> None:
        """`line` is that of the loop, if the user has named it."""
        self._script = script
        self._loops = loops_in(script.tree)
        self._line = line
        self._draws = 0
        self._lines: set[tuple[str, int]] = set()
        self._found: Found | None = None
        self._earlier: set[int] = set()
        self._is_cut_further = True
        if line and not any(loop.node.lineno == line for loop in self._loops):
            lines = sorted({loop.node.lineno for loop in self._loops})
            raise GameError(f"no loop of {script.name} starts at line {line}"
                            + f"; there are loops at {', '.join(map(str, lines))}" * bool(lines))

    def run(self, stops_at_first_draw: bool) -> Found:
        def on_draw() -> None:
            self._note_draw()
            if self._found or stops_at_first_draw or self._draws > _MOST_DRAWS:
                raise _Arrived

        self._script.is_in_loop = lambda: self._loop_in_hand(self._line) is not None
        try:
            while self._is_cut_further:
                self._is_cut_further = False
                with Stage(is_exact=True) as stage, self._script.as_main(stage) as namespace:
                    stage.set(builtins, "<few>", few)
                    run_unchanged(self._code(), stage, namespace, on_draw)
        finally:
            self._script.is_in_loop = lambda: False
        return self._found or Found(None, 0, set(), self._draws > 0, self._lines, "", [])

    def _code(self) -> CodeType:
        tree = copied(self._script.tree)
        for position in self._earlier:
            cut_short(loops_in(tree)[position])
        code: CodeType = compile(ast.fix_missing_locations(tree), self._script.path, "exec",
                                 dont_inherit=True)
        return code

    def _note_draw(self) -> None:
        self._lines.update((frame.f_code.co_filename, frame.f_lineno) for frame in _users_frames())
        if in_hand := self._loop_in_hand(self._line):
            loop, outer_pass = in_hand
            others = [each.node.lineno for each in self._loops if each.node.lineno > loop.node.end_lineno
                      and each.size and loop.size and ast.dump(each.size) == ast.dump(loop.size)]
            self._found = Found(loop, self._loops.index(loop), self._earlier, self._draws > 0, self._lines,
                                outer_pass, others)
        elif (
            self._line
            and (in_hand := self._loop_in_hand(0))
            and self._loops.index(in_hand[0]) not in self._earlier
        ):
            self._earlier.add(self._loops.index(in_hand[0]))
            self._is_cut_further = True
            raise _Arrived
        self._draws += 1

    def _loop_in_hand(self, line: int) -> tuple[Loop, str] | None:
        frames = [frame for frame in _users_frames() if frame.f_code.co_filename == self._script.path]
        passes: list[str] = []
        for depth, frame in enumerate(frames):
            for loop in [loop for loop in self._loops if loop.is_running_in(frame)]:
                variables = {name: value for each in frames[depth:][::-1]
                             for name, value in each.f_locals.items()}
                if loop.node.lineno == line if line else loop.rounds_in(frame.f_globals, variables) >= MANY:
                    code = frame.f_code
                    shown = {**dict.fromkeys(passes),
                             **_shown(code.co_varnames[:code.co_argcount], variables)}
                    return loop, ", ".join(shown)
                targets = walk(loop.head.target) if hasattr(loop.head, "target") else []
                passes += _shown([node.id for node in targets if isinstance(node, ast.Name)], variables)
        return None


def _shown(names: Sequence[str], variables: dict[str, Any]) -> dict[str, None]:
    return {f"{name} = {getattr(variables[name], '__name__', None) or brief(variables[name], 40)}": None
            for name in names if name in variables and " object at " not in brief(variables[name])}


def run_up_to(script: ScriptFile, stage: Stage, namespace: dict[str, Any], found: Found) -> int:
    """Stops before the loop of trials, or at the first draw. Returns the file's own line in hand, or else
    0."""
    loop, line = found.loop, 0

    def arrive() -> None:
        nonlocal line
        line = _users_frames()[0].f_lineno
        raise _Arrived

    def trace(frame: FrameType, event: str, argument: object) -> Any:
        assert loop is not None
        if frame.f_code.co_name != loop.function or frame.f_code.co_filename != script.path:
            return None
        if event == "line" and frame.f_lineno == loop.node.lineno:
            arrive()
        return trace

    sys.settrace(trace if loop else None)
    run_unchanged(script.code, stage, namespace, arrive)
    return line
