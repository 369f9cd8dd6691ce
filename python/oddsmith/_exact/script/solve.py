"""Solves a script's loop of trials, or a call of one of its functions."""

from __future__ import annotations

import ast
import builtins
import linecache
import os
import re
from collections.abc import Callable
from types import CodeType, FunctionType
from typing import Any, NamedTuple, NoReturn

from ..._extension import native
from ..._source import with_nested
from ..._values import GameError
from ..._watch import Watch
from .. import extent
from ..attempt import MOST_ATTEMPTS, Attempt, Experience, Settings
from ..contents import SCALARS
from ..dice import Dice
from ..logs import SealedBag, SealedLog
from ..machine import START, Frame
from ..play import drawing_from
from ..present import now
from ..program import Program
from ..records import SealedHistogram, SealedRecord
from ..rewrite.facts import Facts, Lessons
from ..rewrite.scopes import mentions, parameters
from ..rewrite.trees import final_name, walk
from ..sealed import Cause, SealedCount, SealedValue
from ..signals import Again, Refusal, Signal
from ..stage import Stage
from .file import ScriptFile
from .long_run import LongRun
from .loops import MANY, few, rounds_of
from .rewriting import Rewritten, as_function
from .scouting import Found, Scout, run_up_to
from .tallied import Tallied, root_of, sealed_in


def call_in(script: ScriptFile, call: str) -> tuple[Callable[[], Any], int]:
    """A function of no arguments that makes the call, and the line of a draw at which the file was
    stopped."""
    try:
        tree = ast.parse(call.strip(), mode="eval")
    except (SyntaxError, ValueError):
        raise GameError(
            f"the CALL {call!r} is not valid Python; write it as in 'play(9, wolves=2)'") from None
    found = Scout(script, 0).run(stops_at_first_draw=True)
    with Stage(is_exact=True) as stage, script.as_main(stage, is_kept=True) as namespace:
        line = run_up_to(script, stage, namespace, found)
    for name in sorted(mentions(tree.body) - namespace.keys() - vars(builtins).keys()):
        is_later = any(getattr(node, "name", "") == name for node in script.tree.body)
        raise GameError(f"{script.name} draws before it has defined `{name}`; move that draw below it"
                        if is_later else f"{script.name} has no `{name}`{_drawing_functions(script)}")
    text = f"lambda: {ast.unparse(tree)}{'()' * (isinstance(tree.body, ast.Name))}\n"
    linecache.cache["<CALL>"] = len(text), None, [text], "<CALL>"
    return eval(compile(text, "<CALL>", "eval"), namespace), 0 if found.loop else line


def _drawing_functions(script: ScriptFile) -> str:
    facts = Facts([(script.path, script.tree)], Lessons())
    calls = [f"{node.name}({', '.join(parameters(node))})" for node in script.tree.body
             if isinstance(node, ast.FunctionDef) and node.name in facts.drawing]
    return f"; these functions of it draw: {', '.join(calls)}" if calls else ""


class Trials(NamedTuple):
    tallied: Tallied
    found: Found
    states: int


def solve_trials(script: ScriptFile, line: int, settings: Settings) -> Trials:
    found = Scout(script, line).run(stops_at_first_draw=False)
    if found.loop is None:
        cause = f"the loop at line {line} was not seen to draw" if line else (
            f"{script.name} has no loop that draws and goes round {MANY:,} times or more")
        raise GameError(f"{cause}; name the loop of trials with --loop LINE, or give the CALL of one trial"
                        + _drawing_functions(script))
    rewritten = as_function(script.tree, found.position, found.earlier, bool(line))
    experience = Experience(counts_any_fraction=True)
    experience.forking_lines.update(found.lines - {(script.path, each) for each in _plain_lines(script)})
    run = _Run(script, found, rewritten, experience, settings)
    with Watch() as watch:
        for _ in range(MOST_ATTEMPTS):
            try:
                return run.attempt(watch)
            except Signal as signal:
                experience.learn(signal)
    raise GameError(
        "the script keeps showing new lines that draw, or values that it looks at, and cannot be followed")


def _plain_lines(script: ScriptFile) -> set[int]:
    """Those on which a name shows that they may draw."""
    facts = Facts([(script.path, script.tree)], Lessons())
    return {node.lineno for node in walk(script.tree)
            if isinstance(node, ast.Call) and final_name(node.func) in facts.drawing}


