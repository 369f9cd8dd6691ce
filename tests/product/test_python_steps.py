"""Steps and node functions, solved in process, and what their answers can be asked."""
import copy
import enum
import functools
import gc
import itertools
import json
import math
import pickle
import random
import tempfile
import unittest
import weakref
from collections import Counter
from fractions import Fraction as F
from pathlib import Path

from support import ask, ends, import_package

oddsmith = import_package()
outcome, solve, step = oddsmith.outcome, oddsmith.solve, oddsmith.step


def law(draw):
    """The exact probability of each thing that draw(rng) returns, by its repr."""
    outcomes = solve(0, step(lambda _, rng: outcome(repr(draw(rng))))).outcomes
    return {name: chance for name, chance in outcomes.items() if chance}


def law_of(results):
    counts = Counter(map(repr, results))
    return {name: F(count, sum(counts.values())) for name, count in counts.items()}


def by_program(start, function):
    """The JSON of the program's answer to the game's file."""
    with tempfile.TemporaryDirectory() as folder:
        oddsmith.write_game(start, function, Path(folder, "game"))
        return ask(f"graph {folder}/game")


@step
def craps(point, rng):
    rng.count("throws")
    total = rng.randint(1, 6) + rng.randint(1, 6)
    if total in ((7, 11) if point is None else (point,)):
        return outcome("win", 1)
    if total in ((2, 3, 12) if point is None else (7,)):
        return outcome("loss", -1)
    return point or total


@step
def rerolls(_, rng):
    face = rng.choice([1, 4, 10])
    if rng.maximize(["take", "again"]) == "take":
        rng.count("gain", face)
        return outcome("done")
    rng.count("gain", -1)
    return "throw"


@step
def pennies(_, rng):
    """Matching on heads pays 3 and on tails 1, and a mismatch costs 1."""
    mine, theirs = rng.maximize("HT", sees=None), rng.minimize("HT", sees=None)
    return outcome("match", 3 if mine == "H" else 1) if mine == theirs else outcome("miss", -1)


class Draws(unittest.TestCase):
    def test_they_fall_as_those_of_random_do(self):
        def shuffled(rng):
            cards = [[1], [1], [2], [3]]
            rng.shuffle(cards)
            return cards

        dice = itertools.product(range(1, 5), repeat=3)
        for draw, results in [
                (lambda rng: rng.randint(-1, 2), range(-1, 3)),
                (lambda rng: rng.randrange(9, 0, -4), [9, 5, 1]),
                (lambda rng: rng.choice("abca"), "abca"),
                (lambda rng: rng.sample("aabc", 2), map(list, itertools.permutations("aabc", 2))),
                (lambda rng: rng.sample("ab", counts=[2, 1], k=2),
                 map(list, itertools.permutations("aab", 2))),
                (lambda rng: rng.choices("abc", [0.1, "1/5", 0], k=2),
                 map(list, itertools.product("abb", "abb"))),
                (lambda rng: rng.choices("ab", cum_weights=[1, 4]), [["a"], ["b"], ["b"], ["b"]]),
                (lambda rng: rng.roll(3, sides=4), (tuple(sorted(roll)) for roll in dice)),
                (lambda rng: rng.chance(0.3), [True] * 3 + [False] * 7),
                (lambda rng: rng.chance(0) or not rng.chance(1), [False]),
                (shuffled, map(list, itertools.permutations([[1], [1], [2], [3]])))]:
            self.assertEqual(law(draw), law_of(results))

    def test_five_dice_take_252_runs(self):
        runs = []
        solve(0, step(lambda _, rng: runs.append(rng.roll(5)) or outcome("end")))
        self.assertEqual(len(runs), 252)

    def test_weights_may_be_long(self):
        tiny = F(1, 10**40)
        self.assertEqual(law(lambda rng: rng.chance(tiny) and rng.chance(tiny))["True"], tiny**2)

    def test_random_trees_have_the_value_of_a_plain_recursion(self):
        for seed in range(40):
            @functools.cache
            def shape(path):
                dice = random.Random(f"{seed} {path}")
                kind = "end" if len(path) > 4 else dice.choice(["draw", "draw", "max", "min", "stop", "end"])
                return kind, [dice.randint(1, 4) for _ in range(dice.randint(1, 3))], dice.randint(-3, 3)

            def value(path):
                kind, weights, gain = shape(path)
                if kind == "end":
                    return F(gain, 2) + gain
                below = [value((*path, way)) for way in range(1 if kind == "stop" else len(weights))]
                mean = sum(map(F.__mul__, below, weights)) / sum(weights[:len(below)])
                return gain + {"max": max(below), "min": min(below)}.get(kind, mean)

            @step
            def play(path, rng):
                while True:
                    kind, weights, gain = shape(path)
                    rng.count("gain", gain)
                    if kind in ("end", "stop"):
                        return outcome("end", F(gain, 2)) if kind == "end" else (*path, 0)
                    pick = {"max": rng.maximize, "min": rng.minimize}.get(kind)
                    ways = range(len(weights))
                    path = (*path, pick(ways) if pick else rng.choices(ways, weights)[0])

            self.assertEqual(solve((), play, objective="gain").value(), value(()), seed)


