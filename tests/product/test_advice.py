"""The manual's shapes are read as it says, and the advice in a refusal works when it is followed."""
import json
import re
import unittest

from support import ROOT, advice_in, answer

MATRIX = "matrix -"
CHART = "matrix - --win-rates"
SIX = "check werewolf --players 6 --data -"

# Of 1,500 games of six players the wolf should win 800, all on the second day. 300 end on the first.
GAMES = ["wolves_win,2"] * 800 + ["village_wins,2"] * 400 + ["village_wins,1"] * 300
SIDES = [("wolves,1", "village,0")] * 800 + [("wolves,0", "village,1")] * 700
COUNTS = "Wolves win: 800\nVillage wins: 700\n"
RESULTS = '"results": [{"outcome": "wolves_win", "count": 800}, {"outcome": "village_wins", "count": 700}]}'

# A file, and what each way out of its refusal gives: the value, or the verdict and the trials. Without a
# saddle point, the value of `a b` above `c d` is (ad - bc) / (a + d - b - c).
OPTIONS = [
    (MATRIX, "0,1\n3,-1\n-2,4\n", ["1", "1"]),
    (MATRIX, "1,9,4\n2,3,8\n", ["2", "6"]),
    (MATRIX, "men,north,south\n2,9,4\n3,3,8\n", ["3", "6"]),
    (MATRIX, "2 2\n1 -3\n-2 2\n", ["2", "-1/2"]),
    (MATRIX, ",x,y,Worst\na,9,4,4\nb,3,8,3\n", ["4", "6"]),
    (MATRIX, "9,5\n3,8\n12,13\n", ["12", "19/3"]),
    (MATRIX, "5,5,9\n5,7,4\n8,5,3\n8,7,8\n", ["7", "6"]),
    (MATRIX, "8/2,3/7\n4/6,6/4\n", ["48/37", "36/7"]),
    (MATRIX, "2,5\t0,5\n0,5\t1,5\n", ["7/6"]),
    (MATRIX, ",a,b\na,50,65\nb,35,50\n", ["50", "0"]),
    (MATRIX, "O,5,7\n2,9,4\n1,3,8\n", ["6"]),
    (MATRIX, "left right\n7 9 4\n5 3 8\n", ["6"]),
    (MATRIX, ",a,b\na,-,6\nb,,-\n", ["0"]),
    (SIX, "outcome,dayz\n" + "\n".join(GAMES), ["consistent 1500", "consistent 1500"]),
    (SIX, "outcome,played\nwolves_win,800\nvillage_wins,700\n", ["few", "consistent 1500"]),
    (SIX, "outcome,days\nwolves_win,800\nvillage_wins,700\n", ["inconsistent 2", "consistent 1500"]),
    (SIX, "outcome,n\nwolves_win,400\nwolves_win,400\nvillage_wins,700\n", ["consistent 1500", "few"]),
    (SIX, "side,won\n" + "\n".join(map("\n".join, SIDES)), ["consistent 1500", "inconsistent 3000"]),
    (SIX, "who_lost\n" + "village\n" * 800 + "wolves\n" * 700, ["consistent 1500", "inconsistent 1500"]),
    (SIX, "Wolves win: 800\nVillage wins: 700\nDays: 2700\n", ["inconsistent 1500", "consistent 1500"]),
    (SIX, "games,wolves_win\n" + "".join(f"{150 * n},{40 + 80 * n}\n" for n in range(1, 101)),
     ["consistent 15000", "inconsistent 757500"]),
    (SIX, "players,wolves_win,village_wins\n99,800,700\n", ["consistent 1500"]),
    (SIX, '{"wolves": 2, "results": [{"wolves_win": 800, "village_wins": 700}]}',
     ["inconsistent 1500", "consistent 1500"]),
    (SIX, "wolves_win,village_wins\n8,7\n", ["consistent 15"]),
    (SIX, "winner,count,mean\nwolves,800,3.00\nvillage,700,2.57\n", ["inconsistent 1500", "consistent 1500"]),
    (SIX, ",days,days\n,count,mean\nwinner,,\nwolves,800,2.00\nvillage,700,1.57\n", ["consistent 1500"] * 2),
    (SIX, COUNTS + "Average dayz: 2.80\n", ["inconsistent 1500", "consistent 1500"]),
    (SIX, COUNTS + "Games lasted 2.80 days on average\n", ["inconsistent 1500", "consistent 1500"]),
    (SIX, '{"mean_days": 2.8, ' + RESULTS, ["consistent 1500"]),
    (SIX, '{"n_players": 6, ' + RESULTS, ["consistent 1500"] * 2),
    (SIX, '{"game": "risk", ' + RESULTS, ["consistent 1500"]),
    (SIX, '{"losses": {"wolves": 700, "village": 800}}', ["consistent 1500", "inconsistent 1500"]),
    (SIX, "Losses\nwolves: 700\nvillage: 800\n", ["consistent 1500", "inconsistent 1500"]),
    (SIX, "Games lost\nside,count\nwolves,700\nvillage,800\n", ["consistent 1500", "inconsistent 1500"]),
    (SIX, "games,wolves_win\n" + "".join(f"{150 * n},{40 + 80 * n}\n" for n in range(100, 0, -1)),
     ["consistent 15000", "inconsistent 757500"]),
    (MATRIX, "row,column,u1,u2\n0,0,3,-3\n0,1,-1,1\n1,0,2,2\n1,1,4,4\n", ["1"]),
    (MATRIX, ",C,D\nC,-1/-1,-3/0\nD,0/-3,-2/-2\n", []),
    (MATRIX, "3, -3   -1, 1\n-2, 2   4, -4\n", []),
    ("check rps --data -", "row_wins,column_wins,level\n500,500,500\n",
     ["consistent 1500", "inconsistent 1000"]),
]

