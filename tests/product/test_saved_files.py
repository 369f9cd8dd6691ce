"""Files as the real pandas and NumPy write them give the right result, or advice that leads to it."""
import io
import json
import re
import shlex
import subprocess
import unittest

import numpy as np
import pandas as pd

from support import PROGRAM, import_package

# The third row and column are dominated, so the value is (3 * 1 - 1 * 2) / (3 + 1 + 1 + 2) = 1/7.
PAYOFFS = np.array([[3, -1, 5], [-2, 1, 4], [-4, -3, 6]])
NAMED = pd.DataFrame(PAYOFFS, index=list("abc"), columns=list("xyz"))

# Each of three options that beat each other in a ring is played by the margin between the other two.
DECKS = ["Monk", "Pirate", "Golem"]
CHART = pd.DataFrame([[0.5, 0.65, 0.4], [0.35, 0.5, 0.7], [0.6, 0.3, 0.5]], index=DECKS, columns=DECKS)

SIX = ["check", "werewolf", "--players", "6", "--data", "-"]


def games(wolves):
    """Of 1,500 games of six players, the wolf should win 800, and the village 300 on the first day."""
    rows = [("wolves_win", 2, 1)] * wolves + [("village_wins", 1, 4)] * 300
    rows += [("village_wins", 2, 2)] * (1500 - len(rows))
    return pd.DataFrame(rows, columns=["outcome", "days", "survivors"]).sample(frac=1, random_state=1)


def answer(arguments, text):
    return subprocess.run([PROGRAM, *arguments, "--json"], input=text, capture_output=True, text=True)


def options_in(advice):
    """The options that a message names, as a shell would pass them."""
    return shlex.split(" ".join(re.findall(r"--(?:header|names|map|columns) (?:'[^']*'|yes)", advice)))


def saved_text(array, **options):
    stream = io.StringIO()
    np.savetxt(stream, array, **options)
    return stream.getvalue()


class Matrices(unittest.TestCase):
    def assert_value(self, text, *options):
        done = answer(["matrix", "-", *options], text)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(json.loads(done.stdout)["expectations"]["payoff"]["exact"], "1/7")

    def test_these_are_read_as_they_are(self):
        plain = pd.DataFrame(PAYOFFS)
        cells = NAMED.stack().rename("payoff").reset_index()
        for text in (
            str(PAYOFFS), str(PAYOFFS * 1.0), repr(PAYOFFS), repr(PAYOFFS.astype("float32")),
            str(PAYOFFS.tolist()), saved_text(PAYOFFS), saved_text(PAYOFFS, delimiter=",", header="x,y,z"),
            plain.to_csv(), plain.to_string(), plain.reset_index().to_csv(), NAMED.to_csv(),
            NAMED.to_string(), NAMED.to_csv(index=False), NAMED.to_csv(header=False),
            NAMED.to_csv(index_label=False), NAMED.to_json(orient="values"),
            (NAMED * 1.0).to_csv(sep=";", decimal=","),
            NAMED.assign(Min=NAMED.min(axis=1), Max=NAMED.max(axis=1)).to_csv(),
            cells.pivot_table("payoff", "level_0", "level_1", aggfunc="sum", margins=True).to_csv(),
            cells.pivot_table("payoff", "level_0", "level_1", aggfunc="mean", margins=True).to_csv(),
        ):
            with self.subTest(text):
                self.assert_value(text)

    def test_the_note_on_these_names_the_options_that_read_them(self):
        plain = pd.DataFrame(PAYOFFS)
        numbered = NAMED.reset_index(drop=True)
        for text in (
            plain.to_csv(index=False), plain.to_csv(header=False), numbered.to_csv(index_label="index"),
            numbered.to_csv(index_label=False), plain.set_axis(list("abc")).to_csv(index_label="row"),
        ):
            with self.subTest(text):
                self.assert_value(text, *options_in(answer(["matrix", "-"], text).stderr))

    def test_charts(self):
        pairs = CHART.stack().rename_axis(["deck", "opponent"]).rename("win_rate").reset_index()
        upper = CHART.where(np.triu(np.ones((3, 3), bool), 1))
        for text in (
            CHART.to_csv(), CHART.to_string(), (CHART * 100).round().to_csv(), (CHART * 10).to_csv(sep="\t"),
            upper.to_csv(), upper.to_string(), CHART.rename(columns=lambda name: name[:3].upper()).to_csv(),
            pairs.to_csv(), pairs.to_string(), pairs.assign(games=20).to_csv(index=False),
        ):
            with self.subTest(text):
                done = answer(["matrix", "-", "--win-rates"], text)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertEqual(json.loads(done.stdout)["strategies"]["row"]["Monk"]["exact"], "4/9")


