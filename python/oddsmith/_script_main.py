"""The package's half of `oddsmith exact`. It writes the answer's numbers for cli/exact.cpp, which lays them
out."""

from __future__ import annotations

import os
import re
import signal
import sys
import traceback
from collections.abc import Iterator, Mapping
from typing import Any

from ._bounds import Bounds, Value
from ._distribution import Distribution, exact
from ._exact.attempt import Settings
from ._exact.listed import lower, upper
from ._exact.script.file import ScriptFile
from ._exact.script.solve import Trials, call_in, solve_trials
from ._values import MAX_PATHS, MAX_STATES, GameError, LimitError

Record = tuple[str, str, "Value | None"]


def main(path: str, call: str, loop: str, with_distributions: str, arithmetic: str, states: str,
         memory: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.dont_write_bytecode = True
    answer = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    settings = Settings({"bounds": True, "exact": False}.get(arithmetic), int(states) or MAX_STATES,
                        MAX_PATHS, int(memory) or None)
    try:
        if not path:
            raise GameError("name the script, as in `oddsmith exact village.py 'play(9)'`")
        if call and int(loop):
            raise GameError("give a CALL or --loop, not both")
        script = ScriptFile(path)
        records = list(_of_call(script, call, settings, bool(with_distributions)) if call else
                       _of_trials(script, solve_trials(script, int(loop), settings)))
    except GameError as error:
        text = str(error).replace("max_states=", "--max-states").replace("max_memory=", "--max-memory")
        records = [("limit" if isinstance(error, LimitError) else "refusal",
                    text.replace(", or raise max_paths=", ""), None)]
    except Exception:
        records = [("fault", traceback.format_exc(-3), None)]
    getattr(sys, "set_int_max_str_digits", int)(0)
    for kind, name, number in records:
        ends = (number.lower, number.upper) if isinstance(number,
                                                          Bounds) else ("" if number is None else number, "")
        answer.write("{}\0{}\0{}\0{}\0".format(kind, name.replace("\0", ""), *ends).encode(errors="replace"))
    answer.close()
    os._exit(0)  # and nothing that the script has left to be done at exit is done


def _numbers(outcomes: Mapping[str, Value], means: Mapping[str, Value],
             histograms: Mapping[str, Mapping[Any, Value]]) -> Iterator[Record]:
    yield from (("outcome", name, chance) for name, chance in outcomes.items())
    yield from (("mean", name, means.get(name)) for name in dict.fromkeys([*histograms, *means]))
    for name, histogram in histograms.items():
        yield "distribution", name, None
        yield from (("more", "", chance) if amount == "more" else ("amount", str(amount), chance)
                    for amount, chance in histogram.items())


def _of_call(script: ScriptFile, call: str, settings: Settings, with_distributions: bool) -> Iterator[Record]:
    function, line = call_in(script, call)
    answer = exact(function, bounds=settings.bounds, max_states=settings.max_states,
                   max_memory=settings.max_memory)
    yield "title", answer._title.replace("Simulator", f"Simulator: {call.strip()} of {script.name}"), None
    yield "states", re.sub(r"\D", "", answer._title), None
    is_meanless = not answer.outcomes and not answer.expectations
    histograms = answer._histograms(False) if with_distributions or is_meanless else {}
    yield from _numbers(answer.outcomes, answer.expectations, histograms)
    if line:
        yield "note", f"The file was run as far as line {line}, where it first draws.", None
    yield from (("note", note, None) for note in answer._notes())
    if answer.depends_on_strategies:
        yield "depends", "", None


def _of_trials(script: ScriptFile, trials: Trials) -> Iterator[Record]:
    (means, lists, left_out, carried, _), found, states = trials
    assert found.loop is not None
    outcomes: dict[str, Value] = {}
    histograms = {}
    means = {name: mean for name, mean in means.items()  # an append in each trial goes without saying
             if not (name.startswith("len(") and lower(mean) <= 1 <= upper(mean))}
    for name, results in lists.items():
        appended = Distribution(results, "")
        outcomes.update({f"{name}: {outcome}": chance for outcome, chance in appended.outcomes.items()})
        means.update(
            {name + part.removeprefix("result"): mean for part, mean in appended.expectations.items()})
        if all(type(sample) is bool for sample in results.samples()):
            means[name] = appended[True]
        for part, histogram in appended._histograms(False).items():
            histograms[name + part.removeprefix("result")] = histogram
    if not means and not outcomes and not histograms:
        raise GameError(f"the loop at line {found.loop.node.lineno} has no tally, which is something that it "
                        "only adds "
                        "or appends to"
                        + f" and whose amounts can be followed, unlike {', '.join(left_out)}" * bool(left_out)
                        + "; give the CALL of one trial")
    outer = f", with {found.outer_pass}" * bool(found.outer_pass)
    yield "title", (f"Script: {script.name}, per trial of the loop at line {found.loop.node.lineno}{outer} "
                    f"({states:,} state{'s' * (states > 1)})"), None
    yield "states", str(states), None
    yield from _numbers(outcomes, means, histograms)
    if found.others:
        line = found.others[0]
        yield "note", f"The loop at line {line} may have trials too: --loop {line} solves that.", None
    if carried:
        yield "note", (f"Each trial leaves {' and '.join(carried[:4])} for the next, so this is the long "
                       "run. If the trials are meant to be independent, that is a bug."), None
    if left_out:
        yield "note", f"No mean can be proven for {', '.join(left_out)}.", None
