"""Real output fits the schemas, and what was stored with a release still holds and still opens."""
import json
import unittest

import jsonschema

from support import ROOT, ask

SCHEMAS = ROOT / "docs/schemas"
STORED = ROOT / "tests/product/stored"

# The files in stored/ were written by these commands in release 1.0. They are never written again.
STORED_BY = {
    "answer": "risk --attackers 3 --defenders 2 --defence optimal --distributions",
    "table": "table werewolf --players 8..9 --vary win=elimination,parity --mean",
    "simulation": "simulate werewolf --players 6 --trials 1000 --seed 7",
    "check": "check werewolf --players 9 --observed wolves_win=844 --trials 1000",
    "designs": "rps-designs 7",
}

MORE = {
    "answer": ["werewolf --players 6 --cross-check 1000", "rps well --analyse --against uniform",
               "oshi-zumo --alice 9 --bob 8 --arithmetic bounds", "risk-roll --defend-bonus 1,1",
               "risk --attackers 5 --defenders 2,2 --capitals 2 --territory 1:leave=2",
               "graph tests/product/stored/game.json --distributions", "graph data/examples/kuhn.json",
               "graph data/examples/inspection.efg", "matrix data/examples/fighters.csv --win-rates",
               "matrix data/examples/armies.txt", "matrix data/examples/market.nfg"],
    "table": ["table bidding --points 2..3 --rounds 2", "table bidding --points 2..3 --rounds 3 --blind"],
    "simulation": ["simulate rps --trials 10", "simulate matrix data/examples/morra.json --trials 10"],
    "check": ["check risk --attackers 5 --defenders 3 --observed attacker_losses=2.18 --trials 1000",
              "check werewolf --players 6 --data tests/product/stored/simulation.json"],
}


def read(path):
    return json.loads(path.read_text())


def validate(document, kind):
    schema = read(SCHEMAS / f"{kind}.schema.json")
    resolver = jsonschema.RefResolver(SCHEMAS.as_uri() + "/", schema)
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.Draft202012Validator(schema, resolver=resolver).validate(document)


class Formats(unittest.TestCase):
    def test_output_fits_its_schema(self):
        for kind, first in STORED_BY.items():
            for command in [first, *MORE.get(kind, [])]:
                with self.subTest(command):
                    validate(ask(command), kind)
        validate(ask("werewolf-decks --players 6"), "decks")
        sweep = "players,wolves_win,trials\n6,53%,100\n7,46%,100\n"
        validate(ask("check werewolf --data -", input=sweep), "check")

    def test_the_shipped_files_fit(self):
        for path in ("data/examples/craps.json", "data/examples/serve.json", "data/examples/kuhn.json",
                     STORED / "game.json"):
            validate(read(ROOT / path), "game")
        validate(read(ROOT / "data/tables/werewolf-players.json"), "table")

    def test_a_schema_rejects_an_unproven_float(self):
        answer = ask("werewolf --players 6")
        answer["outcomes"]["wolves_win"] = {"approx": 0.53}
        self.assertRaises(jsonschema.ValidationError, validate, answer, "answer")

    def test_all_that_was_stored_is_still_written(self):
        for kind, command in STORED_BY.items():
            stored = read(STORED / f"{kind}.json")
            validate(stored, kind)
            self.assert_within(stored, ask(command), kind)

    def test_stored_simulations_and_games_still_open(self):
        checked = ask("check werewolf --players 6 --data tests/product/stored/simulation.json")
        self.assertEqual((checked["verdict"], checked["trials"]), ("consistent", 1000))
        solved = ask("graph tests/product/stored/game.json")
        self.assertEqual(solved["expectations"]["payoff"]["exact"], "3/8")  # half of 1/4, and half of 1/2

    def assert_within(self, stored, fresh, where):
        """Members may be added. None may go, or change."""
        if isinstance(stored, dict):
            for key, value in stored.items():
                self.assertIn(key, fresh, where)
                self.assert_within(value, fresh[key], f"{where}/{key}")
        elif isinstance(stored, list):
            for old, new in zip(stored, fresh, strict=True):
                self.assert_within(old, new, where)
        elif isinstance(stored, float):
            self.assertAlmostEqual(stored, fresh, msg=where)
        else:
            self.assertEqual(stored, fresh, where)
