"""Whether a program may depend on the order of a set. If not, sets that are equal are one state."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterable

from .trees import children, final_name, walk

_BLIND_CALLS = frozenset("bool frozenset isinstance len max min print set sorted".split())
_BLIND_METHODS = frozenset("add clear discard isdisjoint issubset issuperset remove update".split())


def _is_new_set(node: ast.AST) -> bool:
    return isinstance(node, (ast.Set, ast.SetComp)) or (
        isinstance(node, ast.Call) and final_name(node.func) in ("set", "frozenset"))


def may_see_set_order(definitions: Iterable[ast.AST], existing: Collection[str]) -> bool:
    """`existing` has the names of the sets that are there before play. It says no only if it is sure."""
    nodes = walk(*definitions)
    parents = {id(child): node for node in nodes for child in children(node)}
    names, seen = set(existing), set()
    if any(getattr(node, "id", "") in ("set", "frozenset")
           and isinstance(parents[id(node)], (ast.keyword, ast.Call))
           and not _is_new_set(parents[id(node)])
           and final_name(getattr(parents[id(node)], "func", node)) != "isinstance" for node in nodes):
        return True  # as in defaultdict(set)
    while uses := [node for node in nodes if id(node) not in seen and (_is_new_set(node) or (
            final_name(node) in names and isinstance(getattr(node, "ctx", None), ast.Load)))]:
        for node in uses:
            seen.add(id(node))
            around = parents[id(node)]
            while isinstance(around, ast.BinOp):
                node, around = around, parents[id(around)]
            if isinstance(around, (ast.Assign, ast.AugAssign, ast.AnnAssign)):
                names.update(map(final_name, getattr(around, "targets", None) or [getattr(around, "target")]))
            elif not _ignores_order(around, node):
                return True
        if "" in names:
            return True
    return False


def _ignores_order(around: ast.AST, node: ast.AST) -> bool:
    if isinstance(around, ast.Call):
        return final_name(around.func) in _BLIND_CALLS and all(each.arg == "reverse"
                                                               for each in around.keywords)
    if isinstance(around, ast.Attribute):
        return around.attr in _BLIND_METHODS
    return isinstance(around, (ast.Compare, ast.UnaryOp)) or getattr(around, "test", None) is node
