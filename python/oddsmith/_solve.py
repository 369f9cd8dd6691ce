"""solve() and write_game(), for a step or a node function."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from typing import Any, Literal

from ._explored import Explored
from ._extension import native
from ._own_game import OwnGame
from ._results import Answer
from ._settings import MAX_MEMORY, memory_limit, whole_limit
from ._values import MAX_PATHS, MAX_STATES, GameError, as_name, brief
from ._watch import Watch, warn


def solve(start: Hashable, node: Callable[..., Any], *, objective: str | None = None,
          given: str | None = None, bounds: bool = False, distributions: bool = False,
          arithmetic: Literal["auto", "exact", "bounds"] = "auto", max_states: int = MAX_STATES,
          max_paths: int = MAX_PATHS, max_memory: int | None = None) -> Answer:
    """Solves the game that starts in `start`. `node` is a step, or a function from a state to its node.

    objective      a measure whose total is added to the payoff, so that the players play for it
    given          an outcome on which the measures' means and distributions are conditional
    bounds         proven bounds in place of fractions; short for arithmetic="bounds"
    distributions  also give the distribution of each measure
    max_states     refuse a game with more states
    max_paths      refuse a step that can fall in more ways, from one state
    max_memory     refuse a question that holds more MiB
    """
    if arithmetic not in ("auto", "exact", "bounds"):
        raise GameError(f"arithmetic= must be one of auto, exact, bounds, not {brief(arithmetic)}")
    if bounds and arithmetic == "exact":
        raise GameError('bounds=True does not go with arithmetic="exact"')
    arithmetic = "bounds" if bounds else arithmetic
    max_states = whole_limit("max_states", max_states)
    max_paths = whole_limit("max_paths", max_paths)
    with Watch(memory_limit(max_memory)) as watch:
        max_memory = memory_limit(max_memory) or MAX_MEMORY
        explored = Explored(start, node, watch, max_states=max_states, max_paths=max_paths,
                            max_memory=max_memory)
        count = explored.game.state_count()
        name = getattr(node, "__name__", "<lambda>")
        title = (f"Game{'' if name == '<lambda>' else ': ' + name} "
                 f"({count} state{'s' * (count > 1)}, from {brief(start, 60)})")
        reply = explored.game.solve(title, getattr(native.Arithmetic, arithmetic), bool(distributions),
                                    as_name(objective or ""), as_name(given or ""), max_states,
                                    max_memory << 20, watch)
    warn(reply.warnings())
    return Answer._of_own(reply, OwnGame(explored, reply, objective))


def write_game(start: Hashable, node: Callable[..., Any], path: str | os.PathLike[str],
               max_states: int = MAX_STATES, *, objective: str | None = None,
               max_paths: int = MAX_PATHS) -> None:
    """Writes a step or a node function as the file that `oddsmith graph` reads, whole or not at all."""
    from ._game_file import game_text

    max_states = whole_limit("max_states", max_states)
    with Watch() as watch:
        explored = Explored(start, node, watch, max_states=max_states,
                            max_paths=whole_limit("max_paths", max_paths), max_memory=MAX_MEMORY)
    native.write_file(os.fsencode(path), game_text(explored, max_states, objective))
