"""One document behind JSON and Python, the same questions for every model, and pickled results."""
import json
import pickle
import tempfile
import unittest
import warnings
from fractions import Fraction as F
from pathlib import Path

from support import ROOT, import_package

oddsmith = import_package()
EXAMPLES = ROOT / "data/examples"


class Documents(unittest.TestCase):
    def test_details_are_the_json_with_its_numbers_read(self):
        for result in (oddsmith.rps("well", analyse=True),
                       oddsmith.table("werewolf", players=[6, 7], mean=True),
                       oddsmith.risk(attackers=4, defenders=[2, 1], distributions=True),
                       oddsmith.graph(EXAMPLES / "kuhn.json"), oddsmith.rps_designs(5),
                       oddsmith.simulate("rps", trials=50),
                       oddsmith.check("werewolf", {"wolves_win": 531, "village_wins": 469}, players=6)):
            read = json.loads(result.json(), object_hook=lambda it: F(it["exact"]) if "exact" in it else it)
            self.assertEqual(result.details, read)

    def test_warnings_are_in_the_document(self):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            table = oddsmith.table("werewolf", players=[2, 6], wolves=2)
        self.assertIn("left out 1 of 2 rows", json.loads(table.json())["warnings"][0])


class Questions(unittest.TestCase):
    def test_a_file_can_be_asked_about_its_states(self):
        answer = oddsmith.graph(ROOT / "tests/product/stored/game.json")
        start = json.loads((ROOT / "tests/product/stored/game.json").read_text())["start"]
        self.assertEqual(answer.value(start), F(3, 8))
        serve = oddsmith.graph(EXAMPLES / "serve.json")
        self.assertEqual(max(serve.moves().values()), F(13, 20))
        self.assertEqual(serve.moves()[serve.best()[0]], F(13, 20))
        self.assertRaisesRegex(oddsmith.GameError, "reaches a state 'lob'", serve.value, "lob")

    def test_any_answer_can_be_simulated_and_checked(self):
        for answer in (oddsmith.werewolf(players=6, distributions=True),
                       oddsmith.graph(EXAMPLES / "craps.json"),
                       oddsmith.table("risk", attackers=range(3, 5), defenders=2)[1]):
            self.assertTrue(answer.check(answer.simulate(2000, seed=3)))
        self.assertFalse(oddsmith.werewolf(players=6).check({"wolves_win": 700, "village_wins": 300}))

    def test_a_built_in_game_has_no_states_to_ask_about(self):
        self.assertRaisesRegex(oddsmith.GameError, "strategies", oddsmith.rps().best)


class AskingAgain(unittest.TestCase):
    def test_an_answer_keeps_its_game_when_the_file_or_the_list_changes(self):
        def coin(p):
            return {"format": "oddsmith-game/1", "start": "toss", "states": {
                "toss": {"chance": [[p, "win"], [str(1 - F(p)), "loss"]]},
                "win": {"outcome": "win"}, "loss": {"outcome": "loss"}}}

        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "coin.json")
            path.write_text(json.dumps(coin("1/10")))
            answer = oddsmith.graph(path)
            path.write_text(json.dumps(coin("9/10")))
            self.assertTrue(answer.check({"win": 100, "loss": 900}))
        self.assertLess(answer.simulate(1000).counts["win"], 200)
        rows = [[1, -1], [-1, 1]]
        answer = oddsmith.matrix(iter(rows))
        rows[0][0] = 99
        self.assertTrue(oddsmith.check("matrix", answer.simulate(1000), file=[[1, -1], [-1, 1]]))

    def test_a_simulation_stops_counting_where_play_is_trapped(self):
        @oddsmith.step
        def step(state, rng):
            rng.count("turns")
            if state == "toss":
                return oddsmith.outcome("win") if rng.chance("1/2") else "slide"
            return "pit"

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.assertEqual(set(oddsmith.solve("toss", step).simulate(200).histograms["turns"]), {1, 2})


class Pickles(unittest.TestCase):
    """stored/results.pickle was written by release 1.0, and is never written again."""

    def test_stored_results_open_whole(self):
        stored = pickle.loads((ROOT / "tests/product/stored/results.pickle").read_bytes())
        self.assertEqual(stored["answer"], oddsmith.werewolf(players=6, distributions=True))
        self.assertEqual(stored["answer"].details["outcomes"]["wolves_win"], F(8, 15))
        self.assertIn("53.33%", str(stored["answer"]))
        wolves = stored["bounds"].outcomes["wolves_win"]
        self.assertTrue(wolves.lower <= F(8, 15) <= wolves.upper)
        self.assertEqual((stored["own"].value(), stored["own"].strategies["throw", 10]["take"]), (8, 1))
        self.assertEqual(stored["hidden"].value(), F(-1, 18))
        self.assertEqual({sum(mix.values()) for mix in stored["hidden"].information_sets.values()}, {1})
        self.assertEqual([row["wolves_win"] for row in stored["table"].records()], [F(8, 15), F(5, 16)])
        self.assertEqual(stored["table"].mean.outcomes["wolves_win"], (F(8, 15) + F(5, 16)) / 2)
        self.assertEqual(sum(stored["simulation"].histograms["days"].values()), stored["simulation"].trials)
        self.assertTrue(stored["verdict"] and stored["verdict"].p_value > 0.5)
        self.assertEqual(stored["listing"].details["size"], 5)
