"""A strategy that a person can play from: a table, and a chart of one of its columns against another."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, overload

from ._bounds import Value
from ._extension import native
from ._report import Report, is_png
from ._values import GameError, as_name, brief

InformationSets = Mapping[tuple[str, tuple[Any, ...]], Mapping[Any, Fraction]]
Strategies = Mapping[Hashable, Mapping[Any, Any]]

_MOST_CHART_ROWS = 150
_MOST_CHOICES = 14


class Row(NamedTuple):
    player: str
    shown: Mapping[str, Any]  # with `(past)` or `(moves)`, where the mix depends on that too
    mix: Mapping[Any, Fraction]
    worths: Mapping[Any, Value | float] | None = None  # a float is infinite

    def play(self) -> str:
        played = {as_name(move): share for move, share in self.mix.items() if share}
        return ", ".join(played if len(played) == 1
                         else (f"{move} {share}" for move, share in played.items()))


def _in_order(values: set[Any] | list[Any]) -> list[Any]:
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda value: (type(value).__name__, str(value).zfill(20)))


def _cell(value: Any) -> Any:
    return value if type(value) is int and abs(value) < 2**62 else as_name(value)


class Strategy(Report, Sequence[Row]):
    """A row for each thing that a player can be shown: the player, those keywords, his mix and his moves'
    worths."""

    def __init__(self, title: str, rows: list[Row], rated: Callable[[], list[Any]] | None = None) -> None:
        """`rated` gives the worths of each row. They can cost much more than the moves, so they wait until
        needed."""
        self._title = title
        self._rated = rated
        self._unrated = rows
        self.columns = list({name: None for row in rows for name in row.shown})

    @cached_property
    def _rows(self) -> list[Row]:
        rows = self._unrated
        if self._rated:
            rows = [row._replace(worths=worths) for row, worths in zip(rows, self._rated())]
        try:
            return sorted(rows, key=lambda row: (row.player, [*row.shown], [*row.shown.values()]))
        except TypeError:
            return rows

    def __len__(self) -> int:
        return len(self._unrated)

    @overload
    def __getitem__(self, index: int) -> Row: ...

    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...

    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        return self._rows[index]

    def __getstate__(self) -> dict[str, Any]:
        return {"_title": self._title, "_rated": None, "_unrated": self._rows, "columns": self.columns}

    def records(self) -> list[dict[str, Any]]:
        """A dict for each row, with its `mix` and its `worths` as dicts by move. pandas.DataFrame takes
        them."""
        def free(name: str) -> str:
            return free("_" + name) if name in self.columns else name

        return [{free("player"): row.player, **row.shown, free("play"): row.play(),
                 free("mix"): dict(row.mix), free("worths"): row.worths and dict(row.worths)} for row in self]

    @cached_property
    def _reply(self) -> native.Reply:  # type: ignore[override]
        moves = list({as_name(move): None for row in self for move in row.worths or ()})
        rows = []
        for row in self:
            worths = {as_name(move): worth
                      for move, worth in (row.worths or {}).items() if type(worth) is not float}
            rows.append([row.player, *(_cell(row.shown.get(name, "")) for name in self.columns), row.play(),
                         *map(worths.get, moves)])
        header = ["player", *self.columns, "play", *(f"worth of {move}" for move in moves)]
        return native.strategy_table(self._title, header, len(moves), rows)

    def csv(self) -> str:
        return self._reply.csv()

    def plot(self, path: str | os.PathLike[str], /, across: str | None = None,  # type: ignore[override]
             down: str | None = None, **fixed: Any) -> None:
        """Draws the move for each value of one column against another, into a .svg or .png file.

        By default `down` is the column with the most values, and `across` the next. Further columns are
        `fixed`, as by player="min" or left=2. Any that still matter split the chart's rows.
        """
        as_png = is_png(path)
        cells = [{"player": row.player, **{name: _cell(value) for name, value in row.shown.items()},
                  "": row.play()}
                 for row in self._unrated]
        for name in [*filter(None, (across, down)), *fixed]:
            if name not in ("player", *self.columns):
                raise GameError(
                    f"the strategy has no column {name!r}; it has {', '.join(['player', *self.columns])}")
        cells = [cell
                 for cell in cells if all(cell.get(name) == _cell(value) for name, value in fixed.items())]
        if not cells:
            raise GameError(f"no row of the strategy has {brief(fixed)}")
        free = [name for name in [*self.columns, "player"] if name not in (across, down, *fixed)]
        free.sort(key=lambda name: -len({cell.get(name) for cell in cells}))
        down = down or (free.pop(0) if free else "")
        across = across or (free.pop(0) if free and len({cell.get(free[0]) for cell in cells}) > 1 else None)
        title = ", ".join([self._title, *(f"{name} = {value}" for name, value in fixed.items())])
        native.write_file(
            os.fsencode(path),
            [_chart(title, cells, across, down, _mattering(cells, [across, down], free), as_png)],
        )


def _plays_by(cells: list[dict[str, Any]], names: Sequence[str | None]) -> dict[Hashable, set[str]]:
    plays: dict[Hashable, set[str]] = {}
    for cell in cells:
        plays.setdefault(tuple(cell.get(name or " ", "") for name in names), set()).add(cell[""])
    return plays


def _mattering(cells: list[dict[str, Any]], axes: list[str | None], others: list[str]) -> list[str]:
    """The other columns without which some cell of the chart would have two moves."""
    def disagreements(names: list[str]) -> bool:
        return any(len(plays) > 1 for plays in _plays_by(cells, [*axes, *names]).values())

    needed = list(others)
    for name in [] if disagreements(others) else others:
        if not disagreements([each for each in needed if each != name]):
            needed.remove(name)
    return needed


def _chart(title: str, cells: list[dict[str, Any]], across: str | None, down: str, splits: list[str],
           as_png: bool) -> bytes:
    plays: dict[Any, str] = {key: " or ".join(sorted(each))
                             for key, each in _plays_by(cells, [across, *splits, down]).items()}
    columns, rows = _in_order({key[0] for key in plays}), _in_order({key[1:] for key in plays})
    if splits and len(rows) > _MOST_CHART_ROWS:
        raise GameError(f"the move depends on {' and '.join(splits)} too, which would make {len(rows):,} "
                        "rows; fix "
                        f"{'them' if splits[1:] else 'it'}, as in .plot(path, {splits[0]}={rows[0][0]!r})")
    choices = _in_order(set(plays.values()))
    if len(choices) > _MOST_CHOICES:
        raise GameError(f"a chart has room for {_MOST_CHOICES} different plays, and this has {len(choices)}; "
                        "fix a column, or print the table")

    def label(row: tuple[Any, ...]) -> str:
        words = [{"True": name, "False": ""}.get(value, f"{name} {value},")
                 for name, value in zip(splits, row)]
        return " ".join(filter(None, [*words, str(row[-1])]))

    grid = [(label(row), [choices.index(plays[(column, *row)]) if (column, *row) in plays else math.nan
                          for column in columns]) for row in rows]
    return native.strategy_chart(title, across or "", down, list(map(str, columns)), grid, choices, as_png)
