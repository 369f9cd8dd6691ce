"""Makes a function of an expression that draws several times.

A comprehension becomes a loop there, which can stop between its draws. And the machine solves such a function
once for the same variables, so that `max(d20, d20)` is one draw of 20 results.
"""

from __future__ import annotations

import ast
import sys

from .facts import Unit
from .trees import (COMPREHENSIONS, assign, call, children, final_name, function, helper, load,
                    member, negated, own_nodes)

_ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.Compare)
_COLLECTORS = frozenset("frozenset list max min set sorted sum tuple".split())


def outlined(node: ast.expr, unit: Unit, is_returned: bool) -> ast.expr | None:
    """A call that gives the same value, or None if the expression is better left where it is."""
    if any(isinstance(part, (ast.NamedExpr, ast.Yield, ast.YieldFrom)) for part in own_nodes(node)):
        return None
    if isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp)):
        return _collected(node, hasattr(node, "is_unordered")) if _draws_inside(node, unit) else None
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[0],
                                                               (ast.GeneratorExp, ast.ListComp)):
        return _consumed(node, node.args[0], unit, is_returned) if _draws_inside(node.args[0], unit) else None
    draws = _dice_in(node, unit)
    if draws > 1 or (draws == 1 and isinstance(node, ast.Compare)):
        vars(node)["is_outlined_already"] = True
        return _called([ast.Return(node)], node)
    return None


def _dice_in(node: ast.AST, unit: Unit) -> int:
    """The draws of whole numbers that it only does arithmetic on."""
    if hasattr(node, "is_outlined_already"):
        return 0
    if isinstance(node, ast.Call) and unit.may_draw(node):
        name = final_name(node.func)
        return unit.facts.is_draw(name) and name in ("randint", "randrange", "integers")
    if isinstance(node, _ARITHMETIC) or unit.builtin_called(node) in ("max", "min", "abs"):
        return sum(_dice_in(child, unit) for child in children(node))
    return 0


def _draws_inside(node: ast.expr, unit: Unit) -> bool:
    assert isinstance(node, COMPREHENSIONS)
    outside = set(map(id, own_nodes(node.generators[0].iter)))
    return any(unit.may_draw(part) for part in own_nodes(node) if id(part) not in outside)


def _called(body: list[ast.stmt], node: ast.expr, *items: ast.expr) -> ast.expr:
    """The definition stands where an expression should, until `routines` replaces it."""
    definition = ast.copy_location(function("<expression>", ["%items"][:len(items)], body), node)
    vars(definition)["is_outlined"] = True
    return ast.copy_location(call(definition, *items), node)  # type: ignore[arg-type]


def _looped(node: ast.expr, first: ast.expr, each: list[ast.stmt], last: ast.expr) -> ast.expr:
    """Sets `%all` to `first`, does `each` for each item of the comprehension, and returns `last`."""
    assert isinstance(node, COMPREHENSIONS)
    each = [ast.copy_location(statement, node) for statement in each]
    for generator in reversed(node.generators):
        for test in reversed(generator.ifs):
            each = [ast.copy_location(ast.If(test, each, []), test)]
        items = load("%items") if generator is node.generators[0] else generator.iter
        each = [ast.copy_location(ast.For(generator.target, items, each, []), generator.iter)]
    return _called([assign("%all", first), *each, ast.Return(last)], node, node.generators[0].iter)


def _collected(node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp,
               is_unordered: bool) -> ast.expr:
    whole = load("%all")
    first: ast.expr = ast.List([], ast.Load())
    if isinstance(node, ast.DictComp):
        first, add = ast.Dict([], []), helper("put", whole, node.key, node.value)
    elif isinstance(node, ast.SetComp):
        first, add = ast.Set([ast.Starred(first, ast.Load())]), call(member(whole, "add"), node.elt)
    else:
        add = helper("insert" if is_unordered else "append", whole, node.elt)
    return _looped(node, first, [ast.Expr(add)], load("%all"))


def _consumed(node: ast.Call, items: ast.GeneratorExp | ast.ListComp, unit: Unit,
              is_returned: bool) -> ast.expr | None:
    consumer = unit.builtin_called(node)
    is_alone = len(node.args) == 1 and not node.keywords
    if is_alone and consumer in ("any", "all") and isinstance(items, ast.GeneratorExp):
        test = items.elt if consumer == "any" else negated(items.elt)
        return _looped(items, ast.Constant(None),
                       [ast.If(test, [ast.Return(ast.Constant(consumer == "any"))], [])],
                       ast.Constant(consumer == "all"))
    if is_alone and consumer == "sum" and (whole_terms := unit.site_at(node, "sum")):
        term = items.elt
        if sys.version_info >= (3, 12):  # whose sum() rounds floats more carefully than + does
            term = helper("term", whole_terms, term)
        if is_returned and (site := unit.site_at(node, "total")):
            term = helper("tally", site, term)
        return _looped(items, ast.Constant(0), [assign("%all", ast.BinOp(load("%all"), ast.Add(), term))],
                       load("%all"))
    if is_alone and consumer in ("max", "min"):
        best = ast.List([call(node.func, load("%all"))], ast.Load())
        each = [ast.Expr(helper("append", load("%all"), items.elt)), assign("%all", best)]
        return _looped(items, ast.List([], ast.Load()), each, call(load(consumer), load("%all")))
    is_counter = final_name(node.func) == "Counter" and "Counter" not in unit.facts.defined
    if consumer in _COLLECTORS or is_counter or isinstance(getattr(node.func, "value", None), ast.Constant):
        is_blind = consumer in unit.facts.blind_to_order and all(keyword.arg == "reverse"
                                                                 for keyword in node.keywords)
        return ast.copy_location(ast.Call(node.func, [_collected(items, is_blind), *node.args[1:]],
                                          node.keywords),
                                 node)
    return None