# A file, words of its refusal, and the file or the options that follow them.
EDITS = [
    (MATRIX, "Our game\n9 4 7\n3 8 9\n", "start a title with `# `", "# Our game\n9 4 7\n3 8 9\n", ""),
    (MATRIX, "9,4\n3,\n", "write 0 for a draw", "9,4\n3,0\n", ""),
    (MATRIX, '"1,250",4\n3,8\n', "without a thousands separator", "1250,4\n3,8\n", ""),
    (MATRIX, "[[1/2, 4]]", "in double quotes", '[["1/2", 4]]', ""),
    (MATRIX, "bat beats cat\n", "`bat beats nothing`",
     "bat beats cat\nbat beats nothing\ncat beats nothing\n", ""),
    (MATRIX, "Ox gores Elk\n\na beats b\n", "use `beats`", "Ox beats Elk\n\na beats b\n", ""),
    (MATRIX, "a beats b\nc beats a and b\n", "by commas alone", "a beats b\nc beats a, b\n", ""),
    (CHART, "deck,opponent,p,q\na,b,.6,.1\n", "under `win_rate`",
     "deck,opponent,win_rate,q\na,b,.6,.1\n", ""),
    (CHART, "deck,opponent,loss_rate\na,b,.4\n", "one minus", "deck,opponent,win_rate\na,b,.6\n", ""),
    (CHART, "winner,loser,k\na,b,3\nb,a,1\n", "name it `count`", "winner,loser,count\na,b,3\nb,a,1\n", ""),
    (MATRIX, "a beats b\nb never beats c\n", "only the sure wins", "a beats b\nc beats nothing\n", ""),
    (CHART, "x,y,rate\na,b,.6\na,b,.7\n", "add `games`", "x,y,rate,games\na,b,.6,10\na,b,.7,10\n", ""),
    (CHART, ",a,b\na,-,31\nb,12,-\n", "scores such as", ",a,b\na,-,31-12\nb,12-31,-\n", ""),
    (CHART, ",.6,.3\n,,.7\n", "write - on its diagonal", "-,.6,.3\n,-,.7\n,,-\n", ""),
    (SIX, "wolves_win,village_wins,total\n800,700,2000\n", "THEIRS=OURS, or leave it", None, "--map total="),
    (SIX, "wolves_win\n53%\n", "give --trials N", None, "--trials 1500"),
    (SIX, "wolves_win,trials\n53.3,1500\n", "add %", "wolves_win,trials\n53.3%,1500\n", ""),
    (SIX, "x,800,wolves_win\ny,700,village_wins\n", "--columns NAME", None, "--columns ,count,outcome"),
    (SIX, "outcome,count\nW,800\nV,700\n", "--map THEIRS=OURS", None, "--map W=wolves_win V=village_wins"),
    (SIX, "outcome,count\nwolves_win,8,000\n", "in quotes",
     'outcome,count\nwolves_win,"8,000"\n', "--trials 15000"),
    (SIX, "Row Labels,Sum of days\nvillage,1100\nwolves,1600\n", "with its `count`",
     "Row Labels,Sum of days,count\nvillage,1100,700\nwolves,1600,800\n", ""),
]


def gist(done):
    if done.returncode == 2:
        return "few" if "too few to pass" in done.stderr else done.stderr
    found = json.loads(done.stdout)
    if "verdict" in found:
        return f"{found['verdict']} {found['trials']}"
    return found["expectations"]["payoff"]["exact"]


class Advice(unittest.TestCase):
    def test_each_option_that_a_refusal_names_gives_its_reading(self):
        for command, text, expected in OPTIONS:
            with self.subTest(text[:80]):
                refused = answer(command.split(), text)
                self.assertEqual(refused.returncode, 2, refused.stdout[:500])
                followed = [gist(answer([*command.split(), *way], text)) for way in advice_in(refused.stderr)]
                self.assertEqual(followed, expected, refused.stderr)

    def test_each_change_that_a_refusal_asks_for_is_enough(self):
        for command, text, advice, changed, options in EDITS:
            with self.subTest(text):
                self.assertIn(advice, answer(command.split(), text).stderr)
                done = answer(f"{command} {options}".split(), changed or text)
                self.assertEqual(done.returncode, 0, done.stderr)


class Manual(unittest.TestCase):
    def test_each_example_has_its_shape(self):
        commands = {"Matrices": MATRIX, "Match-up charts": CHART, "Results": SIX + " --detect 100%"}
        count = 0
        for section in (ROOT / "docs/files.md").read_text().split("\n## ")[1:]:
            for shape, example in re.findall(r"^\| `([a-z-]+)` \| `(.*?)` \|", section, re.M):
                command = commands[section.split("\n")[0]]
                if shape == "grid":
                    command = command.replace("--players 6", "")
                done = answer(command.split(), example.replace("`<br>`", "\n"))
                count += 1
                with self.subTest(shape):
                    self.assertEqual(done.returncode, 0, done.stderr)
                    self.assertEqual(json.loads(done.stdout)["read"]["shape"], shape)
        self.assertEqual(count, 19)
