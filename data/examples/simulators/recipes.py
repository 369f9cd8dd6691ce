"""The simulators of docs/simulators.md, and a few more that the benchmarks time. None knows of oddsmith."""
import random
from dataclasses import dataclass

CHUTES = {3: 22, 5: 8, 11: 26, 17: 4, 19: 7, 20: 29, 21: 9, 27: 1}


def board() -> int:
    """The turns that it takes to reach square 30."""
    square, turns = 1, 0
    while square < 30:
        square += random.randint(1, 6)
        square = CHUTES.get(square, square)
        turns += 1
    return turns


def banner(copies: int = 1) -> int:
    """The pulls for so many rare prizes. The rate of 2% climbs by as much with each pull after 50 misses."""
    pulls = 0
    for _ in range(copies):
        misses = 0
        pulls += 1
        while random.random() >= 0.02 + 0.02 * max(0, misses - 49):
            misses += 1
            pulls += 1
    return pulls


def opening_hand() -> bool:
    """Whether seven cards have two to four lands and a dragon."""
    deck = ["land"] * 17 + ["dragon"] * 3 + ["other"] * 20
    random.shuffle(deck)
    hand = deck[:7]
    return 2 <= hand.count("land") <= 4 and "dragon" in hand


@dataclass
class Fighter:
    name: str
    health: int
    armour: int
    damage: int

    def strike(self, other: "Fighter") -> None:
        if random.randint(1, 20) + 4 >= other.armour:
            other.health -= random.randint(1, self.damage) + random.randint(1, self.damage)


def fight(health: int = 20) -> tuple[str, int]:
    """Who wins, and in which round."""
    knight, troll = Fighter("knight", health, 17, 6), Fighter("troll", 2 * health, 12, 4)
    rounds = 0
    while True:
        rounds += 1
        for one, other in (knight, troll), (troll, knight):
            one.strike(other)
            if other.health <= 0:
                return one.name, rounds


def invasion(attackers: int, defenders: int) -> bool:
    """A battle of Risk."""
    while attackers and defenders:
        attack = sorted((random.randint(1, 6) for _ in range(min(attackers, 3))), reverse=True)
        defence = sorted((random.randint(1, 6) for _ in range(min(defenders, 2))), reverse=True)
        losses = [high <= low for high, low in zip(attack, defence)]
        attackers, defenders = attackers - sum(losses), defenders - losses.count(False)
    return attackers > 0


def pig_turn(needed: int) -> int:
    points = 0
    while points < min(needed, 25):
        face = random.randint(1, 6)
        if face == 1:
            return 0
        points += face
    return points


def pig(goal: int) -> bool:
    """Whether the first of two players who hold at 25 wins."""
    mine = theirs = 0
    while True:
        mine += pig_turn(goal - mine)
        if mine >= goal:
            return True
        theirs += pig_turn(goal - theirs)
        if theirs >= goal:
            return False


def salvo(shots: int) -> int:
    """The models of two wounds each that are slain."""
    slain = wounds = 0
    for _ in range(shots):
        if random.randint(1, 6) >= 3 and random.randint(1, 6) >= 4 and random.randint(1, 6) < 5:
            wounds += random.randint(1, 3)
            if wounds >= 2:
                slain, wounds = slain + 1, 0
    return slain


def pass_the_chips(players: int) -> int:
    """Who wins Left-Center-Right."""
    chips, seat = [3] * players, 0
    while chips.count(0) < players - 1:
        for face in random.choices([-1, 1, None, 0], [1, 1, 1, 3], k=min(chips[seat], 3)):
            chips[seat] -= 1
            if face is not None:
                chips[(seat + face) % players] += 1
        seat = (seat + 1) % players
    return chips.index(max(chips))
