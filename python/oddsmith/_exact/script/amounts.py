"""The most that one trial can add to a tally, where the source of the loop shows that."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, Optional

from ..._extension import native
from ..rewrite.scopes import bound_by
from ..rewrite.trees import final_name, own_nodes, walk

Size = Optional[Fraction]  # None if no bound is known


def _greatest(sizes: list[Size]) -> Size:
    known = [size for size in sizes if size is not None]
    return max(known, default=None) if known == sizes else None


def _once_at_most(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in block:
        if isinstance(node, ast.If):
            yield from _once_at_most(node.body + node.orelse)
        else:
            yield node


def _size_of(amount: ast.expr | None, results: Mapping[str, Size]) -> Size:
    """`results` has the most that each function returns."""
    if isinstance(amount, ast.Compare) or isinstance(getattr(amount, "op", None), ast.Not):
        return Fraction(1)
    if isinstance(amount, ast.IfExp):
        return _greatest([_size_of(amount.body, results), _size_of(amount.orelse, results)])
    if isinstance(amount, ast.Call):
        return results.get(getattr(amount.func, "id", ""))
    number: Any = amount.value if isinstance(amount, ast.Constant) else None
    is_finite = isinstance(number, (int, float)) and number < math.inf
    return abs(native.fraction(+number, "an amount")) if is_finite else None


def _most_returned(module: ast.Module) -> dict[str, Size]:
    """By each plain function whose name nothing else takes."""
    nodes = walk(module)
    return {function.name: _greatest([_size_of(node.value, {}) for node in own_nodes(*function.body)
                                      if isinstance(node, ast.Return)])
            for function in module.body
            if isinstance(function, ast.FunctionDef) and not function.decorator_list
            and function.name not in bound_by([node for node in nodes if node is not function])
            and all(function.name != getattr(node, "arg", "") for node in nodes)}


def _root(target: ast.AST) -> str:
    return _root(target.value) if isinstance(target, ast.Subscript) else getattr(target, "id", "")


def _addition(node: ast.stmt) -> tuple[str, ast.expr | None]:
    if isinstance(node, ast.AugAssign) and isinstance(node.op, (ast.Add, ast.Sub)):
        return _root(node.target), node.value
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Subscript):
        value = node.value
        is_get = isinstance(value, ast.BinOp) and final_name(getattr(value.left, "func", value)) == "get"
        return _root(node.targets[0]), getattr(value, "right", value) if is_get else value
    callee = getattr(getattr(node, "value", None), "func", None)
    if isinstance(callee, ast.Attribute) and callee.attr == "append":
        return _root(callee.value), ast.Constant(1)
    return "", None


def most_added(module: ast.Module, body: list[ast.stmt], shared: set[str]) -> dict[str, Fraction]:
    """By the tally's variable. Those that are `shared` with functions are left out."""
    most: dict[str, Fraction] = {}
    accounted: set[int] = set()
    results = _most_returned(module)
    for node in _once_at_most(body):
        name, amount = _addition(node)
        if (size := _size_of(amount, results)) is not None:
            most[name] = most.get(name, 0) + size
            accounted.update(id(each) for each in walk(node) if getattr(each, "id", "") == name)
    tested = {id(each) for node in own_nodes(*body) if isinstance(node, ast.Compare)
              for each in node.comparators}
    others = {node.id for node in own_nodes(*body)
              if isinstance(node, ast.Name) and id(node) not in accounted | tested}
    return {name: size for name, size in most.items() if name not in others | shared}
