"""The loops of a script that may be its loop of trials, and how many rounds each is set to go."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Iterator
from types import FrameType
from typing import Any, NamedTuple

from ..rewrite.trees import COMPREHENSIONS, FUNCTIONS, children, final_name, own_nodes, walk

MANY = 1000

_HARMLESS_CALLS = frozenset(
    "abs arange enumerate float int len max min pow range repeat round tqdm trange".split())
_WRAPPERS = ("tqdm", "enumerate", "track", "progressbar")


class Loop(NamedTuple):
    node: Any  # a For, a While or a comprehension
    generator: int  # which of a comprehension's
    function: str  # that it is in
    size: ast.expr | None  # whose length, or whose value, is its number of rounds

    @property
    def head(self) -> Any:
        return self.node.generators[self.generator] if isinstance(self.node, COMPREHENSIONS) else self.node

    def is_running_in(self, frame: FrameType) -> bool:
        is_loop = isinstance(self.node, (ast.For, ast.While))
        first = self.node.body[0].lineno if isinstance(self.node, ast.For) else self.node.lineno
        last = self.node.body[-1].end_lineno if is_loop else self.node.end_lineno
        return frame.f_code.co_name == self.function and bool(first <= frame.f_lineno <= last)

    def rounds_in(self, namespace: dict[str, Any], variables: dict[str, Any]) -> int:
        if self.size is None:
            return 0
        try:
            code = compile(ast.fix_missing_locations(ast.Expression(self.size)), "", "eval")
            return rounds_of(eval(code, namespace, variables), isinstance(self.node, ast.While))
        except Exception:
            return 0


def rounds_of(size: Any, is_number: bool = False) -> int:
    """A `while` may have begun its first round."""
    if is_number:
        return int(abs(size)) + 1
    return int(len(size) if hasattr(size, "__len__") else getattr(size, "__length_hint__", int)())


def few(items: Any) -> Any:
    return items[:2] if type(items) is range else list(itertools.islice(items, 2))


def loops_in(tree: ast.AST) -> list[Loop]:
    """Each comes before those inside it."""
    return list(_loops_in(tree, "<module>"))


def _loops_in(node: Any, function: str) -> Iterator[Loop]:
    if isinstance(node, ast.While):
        yield Loop(node, 0, function, _harmless(_rounds_left(node)))
    elif isinstance(node, ast.For):
        yield Loop(node, 0, function, _harmless(_unwrapped(node.iter)))
    for position, generator in enumerate(node.generators if isinstance(node, COMPREHENSIONS) else ()):
        yield Loop(node, position, function, _harmless(_unwrapped(generator.iter)))
    for child in children(node):
        yield from _loops_in(child,
                             getattr(node, "name", "<lambda>") if isinstance(node, FUNCTIONS) else function)


def _unwrapped(items: ast.expr) -> ast.expr:
    if isinstance(items, ast.Call) and items.args:
        if final_name(items.func) in _WRAPPERS:
            return _unwrapped(items.args[0])
        if final_name(items.func) == "trange":
            return ast.Call(ast.Name("range", ast.Load()), items.args, [])
    return items


def _harmless(size: ast.expr | None) -> ast.expr | None:
    calls = [node for node in walk(size) if isinstance(node, ast.Call)] if size else []
    return size if all(final_name(node.func) in _HARMLESS_CALLS for node in calls) else None


def test_of(loop: ast.While) -> ast.expr:
    """Of a `while True`, that of its `if ...: break`."""
    exits = [node.test for node in loop.body
             if isinstance(node, ast.If) and not node.orelse and isinstance(node.body[-1], ast.Break)]
    return exits[0] if isinstance(loop.test, ast.Constant) and len(exits) == 1 else loop.test


def counter_of(loop: ast.While) -> ast.expr | None:
    """What its test compares, if the loop only ever moves that by one, and in one direction."""
    test = test_of(loop)
    sides = [test.left, *test.comparators] if isinstance(test, ast.Compare) else [test]
    for side in sides:
        counted = side.args[0] if isinstance(side, ast.Call) and final_name(side.func) == "len" else side
        steps = {_step(node, ast.unparse(counted)) for node in own_nodes(*loop.body)} - {None}
        if steps in ({1}, {-1}):
            return side
    return None


def _step(node: ast.AST, name: str) -> int | None:
    """By how much the statement changes the variable: 0 if that is not plain."""
    if isinstance(node, ast.Call) and ast.unparse(node.func) == name + ".append":
        return 1
    if isinstance(node, ast.Assign) and name in map(ast.unparse, node.targets):
        return {f"{name} + 1": 1, f"1 + {name}": 1, f"{name} - 1": -1}.get(ast.unparse(node.value), 0)
    if isinstance(node, ast.AugAssign) and ast.unparse(node.target) == name:
        return {ast.Add: 1, ast.Sub: -1}.get(type(node.op), 0) * (getattr(node.value, "value", None) == 1)
    return None


def _rounds_left(loop: ast.While) -> ast.expr | None:
    counter, test = counter_of(loop), test_of(loop)
    if counter is None or not isinstance(test, ast.Compare):
        return counter
    return ast.BinOp(test.left, ast.Sub(), test.comparators[0]) if len(test.ops) == 1 else None
