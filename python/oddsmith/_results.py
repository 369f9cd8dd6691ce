"""What questions give: answers, tables, simulations, verdicts and listings."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, overload

from ._bounds import Value
from ._extension import native
from ._nodes import ABSENT
from ._own_game import OwnGame
from ._positions import NamedStates, Positions, Worth
from ._report import Report
from ._strategy import InformationSets, Strategies, Strategy
from ._values import GameError, brief

AskAgain = Callable[[native.Command, dict[str, Any]], native.Reply]

_FIELDS = ("outcomes", "expectations", "strategies", "distributions")


class Answer(Report):
    """The probability of each outcome, the mean of the payoff and of each measure, and how to play.

    Each member is converted when it is first read.
    """

    _own: OwnGame | None = None
    _ask_again: AskAgain

    def __init__(self, outcomes: dict[str, Value], expectations: dict[str, Value], strategies: Strategies,
                 distributions: dict[str, dict[int | str, Value]]) -> None:
        vars(self).update(zip(_FIELDS, (outcomes, expectations, strategies, distributions)))

    @classmethod
    def _of(cls, reply: native.Reply, ask_again: AskAgain) -> Answer:
        answer = cls.__new__(cls)
        answer._reply, answer._ask_again = reply, ask_again
        return answer

    @classmethod
    def _of_own(cls, reply: native.Reply, own: OwnGame) -> Answer:
        answer = cls._of(reply, own.ask)
        answer._own = own
        return answer

    def _with_parameters(self, parameters: dict[str, Any]) -> Answer:
        answer = Answer.__new__(Answer)
        vars(answer).update(vars(self), parameters={**self.parameters, **parameters})
        return answer

    def _in_full(self, method: str) -> native.Reply:
        return self._own.named_reply if self._own else self._live(method)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and all(getattr(self, key) == getattr(other, key) for key in _FIELDS)

    def __getstate__(self) -> dict[str, Any]:
        if self._reply is not None:
            for name in ["parameters", "information_sets", "depends_on_strategies", *_FIELDS]:
                getattr(self, name)
        return super().__getstate__()

    def __str__(self) -> str:
        if self._own:
            return self._own.text().rstrip("\n")
        if self._reply is not None or "_text" in vars(self):
            return super().__str__()
        names = [*_FIELDS, *["depends_on_strategies"] * bool(self.depends_on_strategies)]
        return f"Answer({', '.join(f'{name}={brief(getattr(self, name), 600)}' for name in names)})"

    @cached_property
    def outcomes(self) -> dict[str, Value]:
        """{outcome: probability}"""
        return dict(self._member("outcomes"))

    @cached_property
    def expectations(self) -> dict[str, Value]:
        """The means of the payoff and the measures."""
        return dict(self._member("expectations"))

    @cached_property
    def distributions(self) -> dict[str, dict[int | str, Value]]:
        """{measure: {amount: probability}}, with "more" for what lies past the cut of an endless one."""
        return {measure: {amount if amount == "more" else int(amount): p for amount, p in chances.items()}
                for measure, chances in self._member("distributions", {}).items()}

    @cached_property
    def strategies(self) -> Strategies:
        """{state: {move: probability}}, or {state: {"row": {...}, "column": {...}}}.

        A decision that follows draws inside a step has the key (state, *so_far).
        """
        return self._own.strategies() if self._own else dict(self._member("strategies", {}))

    @cached_property
    def strategy(self) -> Strategy:
        """Of a step or a node function: a table with a column for each part of the state and of `so_far`."""
        self._live("strategy")
        if not self._own:
            raise GameError("only the answer of solve() or exact() has this table; see .strategies")
        return self._own.strategy()

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """The rules of a built-in game, defaults included, or the keywords of a table's row."""
        return self._reply.parameters() if self._reply else {}

    @cached_property
    def depends_on_strategies(self) -> bool | None:
        """Whether other optimal play may give other odds or means. The payoff is the same for all.

        It is None for an answer that was stored without this.
        """
        return bool(self._member("depends_on_strategies")) if self._reply else None

    @cached_property
    def information_sets(self) -> InformationSets:
        """With hidden information: {("max", history): {move: probability}}.

        A history is the player's views and moves in turn, and ends with what he sees now.
        """
        if self._own:
            return self._own.information_sets()
        return {(each["player"], tuple(each["history"])): each["moves"]
                for each in self._member("information_sets", [])}

    @cached_property
    def _positions(self) -> Positions:
        reply = self._live("value(), .moves() or .best")
        if self._own:
            return self._own.positions
        if not reply.has_model():
            raise GameError("only the answer of solve() or graph() has states to ask about; see .strategies")
        solved = native.SolvedGame(reply)
        return Positions(solved, NamedStates(solved))

    def get(self, name: str) -> Value:
        """An outcome's probability, or the mean of a measure or of the payoff."""
        numbers = {**self.expectations, **self.outcomes}
        if name not in numbers:
            raise GameError(f"the answer has no {name!r}; it has {', '.join(numbers)}")
        return numbers[name]

    def value(self, state: Hashable = ABSENT) -> Worth:
        """The payoff from a state on, under optimal play. By default, from the start."""
        return self.get("payoff") if state is ABSENT else self._positions.value(state)

    def moves(self, state: Hashable = ABSENT, *so_far: Any) -> Mapping[Any, Worth]:
        """{move: payoff} at a decision, with all that has been counted since the state began.

        `so_far` is what a step's earlier draws and decisions returned.
        """
        return self._positions.moves(state, so_far)

    def best(self, state: Hashable = ABSENT, *so_far: Any) -> list[Any]:
        """Every optimal move; under bounds, all not proven worse. Always playing the first is optimal."""
        return self._positions.best(state, so_far)

    def simulate(self, trials: int, seed: int = 0) -> Simulation:
        """Plays the game with real random numbers, and the solved strategies."""
        self._live("simulate")
        return Simulation(self._ask_again(native.Command.simulate, {"trials": trials, "seed": seed}))

    def check(self, rows: Any = None, **options: Any) -> Verdict:
        """Could these results have come from the game? It takes what oddsmith.check takes."""
        self._live("check")
        return Verdict(self._ask_again(native.Command.check, {"data": rows, **options}))

    def csv(self) -> str:
        """A row for each number, as the command line writes it."""
        return self._in_full("csv").csv()


