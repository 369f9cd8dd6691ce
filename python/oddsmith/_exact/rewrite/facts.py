"""What the passes know of the program as a whole. It goes by names, and may err: that only costs time."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection, Hashable, Iterable

from .trees import FUNCTIONS, final_name, own_nodes, walk

DRAWS = frozenset("random uniform rand random_sample randint randrange getrandbits choice choices sample "
                  "shuffle integers permutation binomial binomialvariate decide".split())

_BUILTINS = frozenset(name for name in vars(builtins) if name.isidentifier())
_UNSEEN_CALLS = frozenset("__str__ __repr__ __format__ __getitem__ __getattr__ __len__ __iter__ __missing__ "
                          "__add__ __mul__ __sub__ __eq__ __lt__ __bool__".split())
_RAISED_BY_VALUES = frozenset("ArithmeticError AttributeError BaseException Exception IndexError KeyError "
                              "LookupError NameError TypeError UnboundLocalError ValueError "
                              "ZeroDivisionError".split())
_CHANGERS = frozenset("append pop remove add extend insert clear update sort popleft next".split())


class Lessons:
    """What earlier attempts have found out. A site is a place, or a name, at which values are sealed."""

    def __init__(self, counts_any_fraction: bool = False) -> None:
        # A counter of floats counts so many parts of 1. With a power of 2, its sums are those that floats
        # give.
        # Where only means are wanted, any fraction will do.
        self.counts_any_fraction = counts_any_fraction
        self.parts_of_one = 1 if counts_any_fraction else 1024
        self.forking_lines: set[tuple[str, int]] = set()
        self.opened: set[int] = set()  # the sites whose values were looked at, and are now ordinary
        # Of the lists and dicts that were there before play, by their number: the site, and that of a bag's
        # counters.
        self.logs: dict[int, tuple[int, int | None]] = {}
        self.recorded: set[int] = set()  # the sites of a script's lists, whose items matter
        self.repeated: set[int] = set()  # those of them to which one trial may append several times
        self._sites: dict[Hashable, int] = {}

    def site(self, key: Hashable) -> int:
        return self._sites.setdefault(key, len(self._sites))


class Facts:
    def __init__(self, definitions: Iterable[tuple[str, ast.AST]], lessons: Lessons) -> None:
        """Each definition comes with its file's name."""
        self.lessons = lessons
        self.names: set[str] = set()
        self.defined: set[str] = set()
        self.globals: set[str] = set()  # that some function assigns
        self.appended: set[str] = set()
        self.added_to: set[str] = set()  # attributes
        self.empty_lists: set[str] = set()
        self.compares_identity = self.makes_sets = self.matches_deeply = False
        self.has_default_dicts = False  # the world has a say in this
        self.blind_to_order = {"max", "min", "sorted", "sum"}  # and "set", where no set's order is seen
        tries: list[ast.Try] = []
        self.drawing = set(DRAWS)
        functions: list[tuple[str, str, ast.AST]] = []
        for file, definition in definitions:
            for node in walk(definition):
                self._note(node)
                tries += [node] if isinstance(node, ast.Try) else []
                functions += [(name, file, each) for name, each in _named_functions(node)]
        self.defined.update(name for name, _, _ in functions)
        self.makes_sets |= not self.names.isdisjoint(("set", "frozenset"))
        self._spread_drawing(functions)
        self.drawing_generators = {name for name, _, node in functions if name in self.drawing and any(
            isinstance(each, (ast.Yield, ast.YieldFrom)) for each in walk(node))}
        self.restless = {name for name, _, node in functions if name in self.drawing or _changes_things(node)}
        self.prints_have_effects = not self.restless.isdisjoint(_UNSEEN_CALLS)
        # What a print raises, or shows, may have a say in play.
        self.prints_matter = (
            not self.names.isdisjoint(("redirect_stdout", "redirect_stderr", "suppress"))
            or any(self._may_catch_from_print(node) for node in tries)
            or "stdout" in self.globals
        )
        self.compares_identity |= "id" in self.names
        self.deals = not self.names.isdisjoint(("shuffle", "sample", "choices"))

    def _may_catch_from_print(self, node: ast.Try) -> bool:
        caught = {final_name(each) for handler in node.handlers
                  for each in walk(handler.type or ast.Name("Exception"))}
        called = {final_name(each.func) for each in walk(*node.body) if isinstance(each, ast.Call)}
        return not caught.isdisjoint(_RAISED_BY_VALUES) and not called.isdisjoint({"print", *self.defined})

    def _note(self, node: ast.AST) -> None:
        if isinstance(node, ast.Name):
            self.names.add(node.id)
        elif isinstance(node, ast.Attribute):
            self.names.add(node.attr)
            if node.attr == "stdout" and isinstance(node.ctx, ast.Store):
                self.globals.add("stdout")
            if node.attr in ("append", "extend"):
                self.appended.add(final_name(node.value))
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Attribute):
            self.added_to.add(node.target.attr)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.List) and not node.value.elts:
            self.empty_lists.update(map(final_name, node.targets))
        elif type(node).__name__ == "MatchClass":
            self.matches_deeply |= any(type(each).__name__ in ("MatchSequence", "MatchMapping",
                                                               "MatchSingleton")
                                       for each in walk(node))
        elif isinstance(node, ast.Global):
            self.globals.update(node.names)
        elif isinstance(node, (ast.Set, ast.SetComp)):
            self.makes_sets = True
        elif isinstance(node, ast.Compare) and any(isinstance(op, (ast.Is, ast.IsNot)) for op in node.ops):
            self.compares_identity |= not isinstance(node.comparators[-1], ast.Constant)

    def _spread_drawing(self, functions: Collection[tuple[str, str, ast.AST]]) -> None:
        calls = []
        for name, file, node in functions:
            made = [each for each in walk(node) if isinstance(each, ast.Call)]
            calls.append((name, {final_name(each.func) for each in made}))
            if self.lessons.forking_lines and self.forks_in(file, node):
                self.drawing.add(name)
        while more := {name for name, called in calls
                       if name not in self.drawing and not called.isdisjoint(self.drawing)}:
            self.drawing |= more

    def forks_in(self, file: str, node: ast.AST) -> bool:
        """Whether play has been seen to fork on one of its lines."""
        first, last = getattr(node, "lineno", 0), getattr(node, "end_lineno", None) or -1
        return any(at == file and first <= line <= last for at, line in self.lessons.forking_lines)

    def is_draw(self, name: str) -> bool:
        """Whether it is one of the library's, and so has no stops inside."""
        return name in DRAWS and name not in self.defined


