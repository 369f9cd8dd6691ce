"""Which names a function binds, and which it takes from the scopes around it."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable

from .trees import (COMPREHENSIONS, FUNCTIONS, Definition, body_of, children, header_of, own_nodes, walk)

# Each has finished with a generator or a key function when it returns.
CONSUMERS = frozenset("all any dict frozenset list max min next set sorted sum tuple".split())


def parameters(node: Definition) -> list[str]:
    arguments = node.args
    listed = [*arguments.posonlyargs, *arguments.args, arguments.vararg, *arguments.kwonlyargs,
              arguments.kwarg]
    return [argument.arg for argument in listed if argument]


def bound_by(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that these nodes bind, without their children or a comprehension's own variables."""
    names: set[str] = set()
    of_comprehensions: set[int] = set()
    for node in nodes:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load) and id(node) not in of_comprehensions:
                names.add(node.id)
        elif isinstance(node, ast.comprehension):
            of_comprehensions.update(map(id, walk(node.target)))
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(name := getattr(node, "name", None) or getattr(node, "rest", None), str):
            names.add(name)  # the name of a `type` statement is a node of its own
    return names


def declared(nodes: Iterable[ast.AST], kind: type[ast.Global] | type[ast.Nonlocal]) -> set[str]:
    return {name for node in nodes if isinstance(node, kind) for name in getattr(node, "names")}


def mentions(*nodes: ast.AST) -> set[str]:
    """The variables of the scope in which these stand that they may read."""
    names: set[str] = set()
    waiting = list(nodes)
    for node in waiting:
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Store):
                names.add(node.id)
        elif isinstance(node, FUNCTIONS):
            names |= Scope(node).outer_names()
            waiting += header_of(node)
        elif isinstance(node, COMPREHENSIONS):
            targets = bound_by(walk(*(generator.target for generator in node.generators)))
            names |= (mentions(*children(node)) | bound_by(own_nodes(node))) - targets
            waiting.append(node.generators[0].iter)
        else:
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                names.add(node.target.id)
            waiting += children(node)
    return names


class Scope:
    def __init__(self, node: Definition) -> None:
        self.body = body_of(node)
        self.nodes = own_nodes(*self.body)
        self.parameters = parameters(node)
        self.globals = declared(self.nodes, ast.Global)
        self.nonlocals = declared(self.nodes, ast.Nonlocal)
        self.locals = (bound_by(self.nodes) | {*self.parameters}) - self.globals - self.nonlocals

    def outer_names(self) -> set[str]:
        return (mentions(*self.body) | self.nonlocals) - self.locals - self.globals

    def steady(self) -> set[str]:
        """The variables that no call can assign, and no part of an expression."""
        nodes = walk(*self.body)
        walrus = {node.target.id for node in nodes if isinstance(node, ast.NamedExpr)}
        return self.locals - declared(nodes, ast.Nonlocal) - walrus

    def lasting(self, is_builtin: Callable[[str], bool]) -> set[str]:
        """The variables of closures that may outlive the statement that makes them."""
        names: set[str] = set()
        brief: set[int] = set()
        waiting: list[ast.AST] = list(self.body)
        for node in waiting:
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                if node.func.id in CONSUMERS and is_builtin(node.func.id):
                    brief.update(id(each) for each in node.args[:1] if isinstance(each, ast.GeneratorExp))
                    brief.update(id(each.value) for each in node.keywords
                                 if each.arg == "key" and node.func.id != "dict")
            is_brief = id(node) in brief or hasattr(node, "is_outlined")
            if isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.GeneratorExp)) and not is_brief:
                names |= mentions(node)
            else:
                waiting += children(node)
        return names & self.locals
