"""Exact odds of games: write the simulator, and get the answer as fractions.

    oddsmith.exact(lambda: random.randint(1, 6) + random.randint(1, 6))[7]  # Fraction(1, 6)
    oddsmith.werewolf(players=6).outcomes["wolves_win"]                     # Fraction(8, 15)

Every number in an answer is a Fraction, or proven Bounds. See docs/simulators.md and docs/python.md.
"""

from typing import TYPE_CHECKING, Any

from . import _settings
from ._bounds import Bounds, Value
from ._catalogue import check, simulate, table
from ._decide import decide
from ._distribution import Distribution, exact
from ._nodes import Measures, Node, chance, maximize, minimize, outcome, simultaneous, weighted
from ._results import Answer, Listing, Simulation, Table, Verdict
from ._solve import solve, write_game
from ._steps import Rng, step
from ._strategy import Strategy
from ._values import GameError, GameWarning, LimitError, Number

__all__ = ["Answer", "Bounds", "Distribution", "GameError", "GameWarning", "LimitError", "Listing",
           "Measures", "Node", "Number", "Rng", "Simulation", "Strategy", "Table", "Value", "Verdict",
           "chance", "check", "decide", "exact", "maximize", "minimize", "outcome", "simulate",
           "simultaneous", "solve", "step", "table", "weighted", "write_game"]

if TYPE_CHECKING:
    from ._games import *  # noqa: F401, F403

    def __getattr__(name: str) -> Any: ...
else:
    _game_names = list(_settings.catalogue())

    def __getattr__(name):
        if name in _game_names:
            from ._games import function_for

            return globals().setdefault(name, function_for(name))
        raise AttributeError(f"module 'oddsmith' has no attribute {name!r}")

    def __dir__():
        return {*globals(), *_game_names}

    # Pickles, tracebacks and help() know these by their public names.
    for _name in __all__:
        if isinstance(globals()[_name], (type, type(solve))):
            globals()[_name].__module__ = __name__
    __all__ += _game_names
