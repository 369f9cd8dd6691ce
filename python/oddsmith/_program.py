"""Solving a node function by running the oddsmith program, for `program=` or where there is no extension."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ._game_file import write_states
from ._json import read_json
from ._nodes import Node
from ._results import Answer
from ._values import GameError, LimitError


def solve_by_program(start: Hashable, node: Callable[[Any], Node], max_states: int, program: str | None,
                     flags: Mapping[str, object]) -> Answer:
    command = [program or _find_program(), "graph", "-", "--json"]
    command += [f"--{flag}" if value is True else f"--{flag}={value}"
                for flag, value in flags.items() if value]
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        choices = write_states(start, node, file, max_states)
        file.seek(0)
        done = subprocess.run(command, stdin=file, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        message = done.stderr.strip() or f"oddsmith ended with status {done.returncode}"
        raise (LimitError if done.returncode == 3 else GameError)(message)
    document = read_json(done.stdout)
    return Answer(
        document["outcomes"], document["expectations"],
        {state: _strategy(document["strategies"][name], moves)
         for name, (state, moves) in choices.items() if name in document.get("strategies", {})},
        {measure: {key if key == "more" else int(key): value for key, value in values.items()}
         for measure, values in document.get("distributions", {}).items()})


def _find_program() -> str:
    """The one on the PATH, else the one built or installed beside this package."""
    above = Path(__file__).resolve().parents
    beside = [above[depth] / folder for depth, folder in ((2, "build"), (4, "bin")) if depth < len(above)]
    search = os.pathsep.join([os.environ.get("PATH", os.defpath), *map(str, beside)])
    found = shutil.which("oddsmith", path=search)
    if found is None:
        raise FileNotFoundError("the oddsmith program is not on the PATH; install it, or pass program=")
    return found


def _strategy(mix: dict[str, Any], moves: Sequence[Sequence[Hashable]]) -> dict[Any, Any]:
    if len(moves) == 1:
        return {move: mix[str(move)] for move in moves[0]}
    return {player: _strategy(mix[player], [own]) for player, own in zip(("row", "column"), moves)}
