"""Only what cannot be told apart is merged: as a draw, a state, a move or a view."""
import copy
import dataclasses
import enum
import functools
import itertools
import json
import pickle
import tempfile
import unittest
from collections import namedtuple
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path

from support import ask, import_package

oddsmith = import_package()
outcome, solve, step = oddsmith.outcome, oddsmith.solve, oddsmith.step

Hit, Heal = namedtuple("Hit", "amount"), namedtuple("Heal", "amount")


@dataclasses.dataclass
class Goblin:
    health: int = 1


@dataclasses.dataclass(frozen=True)
class Card:
    rank: int
    suit: str = dataclasses.field(default="", compare=False)


EQUAL_PAIRS = [(Hit(2), Heal(2)), (True, 1), (1, 1.0), (F(1, 2), 0.5), (0.0, -0.0), ((1, (True,)), (1, (1,))),
               (frozenset([True]), frozenset([1])), (Card(1, "a"), Card(1, "b")), (Hit(2), (2,)),
               (Decimal("1.0"), Decimal("1.00"))]


class Draws(unittest.TestCase):
    def test_either_of_two_equal_objects_can_be_drawn(self):
        def shuffled(rng, items):
            rng.shuffle(items)
            return items[0]

        for draw in (lambda rng, items: rng.choice(items), lambda rng, items: rng.sample(items, 2)[1],
                     lambda rng, items: rng.choices(items, [1, 1])[0], shuffled):
            @step
            def arrow(_, rng):
                left, right = Goblin(), Goblin()
                draw(rng, [left, right]).health -= 1
                return outcome("right" if left.health else "left")

            @step
            def gift(_, rng):
                mine, yours = ([],), ([],)
                draw(rng, [mine, yours])[0].append("coin")
                return outcome("mine" if mine[0] else "yours")

            @step
            def deal(_, rng):
                top, bottom = Card(1), Card(1)
                return outcome("top" if draw(rng, [top, bottom]) is top else "bottom")

            for function, name in (arrow, "left"), (gift, "mine"), (deal, "top"):
                self.assertEqual(solve(0, function).outcomes[name], F(1, 2))

    def test_equal_values_of_different_kinds_are_different_draws_and_states(self):
        for pair in EQUAL_PAIRS:
            played = solve("start", step(lambda now, rng: rng.choice(pair) if now == "start" else
                                         outcome(repr(now))))
            nodes = solve("start", lambda now: oddsmith.weighted(zip([1, 3], pair)) if now == "start" else
                          outcome(repr(now)))
            self.assertEqual([played.outcomes[repr(item)] for item in pair], [F(1, 2), F(1, 2)])
            self.assertEqual([nodes.outcomes[repr(item)] for item in pair], [F(1, 4), F(3, 4)])

    def test_what_is_alike_is_still_one_branch(self):
        for make in (Card, Hit, lambda rank: (rank, "x"), str):
            @step
            def deal(_, rng):
                cards = [make(rank) for rank in [1] * 10 + [2] * 2]
                rng.shuffle(cards)
                return outcome(str(cards[0] == make(2)))

            self.assertEqual(solve(0, deal, max_paths=66).outcomes["True"], F(1, 6))

    def test_a_village_of_objects_has_the_odds_of_a_recursion(self):
        @dataclasses.dataclass
        class Person:
            is_wolf: bool
            is_alive: bool = True

        @step
        def day_and_night(state, rng):
            people = [Person(True) for _ in range(state[0])] + [Person(False) for _ in range(state[1])]
            victim = rng.choice(people[state[0]:])
            saved = rng.choice(people)
            victim.is_alive = victim is saved
            rng.choice([person for person in people if person.is_alive]).is_alive = False
            left = tuple(sum(p.is_alive and p.is_wolf == wolf for p in people) for wolf in (True, False))
            return left if all(left) else outcome("wolves" if left[0] else "village")

        def wolves_win(wolves, others, by_day=False):
            if not wolves or (not others and not by_day):
                return F(wolves > 0)
            share = F(wolves if by_day else 1, wolves + others)
            if by_day:
                return share * wolves_win(wolves - 1, others) + (others and (1 - share) * wolves_win(
                    wolves, others - 1))
            return (share * wolves_win(wolves, others, True)
                    + (1 - share) * wolves_win(wolves, others - 1, True))

        self.assertEqual(solve((2, 5), day_and_night).outcomes["wolves"], wolves_win(2, 5))


