"""The mean length of a solo game of snakes and ladders, on Milton Bradley's board of 100 squares."""
from fractions import Fraction

import oddsmith

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
JUMPS = LADDERS | SNAKES


def node(square: int) -> oddsmith.Node:
    if square == 100:
        return oddsmith.outcome("home")
    landings = [square + die if square + die <= 100 else square for die in range(1, 7)]
    return oddsmith.chance([("1/6", JUMPS.get(landing, landing)) for landing in landings], {"turns": 1})


turns = oddsmith.solve(0, node).expectations["turns"]
assert isinstance(turns, Fraction)
print(f"{turns} = {float(turns):.4f} turns")
