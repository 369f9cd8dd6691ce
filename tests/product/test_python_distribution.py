"""What exact() gives: a Distribution, its forms, its check and its tables."""
import csv
import dataclasses
import io
import json
import pickle
import random
import tempfile
import unittest
from fractions import Fraction as F
from pathlib import Path

from support import import_package

oddsmith = import_package()
exact = oddsmith.exact


def two_dice():
    return random.randint(1, 6) + random.randint(1, 6)


def duel(sides=6):
    shots = 0
    while True:
        for name in ("first", "second"):
            shots += 1
            if random.randint(1, sides) == 1:
                return name, shots


def village(players, wolves):
    alive = ["wolf"] * wolves + ["villager"] * (players - wolves)
    while True:
        alive.remove("villager")
        if "villager" not in alive:
            return "wolves"
        alive.remove(random.choice(alive))
        if "wolf" not in alive or "villager" not in alive:
            return "wolves" if "wolf" in alive else "village"


@dataclasses.dataclass
class Throw:
    face: int
    faces: list


class Questions(unittest.TestCase):
    def test_it_is_a_mapping_in_order(self):
        dice = exact(two_dice)
        self.assertEqual(list(dice), list(range(2, 13)))
        self.assertEqual((dice[7], dice[13], dice["seven"], 7 in dice, 13 in dice),
                         (F(1, 6), 0, 0, True, False))
        self.assertEqual((dice.rest, dice.never_ends), (0, 0))

    def test_numbers(self):
        dice = exact(two_dice)
        self.assertEqual((dice.mean(), dice.variance(), dice.at_least(11), dice.at_most(3.5)),
                         (7, F(35, 6), F(1, 12), F(1, 12)))
        self.assertEqual([dice.quantile(q) for q in (0, F(1, 36), 0.5, F(21, 36), 0.59, 1)],
                         [2, 2, 7, 7, 8, 12])
        self.assertEqual((dice.chance(lambda total: total % 2), dice.map(lambda total: total > 7).mean()),
                         (F(1, 2), F(5, 12)))
        self.assertEqual(dice.given(lambda total: total > 10), {11: F(2, 3), 12: F(1, 3)})

    def test_results_are_known_by_their_contents(self):
        throws = exact(lambda: Throw(random.randint(1, 2), sorted(random.choices([0, 1], k=2))))
        self.assertEqual((throws[Throw(1, [0, 1])], throws.part("faces")[[0, 1]], throws.part("face")[2]),
                         (F(1, 4), F(1, 2), F(1, 2)))
        self.assertEqual(throws.map(lambda throw: throw.faces.pop()).mean(), F(3, 4))
        self.assertEqual(dict(throws.part("faces")).popitem(), ([1, 1], F(1, 4)))
        self.assertRaisesRegex(oddsmith.GameError, "no number", throws.mean)

    def test_a_counter_without_a_greatest_value(self):
        answer = exact(duel)
        winners, shots = answer.part(0), answer.part(1)
        self.assertEqual((winners["first"], winners.rest, answer["second", 2], answer["second", 3]),
                         (F(6, 11), 0, F(5, 36), 0))
        self.assertEqual((shots.mean(), shots.variance(), shots.at_most(2), shots.quantile(0.5)),
                         (6, 30, F(11, 36), 4))
        self.assertEqual(answer.given(lambda result: result[0] == "second").part(1).mean(), F(72, 11))
        self.assertTrue(0 < shots.rest <= 1e-9 and sum(shots.values()) + shots.rest == 1)
        self.assertTrue(all(chance == F(5, 6)**(count - 1) / 6 for count, chance in shots.items()))

    def test_what_the_rest_could_change_is_bounds_or_refused(self):
        shots = exact(duel).part(1)
        for bounds, value in [(shots.chance(lambda count: count % 3 == 0), F(25, 91)),
                              (shots.given(lambda count: count > 2)[3], F(1, 6))]:
            self.assertTrue(bounds.lower <= value <= bounds.upper <= bounds.lower + F(1, 10**9))
        self.assertRaisesRegex(oddsmith.GameError, "no mean", shots.map(lambda count: count**2).mean)

    def test_bounds_on_request(self):
        mean = exact(duel, bounds=True).part(1).mean()
        self.assertTrue(mean.lower <= 6 <= mean.upper <= mean.lower + F(1, 10**9))


class Forms(unittest.TestCase):
    def test_text_json_csv_and_records(self):
        answer = exact(duel)
        self.assertRegex(str(answer), r"first +6/11 +54\.55%(.|\n)*expected result\[1\] +6 (.|\n)*median 4")
        document = json.loads(answer.json())
        self.assertEqual((document["outcomes"]["first"]["exact"],
                          document["distributions"]["result[1]"]["2"]["exact"]), ("6/11", "5/36"))
        self.assertIn(["expectation", "result[1]", "", "6", "6"], list(csv.reader(io.StringIO(answer.csv()))))
        self.assertEqual(answer.records()[0], {"result": ("first", 1), "probability": F(1, 6)})

    def test_a_result_stays_text(self):
        answer = exact(lambda: random.choice(["<b>", "=1+1"]))
        self.assertIn("&lt;b&gt;", answer._repr_html_())
        self.assertIn("'=1+1", answer.csv())

    def test_plots(self):
        with tempfile.TemporaryDirectory() as folder:
            exact(two_dice).plot(Path(folder, "dice.svg"))
            self.assertIn("16.7%", Path(folder, "dice.svg").read_text())

    def test_a_pickle_keeps_its_numbers(self):
        answer = exact(duel)
        copy = pickle.loads(pickle.dumps(answer))
        self.assertEqual((copy, copy.json(), copy.part(1).variance(), copy.part(0)["first"]),
                         (answer, answer.json(), 30, F(6, 11)))


class WithTheCatalogue(unittest.TestCase):
    def test_check_compares_two_exact_answers(self):
        answer = exact(village, 9, 2)
        self.assertTrue(oddsmith.check("werewolf", answer, players=9))
        verdict = oddsmith.check("werewolf", answer, players=9, win="parity")
        self.assertFalse(verdict.consistent)
        self.assertIn({"win": "elimination"}, verdict.better_fit)
        self.assertRegex(str(verdict), r"wolves win +35/64 .* differs")

    def test_a_result_that_is_no_outcome_is_named(self):
        answer = exact(village, 6, 1).map(lambda winner: winner == "wolves")
        self.assertRaisesRegex(oddsmith.GameError, "'False'.*map", oddsmith.check, "werewolf", answer,
                               players=6)
        self.assertTrue(
            oddsmith.check("werewolf", answer, players=6, map={True: "wolves_win", False: "village_wins"}))

    def test_a_table_over_a_parameter(self):
        table = oddsmith.table(lambda sides: exact(duel, sides), sides=range(2, 5))
        self.assertEqual([(row["first"], row["result[1]"]) for row in table.records()],
                         [(F(n, 2 * n - 1), n) for n in (2, 3, 4)])
        self.assertEqual(table[0].part(1).variance(), 2)
