"""Keeps a list of dice sorted where nothing can tell their order: ten dice are then 3,003 states."""

from __future__ import annotations

import ast
from typing import Any

from .facts import Unit
from .places import Between
from .scopes import bound_by, mentions
from .trees import (FUNCTIONS, blocks_of, body_of, children, final_name, helper, is_name, load, member,
                    own_nodes, walk)

_ARRAY_DRAWS = ("randint", "integers", "choice", "binomial")
_ARRAY_TOTALS = frozenset("all any bincount count_nonzero max mean min prod sort sum unique".split())


def mark_unordered(tree: ast.AST, unit: Unit) -> None:
    """A comprehension gets `is_unordered`, an `append` becomes `<insert>`, and NumPy draws a multiset."""
    for function in [node for node in walk(tree) if isinstance(node, FUNCTIONS)]:
        nodes = own_nodes(*body_of(function))
        lists = [node for node in nodes if isinstance(node, (ast.List, ast.ListComp))]
        arrays = [node for node in nodes if isinstance(node, ast.Call) and _draws_array(node)]
        if not lists and not arrays:
            continue
        uses = _Uses(function, unit)
        for draw in [draw for draw in arrays if uses.ignore_order_of_array(draw)]:
            draw.func = member(helper("unordered", draw.func), final_name(draw.func))
        for made in [made for made in lists if uses.ignore_order_of_list(made)]:
            vars(made)["is_unordered"] = True
            for append in uses.appends_to(made):
                vars(append).update(vars(helper("insert", load(append.func.value.id), *append.args)))


def _draws_array(node: ast.Call) -> bool:
    name = final_name(node.func)
    return name in _ARRAY_DRAWS and (len(node.args) > 1 + (name != "choice") or bool(node.keywords))


def _is_quiet(*nodes: ast.AST) -> bool:
    """Whether it has no effects, and keeps to whole numbers."""
    return not any(isinstance(part, (ast.Call, ast.NamedExpr, ast.Subscript, ast.Attribute))
                   or isinstance(getattr(part, "op", None), ast.Div) for part in walk(*nodes))


def _is_whole(node: ast.expr, names: set[str]) -> bool:
    is_item = isinstance(node, ast.Name) and node.id in names
    return is_item or isinstance(node, ast.Compare) or type(getattr(node, "value", None)) is int


def _is_call_on(node: Any, name: str, method: str) -> bool:
    return (isinstance(node, ast.Call) and getattr(node.func, "attr", "") == method
            and is_name(getattr(node.func, "value", node), name)
            and all(keyword.arg == "reverse" for keyword in node.keywords))


