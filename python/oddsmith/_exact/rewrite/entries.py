"""Spells the usual ways of counting in a dict as one: `counts[key] = counts.get(key, 0) + amount`."""

from __future__ import annotations

import ast

from .trees import call, copied, helper, member, walk


def _same(one: ast.AST, other: ast.AST) -> bool:
    return ast.unparse(one) == ast.unparse(other)


def _added_to(node: ast.stmt, entry: ast.expr) -> ast.expr | None:
    if isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add) and _same(node.target, entry):
        return node.value
    value = _assigned_to(node, entry)
    is_sum = isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add) and _same(value.left, entry)
    return getattr(value, "right") if is_sum else None


def _assigned_to(node: ast.stmt, entry: ast.expr) -> ast.expr | None:
    is_it = isinstance(node, ast.Assign) and len(node.targets) == 1 and _same(node.targets[0], entry)
    return getattr(node, "value") if is_it else None


def as_get(node: ast.If) -> ast.If | None:
    """For `if key in counts: counts[key] += 1 else: counts[key] = 1`, and `if key not in counts: counts[key]
    = 0`.

    It takes the old way if `counts` turns out to be no dict.
    """
    test = node.test
    if (
        not isinstance(test, ast.Compare)
        or len(test.ops) > 1
        or hasattr(node, "is_old_way")
        or not isinstance(test.ops[0], (ast.In, ast.NotIn))
    ):
        return None
    key, counts = test.left, test.comparators[0]
    if isinstance(counts, ast.Call) and getattr(counts.func, "attr", "") == "keys":
        counts = getattr(counts.func, "value")
    entry = ast.Subscript(counts, key, ast.Store())
    known, new = (node.body, node.orelse) if isinstance(test.ops[0], ast.In) else (node.orelse, node.body)
    first = _assigned_to(new[0], entry) if len(new) == 1 and len(known) <= 1 else None
    amount = _added_to(known[0], entry) if known else ast.Constant(0)
    if not (first and amount and _same(first, amount)) or any(isinstance(each, ast.Call)
                                                              for each in walk(entry)):
        return None
    so_far = call(member(copied(counts), "get"), copied(key), ast.Constant(0))
    added = ast.copy_location(ast.Assign([copied(entry)], ast.BinOp(so_far, ast.Add(), copied(amount))), node)
    vars(node)["is_old_way"] = True
    is_number = isinstance(amount, ast.Constant) and type(amount.value) is int
    return ast.If(helper("is_counts", copied(counts)), [added], [node]) if is_number else None
