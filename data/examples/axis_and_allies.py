"""A land battle of Axis & Allies, fought to the end. axis_and_allies.py [ATTACKERS DEFENDERS]

Each army is a letter a unit, in the order in which they are given up: i is infantry, a artillery, t a tank
and f a fighter. A unit hits if its die shows at most its strength. In attack, each artillery lifts one
infantry to 2.
"""
import sys

import oddsmith

ATTACK = {"i": 1, "a": 2, "t": 3, "f": 3}
DEFENCE = {"i": 2, "a": 2, "t": 3, "f": 4}
State = tuple[str, str]


def hits(strengths: list[int], rng: oddsmith.Rng) -> int:
    """One draw of how many hit, since a draw for each unit would have 2^n paths."""
    ways = [1]
    for strength in strengths:
        ways = [missed * (6 - strength) + hit * strength for missed, hit in zip([*ways, 0], [0, *ways])]
    return rng.choices(range(len(ways)), ways)[0]


@oddsmith.step
def battle(armies: State, rng: oddsmith.Rng) -> "State | oddsmith.Node":
    attackers, defenders = armies
    if not attackers or not defenders:
        rng.count("attackers_left", len(attackers))
        return oddsmith.outcome("attacker_wins" if attackers else "defender_wins" if defenders else "draw")
    rng.count("rounds")
    supported = attackers.replace("i", "a", attackers.count("a"))
    return (attackers[hits([DEFENCE[unit] for unit in defenders], rng):],
            defenders[hits([ATTACK[unit] for unit in supported], rng):])


start = (sys.argv[1], sys.argv[2]) if len(sys.argv) > 2 else ("iiiiaattf", "iiiiiitf")
print(oddsmith.solve(start, battle, given="attacker_wins"))
