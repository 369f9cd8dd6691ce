"""Solves the decisions of an explored simulator, which leaves a game of pure chance."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from .._extension import native
from .._values import GameError, LimitError, brief
from .attempt import Attempt
from .listed import as_number
from .sealed import SealedReal
from .signals import Looked
from .templates import Templates, filled, line_of
from .variables import differing
from .views import Strategies

Payoff = tuple[Fraction, list[Fraction]]  # a constant, and the factors of the ending's counters


def _payoff(template: Any, counters: int) -> Payoff:
    first = template[0] if issubclass(type(template), (tuple, list)) and template else template
    if line := line_of(first):
        position = (first._count if type(first) is SealedReal else first)._form[2][0][0]
        return line[1], [Fraction(0)] * position + [line[0]]
    if type(first) is str or not hasattr(type(first), "__float__"):
        raise GameError(f"somebody decides, but the result {brief(filled(template, [0] * counters), 60)} "
                        "says nothing "
                        "of who likes it; return a number, True or False, or a tuple that starts with one")
    return as_number(first), []


def solve_decisions(attempt: Attempt, search: native.Search, templates: Templates) -> tuple[Strategies,
                                                                                            native.Decided]:
    payoffs: list[Payoff] = [(Fraction(0), []), *map(_payoff, templates.all, templates.counter_counts)]
    scale = math.lcm(*(factor.denominator for _, factors in payoffs for factor in factors))
    settings, shift = attempt.settings, Fraction(0)
    try:
        decided = _solved(attempt, search, templates, payoffs, scale)
    except LimitError:
        raise
    except GameError as error:
        if "for ever" not in str(error):
            raise
        shift = -min(constant for constant, _ in payoffs[1:])
        decided = _solved_without_stalling(attempt, search, templates, payoffs, shift)
    return Strategies(attempt.views, decided, lambda worth: worth / scale - shift,
                      lambda watch: settings.means(bool(settings.bounds), watch)), decided


def _solved(attempt: Attempt, search: native.Search, templates: Templates, payoffs: list[Payoff],
            scale: int) -> native.Decided:
    means = attempt.settings.means(False, attempt.watch)
    try:
        decided = native.decided(search, [(constant * scale, [int(factor * scale) for factor in factors])
                                          for constant, factors in payoffs], means)
    except LimitError:  # a counter is multiplied
        decided = None
    if decided is None:
        raise Looked(templates.sites)
    if confused := decided.solve(means):
        names = differing(attempt, list(map(search.state, confused))) or ["an earlier draw"]
        raise GameError(f"the best move depends on {' or '.join(names[:3])}, which the player is not shown, "
                        "and play can "
                        "come back to where it was. A game with hidden information may have no cycle; show "
                        "him that, or limit the number of rounds")
    return decided


def _solved_without_stalling(attempt: Attempt, search: native.Search, templates: Templates,
                             payoffs: list[Payoff], shift: Fraction) -> native.Decided:
    """The engine takes no negative result where play can go on for ever, so all are raised by `shift`.

    Endless play is then worth less than it should be, so "max" can get at least the value that is found. He
    can get no more if he has no way to make play endless against the strategy of "min".
    """
    refusal = GameError("play can go on for ever, which counts as 0, and some results are below 0; add a "
                        "constant to all the results, or limit the number of rounds")
    if any(factors for _, factors in payoffs):
        raise refusal
    decided = _solved(attempt, search, templates, [(constant + shift, []) for constant, _ in payoffs], 1)
    if decided.can_be_stalled():
        raise refusal
    return decided