class Asking(unittest.TestCase):
    def test_craps_and_its_points(self):
        answer = solve(None, craps)
        self.assertEqual((answer.outcomes["win"], answer.expectations["throws"]), (F(244, 495), F(557, 165)))
        self.assertEqual([answer.value(4), answer.value(6)], [F(-1, 3), F(-1, 11)])
        self.assertEqual(solve(4, craps, given="win").expectations["throws"], 4)
        self.assertAlmostEqual(float(solve(None, craps, bounds=True).outcomes["win"]), 244 / 495)

    def test_a_decision_is_found_by_the_draws_before_it(self):  # v = (2 (v - 1) + 10) / 3
        answer = solve("throw", rerolls, objective="gain")
        self.assertEqual(answer.moves("throw", 4), {"take": 4, "again": 7})
        self.assertEqual([answer.best("throw", face) for face in (1, 10)], [["again"], ["take"]])
        self.assertEqual(answer.strategies["throw", 10], {"take": 1, "again": 0})
        with self.assertRaisesRegex(oddsmith.GameError, r"as in \('throw', 1\)"):
            answer.best("throw")

    def test_moves_include_all_that_the_step_has_counted(self):
        @step
        def tolls(_, rng):
            rng.count("gain", 100)
            rng.count("gain", rng.maximize([0, 1000]))
            rng.count("gain", 10 * rng.randint(1, 2))
            rng.count("other", 7)
            return outcome("end", rng.minimize([1, 2]))

        answer = solve(0, tolls, objective="gain")
        self.assertEqual(answer.moves(0), {0: 116, 1000: 1116})
        self.assertEqual(answer.moves(0, 1000, 2), {1: 1121, 2: 1122})
        self.assertEqual(answer.details["moves"], {"0": 116, "1000": 1116})

    def test_a_certain_draw_is_named_like_any_other(self):
        for draw, drawn in [(lambda rng: rng.chance(1), True), (lambda rng: rng.chance(0), False),
                            (lambda rng: rng.randint(3, 3), 3), (lambda rng: rng.choice("aa"), "a"),
                            (lambda rng: rng.roll(0), ()), (lambda rng: rng.sample("ab", 0), []),
                            (lambda rng: rng.choices("ab", k=0), [])]:
            answer = solve(0, step(lambda _, rng: [draw(rng), outcome("end", rng.maximize([1, 2]))][1]))
            self.assertEqual(answer.moves(0, drawn), {1: 1, 2: 2})
            self.assertEqual(answer.simulate(3).histograms["payoff"], {2: 3})

    def test_an_answer_says_when_its_odds_depend_on_the_strategies(self):
        tied = solve(0, step(lambda _, rng: outcome(rng.maximize("ab"), 1)))
        for answer in (tied, pickle.loads(pickle.dumps(tied)), oddsmith.bidding(alice=10, bob=9, rounds=3)):
            self.assertIs(answer.depends_on_strategies, True)
            self.assertIn("optimal strategies", " ".join(repr(answer).split()))
        self.assertIs(solve("throw", rerolls, objective="gain").depends_on_strategies, False)
        self.assertIs(oddsmith.werewolf(players=6).depends_on_strategies, False)
        table = oddsmith.table(lambda row: tied, row=[1, 2])
        self.assertEqual([record["depends_on_strategies"] for record in table.records()], [True, True])
        self.assertIn("depends_on_strategies", table.csv())

    def test_waiting_ties_with_winning_but_is_not_first(self):
        nodes = {0: oddsmith.maximize({"wait": 0, "win": outcome("won", 1), "lose": outcome("lost")})}
        self.assertEqual(solve(0, nodes.get).best(0), ["win", "wait"])

    def test_a_move_may_cost_without_end(self):
        nodes = {0: oddsmith.minimize({"trap": 1, "leave": outcome("out", 2)}),
                 1: oddsmith.chance({1: 1}, {"turns": 1})}
        self.assertEqual(solve(0, nodes.get, objective="turns").moves(0), {"trap": math.inf, "leave": 2})

    def test_hidden_moves_are_mixed(self):  # 3p - (1 - p) = -p + (1 - p)
        answer = solve(0, pennies)
        self.assertEqual(answer.value(), F(1, 3))
        self.assertEqual(answer.information_sets["max", (None,)], {"H": F(1, 3), "T": F(2, 3)})
        with self.assertRaisesRegex(oddsmith.GameError, "information_sets"):
            answer.best(0)

    def test_nodes_may_hide_too(self):
        def node(state):
            if state == "start":
                return oddsmith.maximize({side: side for side in "HT"}, sees=0)
            return oddsmith.minimize({side: outcome("end", int(side == state)) for side in "HT"}, sees=0)

        self.assertEqual(solve("start", node).value(), F(1, 2))

    def test_simulations_pass_their_check_and_other_data_fail(self):
        duel = oddsmith.simultaneous("HT", "HT", lambda a, b: outcome(a + b, int(a == b)))
        for answer in (solve(None, craps), solve("throw", rerolls, objective="gain"), solve(0, pennies),
                       solve(0, lambda _: duel)):
            played = answer.simulate(1500, seed=1)
            self.assertTrue(answer.check(played), played)
            self.assertEqual(played.json(), answer.simulate(1500, seed=1).json())
        self.assertFalse(solve(None, craps).check({"win": 600, "loss": 400}))

    def test_a_trapped_play_never_ends(self):
        answer = solve(0, step(lambda state, rng: 1 if state or rng.chance("1/2") else outcome("out")))
        self.assertTrue(answer.check(answer.simulate(100)))
        self.assertGreater(answer.simulate(100).counts["never_ends"], 25)

    def test_a_written_step_is_the_same_game(self):
        for start, function, objective, payoff in [(None, craps, None, "-7/495"), (0, pennies, None, "1/3"),
                                                   ("throw", rerolls, "gain", "8")]:
            with tempfile.TemporaryDirectory() as folder:
                oddsmith.write_game(start, function, Path(folder, "game"), objective=objective)
                self.assertEqual(ask(f"graph {folder}/game")["expectations"]["payoff"]["exact"], payoff)

    def test_an_answer_is_plain_data_and_equals_the_programs(self):
        def node(state):
            if state == 0:
                return oddsmith.maximize({"urn": 1, "coin": 2}, {"turns": 1})
            if state == 1:
                return oddsmith.weighted({outcome("win", 1): 3, 3: "200%"})
            return oddsmith.chance([(1, 3), (0, outcome("never"))]) if state == 2 else outcome("loss")

        answer = solve(0, node, distributions=True)
        self.assertEqual(json.loads(answer.json())["outcomes"], by_program(0, node)["outcomes"])
        loaded = pickle.loads(pickle.dumps(solve(0, node, distributions=True)))
        self.assertEqual((loaded, repr(loaded)), (answer, repr(answer)))
        self.assertEqual(solve(0, node).strategies, {0: {"urn": 1, "coin": 0}})
        self.assertEqual(json.loads(answer.json())["moves"]["urn"]["exact"], "3/5")

    def test_nodes_hash(self):
        self.assertEqual(len({oddsmith.chance([(1, "x")]), oddsmith.maximize({"a": 1})}), 2)

    def test_a_deep_copy_can_still_be_asked(self):
        self.assertEqual(copy.deepcopy(solve(None, craps)).value(4), F(-1, 3))

    def test_an_enum_of_strings_names_by_its_strings(self):
        names = enum.Enum("Names", {"WIN": "win", "TURNS": "turns"}, type=str)
        answer = solve(0, lambda _: outcome(names.WIN, 1, {names.TURNS: 2}), objective=names.TURNS)
        self.assertEqual((answer.outcomes["win"], answer.expectations), (1, {"payoff": 3, "turns": 2}))
        self.assertEqual(answer.simulate(3).counts["win"], 3)

    def test_a_state_does_not_hide_a_decision_with_the_same_key(self):
        def play(state, rng):
            if state == 0:
                rng.randint(1, 2)
                return outcome("a", 1) if rng.maximize("ab") == "a" else (0, 1)
            return outcome("q", rng.maximize([0, 5]))

        self.assertEqual(solve(0, step(play)).strategies,
                         {(0, 1, ...): {"a": 0, "b": 1}, (0, 2): {"a": 0, "b": 1}, (0, 1): {0: 0, 5: 1}})

    def test_simultaneous_rounds_give_what_the_program_does(self):
        """Also where the last row or column is never played, and where a round is replayed."""
        draws = random.Random(3)
        for game in range(60):
            table = [[draws.choice([1, 2, 3, 5, 8, 13] + ["again"] * (game % 2)) for _ in range(3)]
                     for _ in range(draws.randint(2, 3))]

            def node(state):
                if state != "again":
                    return outcome(f"pays {state}", state)
                return oddsmith.simultaneous(range(len(table)), range(3), lambda r, c: table[r][c])

            with self.subTest(table):
                answer, expected = solve("again", node), by_program("again", node)
                for name, number in {**expected["outcomes"], **expected["expectations"]}.items():
                    self.assertAlmostEqual(float(answer.get(name)), float(ends(number)[0]), 8)

    def test_a_users_text_stays_text_in_a_notebook(self):
        self.assertNotIn("<i>", solve("<i>", lambda _: outcome("<i>"))._repr_html_())

    def test_a_solve_keeps_no_state_alive(self):
        class State:
            pass

        state = State()
        answer = solve(state, step(lambda now, rng: now if rng.choice([now, 1]) == 1 else outcome("end")))
        answer.simulate(5), repr(answer)
        alive = weakref.ref(state)
        del state, answer
        gc.collect()
        self.assertIsNone(alive())


