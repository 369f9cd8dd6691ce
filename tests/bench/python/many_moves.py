"""One decision among as many moves as the argument says."""
import sys

import oddsmith

MOVES = range(int(sys.argv[1]))


@oddsmith.step
def pick(_, rng):
    return oddsmith.outcome("picked", rng.maximize(MOVES) % 1000)


assert oddsmith.solve("start", pick).expectations["payoff"] == 999
