"""The built-in games from Python, and the package without its extension."""
import contextlib
import doctest
import inspect
import io
import json
import linecache
import os
import pickle
import re
import signal
import sys
import tempfile
import threading
import unittest
from fractions import Fraction as F
from pathlib import Path

from support import BUILD, PROGRAM, ROOT, import_package, run

oddsmith = import_package()


def python(code, **environment):
    script = f"import os, sys; os.dup2(1, 2); import oddsmith; {code}"
    return run(sys.executable, "-B", "-c", script, codes=(0, 1),
               env={**os.environ, "PYTHONPATH": str(ROOT / "python"), **environment})


class Games(unittest.TestCase):
    def test_keywords_take_pythons_values(self):
        self.assertEqual(oddsmith.werewolf(players=6).outcomes["wolves_win"], F(8, 15))
        self.assertEqual(oddsmith.rps("well").strategies["row"]["rock"], 0)
        self.assertEqual(oddsmith.matrix([[3, "-1"], (F(-2), 4.0)]).value(), 1)
        self.assertEqual(oddsmith.rps(against={"rock": 1}).details["against"]["best_response"], "paper")
        self.assertEqual(oddsmith.graph(ROOT / "data/examples/craps.json").get("win"), F(244, 495))
        self.assertEqual(len(oddsmith.rps_designs(7).details["designs"]), 2)

    def test_json_is_the_command_lines(self):
        answer = oddsmith.risk(attackers=4, defenders=[3, 2], distributions=True)
        self.assertEqual(answer.json(),
                         run(PROGRAM, *"risk --attackers 4 --defenders 3,2 --distributions --json".split()))
        self.assertEqual(sum(answer.distributions["attackers_left"].values()), 1)
        self.assertEqual(pickle.loads(pickle.dumps(answer)).parameters["defenders"], [3, 2])

    def test_long_fractions_have_a_short_repr(self):
        answer = oddsmith.risk(attackers=3000, defenders=3000)
        self.assertEqual(sum(answer.outcomes.values()), 1)
        self.assertLess(len(repr(answer)), 1000)

    def test_help_and_editors_see_the_keywords(self):
        self.assertIn("retreat_at", inspect.signature(oddsmith.risk).parameters)
        self.assertIn("retreat_at", oddsmith.risk.__doc__)
        stub = (BUILD / "python/_games.pyi").read_text()
        compile(stub, "stub", "exec")
        self.assertIn("def oshi_zumo(", stub)

    def test_errors_speak_of_keywords(self):
        with self.assertRaisesRegex(oddsmith.GameError, "did you mean 'players'"):
            oddsmith.werewolf(player=6)
        with self.assertRaisesRegex(oddsmith.LimitError, "max_states="):
            oddsmith.werewolf(players=18, vote="ballots", max_states=10)

    def test_a_mistake_in_rows_is_found_by_its_row(self):
        with self.assertRaisesRegex(oddsmith.GameError, "^row 2: 'x' is not a number"):
            oddsmith.matrix([[1, 2], [3, "x"]])

    def test_a_table_of_a_game(self):
        table = oddsmith.table("werewolf", players=range(8, 10), vary={"win": ["elimination", "parity"]})
        self.assertEqual([answer.parameters["players"] for answer in table], [8, 8, 9, 9])
        self.assertEqual([table.records()[3][key] for key in ("players", "win", "wolves_win")],
                         [9, "parity", F(27, 32)])

    def test_a_table_of_any_function(self):
        def all_heads(coins, p):
            toss = oddsmith.step(lambda n, rng: oddsmith.outcome(str(all(rng.chance(p) for _ in range(n)))))
            return oddsmith.solve(coins, toss)

        table = oddsmith.table(all_heads, coins=range(1, 3), p=[F(1, 2), F(1, 3)])
        self.assertEqual([row["True"] for row in table.records()], [F(1, 2), F(1, 3), F(1, 4), F(1, 9)])
        self.assertEqual(json.loads(table.json())["rows"][3]["parameters"], {"coins": 2, "p": "1/3"})
        with tempfile.TemporaryDirectory() as folder:
            table.plot(Path(folder, "heads.svg"), get="False")
            self.assertIn("False", Path(folder, "heads.svg").read_text())

    def test_a_check_takes_counts_and_rows_and_finds_the_rule(self):
        counts = oddsmith.simulate("werewolf", players=9, win="parity", trials=2000, seed=1).counts
        outcomes = [name for name, count in counts.items() for _ in range(count)]
        for data in (counts, outcomes, ({"outcome": name} for name in outcomes)):
            self.assertEqual(oddsmith.check("werewolf", data, players=9).better_fit[0], {"win": "parity"})
        self.assertTrue(oddsmith.check(oddsmith.werewolf, counts, players=9, win="parity"))

    def test_a_failed_assert_shows_the_report(self):
        check = "oddsmith.check('werewolf', {'wolves_win': 844, 'village_wins': 156}, players=9)"
        self.assertIn('These numbers fit win="parity"', python(f"assert {check}"))
        with contextlib.redirect_stderr(io.StringIO()) as shown:
            assert not eval(check)
        self.assertEqual(shown.getvalue(), "")

    def test_ctrl_c_stops_the_engine_while_other_threads_run(self):
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            oddsmith.simulate("werewolf", players=9, trials=10**14)


class WithoutTheExtension(unittest.TestCase):
    def test_the_import_says_how_to_build(self):
        self.assertIn(f"PYTHON={sys.executable} scripts/run", python("", ODDSMITH_BUILD="/nowhere"))


class Manual(unittest.TestCase):
    def test_its_python_runs_as_shown(self):
        sys.path.insert(0, str(ROOT / "data/examples/simulators"))
        for page in ("README.md", "docs/python.md", "docs/simulators.md"):
            names, text = {}, (ROOT / page).read_text()
            for kind, block in re.findall(r"^```(python|pycon)\n(.*?)^```", text, re.S | re.M):
                if kind == "python":
                    # As in a notebook.
                    linecache.cache[block] = len(block), None, block.splitlines(True), block
                    exec(compile(block, block, "exec"), names)
                    continue
                shown = block.replace("\n\n", "\n<BLANKLINE>\n")
                test = doctest.DocTestParser().get_doctest(shown, names, page, page, 0)
                self.assertEqual(
                    doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed, 0
                )
                names = test.globs
            self.assertIn("oddsmith", names)