class _Run:
    """The attempts at one script. Each runs it afresh, as far as its first stop."""

    def __init__(self, script: ScriptFile, found: Found, rewritten: Rewritten, experience: Experience,
                 settings: Settings) -> None:
        assert found.loop is not None
        self._script, self._found, self._rewritten = script, found, rewritten
        self._experience, self._settings = experience, settings
        self._line: int = found.loop.node.lineno
        self._carried: set[str] = set()  # the globals that a trial reads before it sets them
        self._imported: dict[tuple[str, int], Any] = {}  # the definitions of other files' functions
        self._dropped: set[str] = set()

    def attempt(self, watch: Watch) -> Trials:
        with Stage(is_exact=True) as stage, self._script.as_main(stage) as namespace:
            flags = _EMPTY.co_flags | self._script.code.co_flags
            main = FunctionType(_EMPTY.replace(co_filename=self._script.path, co_flags=flags), namespace)
            vars(main)["_oddsmith_source"] = self._rewritten.definition
            program = Program([main], self._imported)
            with Attempt(stage, program, self._experience, self._settings, watch) as attempt:
                attempt.on_error = self._note_missing
                attempt.rewrite(self._helpers(attempt, namespace))
                attempt.set(now, "decide", _refuse_deciding)
                stack = self._prelude(attempt, main)
                long_run = LongRun(attempt, self._line, self._rewritten.most_added)
                search, _ = extent.explore(attempt, self._taken_over(attempt, stack, namespace),
                                           extent.Trials(self._refuse_end, long_run.left))
                tallied = long_run.tallied(search)
                stage.require_nothing_escaped()
        return Trials(self._per_trial(tallied), self._found, search.state_count())

    def _per_trial(self, tallied: Tallied) -> Tallied:
        """A `while` counts its own trials, which may be fewer than its rounds. Later code's tallies are left
        off."""
        means = {name: mean for name, mean in tallied.means.items()
                 if name not in tallied.idle or root_of(name) in self._rewritten.in_loop}
        counted: Any = means.pop(self._rewritten.counter, 1) or 1
        return tallied._replace(means={name: mean / abs(counted) for name, mean in means.items()})

    def _prelude(self, attempt: Attempt, main: FunctionType) -> list[Frame]:
        """Runs as far as the loop. If something draws before that, it is as far as the first call that
        may."""
        def refuse() -> None:
            raise Refusal("this draws while a module is imported, or a class defined",
                          "move it into a function")

        dice = Dice(refuse)
        dice.has_forked = self._found.has_drawn_before
        stack: Any = [(START, (), main)]
        try:
            with drawing_from(dice):
                while (stack := attempt.machine.run(stack, True)) is not None:
                    if attempt.machine.points[stack[-1][0]].is_between or dice.has_forked:
                        return stack  # type: ignore[no-any-return]
        except (Exception, SystemExit) as error:
            attempt.blame(error)
        self._refuse_end()

    def _taken_over(self, attempt: Attempt, stack: list[Frame], namespace: dict[str, Any]) -> Any:
        stage, world = attempt.stage, attempt.stage.world
        if attempt.machine.points[stack[-1][0]].is_between:
            del stack[:-1]
        frames = [list(frame) for frame in stack]
        attempt.tallies.stand_ins.clear()
        for frame in frames:
            world.add(frame, names=["", "", *attempt.machine.points[frame[0]].variables])
        for code in with_nested(self._script.code):
            world.add_code(code, namespace, self._rewritten.globals if code is self._script.code else None)
        stage.add([])
        imported = [each for each in world.functions if each.__code__.co_filename != self._script.path]
        if attempt.program.add_imported(imported, attempt):
            raise Again
        attempt.take_over()
        attempt.at_stop = lambda stack: self._between_trials(attempt, stack, namespace)
        return attempt.first_state(list(map(tuple, frames)))

    def _between_trials(self, attempt: Attempt, stack: list[Frame], namespace: dict[str, Any]) -> None:
        """Drops what only the code after the loop needs, and each global that the next trial is sure to
        set."""
        if not attempt.machine.points[stack[-1][0]].is_between:
            return
        del stack[:-1]
        for name in self._rewritten.assigned_in_play - self._carried - vars(builtins).keys():
            value = namespace.get(name, namespace)
            if value is not namespace and (type(value) in SCALARS or not hasattr(type(value), "_look")):
                self._dropped.add(name)
                del namespace[name]

    def _note_missing(self, error: BaseException) -> None:
        name = re.search(r"name '(\w+)'", str(error)) if isinstance(error, NameError) else None
        if name and name[1] in self._dropped - self._carried:
            self._carried.add(name[1])
            raise Again

    def _helpers(self, attempt: Attempt, namespace: dict[str, Any]) -> dict[str, Any]:
        place = f"line {self._line} of {os.path.basename(self._script.path)}"
        cause = Cause(place, "the number of the trial has a say in play, so the trials differ",
                      "use it only for output, or give the CALL of one trial")
        number = SealedValue(frozenset([cause]))  # type: ignore[list-item]

        def begin_trial(frame: Frame) -> None:
            for log in sealed_in(attempt, [frame]).values():
                if type(log) in (SealedRecord, SealedHistogram):
                    log._last = ()
                elif type(log) in (SealedLog, SealedBag) and not log._sites() <= self._experience.recorded:
                    self._experience.recorded.update(log._sites())
                    raise Again

        unfilled = SealedValue(number._sites())
        return {"are_many": lambda items: rounds_of(items) >= MANY, "as_stored": _as_stored,
                "begin_trial": begin_trial, "few": few, "filling": lambda items: _filling(items, unfilled),
                "import_all": lambda module: exec(f"from {module} import *", namespace),
                "left_trials": self._refuse_end, "trial_number": lambda: number}

    def _refuse_end(self, *_: object) -> NoReturn:
        raise Refusal("the loop of trials can be left early, or is not always reached, so it has no long run",
                      "give the CALL of one trial",
                      f"line {self._line} of {os.path.basename(self._script.path)}")


def _filling(items: Any, unknown: SealedValue) -> Any:
    """What each entry of an array by trial starts as. One of NumPy's says in what type it is stored."""
    is_even = not isinstance(items, dict) and len(items) and all(item == items[0] for item in items[:MANY])
    return items[0] if is_even and native.is_merged(getattr(items[0], "item", lambda: items[0])(),
                                                    False) else unknown


def _as_stored(first: Any, value: Any) -> Any:
    is_cast = type(first).__module__ == "numpy" and (first.dtype.kind == "b" or (
        first.dtype.kind in "iu" and type(value) is not SealedCount))
    return type(first)(value).item() if is_cast else value


def _refuse_deciding(*_: object) -> None:
    raise Refusal("somebody decides, and a loop of trials does not say what he wants",
                  "give the CALL of one trial, which returns a number")


_EMPTY: CodeType = (lambda: None).__code__
