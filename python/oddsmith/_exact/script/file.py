"""A script's file, and what it takes to run it as the main program, several times over."""

from __future__ import annotations

import ast
import builtins
import contextlib
import importlib.util
import os
import sys
import tokenize
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from ..._extension import native
from ..._values import GameError
from ..origins import adopt, is_users, is_users_module
from ..present import now
from ..rewrite.trees import walk
from ..signals import Refusal
from ..stage import Stage


def _imported_by(tree: ast.AST) -> set[str]:
    """What may be modules."""
    names: set[str] = set()
    for node in walk(tree):
        if isinstance(node, ast.Import):
            names.update(each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.update([node.module, *(f"{node.module}.{each.name}" for each in node.names)])
    return names


class ScriptFile:
    def __init__(self, path: str) -> None:
        self.name, self.path = path, os.path.abspath(path)
        try:
            with tokenize.open(path) as file, warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.tree = ast.parse(file.read(), self.path)
                self.code = compile(self.tree, self.path, "exec", dont_inherit=True)
        except OSError as error:
            raise GameError(f"cannot read {path}: {error.strerror}") from None
        except (SyntaxError, ValueError) as error:
            line = f", line {number}" if (number := getattr(error, "lineno", None)) else ""
            raise GameError(f"{path}{line} is not valid Python: {getattr(error, 'msg', error)}") from None
        adopt(self.path)
        sys.path.insert(0, os.path.dirname(self.path))
        self.is_in_loop: Callable[[], bool] = lambda: False
        self._answers: dict[tuple[str, int], list[str]] = {}  # to input(), by its line
        self._asked: Counter[tuple[str, int]] = Counter()
        self._stdin, self._stderr = sys.stdin, sys.stderr
        self._import_libraries()
        native.forbid_writing()

    def _import_libraries(self) -> None:
        """Only a module that is loaded can be silenced, and loading one may take what silence would
        refuse."""
        os.environ.update(MPLBACKEND="agg", SDL_VIDEODRIVER="dummy", DISPLAY="", WAYLAND_DISPLAY="")
        names, trees = {"logging"}, [self.tree]
        for tree in trees:
            for name in _imported_by(tree) - names - {"antigravity"}:
                names.add(name)
                with contextlib.suppress(Exception):  # which the script will meet itself
                    spec = importlib.util.find_spec(name.partition(".")[0])
                    if spec and spec.has_location and is_users(spec.origin or ""):
                        trees.append(ast.parse(spec.loader.get_source(spec.name)))  # type: ignore[union-attr]
                    else:
                        importlib.import_module(name)

    @contextlib.contextmanager
    def as_main(self, stage: Stage, is_kept: bool = False) -> Iterator[dict[str, Any]]:
        """A fresh namespace. The modules of the user's own that it imports are forgotten afterwards, unless
        it `is_kept`."""
        main = ModuleType("__main__")
        vars(main).update(__file__=self.path, __builtins__=builtins,
                          __doc__=ast.get_docstring(self.tree, False))
        before = dict(sys.modules)
        stage.set(sys, "argv", [self.name])
        stage.set(builtins, "input", self._input)
        sys.modules["__main__"] = main
        self._asked.clear()
        try:
            yield vars(main)
        finally:
            if not is_kept:
                sys.modules["__main__"] = before["__main__"]
                for name in sys.modules.keys() - before:
                    if getattr(sys.modules[name], "__file__", None) and is_users_module(sys.modules[name]):
                        del sys.modules[name]

    def _input(self, prompt: object = "") -> str:
        """The first run asks, and the others get the same answers."""
        caller = sys._getframe(1)
        while caller.f_back and caller.f_globals.get("__package__") == __package__.rpartition(".")[0]:
            caller = caller.f_back
        line = caller.f_code.co_filename, caller.f_lineno
        answers = self._answers.setdefault(line, [])
        is_new = self._asked[line] == len(answers) and now.machine is None
        if self.is_in_loop() or not (is_new or answers):
            raise Refusal("input() asks a person during the trials",
                          "ask before the loop, or draw his answer")
        if is_new:
            self._stderr.write(str(prompt))
            self._stderr.flush()
            answers.append(self._stdin.readline() if self._stdin else "")
            if not answers[-1]:
                raise Refusal("input() has nothing to read",
                              "give its answer on standard input, as with `echo 6 |`")
        self._asked[line] += 1
        return answers[min(self._asked[line], len(answers)) - 1].rstrip("\n")