def summaries(frame):
    outcome = frame.outcome
    winner = outcome.str.split("_").str[0].rename("winner")
    sizes = frame.groupby("outcome").size()
    counts = outcome.value_counts()
    return [
        frame.to_csv(), frame.to_string(), frame.to_csv(index_label=False), frame.to_json(orient="records"),
        pd.DataFrame(frame.values).to_csv(), outcome.to_csv(), winner.to_csv(), winner.to_csv(index=False),
        winner.to_frame().to_json(), str(winner.value_counts()), counts.to_csv(), str(counts),
        counts.reset_index().to_csv(), counts.to_json(), sizes.to_csv(), str(sizes),
        sizes.reset_index().to_csv(), str(sizes.to_dict()), frame.value_counts().to_csv(),
        pd.crosstab(frame.days, outcome, margins=True).to_csv(),
        pd.crosstab(outcome, "count", margins=True).to_csv(),
    ]


class Results(unittest.TestCase):
    def assert_verdict(self, done, code):
        self.assertEqual(done.returncode, code, done.stderr)
        self.assertEqual(json.loads(done.stdout)["trials"], 1500)

    def test_right_data_pass_and_wrong_data_fail(self):
        for wolves, code in ((800, 0), (1000, 1)):
            frame = games(wolves)
            for number, text in enumerate(summaries(frame.reset_index(drop=True))):
                with self.subTest(text[:150], number=number):
                    self.assert_verdict(answer(SIX, text), code)
            shares = frame.outcome.value_counts(normalize=True)
            named = shares.rename_axis("outcome").rename("proportion")
            for text in (shares.to_csv(), str(shares), named.to_csv()):
                with self.subTest(text):
                    self.assert_verdict(answer([*SIX, "--trials", "1500"], text), code)

    def test_counts_under_other_names_are_refused_with_advice_that_works(self):
        frame = games(800)
        for text in (
            frame.groupby("outcome").count().to_csv(), frame.groupby(["outcome", "days"]).count().to_csv(),
            frame.groupby("outcome", as_index=False).size().to_csv(), frame.days.value_counts().to_csv(),
            frame.groupby("outcome").agg(played=("days", "size")).to_csv(),
        ):
            with self.subTest(text):
                done = answer(SIX, text)
                if done.returncode == 2:
                    advice = next(way for way in done.stderr.split(", or ") if re.search("[=,]count'", way))
                    done = answer([*SIX, *options_in(advice)], text)
                self.assert_verdict(done, 0)


class InPython(unittest.TestCase):
    def test_frames_and_their_columns_and_counts_are_the_same_trials(self):
        oddsmith = import_package()
        if not hasattr(oddsmith, "werewolf"):
            self.skipTest("the extension is built for another version of Python")
        frame = games(800)
        column = frame["outcome"]
        for rows in (frame, column, column.rename(None), column.to_numpy(), column.value_counts(),
                     frame["days"].reset_index(drop=True)):
            verdict = oddsmith.check("werewolf", rows, players=6)
            self.assertEqual((bool(verdict), verdict.details["trials"]), (True, 1500))


class Limits(unittest.TestCase):
    def test_counts_of_zero_use_up_nothing(self):
        zeros = "".join(f"{days},0\n" for days in range(3, 120_000))
        self.assertEqual(answer(SIX, f"days,count\n{zeros}1,300\n2,1200\n").returncode, 0)

    def test_a_sweep_that_is_cut_short_is_not_said_to_lack_trials(self):
        many = "".join(f"6,{days},1\n" for days in range(1, 100_002))
        done = answer(["check", "werewolf", "--data", "-"], f"players,days,count\n7,1,0\n{many}7,2,5\n")
        self.assertEqual(done.returncode, 1)
        self.assertIn("not read to their end", done.stderr)
