"""Gives each call that may draw a statement of its own, with a stop before it.

Whatever Python would work out before the call goes into a temporary first. Loops that hold a stop become
`while True`. Nothing stops in a handler or a `finally`, or in an expression that is not listed here: its
draws are then followed by running it again.
"""

from __future__ import annotations

import ast
import itertools
from typing import Any

from .facts import Unit
from .outlining import outlined
from .places import Halt, Invoke, Pause, Spin, Stop
from .scopes import Scope, mentions
from .trees import (COMPREHENSIONS, MATCH, assign, call, compare, copied, final_name, helper, load, member,
                    negated, own_nodes, store)

_IN_ORDER = (ast.BinOp, ast.UnaryOp, ast.Tuple, ast.List, ast.Set, ast.Subscript, ast.Attribute, ast.Slice,
             ast.JoinedStr, ast.FormattedValue, ast.Starred, ast.Call, ast.Dict, ast.Compare)


def flattened(scope: Scope, unit: Unit, is_generator: bool) -> list[ast.stmt]:
    return _Flattener(scope, unit, is_generator).block(scope.body)


def _operands(node: ast.AST) -> list[tuple[Any, Any]]:
    """Where each is kept, in the order in which Python works them out."""
    if isinstance(node, ast.Dict):
        parts: list[Any] = [node.keys, node.values]
        return [(part, at) for at in range(len(node.keys)) for part in parts if part[at]]
    found: list[tuple[Any, Any]] = []
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.expr):
            found.append((vars(node), field))
        elif isinstance(value, list):
            found += [(vars(item), "value") if isinstance(item, ast.keyword) else (value, at)
                      for at, item in enumerate(value) if isinstance(item, (ast.expr, ast.keyword))]
    return found


def _can_be_split(node: ast.expr) -> bool:
    """A chain of comparisons may skip its later operands, and `**` copies its own at once."""
    spreads = [each.arg
               for each in node.keywords] if isinstance(node, ast.Call) else getattr(node, "keys", [])
    return isinstance(node, _IN_ORDER) and None not in spreads


