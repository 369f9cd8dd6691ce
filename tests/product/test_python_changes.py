"""A function that changes something outside itself, or has dice of its own, is solved rightly or refused."""
import collections
import functools
import importlib.util
import itertools
import random
import secrets
import subprocess
import sys
import tempfile
import threading
import types
import unittest
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F
from pathlib import Path

from support import ROOT, import_package

oddsmith = import_package()
outcome, solve, step = oddsmith.outcome, oddsmith.solve, oddsmith.step


def game(setup, body):
    """A step with that body, in a module that begins with `setup`. Its state is `n`."""
    names = {"__name__": "game", "outcome": outcome, "oddsmith": oddsmith}
    exec(f"import collections, functools, itertools, types\n{setup}\ndef play(n, rng):\n"
         + "".join(f"    {line}\n" for line in body.split("\n")), names)
    return step(names["play"])


class Refused(unittest.TestCase):
    def refused(self, function, pattern, start=0):
        with self.assertRaisesRegex(oddsmith.GameError, pattern):
            solve(start, function)

    def test_a_counter_that_is_read(self):
        for setup, turns in [("turns = 0", "turns"), ("box = [0]", "box[0]"),
                             ("box = {'a': {'b': 0}}", "box['a']['b']"),
                             ("box = types.SimpleNamespace(turns=0)", "box.turns"),
                             ("class Box:\n    turns = 0", "Box.turns"), ("", "play.__dict__['turns']"),
                             ("class Box:\n    __slots__ = 'turns',\nbox = Box()\nbox.turns = 0",
                              "box.turns"),
                             ("box = types.ModuleType('box')\nbox.turns = 0", "box.turns"),
                             ("box = collections.Counter()", "box['turns']"),
                             ("box = bytearray(1)", "box[0]")]:
            function = game(setup, f"global turns\n{turns} += 1\nif {turns} == 200: return outcome('late')\n"
                                   "return outcome('won') if rng.chance(0.01) else n")
            function.turns = 0
            with self.subTest(turns):
                self.refused(function, "changes `.*(turns|box)")

    def test_what_one_state_leaves_for_another(self):
        for setup, change, test in [("key = False", "key = True", "key"), ("key = None", "key = 1", "key"),
                                    ("", "key = 1", "'key' in globals()"),
                                    ("bag = set()", "bag.add(1)", "bag"),
                                    ("bag = {}", "bag['key'] = 1", "'key' in bag"),
                                    ("bag = []", "bag.append(1)", "len(bag) > 100"),
                                    ("bag = {1: 1}", "bag.pop(1, 0)", "bag"),
                                    ("bag = []\nput = bag.append", "put(1)", "len(bag) > 100"),
                                    ("key = 0", "key = rng.choice([3, 0])", "key == 3"),
                                    ("bag = [1, 2]", "bag.reverse()", "bag[0] == 1"),
                                    ("@functools.cache\ndef bag(): return [1] * 99", "bag().pop()", "bag()")]:
            with self.subTest(change):
                self.refused(game(setup, f"global key\nif n: return outcome(str(bool({test})))\n"
                                         f"if rng.chance(0.5): {change}\nreturn 1"),
                             "changes `.*(key|bag|put)")

    def test_what_one_state_sets_and_a_later_one_clears(self):
        cases = [("key = False", "key = True", "key", "key = False"),
                 ("key = []", "key.append(1)", "key", "key.clear()"),
                 ("key = set()", "key.add(1)", "key", "key.clear()"),
                 ("key = {}", "key[1] = 1", "1 in key", "key.clear()"),
                 ("key = [0] * 900", "key[7] = 1", "key[7]", "key[7] = 0"),
                 ("key = bytearray(1)", "key[0] = 1", "key[0]", "key[0] = 0"),
                 ("class key:\n    held = 0", "key.held = 1", "key.held", "key.held = 0"),
                 ("import threading\nkey = threading.local()\nkey.held = 0", "key.held = 1", "key.held",
                  "key.held = 0")]
        if importlib.util.find_spec("numpy"):
            cases.append(("import numpy\nkey = numpy.array([None])", "key[0] = 1", "key[0]", "key[0] = None"))
        for (setup, take, test, drop), far in itertools.product(cases, [5, 3000]):
            with self.subTest(take, far=far):
                self.refused(game(f"calls = 0\n{setup}", f"""global key, calls
calls += 1
if n == 'chest': {take}; return 'door'
if n == 'door': held = bool({test}); {drop}; return outcome(str(held))
rng.randint(1, 6)
return rng.choice(['chest', 'door']) if n == {far} else n + 1"""), "changes .*`key")

    def test_a_late_change_that_the_source_shows(self):
        bag, prices = [], dict.fromkeys(range(100), 1)

        @step
        def walk(n, rng):
            held = bag
            if n == "chest":
                held.append(prices[0])
                return "door"
            if n == "door":
                return outcome(str(held and held.pop()))
            return rng.choice(["chest", "door"]) if n == 9000 else n + 1

        self.refused(walk, "changes `bag`")

    def test_a_change_that_ends_as_it_began(self):
        self.refused(game("bag = {'key'}", "if n == 0: bag.clear(); return rng.choice([1, 2])\n"
                                           "if n == 1: bag.add('key'); return 2\n"
                                           "return outcome(str('key' in bag))"), "changes `bag`")

    def test_a_cached_list_that_is_changed_as_soon_as_it_is_made(self):
        self.refused(game("@functools.cache\ndef deck(): return [1, 2]",
                          "if n: return outcome(str(2 in deck()))\n"
                          "if rng.chance(0.5) and 2 in deck(): deck().remove(2)\nreturn 1"), "deck returns")

    def test_a_state_that_is_changed(self):
        class Hero:
            health = 5

        @step
        def blow(hero, rng):
            if hero == "start":
                return Hero()
            hero.health -= rng.randint(1, 6)
            return outcome("dead") if hero.health <= 0 else hero

        hero = Hero()
        for start in hero, "start":
            self.refused(blow, "changes `state.health`", start)
        self.assertEqual(hero.health, 5)

    def test_a_deck_is_left_as_it_was(self):
        deck = [1, 2, 3]
        for draw in (lambda rng: deck.pop(rng.randrange(len(deck))),
                     lambda rng: rng.shuffle(deck) or deck[0]):
            self.refused(step(lambda _, rng: outcome(str(draw(rng)))), "changes `deck`")
            self.assertEqual(deck, [1, 2, 3])

    def test_an_iterator(self):
        def endless():
            while True:
                yield 1

        for cards in itertools.count(), itertools.cycle("ab"), iter(range(99)), endless():
            for _ in range(3):
                self.refused(step(lambda _, rng: outcome(str(next(cards)))), "changes `cards`")

    def test_dice_of_its_own(self):
        class Die(random.Random):
            pass

        own, rules, roll = random.Random(1), types.SimpleNamespace(die=Die(1)), random.Random(1).random
        system = random.SystemRandom()
        for draw in (lambda: own.random(), lambda: rules.die.random(), roll, lambda: random.Random().random(),
                     lambda: system.random(), lambda: secrets.randbelow(9), lambda: random.gauss(0, 1),
                     functools.cache(own.random)):
            self.refused(step(lambda _, rng: outcome("rare" if draw() == 7e7 else rng.choice("ab"))),
                         "draws from")
        self.refused(lambda _: outcome(str(own.random() < 1e-9)), "draws from `own`")
        self.refused(lambda _: outcome(str(random.random() < 1e-9)), "real `random`")

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "needs NumPy")
    def test_numpys_dice_and_arrays(self):
        import numpy

        new, old, health = numpy.random.default_rng(1), numpy.random.RandomState(1), numpy.array([900, 900])
        for draw in (lambda: new.integers(9), lambda: old.rand(), lambda: numpy.random.default_rng().random(),
                     lambda: numpy.random.rand()):
            self.refused(step(lambda _, rng: outcome("rare" if draw() == 7e7 else rng.choice("ab"))),
                         "draws from")

        @step
        def blow(n, rng):
            health[rng.randint(0, 1)] -= 1
            return outcome("end") if min(health) < 0 or rng.chance(0.1) else n

        self.refused(blow, "changes `health`")

    def test_a_file_is_not_written_either(self):
        own = random.Random(1)
        with tempfile.TemporaryDirectory() as folder:
            with self.assertRaisesRegex(oddsmith.GameError, "draws from"):
                oddsmith.write_game(0, lambda _: outcome(str(own.random())), Path(folder, "game"))
            self.assertEqual(list(Path(folder).iterdir()), [])


