"""Drops what is only printed, so that printing a variable does not put it in the state. Its draws stay."""

from __future__ import annotations

import ast
from typing import Any

from .facts import Unit
from .scopes import CONSUMERS, bound_by, mentions
from .trees import COMPREHENSIONS, blocks_of, children, final_name, helper, walk

_PURE = frozenset("abs bool chr divmod float format int isinstance len ord range repr round str type".split())
_PLAIN_DRAWS = ("getrandbits", "randint", "random", "randrange")
_LAZY = frozenset("enumerate reversed zip".split())
_PURE_METHODS = frozenset("capitalize center count format get items keys ljust lower most_common replace "
                          "rjust strip title upper values".split())
_OPERATIONS = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.Tuple, ast.List, ast.Set, ast.Dict, ast.JoinedStr,
               ast.FormattedValue, ast.Slice, ast.keyword, ast.Constant, ast.Name)


def drop_output(tree: ast.AST, unit: Unit) -> None:
    if unit.facts.names.isdisjoint(("print", "seed")):
        return
    dropper = _Dropper(tree, unit)
    for node in reversed(walk(tree)):
        for block in blocks_of(node):
            kept = [each for statement in block for each in dropper.remains_of(statement)]
            block[:] = kept or [ast.copy_location(ast.Pass(), first) for first in block[:1]]


class _Dropper:
    def __init__(self, tree: ast.AST, unit: Unit) -> None:
        self._tree = tree
        self._unit = unit
        self._facts = unit.facts
        self._keeps_prints = unit.facts.prints_have_effects or unit.facts.prints_matter

    def remains_of(self, node: ast.stmt) -> list[ast.stmt]:
        if isinstance(node, ast.Expr) and self._is_output(node.value):
            effects = self._effects_in(children(node.value)[1:])
        elif self._keeps_prints:
            return [node]
        elif isinstance(node, ast.If) and _is_empty(node):
            effects = self._effects(node.test)
        elif isinstance(node, ast.For) and _is_empty(node) and self._is_unread(node):
            effects = self._drained(node.iter)
        else:
            return [node]
        return [ast.copy_location(ast.Expr(effect), node) for effect in effects]

    def _is_output(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Call):
            return False
        if final_name(node.func) == "seed":
            owner = final_name(getattr(node.func, "value", node.func))
            return owner in ("random", "rd", "rnd", "seed") and "seed" not in self._facts.defined
        files = [keyword.value for keyword in node.keywords if keyword.arg in ("file", None)]
        return (self._unit.builtin_called(node) == "print" and not self._keeps_prints
                and all(final_name(file) in ("stdout", "stderr") for file in files))

    def _is_unread(self, loop: ast.For) -> bool:
        """Whether nothing reads its variables, but in loops that set them anew."""
        targets = walk(loop.target)
        if any(isinstance(part, (ast.Attribute, ast.Subscript)) for part in targets):
            return False
        names = bound_by(targets)
        waiting = [self._tree]
        for node in waiting:
            if isinstance(node, (ast.For, *COMPREHENSIONS)):
                first: Any = node if isinstance(node, ast.For) else node.generators[0]
                if names <= bound_by(walk(first.target)) and (node is loop or loop not in walk(node)):
                    waiting += [first.iter, *getattr(node, "orelse", ())]
                    continue
            if isinstance(node, (ast.Name, ast.AugAssign)) and names & mentions(node):
                return False
            waiting += children(node)
        return names.isdisjoint(self._facts.globals)

    def _effects_in(self, nodes: list[ast.AST]) -> list[ast.expr]:
        return [effect for node in nodes for effect in self._effects(node)]

    def _effects(self, node: ast.AST) -> list[ast.expr]:
        """What must still be worked out, if its value is not needed."""
        if isinstance(node, ast.Starred):
            return self._drained(node.value)
        if isinstance(node, ast.Compare) and any(isinstance(op, (ast.In, ast.NotIn)) for op in node.ops):
            return [node]  # which may use up an iterator
        if isinstance(node, _OPERATIONS) or self._is_plain_lookup(node):
            return self._effects_in(children(node))
        assert isinstance(node, ast.expr)
        if isinstance(node, (ast.IfExp, ast.BoolOp)):
            return [node] if self._effects_in(children(node)) else []
        if isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp)):
            return self._drained(node)
        return self._effects_of_call(node) if isinstance(node, ast.Call) else [node]

    def _is_plain_lookup(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Attribute):
            return node.attr not in self._facts.defined
        return isinstance(node, ast.Subscript) and not self._facts.has_default_dicts

    def _effects_of_call(self, node: ast.Call) -> list[ast.expr]:
        builtin, method = self._unit.builtin_called(node), getattr(node.func, "attr", "")
        is_unseen_draw = final_name(node.func) in _PLAIN_DRAWS and self._facts.is_draw(final_name(node.func))
        if is_unseen_draw or builtin in _PURE or (method in _PURE_METHODS
                                                  and method not in self._facts.defined):
            return self._effects_in(children(node))
        drains = builtin in CONSUMERS - {"all", "any", "next"} or method == "join"
        has_key = any(keyword.arg == "key" for keyword in node.keywords)
        if drains and len(node.args) == 1 and not has_key and method not in self._facts.defined:
            return [*self._effects(node.func), *self._drained(node.args[0]),
                    *self._effects_in(list(node.keywords))]
        return self._effects_in(children(node)) if builtin in ("max", "min") and not has_key else [node]

    def _drained(self, node: ast.expr) -> list[ast.expr]:
        """The same, for something that is gone through to its end. That uses up an iterator."""
        if isinstance(node, COMPREHENSIONS):
            first = node.generators[0]
            inner = [*children(node)[:-len(node.generators)], *first.ifs]
            if len(node.generators) == 1 and not self._effects_in(inner):
                return self._drained(first.iter)
        elif isinstance(node, ast.Call):
            builtin = self._unit.builtin_called(node)
            if builtin == "map" and len(node.args) == 2 and final_name(node.args[0]) in ("str", "repr"):
                return self._drained(node.args[1])
            if builtin in _LAZY and len(node.args) == 1:
                return self._drained(node.args[0]) + self._effects_in(list(node.keywords))
            if (effects := self._effects(node)) != [node] and final_name(node.func) != "get":
                return effects
        elif not isinstance(node, (ast.Name, ast.Attribute, ast.Subscript, ast.IfExp, ast.BoolOp)):
            return self._effects(node)
        return [ast.copy_location(helper("drain", node), node)]


def _is_empty(node: ast.If | ast.For) -> bool:
    return all(isinstance(each, ast.Pass) for each in node.body + node.orelse)
