"""What questions give: answers, tables, simulations, verdicts and listings."""

from __future__ import annotations

import os
import sys
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, Union, overload

from ._bounds import Value
from ._extension import native
from ._nodes import ABSENT
from ._record import frozen_record
from ._values import GameError, brief

Worth = Union[Value, float]  # a float is infinite
InformationSets = Mapping[tuple[str, tuple[Any, ...]], Mapping[Any, Fraction]]
Strategies = Mapping[Hashable, Mapping[Any, Any]]

_FIELDS = ("outcomes", "expectations", "strategies", "distributions")
_MOST_LINES = 70


class Basis:
    """The library's result behind a Report. That of a user's own game adds what only it can tell."""

    def __init__(self, reply: native.Reply) -> None:
        self.reply = reply

    def whole(self) -> native.Reply:
        """The reply with all that its JSON holds."""
        return self.reply

    def text(self) -> str:
        return self.reply.text()

    def json(self) -> str:
        return self.whole().json()

    def parameters(self) -> dict[str, Any]:
        return self.reply.parameters()

    def outcomes(self) -> dict[str, Value]:
        return self.reply.outcomes()

    def expectations(self) -> dict[str, Value]:
        return self.reply.expectations()

    def distributions(self) -> dict[str, dict[int | str, Value]]:
        return self.reply.distributions()

    def strategies(self) -> Strategies:
        return self.reply.strategies()

    def information_sets(self) -> InformationSets:
        return self.reply.information_sets()

    def start(self) -> Any:
        return ABSENT

    def value(self, state: Hashable) -> Worth:
        self._refuse("value")

    def moves(self, state: Hashable, so_far: Sequence[Any]) -> Mapping[Any, Worth]:
        return (state is ABSENT and self.reply.moves()) or self._refuse("moves")

    def best(self, state: Hashable, so_far: Sequence[Any]) -> list[Any]:
        self._refuse("best")

    def simulate(self, trials: int, seed: int) -> Simulation:
        self._refuse("simulate")

    def check(self, keywords: dict[str, Any]) -> Verdict:
        self._refuse("check")

    def _refuse(self, method: str) -> NoReturn:
        instead = f"use oddsmith.{method}()" if method in ("simulate", "check") else "see .strategies"
        raise GameError(f".{method}() is for an answer of solve(); for a built-in game, {instead}")


class Report:
    """What every result can do. Its repr is its text, and a notebook shows that as HTML."""

    _basis: Basis | None = None  # a pickle keeps only the text and the JSON

    def json(self) -> str:
        """The JSON that the command line writes."""
        return str(vars(self).get("_json") or self._require_basis("json").json())

    def plot(self, path: str | os.PathLike[str], get: str | None = None) -> None:
        """Draws it with gnuplot, into a .svg or .png file. `get` names the outcome or the measure to show."""
        ending = os.path.splitext(path)[1].lower()
        if ending not in (".svg", ".png"):
            raise GameError(f".plot() takes a file that ends in .svg or .png, not {os.fspath(path)!r}")
        picture = self._require_basis("plot").reply.draw(ending == ".png", get)
        native.write_file(os.fsencode(path), [picture])

    def __str__(self) -> str:
        return str(vars(self).get("_text") or self._require_basis("__str__").text().rstrip("\n"))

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
        data = {name: value for name, value in vars(self).items() if name != "_basis"}
        vars(copy).update(deepcopy(data, memo))
        return copy

    def __getstate__(self) -> dict[str, Any]:
        shown = {"_text": str(self), "_json": self.json()} if self._basis else {}
        return {**{name: value for name, value in vars(self).items() if name != "_basis"}, **shown}

    @cached_property
    def details(self) -> dict[str, Any]:
        """The members of .json(), with its numbers as Fractions and Bounds."""
        from ._json import read_json

        return dict(read_json(self.json()))

    def _require_basis(self, method: str) -> Basis:
        if self._basis is None:
            raise GameError(f".{method}() needs a result that was worked out in this process, "
                            "and not one from a pickle")
        return self._basis


