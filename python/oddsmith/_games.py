"""A function for each game and tool of the catalogue. The build writes a stub of them: see _stub.py."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

from ._catalogue import answer_of, ask, with_positional
from ._extension import native
from ._results import Answer, Listing
from ._settings import Option, catalogue, options_of

__all__: list[str] = []

_LIMITS = [Option("max_states", "integer", "refuse a game with more states", None, (), False),
           Option("max_memory", "integer", "refuse a question that holds more MiB", None, (), False)]
_TYPES = {"flag": "bool", "integer": "int", "rational": "Number", "text": "str",
          "file": "Any", "integers": "int | Iterable[int]", "rationals": "Number | Iterable[Number]",
          "choices": "str | Iterable[str]", "texts": "str | Iterable[str]"}


class _Spelt(str):
    """A type that a signature shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _parameter(option: Option) -> inspect.Parameter:
    default = False if option.type == "flag" else option.default
    kind = f"Literal{list(option.choices)}" if option.type == "choice" else _TYPES[option.type]
    way = inspect.Parameter.POSITIONAL_OR_KEYWORD if option.is_positional else inspect.Parameter.KEYWORD_ONLY
    annotation = _Spelt(kind + " | None" * (default is None))
    return inspect.Parameter(option.key, way, default=default, annotation=annotation)


def function_for(name: str) -> Callable[..., Any]:
    entry = catalogue()[name]

    def function(*arguments: Any, **keywords: Any) -> Answer | Listing:
        rules = with_positional(entry, arguments, keywords)
        reply = ask(entry, native.Command.answer, rules)
        return answer_of(reply, entry, rules) if entry.is_game else Listing(reply)

    general = [option for key, option in options_of(native.Command.answer).items()
               if entry.is_game and key != "get"]
    options = sorted([*entry.options.values(), *general, *_LIMITS],
                     key=lambda option: not option.is_positional)
    width = max(len(option.key) for option in options)
    lines = [f"{option.key:{width}}  {option.help}" + f" ({', '.join(option.choices)})" * bool(option.choices)
             for option in options]
    function.__name__ = function.__qualname__ = name
    function.__module__ = __package__
    function.__doc__ = "\n".join([entry.summary[0].upper() + entry.summary[1:] + ".", "", *lines])
    signature = inspect.Signature(list(map(_parameter, options)),
                                  return_annotation=_Spelt("Answer" if entry.is_game else "Listing"))
    vars(function).update(__signature__=signature, _oddsmith_game=entry.name)
    return function
