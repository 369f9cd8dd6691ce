"""A million games of craps, as a script."""
import random


def throw() -> int:
    return random.randint(1, 6) + random.randint(1, 6)


wins = 0
lengths = []
for game in range(1_000_000):
    point, throws = throw(), 1
    won = point in (7, 11)
    if point not in (2, 3, 7, 11, 12):
        total = 0
        while total not in (point, 7):
            total = throw()
            throws += 1
        won = total == point
    wins += won
    lengths.append(throws)
print(wins / 1_000_000, sum(lengths) / len(lengths))
