"""Prints the game file of Liar's Dice with one die each: liars_dice.py [SIDES [WILD]]

The players bid in turn on how many of the two dice show a face, ever higher, until one calls the last bid a
lie. The wild face counts as any. It is the highest unless given, and 0 means none.
"""
import json
import sys
from itertools import product

SIDES = int(sys.argv[1]) if len(sys.argv) > 1 else 6
WILD = int(sys.argv[2]) if len(sys.argv) > 2 else SIDES
FACES = range(1, SIDES + 1)
ROLLS = list(product(FACES, FACES))
BIDS = {f"{count}x{face}": (count, face) for count in (1, 2) for face in FACES}


def raises(dice: tuple[int, int], player: int, bids: list[str]) -> dict[str, str]:
    return {bid: f"{dice}, player {player} bid {bid}" for bid in bids}


states: dict[str, object] = {
    "roll": {"chance": [[f"1/{len(ROLLS)}", str(dice)] for dice in ROLLS]},
    "player 0 wins": {"outcome": "first_wins", "payoff": 1},
    "player 1 wins": {"outcome": "second_wins", "payoff": -1},
}
for dice in ROLLS:
    states[str(dice)] = {"max": raises(dice, 0, list(BIDS)), "sees": f"a {dice[0]}"}
    for bidder, (rank, bid) in product((0, 1), enumerate(BIDS)):
        if (bidder, rank) == (1, 0):  # the lowest bid can only open
            continue
        count, face = BIDS[bid]
        player = 1 - bidder
        winner = bidder if sum(die in (face, WILD) for die in dice) >= count else player
        moves = {**raises(dice, player, list(BIDS)[rank + 1:]), "liar": f"player {winner} wins"}
        states[f"{dice}, player {bidder} bid {bid}"] = {("max", "min")[player]: moves,
                                                        "sees": f"a {dice[player]}, facing {bid}"}

json.dump({"format": "oddsmith-game/1", "start": "roll", "states": states}, sys.stdout)
