"""The stored tables are what the program gives today."""
import json
import tempfile
import unittest
from fractions import Fraction
from pathlib import Path

from support import PROGRAM, ROOT, ask, ends, run

STORED = ROOT / "data/tables"
# Which of several optimal strategies is found depends on floating point, and the outcomes with it.
MANY_OPTIMA = {"bidding", "oshi-zumo"}


def sign(x):
    return (x > 0) - (x < 0)


class Tables(unittest.TestCase):
    def test_none_is_stale(self):
        with tempfile.TemporaryDirectory() as folder:
            run(ROOT / "scripts/tables", PROGRAM, folder)
            fresh = sorted(Path(folder).iterdir())
            self.assertEqual([path.name for path in fresh], sorted(path.name for path in STORED.iterdir()))
            for path in fresh:
                with self.subTest(path.name):
                    self.compare(json.loads((STORED / path.name).read_text()), json.loads(path.read_text()))

    def compare(self, stored, fresh):
        if stored.get("game") not in MANY_OPTIMA:
            self.assertTrue(stored == fresh, "stale: run scripts/tables")
            return
        for old, new in zip(stored["rows"], fresh["rows"], strict=True):
            self.assertEqual(old["parameters"], new["parameters"])
            (a, b), (c, d) = (ends(row["expectations"]["payoff"]) for row in (old, new))
            self.assertLessEqual(max(a, c), min(b, d), old["parameters"])

    def test_stored_opening_bids_secure_the_value_against_every_reply(self):
        rows = ask("table bidding --rounds 1..4 --alice 0..10 --bob 0..10 --lead -1..1")["rows"]
        later = {tuple(row["parameters"][rule] for rule in ("rounds", "alice", "bob", "lead")):
                 ends(row["expectations"]["payoff"]) for row in rows}
        for row in json.loads((STORED / "bidding-fixed-rounds.json").read_text())["rows"]:
            rounds, alice, bob = (row["parameters"][rule] for rule in ("rounds", "alice", "bob"))
            lower, upper = ends(row["expectations"]["payoff"])
            slack = 0 if lower == upper else Fraction(1, 10**9)
            mix = {player: {int(bid): Fraction(p["exact"]) for bid, p in bids.items() if p["exact"] != "0"}
                   for player, bids in row["strategies"].items()}

            def after(a, b):
                return later[rounds - 1, alice - a, bob - b, sign(a - b)]

            self.assertEqual([sum(bids.values()) for bids in mix.values()], [1, 1])
            for b in range(bob + 1):
                secured = sum(p * after(a, b)[1] for a, p in mix["alice"].items())
                self.assertGreaterEqual(secured, lower - slack)
            for a in range(alice + 1):
                conceded = sum(p * after(a, b)[0] for b, p in mix["bob"].items())
                self.assertLessEqual(conceded, upper + slack)
