"""The results of a solved simulator, as templates. Counters stay unlisted for as long as they can."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from .._bounds import Value
from .._values import GameError, LimitError
from .listed import (ZERO, Listed, as_number, at_least, refuse_endless_play, refuse_unbounded_rest, total)
from .sealed import SealedCount
from .signals import Signal
from .solved import Form, Piece, Solved
from .templates import Templates, applied, counts_for, filled, line_of

_TAIL = 5e-10
_FURTHEST = 20_000  # count whose own exact chance is worked out, if it is not listed
_SINGLE_QUESTIONS = 4  # after which a listing is cheaper


class _Listing(NamedTuple):
    """Of some templates that have counters."""

    entries: list[tuple[int, list[int], Value]]  # each a template's number, its counts and their chance
    endings: list[int]
    is_cut: bool
    direction: int  # in which the counts that are cut off lie: 1 or -1, or 0 if that is not known
    is_open: bool  # those may be counts that are listed


def _form(count: SealedCount) -> Form:
    terms = dict(count._form[2])
    return Form(count._form[1], [terms.get(at, 0) for at in range(max(terms, default=-1) + 1)])


class Chained:
    def __init__(self, solved: Solved, results: dict[int, Any], is_given: bool,
                 extremes: tuple[int, int] | None) -> None:
        """`results` has a template for each ending, or only for some if those are given."""
        self._solved, self._results, self._is_given = solved, results, is_given
        self._extremes = extremes
        self._listings: dict[bool, Listed] = {}
        self._questions = 0
        self._templates = Templates()  # of those with counters
        # By ending: its template, and that one's counters.
        self._counting: dict[int, tuple[int, list[Form]]] = {}
        self._plain: dict[int, Any] = {}
        for ending, result in results.items():
            number, counters = self._templates.number(result) if solved.counter_counts[ending] else (0, ())
            if counters:
                self._counting[ending] = number - 1, list(map(_form, counters))
            else:
                self._plain[ending] = result

    def samples(self) -> list[Any]:
        """A result of each kind."""
        return [filled(result, range(1, 1 + self._solved.counter_counts[ending]))
                for ending, result in self._results.items()]

    def _share(self, probability: Value, is_rough: bool = False) -> Value:
        """Of the plays that are given. One that is not explored may be among them."""
        if not self._is_given:
            return probability
        odds = self._solved.odds(is_rough)
        return probability / total([odds[-2], *(odds[ending] for ending in self._results)])

    def _with_unexplored(self, probability: Value) -> Value:
        unexplored = ZERO if self._solved.is_complete else self._share(self._solved.odds()[-2])
        return at_least(self._share(probability), unexplored)

    def _plain_sum(self, worth: Callable[[Any], Any]) -> Value:
        worths = {ending: worth(result) for ending, result in self._plain.items()}
        return total(self._solved.odds()[ending] * each for ending, each in worths.items() if each)

    @property
    def never_ends(self) -> Value:
        return ZERO if self._is_given else self._with_unexplored(self._solved.odds()[-1])

    # ---- Other distributions

    def mapped(self, function: Callable[[Any], Any]) -> Chained | Listed:
        counts = self._solved.counter_counts
        try:
            results = {ending: applied(function, result, counts[ending])
                       for ending, result in self._results.items()}
        except Signal:
            Signal.raised = None
            return self.listed().mapped(function)
        return Chained(self._solved, results, self._is_given, None)

    def given(self, test: Callable[[Any], Any]) -> Chained | Listed:
        truths = self.mapped(lambda result: bool(test(result)))
        if isinstance(truths, Listed):
            return self.listed().given(test)
        kept = {ending: result for ending, result in self._results.items() if truths._results[ending]}
        if not kept:
            raise GameError("no result passes the test, so nothing can be given it")
        return Chained(self._solved, kept, True, self._extremes)

    def chance(self, test: Callable[[Any], Any]) -> Value:
        return self.mapped(lambda result: bool(test(result))).probability(True)

    # ---- Listing

    def listed(self, is_rough: bool = False) -> Listed:
        """A rough one may have bounds, and then costs much less."""
        if False not in self._listings and is_rough not in self._listings:
            self._listings[is_rough] = self._list(is_rough)
        return self._listings.get(False) or self._listings[is_rough]

    def _list(self, is_rough: bool) -> Listed:
        odds = self._solved.odds(is_rough)
        listings = [*self._list_single(is_rough), *self._list_joint(is_rough)]
        entries = [(result, odds[ending]) for ending, result in self._plain.items()]
        entries += [(filled(self._templates.all[number], counts), chance)
                    for listing in listings for number, counts, chance in listing.entries]
        cut = [listing for listing in listings if listing.is_cut]
        rest = odds[-2] + at_least(total(odds[ending] for listing in cut for ending in listing.endings)
                                   - total(chance for listing in cut for _, _, chance in listing.entries))
        is_open = not self._solved.is_complete or any(self._may_hide(listing, entries) for listing in cut)
        return Listed([(result, self._share(chance, is_rough)) for result, chance in entries],
                      self._share(rest, is_rough),
                      ZERO if self._is_given else at_least(odds[-1], odds[-2]), is_open, self._extremes)

    def _may_hide(self, listing: _Listing, entries: list[tuple[Any, Value]]) -> bool:
        """Whether a result that it has cut off may be one that is listed."""
        if listing.is_open or len(entries) == len(listing.entries) and len(self._templates) == 1:
            return listing.is_open

        def reach(counts: list[int]) -> int:
            return listing.direction * counts[0] if listing.direction else sum(abs(each) for each in counts)

        furthest = max(reach(counts) for _, counts, _ in listing.entries)
        own = {(number, *counts) for number, counts, _ in listing.entries}
        for number in {self._counting[ending][0] for ending in listing.endings}:
            for result, _ in entries:
                counts = counts_for(self._templates.all[number], self._templates.counter_counts[number],
                                    result)
                if counts == [] or (counts and (number, *counts) not in own and reach(counts) >= furthest):
                    return True
        return False

    def _list_single(self, is_rough: bool) -> Iterator[_Listing]:
        """The measure is the count times the number of templates, plus the template's."""
        size = len(self._templates)
        for piece in self._solved.pieces({ending: forms[0].times(size, number)
                                          for ending, (number, forms) in self._counting.items()
                                          if len(forms) == 1}):
            rises, falls = piece.chain.growth()
            chances = self._solved.distribution(piece, _TAIL, None, is_rough)
            yield _Listing([(measure % size, [measure // size], chance)
                            for measure, chance in chances.items()],
                           piece.endings, rises or falls, rises - falls, rises and falls)

    def _list_joint(self, is_rough: bool) -> Iterator[_Listing]:
        joint = {ending: counting for ending, counting in self._counting.items() if len(counting[1]) > 1}
        width = max((len(forms) for _, forms in joint.values()), default=0)
        wanted = {ending: (number + 1, forms + [Form(0, [])] * (width - len(forms)))
                  for ending, (number, forms) in joint.items()}
        for chain, endings in self._solved.chains(wanted):
            found, is_cut, is_open = self._solved.ask(lambda means: chain.totals(_TAIL, means), is_rough)
            is_shifted = any(form.constant for ending in endings for form in joint[ending][1])
            yield _Listing([(outcome - 1, counts[:self._templates.counter_counts[outcome - 1]], chance)
                            for outcome, counts, chance in found if outcome], endings, is_cut, 0,
                           is_open or is_shifted)

    # ---- Numbers

    def _numbers(self, less: Fraction = ZERO) -> tuple[int, dict[int, Form]] | None:
        """A scale, and so many times each counting result `less` this. None unless all of those are
        numbers."""
        lines = {}
        for ending, (number, _) in self._counting.items():
            if (line := line_of(self._templates.all[number])) is None:
                return None
            lines[ending] = line[0], line[1] - less
        scale = math.lcm(*(number.denominator for line in lines.values() for number in line))
        if not lines or scale * max(abs(number) for line in lines.values() for number in line) > 2**40:
            return None
        return scale, {ending: self._counting[ending][1][0].times(int(slope * scale), int(offset * scale))
                       for ending, (slope, offset) in lines.items()}

    def moment(self, power: int) -> Value:
        numbers = self._numbers()
        if numbers is None:
            list(map(as_number, self.samples()))
            return self.listed().moment(power)
        if not self._solved.is_complete:
            refuse_unbounded_rest()
        pieces = list(self._solved.pieces(numbers[1]))
        if not pieces[0].is_whole:
            refuse_endless_play(self.never_ends)
        return self._share(self.moment_of_explored(power, pieces))

    def moment_of_explored(self, power: int, pieces: Iterable[Piece] | None = None) -> Value:
        """Play with any other ending, or none, counts as 0."""
        scale, forms = self._numbers() or (1, {})
        if len(forms) < len(self._counting):
            raise LimitError("a counter's steps are too large")
        counted = total(self._solved.moment(piece, power) for piece in pieces or self._solved.pieces(forms))
        scaled: Value = counted / scale**power
        return self._plain_sum(lambda result: as_number(result)**power) + scaled

    def _chance_of_zero(self, forms: dict[int, Form], or_less: bool) -> Value | None:
        """None if a listing does as well."""
        chances = []
        for piece in self._solved.pieces(forms):
            rises, falls = piece.chain.growth()
            if rises == falls and (rises or piece.is_whole):
                return None
            found = self._solved.distribution(piece, _TAIL,
                                              int(falls and or_less) if rises or falls else None, False)
            if or_less and falls:
                chances.append(
                    self._solved.chance_of(piece) - total(p for number, p in found.items() if number > 0))
            else:
                chances += [p for number, p in found.items() if number == 0 or (or_less and number < 0)]
        return total(chances)

    def up_to(self, limit: Any, is_included: bool) -> Value:
        numbers = self._numbers(as_number(limit)) if self._counting and abs(limit) <= _FURTHEST else None
        counted = numbers and self._chance_of_zero(
            {ending: form.times(1, not is_included) for ending, form in numbers[1].items()}, True)
        if counted is None:
            return self.listed().up_to(limit, is_included)
        return self._with_unexplored(counted + self._plain_sum(
            lambda result: result <= limit if is_included else result < limit))

    def down_to(self, limit: Any) -> Value:
        if self._numbers() is None or not self._solved.is_complete:
            return self.listed().down_to(limit)
        return at_least(1 - self.never_ends - self.up_to(limit, False))

    def probability(self, result: Any) -> Value:
        self._questions += 1
        if not self._counting or False in self._listings or self._questions > _SINGLE_QUESTIONS:
            listed = self.listed()
            if not self._counting or listed.rest == 0 or (listed.has(result) and not listed.is_open):
                return listed.probability(result)
        forms = {}
        for ending, (number, own) in self._counting.items():
            counts = counts_for(self._templates.all[number], len(own), result)
            if counts is not None and (len(counts) != 1 or abs(counts[0]) > _FURTHEST):
                return self.listed().probability(result)
            if counts:
                forms[ending] = own[0].times(1, -counts[0])
        counted = self._chance_of_zero(forms, False)
        if counted is None:
            return self.listed().probability(result)
        return self._with_unexplored(counted
                                     + self._plain_sum(Listed([(result, ZERO)], ZERO, ZERO, False).has))
