"""Writes a flattened function as one that takes a frame, runs to its next place, and returns a frame.

A frame is a tuple: the number of a place, the cells of the closures, and the live variables. A function that
has ended returns (0, its value). Places are numbered in the order of the source. While `%at` holds one, the
function is on its way back there: it skips statements, and takes the branches that lead to it.

    if not %at: total = 0                         total = 0
    while True:                                   while True:
        if %at: %at = 0                               Stop
        elif <due>(): return 7, %cells, total
        total += random.randint(1, 6)                 total += random.randint(1, 6)
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection

from .liveness import maybe_unbound
from .places import Between, Halt, Invoke, Pause, Place, Spin
from .trees import assign, call, compare, copied, helper, load, member, negated, own_nodes, store, tuple_of

_MOST_SPINS = 2000


def emitted(body: list[ast.stmt], parameters: list[str], variables: Collection[str],
            new_place: Callable[[ast.AST, list[str]], int]) -> tuple[int, list[ast.stmt]]:
    """The number of its first place, and its statements. `variables` are those that frames keep."""
    body = [*body, ast.Return(None)]
    nodes = own_nodes(*body)
    unbound = maybe_unbound(body, parameters)
    for node in nodes:
        if isinstance(node, ast.Return):
            node.value = tuple_of(ast.Constant(0), node.value or ast.Constant(None))
    emitter = _Emitter(variables, unbound, new_place)
    first = new_place(body[0], parameters)
    statements = emitter.block(body)
    entry: list[ast.stmt] = [_unpacking(parameters), assign("%at", ast.Constant(0))]
    for number, unpacking in reversed(emitter.entries):
        entry = [ast.If(compare(load("%at"), ast.Eq(), ast.Constant(number)), unpacking, entry)]
    start = [assign("%at", ast.Subscript(load("%frame"), ast.Constant(0), ast.Load())),
             assign("%spins", ast.Constant(0))]
    return first, [*start, *entry, assign("%frame", ast.Constant(None)), *statements]


def _unpacking(names: list[str]) -> ast.stmt:
    return ast.Assign([ast.Tuple(list(map(store, ["%at", "%cells", *names])), ast.Store())], load("%frame"))


def _has_places(node: ast.stmt) -> bool:
    return any(isinstance(each, Place) for each in own_nodes(node))


def _is_leaving() -> ast.expr:
    return compare(load("%at"), ast.Lt(), ast.Constant(0))


class _Emitter:
    def __init__(self, variables: Collection[str], unbound: set[str],
                 new_place: Callable[[ast.AST, list[str]], int]) -> None:
        self._variables = variables
        self._unbound = unbound
        self._new_place = new_place
        self.entries: list[tuple[int, list[ast.stmt]]] = []

    def _is_not_past(self) -> ast.expr:
        """Whether `%at` is 0, or one of the places so far."""
        return compare(load("%at"), ast.LtE(), ast.Constant(self.entries[-1][0] if self.entries else 0))

    def block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        made: list[ast.stmt] = []
        plain: list[ast.stmt] = []
        holders = [node for node in statements if _has_places(node)]
        for node in statements:
            if node not in holders:
                plain.append(node)
                continue
            if plain:
                made.append(ast.If(negated(load("%at")), plain, []))
            plain = []
            held = ast.copy_location(self._statement(node), node)
            made.append(held if node is holders[-1] else ast.If(self._is_not_past(), [held], []))
        return made + plain

    def _statement(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, Place):
            return self._place(node)
        assert isinstance(node, (ast.If, ast.While, ast.Try, ast.With))
        node.body = self.block(node.body)
        if isinstance(node, ast.If):
            node.test = ast.IfExp(load("%at"), self._is_not_past(), node.test)
            node.orelse = self.block(node.orelse)
        elif isinstance(node, ast.Try) and node.finalbody:
            node.finalbody = [ast.If(negated(_is_leaving()), node.finalbody, [])]
        elif isinstance(node, ast.With):
            stay_open = ast.Expr(call(member(node.items[0].context_expr, "stay_open")))
            node.body = [ast.Try(node.body, [], [], [ast.If(_is_leaving(), [stay_open], [])])]
        return node

    def _place(self, node: Place) -> ast.stmt:
        names = sorted(name for name in node.live if name in self._variables or name[0] == "%")
        number = self._new_place(node, names)
        unsure = [name for name in names if name in self._unbound]
        self.entries.append((number, [_unpacking(names), *map(_unbinding, unsure)]))
        frame: ast.expr = tuple_of(ast.Constant(number), load("%cells"), *map(load, names))
        leave: list[ast.stmt] = [*map(_marking_unbound, unsure), assign("%at", ast.Constant(-1))]
        back: list[ast.stmt] = [assign("%at", ast.Constant(0))]
        if isinstance(node, Between):
            back += [*map(_marking_unbound, unsure), ast.Expr(helper("begin_trial", copied(frame))),
                     *map(_unbinding, unsure)]
        if isinstance(node, (Invoke, Pause)):
            back.append(assign(node.target, helper("received")))
        if isinstance(node, Pause):
            frame = tuple_of(ast.Constant(0), helper("yielded", load(node.target), frame))
            leave.insert(0, assign(node.target, node.value))
        leave.append(ast.Return(frame))
        if isinstance(node, Invoke):
            is_pending = compare(load(node.target), ast.Is(), load("<pending>"))
            leave = [assign(node.target, node.value), ast.If(is_pending, leave, [])]
        elif isinstance(node, Spin):
            spins = ast.NamedExpr(store("%spins"), ast.BinOp(load("%spins"), ast.Add(), ast.Constant(1)))
            leave = [ast.If(compare(spins, ast.Gt(), ast.Constant(_MOST_SPINS)), leave, [])]
        elif not isinstance(node, (Halt, Pause)):
            leave = [ast.If(helper("due"), leave, [])]
        return ast.If(load("%at"), back, leave)


def _marking_unbound(name: str) -> ast.stmt:
    mark = ast.ExceptHandler(load("<NameError>"), None, [assign(name, load("<unbound>"))])
    return ast.Try([ast.Expr(load(name))], [mark], [], [])


def _unbinding(name: str) -> ast.stmt:
    return ast.If(compare(load(name), ast.Is(), load("<unbound>")), [ast.Delete([ast.Name(name, ast.Del())])],
                  [])