class Identity(unittest.TestCase):
    def test_states_differ_in_which_of_their_parts_are_one_object(self):
        for make in Card, Hit, lambda rank: (rank, "x"):
            @step
            def night(state, rng):
                if state == "dusk":
                    people = [make(1) for _ in range(3)]
                    return rng.choice(people), (rng.choice(people),)
                return outcome("saved" if state[0] is state[1][0] else "dead")

            self.assertEqual(solve("dusk", night).outcomes["saved"], F(1, 3))

    def test_states_differ_in_which_outside_object_they_hold(self):
        people = [Card(1) for _ in range(3)]

        def node(state):
            if state == "dusk":
                return oddsmith.weighted((1, ("night", person)) for person in people)
            return outcome("first" if state[1] is people[0] else "other")

        played = step(lambda now, rng: ("night", rng.choice(people)) if now == "dusk" else node(now))
        for function in node, played:
            self.assertEqual(solve("dusk", function).outcomes["first"], F(1, 3))
            with tempfile.TemporaryDirectory() as folder:
                oddsmith.write_game("dusk", function, Path(folder, "game"))
                self.assertEqual(ask(f"graph {folder}/game")["outcomes"]["first"]["exact"], "1/3")

    def test_a_copy_of_a_state_keeps_its_aliasing(self):
        @dataclasses.dataclass(unsafe_hash=True)
        class Troll:
            health: int = 1

        @step
        def blow(state, rng):
            if state == "start":
                trolls = [Troll() for _ in range(3)]
                return rng.choice(trolls), rng.choice(trolls)
            hit, watched = copy.deepcopy(state)
            hit.health = 0
            return outcome("alive" if watched.health else "dead")

        self.assertEqual(solve("start", blow).outcomes["dead"], F(1, 3))

    def test_is_with_what_has_no_twin_leaves_cards_merged(self):
        Suit, nothing = enum.Enum("Suit", "RED BLACK"), object()
        deck = [Card(suit) for suit in Suit for _ in range(26)]

        @step
        def flush(state, rng):
            assert type(state) is int and state is not nothing and state is not None
            return outcome(str(all(card.rank is Suit.RED for card in rng.sample(deck, 5))))

        self.assertEqual(solve(0, flush, max_paths=32).outcomes["True"], F(253, 9996))

    def test_a_step_without_source_is_taken_to_compare_identity(self):
        deal = eval("lambda _, rng: outcome(str(rng.choice(cards) is cards[0]))",
                    {"__name__": "game", "outcome": outcome, "cards": [Card(1), Card(1)]})
        self.assertEqual(solve(0, step(deal)).outcomes["True"], F(1, 2))


