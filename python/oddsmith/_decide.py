"""decide(), by which a simulator leaves a move to the solver."""

from __future__ import annotations

import random
from collections.abc import Iterable
from threading import get_ident
from typing import Any, Literal, TypeVar

from ._exact.present import now
from ._values import GameError, brief

Move = TypeVar("Move")


def decide(moves: Iterable[Move], /, player: Literal["max", "min"] = "max", **shown: Any) -> Move:
    """Under exact(), the best move for the player who wants a high result, or with "min" a low one.

        if oddsmith.decide(["keep", "again"], face=face, left=left) == "keep":

    He knows only what he is `shown`, now and earlier, the moves on offer, and his own moves. Outside exact()
    it picks at random.
    """
    if player not in ("max", "min"):
        raise GameError(f'decide() takes "max" or "min" as its player, not {brief(player, 40)}; to show him '
                        "whose turn it is, use another keyword")
    offered = tuple(moves)
    if not offered:
        raise GameError("decide() has no move to choose from; give at least one")
    if now.decide is None or now.thread != get_ident():
        return random.choice(offered)
    return offered[now.decide(player, offered, shown)]  # type: ignore[no-any-return]
