"""oddsmith.exact on ordinary Python. Each value is worked out by hand, or by plain enumeration."""
import collections
import contextlib
import dataclasses
import enum
import functools
import io
import itertools
import logging
import math
import os
import pathlib
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from fractions import Fraction as F
from random import choice, random as fraction

import random_programs
from support import BUILD, ROOT, import_package

oddsmith = import_package()
exact = oddsmith.exact

try:
    import numpy as np
except ImportError:
    np = None


def d6():
    return random.randint(1, 6)


def odds_of(results):
    counts = collections.Counter(results)
    return {result: F(count, sum(counts.values())) for result, count in counts.items()}


def throws(dice):
    return itertools.product(range(1, 7), repeat=dice)


def ways_to_throw(dice, total):
    return sum((-1)**k * math.comb(dice, k) * math.comb(total - 6 * k - 1, dice - 1)
               for k in range((total - dice) // 6 + 1))


class Case(unittest.TestCase):
    def assert_encloses(self, bounds, value):
        self.assertTrue(bounds.lower <= value <= bounds.upper and bounds.upper - bounds.lower <= 1e-9, bounds)

    def assert_refused(self, pattern, function, *arguments, kind=oddsmith.GameError, **options):
        with self.assertRaisesRegex(kind, pattern):
            exact(function, *arguments, **options)


class RandomPrograms(Case):
    def test_each_agrees_with_enumeration_of_its_unchanged_code(self):
        compared = [(seed, random_programs.compared(oddsmith, seed, 500)) for seed in range(150)]
        for seed, (found, expected) in [each for each in compared if each[1]]:
            self.assertEqual(found, expected, f"seed {seed}")
        self.assertGreater(sum(both is not None for _, both in compared), 90)


class Loops(Case):
    def test_a_loop_without_end_is_a_cycle(self):
        def ruin(money):
            while 0 < money < 10:
                money += 1 if random.random() < 18 / 37 else -1
            return money == 10

        ratio = F(19, 18)
        self.assertEqual(exact(ruin, 5)[True], (ratio**5 - 1) / (ratio**10 - 1))

    def test_recursion_in_the_last_act_is_a_cycle_too(self):
        def ruin(money):
            if money in (0, 5):
                return money
            return ruin(money + random.choice([-1, 1]))

        self.assertEqual(exact(ruin, 2), {0: F(3, 5), 5: F(2, 5)})

    def test_loops_in_try_with_generators_and_constructors(self):
        def sixes():
            while True:
                while d6() != 6:
                    pass
                yield "six"

        class Wait:
            def __init__(self):
                self.throws = 1
                while d6() != 6:
                    self.throws += 1

        def play():
            try:
                with contextlib.suppress(KeyError):
                    for _ in zip(range(1), ["once"]):
                        first = Wait()
                    for word in sixes():
                        if d6() > 3:
                            raise KeyError(word)
            finally:
                second = Wait()
            return first.throws, second.throws > 0

        with self.assertRaisesRegex(oddsmith.LimitError, r"__init__\(\), line \d+ .* can stop"):
            exact(play)

    def test_a_loop_reached_only_through_a_callback_is_found(self):
        def until(test, source):
            count = 1
            while not test(source()):
                count += 1
            return count

        self.assertEqual(exact(until, lambda face: face == 6, functools.partial(random.randint, 1, 6)).mean(),
                         6)

    def test_play_that_never_ends(self):
        def stuck():
            square = d6()
            while square > 4:
                square = 11 - square
            return square

        answer = exact(stuck)
        self.assertEqual((answer.never_ends, answer[1], answer.given(lambda _: True).mean()),
                         (F(1, 3), F(1, 6), F(5, 2)))
        self.assertRaisesRegex(oddsmith.GameError, "never ends", answer.mean)

    def test_states_without_end_give_bounds(self):
        def exploding():
            face = d6()
            return face + exploding() if face == 6 else face

        def deuce():
            lead = played = 0
            while abs(lead) < 2 or played < 2:
                lead += 1 if random.random() < 0.6 else -1
                played += 1
            return lead > 0

        self.assert_encloses(exact(exploding).at_least(9), F(1, 6) * F(4, 6))
        self.assert_encloses(exact(deuce).mean(), F(9, 13))
        self.assertRaisesRegex(oddsmith.GameError, "no mean can be proven", exact(exploding).mean)

    def test_turns_from_an_iterator_of_the_library(self):
        def duel():
            for player in itertools.cycle("ab"):
                if d6() == 6:
                    return player

        self.assertEqual(exact(duel)["a"], F(6, 11))

    def test_a_class_defined_inside_and_a_set_of_its_objects(self):
        def play():
            class Player:
                def __init__(self, name):
                    self.name = name

            left = {Player(name) for name in "abc"}
            while len(left) > 1:
                if d6() < 3:
                    left.remove(random.choice(list(left)))
            return left.pop().name

        self.assertEqual(exact(play), dict.fromkeys("abc", F(1, 3)))


class Counters(Case):
    def test_in_a_variable_an_attribute_an_entry_and_a_list(self):
        @dataclasses.dataclass
        class Game:
            throws: int = 0
            log: list = dataclasses.field(default_factory=list)

        def play():
            game, faces, text, cost = Game(), collections.Counter(), "", 0.0
            while True:
                face = d6()
                game.throws += 1
                game.log.append(f"throw {game.throws} is {face}")
                faces[face] += 1
                text += str(face)
                cost += 0.5
                if face == 6:
                    print(text, ", ".join(game.log))
                    return {"throws": game.throws, "lines": len(game.log), "ones": faces[1], "cost": cost + 1}

        answer = exact(play)
        self.assertEqual([answer.part(key).mean() for key in ("throws", "lines", "ones", "cost")],
                         [6, 6, 1, 4])
        throws = answer.part("throws")
        self.assertEqual((throws.variance(), throws[300], throws.at_least(200)),
                         (30, F(5, 6)**299 / 6, F(5, 6)**199))
        self.assertEqual(answer.map(lambda result: result["throws"] - result["ones"]).mean(), 5)

    def test_a_counter_that_is_looked_at_is_state(self):
        def is_late(turn):
            return turn > 3

        def play():
            turn = 0
            while not is_late(turn) and d6() < 6:
                turn += 1
            return turn

        self.assertEqual(exact(play)[4], F(5, 6)**4)

    def test_a_counter_that_counts_in_only_some_endings_or_is_set_anew(self):
        def rounds_if_won():
            rounds = 0
            while True:
                rounds += 1
                face = d6()
                if face > 4:
                    return rounds if face == 6 else 0

        def last_streak():
            streak = 0
            for _ in range(4):
                streak += 1
                if random.random() < 0.5:
                    streak = 0
            return streak

        self.assertEqual((exact(rounds_if_won).mean(), exact(rounds_if_won)[0]), (F(3, 2), F(1, 2)))
        self.assertEqual(exact(last_streak), {0: F(1, 2), 1: F(1, 4), 2: F(1, 8), 3: F(1, 16), 4: F(1, 16)})

    def test_a_list_that_was_there_before_keeps_its_length(self):
        history = ["start", "more"]

        def play():
            while d6() < 4:
                history.append("again")
            return len(history)

        self.assertEqual((exact(play).mean(), history), (3, ["start", "more"]))

    def test_two_counters_jointly(self):
        def play():
            heads = tails = 0
            while (toss := random.randrange(3)) < 2:
                heads += toss
                tails += 1 - toss
            return heads, tails

        answer = exact(play)
        self.assertEqual(answer[2, 1], 3 * F(1, 3)**4)
        self.assertLessEqual(answer.rest, 1e-9)
        self.assertEqual(sum(answer.values()) + answer.rest, 1)


class Draws(Case):
    def test_every_way_to_name_the_generator(self):
        own = random.Random(1)

        def play():
            random.seed(int(time.time()))
            return (choice([0, 1]) + own.getrandbits(1) + random.Random(5).randrange(0, 4, 2) // 2
                    + (fraction() < 0.5) + random.SystemRandom().randint(0, 1))

        self.assertEqual(exact(play), {k: F(math.comb(5, k), 32) for k in range(6)})

    def test_one_real_number_compared_twice_is_one_draw(self):
        def play():
            u = random.uniform(-1, 3)
            return "low" if u < 0 else int(u) if 2 - u >= 0.5 else round(u / 2)

        self.assertEqual(exact(play), {"low": F(1, 4), 0: F(1, 4), 1: F(1, 2)})

    def test_floats_are_the_fractions_that_were_meant(self):
        self.assertEqual(exact(lambda: random.random() < 0.1 + 0.2)[True], F(3, 10))
        self.assertEqual(exact(lambda: random.choices("ab", cum_weights=[1 / 3, 1.0])[0])["a"], F(1, 3))

    def test_many_dice_whose_order_does_not_matter(self):
        def by_loop():
            dice = []
            for _ in range(10):
                dice.append(d6())
            return sum(dice) if 7 not in dice else None

        for play in (by_loop, lambda: sum(d6() for _ in range(10)),
                     lambda: sum(random.choices(range(1, 7), k=10))):
            self.assertEqual(exact(play)[30], F(ways_to_throw(10, 30), 6**10))

    def test_a_real_deck(self):
        Card = collections.namedtuple("Card", "rank suit")
        deck = [Card(rank, suit) for rank in range(13) for suit in "shdc"]

        def flush():
            random.shuffle(deck)
            return len({card.suit for card in deck[:5]}) == 1

        def first_ace():
            cards = [f"{rank}{suit}" for rank in "A23456789TJQK" for suit in "shdc"]
            random.shuffle(cards)
            for turned, card in enumerate(cards, 1):
                if card[0] == "A":
                    return turned

        self.assertEqual(exact(flush)[True], F(4 * math.comb(13, 5), math.comb(52, 5)))
        self.assertEqual(exact(first_ace).mean(), F(53, 5))
        self.assertEqual(exact(lambda: sum(card.rank == 0 for card in random.sample(deck, 13)))[4],
                         F(math.comb(48, 9), math.comb(52, 13)))
        self.assertEqual(deck[0], (0, "s"))

    def test_a_face_down_card_is_never_seen_as_one(self):
        class Suit(enum.Enum):
            RED = 1
            BLACK = 2

        def play():
            cards = [Suit.RED, Suit.BLACK, "a", "a", None, (1, 2)]
            random.shuffle(cards)
            top = cards[0]
            return (top is Suit.RED, top is None, type(top) is str, isinstance(top, tuple),
                    "".join(card for card in cards if card == "a"), isinstance(top, tuple) and "%d%d" % top)

        self.assertEqual(sorted(exact(play).values()), [F(1, 6)] * 4 + [F(1, 3)])

    def test_a_draw_that_python_refuses_is_refused_in_the_same_way(self):
        def play():
            try:
                return random.choice([] if d6() < 3 else [random.randint(2, 1)])
            except (IndexError, ValueError) as error:
                return type(error).__name__

        self.assertEqual(exact(play), {"IndexError": F(1, 3), "ValueError": F(2, 3)})


@unittest.skipUnless(np, "NumPy is not installed")
class NumPy(Case):
    def test_its_draws(self):
        rng = np.random.default_rng(3)
        state = rng.bit_generator.state

        def hand():
            deck = np.array(["land"] * 3 + ["spell"] * 7)
            return int((rng.permutation(deck)[:3] == "land").sum())

        def shuffled():
            seats = np.arange(3)
            np.random.shuffle(seats)
            return seats

        for play, expected in [
                (lambda: np.random.randint(1, 7, size=2)[0] * 10, odds_of(range(10, 70, 10))),
                (lambda: rng.integers(1, 6, endpoint=True), odds_of(range(1, 7))),
                (lambda: np.random.choice(["a", "b"], p=[0.25, 0.75]), {"a": F(1, 4), "b": F(3, 4)}),
                (lambda: np.random.default_rng(1).choice(3, 2, replace=False).sum(), odds_of([1, 2, 3])),
                (lambda: np.random.RandomState(0).binomial(2, 1 / 3), {0: F(4, 9), 1: F(4, 9), 2: F(1, 9)}),
                (lambda: np.sum(rng.random(2) < 0.5), odds_of([0, 1, 1, 2])),
                (hand, {k: F(math.comb(3, k) * math.comb(7, 3 - k), 120) for k in range(4)}),
                (shuffled, odds_of(itertools.permutations(range(3))))]:
            self.assertEqual(exact(play), expected)
        self.assertEqual(exact(lambda: np.random.randint(1, 7, size=12).sum())[40],
                         F(ways_to_throw(12, 40), 6**12))
        self.assertEqual(rng.bit_generator.state, state)

    def test_it_may_be_loaded_for_the_first_time_by_the_simulator(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "late.py")
            path.write_text("import oddsmith\ndef play():\n    import numpy\n"
                            "    return numpy.random.randint(1, 7)\nprint(oddsmith.exact(play).mean())")
            found = {"PYTHONPATH": str(ROOT / "python"), "ODDSMITH_BUILD": str(BUILD)}
            self.assertEqual(subprocess.check_output([sys.executable, path], env=found, text=True), "7/2\n")

    def test_an_array_is_part_of_the_state(self):
        board = np.zeros(3, int)

        def play():
            while board.max() < 2:
                board[np.random.randint(3)] += 1
            return int(board.sum())

        self.assertEqual(exact(play), {2: F(1, 3), 3: F(4, 9), 4: F(2, 9)})
        self.assertEqual(board.tolist(), [0, 0, 0])
        self.assert_refused("normal", lambda: np.random.normal() > 0)


class Surroundings(Case):
    def test_nothing_is_shown_waited_for_or_written(self):
        with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as shown:
            path = pathlib.Path(folder, "kept.txt")
            path.write_text("kept")

            def play():
                total = 0
                with open(path, "w") as file:
                    for _ in range(2):
                        print("throwing", total := total + d6())
                        logging.getLogger("game").error("total %s", total)
                        file.write(f"{total}\n")
                        time.sleep(100)
                path.write_text("lost")
                os.remove(path)
                return total

            self.assertEqual(exact(play), odds_of(map(sum, throws(2))))
            self.assertEqual((path.read_text(), os.listdir(folder), shown.getvalue()),
                             ("kept", ["kept.txt"], ""))

    def test_all_is_left_as_it_was_even_after_a_refusal(self):
        scores, turns = {"total": 0}, itertools.count()

        def play(items):
            scores["total"] += d6()
            items.pop()
            return next(turns) if scores["total"] < 6 else random.gauss(0, 1)

        items, before = [1, 2], (random.getstate(), random.randint, play.__code__, print, time.time)
        self.assert_refused("gauss", play, items)
        self.assertEqual((random.getstate(), random.randint, play.__code__, print, time.time), before)
        self.assertEqual((scores, items, next(turns)), ({"total": 0}, [1, 2], 0))

    def test_methods_partials_and_cells(self):
        class Die:
            sides = 4

            def throw(self, bonus):
                return random.randint(1, self.sides) + bonus

        cell = random_programs.defined(
            "import random\ndef wait():\n    return 1 if random.random() < 0.5 else 1 + wait()\n")
        self.assertEqual(exact(Die().throw, 1).mean(), F(7, 2))
        self.assertEqual(exact(functools.partial(Die().throw, bonus=2)).mean(), F(9, 2))
        self.assert_encloses(exact(cell["wait"])[2], F(1, 4))

    def test_a_function_without_source_is_followed_by_running_it_again(self):
        namespace = {"random": random}
        exec("def two(): return random.randint(1, 6) + random.randint(1, 6)\n"
             "def wait():\n    while random.randint(1, 6) < 6: pass", namespace)
        self.assertEqual(exact(namespace["two"])[7], F(1, 6))
        self.assert_refused("source of wait", namespace["wait"], kind=oddsmith.LimitError)

    def test_another_thread_keeps_real_numbers_and_its_output(self):
        drawn, is_done, usual = [], threading.Event(), random.random

        def other():
            while not is_done.is_set():
                if random.random is not usual:
                    drawn.append(random.Random().random())

        thread = threading.Thread(target=other)
        thread.start()
        while len(drawn) < 100:
            self.assertEqual(exact(d6).mean(), F(7, 2))
        is_done.set()
        thread.join()
        self.assertEqual(set(map(type, drawn)), {float})

    def test_ctrl_c_stops_it_even_inside_a_bare_except(self):
        def play():
            x = y = 0
            while True:
                try:
                    x, y = x + d6(), max(x, y) + d6()
                except:  # noqa: E722
                    pass

        before = signal.signal(signal.SIGALRM, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGALRM, before)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        self.assertRaises(KeyboardInterrupt, exact, play)
        self.assertIs(type(random.random()), float)


class CornersOfPython(Case):
    def test_a_set_keeps_its_order_across_a_stop(self):
        def order(a, b, c):
            seen = {16, a}
            seen.add(b)
            seen.discard(16)
            for each in c():
                seen.add(each)
            return seen.pop(), *seen, *frozenset([b, a])

        def draw():
            return random.choice([0, 8, 1, 9])

        def play():
            a, b = draw(), draw()
            return order(a, b, lambda: [draw()])

        every = itertools.product([0, 8, 1, 9], repeat=3)
        self.assertEqual(dict(exact(play)), odds_of(order(a, b, lambda: [c]) for a, b, c in every))
        self.assertEqual(dict(exact(lambda: list(set([draw() for _ in range(2)]))[0])),
                         odds_of(list(set(pair))[0] for pair in itertools.product([0, 8, 1, 9], repeat=2)))

    def test_what_a_print_raises_or_shows_may_have_a_say(self):
        def caught():
            hand = [card for card in range(3) if random.randint(1, 20) > 1]
            try:
                print(hand[0])
            except IndexError:
                return True
            return False

        def read_back():
            with contextlib.redirect_stdout(io.StringIO()) as shown:
                print(choice(["win", "lose", "lose"]))
            return "win" in shown.getvalue()

        self.assertEqual((exact(caught)[True], exact(read_back)[True]), (F(1, 8000), F(1, 3)))

    def test_an_attribute_of_a_member_of_an_enum_is_state(self):
        Spell = enum.Enum("Spell", "FIRE")
        Spell.FIRE.is_used = False

        def play():
            if random.randint(1, 50) == 1:
                Spell.FIRE.is_used = True
            d6()
            return Spell.FIRE.is_used

        self.assertEqual((exact(play)[True], Spell.FIRE.is_used), (F(1, 50), False))

    @unittest.skipIf(sys.version_info < (3, 10), "it has no match statement")
    def test_a_pattern_sees_into_cards(self):
        with tempfile.TemporaryDirectory() as folder:
            path = pathlib.Path(folder, "aces.py")
            path.write_text("import random\ndef play():\n"
                            "    match random.sample([(rank, suit) for rank in 'AKQ' for suit in 'shdc'], "
                            "2):\n        case [('A', _), ('A', _)]: return True\n")
            namespace = {}
            exec(compile(path.read_text(), path, "exec"), namespace)
            self.assertEqual(exact(namespace["play"])[True], F(4, 12) * F(3, 11))

    def test_two_real_numbers_compared(self):
        self.assertEqual(exact(lambda: random.random() < random.random())[True], F(1, 2))


class Refusals(Case):
    def test_each_names_its_function_its_line_and_the_way_round(self):
        @functools.lru_cache
        def cached():
            return d6()

        def circle():
            return random.random()**2 + random.random()**2 < 1

        def clock():
            return d6() + int(time.time()) % 2

        def asks():
            return input("again?")

        def fails():
            return [1, 2, 3][d6()]

        def half():
            return d6() * random.random()

        for function, pattern in [(circle, "real number"), (clock, "time"), (asks, "input"),
                                  (fails, "IndexError")]:
            self.assert_refused(
                rf"{function.__name__}\(\), line \d+ of test_python_exact.py: .*{pattern}.*; \w", function)
        self.assert_refused("real number", half)
        self.assert_refused("cached", lambda: cached() + cached())
        self.assert_refused("exact.play, 6.", d6())

    def test_too_many_states_name_the_variable(self):
        def collect():
            rolled = []
            while len(rolled) < 30 or rolled[0] != rolled[-1]:
                rolled.append(random.randrange(20))
            return True

        self.assert_refused(r"`rolled` in collect\(\)", collect, kind=oddsmith.LimitError)

    def test_what_cannot_be_put_back_is_not_touched(self):
        supply = (face for face in range(5))
        self.assert_refused("`supply`", lambda: next(supply) + d6())
        self.assertEqual(next(supply), 0)

    def test_the_witness_catches_a_draw_that_has_escaped(self):
        escaped = (random.random,)
        self.assert_refused("real random number", lambda: escaped[0]() < 0.5)
        without_source = eval("lambda: type(random.random()) is float", {"random": random})
        self.assert_refused("a real play gave True", without_source)