class Questions(unittest.TestCase):
    def test_an_equal_value_finds_the_only_state_that_equals_it(self):
        @step
        def play(state, rng):
            if state == "start":
                return rng.choice([Hit(2), Heal(2), Hit(3)])
            return outcome("end", rng.maximize([0, state.amount if type(state) is Heal else -state.amount]))

        answer = solve("start", play)
        self.assertEqual([answer.value(Hit(2)), answer.value(Heal(2))], [0, 2])
        self.assertEqual(answer.moves((3.0,)), {0: 0, -3: -3})
        with self.assertRaisesRegex(oddsmith.GameError, "equals several states.*Hit.*Heal"):
            answer.value((2,))
        for strategies in answer.strategies, pickle.loads(pickle.dumps(answer)).strategies:
            self.assertEqual([strategies[Hit(2)], strategies[Heal(2)]], [{0: 1, -2: 0}, {0: 0, 2: 1}])

    def test_equal_moves_are_different_moves(self):
        for first, second in EQUAL_PAIRS:
            ends = outcome("first", 1), outcome("second", 2)
            for function in (step(lambda _, rng: ends[repr(rng.maximize([first, second])) == repr(second)]),
                             lambda _: oddsmith.maximize(zip([first, second], ends))):
                answer = solve(0, function)
                self.assertEqual([answer.moves(0)[first], answer.moves(0)[second]], [1, 2])
                self.assertEqual(repr(answer.best(0)), repr([second]))
                self.assertEqual(answer.simulate(2).counts["second"], 2)

    def test_equal_views_tell_nothing_unless_their_classes_of_tuple_differ(self):
        same = [(3, 3.0), (0, False), (0.0, -0.0), (Card(1, "a"), Card(1, "b")), (Hit(1), Hit(True))]
        apart = [(Hit(2), Heal(2)), ((0, Hit(2)), (0, Heal(2))), (Card(Hit(2)), Card(Heal(2))),
                 (frozenset([Hit(2)]), frozenset([Heal(2)]))]
        for views, value in [(pair, F(1, 2)) for pair in same] + [(pair, 1) for pair in apart]:
            @step
            def guess(_, rng):
                coin = rng.randint(0, 1)
                return outcome("end", int(rng.maximize([0, 1], sees=views[coin]) == coin))

            with self.subTest(views), tempfile.TemporaryDirectory() as folder:
                answer = solve(0, guess)
                self.assertEqual(answer.value(), value)
                self.assertEqual(answer.simulate(60).histograms["payoff"].keys(), {value == 1, 1})
                oddsmith.write_game(0, guess, Path(folder, "game"))
                written = json.loads(Path(folder, "game").read_text())["states"].values()
                self.assertEqual(len({state["sees"] for state in written if "sees" in state}), 2 * value)

    def test_a_decision_after_one_of_two_twins_is_named_by_its_position(self):
        @step
        def fight(_, rng):
            goblins = [Goblin(), Goblin()]
            rng.choice(goblins).health += 1
            return outcome("end", goblins[rng.maximize([0, 1])].health)

        answer = solve(0, fight)
        self.assertEqual([answer.best(0, 0), answer.best(0, 1)], [[0], [1]])
        self.assertEqual(answer.simulate(20).histograms["payoff"], {2: 20})

    def test_a_written_game_keeps_equal_states_apart(self):
        def node(state):
            return oddsmith.weighted([(1, True), (3, 1)]) if state == "start" else outcome(repr(state))

        played = step(lambda now, rng: rng.choice([True, 1, 1, 1]) if now == "start" else outcome(repr(now)))
        for function in node, played:
            with tempfile.TemporaryDirectory() as folder:
                oddsmith.write_game("start", function, Path(folder, "game"))
                self.assertEqual(ask(f"graph {folder}/game")["outcomes"]["True"]["exact"], "1/4")

    def test_a_cache_does_not_tell_states_apart(self):
        class Square:
            def __init__(self, number):
                self.number, self.memo = number, {}

            def __eq__(self, other):
                return self.number == other.number

            def __hash__(self):
                return self.number

            @functools.cached_property
            def is_last(self):
                return self.memo.setdefault("last", self.number == 3)

        @step
        def walk(square, rng):
            if square.is_last:
                return outcome("end")
            rng.count("steps")
            return Square(rng.choice([0, square.number + 1]))

        three_heads = sum(itertools.accumulate([2, 2, 2], lambda a, b: a * b))
        self.assertEqual(solve(Square(0), walk, max_states=20).expectations["steps"], three_heads)
