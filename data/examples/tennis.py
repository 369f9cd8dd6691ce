"""A game of tennis in which the server wins each point with the given chance: tennis.py [3/5]"""
import sys
from fractions import Fraction

import oddsmith

POINT = Fraction(sys.argv[1] if len(sys.argv) > 1 else "3/5")


def node(score: tuple[int, int]) -> oddsmith.Node:
    server, receiver = score
    if max(score) >= 4 and abs(server - receiver) >= 2:
        return oddsmith.outcome("hold" if server > receiver else "break")
    if score == (4, 4):  # deuce again
        server = receiver = 3
    return oddsmith.chance([(POINT, (server + 1, receiver)), (1 - POINT, (server, receiver + 1))],
                           {"points": 1})


print(oddsmith.solve((0, 0), node).outcomes["hold"])
