"""What pandas, NumPy and csv write gives the clean file's answer or a question, never another answer."""
import csv
import io
import json
import random
import unittest
from collections import Counter
from operator import itemgetter

import numpy as np
import pandas as pd

from support import advice_in, answer, import_package

# The third row and column are dominated, so the value is (3 * 1 - 1 * 2) / (3 + 1 + 1 + 2) = 1/7.
PAYOFFS = np.array([[3, -1, 5], [-2, 1, 4], [-4, -3, 6]])
NAMED = pd.DataFrame(PAYOFFS, index=list("abc"), columns=list("xyz"))

# Each of three options that beat each other in a ring is played by the margin between the other two.
DECKS = ["Monk", "Pirate", "Golem"]
CHART = pd.DataFrame([[0.5, 0.65, 0.4], [0.35, 0.5, 0.7], [0.6, 0.3, 0.5]], index=DECKS, columns=DECKS)

SIX = ["check", "werewolf", "--players", "6", "--data", "-"]


def games(wolves, first_day=300):
    """Of 1,500 games of six players, the wolf should win 800, and the village 300 on the first day."""
    rows = [("wolves_win", 2, 1)] * wolves + [("village_wins", 1, 4)] * first_day
    rows += [("village_wins", 2, 2)] * (1500 - len(rows))
    return pd.DataFrame(rows, columns=["outcome", "days", "survivors"]).sample(frac=1, random_state=1)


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
            pd.concat([NAMED.sum(axis=1).rename("Total"), NAMED], axis=1).to_csv(),
            NAMED.assign(Min=NAMED.min(axis=1), Max=NAMED.max(axis=1)).to_csv(),
            cells.pivot_table("payoff", "level_0", "level_1", aggfunc="sum", margins=True).to_csv(),
            cells.pivot_table("payoff", "level_0", "level_1", aggfunc="mean", margins=True).to_csv(),
        ):
            with self.subTest(text):
                self.assert_value(text)

    def test_counted_games(self):
        scores = {("Monk", "Pirate"): 13, ("Pirate", "Golem"): 14, ("Golem", "Monk"): 12}
        log = pd.DataFrame([(*pair, game < wins) for pair, wins in scores.items() for game in range(20)],
                           columns=["deck", "opponent", "won"])
        sides = pd.DataFrame([(a, b) if won else (b, a) for a, b, won in log.values],
                             columns=["winner", "loser"])
        for frame, name in ((sides, 0), (sides, "Freq"), (sides, "times"), (log, "count")):
            done = answer(["matrix", "-", "--win-rates"], frame.value_counts().rename(name).to_csv())
            self.assertEqual(json.loads(done.stdout)["strategies"]["row"]["Monk"]["exact"], "4/9", name)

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


