"""Describe a game in Python, and have the oddsmith program solve it exactly.

A game is a start state and a function from a state to its node. States are any hashable values.

    def node(state):
        if state == "heads":
            return oddsmith.outcome("done")
        return oddsmith.chance([("1/2", "heads"), ("1/2", "toss")], {"tosses": 1})

    oddsmith.solve("toss", node).expectations["tosses"]  # Fraction(2, 1)
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, NamedTuple, Union

__all__ = ["Answer", "Bounds", "GameError", "LimitError", "MAX_STATES", "Node", "chance", "maximize",
           "minimize", "outcome", "simultaneous", "solve", "write_game"]

MAX_STATES = 2_000_000

Number = Union[int, float, str, Fraction, Decimal]
Measures = Union[Mapping[str, int], None]


class GameError(Exception):
    """The game is not valid. The message names the state."""


class LimitError(GameError):
    """The game is past a stated limit."""


class Bounds(NamedTuple):
    """Proven bounds, where the answer is not exact."""

    lower: Fraction
    upper: Fraction


Value = Union[Fraction, Bounds]


@dataclass(frozen=True)
class Node:
    """What happens in a state. Make one with chance, maximize, minimize, simultaneous or outcome."""

    encode: Callable[[Callable[[Hashable], str]], dict[str, Any]]  # its JSON, given the names of states
    measures: Measures = None
    moves: Sequence[Sequence[Hashable]] = ()  # of each player who chooses


@dataclass(frozen=True)
class Answer:
    """`strategies` is {state: {move: probability}}, or {state: {"row": {...}, "column": {...}}}."""

    outcomes: dict[str, Value]
    expectations: dict[str, Value]
    strategies: dict[Hashable, dict[Any, Any]]
    distributions: dict[str, dict[int | str, Value]]


def chance(branches: Iterable[tuple[Number, Hashable]], measures: Measures = None) -> Node:
    """Pairs of a probability and the next state. A float is read as it prints: write a third as "1/3"."""
    pairs = [(_text(probability), state) for probability, state in branches]
    return Node(lambda name: {"chance": [[text, name(state)] for text, state in pairs]}, measures)


def maximize(moves: Mapping[Any, Hashable], measures: Measures = None) -> Node:
    """The player who wants a high payoff picks a move, and with it the next state."""
    return _choice("max", dict(moves), measures)


def minimize(moves: Mapping[Any, Hashable], measures: Measures = None) -> Node:
    """The player who wants a low payoff picks a move."""
    return _choice("min", dict(moves), measures)


def simultaneous(rows: Iterable[Hashable], columns: Iterable[Hashable], after: Callable[[Any, Any], Hashable],
                 measures: Measures = None) -> Node:
    """Both pick at once, the row for a high payoff. `after(row, column)` is the next state."""
    moves = (list(rows), list(columns))
    table = [[after(row, column) for column in moves[1]] for row in moves[0]]
    return Node(lambda name: {"simultaneous": {
        "rows": [str(row) for row in moves[0]],
        "columns": [str(column) for column in moves[1]],
        "next": [[name(state) for state in line] for line in table]}}, measures, moves)


def outcome(name: str, payoff: Number = 0, measures: Measures = None) -> Node:
    """The game ends."""
    return Node(lambda _: {"outcome": name, "payoff": _text(payoff)}, measures)


def write_game(start: Hashable, node: Callable[[Any], Node], path: str | os.PathLike[str],
               max_states: int = MAX_STATES) -> None:
    """Writes the file that `oddsmith graph` reads, whole or not at all."""
    draft = Path(f"{os.fspath(path)}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8") as file:
            _write(start, node, file, max_states)
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def solve(start: Hashable, node: Callable[[Any], Node], *, bounds: bool = False, distributions: bool = False,
          max_states: int = MAX_STATES, program: str | None = None) -> Answer:
    """Runs oddsmith on the game. `bounds` asks for proven bounds, which reach much larger games."""
    command = [program or _find_program(), "graph", "-", "--json"]
    command += ["--arithmetic", "bounds"] * bounds + ["--distributions"] * distributions
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        choices = _write(start, node, file, max_states)
        file.seek(0)
        done = subprocess.run(command, stdin=file, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        message = done.stderr.strip() or f"oddsmith ended with status {done.returncode}"
        raise (LimitError if done.returncode == 3 else GameError)(message)
    document = json.loads(done.stdout, object_hook=_read_number)
    return Answer(
        document["outcomes"], document["expectations"],
        {state: _strategy(document["strategies"][name], moves)
         for name, (state, moves) in choices.items() if name in document.get("strategies", {})},
        {measure: {key if key == "more" else int(key): value for key, value in values.items()}
         for measure, values in document.get("distributions", {}).items()})


def _text(number: Number) -> str:
    if isinstance(number, (int, Fraction)):  # by way of Decimal, which has no limit on digits
        return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")
    return str(number)


def _choice(key: str, moves: dict[Any, Hashable], measures: Measures) -> Node:
    def encode(name: Callable[[Hashable], str]) -> dict[str, Any]:
        named = {str(move): name(state) for move, state in moves.items()}
        if len(named) < len(moves):
            raise GameError(f"two of the moves {list(moves)} print alike")
        return {key: named}

    return Node(encode, measures, (list(moves),))


def _write(start: Hashable, node: Callable[[Any], Node], file: IO[str],
           max_states: int) -> dict[str, tuple[Hashable, Sequence[Sequence[Hashable]]]]:
    """Returns the state and the moves behind the name of each state that has a choice."""
    names: dict[Hashable, str] = {}
    taken = {""}
    queue: list[Hashable] = []

    def name(state: Hashable) -> str:
        if state not in names:
            if len(names) >= max_states:
                raise LimitError(f"the game is past the limit of {max_states} states, at {state!r:.80}; "
                                 "bound what grows, count it as a measure, or raise max_states")
            text = (state if isinstance(state, str) else repr(state))[:200]
            while text in taken:
                text += f" #{len(names)}"
            taken.add(text)
            names[state] = text
            queue.append(state)
        return names[state]

    if not isinstance(start, Hashable):
        raise GameError(f"the start {start!r:.80} must be hashable, as a tuple is")
    choices = {}
    file.write(f'{{"format": "oddsmith-game/1", "start": {json.dumps(name(start))}, "states": {{')
    for position, state in enumerate(queue):
        made = node(state)
        if not isinstance(made, Node):
            raise GameError(f"state {state!r}: the function returned {made!r:.80}, which is no node")
        try:
            body = made.encode(name)
        except TypeError as error:
            raise GameError(f"state {state!r}: its next states must be hashable: {error}") from error
        if made.measures:
            body["measures"] = {measure: amount if isinstance(amount, int) else str(amount)
                                for measure, amount in made.measures.items()}
        if made.moves:
            choices[names[state]] = (state, made.moves)
        file.write(f"{',' if position else ''}\n  {json.dumps(names[state])}: {json.dumps(body)}")
    file.write("\n}}\n")
    return choices


def _find_program() -> str:
    """The one on the PATH, else the one built or installed beside this module."""
    above = Path(__file__).resolve().parents
    beside = [above[depth] / folder for depth, folder in ((1, "build"), (3, "bin")) if depth < len(above)]
    search = os.pathsep.join([os.environ.get("PATH", os.defpath), *map(str, beside)])
    found = shutil.which("oddsmith", path=search)
    if found is None:
        raise FileNotFoundError("the oddsmith program is not on the PATH; install it, or pass program=")
    return found


def _read_number(fields: dict[str, Any]) -> Any:
    if isinstance(fields.get("exact"), str):
        top, _, bottom = fields["exact"].partition("/")
        return Fraction(_integer(top), _integer(bottom or "1"))
    if isinstance(fields.get("lower"), str):
        return Bounds(Fraction(Decimal(fields["lower"])), Fraction(Decimal(fields["upper"])))
    return fields


def _integer(digits: str) -> int:
    """int() refuses long numbers, so they are read by halves."""
    if len(digits) <= 600:
        return int(digits)
    if digits[0] == "-":
        return -_integer(digits[1:])
    half = len(digits) // 2
    return _integer(digits[:-half]) * int(10**half) + _integer(digits[-half:])


def _strategy(mix: dict[str, Any], moves: Sequence[Sequence[Hashable]]) -> dict[Any, Any]:
    if len(moves) == 1:
        return {move: mix[str(move)] for move in moves[0]}
    return {player: _strategy(mix[player], [own]) for player, own in zip(("row", "column"), moves)}
