#!/usr/bin/env python3
"""Simulate Risk battles and write them as CSV, a row a battle. docs/checking.md checks the result."""
import argparse
import random


def throw(dice: int, rng: random.Random) -> list[int]:
    """The faces from the highest down. Only random() gives the same numbers in every version of Python."""
    return sorted((1 + int(6 * rng.random()) for _ in range(dice)), reverse=True)


def battle(attackers: int, defenders: int, rng: random.Random) -> tuple[int, int]:
    """The armies that each side has left."""
    while attackers and defenders:
        for attack, defence in zip(throw(min(attackers, 3), rng), throw(min(defenders, 2), rng)):
            if attack > defence:
                defenders -= 1
            else:
                attackers -= 1
    return attackers, defenders


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("attackers", type=int)
    parser.add_argument("defenders", type=int)
    parser.add_argument("--trials", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    rng = random.Random(options.seed)
    print("outcome,attackers_left,defenders_left")
    for _ in range(options.trials):
        attackers, defenders = battle(options.attackers, options.defenders, rng)
        print("attacker_wins" if attackers else "defender_wins", attackers, defenders, sep=",")


if __name__ == "__main__":
    main()
