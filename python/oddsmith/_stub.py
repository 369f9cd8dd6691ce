"""Writes the stub that shows the games' keywords to editors: python3 -m oddsmith._stub FILE"""

import inspect
import sys
import textwrap

from . import _script_main  # noqa: F401 (so that the build leaves the bytecode of all that it imports)
from ._games import function_for
from ._settings import catalogue

HEAD = """\
# Written by the build, from the catalogue.
from collections.abc import Callable, Iterable
from typing import Any, Literal

from ._results import Answer, Listing
from ._values import Number

__all__ = {names}

def function_for(name: str) -> Callable[..., Any]: ...
"""

if __name__ == "__main__":
    with open(sys.argv[1], "w", encoding="utf-8") as stub:
        stub.write(HEAD.format(names=list(catalogue())))
        for name in catalogue():
            function = function_for(name)
            signature = inspect.signature(function)
            parameters = [parameter if parameter.default is None else parameter.replace(default=...)
                          for parameter in signature.parameters.values()]
            spelt = str(signature.replace(parameters=parameters)).replace("= Ellipsis", "= ...")
            text = textwrap.indent(f'r"""{function.__doc__}\n"""', "    ")
            stub.write(f"\ndef {name}{spelt}:\n{text}\n")
