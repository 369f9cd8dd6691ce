"""exact(), and the Distribution that it gives."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from ._bounds import Bounds, Value
from ._extension import native
from ._report import Report
from ._settings import memory_limit, whole_limit
from ._strategy import Strategy
from ._values import MAX_PATHS, MAX_STATES, GameError, as_name, brief

if TYPE_CHECKING:
    from ._exact.chained import Chained
    from ._exact.listed import Listed
    from ._exact.views import Strategies

_MOST_EXACT_LINES = 32  # of a histogram, which beyond that is grouped


def exact(function: Callable[..., Any], /, *arguments: Any, bounds: bool | None = None,
          max_states: int = MAX_STATES, max_paths: int = MAX_PATHS,
          max_memory: int | None = None) -> Distribution:
    """The exact distribution of what `function(*arguments)` returns. It is an ordinary simulator, unchanged.

        exact(play, 6)["wolves"]                    # Fraction(8, 15)
        exact(lambda: play(9, wolves=2)).given(...)

    bounds      True for proven bounds in place of fractions, and False for fractions however long they take
    max_states  refuse a simulator with more states
    max_paths   refuse one whose draws can fall in more ways between two statements
    max_memory  refuse a question that holds more MiB; fractions that do give way to bounds
    """
    from ._exact.attempt import Settings
    from ._exact.solve import solve_call

    if not callable(function):
        raise GameError(f"exact takes a function and its arguments, as in exact(play, 6), and not what the "
                        f"function returns, which was {brief(function, 60)}")
    settings = Settings(None if bounds is None else bool(bounds), whole_limit("max_states", max_states),
                        whole_limit("max_paths", max_paths), memory_limit(max_memory))
    solution = solve_call([function, *arguments], settings)
    name = getattr(function.func if isinstance(function, functools.partial) else function, "__name__",
                   "<lambda>")
    call = f": {name}({brief(arguments, 60)[1:].removesuffix(')').removesuffix(',')})" * (name != "<lambda>")
    title = f"Simulator{call} ({solution.states:,} state{'s' * (solution.states > 1)})"
    return Distribution(solution.results, title, solution.strategies, solution.depends_on_strategies)


def _is_number(result: Any) -> bool:
    return hasattr(result, "__float__") and not isinstance(result, bool) and getattr(result, "ndim", 0) == 0


def _keys_of(result: Any) -> tuple[Any, ...]:
    if isinstance(result, (tuple, list)):
        return tuple(range(len(result)))
    return tuple(result) if isinstance(result, dict) else ()


class Distribution(Report, Mapping[Any, Value]):
    """A read-only mapping from a simulator's results to their probabilities, in order where they have one."""

    parameters: Mapping[str, Any] = {}

    def __init__(self, results: Chained | Listed, title: str, strategies: Strategies | None = None,
                 depends_on_strategies: bool = False) -> None:
        # Other optimal play may give other odds, of the same mean.
        self.depends_on_strategies = depends_on_strategies
        self._strategies = strategies
        self._results = results
        self._title = title
        self._moments: dict[int, Value] = {}
        self._known_parts: dict[Any, Distribution] = {}

    def __getitem__(self, result: Any) -> Value:
        return self._results.probability(result)

    def __contains__(self, result: object) -> bool:
        return self._results.listed().has(result) or getattr(self[result], "lower", self[result]) != 0

    def __iter__(self) -> Iterator[Any]:
        from ._exact.listed import fresh

        return (fresh(result) for result, _ in self._results.listed().by_key.values())

    def __len__(self) -> int:
        return len(self._results.listed().by_key)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mapping):
            return NotImplemented
        return len(self) == len(other) and all(self[result] == chance for result, chance in other.items())

    @property
    def never_ends(self) -> Value:
        """The chance that no result comes."""
        return self._results.never_ends

    @property
    def rest(self) -> Value:
        """The chance of the results that are not listed."""
        from ._exact.listed import ZERO, at_least

        listed = self._results.listed()
        return at_least(ZERO, listed.rest) if listed.is_open else listed.rest

    def get(self, result: Any, default: Any = None) -> Any:
        """A result's probability; or else the number that its text and JSON call so."""
        is_name = isinstance(result, str) and result not in self
        return {**self.expectations, **self.outcomes}.get(result, default) if is_name else (
            self[result] if result in self else default)

    def chance(self, test: Callable[[Any], Any]) -> Value:
        """Of a result that passes the test."""
        return self._results.chance(test)

    def at_least(self, least: Any) -> Value:
        return self._results.down_to(least)

    def at_most(self, most: Any) -> Value:
        return self._results.up_to(most, True)

    def quantile(self, share: Any) -> Any:
        """The least result whose at_most() is `share` or more."""
        from ._exact.listed import is_below, lower, upper

        wanted = native.fraction(share, "a quantile")
        if not 0 <= wanted <= 1:
            raise GameError(f"quantile takes a share from 0 to 1, such as 0.5, not {brief(share)}")
        listed = self._results.listed(is_rough=True)
        if wanted == 0 and listed.rest != 0:
            raise GameError("the least result may be one that is not listed; take a share above 0")

        def order(a: tuple[Any, Value], b: tuple[Any, Value]) -> int:
            return -is_below(a[0], b[0])

        entries = sorted(listed.by_key.values(), key=functools.cmp_to_key(order))
        for (result, _), running in zip(entries, itertools.accumulate(chance for _, chance in entries)):
            if upper(running) + upper(listed.rest) >= wanted and (
                    lower(running) >= wanted or self.at_most(result) >= wanted):
                return result
        raise GameError(f"no result that is listed has at_most() of {share} or more")

    def _moment(self, power: int) -> Value:
        if power not in self._moments:
            self._moments[power] = self._results.moment(power)
        return self._moments[power]

    def mean(self) -> Value:
        """True counts as 1."""
        return self._moment(1)

    def variance(self) -> Value:
        spread = self._moment(2) - self.mean()**2
        return Bounds(max(spread.lower, Fraction(0)), spread.upper) if isinstance(spread, Bounds) else spread

    def part(self, key: Any) -> Distribution:
        """The distribution of `result[key]`, or of that attribute."""
        def part(result: Any) -> Any:
            try:
                is_attribute = isinstance(key, str) and not hasattr(type(result), "get")
                return getattr(result, key) if is_attribute else result[key]
            except (AttributeError, LookupError, TypeError):
                raise GameError(f"the result {brief(result, 60)} has no part {brief(key)}") from None

        if key not in self._known_parts:
            self._known_parts[key] = self._derived(self._results.mapped(part), f"part {brief(key)}")
        return self._known_parts[key]

    def map(self, function: Callable[[Any], Any]) -> Distribution:
        """The distribution of what the function makes of the result."""
        return self._derived(self._results.mapped(function), "mapped")

    def given(self, test: Callable[[Any], Any]) -> Distribution:
        """The distribution among the results that pass the test."""
        return self._derived(self._results.given(test), "given a test")

    def _derived(self, results: Chained | Listed, how: str) -> Distribution:
        return Distribution(results, f"{self._title}, {how}", self._strategies, self.depends_on_strategies)

    # ---- Decisions

    @cached_property
    def strategy(self) -> Strategy:
        """How to play: a table with a row for each thing that a player can be shown."""
        if self._strategies is None:
            raise GameError("nobody decides in this simulator; call oddsmith.decide where a player chooses")
        return Strategy("Strategy" + self._title.removeprefix("Simulator").rpartition(" (")[0],
                        self._strategies.rows(), self._strategies.worths)

    def move(self, player: str = "max", **shown: Any) -> Mapping[Any, Fraction]:
        """{move: probability}, for a player who is shown just this."""
        from ._exact.views import is_shown

        mixes = self._strategies.mixes_for(player, shown) if self._strategies else [
            row.mix for row in self.strategy if row.player == player and is_shown(row.shown, shown)]
        asked = ", ".join([repr(player), *(f"{name}={brief(value, 40)}" for name, value in shown.items())])
        if not mixes:
            example = self.strategy._unrated[0]
            keywords = "".join(f", {name}={value!r}" for name, value in example.shown.items())
            raise GameError(f"no play by the best strategy comes to a decision with ({asked}); give all that "
                            f"is shown, as in move({example.player!r}{keywords})")
        if any(mix != mixes[0] for mix in mixes):
            raise GameError(f"the move at ({asked}) depends on the player's past, or on the moves on offer; "
                            ".strategy has a row for each")
        return mixes[0]

    # ---- As an answer

    def _shared_keys(self) -> tuple[Any, ...]:
        shapes = set(map(_keys_of, self._results.samples()))
        return shapes.pop() if len(shapes) == 1 and len(min(shapes)) <= 64 else ()

    @cached_property
    def _parts(self) -> tuple[Distribution | None, dict[str, Distribution]]:
        """That of its outcomes, and those of its numbers by name."""
        samples = self._results.samples()
        if samples and all(map(_is_number, samples)):
            return None if all(isinstance(sample, int) for sample in samples) else self, {"result": self}
        keys = self._shared_keys()
        numbers = [key for key in keys if all(_is_number(sample[key]) for sample in samples)]
        others = [key for key in keys if key not in numbers]
        if not numbers:
            return self, {}
        outcomes = (self.part(others[0]) if len(others) == 1 else
                    self.map(lambda result: tuple(result[key] for key in others)) if others else None)
        return outcomes, {f"result[{key!r}]": self.part(key) for key in numbers}

    @cached_property
    def outcomes(self) -> dict[str, Value]:
        """The probabilities of its results that are no whole numbers, by name."""
        results = [] if self._parts[0] is None else list(self._parts[0].items())
        names = [as_name(result) for result, _ in results]
        names = names if len({*names}) == len(names) else [repr(result) for result, _ in results]
        endless = {"never_ends": self.never_ends} if getattr(self.never_ends, "lower",
                                                             self.never_ends) else {}
        return {**{name: chance for name, (_, chance) in zip(names, results)}, **endless}

    @cached_property
    def expectations(self) -> dict[str, Value]:
        """The means of its numbers, where they can be proven: of `result`, or of `result[1]`."""
        means = {}
        for name, part in self._parts[1].items():
            try:
                means[name] = part.mean()
            except GameError:
                pass
        return means

    def _histograms(self, is_rough: bool) -> dict[str, dict[int | str, Value]]:
        histograms: dict[str, dict[int | str, Value]] = {}
        for name, part in self._parts[1].items():
            if all(isinstance(sample, int) and abs(sample) < 2**62 for sample in part._results.samples()):
                listed = part._results.listed(is_rough)
                listed = listed if len(listed.by_key) > _MOST_EXACT_LINES else part._results.listed()
                histograms[name] = {result: listed.probability(result)
                                    for result, _ in listed.by_key.values()}
                histograms[name].update({"more": listed.rest} if listed.rest != 0 else {})
        return histograms

    def _presented(self, is_rough: bool) -> native.Reply:
        histograms = self._histograms(is_rough)
        means = {**dict.fromkeys(histograms), **self.expectations}
        return native.present(self._title, SimpleNamespace(
            outcomes=self.outcomes, expectations=means, distributions=histograms,
            depends_on_strategies=self.depends_on_strategies), self._notes())

    def _notes(self) -> list[str]:
        unproven = [name for name in self._parts[1] if name not in self.expectations]
        return [
            f"{', '.join(unproven)}: no mean can be proven, since play may not end, or end in a result "
            "that is not listed."
        ] * bool(unproven) + [
            "This is under the best play, which oddsmith.exact(...).strategy shows."
        ] * bool(
            self._strategies
        )

    @cached_property
    def _reply(self) -> native.Reply:  # type: ignore[override]
        return self._presented(True)

    def _in_full(self, method: str) -> native.Reply:
        return self._presented(False)

    def csv(self) -> str:
        """A row for each number, as the command line writes it."""
        return self._in_full("csv").csv()

    def records(self) -> list[dict[str, Any]]:
        """A dict for each result. pandas.DataFrame takes them."""
        return [{"result": result, "probability": chance} for result, chance in self.items()]

    def _with_parameters(self, parameters: dict[str, Any]) -> Distribution:
        copy = self.__copy__()
        vars(copy)["parameters"] = parameters
        return copy  # type: ignore[return-value]

    def __deepcopy__(self, memo: dict[int, Any]) -> Report:
        return self.__copy__()

    def __getstate__(self) -> dict[str, Any]:
        """It keeps what is listed, and the means and variances that the rest would leave open."""
        if self._results.listed().rest != 0:
            for name in self.expectations:
                self._parts[1][name].variance()
            for key in self._shared_keys():
                self.part(key)
        kept = {"outcomes": self.outcomes, "expectations": self.expectations, "_parts": self._parts,
                "_known_parts": self._known_parts}
        return {"_results": self._results.listed(), "_title": self._title, "_moments": self._moments,
                "parameters": dict(self.parameters), "depends_on_strategies": self.depends_on_strategies,
                "_strategies": None, **kept,
                **({"strategy": self.strategy} if self._strategies or "strategy" in vars(self) else {})}
