"""`oddsmith exact FILE.py`. Each value is worked out by hand."""
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import unittest
from fractions import Fraction as F
from pathlib import Path

from support import BUILD, PROGRAM, ROOT


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def done(self, source, *arguments, given="", command=(PROGRAM,), **environment):
        (self.folder / "script.py").write_text("import random\n" + textwrap.dedent(source))
        return subprocess.run([*command, "exact", "script.py", *arguments], cwd=self.folder, input=given,
                              text=True, capture_output=True, env={"PATH": os.environ["PATH"], **environment})

    def numbers(self, source, *arguments, member="expectations", **options):
        done = self.done(source, *arguments, "--json", **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout, object_hook=lambda it: F(it["exact"]) if "exact" in it else it)[member]

    def assert_refused(self, pattern, source, *arguments, code=2):
        done = self.done(source, *arguments)
        self.assertEqual((done.returncode, done.stdout), (code, ""))
        self.assertRegex(done.stderr, pattern)


class Tallies(Case):
    def test_each_has_its_name_as_written(self):
        source = """
            from collections import Counter
            class Table:
                evens = 0
            score, faces, seen, table, money, waits = {"low": 0, "high": 0}, Counter(), {}, Table(), 100.0, []
            for trial in range(10**6):
                face = random.randint(1, 4)
                score["high" if face > 3 else "low"] += 1
                faces[face % 2] += 1
                seen[face > 1] = seen.get(face > 1, 0) + 2
                table.evens += face % 2 == 0
                money -= 0.1 * face
                wait = 1
                while random.random() < 0.5:
                    wait += 1
                waits.append(wait)
                if trial % 1000 == 0:
                    print(trial, money / (trial + 1))
            input("never asked")"""
        self.assertEqual(self.numbers(source), {
            "score['low']": F(3, 4), "score['high']": F(1, 4), "faces[0]": F(1, 2), "faces[1]": F(1, 2),
            "money": F(-1, 4),
            "seen[False]": F(1, 2), "seen[True]": F(3, 2), "table.evens": F(1, 2), "waits": 2})
        self.assertEqual(self.numbers(source, "--distributions", member="distributions")["waits"]["3"],
                         F(1, 8))

    def test_every_kind_of_loop(self):
        for source, expected in [
                ("total = sum(random.randint(1, 6) for _ in range(5000)) / 5000", {"total": F(7, 2)}),
                ("highs = [face for _ in range(5000) if (face := random.randint(1, 6)) > 4]",
                 {"highs": F(11, 2), "len(highs)": F(1, 3)}),
                ("n, hits = 5000, 0\nwhile n > 0:\n    n -= 1\n    hits += random.random() < 0.1",
                 {"hits": F(1, 10)}),
                ("faces = [0] * 5000\nfor i in range(5000):\n    faces[i] = random.randint(1, 2)",
                 {"faces": F(3, 2)}),
                ("faces = []\nwhile len(faces) < 5000:\n    faces.append(random.randint(1, 2))",
                 {"faces": F(3, 2)})]:
            self.assertEqual(self.numbers(source), expected, source)

    def test_a_short_loop_is_named_by_its_line(self):
        source = "hits = 0\nfor _ in range(100):\n    hits += random.randint(0, 1)"
        self.assert_refused("--loop LINE", source)
        self.assertEqual(self.numbers(source, "--loop", "3"), {"hits": F(1, 2)})

    def test_inside_an_outer_loop_the_pass_is_named(self):
        done = self.done("""
            def rate(sides, trials):
                ones = 0
                for _ in range(trials):
                    ones += random.randint(1, sides) == 1
                return ones / trials
            for sides, trials in [(2, 3), (4, 10**4), (6, 10**4)]:
                print(rate(sides, trials))""")
        self.assertRegex(done.stdout, r"sides = 4, trials = 10000(.|\n)*ones +1/4 ")

    def test_a_module_of_its_own_and_an_answer_on_stdin(self):
        (self.folder / "dice.py").write_text("from random import randint\ndef wait(n):\n    k = 1\n"
                                             "    while randint(1, n) > 1:\n        k += 1\n    return k\n")
        source = ("import dice\nsides = int(input('Sides? '))\ntotal = 0\n"
                  "for _ in range(9999):\n    total += dice.wait(sides)")
        self.assertEqual(self.numbers(source, given="8\n"), {"total": 8})
        self.assert_refused(r"Sides\? .*line 3 of script.py: input", source)


