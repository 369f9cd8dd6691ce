"""What the rewritten code calls so that no face-down card reaches code that would take it for something
else."""

from __future__ import annotations

import copy
import functools
import itertools
from collections import Counter, deque
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from .cards import FaceDownCard, alike, all_alike, face, is_down, is_stored
from .origins import is_users, is_users_class
from .pools import MIXED, Feature, is_plain

# These only move their arguments about, or ask them what a card passes on.
_HARMLESS = {id(function) for function in (
    len, range, enumerate, zip, list, tuple, dict, reversed, iter, next, any, all, super, print,
    locals, globals, vars, eval, exec, dir, str, int, float, bool, abs, round, getattr, setattr, hasattr,
    deque, Counter, copy.copy, copy.deepcopy,
    *(kind for kind in vars(itertools).values() if type(kind) is type))}


def faces(value: Any, depth: int = 4) -> Any:
    """Turns up the cards in it."""
    kind = type(value)
    if kind is FaceDownCard:
        return faces(face(value), depth)
    if depth and kind is tuple:
        up = tuple([faces(item, depth - 1) for item in value])
        return value if all(a is b for a, b in zip(up, value)) else up
    is_array = kind.__name__ == "ndarray" and value.dtype == object and value.ndim == 1
    if depth and (kind in (list, deque, dict) or is_array):
        for key, item in list(value.items() if kind is dict else enumerate(value)):
            if type(item) not in (int, str) and (up := faces(item, depth - 1)) is not item:
                value[key] = up
    return value


def _facing(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    return function(*faces(arguments), **faces(keywords))


def _has_down(items: Any) -> bool:
    return type(items) in (list, tuple, deque) and any(map(is_down, items))


def _is_ordered(item: Any) -> bool:
    """Whether two that are equal cannot be told apart."""
    return type(item) in (int, str) or (type(item) is tuple and all(map(_is_ordered, item)))


def _blindly(function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
    """For `sorted` and the like, which ignore the order of their items."""
    if len(arguments) == 1 and _has_down(arguments[0]) and keywords.keys() <= {"reverse"}:
        pools = {id(card._pool): card._pool for card in arguments[0] if is_down(card)}
        items = [face(card) for card in arguments[0] if not is_down(card)]
        if all(map(_is_ordered, itertools.chain(items, *(pool.items() for pool in pools.values())))):
            return function(all_alike(arguments[0], None), **keywords)
    if "key" in keywords:
        keywords["key"] = keywords["key"] and looking(keywords["key"])
    return function(*arguments, **keywords)


def _sort(items: list[Any], **keywords: Any) -> None:
    items[:] = _blindly(sorted, items, **keywords)


def _equals(other: Any) -> Feature:
    return lambda item: item == other if is_plain(item) else MIXED


def _count(items: Any, item: Any) -> Any:
    item = face(item)
    return (all_alike(items, _equals(item)) if is_plain(item) and _has_down(items) else items).count(item)


def _applying(lazy: Callable[..., Any], function: Any, *items: Any) -> Any:
    return lazy(function and looking(function), *items)


def _join(separator: str, items: Any) -> str:
    return separator.join([face(item) for item in items])


_SPECIAL: dict[int, Callable[..., Any]] = {
    **{id(function): functools.partial(_blindly, function) for function in (sorted, sum, max, min)},
    **{id(lazy): functools.partial(_applying, lazy) for lazy in (map, filter)},
    id(isinstance): lambda item, kinds: isinstance(face(item), kinds),
    id(type): lambda item, *more: type(face(item), *more)}


def looking(callee: Any) -> Any:
    """What to call in its place."""
    kind = type(callee)
    function = callee.__func__ if kind is MethodType else callee
    if type(function) is FunctionType:
        if is_users(function.__code__.co_filename) or function.__globals__["__name__"].startswith(
            __package__
        ):
            return callee
    if id(callee) in _HARMLESS:
        return callee
    if kind is BuiltinFunctionType:
        holder, name = callee.__self__, callee.__name__
        if type(holder) in (list, tuple, deque):
            own: dict[str, Callable[..., Any]] = {"count": _count, "sort": _sort}
            return functools.partial(own[name], holder) if name in own else callee
        if isinstance(holder, (dict, set)):
            return callee
        if type(holder) is str and name == "join":
            return functools.partial(_join, holder)
    elif kind is FaceDownCard:
        return looking(face(callee))
    elif kind is functools.partial:
        if looking(callee.func) is callee.func:
            return callee
    elif is_users_class(callee if isinstance(callee, type) else kind):
        return callee
    return _SPECIAL.get(id(callee)) or functools.partial(_facing, callee)


def _is_fixed(value: Any) -> bool:
    """Whether it can be compared with any item, and no harm done."""
    return is_plain(value) or type(value) is range or (type(value) in (list, set, dict)
                                                       and all(map(is_plain, value)))


def is_in(item: Any, container: Any) -> bool:
    if _has_down(container):
        return bool(_count(container, item)) if is_plain(face(item)) else item in container
    if type(item) is FaceDownCard:
        is_fixed = _is_fixed(container)
        item = alike(item, lambda each: each in container if is_fixed and is_plain(each) else MIXED)
    return item in container


def asks(card: Any, attribute: str | None, test: Callable[[Any, Any], Any], other: Any) -> Any:
    if type(card) is FaceDownCard and _is_fixed(other):
        card = alike(card, lambda item: test(item, other) if is_plain(item) or (
            attribute and is_stored(item, attribute) and is_plain(getattr(item, attribute))) else MIXED)
    return test(card, other)


def face_if_none(item: Any) -> Any:
    return alike(item, lambda each: MIXED if type(each) is FaceDownCard else each is None)
