"""A shuffled deck is a real list of face-down cards. Each is turned up only as far as play asks about it."""

from __future__ import annotations

import copy
import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable
from types import MemberDescriptorType
from typing import Any

from .pools import MIXED, Feature, Pool, is_plain
from .sealed import OPERATORS


class FaceDownCard:
    """Once it is face up, `_pool` is None, and a snapshot has its face in its place."""

    __slots__ = ("_pool", "_face")
    _pool: Pool | None
    _face: Any

    def __init__(self, pool: Pool) -> None:
        _place(self, pool)

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return face(self).__class__

    def __getattr__(self, name: str) -> Any:
        return getattr(alike(self, lambda item: getattr(item, name) if is_plain(item) or is_stored(item, name)
                             else MIXED), name)

    def __deepcopy__(self, memo: Any = None) -> Any:
        if self._pool is not None and all(map(is_plain, self._pool.items())):
            return self
        return copy.copy(face(self)) if memo is None else copy.deepcopy(face(self), memo)

    __copy__ = __deepcopy__


_set_pool, _set_face = (vars(FaceDownCard)[slot].__set__ for slot in FaceDownCard.__slots__)


def _place(card: FaceDownCard, part: Any) -> None:
    is_pool = type(part) is Pool
    _set_pool(card, part if is_pool else None)
    _set_face(card, None if is_pool else part)


def is_stored(item: Any, name: str) -> bool:
    """Whether reading the attribute runs none of the user's code."""
    member = getattr(type(item), name, None)
    return not hasattr(type(item), "__getattr__") and (type(member) is MemberDescriptorType
                                                       or not hasattr(member, "__get__"))


def is_down(item: Any) -> bool:
    return type(item) is FaceDownCard and item._pool is not None


def alike(card: Any, feature: Feature) -> Any:
    """An item that agrees with the card's face on the feature."""
    while type(card) is FaceDownCard:
        pool = card._pool
        if pool is None:
            card = card._face
        elif feature is not None and pool.common(feature) is not MIXED:
            return next(pool.items())
        else:
            if feature is not None:
                pool.group(feature)
            _place(card, pool.draw())
    return card


def face(card: Any) -> Any:
    return alike(card, None) if type(card) is FaceDownCard else card


def all_alike(items: Iterable[Any], feature: Feature) -> list[Any]:
    """The same for several, in some other order. Their own order stays unknown."""
    found = []
    hands: dict[int, dict[int, FaceDownCard]] = {}
    items = list(items)
    repeats = Counter(map(id, items))
    for item in [each for each in items if repeats[id(each)] > 1 or not is_down(each)]:
        found.append(alike(item, feature))
    for card in items:
        if repeats[id(card)] == 1 and is_down(card):
            hands.setdefault(id(card._pool), {})[id(card)] = card
    for hand in hands.values():
        cards = list(hand.values())
        pool = cards[0]._pool
        if len(cards) == 1 or pool is None or pool.common(feature) is not MIXED:
            found += [alike(card, feature) for card in cards]
            continue
        if pool.replaces or len(cards) < sum(pool.left):
            pool.group(feature)
            pool = pool.deal(len(cards))
            for card in cards:
                _place(card, pool)
        found += [alike(item, feature) for item in pool.settle(feature)]
    return found


def gathered(cards: list[Any]) -> list[Any]:
    """Their faces, in some other order. It takes no draw if they are all that is left of their pools."""
    down = [card for card in cards if is_down(card)]
    wanted = Counter(card._pool for card in {id(card): card for card in down}.values())
    faces = []
    while whole := [pool for pool, count in wanted.items() if not pool.replaces and count == sum(pool.left)]:
        for pool in whole:
            del wanted[pool]
            for part, count in zip(pool.parts, pool.left):
                if type(part) is Pool:
                    wanted[part] += count
                else:
                    faces += [part] * count
    if wanted or len(faces) != len(down):
        return all_alike(cards, None)
    return [face(card) for card in faces + [card for card in cards if not is_down(card)]]


def _asking(operation: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """For an operator whose result is likely to be the same for many items."""
    def method(card: Any, other: Any) -> Any:
        other = face(other)
        if not (is_plain(other) or type(other) is slice):
            return operation(face(card), other)
        return operation(alike(card, lambda item: operation(item, other) if is_plain(item) else MIXED), other)

    return method


def _passing_on(operation: Callable[..., Any], is_reflected: bool = False) -> Callable[..., Any]:
    def method(*arguments: Any, **keywords: Any) -> Any:
        faces = [face(argument) for argument in arguments]
        return operation(*reversed(faces) if is_reflected else faces, **keywords)

    return method


def _add_methods() -> None:
    methods = {name: _asking(getattr(operator, name))
               for name in "eq ne lt le gt ge getitem contains".split()}
    for name in OPERATORS:
        operation = getattr(operator, f"__{name}__", divmod)
        methods.update({name: _passing_on(operation), "r" + name: _passing_on(operation, True),
                        "i" + name: _passing_on(getattr(operator, f"__i{name}__", divmod))})
    functions: list[Any] = [hash, bool, int, float, complex, round, abs, str, repr, format, len, iter, next,
                            reversed, setattr, delattr, dir, math.floor, math.ceil, math.trunc, operator.neg,
                            operator.pos, operator.invert, operator.index, operator.setitem, operator.delitem]
    methods.update({function.__name__: _passing_on(function) for function in functions})
    methods["call"] = _passing_on(lambda callee, /, *arguments, **keywords: callee(*arguments, **keywords))
    methods["reduce_ex"] = _passing_on(lambda item, protocol: (operator.getitem, ((item,), 0)))
    for name, method in methods.items():
        setattr(FaceDownCard, f"__{name}__", method)


_add_methods()
