"""What only a function's compiled code can tell."""

from __future__ import annotations

import functools
import opcode
import re
from collections.abc import Iterable, Iterator
from types import CodeType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dis import Instruction


def with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


def _instructions(code: CodeType) -> list[Instruction]:
    import dis  # which is slow to load, and which most games do without

    return list(dis.get_instructions(code))


def compares_identity(codes: Iterable[CodeType]) -> bool:
    """Whether any of them can tell apart two objects that are alike and cannot be changed."""
    return any(map(_compares_identity, codes))


def _compares_identity(code: CodeType) -> bool:
    if code.co_name in ("__init__", "__eq__", "__setattr__", "__delattr__"):  # a dataclass's compare classes
        return False
    if opcode.opmap["IS_OP"] not in code.co_code[::2] and not {"id", "is_", "is_not"} & set(code.co_names):
        return False
    steps = _instructions(code)
    return any((this.opname == "IS_OP" and before.opname != "LOAD_CONST")
               or (this.opname == "LOAD_GLOBAL" and this.argval == "id")
               or (this.opname.startswith("LOAD_") and this.argval in ("is_", "is_not"))
               for before, this in zip(steps, steps[1:]))


def may_lack_return(function: Any) -> bool:
    """Whether it can return a None that its source does not spell out."""
    while isinstance(function, functools.partial):
        function = function.func
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    if code is None:
        return True
    steps = _instructions(code)
    for this, following in zip(steps, [*steps[1:], steps[0]]):
        names = (this.opname, following.opname)
        returns_constant = names[0] == "RETURN_CONST" or names == ("LOAD_CONST", "RETURN_VALUE")
        if returns_constant and this.argval is None and not _is_spelt_out(code, this):
            return True
    return False


def _is_spelt_out(code: CodeType, none: Instruction) -> bool:
    import dis
    import linecache

    if code.co_name == "<lambda>":
        return True
    span = getattr(none, "positions", None)
    if span and span.col_offset is not None:
        return bool(span.end_col_offset - span.col_offset == len("None"))
    # Before 3.11 only the line is known. The None that Python adds has the line of an earlier statement.
    starts = [(offset, line) for offset, line in dis.findlinestarts(code) if offset <= none.offset]
    line = starts[-1][1]
    source = linecache.getline(code.co_filename, line or 0).partition("#")[0]
    if source:
        return bool(re.search(r"(\breturn\b.*|\belse\s+|^\s*)\bNone[\s)]*$", source))
    return [offset for offset, other in starts if other == line] == [none.offset]
