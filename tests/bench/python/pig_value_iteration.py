"""Pig to 100 by value iteration on a dense array of floats, a pair of scores at a time. It proves nothing."""
GOAL = 100

# wins[i][j][k]: the chance of the player to move, who has i against j, and k in hand. Past the goal it is 1.
wins = [[[0.5] * (GOAL - i) + [1.0] * 6 for _ in range(GOAL)] for i in range(GOAL)]


def sweep(i, j):
    row, others = wins[i][j], wins[j]
    bust = 1 - others[i][0]
    before = row[0]
    for k in range(GOAL - i - 1, -1, -1):
        roll = (bust + row[k + 2] + row[k + 3] + row[k + 4] + row[k + 5] + row[k + 6]) / 6
        hold = 1 - others[i + k][0]
        row[k] = hold if k and hold > roll else roll
    return abs(row[0] - before)


for total in range(2 * GOAL - 2, -1, -1):
    for i in range(max(0, total - GOAL + 1), total // 2 + 1):
        while sweep(i, total - i) + sweep(total - i, i) > 1e-12:
            pass
print(wins[0][0][0])
