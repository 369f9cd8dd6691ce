"""What a simulator's players are shown, numbered, and the strategies that go by it."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from .._extension import native
from .._likeness import keyed
from .._strategy import Row
from .._values import GameError, as_name, brief
from .._watch import Watch
from .contents import BY_FIELDS, copy_of, key_of

History = tuple[int, ...]  # of one player: a view, the position of his move, a view...


class View(NamedTuple):
    player: str
    shown: dict[str, Any]
    moves: tuple[Any, ...]  # each once, in the order in which they were first offered


def _looked_at(value: Any) -> Any:
    return copy_of(value, lambda sealed: sealed._look())


def _keys_of(moves: Sequence[Any]) -> list[Hashable]:
    """Two changeable objects are two moves even if they are equal."""
    repeats: Counter[Hashable] = Counter()
    keys: list[Hashable] = []
    for move in moves:
        key = key_of(_looked_at(move), BY_FIELDS)
        repeats[key] += not native.is_merged(move, False)
        keys.append((key, repeats[key]))
    return keys


class Views:
    """A view is kept as the number of its form, and the values that are shown. A form is all the rest."""

    def __init__(self) -> None:
        self._forms: list[tuple[str, tuple[Any, ...], list[Hashable], tuple[str, ...]]] = []
        self._form_numbers: dict[Hashable, int] = {}
        self._plain_forms: dict[Hashable, tuple[int, tuple[int, ...], bool]] = {}  # a short cut
        self._numbers: dict[tuple[Any, ...], int] = {}
        self._views: list[tuple[Any, ...]] = []

    def __len__(self) -> int:
        return len(self._views)

    def __getitem__(self, number: int) -> View:
        form, *values = self._views[number]
        player, moves, _, names = self._forms[form]
        return View(player, dict(zip(names, values)), moves)

    def has_several_menus(self) -> bool:
        """Whether a player may be shown the same, and be offered other moves."""
        return len({(player, frozenset(names)) for player, _, _, names in self._forms}) < len(self._forms)

    def number(self, player: str, moves: tuple[Any, ...], shown: dict[str, Any]) -> tuple[int,
                                                                                          tuple[int, ...]]:
        """With the position among `moves` of each of the view's own."""
        is_plain = not native.beyond_plain((moves, *shown.values()))
        known = self._plain_forms.get((player, moves, *shown)) if is_plain else None
        form, positions, is_in_order = known or self._form(player, moves, tuple(shown), is_plain)
        key = view = (form, *(shown.values() if is_in_order else map(shown.get, self._forms[form][3])))
        if not is_plain:
            view = _looked_at(view)
            key = tuple(key_of(value, BY_FIELDS) for value in view)
        number = self._numbers.setdefault(key, len(self._views))
        if number == len(self._views):
            self._views.append(view)
        return number, positions

    def _form(self, player: str, moves: tuple[Any, ...], names: tuple[str, ...],
              is_plain: bool) -> tuple[int, tuple[int, ...], bool]:
        keys = _keys_of(moves)
        number = self._form_numbers.setdefault((player, frozenset(keys), frozenset(names)), len(self._forms))
        if number == len(self._forms):
            order = list(dict.fromkeys(keys))
            self._forms.append(
                (player, tuple(_looked_at(moves[keys.index(key)]) for key in order), order, names))
        found = number, tuple(map(keys.index, self._forms[number][2])), names == self._forms[number][3]
        if is_plain:
            self._plain_forms[(player, moves, *names)] = found
        return found


class Strategies:
    def __init__(self, views: Views, decided: native.Decided, as_result: Callable[[Any], Any],
                 means: Callable[[Watch], native.Means]) -> None:
        """`as_result` converts one of the engine's payoffs."""
        self._views, self._decided, self._as_result, self._means = views, decided, as_result, means
        self._sets: dict[History, list[Fraction]] | None = None
        if decided.hides_information():
            self._sets = {tuple(history): mix for history, mix in decided.information_sets()}

    def _mix(self, history: History) -> list[Fraction] | None:
        if self._sets is not None:
            return self._sets.get(history)
        return self._decided.mix(history[-1], len(self._views[history[-1]].moves))

    def follower(self) -> Callable[[str, tuple[Any, ...], dict[str, Any]], int]:
        """Decides as they say, in one real play."""
        histories: dict[str, History] = {"max": (), "min": ()}

        def decide(player: str, moves: tuple[Any, ...], shown: dict[str, Any]) -> int:
            known = len(self._views)
            number, positions = self._views.number(player, moves, shown)
            history = (*histories[player], number)
            mix = self._mix(history) if number < known else None
            if mix is None:
                raise GameError(f"no explored play shows {brief(shown)} there")
            move = random.choices(range(len(mix)), mix)[0]
            histories[player] = (*history, move) if self._sets else ()
            return positions[move]

        return decide

    @cached_property
    def _histories(self) -> dict[int, list[History]]:
        """By view. Just one, where the past does not matter."""
        if self._sets is None:
            return {number: [(number,)] for number in range(len(self._views))}
        histories: dict[int, list[History]] = {}
        for history in self._sets:
            histories.setdefault(history[-1], []).append(history)
        for number, own in histories.items():
            own = list(filter(self._follows_strategy, own)) or own
            histories[number] = own if len({tuple(self._sets[each]) for each in own}) > 1 else own[:1]
        return histories

    def _follows_strategy(self, history: History) -> bool:
        return all((self._mix(history[:at]) or [])[history[at]] for at in range(1, len(history), 2))

    def _past(self, history: History) -> str:
        views = [self._views[number] for number in history[:-1:2]]
        return "; ".join(" ".join([*(f"{name}={brief(value, 30)}" for name, value in view.shown.items()),
                                   f"-> {as_name(view.moves[move])}"])
                         for view, move in zip(views, history[1::2]))

    def _by_move(self, number: int, values: Sequence[Any] | None) -> Any:
        return values and keyed(zip(self._views[number].moves, values))

    def rows(self) -> list[Row]:
        rows = [Row(view.player, {**view.shown, "(past)": self._past(history)} if own[1:] else view.shown,
                    self._by_move(number, self._mix(history)))
                for number, own in self._histories.items() for view in [self._views[number]]
                for history in own]
        if not self._views.has_several_menus():
            return rows
        repeats = Counter((row.player, key_of(row.shown)) for row in rows)
        return [row._replace(shown={**row.shown, "(moves)": ", ".join(map(as_name, row.mix))})
                if repeats[row.player, key_of(row.shown)] > 1 else row for row in rows]

    def worths(self) -> list[Any]:
        """For each of the rows."""
        if self._sets is not None:
            return [None] * sum(map(len, self._histories.values()))
        with Watch() as watch:
            return [self._by_move(number, own and list(map(self._as_result, own)))
                    for number, own in enumerate(self._decided.worths(self._means(watch)))]

    def _histories_of(self, number: int) -> list[History]:
        if self._sets is None:
            return [(number,)]
        return self._histories.get(number, [])

    def mixes_for(self, player: str, shown: Mapping[str, Any]) -> list[Mapping[Any, Fraction]]:
        return [self._by_move(number, self._mix(history))
                for number, view in enumerate(map(self._views.__getitem__, range(len(self._views))))
                if view.player == player and is_shown(view.shown, shown)
                for history in self._histories_of(number)]


def is_shown(shown: Mapping[str, Any], asked: Mapping[str, Any]) -> bool:
    return shown.keys() - {"(past)", "(moves)"} == asked.keys() and all(
        key_of(shown[name]) == key_of(value) for name, value in asked.items())
