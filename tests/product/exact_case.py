"""What the tests of oddsmith.exact share."""
import collections
import itertools
import math
import random
import unittest
from fractions import Fraction as F

from support import import_package

oddsmith = import_package()
exact = oddsmith.exact


def d6():
    return random.randint(1, 6)


def odds_of(results):
    counts = collections.Counter(results)
    return {result: F(count, sum(counts.values())) for result, count in counts.items()}


def throws(dice):
    return itertools.product(range(1, 7), repeat=dice)


def ways_to_throw(dice, total):
    return sum((-1)**k * math.comb(dice, k) * math.comb(total - 6 * k - 1, dice - 1)
               for k in range((total - dice) // 6 + 1))


class Case(unittest.TestCase):
    def assert_encloses(self, bounds, value):
        self.assertTrue(bounds.lower <= value <= bounds.upper and bounds.upper - bounds.lower <= 1e-9, bounds)

    def assert_refused(self, pattern, function, *arguments, kind=oddsmith.GameError, **options):
        with self.assertRaisesRegex(kind, pattern):
            exact(function, *arguments, **options)