class Mistakes(unittest.TestCase):
    def refused(self, function, pattern, error=oddsmith.GameError, start=7, **options):
        with self.assertRaisesRegex(error, pattern) as caught:
            solve(start, step(function), **options)
        self.assertNotIn("--", str(caught.exception))

    def test_each_names_the_state_and_the_cause(self):
        calls = itertools.count(1)
        for function, cause in [(lambda n, rng: [n], r"\[7\] must be hashable"),
                                (lambda n, rng: None, "`return` is missing"),
                                (lambda n, rng: rng.choices("ab", [1, -1]), "negative"),
                                (lambda n, rng: rng.choice([]), "nothing to draw"),
                                (lambda n, rng: rng.maximize([]), "no move"),
                                (lambda n, rng: rng.chance(1.5), "above 1"),
                                (lambda n, rng: rng.random(), r"rng\.chance"),
                                (lambda n, rng: rng.count("turns", 0.5), "whole number"),
                                (lambda n, rng: rng.randint(0, next(calls)) and n, "run again"),
                                (lambda n, rng: outcome(str(random.randint(1, 6))), "real `random`")]:
            self.refused(function, "^state 7: .*" + cause)

    def test_none_is_a_state_only_where_it_is_spelt_out(self):
        def forgets(_, rng):
            if rng.chance(0.5):
                return outcome("end")

        self.refused(forgets, "`return` is missing", start=None)
        again = step(lambda _, rng: outcome("end") if rng.chance(0.5) else None)
        self.assertEqual(solve(None, again).outcomes["end"], 1)

        def spelt(_, rng):
            if rng.chance(0.5):
                return None
            return outcome("end")

        def bare(_, rng):
            if rng.chance(0.5):
                return
            return outcome("end")

        self.assertEqual(solve(None, step(spelt)).outcomes["end"], 1)
        self.refused(bare, "`return` is missing", start=None)
        names = {"outcome": outcome}
        exec("def unseen(_, rng):\n    return outcome('end') if rng.chance(0.5) else None", names)
        self.assertEqual(solve(None, step(names["unseen"])).outcomes["end"], 1)

    def test_limits_come_quickly_with_a_way_out(self):
        def loops(n, rng):
            while rng.randint(1, 6) != 6:
                try:
                    rng.choice("ab")
                except Exception:
                    return n

        limit = oddsmith.LimitError
        self.refused(loops, "may never end", limit)
        self.refused(lambda n, rng: rng.shuffle(list(range(52))), "paths.*roll", limit)
        self.refused(lambda n, rng: sum(rng.randint(1, 6) for _ in range(9)), "500 paths", limit,
                     max_paths=500)
        self.refused(lambda n, rng: rng.sample(range(10**12), 1)[0], "paths", limit)
        self.refused(lambda n, rng: rng.maximize(range(10**12)), "paths", limit)
        self.refused(lambda n, rng: n + 1, "100 states.*max_states", limit, max_states=100)
        self.refused(lambda n, rng: (n,), "nested", limit)
        self.refused(lambda n, rng: (1, frozenset([n])), "nested", limit)

    def test_states_that_grow_are_refused_before_they_fill_the_memory(self):
        self.refused(lambda text, rng: text + "x" * 1000, "keep growing.*8 MiB.*max_memory",
                     oddsmith.LimitError, start="", max_memory=64)

    def test_the_users_own_exception_comes_through(self):
        with self.assertRaises(ZeroDivisionError) as caught:
            solve(3, step(lambda n, rng: n - 1 + 0 // n))
        self.assertIn("state 0", getattr(caught.exception, "__notes__", ["state 0"])[0])

    def test_moves_from_a_range_are_its_numbers(self):
        for moves in (range(30_000), range(50, -7, -3), range(10**30, 10**30 + 9)):
            best = solve(0, step(lambda _, rng: oddsmith.outcome("x", rng.maximize(moves) % 1000)))
            self.assertEqual(best.expectations["payoff"], max(move % 1000 for move in moves))

    def test_a_step_needs_its_decorator(self):
        with self.assertRaisesRegex(oddsmith.GameError, "@oddsmith.step"):
            solve(0, lambda state, rng: state)

    def test_a_choice_with_nothing_to_play_for_is_refused(self):
        def counts(_, rng):
            rng.count("turns", rng.minimize([1, 2]))
            return outcome("end")

        for function in (lambda _, rng: outcome(rng.maximize(["loss", "win"])), counts,
                         lambda _, rng: outcome(str(rng.chance(rng.maximize([0.1, 0.9])))),
                         lambda _, rng: outcome(rng.maximize("ab", sees=0))):
            self.refused(function, "^state '7': .*nothing to play for.*objective=")
        with self.assertRaisesRegex(oddsmith.GameError, "nothing to play for"):
            solve(0, lambda _: oddsmith.simultaneous("ab", "ab", lambda a, b: outcome(a + b)))
        self.assertEqual(solve(0, step(counts), objective="turns").value(), 1)

    def test_a_choice_that_changes_nothing_needs_no_payoff(self):
        door = step(lambda _, rng: outcome(str(rng.maximize([1, 2, 3]) == rng.randint(1, 3))))
        self.assertEqual(solve(0, door).outcomes["True"], F(1, 3))

    def test_a_game_that_no_play_ends_is_refused(self):
        self.refused(lambda _, rng: rng.choice(["win", "loss"]), r"no play ever ends.*'loss'.*outcome\(")
        self.refused(lambda _, rng: ("win", 1), "no play ever ends")
        with self.assertRaisesRegex(oddsmith.GameError, "no play ever ends"):
            solve(0, lambda _: oddsmith.weighted({"win": 1, "loss": 2}))

    def test_a_sample_needs_a_count_for_each_item(self):
        self.refused(lambda _, rng: outcome(rng.sample("abc", 1, counts=[1, 2])[0]), "as many counts")
