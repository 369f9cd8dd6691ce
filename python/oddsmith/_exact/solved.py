"""An explored simulator, and the questions that the engine answers about its endings and counters."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, TypeVar

from .._bounds import Value
from .._extension import native
from .._values import LimitError
from .._watch import Watch
from .attempt import Settings
from .listed import ZERO, total

Result = TypeVar("Result")

_FEW_STATES = 300  # are solved in less time than a thread is started


class Form(NamedTuple):
    """A whole number that an ending's counters give."""

    constant: int
    factors: list[int]

    def times(self, factor: int, plus: int) -> Form:
        return Form(self.constant * factor + plus, [each * factor for each in self.factors])


class Piece(NamedTuple):
    """Some endings as outcome 1 of a chain, whose measure is their number."""

    chain: native.Projected
    endings: list[int]
    is_whole: bool  # no play has another ending


class Solved:
    """Endings are numbered from 0 here."""

    def __init__(self, counted: native.Counted, counter_counts: list[int], states: int, is_complete: bool,
                 settings: Settings) -> None:
        self.counter_counts, self.states, self.is_complete = counter_counts, states, is_complete
        self.in_bounds = settings.bounds or not is_complete
        self._counted = counted
        self._settings = settings
        self._odds: dict[bool, list[Value]] = {}

    def ask(self, question: Callable[[native.Means], Result], is_rough: bool = False) -> Result:
        """In fractions, or else in bounds."""
        with Watch(self._settings.max_memory) as watch:
            if not (is_rough or self.in_bounds):
                try:
                    return question(self._settings.means(False, watch))
                except LimitError:
                    if self._settings.bounds is False:
                        raise
            return question(self._settings.means(True, watch))

    def project(self, outcomes: Mapping[int, tuple[int, Sequence[Form]]]) -> native.Projected | None:
        """Each of these endings gets an outcome from 1 on, and measures. The others have outcome 0."""
        endings: list[tuple[int, list[int], list[list[int]]]] = [(0, [], [])] * (len(self.counter_counts) + 1)
        for ending, (outcome, forms) in outcomes.items():
            endings[ending + 1] = outcome, [form.constant for form in forms], [form.factors for form in forms]
        count = max((outcome for outcome, _ in outcomes.values()), default=0) + 1
        with Watch(self._settings.max_memory) as watch:
            return self._counted.project(endings, count, self._settings.means(
                False, watch if self.states > _FEW_STATES else None))

    def odds(self, is_rough: bool = False) -> list[Value]:
        """Of each ending, then of what is not explored, then of play that never ends."""
        if not self._odds.get(False) and is_rough not in self._odds:
            unexplored, *endings, never = self.ask(lambda means: self._plain.odds(None, means)[0], is_rough)
            self._odds[is_rough] = [*endings, ZERO if self.is_complete else unexplored, never]
        return self._odds.get(False) or self._odds[is_rough]

    @cached_property
    def _plain(self) -> native.Projected:
        chain = self.project({ending: (ending + 1, []) for ending in range(len(self.counter_counts))})
        assert chain is not None
        return chain

    def has_linear_counters(self) -> bool:
        """Whether what is added on the way to each ending tells its counters."""
        def all_of(ending: int, width: int) -> tuple[int, list[Form]]:
            count = self.counter_counts[ending]
            return 1, [Form(0, [0] * at + [1] * (at < count)) for at in range(width)]

        counting = [ending for ending, count in enumerate(self.counter_counts) if count]
        if not counting or self.project({each: all_of(each, max(self.counter_counts)) for each in counting}):
            return True
        return len(counting) <= 200 and all(
            self.project({each: all_of(each, self.counter_counts[each])}) for each in counting)

    def chains(self, outcomes: Mapping[int, tuple[int, Sequence[Form]]]) -> Iterator[tuple[native.Projected,
                                                                                           list[int]]]:
        """One for all these endings, or one for each if they disagree on what a counter is worth."""
        groups = [list(outcomes)] if outcomes else []
        for group in groups:
            chain = self.project({ending: outcomes[ending] for ending in group})
            if chain is not None:
                yield chain, group
            else:
                assert len(group) > 1  # as has_linear_counters() has shown
                groups += [[ending] for ending in group]

    def pieces(self, forms: Mapping[int, Form]) -> Iterator[Piece]:
        for chain, endings in self.chains({ending: (1, [form]) for ending, form in forms.items()}):
            has_all = len(endings) == len(self._counted.endings() - {0}) and self.is_complete
            yield Piece(chain, endings, has_all and not chain.may_be_endless())

    def chance_of(self, piece: Piece, is_rough: bool = False) -> Value:
        return Fraction(1) if piece.is_whole else total(self.odds(is_rough)[ending]
                                                        for ending in piece.endings)

    def moment(self, piece: Piece, power: int) -> Value:
        """Play that has another ending counts as 0."""
        if power == 2:
            return self.ask(lambda means: piece.chain.mean_square(1, means))
        given = None if piece.is_whole else 1
        odds, measures = self.ask(lambda means: piece.chain.odds(given, means))
        mean: Value = measures[0] or ZERO
        chance: Value = Fraction(1) if piece.is_whole else odds[1]
        return mean * chance

    def distribution(self, piece: Piece, tail: float, last: int | None, is_rough: bool) -> dict[int, Value]:
        """The chance of each number together with the piece: up to `last`, or until `tail` of it is left."""
        given = None if piece.is_whole else 1
        chances = self.ask(lambda means: piece.chain.distribution(given, tail, last, means), is_rough)
        whole = self.chance_of(piece, is_rough)
        return chances if whole == 1 else {number: chance * whole for number, chance in chances.items()}
