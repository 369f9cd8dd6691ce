"""While a simulator runs, it shows nothing, waits for nothing, and changes no file. Other threads go on as
ever.

The usual ways out are replaced by ones that do nothing. An audit hook refuses any that is left.
"""

from __future__ import annotations

import builtins
import functools
import io
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable
from typing import Any

from .origins import is_users
from .patches import Patches
from .present import is_silenced, now
from .signals import Refusal
from .tallies import the_time

_IGNORED = {"os": "chmod link makedirs mkdir mkfifo mknod remove removedirs rename renames replace rmdir "
            "symlink truncate "
                  "unlink utime",
            "shutil": "copy copy2 copyfile copytree move rmtree", "time": "sleep",
            "logging": "basicConfig disable",
            "matplotlib.pyplot": "pause savefig show", "numpy": "save savetxt savez savez_compressed",
            "webbrowser": "open"}
_IGNORED_METHODS = {("logging", "Logger"): "_log addHandler setLevel",
                    ("pathlib", "Path"): "chmod mkdir rename replace rmdir touch unlink write_bytes "
                    "write_text"}
_REFUSED = [("os", "urandom", "cannot be followed"), ("uuid", "uuid4", "cannot be followed"),
            ("shelve", "open", "would change a file"), ("dbm", "open", "would change a file")]
_CLOCKS = (
    "monotonic monotonic_ns perf_counter perf_counter_ns process_time process_time_ns time time_ns".split()
)
_CALENDARS = "asctime ctime gmtime localtime strftime".split()
_FORBIDDEN = frozenset("os.chmod os.chown os.exec os.fork os.link os.mkdir os.posix_spawn os.remove "
                       "os.rename os.rmdir os.spawn os.symlink os.system os.truncate os.utime socket.connect "
                       "sqlite3.connect subprocess.Popen".split())
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


class Sink:
    """A file, or a CSV writer, that takes anything and keeps nothing."""

    closed, encoding, name = False, "utf-8", os.devnull

    def write(self, *_: object, **__: object) -> int:
        return 0

    flush = close = writerow = writeheader = pprint = seek = tell = truncate = isatty = write

    def writelines(self, lines: Any) -> None:
        drain(lines)

    writerows = writelines

    def __enter__(self) -> Sink:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def read(self, *_: object) -> None:
        raise Refusal("it reads what it has written, and nothing is written here", "keep that in a variable")

    readline = readlines = getvalue = __iter__ = read


SINK = Sink()


def drain(items: Any) -> None:
    if hasattr(type(items), "__next__") and not hasattr(type(items), "_look"):
        for _ in items:
            pass


class _Stream:
    def __init__(self, real: Any) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        is_quiet = is_silenced() and (name == "buffer" or hasattr(SINK, name))
        return getattr(SINK, name, SINK) if is_quiet else getattr(self._real, name)


def _path_of(file: Any) -> str:
    return str(os.path.abspath(file)) if type(file) is str or hasattr(type(file), "parts") else ""


def _nothing(*_: object, **__: object) -> None:
    pass


def _instead(real: Callable[..., Any], silent: Callable[..., Any]) -> Callable[..., Any]:
    def function(*arguments: Any, **keywords: Any) -> Any:
        return (silent if is_silenced() else real)(*arguments, **keywords)

    return function


def _for_users(real: Callable[..., Any], silent: Callable[..., Any]) -> Callable[..., Any]:
    """A library that calls it gets the real one."""
    def function(*arguments: Any, **keywords: Any) -> Any:
        return (silent if is_silenced() and _is_users(sys._getframe(1)) else real)(*arguments, **keywords)

    return function


def _is_users(caller: Any) -> bool:
    """The machine makes some of the user's calls for him."""
    return is_users(caller.f_code.co_filename) or caller.f_code.co_name in ("_call_other", "_facing")


