"""Compiles a user's function anew. One that may draw becomes a routine, which the machine runs frame by
frame.

The function itself then only binds its arguments, and hands the machine its first frame.
"""

from __future__ import annotations

import __future__
import ast
import warnings
from collections.abc import Collection
from types import CellType, CodeType, FunctionType
from typing import Any, NamedTuple

from .counting import seal
from .emit import emitted
from .facts import Facts, Unit
from .flatten import flattened
from .liveness import maybe_unbound
from .looking import watch_looks
from .ordering import mark_unordered
from .output import drop_output
from .places import Between
from .scopes import Scope, bound_by, parameters
from .trees import (FUNCTIONS, Definition, become, body_of, copied, final_name, function, helper, is_private,
                    load, locate, mangle, member, own_nodes, replace_children, signature, tuple_of, walk)

_SEE_THEIR_FRAME = frozenset("dir eval exec locals vars".split())


class Routine:
    def __init__(self, name: str, namespace: dict[str, Any]) -> None:
        self.name = name
        self.namespace = namespace
        self.function: Any = None  # unless it has cells, which differ from frame to frame
        self.cell_names: tuple[str, ...] = ()
        self.shares_cells = False  # with its function, having none of its own
        self._sources: list[int | None] = []

    def finish(self, code: CodeType, free: list[str]) -> None:
        self.code = code
        self.cell_names = code.co_freevars
        self._sources = [free.index(name) if name in free else None for name in code.co_freevars]
        self.shares_cells = list(code.co_freevars) == free
        if not code.co_freevars:
            self.function = FunctionType(code, self.namespace)

    def cells(self, closure: tuple[CellType, ...]) -> tuple[CellType, ...]:
        """For a new frame."""
        return tuple([CellType() if source is None else closure[source] for source in self._sources])


class Point(NamedTuple):
    """What a frame's number stands for."""

    routine: Routine
    line: int
    variables: list[str]
    is_between: bool = False  # two trials of a script


