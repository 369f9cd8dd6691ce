"""Two-player Pig: roll as often as you dare, but a 1 loses the turn's points. pig.py [GOAL [--bounds]]"""
import sys

import oddsmith

GOAL = int(sys.argv[1]) if len(sys.argv) > 1 else 10


def node(state: tuple[bool, int, int, int, bool]) -> oddsmith.Node:
    first, mine, theirs, turn, rolling = state  # the first player is to move, or the second
    if mine + turn >= GOAL:
        return oddsmith.outcome("first_wins", 1) if first else oddsmith.outcome("second_wins")
    if rolling:
        busted = (not first, theirs, mine, 0, True)
        grown = [(first, mine, theirs, min(turn + die, GOAL - mine), False) for die in range(2, 7)]
        return oddsmith.chance(("1/6", after) for after in [busted, *grown])
    choose = oddsmith.maximize if first else oddsmith.minimize
    return choose({"roll": (first, mine, theirs, turn, True),
                   "hold": (not first, theirs, mine + turn, 0, True)})


answer = oddsmith.solve((True, 0, 0, 0, True), node, bounds="--bounds" in sys.argv, max_states=3_000_000)
value = answer.expectations["payoff"]
print(f"{float(value.lower if isinstance(value, oddsmith.Bounds) else value):.4f}")
