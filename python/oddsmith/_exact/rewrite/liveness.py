"""Finds the variables that may still be read after each place. The others are no part of its states."""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from .places import Place
from .scopes import bound_by, mentions
from .trees import MATCH, own_nodes

_TRIES = (ast.Try, getattr(ast, "TryStar", ast.Try))


class _Jumps(NamedTuple):
    """What is live where each kind of jump leads."""

    on_break: set[str]
    on_continue: set[str]
    on_leaving: set[str]  # by an exception or a `return`, either of which may come at any point


def maybe_unbound(body: list[ast.stmt], parameters: list[str]) -> set[str]:
    """The names that may be read when they have no value. On the way, it sets `live` on each place."""
    deleted = bound_by(node for node in own_nodes(*body) if isinstance(node, ast.ExceptHandler)
                       or isinstance(getattr(node, "ctx", None), ast.Del))
    return (_before_block(body, set(), _Jumps(set(), set(), set())) - {*parameters}) | deleted


def _before_block(block: list[ast.stmt], live: set[str], jumps: _Jumps) -> set[str]:
    for node in reversed(block):
        live = _before(node, live, jumps) | jumps.on_leaving
    return live


def _before(node: Any, after: set[str], jumps: _Jumps) -> set[str]:
    if isinstance(node, Place):
        node.live = (after - {getattr(node, "target", None)}) | jumps.on_leaving
        return node.live | mentions(node)
    if isinstance(node, (ast.Return, ast.Raise)):
        return mentions(node)
    if isinstance(node, (ast.Break, ast.Continue)):
        return jumps.on_break if isinstance(node, ast.Break) else jumps.on_continue
    if isinstance(node, ast.If):
        return (mentions(node.test) | _before_block(node.body, after, jumps)
                | _before_block(node.orelse, after, jumps))
    if isinstance(node, (ast.While, ast.For)):
        return _before_loop(node, after, jumps)
    if isinstance(node, _TRIES):
        return _before_try(node, after, jumps)
    if isinstance(node, ast.With):  # which may swallow an exception
        held = mentions(*node.items)
        return held | _before_block(node.body, after | held,
                                    jumps._replace(on_leaving=jumps.on_leaving | after | held))
    if isinstance(node, MATCH):
        return mentions(node.subject).union(after, *(
            (_before_block(case.body, after, jumps) | mentions(*filter(None, [case.guard, case.pattern])))
            - bound_by(own_nodes(case.pattern)) for case in node.cases))
    return (after - _assigned(node)) | mentions(node)


def _assigned(node: ast.AST) -> set[str]:
    """For certain, which a `:=` may not be."""
    if isinstance(node, ast.Assign):
        return set().union(*map(_assigned, node.targets))
    if isinstance(node, (ast.Tuple, ast.List)):
        return set().union(*map(_assigned, node.elts))
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        return bound_by(node.names)
    return bound_by([node]) if isinstance(node, (ast.Name, ast.FunctionDef, ast.ClassDef)) else set()


def _before_loop(node: ast.While | ast.For, after: set[str], jumps: _Jumps) -> set[str]:
    is_for = isinstance(node, ast.For)
    each_round = node.target if isinstance(node, ast.For) else node.test
    is_endless = not is_for and getattr(each_round, "value", None) is True
    head = mentions(each_round) | (set() if is_endless else _before_block(node.orelse, after, jumps))
    assigned = _assigned(each_round) if is_for else set()
    while not (more := _before_block(node.body, head,
                                     _Jumps(after, head, jumps.on_leaving)) - assigned) <= head:
        head = head | more
    return head | mentions(node.iter) if isinstance(node, ast.For) else head


def _before_try(node: ast.Try, after: set[str], jumps: _Jumps) -> set[str]:
    if node.finalbody:
        jumps = jumps._replace(on_leaving=jumps.on_leaving | _before_block(node.finalbody, set(), jumps))
    handling = jumps.on_leaving.union(*(
        (_before_block(handler.body, after, jumps) - {handler.name}) | mentions(*filter(None, [handler.type]))
        for handler in node.handlers))
    return _before_block(node.body, _before_block(node.orelse, after, jumps),
                         jumps._replace(on_leaving=handling))