class _Uses:
    """Of the values in one function. Only lists of whole numbers, or of strings, are ever sorted."""

    def __init__(self, function: ast.AST, unit: Unit) -> None:
        self._unit = unit
        self._nodes = walk(function)
        self._parents: dict[int, Any] = {id(child): node for node in self._nodes for child in children(node)}
        self._assumed: set[int] = set()

    def _variable_of(self, value: ast.AST) -> str:
        """The name that it is assigned to, if that is this function's alone."""
        made = self._parents.get(id(value))
        is_assigned = isinstance(made, ast.Assign) and len(made.targets) == 1 and made.value is value
        name: str = getattr(made.targets[0], "id", "") if is_assigned and made else ""
        is_shared = any(name in getattr(node, "names", ()) or (
            isinstance(node, ast.AugAssign) and is_name(node.target, name)) for node in self._nodes)
        return "" if is_shared else name

    def _reads_of(self, name: str) -> list[ast.AST]:
        return [node for node in self._nodes
                if isinstance(node, ast.Name) and node.id == name and not isinstance(node.ctx, ast.Store)]

    def _around_sort(self, value: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
        """The nodes from its assignment up to a `sort()` in the same block, and those from there on."""
        made, name = self._parents[id(value)], self._variable_of(value)
        block = next(block for block in blocks_of(self._parents[id(made)]) if made in block)
        block = block[block.index(made):]
        sorts = [at
                 for at, node in enumerate(block) if _is_call_on(getattr(node, "value", None), name, "sort")]
        end = sorts[0] if sorts else len(block)
        return own_nodes(*block[:end]), own_nodes(*block[end:])

    def appends_to(self, value: ast.AST) -> list[Any]:
        """None for a list that is a log or a script's tally, which costs nothing as it is."""
        if not (name := self._variable_of(value)):
            return []
        before, after = self._around_sort(value)
        appends = [node for node in before if _is_call_on(node, name, "append")]
        others = [node for node in self._reads_of(name)
                  if self._unit.builtin_called(self._parents[id(node)]) != "len"]
        is_log = len(others) == len(appends) or any(isinstance(node, Between) for node in before)
        return [] if is_log else appends

    def ignore_order_of_list(self, value: ast.AST) -> bool:
        around = self._parents.get(id(value))
        if isinstance(value, (ast.List, ast.ListComp)) and (name := self._variable_of(value)):
            if id(value) in self._assumed:
                return True
            self._assumed.add(id(value))
            in_order = self._around_sort(value)[1]
            holds = all(use in in_order or self.ignore_order_of_list(use) for use in self._reads_of(name))
            self._assumed.remove(id(value))
            return holds
        if isinstance(around, ast.Compare):
            return value is around.comparators[-1] and isinstance(around.ops[-1], (ast.In, ast.NotIn))
        if isinstance(around, ast.Attribute):
            return around.attr in ("append", "count", "remove")
        if isinstance(around, ast.comprehension) and value is around.iter:
            whole = self._parents[id(around)]
            return (isinstance(whole, (ast.ListComp, ast.GeneratorExp)) and whole.generators == [around]
                    and _is_quiet(whole.elt, *around.ifs) and _is_whole(whole.elt, bound_by([around.target]))
                    and self.ignore_order_of_list(whole))
        if isinstance(around, ast.For) and value is around.iter:
            return self._only_adds_up(around)
        return (isinstance(around, ast.Call) and around.args == [value]
                and self._unit.builtin_called(around) in self._unit.facts.blind_to_order | {"len", "any",
                                                                                            "all"}
                and all(keyword.arg == "reverse" for keyword in around.keywords))

    def _only_adds_up(self, loop: ast.For) -> bool:
        inside, items = own_nodes(*loop.body), bound_by([loop.target])
        sums = [node for node in inside if isinstance(node, ast.stmt) and not isinstance(node, ast.If)]
        if not all(isinstance(node, ast.AugAssign) and isinstance(node.op, (ast.Add, ast.Sub))
                   and type(getattr(node.value, "value", None)) is int for node in sums):
            return False
        tests = [node.test for node in inside if isinstance(node, ast.If)]
        return (bool(items) and _is_quiet(*loop.body) and mentions(*tests).isdisjoint(bound_by(inside))
                and all(use in inside for name in items for use in self._reads_of(name)))

    def ignore_order_of_array(self, value: ast.AST) -> bool:
        around = self._parents.get(id(value))
        if isinstance(value, ast.Call) and (name := self._variable_of(value)):
            return all(map(self.ignore_order_of_array, self._reads_of(name)))
        if isinstance(around, (ast.Compare, ast.BinOp)):
            others = [each for each in children(around) if each is not value]
            return all(isinstance(each, ast.Constant)
                       for each in others) and self.ignore_order_of_array(around)
        if isinstance(around, ast.Attribute):
            return around.attr in _ARRAY_TOTALS - {"sort"}
        if not isinstance(around, ast.Call) or around.args != [value] or around.keywords:
            return False
        is_numpys = final_name(getattr(around.func, "value", around)) in ("np", "numpy")
        return (self._unit.builtin_called(around) in self._unit.facts.blind_to_order | {"len"}
                or (is_numpys and final_name(around.func) in _ARRAY_TOTALS))
