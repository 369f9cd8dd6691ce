"""What a function's syntax tree tells about it."""

from __future__ import annotations

import ast
import builtins
import enum
import functools
from collections.abc import Sequence
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any

from ._extension import native
from ._glance import CHANGING_FUNCTIONS, CHANGING_METHODS
from ._source import definition_of, with_nested

_UNKNOWN: Any = []  # a list may have twins
# A dataclass writes these methods, which have no source.
_GENERATED = {f"__{name}__" for name in "init repr eq hash lt le gt ge setattr delattr".split()}
_NEW = (ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.Constant)
_MAKERS = {"Counter", "bytearray", "deque", "dict", "list", "sample", "set", "sorted"}


def compares_identity(function: FunctionType) -> bool:
    """Whether it may tell apart two objects that are alike and cannot be changed."""
    definition = definition_of(function.__code__)
    if definition is None or function.__name__ == "__eq__":  # what that tells apart is not alike
        return not _is_generated(function)
    for node in ast.walk(definition):
        if isinstance(node, ast.Compare):
            for operator, left, right in zip(node.ops, [node.left, *node.comparators], node.comparators):
                if isinstance(operator, (ast.Is, ast.IsNot)) and not (
                        _has_no_twin(left, function) or _has_no_twin(right, function)):
                    return True
        elif _last_name(node) in ("is_", "is_not") or (
                _last_name(node) == "id" and _value_of(node, function) is id):
            return True
    return False


def may_write_outside(function: FunctionType) -> bool:
    """Whether it may change a variable that is not its own, or an object that it has not made."""
    definition = definition_of(function.__code__)
    if definition is None:
        return not _is_generated(function)
    nodes = list(ast.walk(definition))
    changed: list[ast.AST] = []
    making: set[ast.AST] = set()  # the targets that are given a new object, or keep their own
    for node in nodes:
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            return True
        if isinstance(node, ast.Assign) and _is_new(node.value):
            making.update(node.targets)
        elif isinstance(node, ast.AugAssign):
            making.add(node.target)
            if _is_new(node.value) and not isinstance(node.value, (ast.Constant, ast.BinOp)):
                changed.append(node.target)
        elif isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            changed.append(node.value)
        elif isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS:
            changed.append(node.value)
        elif isinstance(node, ast.Call) and _last_name(node.func) in CHANGING_FUNCTIONS:
            changed += node.args[:1]
    stores = [node for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    own = {node.id for node in stores} - {node.id for node in stores if node not in making}
    own -= {node.arg for node in nodes if isinstance(node, ast.arg)}
    if function.__name__ in ("__init__", "__post_init__"):
        own.update(function.__code__.co_varnames[:1])
    return not all(isinstance(node, ast.Name) and node.id in own for node in changed)


def may_lack_return(function: Any) -> bool:
    """Whether its source shows that it can return a None that is not spelt out."""
    while isinstance(function, functools.partial):
        function = function.func
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    definition = definition_of(code) if code else None
    if not isinstance(definition, ast.FunctionDef):
        return False
    return _runs_past(definition.body) or any(
        isinstance(node, ast.Return) and node.value is None
        for node in _within(definition.body, (ast.FunctionDef, ast.AsyncFunctionDef)))


def _runs_past(block: Sequence[ast.stmt]) -> bool:
    return all(map(_may_go_on, block))


def _may_go_on(statement: Any) -> bool:
    if isinstance(statement, ast.If):
        return _runs_past(statement.body) or _runs_past(statement.orelse)
    if isinstance(statement, ast.With):
        return _runs_past(statement.body)
    if isinstance(statement, ast.Try):
        ways = [statement.body + statement.orelse, *(handler.body for handler in statement.handlers)]
        return any(map(_runs_past, ways)) and _runs_past(statement.finalbody)
    if isinstance(statement, (ast.While, ast.For)):
        is_endless = isinstance(statement, ast.While) and getattr(statement.test, "value", 0) in (True, 1)
        return (any(isinstance(node, ast.Break) for node in _within(statement.body, (ast.While, ast.For)))
                or (not is_endless and _runs_past(statement.orelse)))
    if type(statement).__name__ == "Match":  # new in Python 3.10
        last = statement.cases[-1]
        takes_all = last.guard is None and getattr(last.pattern, "pattern", last) is None
        return not takes_all or any(_runs_past(case.body) for case in statement.cases)
    if isinstance(statement, ast.Assert):
        return not isinstance(statement.test, ast.Constant) or bool(statement.test.value)
    return not isinstance(statement, (ast.Return, ast.Raise))


def _within(block: Sequence[ast.AST], skipped: tuple[type, ...]) -> list[ast.AST]:
    nodes = list(block)
    for node in nodes:
        nodes += getattr(node, "orelse", ()) if isinstance(node, skipped) else ast.iter_child_nodes(node)
    return nodes


def _is_generated(function: FunctionType) -> bool:
    return function.__name__ in _GENERATED or function.__code__.co_names == ("_tuple_new",)


def _is_new(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_new(node.left)
    return isinstance(node, _NEW) or (isinstance(node, ast.Call) and _last_name(node.func) in _MAKERS)


def _last_name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _has_no_twin(node: ast.AST, function: FunctionType) -> bool:
    """Whether `is` says no more of it than == does, as of None, a class or an enum's member."""
    if isinstance(node, ast.Call):
        return _value_of(node.func, function) is type
    if isinstance(node, ast.Constant) or _last_name(node) == "__class__":
        return True
    value = _value_of(node, function)
    equality: object = type(value).__eq__
    return isinstance(value, enum.Enum) or equality is object.__eq__ or native.is_merged(value, True)


def _value_of(node: ast.AST, function: FunctionType) -> Any:
    """Of a name from outside the function, or of a module's or a class's attribute."""
    if isinstance(node, ast.Attribute):
        owner = _value_of(node.value, function)
        return getattr(owner, node.attr, _UNKNOWN) if isinstance(owner, (type, ModuleType)) else _UNKNOWN
    code = function.__code__
    if not isinstance(node, ast.Name) or any(node.id in each.co_varnames + each.co_cellvars
                                             for each in with_nested(code)):
        return _UNKNOWN
    if node.id not in code.co_freevars:
        return function.__globals__.get(node.id, vars(builtins).get(node.id, _UNKNOWN))
    with suppress(ValueError):  # the cell is empty
        return (function.__closure__ or ())[code.co_freevars.index(node.id)].cell_contents
    return _UNKNOWN
