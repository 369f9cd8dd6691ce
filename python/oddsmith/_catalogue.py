"""Questions about the built-in games."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ._distribution import Distribution
from ._extension import native
from ._numbers import plain
from ._results import Answer, Simulation, Table, Verdict
from ._settings import Entry, Option, as_setting, as_settings, catalogue, rows_for_lines, whole_limit
from ._values import GameError, LimitError, brief
from ._watch import Watch, warn


def ask(entry: Entry, command: native.Command, keywords: dict[str, Any],
        axes: Mapping[str, Sequence[Any]] | None = None) -> native.Reply:
    keywords = dict(keywords)
    limits = {name: keywords.pop(name, None) for name in ("max_states", "max_memory")}
    states, memory = (None if limit is None else whole_limit(name, limit) for name, limit in limits.items())
    varied = {key: [as_setting(value, entry.options.get(key)) for value in values]
              for key, values in (axes or {}).items()}
    with Watch(memory) as watch, rows_for_lines():
        reply = native.ask(entry.name, command, as_settings(keywords, entry, command), varied, states,
                           memory and memory << 20, watch)
    warn(reply.warnings())
    return reply


def answer_of(reply: native.Reply, entry: Entry, keywords: dict[str, Any]) -> Answer:
    """It can be simulated and checked under the same rules, even if their files or lists have changed."""
    def ask_again(command: native.Command, more: dict[str, Any]) -> native.Reply:
        settled = reply.parameters(to_ask_again=True)
        rules = {key: None if value is None else settled.get(key, value) for key, value in keywords.items()
                 if key in entry.options or key.startswith("max_")}
        return ask(entry, command, {**rules, **more})

    return Answer._of(reply, ask_again)


def with_positional(entry: Entry, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> dict[str, Any]:
    keys = [option.key for option in entry.options.values() if option.is_positional]
    if len(arguments) > len(keys):
        raise GameError(f"{entry.name} takes its rules as keywords, such as "
                        f"{next((key for key in entry.options if key not in keys), 'name')}=..., "
                        f"and cannot place {brief(arguments[len(keys)], 40)}")
    for key in keys[:len(arguments)]:
        if key in keywords:
            raise GameError(f"{key}= is given twice")
    return {**dict(zip(keys, arguments)), **keywords}


def _entry_of(game: object, what: str) -> Entry:
    """A name that the catalogue lacks goes to the library, which knows what to say of it."""
    name = getattr(game, "_oddsmith_game", game)
    if not isinstance(name, str):
        raise GameError(f"{what} takes the name of a built-in game, not {brief(game, 60)}; for a game of "
                        f"your own, use solve(start, function).{what}(...)")
    return catalogue().get(name.replace("-", "_")) or Entry(name, "", True, {})


def simulate(game: str | Callable[..., Answer], /, *arguments: Any, trials: int | None = None, seed: int = 0,
             **rules: Any) -> Simulation:
    """Plays a built-in game `trials` times. The same seed plays the same games.

        simulate("risk", attackers=5, defenders=3, trials=1000, seed=1).counts
    """
    entry = _entry_of(game, "simulate")
    keywords = with_positional(entry, arguments, {**rules, "trials": trials, "seed": seed})
    return Simulation(ask(entry, native.Command.simulate, keywords))


def check(game: str | Callable[..., Answer], rows: Any = None, /, **rules: Any) -> Verdict:
    """Could these results have come from a built-in game? The verdict is true if so.

    `rows` is a dict or an outcome for each trial, {outcome: count}, a DataFrame, a Simulation or a path.
    Beside the game's rules it takes trials=, observed=, map= and alpha=.

        assert check("risk", rows, attackers=5, defenders=3)
    """
    entry = _entry_of(game, "check")
    return Verdict(ask(entry, native.Command.check, {"data": rows, **rules}))


def table(game: str | Callable[..., Answer], /, *arguments: Any,
          vary: Mapping[str, Iterable[Any]] | None = None, **rules: Any) -> Table:
    """An answer for each combination of some rules, of a built-in game or a function that returns an answer.

    A keyword whose value is a range is an axis, and so is a list, unless the rule itself takes a list.
    `vary` adds axes of any rule. The first axis varies slowest. mean=True adds the rows' `mean`.

        table("werewolf", players=range(8, 19), vary={"win": ["elimination", "parity"]})
        table(solve_my_game, goal=range(10, 21))
    """
    if callable(game) and not hasattr(game, "_oddsmith_game"):
        return _table_of_function(game, arguments, _take_axes(rules, vary, {}), rules)
    entry = _entry_of(game, "table")
    rules = with_positional(entry, arguments, rules)
    axes = _take_axes(rules, vary, entry.options)
    reply = ask(entry, native.Command.table, rules, axes)
    rows = []
    for row, places in reply.rows():
        varied = {key: values[place] for (key, values), place in zip(axes.items(), places)}
        answer = answer_of(row, entry, {**rules, **varied})
        found = row.found()
        rows.append((answer, {**varied, found: answer.parameters[found]} if found else varied))
    return Table(reply, axes, rows)


def _take_axes(rules: dict[str, Any], vary: Mapping[str, Iterable[Any]] | None,
               options: Mapping[str, Option]) -> dict[str, list[Any]]:
    def is_axis(key: str, value: object) -> bool:
        option = options.get(key)
        takes_list = option is not None and (option.is_list or option.type == "file")
        is_list = isinstance(value, list) or getattr(value, "ndim", 0) == 1
        return isinstance(value, range) or (is_list and not takes_list)

    axes = {key: rules.pop(key) for key in list(rules) if is_axis(key, rules[key])}
    if not isinstance(vary or {}, Mapping):
        raise GameError(f'vary= must be a dict such as {{"win": ["elimination", "parity"]}}, not '
                        f'{brief(vary)}')
    for name, values in (vary or {}).items():
        key = name.replace("-", "_")
        if key in axes or key in rules:
            raise GameError(f"vary=: the rule {key!r} is given twice")
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise GameError(f"vary=: {key!r} needs a list of values, not {brief(values)}")
        axes[key] = values
    listed = {key: list(itertools.islice(plain(values), native.MAX_TABLE_ROWS + 1))
              for key, values in axes.items()}
    if math.prod(map(len, listed.values())) > native.MAX_TABLE_ROWS:
        raise LimitError(f"the table is past the limit of {native.MAX_TABLE_ROWS} rows; narrow a range")
    return listed


def _table_of_function(function: Callable[..., Answer], arguments: Sequence[Any], axes: dict[str, list[Any]],
                       fixed: dict[str, Any]) -> Table:
    with_mean = bool(fixed.pop("mean", False))
    rows = []
    for combination in itertools.product(*axes.values()):
        row = dict(zip(axes, combination))
        answer = function(*arguments, **row, **fixed)
        if not isinstance(answer, (Answer, Distribution)):
            raise GameError(
                f"for {brief(row)} the function returned {brief(answer)}, which is no Answer or Distribution")
        rows.append((answer._with_parameters({**row, **fixed}), row))
    labels = {key: [value if type(value) in (int, Fraction) else str(value) or "''" for value in values]
              for key, values in axes.items()}
    with Watch() as watch:
        reply = native.tabulate(getattr(function, "__name__", "answers"), labels,
                                [answer for answer, _ in rows], {"mean": with_mean}, watch)
    return Table(reply, axes, rows)