class Table(Report, Sequence[Answer]):
    """A sequence of answers. `axes` has the values of each rule that varies."""

    def __init__(self, reply: native.Reply, axes: Mapping[str, Sequence[Any]],
                 rows: Sequence[tuple[Answer, dict[str, Any]]]) -> None:
        """Each row comes with the rules that tell it from the others."""
        self._reply = reply
        self._rows = rows
        self.axes = axes
        mean = reply.mean()
        self.mean = Answer(mean["outcomes"], mean["expectations"], {}, {}) if mean else None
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
        return self._live("csv").csv()


class Simulation(Report):
    """How some simulated games ended: estimates, and not the exact answer. `counts` is {outcome: games}."""

    def __init__(self, reply: native.Reply) -> None:
        self._reply = reply
        self.counts: dict[str, int] = self._member("counts")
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
        self._reply = reply
        self.consistent = reply.is_consistent()

    def __bool__(self) -> bool:
        if not self.consistent and _may_fail_an_assert(sys._getframe().f_back):
            print(self, file=sys.stderr)
        return self.consistent

    @property
    def p_value(self) -> float:
        return float(self.details["p_value"])

    @property
    def better_fit(self) -> list[dict[str, Any]]:
        """Changes of one rule under which the data would pass, the best first: [{"win": "parity"}]."""
        return list(self.details["better_fit"])


def _may_fail_an_assert(frame: Any) -> bool:
    """Whether the frame is at an `assert`, whose error would not show the report, or has no source."""
    import linecache

    words = linecache.getline(frame.f_code.co_filename, frame.f_lineno).split() if frame else []
    return not words or words[0] == "assert" and words[1:2] != ["not"]


class Listing(Report):
    """What a tool such as rps_designs gives. Its data are in `details`."""

    def __init__(self, reply: native.Reply) -> None:
        self._reply = reply
