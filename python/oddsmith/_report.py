"""What every result can do: print, plot, give its JSON, and be copied or pickled."""

from __future__ import annotations

import os
from functools import cached_property
from typing import Any

from ._extension import native
from ._values import GameError

# A pickle keeps the text and the JSON in their place.
_LIVE = ("_reply", "_own", "_ask_again", "_positions", "strategy")
_MOST_LINES = 70


def is_png(path: str | os.PathLike[str]) -> bool:
    ending = os.path.splitext(path)[1].lower()
    if ending not in (".svg", ".png"):
        raise GameError(f".plot() takes a file that ends in .svg or .png, not {os.fspath(path)!r}")
    return ending == ".png"


class Report:
    """What every result can do. Its repr is its text, and a notebook shows that as HTML."""

    _reply: native.Reply | None = None

    def json(self) -> str:
        """The JSON that the command line writes."""
        return str(vars(self).get("_json") or self._in_full("json").json())

    def plot(self, path: str | os.PathLike[str], get: str | None = None) -> None:
        """Draws it with gnuplot, into a .svg or .png file. `get` names the outcome or the measure to show."""
        as_png = is_png(path)
        picture = self._live("plot").draw(as_png, get)
        native.write_file(os.fsencode(path), [picture])

    def __str__(self) -> str:
        return str(vars(self).get("_text") or self._live("__str__").text().rstrip("\n"))

    def __repr__(self) -> str:
        lines = str(self).split("\n")
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 20:-15] = [f"  ... {len(lines) - _MOST_LINES + 5} more lines: print() it"]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        import html

        title, _, body = html.escape(repr(self)).partition("\n")
        return f'<div><b>{title}</b><pre style="white-space: pre-wrap; line-height: 1.3">{body}</pre></div>'

    def __copy__(self) -> Report:
        copy = object.__new__(type(self))
        vars(copy).update(vars(self))
        return copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Report:
        from copy import deepcopy

        copy = self.__copy__()
        data = {name: value for name, value in vars(self).items() if name not in _LIVE}
        vars(copy).update(deepcopy(data, memo))
        return copy

    def __getstate__(self) -> dict[str, Any]:
        shown = {"_text": str(self), "_json": self.json()} if self._reply else {}
        return {**{name: value for name, value in vars(self).items() if name not in _LIVE}, **shown}

    @cached_property
    def details(self) -> dict[str, Any]:
        """The members of .json(), with its numbers as Fractions and Bounds."""
        if self._reply is not None:
            return self._in_full("details").document(None)
        from ._json import read_json

        return dict(read_json(self.json()))

    def _member(self, name: str, absent: Any = None) -> Any:
        """Of the document, without converting the rest."""
        return self._live(name).document(name).get(name, absent)

    def _live(self, method: str) -> native.Reply:
        if self._reply is None:
            raise GameError(f".{method}() needs a game that was solved in this process, "
                            "which a result from a pickle, or a table's mean, does not have")
        return self._reply

    def _in_full(self, method: str) -> native.Reply:
        return self._live(method)
