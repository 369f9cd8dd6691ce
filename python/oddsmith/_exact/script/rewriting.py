"""Makes a function of a script, in which the loop of trials goes on for ever and stops between them."""

from __future__ import annotations

import ast
import builtins
from fractions import Fraction
from typing import Any, NamedTuple

from ..rewrite.scopes import Scope, bound_by, declared, mentions
from ..rewrite.trees import (FUNCTIONS, become, copied, final_name, function, helper, locate, own_nodes, walk)
from .amounts import most_added
from .endless import cut_short, make_endless
from .loops import counter_of, loops_in

_SEE_THEIR_FRAME = frozenset("dir eval exec globals locals vars".split())


class Rewritten(NamedTuple):
    definition: ast.FunctionDef
    globals: set[str]
    assigned_in_play: set[str]  # those of them that a trial may set
    counter: str  # of a `while`, which is no tally
    in_loop: set[str]  # the names that the loop mentions
    most_added: dict[str, Fraction]


def as_function(module: ast.Module, position: int, earlier: set[int], is_named: bool) -> Rewritten:
    """The loops go by their positions. One that `is_named` is that of the trials however few its rounds
    are."""
    module = copied(module)
    loops = loops_in(module)
    loop = loops[position]
    nodes = own_nodes(*module.body)
    shared = mentions(*(node for node in nodes if isinstance(node, (*FUNCTIONS, ast.ClassDef))))
    shared |= declared(walk(module), ast.Global)
    assigned = bound_by(own_nodes(loop.node)) | declared(walk(module), ast.Global)
    counter = counter_of(loop.node) if isinstance(loop.node, ast.While) else None
    of_functions = shared
    if loop.function != "<module>":
        owner = Scope(
            [node for node in walk(module) if isinstance(node, FUNCTIONS) and loop.node in walk(node)][-1])
        of_functions = (mentions(loop.node) - owner.locals) | owner.lasting(lambda name: False) | {
            *owner.parameters}
    body = make_endless(module, loop, is_named, of_functions)
    for each in {position, *earlier}:
        cut_short(loops[each])
    names = _globals_of(module, shared | set(vars(builtins)))
    statements = [node for node in module.body if getattr(node, "module", "") != "__future__"]
    definition = function("<module>", [], [ast.Global(sorted(names) or ["__name__"]), *statements])
    vars(definition).update(lineno=1, col_offset=0, end_lineno=module.body[-1].end_lineno, end_col_offset=0,
                            is_script=True)
    locate(definition, definition)
    return Rewritten(definition, names, assigned, ast.unparse(counter) if counter else "",
                     set(map(final_name, walk(*body))), most_added(module, body, of_functions))


def _globals_of(module: ast.Module, shared: set[str]) -> set[str]:
    """The rest of its variables become local, so that the dead ones are no part of a state."""
    nodes: list[Any] = own_nodes(*module.body)
    bound = {name for name in bound_by(nodes) if name.isidentifier()}
    is_open = not _SEE_THEIR_FRAME.isdisjoint(map(final_name, walk(module)))
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            become(node, ast.Expr(helper("import_all", ast.Constant(node.module))))
            is_open = True
        elif isinstance(node, ast.Global):
            become(node, ast.Pass())
    return bound if is_open else bound & shared
