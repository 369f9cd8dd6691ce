"""oddsmith.exact on ordinary Python. Each value is worked out by hand, or by plain enumeration."""
import collections
import contextlib
import dataclasses
import enum
import functools
import io
import itertools
import pathlib
import random
import sys
import tempfile
import unittest
from fractions import Fraction as F
from random import choice

import random_programs
from exact_case import Case, d6, exact, odds_of, oddsmith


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
