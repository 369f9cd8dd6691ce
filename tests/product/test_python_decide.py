"""oddsmith.decide, and the table of a strategy."""
import itertools
import math
import pickle
import random
import tempfile
import unittest
from fractions import Fraction as F
from pathlib import Path
from typing import NamedTuple

from support import import_package

oddsmith = import_package()
decide, exact = oddsmith.decide, oddsmith.exact


def throws(count):
    for left in reversed(range(count)):
        face = random.randint(1, 6)
        if not left or decide(["keep", "again"], face=face, left=left) == "keep":
            return face


def random_game(seed):
    """Two secrets, and three decisions, each of a player who is shown some of what has happened."""
    dice = random.Random(seed)
    payoffs = {key: dice.randint(-4, 4) for key in itertools.product(range(2), repeat=5)}
    turns = [(dice.choice(["max", "max", "min"]), [at for at in range(2 + turn) if dice.random() < 0.35])
             for turn in range(3)]

    def play(draw=lambda: random.choice([0, 1, 1]),
             choose=lambda turn, player, seen: decide([0, 1], player, turn=turn, seen=seen)):
        events = [draw(), draw()]
        for turn, (player, shown) in enumerate(turns):
            events.append(choose(turn, player, tuple(events[at] for at in shown)))
        return payoffs[tuple(events)]

    return play


def mean_under(play, strategy):
    """`strategy` gives the chance of move 1, by the player and all that he has seen and done."""
    mean = 0
    for secrets, moves in itertools.product(itertools.product([0, 1, 1], repeat=2),
                                            itertools.product([0, 1], repeat=3)):
        pasts, chances = {"max": (), "min": ()}, []

        def choose(turn, player, seen):
            pasts[player] += (turn, seen)
            chance = strategy(player, pasts[player])
            chances.append(chance if moves[turn] else 1 - chance)
            pasts[player] += (moves[turn],)
            return moves[turn]

        mean += play(iter(secrets).__next__, choose) * math.prod(chances) * F(1, 9)
    return mean


def pure_strategies(play, player):
    pasts = set()
    mean_under(play, lambda who, past: (who == player and pasts.add(past)) or 0)
    return None if len(pasts) > 6 else [dict(zip(pasts, moves))
                                        for moves in itertools.product([0, 1], repeat=len(pasts))]


class Values(unittest.TestCase):
    def test_random_games_have_the_value_of_the_matrix_of_all_pure_strategies(self):
        compared = 0
        for seed in range(60):
            play = random_game(seed)
            rows, columns = pure_strategies(play, "max"), pure_strategies(play, "min")
            if rows and columns and len(rows) * len(columns) <= 256:
                matrix = [[mean_under(play, lambda who, past: (row if who == "max" else column)[past])
                           for column in columns]
                          for row in rows]
                self.assertEqual(exact(play).mean(), oddsmith.matrix(matrix).value(), f"seed {seed}")
                compared += 1
        self.assertGreater(compared, 15)

    def test_nobody_peeks(self):
        def doors():
            prize, pick = random.randrange(3), decide(range(3))
            opened = random.choice([door for door in range(3) if door not in (pick, prize)])
            return decide([door for door in range(3) if door != opened], opened=opened) == prize

        def order_of_the_moves():
            cups = ["a", "b", "c"]
            random.shuffle(cups)
            return decide(cups) == cups[0]

        self.assertEqual((exact(doors)[True], exact(order_of_the_moves)[True]), (F(2, 3), F(1, 3)))

    def test_blind_pennies_do_not_get_the_open_games_strategies(self):
        answer = exact(lambda: 1 if decide("ht") == decide("ht", "min") else -1)
        self.assertEqual((answer.mean(), answer.move(), answer.move("min")),
                         (0, *[{"h": F(1, 2), "t": F(1, 2)}] * 2))

    def test_a_cycle_with_a_counter_to_keep_low(self):
        def race():
            square = turns = 0
            while square < 2:
                turns += 1
                random.choice("unseen and of no account")
                if decide(["walk", "leap"], "min", square=square) == "walk":
                    square += random.random() < 0.8
                else:
                    square += 2 * (random.random() < 0.45)
            return turns, "home"

        answer = exact(race)
        self.assertEqual((answer.part(0).mean(), answer.move("min", square=0)["leap"],
                          answer.move("min", square=1)["walk"]),
                         (F(20, 9), 1, 1))

    def test_a_loss_below_zero_in_a_cycle_that_nobody_can_keep_up(self):
        def duel():
            while True:
                for player, win in (("max", 1), ("min", -1)):
                    if decide(["wait", "shoot"], player) == "shoot" and random.randint(1, 3) == 1:
                        return win

        self.assertEqual(exact(duel).mean(), F(3, 5) - F(2, 5))

        def stall():
            while decide(["wait", "lose"]) == "wait":
                pass
            return -1

        self.assertRaisesRegex(oddsmith.GameError, "for ever.*below 0", exact, stall)

    def test_refusals(self):
        def guess():
            secret, guesses = random.randrange(3), 1
            while decide(range(3), "min") != secret:
                guesses += 1
            return guesses

        for function, pattern in [(guess, "`secret`"), (lambda: decide("ab"), "return a number"),
                                  (lambda: decide([1], "alice"), '"max" or "min"'),
                                  (lambda: decide([]), "no move")]:
            self.assertRaisesRegex(oddsmith.GameError, pattern, exact, function)

    def test_outside_exact_it_picks_at_random(self):
        self.assertEqual({decide("ab", anything=[]) for _ in range(200)}, {"a", "b"})