class Harmless(unittest.TestCase):
    def three_in_a_row(self, setup, lines):
        """`lines` set `after` to n + 1. Three heads in a row take 14 tosses."""
        function = game(setup, f"global memo, calls\nif n == 3: return outcome('end')\n{lines}\n"
                               "rng.count('tosses')\nreturn after if rng.chance(0.5) else 0")
        self.assertEqual(solve(0, function).expectations["tosses"], 14)
        return function.__globals__

    def test_caches(self):
        for setup, lines in [
                ("memo = {}", "after = memo.setdefault(n, [n + 1])[0]"),
                ("memo = None", "memo = memo or [1, 2, 3]\nafter = memo[n]"),
                ("memo = [-1] * 3", "if memo[n] < 0: memo[n] = n + 1\nafter = memo[n]"),
                ("memo = [1]", "while len(memo) <= n: memo.append(memo[-1] + 1)\nafter = memo[n]"),
                ("memo = {}", "if n not in memo: memo.clear()\nafter = memo.setdefault(n, n + 1)"),
                ("@functools.lru_cache(2)\ndef f(n): return [n + 1]", "after = f(n)[0]"),
                ("def f(n, memo={}): return memo.setdefault(n, n + 1)", "after = f(n)"),
                ("class Rules:\n    @functools.cached_property\n    def ways(self): return [1, 2, 3]\n"
                 "rules = Rules()", "after = rules.ways[n]"),
                ("memo = {}\ncalls = 0", "calls += n in memo\nafter = memo.setdefault(n, n + 1)"),
                ("memo = 0", "memo = n\nafter = memo + 1"),
                ("import random", "random.Random()\nafter = n + 1"),
                ("import random", "own = random.Random()\nown.seed(n)\nafter = n + own.randint(1, 1)"),
                ("import random", "after = n + random.Random(n).randint(1, 1)")]:
            with self.subTest(lines):
                self.three_in_a_row(setup, lines)

    def test_a_log_or_a_counter_that_is_not_read_keeps_its_entries(self):
        names = self.three_in_a_row("log = []\ncalls = 0\ntally = collections.Counter()",
                                    "log.append(n)\ncalls += 1\ntally[n] += 1\nafter = n + 1")
        self.assertEqual((names["log"], names["calls"], names["tally"]),
                         ([0, 0, 1, 1, 2, 2], 6, collections.Counter(names["log"])))

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "needs NumPy")
    def test_an_import_that_seeds_a_generator(self):
        script = ("import oddsmith\ndef play(_, rng):\n    import numpy.random\n"
                  "    return oddsmith.outcome(str(rng.randint(1, 6)))\n"
                  "print(oddsmith.solve(0, oddsmith.step(play)).outcomes['1'])")
        printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT / "python", text=True)
        self.assertEqual(printed, "1/6\n")

    def test_another_threads_dice(self):
        done = threading.Event()

        def throw():
            while not done.is_set():
                random.Random().random(), random.random()

        threading.Thread(target=throw).start()
        self.addCleanup(done.set)
        walk = step(lambda n, rng: outcome(str(rng.chance(0.5))) if n == 20000 else n + 1)
        self.assertEqual(solve(0, walk).outcomes["True"], F(1, 2))

    def test_a_cache_that_threads_share(self):
        memo = {}

        def steps_to(goal):
            @step
            def walk(n, rng):
                if (n, goal) not in memo:
                    memo[n, goal] = n + 1
                rng.count("steps")
                return outcome("end") if memo[n, goal] == goal else n + 1

            return solve(0, walk).expectations["steps"]

        with ThreadPoolExecutor(4) as threads:
            self.assertEqual(list(threads.map(steps_to, range(50, 58))), list(range(50, 58)))
