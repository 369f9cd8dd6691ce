"""Floats on their way in, and Bounds on their way out."""
import importlib.util
import math
import operator
import pickle
import random
import tempfile
import unittest
from fractions import Fraction as F
from pathlib import Path

from support import ask, import_package

oddsmith = import_package()
outcome, solve, step, Bounds = oddsmith.outcome, oddsmith.solve, oddsmith.step, oddsmith.Bounds


def read(number):
    return solve(0, lambda _: outcome("end", number)).value()


class Floats(unittest.TestCase):
    def test_a_float_is_what_was_typed_or_else_the_simplest_fraction_near_it(self):
        for written, meant in [(0.1, F(1, 10)), (0.333, F(333, 1000)), (1 / 3, F(1, 3)), (-2 / 7, F(-2, 7)),
                               (0.1 + 0.2, F(3, 10)), (0.333333333333, F("0.333333333333")),
                               (0.3333333333333, F("0.3333333333333")), (0.333333333333333, F(1, 3)),
                               (1 / 999983, F(1, 999983)), (1 / 1000003, F(repr(1 / 1000003))),
                               (299 / 3, F(299, 3)), (301 / 3, F("100.33333333333333")),
                               (1e-40, F(1, 10**40)),
                               (math.pi, F("3.141592653589793")), (0.1 * 3 * 10, 3), (1e22, 10**22)]:
            self.assertEqual(read(written), meant, written)

    def test_a_quotient_of_small_numbers_comes_back(self):
        draws = random.Random(1)
        for _ in range(300):
            bottom = draws.randint(1, 10**draws.randint(1, 5))
            top = draws.randint(-2 * bottom, 2 * bottom)
            self.assertEqual(read(top / bottom), F(top, bottom))

    def test_the_rule_holds_wherever_a_number_is_taken(self):
        thirds = [1 / 3, 2 / 3]
        ends = [outcome("True"), outcome("False")]
        for function in (step(lambda _, rng: outcome(str(rng.chance(1 / 3)))),
                         step(lambda _, rng: rng.choices(ends, thirds)[0]),
                         step(lambda _, rng: rng.choices(ends, cum_weights=[1 / 3, 1.0])[0]),
                         lambda _: oddsmith.chance(zip(thirds, ends)),
                         lambda _: oddsmith.weighted(zip([1 / 3, 2 / 3], ends))):
            self.assertEqual(solve(0, function).outcomes["True"], F(1, 3))
            with tempfile.TemporaryDirectory() as folder:
                oddsmith.write_game(0, function, Path(folder, "game"))
                self.assertEqual(ask(f"graph {folder}/game")["outcomes"]["True"]["exact"], "1/3")
        self.assertEqual(oddsmith.matrix([[1 / 3, 0], [0, 2 / 3]]).value(), F(2, 9))
        self.assertEqual(oddsmith.rps(against={"rock": 1 / 3, "paper": 2 / 3}).json(),
                         oddsmith.rps(against={"rock": "1/3", "paper": "2/3"}).json())
        game = {"format": "oddsmith-game/1", "start": "a", "states": {"a": {"outcome": "x", "payoff": 1 / 7}}}
        self.assertEqual(oddsmith.graph(game).value(), F(1, 7))

    def test_what_is_no_number_is_refused_by_its_place(self):
        with self.assertRaisesRegex(oddsmith.GameError, "row 2, column 1: nan is not a number"):
            oddsmith.matrix([[1, 2], [math.nan, 4]])
        with self.assertRaisesRegex(oddsmith.GameError, "payoff must be a number"):
            read(math.inf)