def _named_functions(node: ast.AST) -> list[tuple[str, ast.AST]]:
    """With the names by which they are called. A constructor goes by its class."""
    if isinstance(node, ast.ClassDef):
        return [(node.name, each) for each in node.body if getattr(each, "name", "") == "__init__"]
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return [(final_name(node.targets[0]), node.value)]
    if isinstance(node, FUNCTIONS):
        return [(name, node) for name in getattr(node, "known_as", [getattr(node, "name", "<lambda>")])]
    return []


def _changes_things(function: ast.AST) -> bool:
    for node in own_nodes(*function.body if isinstance(function, ast.FunctionDef) else ()):
        if isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            return True
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            return True
        if isinstance(node, ast.Call) and final_name(node.func) in _CHANGERS:
            changed = getattr(node.func, "value", None)
            if not isinstance(changed, ast.Name):  # which would be a list of its own, as in a __str__
                return True
    return False


class Unit:
    """One definition that is compiled on its own, with all that is nested in it."""

    def __init__(self, facts: Facts, file: str, shadowed: Collection[str]) -> None:
        self.facts = facts
        self.file = file
        self._shadowed = shadowed

    def is_builtin(self, name: str) -> bool:
        return name in _BUILTINS and name not in self._shadowed and name not in self.facts.globals

    def builtin_called(self, node: ast.AST) -> str:
        """The name of the builtin that the node calls, if it does."""
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and self.is_builtin(node.func.id):
            return node.func.id
        return ""

    def may_draw(self, node: ast.AST) -> bool:
        if not isinstance(node, ast.Call):
            return False
        name = final_name(node.func)
        if name.startswith("<") or self.builtin_called(node) not in ("", "next"):
            return False
        return name in self.facts.drawing or hasattr(node.func, "is_outlined") or self.forks_in(node)

    def forks_in(self, node: ast.AST) -> bool:
        return bool(self.facts.lessons.forking_lines) and self.facts.forks_in(self.file, node)

    def site(self, key: Hashable) -> ast.Constant | None:
        """None if its values are no longer sealed."""
        site = self.facts.lessons.site(key)
        return None if site in self.facts.lessons.opened else ast.Constant(site)

    def site_at(self, node: ast.expr, purpose: str) -> ast.Constant | None:
        return self.site((self.file, node.lineno, node.col_offset, purpose))
