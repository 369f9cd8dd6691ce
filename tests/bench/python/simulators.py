"""simulators.py prints, for each simulator, the CPU time of exact() beside that of a million plays.

simulators.py pig solves Pig to 100 with decide(), for comparison with the step.
"""
import random
import resource
import statistics
import sys
import time
from pathlib import Path

import oddsmith

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "data/examples/simulators"))
import recipes  # noqa: E402
import village  # noqa: E402

CALLS = [(village.play, 18, 3), (recipes.board,), (recipes.banner, 6), (recipes.opening_hand,),
         (recipes.fight, 30),
         (recipes.invasion, 30, 30), (recipes.pig, 100), (recipes.salvo, 30), (recipes.pass_the_chips, 3)]
PLAYS = 20_000  # whose time is scaled up to a million


def times_as_fast(function, *arguments):
    began = time.process_time()
    for _ in range(PLAYS):
        function(*arguments)
    million = (time.process_time() - began) * 1_000_000 / PLAYS
    began = time.process_time()
    answer = oddsmith.exact(function, *arguments)
    assert answer.outcomes or answer.expectations
    took = time.process_time() - began
    call = f"{function.__name__}({', '.join(map(str, arguments))})"
    print(f"{call:20} {took:7.3f} s against {million:6.1f} s: {million / took:6.0f} times as fast")
    return million / took


def pig(goal):
    first, mine, theirs = True, 0, 0
    while True:
        held = 0
        while not held or oddsmith.decide(["roll", "hold"], "max" if first else "min",
                                          mine=mine, theirs=theirs, held=held) == "roll":
            die = random.randint(1, 6)
            held = 0 if die == 1 else held + die
            if mine + held >= goal:
                return first
            if not held:
                break
        first, mine, theirs = not first, theirs, mine + held


if sys.argv[1:] == ["pig"]:
    print(float(oddsmith.exact(pig, 100).mean()))
else:
    mean = statistics.geometric_mean([times_as_fast(*call) for call in CALLS])
    print(f"geometric mean {mean:.0f}; peak memory "
          f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")
    times_as_fast(recipes.pass_the_chips, 5)