def written(rows, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(rows)
    return stream.getvalue()


def matrix_layouts(payoffs):
    height, width = payoffs.shape
    plain = pd.DataFrame(payoffs)
    named = pd.DataFrame(payoffs, index=list("abcde"[:height]), columns=list("vwxyz"[:width]))
    numbered = named.reset_index(drop=True)
    worst = named.min(axis=1)
    with_worst = [named.assign(worst=worst).to_csv()] if worst.nunique() > 1 else []  # else it is no summary
    cells = named.stack().rename_axis(["mine", "theirs"]).rename("payoff").reset_index()
    return {
        "numpy": [str(payoffs), repr(payoffs * 1.0), saved_text(payoffs), saved_text(payoffs, fmt="%d"),
                  saved_text(payoffs, delimiter=",", header=",".join(named.columns))],
        "csv": [written(payoffs), written(payoffs, delimiter="\t"), written([named.columns, *payoffs]),
                written([["", *named.columns], *named.itertuples()], quoting=csv.QUOTE_ALL)],
        "pandas": [
            plain.to_csv(), plain.to_string(), plain.to_csv(index=False, header=False), named.to_csv(),
            named.to_string(), named.to_csv(header=False), named.to_csv(index=False), numbered.to_csv(),
            named.to_string(index=False), (named * 1.0).to_csv(sep=";", decimal=","), cells.to_csv(),
            named.to_json(orient="values"), named.stack().to_csv(), cells.to_csv(index=False),
            named.assign(Total=named.sum(axis=1)).to_csv(),
            named.rename_axis("option").reset_index().to_csv(),
            *(cells.pivot_table("payoff", "mine", "theirs", aggfunc=how, margins=True).to_csv()
              for how in ("sum", "mean", "min")),
        ],
        "ambiguous": [plain.to_csv(index=False), plain.to_csv(header=False),
                      numbered.to_csv(index_label="no"), plain.stack().to_csv(header=False), *with_worst],
    }


def result_layouts(frame):
    outcome = frame.outcome
    winner = outcome.str.split("_").str[0].rename("winner")
    sizes = frame.groupby("outcome").size()
    counts = outcome.value_counts()
    flags = pd.get_dummies(outcome).astype(int)
    loser = winner.map({"wolves": "village", "village": "wolves"}).rename("loser")
    wins, trials = counts["wolves_win"], len(frame)
    return {
        "numpy": [saved_text(frame[["days", "survivors"]], fmt="%d", header="days survivors"),
                  saved_text(frame[["days", "survivors"]], delimiter=",", header="days,survivors")],
        "csv": [written([frame.columns, *frame.values]), written(Counter(outcome).items()),
                written([("game", "winner"), *enumerate(winner)], delimiter=";"),
                written([("count", "winner"), *enumerate(winner, 1)]),
                written([("outcome", "count"), *((n, *row) for n, row in enumerate(counts.items(), 1))])],
        "print": [f"Wolves won {wins} out of {trials} games ({wins / trials:.1%})"],
        "pandas": [
            frame.to_csv(), frame.to_string(), frame.to_csv(index_label=False),
            frame.to_json(orient="records"), pd.DataFrame(frame.values).to_csv(), outcome.to_csv(),
            winner.to_csv(), winner.to_csv(index=False),
            winner.to_frame().to_json(), str(winner.value_counts()), counts.to_csv(), str(counts),
            counts.reset_index().to_csv(), counts.to_json(), sizes.to_csv(), str(sizes), flags.to_csv(),
            sizes.reset_index().to_csv(), str(sizes.to_dict()), frame.value_counts().to_csv(),
            frame.groupby("outcome", as_index=False).size().to_csv(),
            frame.groupby("outcome").agg(count=("days", "size"), mean_days=("days", "mean")).to_csv(),
            pd.crosstab(frame.days, outcome, margins=True).to_csv(),
            pd.crosstab(outcome, "count", margins=True).to_csv(),
            flags.groupby(flags.index // 100).sum().to_csv(), str(loser.value_counts()),
            str(pd.crosstab(frame.days, outcome)),
        ],
        "ambiguous": [
            frame.groupby("outcome").count().to_csv(), frame.groupby(["outcome", "days"]).count().to_csv(),
            frame.groupby("outcome").agg(played=("days", "size")).to_csv(), flags.cumsum()[99::100].to_csv(),
        ],
    }


class RandomFiles(unittest.TestCase):
    def assert_clean_answer_or_a_question(self, arguments, cases, gist, share_asked):
        """Each case is the clean file's gist, and the layouts of the same data."""
        files, asked = Counter(), Counter()
        for expected, layouts in cases:
            for kind, text in ((kind, text) for kind, texts in layouts.items() for text in texts):
                replies = [answer(arguments, text)]
                files[kind] += 1
                if replies[0].returncode == 2:
                    asked[kind] += 1
                    replies = [answer([*arguments, *way], text) for way in advice_in(replies[0].stderr)]
                    replies = [reply for reply in replies if "too few to pass" not in reply.stderr]
                    self.assertNotIn(2, [reply.returncode for reply in replies], text[:300])
                self.assertIn(expected, [gist(json.loads(reply.stdout)) for reply in replies], text[:300])
        print(arguments[0], "exit 2:", ", ".join(f"{kind} {asked[kind]}/{files[kind]}" for kind in files))
        del files["ambiguous"], asked["ambiguous"]
        self.assertLessEqual(asked.total(), share_asked * files.total())

    def test_matrices(self):
        def gist(found):
            mixes = [{i: share["exact"] for i, share in enumerate(mix.values()) if share["approx"]}
                     for mix in found["strategies"].values()]
            return found["expectations"]["payoff"]["exact"], mixes

        draw = np.random.default_rng(1)
        matrices = [draw.integers(-9, 10, draw.integers(2, 6, 2)) for _ in range(40)]
        clean = [json.loads(answer(["matrix", "-"], str(payoffs.tolist())).stdout) for payoffs in matrices]
        cases = zip(map(gist, clean), map(matrix_layouts, matrices))
        self.assert_clean_answer_or_a_question(["matrix", "-"], cases, gist, 0.05)

    def test_results(self):
        draw = random.Random(1)
        right = [games(800).sample(100 * draw.randint(6, 15), random_state=seed) for seed in range(3)]
        wrong = [games(1100, 100).sample(100 * draw.randint(6, 15), random_state=seed) for seed in range(3)]
        cases = [((verdict, len(frame)), result_layouts(frame.reset_index(drop=True)))
                 for verdict, frames in (("consistent", right), ("inconsistent", wrong)) for frame in frames]
        self.assert_clean_answer_or_a_question(SIX, cases, itemgetter("verdict", "trials"), 0)

    def test_shares(self):
        for wolves, code in ((800, 0), (1000, 1)):
            shares = games(wolves).outcome.value_counts(normalize=True)
            named = shares.rename("proportion")
            for text in (shares.to_csv(), str(shares), named.to_csv(index_label="outcome")):
                self.assertEqual(answer([*SIX, "--trials", "1500"], text).returncode, code, text)


class InPython(unittest.TestCase):
    def test_frames_and_their_columns_and_counts_are_the_same_trials(self):
        oddsmith = import_package()
        if not hasattr(oddsmith, "werewolf"):
            self.skipTest("the extension is built for another version of Python")
        frame = games(800)
        column = frame["outcome"]
        for rows in (frame, column, column.rename(None), column.to_numpy(), column.value_counts(),
                     column.map({"wolves_win": "village", "village_wins": "wolves"})
                     .rename("loser").value_counts(), frame["days"].reset_index(drop=True)):
            verdict = oddsmith.check("werewolf", rows, players=6)
            self.assertEqual((bool(verdict), verdict.details["trials"]), (True, 1500))

    def test_the_margins_of_a_frame_are_no_options(self):
        oddsmith = import_package()
        if not hasattr(oddsmith, "werewolf"):
            self.skipTest("the extension is built for another version of Python")
        cells = NAMED.stack().rename("payoff").reset_index()
        pivot = cells.pivot_table("payoff", "level_0", "level_1", aggfunc="sum", margins=True)
        self.assertEqual(oddsmith.matrix(pivot).value() * 7, 1)

    def test_an_error_has_the_readings_and_an_answer_the_one_that_was_taken(self):
        oddsmith = import_package()
        if not hasattr(oddsmith, "werewolf"):
            self.skipTest("the extension is built for another version of Python")
        grouped = games(800).groupby("outcome").count()
        with self.assertRaises(oddsmith.GameError) as raised:
            oddsmith.check("werewolf", grouped, players=6)
        self.assertEqual([reading["shape"] for reading in raised.exception.readings], ["trials", "histogram"])
        verdict = oddsmith.check("werewolf", grouped, players=6, **raised.exception.readings[1]["options"])
        self.assertEqual((bool(verdict), verdict.details["read"]["left_out"]), (True, ["'days'"]))


class Limits(unittest.TestCase):
    def test_counts_of_zero_use_up_nothing(self):
        zeros = "".join(f"{days},0\n" for days in range(3, 120_000))
        self.assertEqual(answer(SIX, f"days,count\n{zeros}1,300\n2,1200\n").returncode, 0)

    def test_a_sweep_that_is_cut_short_is_not_said_to_lack_trials(self):
        many = "".join(f"6,{days},1\n" for days in range(1, 100_002))
        done = answer(["check", "werewolf", "--data", "-"], f"players,days,count\n7,1,0\n{many}7,2,5\n")
        self.assertEqual(done.returncode, 1)
        self.assertIn("not read to their end", done.stderr)
