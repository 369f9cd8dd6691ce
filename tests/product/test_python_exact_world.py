"""What oddsmith.exact does about the world outside a simulator, and what it refuses."""
import contextlib
import functools
import io
import itertools
import logging
import os
import pathlib
import random
import signal
import tempfile
import threading
import time
from fractions import Fraction as F

import random_programs
from exact_case import Case, d6, exact, odds_of, oddsmith, throws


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
            place = rf"{function.__name__}\(\), line \d+ of test_python_exact_world.py"
            self.assert_refused(rf"{place}: .*{pattern}.*; \w", function)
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
