"""A face-down card passes most questions on to its face. This pass sees to those that Python never asks
it."""

from __future__ import annotations

import ast
from typing import Any

from .scopes import mentions
from .trees import final_name, helper, load, negated, replace_children, signature, walk


def watch_looks(node: Any) -> Any:
    replace_children(node, watch_looks)
    if isinstance(node, ast.Call):
        name = final_name(node.func)
        if name in ("<call>", "<tail>"):
            node.args[0] = helper("looking", node.args[0])
        elif not name.startswith("<"):
            node.func = helper("looking", node.func)
    elif isinstance(node, ast.Compare):
        return _asked(node) or _comparison(node)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        node.right = helper("faces", node.right)
    elif isinstance(node, ast.AugAssign):
        node.value = helper("face", node.value)
    return node


def _asked(node: ast.Compare) -> ast.expr | None:
    """`card.rank == "A"` has two answers, where `card.rank` alone has thirteen."""
    part, other = node.left, node.comparators[0]
    is_part = isinstance(part,
                         ast.Attribute) or (isinstance(part, ast.Subscript) and not mentions(part.slice))
    if not is_part or len(node.ops) > 1 or any(isinstance(each, (ast.Call, ast.NamedExpr))
                                               for each in walk(other)):
        return None
    assert isinstance(part, (ast.Attribute, ast.Subscript))
    card, part.value, node.comparators = part.value, load("%card"), [load("%other")]
    test = ast.Lambda(signature(["%card", "%other"]), _comparison(node))
    return helper("asks", card, ast.Constant(getattr(part, "attr", None)), test, other)


def _comparison(node: ast.Compare) -> ast.expr:
    if any(isinstance(op, (ast.Is, ast.IsNot)) for op in node.ops):
        if len(node.ops) == 1 and getattr(node.comparators[0], "value", ...) is None:
            node.left = helper("face_if_none", node.left)
        elif not final_name(node.comparators[0]).startswith("<"):
            node.left = helper("face", node.left)
            node.comparators = [helper("face", each) for each in node.comparators]
    elif len(node.ops) == 1 and isinstance(node.ops[0], (ast.In, ast.NotIn)):
        found = helper("is_in", node.left, node.comparators[0])
        return found if isinstance(node.ops[0], ast.In) else negated(found)
    return node
