"""Finds a function's definition in its source, which may be a file or a notebook's cell."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Iterator
from types import CodeType
from typing import TYPE_CHECKING, Union

if TYPE_CHECKING:
    import ast

    Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]


def definition_of(code: CodeType) -> Definition | None:
    """None if there is no source, as after exec(), or if it is not certain which definition is meant.

    The tree is shared, and must not be changed.
    """
    import linecache  # like `ast`, it is slow to load

    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename))
    parameters = code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]
    found = _definitions_in(text).get((code.co_name, code.co_firstlineno, parameters), []) if text else []
    if len(found) > 1:
        return _among_lambdas(found, code)
    return found[0] if found else None


@functools.lru_cache(maxsize=32)
def _definitions_in(text: str) -> dict[tuple[str, int, tuple[str, ...]], list[Definition]]:
    """By name, first line and parameters. A definition comes after any that encloses it."""
    import ast

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they were given when it was compiled
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return {}
    definitions: dict[tuple[str, int, tuple[str, ...]], list[Definition]] = {}
    for node in ast.walk(tree):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            line = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
            parameters = tuple(p.arg for p in node.args.posonlyargs + node.args.args + node.args.kwonlyargs)
            definitions.setdefault((getattr(node, "name", "<lambda>"), line, parameters), []).append(node)
    return definitions


def _among_lambdas(lambdas: list[Definition], code: CodeType) -> Definition | None:
    """Of several on one line. Before Python 3.11, code has no columns, and only its names can tell."""
    import ast

    positions = code.co_positions() if hasattr(code, "co_positions") else ()
    starts = [(line, column) for line, _, column, end in positions if line and column is not None and end]
    if starts:
        around = [node for node in lambdas if isinstance(node, ast.Lambda) and all(
            (node.body.lineno, node.body.col_offset) <= start
            < (node.body.end_lineno or 0, node.body.end_col_offset or 0) for start in starts)]
        return around[-1] if around else None
    names = {name for each in with_nested(code) for name in each.co_names}
    fitting = [node for node in lambdas if names <= {getattr(part, "id", getattr(part, "attr", ""))
                                                     for part in ast.walk(node)}]
    return fitting[0] if len(set(map(ast.dump, fitting))) == 1 else None


def with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)