class Strategies(unittest.TestCase):
    def test_a_row_for_each_view_with_its_worths(self):
        answer = exact(throws, 3)
        self.assertEqual((answer.mean(), len(answer.strategy)), (F(14, 3), 12))
        self.assertIn({"player": "max", "face": 4, "left": 2, "play": "again", "mix": {"keep": 0, "again": 1},
                       "worths": {"keep": 4, "again": F(17, 4)}}, answer.strategy.records())
        self.assertIn("max,4,2,again,4,4,4.25,17/4", answer.strategy.csv())
        self.assertRegex(str(answer.strategy), r"max +4 +1 +keep +4\.0000 +3\.5000")
        self.assertEqual(pickle.loads(pickle.dumps(answer)).move(face=4, left=1), {"keep": 1, "again": 0})
        self.assertRaisesRegex(oddsmith.GameError, "face=.*left=", answer.move, face=4)

    def test_where_the_past_matters_the_rows_say_so(self):
        def recall():
            coin = random.choice("ht")
            decide(["look"], coin=coin)
            return decide("ht", asked=True) == coin

        answer = exact(recall)
        self.assertEqual(answer[True], 1)
        self.assertEqual({(row["(past)"], row["play"])
                          for row in answer.strategy.records() if "(past)" in row},
                         {("coin='h' -> look", "h"), ("coin='t' -> look", "t")})
        self.assertRaisesRegex(oddsmith.GameError, "past", answer.move, asked=True)

    def test_a_chart(self):
        with tempfile.TemporaryDirectory() as folder:
            exact(throws, 3).strategy.plot(Path(folder, "chart.svg"))
            chart = Path(folder, "chart.svg").read_text()
        self.assertEqual((chart.count(">keep<"), chart.count(">again<")), (5 + 1, 7 + 1))

    def test_a_step_has_a_column_for_each_part_of_its_state_and_of_so_far(self):
        class Turn(NamedTuple):
            left: int

        @oddsmith.step
        def step(turn, rng):
            face = rng.randint(1, 6)
            keeps = not turn.left or rng.maximize(["keep", "again"]) == "keep"
            return oddsmith.outcome("kept", face) if keeps else Turn(turn.left - 1)

        records = oddsmith.solve(Turn(2), step).strategy.records()
        self.assertEqual({(row["left"], row["so_far[0]"]) for row in records if row["play"] == "keep"},
                         {(1, 4), (1, 5), (1, 6), (2, 5), (2, 6)})
        self.assertEqual(records[0]["worths"], {"keep": 1, "again": F(7, 2)})