@frozen_record
class Answer(Report):
    """The probability of each outcome, the mean of the payoff and of each measure, and how to play.

    `strategies` is {state: {move: probability}}, or {state: {"row": {...}, "column": {...}}}. A decision that
    follows draws inside a step has the key (state, *so_far). Each member is converted when it is first read.
    """

    outcomes: dict[str, Value]
    expectations: dict[str, Value]
    strategies: Strategies
    distributions: dict[str, dict[int | str, Value]]

    @classmethod
    def _of(cls, basis: Basis) -> Answer:
        answer = cls.__new__(cls)
        vars(answer)["_basis"] = basis
        return answer

    def _with_parameters(self, parameters: dict[str, Any]) -> Answer:
        answer = Answer.__new__(Answer)
        vars(answer).update(vars(self), parameters={**self.parameters, **parameters})
        return answer

    if not TYPE_CHECKING:
        def __getattr__(self, name):
            if name not in _FIELDS or self._basis is None:
                raise AttributeError(f"an Answer has no attribute {name!r}")
            return vars(self).setdefault(name, getattr(self._basis, name)())

        def __dir__(self):
            return {*super().__dir__(), *_FIELDS}

    def __getstate__(self) -> dict[str, Any]:
        if self._basis is not None:
            for name in ["parameters", "information_sets", "depends_on_strategies", *_FIELDS]:
                getattr(self, name)
        return super().__getstate__()

    def __str__(self) -> str:
        if self._basis is not None or "_text" in vars(self):
            return super().__str__()
        names = [*_FIELDS, *["depends_on_strategies"] * bool(self.depends_on_strategies)]
        return f"Answer({', '.join(f'{name}={brief(getattr(self, name), 600)}' for name in names)})"

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The rules of a built-in game, defaults included, or the keywords of a table's row."""
        return self._basis.parameters() if self._basis else {}

    @cached_property
    def depends_on_strategies(self) -> bool | None:
        """Whether other optimal play may give other odds or means. The payoff is the same for all.

        It is None for an answer that was stored without this.
        """
        return self._basis.reply.depends_on_strategies() if self._basis else None

    @cached_property
    def information_sets(self) -> InformationSets:
        """With hidden information: {("max", history): {move: probability}}.

        A history is the player's views and moves in turn, and ends with what he sees now.
        """
        return self._require_basis("information_sets").information_sets()

    def get(self, name: str) -> Value:
        """An outcome's probability, or the mean of a measure or of the payoff."""
        numbers = {**self.expectations, **self.outcomes}
        if name not in numbers:
            raise GameError(f"the answer has no {name!r}; it has {', '.join(numbers)}")
        return numbers[name]

    def value(self, state: Hashable = ABSENT) -> Worth:
        """The payoff from a state on, under optimal play. By default, from the start."""
        return self.get("payoff") if state is ABSENT else self._require_basis("value").value(state)

    def moves(self, state: Hashable = ABSENT, *so_far: Any) -> Mapping[Any, Worth]:
        """{move: payoff} at a decision, with all that has been counted since the state began.

        `so_far` is what a step's earlier draws and decisions returned.
        """
        basis = self._require_basis("moves")
        return basis.moves(basis.start() if state is ABSENT else state, so_far)

    def best(self, state: Hashable = ABSENT, *so_far: Any) -> list[Any]:
        """Every optimal move; under bounds, all not proven worse. Always playing the first is optimal."""
        basis = self._require_basis("best")
        return basis.best(basis.start() if state is ABSENT else state, so_far)

    def simulate(self, trials: int, seed: int = 0) -> Simulation:
        """Plays your function with real random numbers, and the solved strategies."""
        return self._require_basis("simulate").simulate(trials, seed)

    def check(self, rows: Any = None, **options: Any) -> Verdict:
        """Could these results have come from your game? It takes what oddsmith.check takes."""
        return self._require_basis("check").check({"data": rows, **options})

    def csv(self) -> str:
        """A row for each number, as the command line writes it."""
        return self._require_basis("csv").whole().csv()


