"""A glance at a function's text. It errs to yes, and spares most games the time to parse their source."""

from __future__ import annotations

import re
from types import CodeType

from ._source import with_nested

CHANGING_METHODS = set("""add append appendleft clear difference_update discard extend extendleft fill insert
    intersection_update move_to_end pop popitem popleft put remove reverse rotate setdefault sort subtract
    symmetric_difference_update update __setattr__ __setitem__""".split())
CHANGING_FUNCTIONS = set("delattr heapify heappop heappush heapreplace insort setattr shuffle".split())


def mentions_identity(code: CodeType) -> bool:
    return _may_match(code, r"\b(is(?! None\b| not None\b)|id|is_|is_not)\b")


def mentions_changing(code: CodeType) -> bool:
    names = {name for each in with_nested(code) for name in each.co_names}
    return (not names.isdisjoint(CHANGING_METHODS | CHANGING_FUNCTIONS)
            or _may_match(code, r"\b(del|global|nonlocal)\b|([].].* |[]\w]|[-+*/%&|^])=(?!=)"))


def _may_match(code: CodeType, pattern: str) -> bool:
    import linecache

    if not hasattr(code, "co_lines"):  # new in Python 3.10
        return True
    last = max(line or 0 for each in with_nested(code) for *_, line in each.co_lines())
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename)[code.co_firstlineno - 1:last])
    is_source = code.co_name.strip("<>") in text
    return not is_source or bool(re.search(pattern, text))