def _unless_played_for_real(clock: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: the_time() if now.machine else clock(*arguments)


def _refusing(cause: str, way_round: str) -> Callable[..., Any]:
    def refuse(*_: object, **__: object) -> None:
        raise Refusal(cause, way_round)

    return refuse


@functools.cache
def _watch_the_rest() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("os.putenv", "os.unsetenv") and now.is_exploring and is_silenced():
            raise Refusal("a change to the environment cannot be followed", "use a global variable")
        if now.thread is None or (event != "open" and event not in _FORBIDDEN) or not is_silenced():
            return
        if event == "open" and (not arguments[2] & _WRITING or arguments[0] == os.devnull
                                or type(arguments[0]) is int):
            return
        if arguments[0] != ":memory:":
            raise Refusal(f"it would act outside the simulator ({event}), and that cannot be silenced",
                          "take that line out, or move it after the trials")

    sys.addaudithook(hear)


class Silence(Patches):
    def __init__(self) -> None:
        super().__init__()
        self.prints_have_effects = False  # as a __str__ of the user's draws or changes something
        self._written: set[str] = set()

    def __enter__(self) -> Silence:
        _watch_the_rest()
        self.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore")
        self.set(sys, "dont_write_bytecode", True)
        for name in ("stdout", "stderr", "__stdout__", "__stderr__"):
            self.set(sys, name, _Stream(getattr(sys, name)))
        self._replace_files()
        for name in _CLOCKS + _CALENDARS:
            self.set(time, name,
                     _for_users(getattr(time, name), _unless_played_for_real(getattr(time, name))))
        self.set(builtins, "input", _instead(input, _refusing(
            "input() asks a person", "draw his answer with random.choice, or let oddsmith.decide choose it")))
        self.set(os, "system", _instead(os.system, SINK.write))
        self.set(os, "write", _for_users(os.write, SINK.write))
        start = threading.Thread.start
        refuse = _refusing("another thread's draws cannot be followed", "solve the function of one trial")
        self.set(threading.Thread, "start", _for_users(start, refuse))
        self.replace_in_loaded_modules()
        self.set(now, "thread", threading.get_ident())
        return self

    def replace_in_loaded_modules(self) -> None:
        holders = [(sys.modules.get(module), names) for module, names in _IGNORED.items()]
        holders += [(getattr(sys.modules.get(module), kind, None), names)
                    for (module, kind), names in _IGNORED_METHODS.items()]
        for holder, names in holders:
            for name in names.split() if holder else ():
                effect: Any = self._note_written if name.startswith(("save", "write")) else _nothing
                self.set(holder, name, _instead(getattr(holder, name), effect))
        for module, name, cause in _REFUSED:
            if module in sys.modules:
                real = getattr(sys.modules[module], name)
                self.set(sys.modules[module], name,
                         _for_users(real, _refusing(f"{module}.{name} {cause}", "do without it")))
        for module, name, position in (("csv", "writer", 0), ("csv", "DictWriter", 0), ("json", "dump", 1),
                                       ("pickle", "dump", 1)):
            if module in sys.modules:
                self.set(sys.modules[module], name,
                         _unless_to_sink(getattr(sys.modules[module], name), position))

    def _note_written(self, file: Any = None, *_: object, **__: object) -> None:
        self._written.add(_path_of(file))

    def _replace_files(self) -> None:
        real_open, real_print = io.open, print

        def silent_open(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
            is_writing = not {*mode}.isdisjoint("wax+")
            if is_writing:
                self._note_written(file)
            elif _path_of(file) in self._written - {""}:
                SINK.read()
            caller = sys._getframe(2)
            if is_writing and "b" not in mode and (_is_users(caller)
                                                   or "pathlib" in caller.f_code.co_filename):
                return SINK
            keywords.pop("opener", None)
            return real_open(*(os.devnull, mode.replace("x", "w")) if is_writing else (file, mode),
                             *arguments, **keywords)

        def silent_print(*values: Any, file: Any = None, **keywords: Any) -> None:
            if (file := file or sys.stdout) is not None and type(file) not in (Sink, _Stream):
                real_print(*values, file=file, **keywords)
            elif self.prints_have_effects:
                real_print(*values, file=SINK, **keywords)

        for module in (builtins, io):
            self.set(module, "open", _instead(real_open, silent_open))
        self.set(builtins, "print", _instead(real_print, silent_print))


def _unless_to_sink(real: Callable[..., Any], position: int) -> Callable[..., Any]:
    def function(*arguments: Any, **keywords: Any) -> Any:
        is_lost = len(arguments) > position and getattr(arguments[position], "name", None) == os.devnull
        return SINK if is_lost else real(*arguments, **keywords)

    return function
