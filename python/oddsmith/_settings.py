"""The catalogue's options, and Python's values as their settings."""

from __future__ import annotations

import csv
import functools
import io
import math
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any, NamedTuple, cast

from ._extension import native
from ._numbers import as_text, plain
from ._values import GameError, as_name, brief

MAX_MEMORY = 2048  # MiB

_MARGIN = re.compile(r"(row|col|column|grand)?[ _]?(totals?|all|overall|sum|mean|average|avg|min|max)", re.I)


class Option(NamedTuple):
    key: str
    type: str
    help: str
    default: object
    choices: Sequence[str]
    is_positional: bool

    @property
    def is_list(self) -> bool:
        return self.type in ("integers", "rationals", "choices", "texts")


class Entry(NamedTuple):
    name: str
    summary: str
    is_game: bool  # or else a tool
    options: Mapping[str, Option]


def _options(described: Iterable[tuple[Any, ...]]) -> dict[str, Option]:
    return {option[0]: Option(*option) for option in described}


@functools.cache
def catalogue() -> dict[str, Entry]:
    """By the name that each has in Python."""
    return {name.replace("-", "_"): Entry(name, summary, is_game, _options(options))
            for name, summary, is_game, options in native.catalogue()}


@functools.cache
def options_of(command: native.Command) -> dict[str, Option]:
    return _options(native.options_of(command))


def memory_limit(limit: Any) -> int | None:
    return None if limit is None else whole_limit("max_memory", limit)


def whole_limit(name: str, limit: Any) -> int:
    """1e7 will do, and infinity."""
    try:
        if limit >= 1:
            return int(min(limit, 2**40))
    except TypeError:
        pass
    raise GameError(f"{name}= must be a number, at least 1, not {brief(limit)}")


def as_settings(keywords: Mapping[str, Any], entry: Entry | None, command: native.Command) -> dict[str, Any]:
    """None stands for an option that is not given."""
    options = {**options_of(command), **(entry.options if entry else {})}
    return {key: as_setting(value, options.get(key)) for key, value in keywords.items() if value is not None}


def as_setting(value: Any, option: Option | None) -> Any:
    if option is not None and option.type == "file":
        return _as_source(value, option.key)
    value = plain(value)
    if isinstance(value, (int, Fraction, str)):
        return value
    if isinstance(value, Mapping):
        pairs = [f"{name}={'' if item is None else as_text(item)}" for name, item in value.items()]
        return pairs if option is not None and option.is_list else ",".join(pairs)
    return [as_text(item) for item in value] if isinstance(value, Iterable) else as_text(value)


def _as_source(value: Any, key: str) -> bytes | native.Source:
    is_distribution = key == "data" and hasattr(value, "never_ends")
    if is_distribution or isinstance(value, native.Source):
        return cast(native.Source, value)
    if isinstance(value, (str, os.PathLike)):
        return os.fsencode(value)
    if hasattr(value, "read"):
        return native.Source.of_bytes(str(getattr(value, "name", "the file")), value.read())
    text = _results_text(value) if key == "data" else _game_text(value)
    return native.Source.of_bytes("the rows" if text.startswith("[") else "the data", text)


@contextmanager
def rows_for_lines() -> Iterator[None]:
    """The library read Python's values as a text, whose lines mean something only where each is a row."""
    try:
        yield
    except GameError as error:
        text = re.sub(r"^the data, line \d+", "the data", str(error))
        error.args = (re.sub(r"^the rows, line ", "row ", text),)
        raise


def _json(value: Any, number: Callable[[Any], Any]) -> str:
    """`number` gives what to write for a number other than an int."""
    import json

    def simple(item: Any, place: tuple[Any, ...]) -> Any:
        if item is None or isinstance(item, (int, str)):
            return item
        item = plain(item)
        if isinstance(item, Mapping):
            return {key: simple(part, (*place, key)) for key, part in item.items()}
        if isinstance(item, Iterable) and not isinstance(item, str):
            return [part if type(part) is int else simple(part, (*place, at))
                    for at, part in enumerate(item, 1)]
        if isinstance(item, float) and not math.isfinite(item):
            raise _no_number(item, place)
        return item if isinstance(item, (int, str)) else number(item)

    whole = simple(value, ())
    return json.dumps(whole) if isinstance(whole, dict) else "[" + ",\n".join(map(json.dumps, whole)) + "]"


def _no_number(item: object, place: Sequence[Any]) -> GameError:
    cell = [f"{axis} {key!r}" for axis, key in zip(("row", "column"), place[-2:])]
    return GameError(f"{', '.join(cell)}: {item} is not a number")


def _game_text(game: Any) -> str:
    """A matrix, or the contents of a game's file."""
    if hasattr(game, "columns"):
        game = _matrix_in(game)
        if any(map(_MARGIN.fullmatch, game["rows"] + game["columns"])):
            return _table_text(**game)
    if not isinstance(game, Iterable):
        raise GameError(f"give rows of numbers, a DataFrame or a path, not {brief(game)}")
    return _json(game, _cell)


def _table_text(rows: Sequence[str], columns: Sequence[str], payoffs: Iterable[Iterable[Any]]) -> str:
    """In a table, unlike JSON, a row or column may be a summary of the others."""
    text = io.StringIO()
    lines = ([name, *(as_text(plain(cell)) for cell in cells)] for name, cells in zip(rows, payoffs))
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows([["", *columns], *lines])
    return text.getvalue()


def _cell(number: Any) -> Any:
    text = as_text(number)
    return number if isinstance(number, float) and text == repr(number) else text


def _matrix_in(frame: Any) -> dict[str, Any]:
    """Column by column, since the whole would be cast to floats if one column has them."""
    rows, columns = list(map(str, frame.index)), list(map(str, frame.columns))
    for row, column in zip(*(frame.isna() | frame.isin([math.inf, -math.inf])).to_numpy(bool).nonzero()):
        raise _no_number(frame.iat[row, column], (rows[row], columns[column]))
    return {"rows": rows, "columns": columns, "payoffs": zip(*(plain(cells) for _, cells in frame.items()))}


def _results_text(rows: Any) -> str:
    """The results of a simulation."""
    if hasattr(rows, "to_frame"):  # a Series: a column of a frame, unless it has numbers by name
        is_numeric = rows.dtype.kind in "iuf"
        if not is_numeric or rows.index.dtype.kind in "iu":
            may_be_counts = is_numeric and not hasattr(rows.index, "step")
            return str(rows.to_frame(rows.name or "outcome").to_csv(index=may_be_counts))
        label = rows.index.name or rows.name  # it may say whose counts these are, as `loser` does
        if isinstance(label, str):
            rows = {label: {as_name(name): count for name, count in rows.items()}}
    if hasattr(rows, "columns"):
        has_labels = any(rows.index.names) or rows.index.dtype.kind not in "iu"
        return str(rows.to_csv(index=has_labels))
    if callable(getattr(rows, "json", None)):
        return str(rows.json())
    if hasattr(rows, "items"):
        rows = {as_name(name): count for name, count in rows.items()}
    elif isinstance(rows, Iterable):
        rows = [{"outcome": row} if isinstance(row, str) else getattr(row, "_asdict", lambda: row)()
                for row in rows]
    else:
        raise GameError(f"the data must be rows, counts, a DataFrame or a path, not {brief(rows)}")
    return _json(rows, lambda number: int(number) if number == int(number) else float(number))
