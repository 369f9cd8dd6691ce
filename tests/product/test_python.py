"""The Python module, and the examples that use it."""
import os
import sys
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

from support import BUILD, PROGRAM, ROOT, ask, run

sys.path.insert(0, str(ROOT / "python"))
import oddsmith  # noqa: E402


def example(name, *arguments):
    environment = {"PATH": f"{BUILD}:{os.environ['PATH']}", "PYTHONPATH": str(ROOT / "python")}
    return run(sys.executable, "-B", ROOT / "data/examples" / name, *arguments, env=environment).strip()


def solve(start, node, **options):
    return oddsmith.solve(start, node, program=str(PROGRAM), **options)


class Examples(unittest.TestCase):
    def test_craps_is_244_in_495(self):
        self.assertEqual(ask("graph data/examples/craps.json")["outcomes"]["win"]["exact"], "244/495")

    def test_the_serve_is_the_same_in_json_and_python(self):  # 45% + 40% of 50%
        self.assertEqual(ask("graph data/examples/serve.json")["outcomes"]["win"]["exact"], "13/20")
        self.assertEqual(example("serve.py"), "13/20")

    def test_tennis_follows_the_textbook_formula(self):
        p, q = Fraction(3, 5), Fraction(2, 5)
        hold = p**4 * (1 + 4 * q + 10 * q**2) + 20 * p**3 * q**3 * p**2 / (1 - 2 * p * q)
        self.assertEqual(Fraction(example("tennis.py")), hold)

    def test_snakes_and_ladders_agrees_with_value_iteration(self):
        jumps = dict(zip([1, 4, 9, 21, 28, 36, 51, 71, 80, 16, 47, 49, 56, 62, 64, 87, 93, 95, 98],
                         [38, 14, 31, 42, 84, 44, 67, 91, 100, 6, 26, 11, 53, 19, 60, 24, 73, 75, 78]))
        turns = [0.0] * 101
        for _ in range(400):
            for s in reversed(range(100)):
                turns[s] = 1 + sum(turns[jumps.get(t, t) if t <= 100 else s] for t in range(s + 1, s + 7)) / 6
        mean = Fraction(example("snakes_and_ladders.py").split()[0])
        self.assertAlmostEqual(float(mean), turns[0], places=9)

    def test_pig_to_10_is_neller_and_pressers(self):
        self.assertEqual([example("pig.py", 10), example("pig.py", 10, "--bounds")], ["0.7094"] * 2)


class Module(unittest.TestCase):
    def test_states_and_moves_come_back_as_they_went_in(self):
        def node(state):
            if state == 1:
                return oddsmith.minimize({(0, 0): "1", None: frozenset()})
            if state == "1":
                return oddsmith.simultaneous([0, 1], [0, 1], lambda row, column: (row == column,))
            return oddsmith.outcome("end", 0 if state == (False,) else 1)

        answer = solve(1, node)
        half = {0: Fraction(1, 2), 1: Fraction(1, 2)}
        self.assertEqual(answer.strategies, {1: {(0, 0): 1, None: 0}, "1": {"row": half, "column": half}})

    def test_very_long_fractions_are_read(self):
        def node(step):
            if step in (-1, 6000):
                return oddsmith.outcome("out" if step < 0 else "through")
            return oddsmith.chance([(0.9, step + 1), (0.1, -1)])

        self.assertEqual(solve(0, node).outcomes["through"], Fraction(9, 10)**6000)

    def test_an_endless_game_meets_the_limit_and_leaves_no_file(self):
        with tempfile.TemporaryDirectory() as folder:
            with self.assertRaisesRegex(oddsmith.LimitError, "100 states"):
                oddsmith.write_game(0, lambda n: oddsmith.chance([(1, n + 1)]), Path(folder, "game"), 100)
            self.assertEqual(list(Path(folder).iterdir()), [])

    def test_errors_name_the_state(self):
        with self.assertRaisesRegex(oddsmith.GameError, r"\(1, 2\).*sum to 1/2"):
            solve((1, 2), lambda state: oddsmith.chance([("1/2", state)]))
        with self.assertRaisesRegex(oddsmith.GameError, "hashable"):
            solve([1, 2], lambda state: None)
        with self.assertRaisesRegex(oddsmith.GameError, "state 7"):
            solve(7, lambda state: None)