class Table(Report, Sequence[Answer]):
    """A sequence of answers. `axes` has the values of each rule that varies."""

    def __init__(self, reply: native.Reply, axes: Mapping[str, Sequence[Any]],
                 rows: Sequence[tuple[Answer, dict[str, Any]]]) -> None:
        """Each row comes with the rules that tell it from the others."""
        self._basis = Basis(reply)
        self._rows = rows
        self.axes = axes
        mean = reply.mean()
        self.mean = mean and Answer(*mean, {}, {})
        if self.mean is not None:
            vars(self.mean)["depends_on_strategies"] = self._depends_on_strategies()

    def _depends_on_strategies(self) -> bool:
        return any(answer.depends_on_strategies for answer in self)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Answer: ...

    @overload
    def __getitem__(self, index: slice) -> list[Answer]: ...

    def __getitem__(self, index: int | slice) -> Answer | list[Answer]:
        if isinstance(index, slice):
            return [answer for answer, _ in self._rows[index]]
        return self._rows[index][0]

    def records(self) -> list[dict[str, Any]]:
        """A flat dict for each row: its axes, outcomes and means. pandas.DataFrame takes them."""
        absent: dict[str, Value] = {outcome: Fraction(0) for answer in self for outcome in answer.outcomes}
        records = []
        is_noted = self._depends_on_strategies()
        for answer, rules in self._rows:
            record = dict(rules)
            for name, number in (*{**absent, **answer.outcomes}.items(), *answer.expectations.items()):
                record[f"mean_{name}" if name in record else name] = number
            if is_noted:
                record["depends_on_strategies"] = answer.depends_on_strategies
            records.append(record)
        return records

    def csv(self) -> str:
        """As the command line writes it."""
        return self._require_basis("csv").reply.csv()


class Simulation(Report):
    """How some simulated games ended: estimates, and not the exact answer. `counts` is {outcome: games}."""

    def __init__(self, reply: native.Reply) -> None:
        self._basis = Basis(reply)
        self.counts = reply.counts()
        self.trials = sum(self.counts.values())

    @cached_property
    def histograms(self) -> dict[str, dict[float, int]]:
        """{measure: {value: games}}"""
        return {measure: {int(value) if value.lstrip("-").isdigit() else float(value): count
                          for value, count in counts.items()}
                for measure, counts in self.details["histograms"].items()}


class Verdict(Report):
    """True if the data are consistent with the rules."""

    def __init__(self, reply: native.Reply) -> None:
        self._basis = Basis(reply)
        self.consistent = reply.is_consistent()

    def __bool__(self) -> bool:
        if not self.consistent and _fails_an_assert(sys._getframe().f_back):
            print(self, file=sys.stderr)
        return self.consistent

    @property
    def p_value(self) -> float:
        return float(self.details["p_value"])

    @property
    def better_fit(self) -> list[dict[str, Any]]:
        """Changes of one rule under which the data would pass, the best first: [{"win": "parity"}]."""
        return list(self.details["better_fit"])


def _fails_an_assert(frame: Any) -> bool:
    """Whether the frame is testing the value of an `assert`, whose error would say nothing of it."""
    import dis

    if frame is None:
        return False
    ahead = [step.opname for step in dis.get_instructions(frame.f_code) if step.offset >= frame.f_lasti][:3]
    return any(name.endswith("IF_TRUE") and after == "LOAD_ASSERTION_ERROR"
               for name, after in zip(ahead, ahead[1:]))


class Listing(Report):
    """What a tool such as rps_designs gives. Its data are in `details`."""

    def __init__(self, reply: native.Reply) -> None:
        self._basis = Basis(reply)
