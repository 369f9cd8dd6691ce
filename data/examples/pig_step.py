"""Two-player Pig as a step: roll as often as you dare, but a 1 loses the turn's points. pig_step.py [GOAL]"""
import sys

import oddsmith

GOAL = int(sys.argv[1]) if len(sys.argv) > 1 else 20
State = tuple[bool, int, int, int]


@oddsmith.step
def pig(state: State, rng: oddsmith.Rng) -> "State | oddsmith.Node":
    first, mine, theirs, held = state  # the first player is to move, or the second
    choose = rng.maximize if first else rng.minimize
    if held and choose(["roll", "hold"]) == "hold":
        return not first, theirs, mine + held, 0
    die = rng.randint(1, 6)
    if die == 1:
        return not first, theirs, mine, 0
    if mine + held + die >= GOAL:
        return oddsmith.outcome("first_wins", 1) if first else oddsmith.outcome("second_wins")
    return first, mine, theirs, held + die


answer = oddsmith.solve((True, 0, 0, 0), pig)
print(f"The first player wins {float(answer.outcomes['first_wins']):.4f}")
holds = [held for held in range(2, GOAL) if answer.best((True, 0, 0, held))[0] == "hold"]
print(f"On the first turn, hold at {holds[0]}" if holds else "On the first turn, roll until you win")
