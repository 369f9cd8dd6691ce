"""The user's functions, and their code as it is rewritten for one attempt."""

from __future__ import annotations

import __future__
import ast
import functools
import linecache
import warnings
from collections.abc import Iterable
from types import CodeType, FunctionType
from typing import Any

from .._source import definition_of, with_nested
from .patches import Patches
from .rewrite.facts import Facts, Lessons
from .rewrite.routines import Compiler
from .rewrite.sets import may_see_set_order
from .rewrite.trees import Definition, body_of, own_nodes


@functools.lru_cache(maxsize=64)
def _compiled(text: str, flags: int, line: int | None) -> frozenset[CodeType]:
    """All the code of a file; or of its one statement at the line, which is how a notebook compiles a
    cell."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text)
        if line is not None:
            tree.body = [next(node for node in tree.body if line <= (node.end_lineno or 0))]
        try:
            return frozenset(with_nested(compile(tree, "", "exec", flags, dont_inherit=True)))
        except SyntaxError:  # such as a notebook's `await`
            return frozenset()


def _source_of(code: CodeType) -> Definition | None:
    """None also if the file has changed since it was imported."""
    definition = definition_of(code)
    if definition is None or any("@pytest_ar" in each.co_names for each in with_nested(code)):
        return definition
    text = "".join(linecache.getlines(code.co_filename))
    flags = code.co_flags & __future__.annotations.compiler_flag
    is_current = any(code in _compiled(text, flags, line) for line in (None, code.co_firstlineno))
    return definition if is_current else None


class Program:
    def __init__(self, functions: Iterable[FunctionType],
                 foreseen: dict[tuple[str, int], Definition] | None = None) -> None:
        """`foreseen` has, by file and line, the definitions of functions that do not exist yet."""
        self.sources: dict[tuple[int, int], tuple[Definition, list[FunctionType]]] = {}
        self.without_source: list[str] = []
        self._foreseen = {} if foreseen is None else foreseen
        self._add(functions)

    def _add(self, functions: Iterable[FunctionType]) -> None:
        for function in functions:
            key = id(function.__code__), id(function.__globals__)
            if key in self.sources:
                self.sources[key][1].append(function)
            elif definition := vars(function).get("_oddsmith_source") or _source_of(function.__code__):
                self.sources[key] = definition, [function]
            elif not function.__name__.startswith("_"):  # as those are that a dataclass is given
                self.without_source.append(function.__name__)

    def add_imported(self, functions: Iterable[FunctionType], attempt: Any) -> bool:
        """Rewrites those of a script's other files. True if some were not foreseen, so that the facts lack
        them."""
        known, first = len(self._foreseen), len(self.sources)
        self._add(functions)
        for definition, (function, *_) in list(self.sources.values())[first:]:
            self._foreseen[function.__code__.co_filename, definition.lineno] = definition
        self.install(attempt.facts, attempt.machine.points, attempt)
        return len(self._foreseen) > known

    def facts(self, lessons: Lessons) -> Facts:
        own = [(functions[0].__code__.co_filename, definition)
               for definition, functions in self.sources.values()]
        return Facts(own + [(file, definition) for (file, _), definition in self._foreseen.items()], lessons)

    def may_see_set_order(self, existing: list[str]) -> bool:
        definitions = [definition for definition, _ in self.sources.values()] + list(self._foreseen.values())
        return bool(self.without_source) or may_see_set_order(definitions, existing)

    def install(self, facts: Facts, points: list[Any], patches: Patches) -> None:
        installed = patches.replacements
        for definition, functions in self.sources.values():
            code = functions[0].__code__
            if id(code) in installed:
                continue
            compiler = Compiler(facts, points, code.co_filename, functions[0].__globals__, code.co_flags)
            names = {name for each in with_nested(code) for name in each.co_names + each.co_varnames}
            rewritten = compiler.rewritten(definition, code.co_freevars, names)
            installed[id(rewritten)] = rewritten
            for function in functions:
                patches.callback(setattr, function, "__code__", code)
                function.__code__ = rewritten

    def range_of(self, function: Any) -> tuple[int, int] | None:
        """The least and the greatest result, where its source shows that all are truths or whole
        constants."""
        def results(node: ast.AST | None) -> list[Any]:
            if isinstance(node, (ast.BoolOp, ast.IfExp)):
                parts = node.values if isinstance(node, ast.BoolOp) else [node.body, node.orelse]
                return [result for part in parts for result in results(part)]
            if isinstance(node, ast.Compare) or isinstance(getattr(node, "op", None), ast.Not):
                return [0, 1]
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and isinstance(definition,
                                                                                             ast.Lambda):
                is_global = node.func.id in function.__code__.co_names
                return list(self.range_of(function.__globals__.get(node.func.id))
                            or [None]) if is_global else [None]
            return [node.value if isinstance(node, ast.Constant) and isinstance(node.value, int) else None]

        for definition, functions in self.sources.values():
            if any(function is each for each in functions) and (
                    isinstance(definition, ast.Lambda)
                    or isinstance(definition.body[-1], (ast.Return, ast.While))):
                found = [result for node in own_nodes(*body_of(definition)) if isinstance(node, ast.Return)
                         for result in results(node.value)]
                return (min(found), max(found)) if found and None not in found else None
        return None
