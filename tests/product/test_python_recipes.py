"""The recipes of docs/simulators.md, each against a value that is worked out here in another way."""
import functools
import math
import sys
import unittest
from fractions import Fraction as F

from support import ROOT, import_package

oddsmith = import_package()
sys.path.insert(0, str(ROOT / "data/examples/simulators"))
recipes = __import__("recipes")


class Recipes(unittest.TestCase):
    def test_a_board_games_length_by_moving_probability_forward(self):
        answer, on_board, mean = oddsmith.exact(recipes.board), {1: F(1)}, 0
        for turn in range(1, 300):
            mean += sum(on_board.values())
            moved = [(recipes.CHUTES.get(at + face, at + face), p / 6) for at, p in on_board.items()
                     for face in range(1, 7)]
            on_board = {square: sum(p for at, p in moved if at == square)
                        for square in {at for at, _ in moved if at < 30}}
            if turn in (3, 8, 9):
                self.assertEqual(answer.at_most(turn), 1 - sum(on_board.values()))
        self.assertAlmostEqual(answer.mean(), mean, places=10)

    def test_a_banners_pulls_from_the_chance_of_missing_so_often(self):
        mean = sum(math.prod(1 - F(1 + max(0, miss - 49), 50) for miss in range(misses))
                   for misses in range(99))
        self.assertEqual(oddsmith.exact(recipes.banner, 2).mean(), 2 * mean)

    def test_an_opening_hand_by_counting_hands(self):
        hands = sum(math.comb(17, lands) * (math.comb(23, 7 - lands) - math.comb(20, 7 - lands))
                    for lands in (2, 3, 4))
        self.assertEqual(oddsmith.exact(recipes.opening_hand)[True], F(hands, math.comb(40, 7)))

    def test_a_fight_by_recursion(self):
        def blows(hit, sides):
            return [(0, 1 - hit)] + [(a + b, hit / sides**2) for a in range(1, sides + 1)
                                     for b in range(1, sides + 1)]

        @functools.cache
        def knight_wins(knight, troll):
            rounds = [(dealt, taken, p * q) for dealt, p in blows(F(13, 20), 6)
                      for taken, q in blows(F(8, 20), 4)]
            return sum(p * (1 if dealt >= troll
                            else taken < knight and knight_wins(knight - taken, troll - dealt))
                       for dealt, taken, p in rounds[1:]) / (1 - rounds[0][2])

        self.assertEqual(oddsmith.exact(recipes.fight, 8).part(0)["knight"], knight_wins(8, 16))

    def test_an_invasion_is_the_built_in_risk(self):
        self.assertEqual(oddsmith.exact(recipes.invasion, 6, 5)[True],
                         oddsmith.risk(attackers=6, defenders=5).outcomes["attacker_wins"])
