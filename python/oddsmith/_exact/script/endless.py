"""Writes the loop of trials as one that goes on for ever, with a stop between its rounds."""

from __future__ import annotations

import ast
from typing import Any

from ..._values import GameError
from ..rewrite.places import Between
from ..rewrite.scopes import bound_by, mentions
from ..rewrite.trees import (COMPREHENSIONS, FUNCTIONS, assign, become, blocks_of, call, children, copied,
                             final_name, helper, is_name, load, locate, member, own_nodes,
                             replace_children, store, walk)
from .loops import Loop, counter_of, test_of

RECORD = "recorded "  # starts the name of a tally that stands for a comprehension, or for an array by trial

_SHOWS = frozenset("append debug flush info print set_description write".split())
_FORMATS = frozenset("format int len round str sum time".split())
_KEEP_THE_MEAN = frozenset("Counter array asarray average fmean list mean tuple".split())


def make_endless(module: ast.Module, loop: Loop, is_named: bool, shared: set[str]) -> list[ast.stmt]:
    """Puts it before the loop's own statement, which remains for a pass with few rounds. Returns one
    trial."""
    path = _path_to(module, loop.node)
    depth = max(at for at, node in enumerate(path) if isinstance(node, ast.stmt))
    statement, inside = path[depth], path[depth + 1:]
    if any(isinstance(node, ast.Lambda) for node in inside):
        raise GameError(f"the loop of trials at line {loop.node.lineno} is inside a lambda; give the CALL of "
                        "one trial")
    starts, closes, trial = (_from_comprehension(loop, statement, inside) if inside else
                             _from_statement(copied(loop.node), shared))
    target = getattr(loop.head, "target", None)
    numbers = [assign(name, helper("trial_number")) for name in bound_by(walk(target))] if target else []
    rounds = ast.While(ast.Constant(True), [*closes, Between(), *numbers, *trial], [])
    made = [*starts, rounds, ast.Expr(helper("left_trials"))]
    if isinstance(loop.node, ast.While):
        become(loop.node, ast.Pass())
    elif not is_named and loop.size is not None:
        made = [ast.If(helper("are_many", copied(loop.size)), made, [])]
    made = _nested([generator for node in inside if isinstance(node, COMPREHENSIONS)
                    for generator in node.generators[:loop.generator if node is loop.node else None]], made)
    for each in made:
        locate(each, loop.node)
    block = next(block for block in blocks_of(path[depth - 1]) if statement in block)
    block[block.index(statement):block.index(statement)] = made
    return trial


def cut_short(loop: Loop) -> None:
    """An earlier pass of the trials, or an earlier loop of others, goes round only twice."""
    if isinstance(loop.node, ast.While):
        loop.node.body.append(ast.copy_location(ast.Break(), loop.node))
    elif not isinstance(loop.node, ast.Pass):
        loop.head.iter = ast.copy_location(helper("few", loop.head.iter), loop.head.iter)


def _path_to(root: ast.AST, wanted: ast.AST) -> list[Any]:
    if root is wanted:
        return [root]
    return next(([root, *path] for child in children(root) if (path := _path_to(child, wanted))), [])


def _nested(generators: list[ast.comprehension], body: list[ast.stmt]) -> list[ast.stmt]:
    for generator in reversed(generators):
        for test in reversed(generator.ifs):
            body = [ast.If(copied(test), body, [])]
        body = [ast.For(copied(generator.target), copied(generator.iter), body, [])]
    return body


def _append(name: str, item: ast.expr) -> ast.stmt:
    return ast.Expr(call(member(load(name), "append"), item))


_Parts = tuple[list[ast.stmt], list[ast.stmt], list[ast.stmt]]  # before the loop, after a trial, and a trial


