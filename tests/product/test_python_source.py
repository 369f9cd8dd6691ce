"""A function's definition is found in its source, and read rightly."""
import ast
import importlib
import linecache
import sys
import unittest

from support import import_package

import_package()
definition_of = importlib.import_module("oddsmith._source").definition_of
syntax = importlib.import_module("oddsmith._syntax")


def cell(text):
    """Runs it as a notebook does, and gives its `f`."""
    name, names = f"<cell {hash(text)}>", {}
    linecache.cache[name] = (len(text), None, text.splitlines(True), name)
    exec(compile(text, name, "exec"), names)
    return names["f"]


def function(body):
    return cell("def f(x):\n" + "".join(f"    {line}\n" for line in body.split("\n")))


class Definitions(unittest.TestCase):
    def test_each_kind_of_function_is_found(self):
        for text in ["def f(x, /, y, *more, z=1): return x.it",
                     "same = lambda g: g\n@same\n@same\ndef f(x):\n    return x.it",
                     "def outer():\n    def f(x): return x.it\n    return f\nf = outer()",
                     "class A:\n    def f(x): return x.other\nclass B:\n    def f(x): return x.it\nf = B.f",
                     "f = [lambda x: x.other, lambda x: x.it][1]", "f = (lambda y: lambda x: x.it)(0)"]:
            with self.subTest(text):
                found = definition_of(cell(text).__code__)
                self.assertEqual(ast.unparse(found.body).removeprefix("return "), "x.it")

    def test_lambdas_that_differ_only_in_an_operator_are_not_confused(self):
        found = definition_of(cell("f = [lambda x: x == x, lambda x: x is x][1]").__code__)
        self.assertEqual(found and ast.unparse(found.body), "x is x" if sys.version_info >= (3, 11) else None)

    def test_there_is_none_without_source(self):
        self.assertIsNone(definition_of(eval("lambda: 0").__code__))


class Questions(unittest.TestCase):
    def check(self, question, yes, no):
        self.assertEqual([body for body in yes + no if question(function(body))], yes)

    def test_identity(self):
        self.check(syntax.compares_identity, ["x[0] is x[1]", "map(id, x)", "[y for y in x if y is not x]"],
                   ["x is None", "type(x) is x[0]", "x is int", "x.id", "id = 1\nreturn id"])

    def test_writing_outside(self):
        self.check(syntax.may_write_outside,
                   ["global y", "x.y = 1", "del y[0]", "y = z\ny.pop()", "y = [z]\ny[0].pop()", "shuffle(x)"],
                   ["x += 1", "y = list(x)\ny.pop()", "y = [0] * 3\ny[x] += 1"])

    def test_a_missing_return(self):
        self.check(syntax.may_lack_return,
                   ["if x: return 1", "for y in x: return y", "while True:\n    if x: break",
                    "try: return 1\nexcept OSError: pass", "if x: return\nreturn 1"],
                   ["if x: return None\nelse: raise x", "while True:\n    for y in x: break",
                    "def g(): return\nreturn g", "with x: return 1", "for y in x: pass\nelse: return 1"])
