"""Seals what may be a counter, a log or a text that nobody reads: see ../sealed.py and ../tallies.py."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterator
from typing import Any

from .entries import as_get
from .facts import Unit
from .places import Between
from .scopes import Scope
from .trees import (FUNCTIONS, MATCH, call, children, copied, final_name, helper, load, locate, member,
                    replace_children, signature, tuple_of, walk)

_CLOCKS = ("now", "today", "utcnow")


def seal(tree: ast.AST, unit: Unit) -> None:
    _Sealer(unit).visit(tree)


def _looked_at(node: ast.AST) -> Iterator[ast.AST]:
    """The values that this node is sure to look at. To seal them would only cost another attempt."""
    waiting: list[ast.AST] = []
    if isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
        waiting = [node.left, *node.comparators]
    elif isinstance(node, (ast.If, ast.While, ast.IfExp)):
        waiting = [node.test]
    elif isinstance(node, ast.Subscript):
        waiting = [node.slice, node.value]
    elif isinstance(node, (ast.For, ast.comprehension)):
        waiting = [node.iter]
    elif isinstance(node, ast.Call) and final_name(node.func) in ("range", "max", "min", "choice"):
        waiting = [each for each in node.args if isinstance(each, ast.Name)]
    elif isinstance(node, ast.Attribute) and node.attr in ("pop", "remove", "count", "index", "sort"):
        waiting = [node.value]
    for value in waiting:
        yield value
        if isinstance(value, ast.BinOp):
            waiting += [value.left, value.right]
        elif isinstance(value, ast.BoolOp):
            waiting += value.values
        elif isinstance(value, ast.UnaryOp):
            waiting.append(value.operand)


def _depth_of(node: ast.AST) -> int:
    """How far the patterns of a `match` look into its subject."""
    inner = [child for child in children(node) if type(child).__name__.lower().startswith("match")
             and not isinstance(child, ast.stmt)]
    return max(map(_depth_of, inner), default=0) + (type(node).__name__ in ("MatchSequence", "MatchMapping"))


class _Sealer:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._locals: set[str] = set()
        self._owner: Hashable = None
        self._added_to: set[Hashable] = {("." + name,) for name in unit.facts.added_to}

    def visit(self, node: Any) -> Any:
        if isinstance(node, FUNCTIONS):
            return self._function(node)
        if isinstance(node, ast.If) and (counting := as_get(node)):
            locate(counting, node)
            node = counting
        change = getattr(self, "_" + type(node).__name__.lower(), None)
        replace_children(node, self.visit)
        if isinstance(node, MATCH):
            node.subject = helper("faces", node.subject, ast.Constant(_depth_of(node)))
        changed = change(node) if change else None
        return node if changed is None else ast.copy_location(changed, node)

    def _function(self, node: Any) -> Any:
        outer = self._locals, self._owner
        scope = Scope(node)
        self._locals, self._owner = scope.locals, (self._unit.file, node.lineno)
        lessons = self._unit.facts.lessons
        has_trials = any(isinstance(each, Between) for each in scope.nodes)  # and then lines that never run
        for each in scope.nodes:
            keys = [] if has_trials else map(self._key, _looked_at(each))
            lessons.opened.update(lessons.site(key) for key in keys if self._owner in key)
            if isinstance(each, ast.AugAssign) and isinstance(each.op, (ast.Add, ast.Sub)):
                self._added_to.add(self._key(each.target))
        replace_children(node, self.visit)
        self._locals, self._owner = outer
        return node

    def _key(self, node: ast.AST) -> tuple[Hashable, ...]:
        """What a counter is known by. All that go by one name are sealed, or none."""
        if isinstance(node, ast.Name):
            return (node.id, self._owner) if node.id in self._locals else (node.id,)
        if isinstance(node, ast.Attribute):
            return ("." + node.attr,)
        if isinstance(node, ast.Subscript):
            index = node.slice.value if isinstance(node.slice, ast.Constant) else ...
            return (*self._key(node.value), "[]", index)
        return ()

    def _tallied(self, target: ast.expr, amount: ast.expr, how: str = "tally") -> ast.expr:
        site = self._unit.site(self._key(target))
        return ast.copy_location(helper(how, site, amount), amount) if site else amount

    def _among_entries(self, target: ast.expr, starts_at_zero: bool) -> None:
        site = self._unit.site(self._key(target))
        if site and isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            if starts_at_zero or not isinstance(target.slice, ast.Constant):
                bag = self._unit.site((*self._key(target), "bag")) or ast.Constant(None)
                target.value = helper("entries", site, bag, target.value, ast.Constant(starts_at_zero))

    def _augassign(self, node: ast.AugAssign) -> ast.stmt | None:
        site = self._unit.site(self._key(node.target))
        if site and isinstance(node.op, ast.Add) and getattr(node.target, "id",
                                                             "") in self._unit.facts.empty_lists:
            log = ast.Expr(helper("log", site, load(final_name(node.target))))
            return ast.If(ast.Constant(True), [log, node], [])
        if isinstance(node.op, (ast.Add, ast.Sub)):
            node.value = self._tallied(node.target, node.value)
            self._among_entries(node.target, False)
        return None

    def _started(self, target: ast.expr, value: ast.expr) -> ast.expr:
        """A counter is sealed from its first value on, or else that 0 and a count would be different
        states."""
        if isinstance(target, ast.Tuple) and isinstance(value,
                                                        ast.Tuple) and len(target.elts) == len(value.elts):
            value.elts = list(map(self._started, target.elts, value.elts))
        is_number = isinstance(value, ast.Constant) and type(value.value) in (int, float)
        return self._tallied(target, value,
                             "restart") if is_number and self._key(target) in self._added_to else value

    def _assign(self, node: ast.Assign) -> None:
        value, target = node.value, node.targets[-1]
        if isinstance(value, ast.Constant) and not any(isinstance(each, (ast.Tuple, ast.List))
                                                       for each in node.targets):
            if node.targets[1:]:
                node.targets, node.value = [ast.Tuple(node.targets, ast.Store())], tuple_of(
                    *(copied(value) for _ in node.targets))
        node.value = self._started(node.targets[0], node.value) if len(node.targets) == 1 else value
        first = value
        while isinstance(first, ast.BinOp) and isinstance(first.op, (ast.Add, ast.Sub)):
            first = first.left
        if not isinstance(value, ast.BinOp) or first is value or not self._key(target):
            return
        is_get = (isinstance(first, ast.Call) and isinstance(first.func, ast.Attribute)
                  and first.func.attr == "get" and isinstance(target, ast.Subscript)
                  and self._key(first.func.value) == self._key(target.value))
        if is_get or self._key(first) == self._key(target):
            value.right = self._tallied(target, value.right)
            self._among_entries(target, is_get)

    def _call(self, node: ast.Call) -> ast.expr | None:
        builtin, callee = self._unit.builtin_called(node), node.func
        if builtin == "type" and len(node.args) == 1:
            node.args[0] = helper("seen", node.args[0])
        elif builtin == "id":
            node.func = load("<id>")
        elif builtin == "len" and node.args and final_name(node.args[0]) in self._unit.facts.appended:
            node.func = load("<length>")
        elif builtin in ("str", "repr") and not node.keywords:
            return self._spelt(node, callee, node.args)
        elif isinstance(callee, ast.Attribute):
            if callee.attr in ("append", "extend") and (site := self._unit.site(self._key(callee.value))):
                callee.value = helper("log", site, callee.value)
            elif callee.attr == "format" and isinstance(callee.value, ast.Constant) and not node.keywords:
                return self._spelt(node, callee, node.args)
            elif callee.attr in _CLOCKS:
                node.func = helper("clock", callee)
        return None

    def _binop(self, node: ast.BinOp) -> ast.expr | None:
        is_format = isinstance(node.op, ast.Mod) and isinstance(getattr(node.left, "value", None), str)
        return self._spelt(node, member(node.left, "__mod__"), [node.right]) if is_format else None

    def _formattedvalue(self, node: ast.FormattedValue) -> None:
        if isinstance(node.format_spec, ast.Call):  # it was taken for an f-string of its own
            node.format_spec = ast.JoinedStr([ast.FormattedValue(node.format_spec, -1, None)])

    def _joinedstr(self, node: ast.JoinedStr) -> ast.expr | None:
        fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        later = walk(*fields[1:], *(field.format_spec for field in fields if field.format_spec))
        may_change_the_first = any(isinstance(part, ast.Call) and not self._unit.builtin_called(part)
                                   and final_name(part.func) != "<length>" for part in later)
        if not fields or may_change_the_first or not self._unit.site_at(node, "text"):
            return None
        values = [field.value for field in fields]
        for number, field in enumerate(fields):
            field.value = load(f"%field{number}")
        names = signature(f"%field{number}" for number in range(len(fields)))
        return self._spelt(node, ast.copy_location(ast.Lambda(names, node), node), values)

    def _spelt(self, node: ast.expr, spell: ast.expr, values: list[ast.expr]) -> ast.expr | None:
        site = self._unit.site_at(node, "text")
        return call(load("<spell>"), site, spell, *values) if site else None

    def _excepthandler(self, node: ast.ExceptHandler) -> None:
        node.body.insert(0, ast.Expr(helper("caught")))
