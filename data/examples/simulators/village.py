"""Werewolf. The wolves eat a villager each night, and each day the village lynches anyone at all."""
import random


def play(players: int, wolves: int = 1) -> str:
    living = ["wolf"] * wolves + ["villager"] * (players - wolves)
    while "wolf" in living and "villager" in living:
        living.remove("villager")
        if "villager" in living:
            living.remove(random.choice(living))
    return "wolves" if "wolf" in living else "village"