@unittest.skipUnless(importlib.util.find_spec("pandas"), "needs pandas")
class Arrays(unittest.TestCase):
    def test_a_float32_is_read_by_its_own_digits(self):
        import numpy
        import pandas

        tenths = numpy.array([[0.1, 0], [0, 0.1]], dtype="float32")
        self.assertEqual(read(tenths[0, 0]), F(1, 10))
        for matrix in (tenths, list(tenths), list(map(list, tenths)), pandas.DataFrame(tenths),
                       pandas.DataFrame({"a": tenths[0], "b": [0, 0.1]}).astype({"a": "Float32"})):
            self.assertEqual(oddsmith.matrix(matrix).value(), F(1, 20))
        weights = pandas.Series([0.1, 0.9], dtype="float32")
        for given in {"weights": weights}, {"cum_weights": weights.cumsum()}:
            draw = step(lambda _, rng: outcome(rng.choices("ab", **given)[0]))
            self.assertEqual(solve(0, draw).outcomes["a"], F(1, 10))
        table = oddsmith.table(lambda p: solve(0, lambda _: outcome("end", p)), p=tenths[0])
        self.assertEqual(table[0].value(), F(1, 10))

    def test_a_frame_keeps_its_large_integers(self):
        import pandas

        large = 2**60 + 1
        self.assertEqual(oddsmith.matrix(pandas.DataFrame({"a": [large], "b": [1e19]})).value(), large)

    def test_a_frames_missing_cell_is_named(self):
        import pandas

        for missing in (math.nan, None, pandas.NA, math.inf):
            frame = pandas.DataFrame({"left": [1, 2], "right": [3, missing]}, index=["up", "down"])
            with self.assertRaisesRegex(oddsmith.GameError, "row 'down', column 'right'"):
                oddsmith.matrix(frame)


class BoundsAreNumbers(unittest.TestCase):
    def test_arithmetic_holds_every_result_of_numbers_within(self):
        draws = random.Random(2)
        for _ in range(300):
            a, b = (sorted(F(draws.randint(-20, 20), 7) for _ in range(3)) for _ in range(2))
            x, y = Bounds(a[0], a[2]), Bounds(b[0], b[2])
            for operation in (operator.add, operator.sub, operator.mul, operator.truediv,
                              lambda p, q: p**2 - q,
                              lambda p, q: abs(p) + q**3, lambda p, q: -p / q**-2):
                for left, right in (x, y), (a[1], y), (x, b[1]):
                    try:
                        result = operation(left, right)
                    except ZeroDivisionError:
                        self.assertTrue(b[0] <= 0 <= b[2])
                        continue
                    self.assertTrue(result.lower <= operation(a[1], b[1]) <= result.upper)

    def test_the_ends_are_exact(self):
        third = Bounds(F(1, 4), F(1, 2))
        self.assertEqual([100 * third, 1 - third, third * (1 / 3), sum([third, third]), 1 / third],
                         [Bounds(25, 50), Bounds(0.5, 0.75), Bounds("1/12", "1/6"),
                          Bounds(0.5, 1), Bounds(2, 4)])
        self.assertEqual((Bounds(2, 2), hash(Bounds(2, 2))), (2, hash(2)))
        self.assertNotEqual(third, F(1, 3))
        self.assertEqual(pickle.loads(pickle.dumps(third, 0)), third)

    def test_what_the_bounds_leave_open_raises(self):
        x = Bounds(1, 2)
        self.assertEqual([x < 3, x > 3, x <= 2, x >= 1, x > 2, x < math.inf, 0.5 < x,
                          x < Bounds(3, 4), bool(x)],
                         [True, False, True, True, False, True, True, True, True])
        self.assertEqual(round(Bounds(0.121, 0.124), 2), F(12, 100))
        for question in (lambda: x < 2, lambda: x > 1.5, lambda: F(3, 2) <= x, lambda: x < x,
                         lambda: round(x),
                         lambda: int(x), lambda: bool(x - 1)):
            self.assertRaisesRegex(oddsmith.GameError, "undecided", question)

    def test_a_format_shows_only_proven_digits(self):
        near = Bounds("0.53333", "0.53334")
        self.assertEqual([f"{near:.1%}", f"{near:8.3f}", f"{near:.2e}", f"{near:.5f}", f"{near}"],
                         ["53.3%", "   0.533", "5.33e-01", "0.53333..0.53334", "0.53333..0.53334"])
        self.assertEqual(f"{Bounds(-1e-20, 1e-20):.2f}", "0.00")
        self.assertEqual(f"{Bounds(F(1, 3), F(1, 3)):.25f}", "0." + "3" * 25)
        self.assertEqual(f"{Bounds(F(1, 10**400), F(1, 10**400)):.1e}", "1.0e-400")