class Idioms(Case):
    def assert_means(self, source, **means):
        self.assertEqual(self.numbers("N = 5000\ndef d6(): return random.randint(1, 6)\n" + source), means)

    def test_an_entry_for_each_trial_counts_once_with_its_last_value(self):
        self.assert_means("won = [0] * N\nfor i in range(N):\n    if d6() == 6: won[i] = 1", won=F(1, 6))
        self.assert_means("a = [0] * N\nfor i in range(N):\n    a[i] = 1\n    if d6() == 6: a[i] += 9",
                          a=F(5, 2))

    def test_a_variable_names_a_comprehension_only_if_it_holds_its_mean(self):
        self.assert_means("won = sum(d6() == 6 for _ in range(N)) / N", won=F(1, 6))
        self.assert_means("lost = 1 - sum(d6() == 6 for _ in range(N)) / N", result=F(1, 6))

    def test_what_only_later_code_adds_to_is_no_tally(self):
        self.assert_means("won = lost = 0\nfor _ in range(N): won += d6() == 6\nlost += N - won", won=F(1, 6))

    def test_a_round_that_is_not_counted_is_no_trial(self):
        self.assert_means("n = hits = 0\nwhile n < N:\n    face = d6()\n    if face == 1: continue\n"
                          "    n += 1\n    hits += face == 6", hits=F(1, 5))

    def test_an_append_that_is_nearly_sure_keeps_its_count(self):
        means = self.numbers("seen = []\nfor _ in range(5000):\n"
                             "    if random.random() < 0.9999999999: seen.append(1)")
        self.assertEqual(means["len(seen)"], 1 - F(1, 10**10))

    def test_keys_that_are_added_as_they_come(self):
        start = "c = {}\nfor _ in range(N):\n    k = d6() // 5\n    "
        for rest in ("if k in c: c[k] += 1\n    else: c[k] = 1", "if k not in c: c[k] = 0\n    c[k] += 1"):
            self.assert_means(start + rest, **{"c[0]": F(2, 3), "c[1]": F(1, 3)})

    def test_a_trial_with_states_without_end_gets_bounds(self):
        source = """
            def is_long():
                misses = 0
                while random.randint(1, 6) < 6:
                    misses += 1
                return misses > 3
            won = 0
            for _ in range(5000):
                won += is_long()"""
        self.assertEqual(self.done(source).stderr, "")
        won = self.numbers(source)["won"]
        self.assertTrue(F(625, 1296) - 1e-9 < F(won["lower"]) <= F(625, 1296) <= F(won["upper"]), won)


class LongRun(Case):
    WALK = """
        square, homes = 0, 0
        def move():
            global square, face
            face = random.randint(1, 2)
            square = 0 if face == 1 else min(square + 1, 2)
        for _ in range(5000):
            move()
            homes += square == 2"""

    def test_what_is_carried_over_is_named(self):
        self.assertRegex(self.done(self.WALK).stdout, r"homes +1/4 (.|\n)*leaves `square` for the next")

    def test_what_each_trial_sets_anew_is_not(self):
        self.assertNotIn("long run",
                         self.done(self.WALK.replace("    move()\n", "    square = 1; move()\n")).stdout)

    def test_refusals(self):
        loop = "hits = 0\nfor trial in range(5000):\n    "
        self.assert_refused("early luck, in `bias`",
                            "bias = random.randint(1, 2)\n" + loop + "hits += random.randint(1, 6) <= bias")
        self.assert_refused("`hits`, has no bound", loop + "hits += random.randint(0, 1) if hits >= 0 else 0")
        self.assert_refused("number of the trial", loop + "hits += random.randint(1, 6) > trial % 6")
        self.assert_refused("left early", loop + "if random.random() < 0.1: break")
        self.assert_refused("line 4 of script.py: input.*during the trials",
                            loop + "hits += input() == random.choice('ab')")


