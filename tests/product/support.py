"""Where things are, and how to run the program."""
import importlib
import json
import os
import re
import shlex
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ODDSMITH_BUILD", ROOT / "build"))
PROGRAM = BUILD / "oddsmith"

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)


def run(*command, codes=(0,), **options):
    """The command's output. It must succeed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode in codes, f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done.stdout


def ask(arguments, **options):
    """The JSON that the program writes. A check may find its data inconsistent."""
    return json.loads(run(PROGRAM, *arguments.split(), "--json", codes=(0, 1), cwd=ROOT, **options))


def answer(arguments, text):
    """The finished program, which was given the text as its input and asked for JSON."""
    return subprocess.run([PROGRAM, *arguments, "--json"], input=text, capture_output=True, text=True)


def advice_in(refusal):
    """The options of each way out, as a shell would pass them. Those with placeholders are left out."""
    option = r"--[a-z-]+(?: (?:'[^']*'|yes|no|[\d%]+|[a-z-]+(?=[;,]| --|$)))?(?! [A-Z])(?![a-z-])"
    ways = (re.findall(option, way) for way in re.split(r"\n|, or |; ", refusal)[1:])
    return [shlex.split(" ".join(way)) for way in ways if way]


def import_package():
    """The checkout's oddsmith, which finds its extension in BUILD."""
    sys.path.insert(0, str(ROOT / "python"))
    return importlib.import_module("oddsmith")


def ends(number):
    """The least and the most that a number of an answer can be."""
    if "exact" in number:
        return Fraction(number["exact"]), Fraction(number["exact"])
    return Fraction(number["lower"]), Fraction(number["upper"])
