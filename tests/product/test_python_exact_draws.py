"""oddsmith.exact on each way to draw, from `random` and from NumPy."""
import collections
import enum
import itertools
import math
import pathlib
import random
import subprocess
import sys
import tempfile
import time
import unittest
from fractions import Fraction as F
from random import choice, random as fraction

from exact_case import Case, d6, exact, odds_of, ways_to_throw
from support import BUILD, ROOT

try:
    import numpy as np
except ImportError:
    np = None


class Draws(Case):
    def test_every_way_to_name_the_generator(self):
        own = random.Random(1)

        def play():
            random.seed(int(time.time()))
            return (choice([0, 1]) + own.getrandbits(1) + random.Random(5).randrange(0, 4, 2) // 2
                    + (fraction() < 0.5) + random.SystemRandom().randint(0, 1))

        self.assertEqual(exact(play), {k: F(math.comb(5, k), 32) for k in range(6)})

    def test_one_real_number_compared_twice_is_one_draw(self):
        def play():
            u = random.uniform(-1, 3)
            return "low" if u < 0 else int(u) if 2 - u >= 0.5 else round(u / 2)

        self.assertEqual(exact(play), {"low": F(1, 4), 0: F(1, 4), 1: F(1, 2)})

    def test_floats_are_the_fractions_that_were_meant(self):
        self.assertEqual(exact(lambda: random.random() < 0.1 + 0.2)[True], F(3, 10))
        self.assertEqual(exact(lambda: random.choices("ab", cum_weights=[1 / 3, 1.0])[0])["a"], F(1, 3))

    def test_many_dice_whose_order_does_not_matter(self):
        def by_loop():
            dice = []
            for _ in range(10):
                dice.append(d6())
            return sum(dice) if 7 not in dice else None

        for play in (by_loop, lambda: sum(d6() for _ in range(10)),
                     lambda: sum(random.choices(range(1, 7), k=10))):
            self.assertEqual(exact(play)[30], F(ways_to_throw(10, 30), 6**10))

    def test_a_real_deck(self):
        Card = collections.namedtuple("Card", "rank suit")
        deck = [Card(rank, suit) for rank in range(13) for suit in "shdc"]

        def flush():
            random.shuffle(deck)
            return len({card.suit for card in deck[:5]}) == 1

        def first_ace():
            cards = [f"{rank}{suit}" for rank in "A23456789TJQK" for suit in "shdc"]
            random.shuffle(cards)
            for turned, card in enumerate(cards, 1):
                if card[0] == "A":
                    return turned

        self.assertEqual(exact(flush)[True], F(4 * math.comb(13, 5), math.comb(52, 5)))
        self.assertEqual(exact(first_ace).mean(), F(53, 5))
        self.assertEqual(exact(lambda: sum(card.rank == 0 for card in random.sample(deck, 13)))[4],
                         F(math.comb(48, 9), math.comb(52, 13)))
        self.assertEqual(deck[0], (0, "s"))

    def test_a_face_down_card_is_never_seen_as_one(self):
        class Suit(enum.Enum):
            RED = 1
            BLACK = 2

        def play():
            cards = [Suit.RED, Suit.BLACK, "a", "a", None, (1, 2)]
            random.shuffle(cards)
            top = cards[0]
            return (top is Suit.RED, top is None, type(top) is str, isinstance(top, tuple),
                    "".join(card for card in cards if card == "a"), isinstance(top, tuple) and "%d%d" % top)

        self.assertEqual(sorted(exact(play).values()), [F(1, 6)] * 4 + [F(1, 3)])

    def test_a_draw_that_python_refuses_is_refused_in_the_same_way(self):
        def play():
            try:
                return random.choice([] if d6() < 3 else [random.randint(2, 1)])
            except (IndexError, ValueError) as error:
                return type(error).__name__

        self.assertEqual(exact(play), {"IndexError": F(1, 3), "ValueError": F(2, 3)})


@unittest.skipUnless(np, "NumPy is not installed")
class NumPy(Case):
    def test_its_draws(self):
        rng = np.random.default_rng(3)
        state = rng.bit_generator.state

        def hand():
            deck = np.array(["land"] * 3 + ["spell"] * 7)
            return int((rng.permutation(deck)[:3] == "land").sum())

        def shuffled():
            seats = np.arange(3)
            np.random.shuffle(seats)
            return seats

        for play, expected in [
                (lambda: np.random.randint(1, 7, size=2)[0] * 10, odds_of(range(10, 70, 10))),
                (lambda: rng.integers(1, 6, endpoint=True), odds_of(range(1, 7))),
                (lambda: np.random.choice(["a", "b"], p=[0.25, 0.75]), {"a": F(1, 4), "b": F(3, 4)}),
                (lambda: np.random.default_rng(1).choice(3, 2, replace=False).sum(), odds_of([1, 2, 3])),
                (lambda: np.random.RandomState(0).binomial(2, 1 / 3), {0: F(4, 9), 1: F(4, 9), 2: F(1, 9)}),
                (lambda: np.sum(rng.random(2) < 0.5), odds_of([0, 1, 1, 2])),
                (hand, {k: F(math.comb(3, k) * math.comb(7, 3 - k), 120) for k in range(4)}),
                (shuffled, odds_of(itertools.permutations(range(3))))]:
            self.assertEqual(exact(play), expected)
        self.assertEqual(exact(lambda: np.random.randint(1, 7, size=12).sum())[40],
                         F(ways_to_throw(12, 40), 6**12))
        self.assertEqual(rng.bit_generator.state, state)

    def test_it_may_be_loaded_for_the_first_time_by_the_simulator(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "late.py")
            path.write_text("import oddsmith\ndef play():\n    import numpy\n"
                            "    return numpy.random.randint(1, 7)\nprint(oddsmith.exact(play).mean())")
            found = {"PYTHONPATH": str(ROOT / "python"), "ODDSMITH_BUILD": str(BUILD)}
            self.assertEqual(subprocess.check_output([sys.executable, path], env=found, text=True), "7/2\n")

    def test_an_array_is_part_of_the_state(self):
        board = np.zeros(3, int)

        def play():
            while board.max() < 2:
                board[np.random.randint(3)] += 1
            return int(board.sum())

        self.assertEqual(exact(play), {2: F(1, 3), 3: F(4, 9), 4: F(2, 9)})
        self.assertEqual(board.tolist(), [0, 0, 0])
        self.assert_refused("normal", lambda: np.random.normal() > 0)