class Calls(Case):
    SOURCE = """
        BONUS = 1
        def play(sides, name="low"):
            face = random.randint(1, sides)
            return name if face == 1 else "high", face + BONUS
        for _ in range(10**9):
            BONUS += 1
            play(6)"""

    def test_the_file_stops_before_its_trials(self):
        self.assertEqual(self.numbers(self.SOURCE, "play(4)"), {"result[1]": F(7, 2)})
        self.assertEqual(self.numbers(self.SOURCE, "play(4, name='one')", member="outcomes"),
                         {"one": F(1, 4), "high": F(3, 4)})

    def test_output_options_and_the_module_as_a_command(self):
        self.assertEqual(self.done(self.SOURCE, "play(3)", "--get", "low", "--digits", "3").stdout, "0.333\n")
        done = self.done(self.SOURCE, "play(3)", "--get", "high", command=(sys.executable, "-m", "oddsmith"),
                         PYTHONPATH=str(ROOT / "python"), ODDSMITH_BUILD=str(BUILD))
        self.assertEqual(done.stdout, "2/3\n")
        self.assert_refused("overwrite", self.SOURCE, "play(3)", "--output", "script.py")

    @unittest.skipIf(sys.version_info < (3, 12), "the syntax is newer")
    def test_generic_functions_and_type_statements(self):
        source = """
            type Steps = list[int]
            def pick[T](items: list[T]) -> T:
                return random.choice(items) if T.__name__ == "T" else None
            def play():
                type Score = int
                total: Score = 0
                while total < 4:
                    total += pick(Steps.__value__([1, 2]))
                return total
            fours = 0
            for _ in range(10000):
                fours += play() == 4"""
        # Play reaches 1, 2 and 3 with 1/2, 3/4 and 5/8, and goes on from 3 to 5 half the time.
        self.assertEqual(self.numbers(source, "play()"), {"result": 4 + F(5, 16)})
        self.assertEqual(self.numbers(source), {"fours": F(11, 16)})

    def test_too_many_states_are_refused_at_the_limit_that_was_given(self):
        source = """
            def f():
                seen = {random.randrange(365) for _ in range(2)}
                while len(seen) < 30:
                    seen.add(random.randrange(365))"""
        for options, limit in [((), "2,000,000"), (("--max-states", "20000000"), "20,000,000")]:
            self.assert_refused(f"limit of {limit}.*`seen`.*--max-states", source, "f()", *options, code=3)

    def test_refusals(self):
        self.assert_refused(r"no `plays`.*play\(sides, name\)", self.SOURCE, "plays(3)")
        self.assert_refused("not valid Python", self.SOURCE, "play(3")
        self.assert_refused("line 2 is not valid Python", "def play(:", "play()")
        self.assert_refused(r"no loop.*coin\(\)", "def coin():\n    return random.randint(0, 1)")


class Files(Case):
    def test_none_is_made_changed_or_deleted(self):
        (self.folder / "kept.txt").write_text("kept")
        has_numpy = importlib.util.find_spec("numpy") is not None
        self.assertEqual(self.numbers(f"""
            import csv, os, pathlib, shutil
            os.makedirs("out/deep", exist_ok=True)
            shutil.copy("kept.txt", "copy.txt")
            pathlib.Path("kept.txt").write_text("lost")
            os.remove("kept.txt")
            {"import numpy; numpy.savetxt('kept.txt', [1]); numpy.save('array', [1])" * has_numpy}
            hits = 0
            with pathlib.Path("log.csv").open("a") as file:
                for trial in range(5000):
                    hits += random.randint(0, 1)
                    csv.writer(file).writerow([trial, hits])
                    print(hits, file=file)
            shutil.rmtree(".")""", ODDSMITH_PYTHON=sys.executable), {"hits": F(1, 2)})
        self.assert_refused("outside the simulator",
                            "import os\nos.open('kept.txt', os.O_WRONLY | os.O_TRUNC)", "1")
        self.assert_refused("would change a file", "import shelve\nshelve.open('shelf')", "1")
        self.assertEqual((sorted(os.listdir(self.folder)), (self.folder / "kept.txt").read_text()),
                         (["kept.txt", "script.py"], "kept"))