def _from_statement(node: Any, shared: set[str]) -> _Parts:
    counter = counter_of(node) if isinstance(node, ast.While) else node.target
    number = getattr(counter, "id", "")
    if isinstance(node, ast.While):
        test = test_of(node)
        node.body = [each for each in node.body if getattr(each, "test", None) is not test or not counter]
    starts: list[ast.stmt] = []
    closes: list[ast.stmt] = []
    slots = [each for each in own_nodes(*node.body)
             if isinstance(each, ast.Subscript) and is_name(each.slice, number)]
    for array in {getattr(each.value, "id", "")
                  for each in slots if isinstance(each.ctx, ast.Store)} - {"", *shared}:
        own = [each for each in slots if is_name(each.value, array)]
        if len(own) == sum(is_name(each, array) for each in walk(*node.body)):
            first, slot = f"%first {array}", f"%slot {array}"
            for each in own:  # `results[trial]` is a variable of the trial, which is appended at its end
                become(each, ast.Name(slot, each.ctx))
            starts += [assign(RECORD + array, ast.List([], ast.Load())),
                       assign(first, helper("filling", load(array))), assign(slot, load(first))]
            closes += [_append(RECORD + array, helper("as_stored", load(first), load(slot))),
                       assign(slot, load(first))]

    def without_progress(part: Any) -> Any:
        if isinstance(part, ast.If) and number in mentions(part.test) and _only_reports(part, node):
            return ast.copy_location(ast.Pass(), part)
        if not isinstance(part, FUNCTIONS):
            replace_children(part, without_progress)
        return part

    return starts, closes, list(map(without_progress, node.body))


def _only_reports(node: ast.If, loop: ast.AST) -> bool:
    """As a line of progress does, or a point of a curve of convergence."""
    statements, inside = node.body + node.orelse, walk(node)
    own = bound_by(inside)
    if any(final_name(each) in own for each in walk(loop) if each not in inside):
        return False
    shows = [each.value for each in statements if isinstance(each, ast.Expr)
             and final_name(getattr(each.value, "func", each)) in _SHOWS]
    assignments = [each for each in statements if isinstance(each, ast.Assign) and bound_by(each.targets)]
    return len(shows) + len(assignments) == len(statements) and all(
        each in shows or final_name(each.func) in _FORMATS for each in inside if isinstance(each, ast.Call))


def _from_comprehension(loop: Loop, statement: ast.stmt, inside: list[Any]) -> _Parts:
    node = copied(loop.node)
    consumer = final_name(getattr(inside[-2], "func", node)) if inside[1:] else ""
    is_total = consumer in ("sum", "len") and not isinstance(node, (ast.SetComp, ast.DictComp))
    name = RECORD + (_name_for(loop, statement, inside, is_total) or "result")
    item = node.value if isinstance(node, ast.DictComp) else node.elt
    body = [ast.AugAssign(store(name), ast.Add(), ast.Constant(1) if consumer == "len" else item)
            if is_total else _append(name, item)]
    own, *later = node.generators[loop.generator:]
    body = _nested(later, body)
    for test in reversed(own.ifs):
        body = [ast.If(test, body, [])]
    return [assign(name, ast.Constant(0) if is_total else ast.List([], ast.Load()))], [], body


def _name_for(loop: Loop, statement: ast.stmt, inside: list[Any], is_total: bool) -> str:
    """The variable that it is assigned to, if that holds just the items, their total or their mean."""
    around = inside[:-1 - is_total]
    if is_total and around and isinstance(around[-1], ast.BinOp) and isinstance(around[-1].op, ast.Div):
        rounds = getattr(loop.size, "args", [])
        around = around[:-1] if [*map(ast.dump, rounds)] == [ast.dump(around[-1].right)] else around
    is_plain = not isinstance(loop.node, ast.SetComp) and all(
        not is_total and final_name(getattr(each, "func", each)) in _KEEP_THE_MEAN for each in around)
    return ast.unparse(statement.targets[0]) if is_plain and isinstance(statement, ast.Assign) else ""