class _Flattener:
    def __init__(self, scope: Scope, unit: Unit, is_generator: bool) -> None:
        self._unit = unit
        self._is_generator = is_generator
        self._steady = scope.steady()
        self._unread = scope.locals - mentions(*scope.body)
        self._temporaries = (f"%{number}" for number in itertools.count())
        self._out: list[ast.stmt] = []
        self._near: ast.AST = scope.body[0]
        self._is_guarded = False  # by a `try` or a `with`

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        outer, self._out = self._out, []
        for node in statements:
            self._statement(node)
        made, self._out = self._out, outer
        return made

    def _add(self, *statements: ast.stmt) -> None:
        self._out += [each if hasattr(each, "lineno") else ast.copy_location(each, self._near)
                      for each in statements]

    def _stops_in(self, *roots: ast.AST) -> bool:
        return any(self._unit.may_draw(node) or isinstance(node, (ast.Yield, ast.YieldFrom))
                   for node in own_nodes(*roots))

    def _has_places(self, node: ast.stmt) -> bool:
        return (self._stops_in(node) or self._unit.forks_in(node)
                or any(isinstance(each, (ast.While, ast.ClassDef, Halt)) for each in own_nodes(node)))

    # ---- Statements

    def _statement(self, node: Any) -> None:
        self._near = node if hasattr(node, "lineno") else self._near
        if not self._has_places(node):
            return self._add(node)
        if self._unit.forks_in(getattr(node, "test", None) or getattr(node, "iter", None) or node):
            self._add(Stop())
        kind = "match" if isinstance(node, MATCH) else type(node).__name__.lower()
        getattr(self, "_" + kind, self._add)(node)

    def _expr(self, node: ast.Expr) -> None:
        if isinstance(node.value, ast.YieldFrom):
            item = next(self._temporaries)
            return self._for(ast.For(store(item), node.value.value, [ast.Expr(ast.Yield(load(item)))], []))
        self._add(ast.Expr(self._value(node.value)))

    def _return(self, node: ast.Return) -> None:
        value = node.value and self._value(node.value, is_returned=True)
        last = self._out[-1] if self._out else None
        is_last_act = not self._is_guarded and not self._is_generator
        if is_last_act and isinstance(last, Invoke) and getattr(value, "id", None) == last.target:
            self._out.pop()
            value = ast.Call(load("<tail>"), last.value.args, last.value.keywords)
        self._add(ast.Return(value))

    def _assert(self, node: ast.Assert) -> None:
        node.test = self._value(node.test)
        self._add(node)

    def _assign(self, node: ast.Assign) -> None:
        node.value = self._value(node.value)
        target = node.targets[0]
        if len(node.targets) == 1 and isinstance(target,
                                                 (ast.Subscript, ast.Attribute)) and self._stops_in(target):
            node.value = self._kept(node.value)
            self._split(target)
        self._add(node)

    def _augassign(self, node: ast.AugAssign) -> None:
        target = node.target
        self._split(target)
        if not self._stops_in(node.value) or getattr(target, "id", None) in self._steady:
            node.value = self._value(node.value)
            return self._add(node)
        for holder, key in _operands(target):
            holder[key] = self._kept(holder[key])
        read = copied(target)
        read.ctx = ast.Load()
        old = self._temporary(read)
        node.target, node.value = store(old), self._value(node.value)
        self._add(node, ast.Assign([target], load(old)))

    def _classdef(self, node: ast.ClassDef) -> None:
        self._add(node, Halt())  # or else each branch of the next draw would make a class of its own

    def _if(self, node: ast.If) -> None:
        test = self._value(node.test)
        self._add(ast.copy_location(ast.If(test, self.block(node.body), self.block(node.orelse)), node))

    def _while(self, node: ast.While) -> None:
        self._loop(node, [Spin()], negated(node.test), [])

    def _for(self, node: ast.For) -> None:
        source = final_name(getattr(node.iter, "func", node.iter))
        steps = source in self._unit.facts.drawing_generators or self._unit.forks_in(node.iter)
        if not steps and not any(map(self._has_places, node.body + node.orelse)):
            node.iter = self._value(node.iter)
            return self._add(node)
        is_unread = getattr(node.target, "id", None) in self._unread
        items = self._temporary(helper("countdown" if is_unread else "iterate", self._value(node.iter)))
        item = next(self._temporaries)
        taken = helper("call", load("<next>"), load(items), load("<end>"))
        head: list[Any] = [Stop(), Invoke(taken, item)] if steps else [assign(item, call(*taken.args))]
        self._loop(node, head, compare(load(item), ast.Is(), load("<end>")),
                   [ast.Assign([node.target], load(item))])

    def _loop(self, node: ast.While | ast.For, head: list[Any], is_over: ast.expr,
              start: list[ast.stmt]) -> None:
        """Its `else` follows it, and runs if it was not left by one of the user's `break`s."""
        near = self._near
        leave: list[ast.stmt] = [ast.Break()]
        if node.orelse:
            ran_out = self._temporary(ast.Constant(False))
            leave.insert(0, assign(ran_out, ast.Constant(True)))
        body = head + self.block([ast.copy_location(ast.If(is_over, leave, []), near), *start, *node.body])
        self._add(ast.copy_location(ast.While(ast.Constant(True), body, []), near))
        if node.orelse:
            self._add(ast.If(load(ran_out), self.block(node.orelse), []))

    def _guarded(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        outer, self._is_guarded = self._is_guarded, True
        made = self.block(statements)
        self._is_guarded = outer
        return made

    def _try(self, node: ast.Try) -> None:
        node.body = self._guarded(node.body)
        self._add(node)

    def _with(self, node: ast.With) -> None:
        first, *others = node.items
        entered = self._temporary(helper("entered", self._value(first.context_expr)))
        body: list[Any] = [ast.copy_location(ast.With(others, node.body), node)] if others else node.body
        if first.optional_vars:
            body = [ast.Assign([first.optional_vars], member(load(entered), "value")), *body]
        self._add(ast.copy_location(ast.With([ast.withitem(load(entered))], self._guarded(body)), node))

    def _match(self, node: Any) -> None:
        node.subject = self._value(node.subject)
        chosen = self._temporary(ast.Constant(None))
        cases: list[ast.stmt] = []
        for number, case in enumerate(node.cases):
            cases.append(ast.If(compare(load(chosen), ast.Eq(), ast.Constant(number)), case.body, []))
            case.body = [assign(chosen, ast.Constant(number))]
        self._add(node, *self.block(cases))

    # ---- Expressions

    def _temporary(self, value: ast.expr) -> str:
        name = next(self._temporaries)
        self._add(assign(name, value))
        return name

    def _kept(self, node: ast.expr) -> ast.expr:
        """Works it out now, unless it will have the same value later."""
        name = node.id if isinstance(node, ast.Name) else " "
        if isinstance(node,
                      ast.Constant) or name in self._steady or name[0] in "<%" or self._unit.is_builtin(name):
            return node
        if isinstance(node, ast.Starred):
            return ast.Starred(self._kept(ast.List([node], ast.Load())), ast.Load())
        return node if hasattr(node, "is_outlined") else load(self._temporary(node))

    def _split(self, node: ast.expr) -> None:
        operands = _operands(node)[:2 if isinstance(node, ast.Compare) else None]
        last = max((at for at, (holder, key) in enumerate(operands) if self._stops_in(holder[key])),
                   default=-1)
        for at, (holder, key) in enumerate(operands[:last + 1]):
            value = self._value(holder[key])
            holder[key] = self._kept(value) if at < last else value

    def _value(self, node: ast.expr, is_returned: bool = False) -> ast.expr:
        """Adds the statements that must come first, and returns what is left of the expression."""
        if not self._stops_in(node):
            return node
        if not hasattr(node, "lineno"):
            ast.copy_location(node, self._near)
        if (made := outlined(node, self._unit, is_returned)) is not None:
            node = made
        if isinstance(node, (ast.IfExp, ast.BoolOp)):
            return self._branching(node)
        if isinstance(node, ast.NamedExpr):
            self._add(assign(node.target.id, self._value(node.value)))
            return load(node.target.id)
        if isinstance(node, ast.Yield):
            self._add(Pause(self._value(node.value or ast.Constant(None)), name := next(self._temporaries)))
            return load(name)
        if isinstance(node, COMPREHENSIONS):
            node.generators[0].iter = self._value(node.generators[0].iter)
        elif _can_be_split(node):
            self._split(node)
        return self._invoked(node) if isinstance(node, ast.Call) and self._unit.may_draw(node) else node

    def _invoked(self, node: ast.Call) -> ast.expr:
        name = next(self._temporaries)
        made = ast.copy_location(ast.Call(load("<call>"), [node.func, *node.args], node.keywords), node)
        is_draw = self._unit.facts.is_draw(final_name(node.func))
        self._add(Stop(), assign(name, node) if is_draw else Invoke(made, name))
        return load(name)

    def _branching(self, node: ast.IfExp | ast.BoolOp) -> ast.expr:
        name = next(self._temporaries)
        if isinstance(node, ast.IfExp):
            self._statement(ast.If(node.test, [assign(name, node.body)], [assign(name, node.orelse)]))
            return load(name)
        first, *others = node.values
        rest = ast.BoolOp(node.op, others) if len(others) > 1 else others[0]
        self._statement(assign(name, first))
        self._statement(ast.If(load(name) if isinstance(node.op, ast.And) else negated(load(name)),
                               [assign(name, rest)], []))
        return load(name)
