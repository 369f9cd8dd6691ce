"""Runs routines frame by frame. Its stack is a list of frames, which a snapshot can copy: see
rewrite/emit.py."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from .._values import GameError
from .present import now
from .rewrite.routines import Point, Routine
from .signals import Signal

Frame = tuple[Any, ...]

# The machine's own places.
START, CONSTRUCTED, ADVANCED, KEPT = 1, 2, 3, 4

PENDING = object()  # what a call gives whose routine has yet to run
UNKNOWN = object()  # what `recall` gives for a call that must be run


class Yielded(NamedTuple):
    value: Any
    frame: Frame


class Suspended:
    """A generator, as the frame at which it waits."""

    __slots__ = ("frame",)

    def __init__(self, frame: Frame | None) -> None:
        self.frame = frame

    def __iter__(self) -> Suspended:
        return self

    def __next__(self) -> Any:
        return self.send(None)

    def send(self, value: Any) -> Any:
        machine = now.machine
        return machine.run(machine.advancing(self, value, ()), False)

    def throw(self, error: Any) -> Any:
        self.frame = None  # none waits inside a `try`
        raise error

    def close(self) -> None:
        self.frame = None


class Entered:
    """The manager of a `with`, which stays entered while its routine has stopped."""

    __slots__ = ("manager", "value", "is_staying")

    def __init__(self, manager: Any) -> None:
        self.manager, self.value, self.is_staying = manager, manager.__enter__(), False

    def stay_open(self) -> None:
        self.is_staying = True

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: Any) -> Any:
        is_staying, self.is_staying = self.is_staying, False
        if error[1] is not None:
            now.machine.caught()
        return None if is_staying else self.manager.__exit__(*error)


def _is_routine(function: Any) -> bool:
    return type(function) is FunctionType and "<enter>" in function.__code__.co_names


class Machine:
    def __init__(self, examine: Callable[[BaseException], None]) -> None:
        """`examine` sees each exception before a handler does, in case it comes of a value's being sealed."""
        self.points: list[Any] = [None]
        for function in (self._start, self._constructed, self._advanced, self._kept):
            routine = Routine("", {})
            routine.function = function
            self.points.append(Point(routine, 0, []))
        self.recall: Callable[[Frame], Any] = lambda frame: UNKNOWN
        self.is_at_start = False
        self._examine = examine
        self._pending: list[Frame] | None = None
        # The next function to be entered is called by a routine, which can wait for it.
        self._is_direct = False
        self._value: Any = None
        self._error: BaseException | None = None

    def run(self, stack: list[Frame], may_stop: bool) -> Any:
        """Returns the stack itself at a stop, and otherwise what its lowest frame returns."""
        points = self.points
        while True:
            frame = stack.pop()
            routine = points[frame[0]].routine
            try:
                left = (routine.function
                        or FunctionType(routine.code, routine.namespace, None, None, frame[1]))(frame)
            except BaseException as error:
                self._pending = None
                if not stack or isinstance(error, (Signal, GameError, KeyboardInterrupt)):
                    raise
                self._error = error
                continue
            if left[0]:
                stack.append(left)
            if self._pending:
                stack += self._pending
                self._pending = None
            elif left[0]:
                if may_stop:
                    return stack
            elif stack:
                self._value = left[1]
            else:
                return left[1]

    def advancing(self, generator: Suspended, sent: Any, default: tuple[Any, ...]) -> list[Frame]:
        frame, generator.frame = generator.frame, None
        self._value = sent
        return [(ADVANCED, (), generator, default), *[frame] * (frame is not None)]  # type: ignore[list-item]

    # ---- The machine's own routines

    def _start(self, frame: Frame) -> Frame:
        self.is_at_start = True
        return 0, self.tail(*frame[2:])

    def _constructed(self, frame: Frame) -> Frame:
        self.received()
        return 0, frame[2]

    def _advanced(self, frame: Frame) -> Frame:
        try:
            result = self.received()
        except StopIteration as error:
            raise RuntimeError("generator raised StopIteration") from error
        if type(result) is Yielded:
            frame[2].frame = result.frame
            return 0, result.value
        if frame[3]:
            return 0, frame[3][0]
        raise StopIteration(result)

    def _kept(self, frame: Frame) -> Frame:
        return 0, (self.received(), frame[2])

    # ---- What the rewritten code calls

    def received(self) -> Any:
        value, error, self._value, self._error = self._value, self._error, None, None
        if error is not None:
            raise error
        return value

    def enter(self, first: int, closure: tuple[Any, ...], /, *arguments: Any) -> Any:
        routine = self.points[first].routine
        frame = (first, closure if routine.shares_cells else routine.cells(closure)) + arguments
        if self._is_direct:
            self._is_direct = False
            return frame
        known = self.recall(frame)
        return self.run([frame], False) if known is UNKNOWN else known

    def suspend(self, first: int, closure: tuple[Any, ...], *arguments: Any) -> Suspended:
        return Suspended((first, self.points[first].routine.cells(closure), *arguments))

    def call(self, callee: Any, /, *arguments: Any, **keywords: Any) -> Any:
        function = callee.__func__ if type(callee) is MethodType else callee
        if type(function) is not FunctionType or "<enter>" not in function.__code__.co_names:
            return self._call_other(callee, arguments, keywords)
        self._is_direct = True
        try:
            return self.wait_for(callee(*arguments, **keywords))
        finally:
            self._is_direct = False

    def wait_for(self, frame: Frame) -> Any:
        known = self.recall(frame)
        if known is not UNKNOWN:
            return known
        self._pending = [frame]
        return PENDING

    def tail(self, callee: Any, /, *arguments: Any, **keywords: Any) -> Any:
        """The same where the caller has nothing left to do, so that recalling the call would save nothing."""
        if not _is_routine(callee.__func__ if type(callee) is MethodType else callee):
            return self._call_other(callee, arguments, keywords)
        self._is_direct = True
        try:
            self._pending = [callee(*arguments, **keywords)]
        finally:
            self._is_direct = False
        return PENDING

    def _call_other(self, callee: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        kind = type(callee)
        if kind is functools.partial:
            return self.tail(callee.func, *callee.args, *arguments, **{**callee.keywords, **keywords})
        if callee is next and arguments and type(arguments[0]) is Suspended and arguments[0].frame:
            self._pending = self.advancing(arguments[0], None, arguments[1:])
            return PENDING
        if kind is not FunctionType and _is_routine(kind.__call__):
            return self.tail(kind.__call__, callee, *arguments, **keywords)
        if kind is type and callee.__new__ is object.__new__ and _is_routine(callee.__init__):
            made = object.__new__(callee)
            self.tail(callee.__init__, made, *arguments, **keywords)
            self._pending = [(CONSTRUCTED, (), made), *(self._pending or ())]
            return PENDING
        return callee(*arguments, **keywords)

    def caught(self) -> None:
        error = sys.exc_info()[1]
        if Signal.raised or isinstance(error, (GameError, KeyboardInterrupt)):
            raise Signal.raised or error  # type: ignore[misc]
        if error is not None:
            self._examine(error)