class Compiler:
    def __init__(self, facts: Facts, points: list[Any], file: str, namespace: dict[str, Any],
                 flags: int) -> None:
        """It adds to `points`."""
        self._facts = facts
        self._points = points
        self._file = file
        self._namespace = namespace
        self._flags = flags & __future__.annotations.compiler_flag

    def rewritten(self, definition: Definition, free: Collection[str], names: Collection[str]) -> CodeType:
        """`free` and `names` are those of its present code."""
        tree = copied(definition)
        vars(tree)["type_params"] = []  # its code has those that it reads as free variables
        nodes = walk(tree)
        if private := [name for name in map(final_name, nodes) if is_private(name)]:
            spelt = [name[:-len(private[0])] for name in names if name.endswith(private[0])]
            mangle(tree, spelt[0] if spelt else "")
        shadowed = bound_by(nodes) | {node.arg for node in nodes if isinstance(node, ast.arg)}
        shadowed.update(node.id
                        for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store)
        self._unit = Unit(self._facts, self._file, shadowed.union(free, self._namespace))
        for node in nodes:
            if isinstance(node, FUNCTIONS):
                _simplify(node)
        for change in (drop_output, mark_unordered, seal):
            change(tree, self._unit)
        made = self._definition(tree, set(free), sorted(free))
        if isinstance(made, ast.Lambda):
            made = ast.copy_location(function("<lambda>", [], body_of(made)), made)
        made.args, made.decorator_list, made.returns = _bare(tree.args), [], None
        made.body.append(ast.If(ast.Constant(False), [ast.Expr(tuple_of(*map(load, free)))], []))
        return self._compiled(made, free)

    def _definition(self, node: Any, enclosing: set[str], free: list[str] | None = None) -> Any:
        scope = Scope(node)
        if free is None:
            free = sorted(scope.outer_names() & enclosing)
        is_generator = any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in scope.nodes)
        if not self._is_routine(node, scope, is_generator):
            visible = (enclosing | scope.locals) - scope.globals
            node.body = self._nested(node.body, visible)
            return node
        first = self._routine(node, scope, enclosing, free, is_generator)
        closure = member(ast.Lambda(signature([]), tuple_of(*map(load, free))), "__closure__")
        entry = helper("suspend" if is_generator else "enter", ast.Constant(first),
                       closure if free else ast.Constant(()), *map(load, scope.parameters))
        if isinstance(node, ast.Lambda) or hasattr(node, "is_outlined"):
            return ast.copy_location(ast.Lambda(node.args, entry), node)
        node.body = [ast.Return(entry)]
        return node

    def _nested(self, node: Any, visible: set[str]) -> Any:
        """Rewrites the definitions in a node, or in a list of them."""
        if isinstance(node, list):
            return [self._nested(each, visible) for each in node]
        if isinstance(node, FUNCTIONS):
            return self._definition(node, visible)
        if isinstance(node, ast.ClassDef):
            visible = visible | {"__class__"}
        for generator in getattr(node, "generators", ()):
            visible = visible | bound_by(walk(generator.target))
        replace_children(node, lambda child: self._nested(child, visible))
        return node

    def _is_routine(self, node: Any, scope: Scope, is_generator: bool) -> bool:
        if hasattr(node, "is_outlined") or hasattr(node, "is_script") or any(isinstance(each, Between)
                                                                             for each in scope.nodes):
            return True
        if isinstance(node, ast.AsyncFunctionDef) or getattr(node, "type_params", None) or any(
                self._unit.builtin_called(each) in _SEE_THEIR_FRAME for each in scope.nodes):
            return False
        if is_generator:
            return _yields_plainly(scope)
        return any(map(self._unit.may_draw, scope.nodes)) or (self._unit.forks_in(node) and not any(
            each.arg.startswith("%") for each in node.args.args))

    def _routine(self, node: Any, scope: Scope, enclosing: set[str], free: list[str],
                 is_generator: bool) -> int:
        """Returns the number of its first place."""
        scope.body = flattened(scope, self._unit, is_generator)
        lasting = scope.lasting(self._unit.is_builtin)
        temporaries = {name for name in bound_by(own_nodes(*scope.body)) if name[0] == "%"}
        sure = scope.locals - lasting - maybe_unbound(scope.body, scope.parameters)
        for each in own_nodes(*scope.body):
            if isinstance(each, ast.Call) and each.args and hasattr(each.args[0], "is_outlined"):
                self._pass_variables(each, getattr(node, "name", "<lambda>"), sure, enclosing | scope.locals)
        body = self._nested(scope.body, (enclosing | scope.locals | temporaries) - scope.globals)
        for each in own_nodes(*body):
            if isinstance(each, (ast.Global, ast.Nonlocal)):
                become(each, ast.Pass())
        routine = Routine(getattr(node, "name", "<lambda>"), self._namespace)

        def new_place(near: ast.AST, variables: list[str]) -> int:
            self._points.append(
                Point(routine, getattr(near, "lineno", node.lineno), variables, isinstance(near, Between)))
            return len(self._points) - 1

        first, body = emitted(body, scope.parameters, scope.locals - lasting, new_place)
        for kind, names in ((ast.Global, scope.globals), (ast.Nonlocal, scope.nonlocals | lasting)):
            body[:0] = [kind(sorted(names))] if names else []
        made = ast.copy_location(function(routine.name, ["%frame"], body), node)
        routine.finish(self._compiled(made, {*free, *lasting}), free)
        return first

    def _pass_variables(self, call: Any, name: str, sure: set[str], visible: set[str]) -> None:
        """An outlined expression that needs no closure gets its variables as arguments, which is much
        quicker."""
        outlined = call.args[0]
        outlined.name = name
        scope = Scope(outlined)
        needed = sorted(scope.outer_names() & visible)
        if final_name(call.func) == "<call>" and sure.issuperset(needed):
            outlined.args = signature([*scope.parameters, *needed])
            first = self._routine(outlined, Scope(outlined), set(), [], False)
            parts = [ast.Constant(first), ast.Constant(()), *call.args[1:], *map(load, needed)]
            has_cells = not self._points[first].routine.function
            call.func = load("<wait_for>")
            call.args = [member(helper("suspend", *parts), "frame") if has_cells else tuple_of(*parts)]

    def _compiled(self, definition: Any, free: Collection[str]) -> CodeType:
        name, definition.name = definition.name, "%function"
        if self._facts.deals:
            watch_looks(definition)
        module = ast.Module([function("%scope", free, [definition])], [])
        locate(module, definition)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they were given when it was first compiled
            code = compile(module, self._file, "exec", self._flags, dont_inherit=True)
        for inner in ("%scope", "%function"):
            code = next(each for each in code.co_consts if getattr(each, "co_name", "") == inner)
        renamed: CodeType = code.replace(co_name=name)
        return renamed


def _bare(arguments: ast.arguments) -> ast.arguments:
    """The defaults belong to the function, and not to its code."""
    arguments.defaults, arguments.kw_defaults = [], [None] * len(arguments.kwonlyargs)
    return arguments


def _simplify(definition: Definition) -> None:
    """Spells out what would not survive the move to a routine: super(), and a variable's annotation."""
    first = parameters(definition)[:1]
    for node in own_nodes(*body_of(definition)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "super" and first and not node.args:
            node.args = [load("__class__"), load(first[0])]
        elif isinstance(node, ast.AnnAssign):
            become(node, ast.Assign([node.target], node.value) if node.value else ast.Pass())


def _yields_plainly(scope: Scope) -> bool:
    """Whether each `yield` is a statement or an assignment, and none has cleaning up to do when it is
    closed."""
    yields = [node for node in scope.nodes if isinstance(node, (ast.Yield, ast.YieldFrom))]
    plain = [node.value for node in scope.nodes if isinstance(node, ast.Expr)
             or (isinstance(node, ast.Assign) and isinstance(node.value, ast.Yield))]
    guarded = own_nodes(*(node for node in scope.nodes if type(node).__name__ in ("Try", "TryStar", "With")))
    return all(node in plain and node not in guarded for node in yields)
