"""The Python package's node functions, and its examples."""
import functools
import itertools
import sys
import tempfile
import unittest
from collections import Counter
from fractions import Fraction
from pathlib import Path

from support import BUILD, ROOT, ask, import_package, run

oddsmith = import_package()


def example(name, *arguments):
    environment = {"ODDSMITH_BUILD": str(BUILD), "PYTHONPATH": str(ROOT / "python")}
    return run(sys.executable, "-B", ROOT / "data/examples" / name, *arguments, env=environment).strip()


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
        self.assertIn("wins 0.7094", example("pig_step.py", 10))

    def test_yahtzee_is_the_published_4_6_percent(self):
        self.assertEqual(example("yahtzee.py").split()[0], "347897/7558272")

    def test_shut_the_box_agrees_with_a_recursion(self):
        @functools.cache
        def value(tiles):
            left = [rest for size in range(len(tiles)) for rest in itertools.combinations(tiles, size)]
            return sum(Fraction(6 - abs(total - 7), 36)
                       * max((value(rest) for rest in left if sum(tiles) - sum(rest) == total), default=0)
                       for total in range(2, 13)) if tiles else 1

        self.assertEqual(Fraction(example("shut_the_box.py").split()[0]), value(tuple(range(1, 10))))

    def test_farkle_agrees_with_a_recursion(self):
        def score(dice):
            points = 0
            for face in set(dice):
                triples, singles = divmod(dice.count(face), 3)
                if singles and face not in (1, 5):
                    return 0
                points += triples * (1000 if face == 1 else 100 * face) + singles * (100 if face == 1 else 50)
            return points

        @functools.cache
        def throws(dice):
            rolls = Counter(tuple(sorted(roll)) for roll in itertools.product(range(1, 7), repeat=dice))
            return [(ways / 6**dice, {(size, score(aside)) for size in range(1, dice + 1)
                                      for aside in itertools.combinations(roll, size) if score(aside)})
                    for roll, ways in rolls.items()]

        @functools.cache
        def value(points, dice):
            return points if points >= 600 else max(points, sum(
                chance * max((value(points + gain, dice - used or 6) for used, gain in options), default=0)
                for chance, options in throws(dice)))

        self.assertAlmostEqual(float(example("farkle.py", 600).split()[0]), value(0, 6), places=4)

    def test_blackjack_gives_basic_strategy(self):
        chart = {line[:7]: line[7:].replace(" ", "") for line in example("blackjack.py").splitlines()}
        rows = {"hard  9": "HDDDDHHHHH", "hard 11": "DDDDDDDDDH", "hard 12": "HHSSSHHHHH",
                "hard 16": "SSSSSHHHHH", "hard 17": "SSSSSSSSSS", "soft 18": "SDDDDSSHHH"}
        self.assertEqual({hand: chart[hand] for hand in rows}, rows)

    def test_two_infantry_against_one(self):
        # A round is won at 11/36, and repeated at 25/36 * 2/3. After a loss, one against one wins 1 in 4.
        win = (Fraction(11, 36) + Fraction(25, 36) / 3 / 4) / (1 - Fraction(25, 36) * 2 / 3)
        self.assertRegex(example("axis_and_allies.py", "ii", "i"), f"attacker wins +{win} ")

    def test_kuhn_poker_costs_the_first_player_an_eighteenth(self):
        self.assertEqual([line.split()[-1] for line in example("kuhn.py").splitlines()], ["-1/18", "1/3"])


class Nodes(unittest.TestCase):
    def test_states_and_moves_come_back_as_they_went_in(self):
        def node(state):
            if state == 1:
                return oddsmith.minimize({(0, 0): "1", None: frozenset()})
            if state == "1":
                return oddsmith.simultaneous([0, 1], [0, 1], lambda row, column: (row == column,))
            return oddsmith.outcome("end", 0 if state == (False,) else 1)

        answer = oddsmith.solve(1, node)
        half = {0: Fraction(1, 2), 1: Fraction(1, 2)}
        self.assertEqual(answer.strategies, {1: {(0, 0): 1, None: 0}, "1": {"row": half, "column": half}})

    def test_very_long_fractions_are_read(self):
        def node(step):
            if step in (-1, 6000):
                return oddsmith.outcome("out" if step < 0 else "through")
            return oddsmith.chance([(0.9, step + 1), (0.1, -1)])

        self.assertEqual(oddsmith.solve(0, node).outcomes["through"], Fraction(9, 10)**6000)

    def test_an_endless_game_meets_the_limit_and_leaves_no_file(self):
        with tempfile.TemporaryDirectory() as folder:
            with self.assertRaisesRegex(oddsmith.LimitError, "100 states"):
                oddsmith.write_game(0, lambda n: oddsmith.chance([(1, n + 1)]), Path(folder, "game"), 100)
            self.assertEqual(list(Path(folder).iterdir()), [])

    def test_errors_name_the_state(self):
        with self.assertRaisesRegex(oddsmith.GameError, r"\(1, 2\).*sum to 1/2"):
            oddsmith.solve((1, 2), lambda state: oddsmith.chance([("1/2", state)]))
        with self.assertRaisesRegex(oddsmith.GameError, "hashable"):
            oddsmith.solve([1, 2], lambda state: None)
        with self.assertRaisesRegex(oddsmith.GameError, "state 7"):
            oddsmith.solve(7, lambda state: None)
