"""Making, copying and walking syntax trees."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar, Union

Node = TypeVar("Node", bound=ast.AST)
Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
MATCH: Any = getattr(ast, "Match", ())

_LEAVES = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)
_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def store(name: str) -> ast.Name:
    return ast.Name(name, ast.Store())


def assign(name: str, value: ast.expr) -> ast.Assign:
    return ast.Assign([store(name)], value)


def call(function: ast.expr, *arguments: ast.expr) -> ast.Call:
    return ast.Call(function, list(arguments), [])


def helper(name: str, *arguments: ast.expr) -> ast.Call:
    return call(load(f"<{name}>"), *arguments)


def member(holder: ast.expr, name: str) -> ast.Attribute:
    return ast.Attribute(holder, name, ast.Load())


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.Compare:
    return ast.Compare(left, [operator], [right])


def negated(test: ast.expr) -> ast.expr:
    return ast.UnaryOp(ast.Not(), test)


def tuple_of(*items: ast.expr) -> ast.Tuple:
    return ast.Tuple(list(items), ast.Load())


def signature(names: Iterable[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(name) for name in names], None, [], [], None, [])


def function(name: str, parameters: Iterable[str], body: list[ast.stmt]) -> ast.FunctionDef:
    made = ast.FunctionDef(name, signature(parameters), body, [])
    vars(made).setdefault("type_params", [])
    return made


def children(node: ast.AST) -> list[ast.AST]:
    found = []
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            found += [item for item in value if isinstance(item, ast.AST) and not isinstance(item, _LEAVES)]
        elif isinstance(value, ast.AST) and not isinstance(value, _LEAVES):
            found.append(value)
    return found


def walk(*roots: ast.AST) -> list[ast.AST]:
    found = list(roots)
    for node in found:
        found += children(node)
    return found


def header_of(node: Definition | ast.ClassDef) -> list[ast.expr]:
    """What a definition works out where it stands."""
    if isinstance(node, ast.ClassDef):
        return [*node.decorator_list, *node.bases, *(keyword.value for keyword in node.keywords)]
    defaults = [value for value in node.args.defaults + node.args.kw_defaults if value]
    return [*getattr(node, "decorator_list", ()), *defaults]


def body_of(node: Definition) -> list[ast.stmt]:
    return [ast.copy_location(ast.Return(node.body), node)] if isinstance(node, ast.Lambda) else node.body


def own_nodes(*roots: ast.AST) -> list[ast.AST]:
    """All but the bodies of the functions and classes among them."""
    found = list(roots)
    for node in found:
        if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
            found += header_of(node)
        else:
            found += children(node)
    return found


def blocks_of(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for field in ("body", "orelse", "finalbody"):
        block = getattr(node, field, None)
        if type(block) is list:
            yield block


def replace_children(node: ast.AST, change: Callable[[Any], Any]) -> None:
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            value[:] = [change(item) if isinstance(item, ast.AST) else item for item in value]
        elif isinstance(value, ast.AST) and not isinstance(value, _LEAVES):
            setattr(node, field, change(value))


def become(node: Any, other: ast.AST) -> None:
    """Replaces a node where it stands, and keeps its position."""
    node.__class__ = type(other)
    vars(node).update(vars(other))


def copied(node: Node) -> Node:
    copy = type(node).__new__(type(node))
    vars(copy).update({key: value[:] if type(value) is list else value for key, value in vars(node).items()})
    replace_children(copy, copied)
    return copy


def locate(root: ast.AST, near: ast.AST) -> None:
    """Gives each new node the position of the one above it, so that errors name the user's own line."""
    waiting = [(root, near)]
    for node, above in waiting:
        if "lineno" in node._attributes:
            if "lineno" not in vars(node):
                vars(node).update({key: getattr(above, key) for key in _POSITION})
            above = node
        waiting += [(child, above) for child in children(node)]


def final_name(node: ast.AST) -> str:
    """`choice`, for `random.choice` too."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def is_private(name: str) -> bool:
    return name.startswith("__") and not name.endswith("__")


def mangle(node: ast.AST, prefix: str) -> None:
    """Spells out a class's private names, since its methods are compiled apart from it."""
    if isinstance(node, ast.ClassDef):
        prefix = "_" + node.name.lstrip("_")
    field = {ast.Name: "id", ast.Attribute: "attr", ast.arg: "arg"}.get(type(node))
    if field and is_private(getattr(node, field)):
        setattr(node, field, prefix + getattr(node, field))
    for child in children(node):
        mangle(child, prefix)
