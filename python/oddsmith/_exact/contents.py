"""A result is known by its contents. These make copies that nothing changes, and keys for them."""

from __future__ import annotations

import enum
import types
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from .cards import FaceDownCard, face
from .logs import SealedBag
from .origins import is_users_class
from .sealed import Sealed, SealedCount, SealedReal, SealedText, SealedValue
from .signals import Refusal
from .uniform import RandomFraction

SCALARS = (int, str, bool, type(None))

# Keys are equal if the results are, a list and a tuple too; if their named tuples' classes are also the same;
# or if
# all their classes are, and the order of their dicts.
LOOSELY, BY_FIELDS, STRICTLY = range(3)


class List(list[Any]):
    """A list that can be a key."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(key_of(self))


class Dict(dict[Any, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(key_of(self))


class Counts(Counter[Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(key_of(self))

    def __repr__(self) -> str:
        return repr(dict(self))


def attributes_of(item: Any) -> dict[str, Any] | None:
    """Of an object that is known by them."""
    kind: Any = type(item)
    is_record = kind is types.SimpleNamespace or (is_users_class(kind) and kind.__new__ is object.__new__)
    if not is_record or isinstance(item, enum.Enum):
        return None
    slots = [name for base in kind.__mro__ for name, member in vars(base).items()
             if isinstance(member, types.MemberDescriptorType) and name != "__dict__" and hasattr(item, name)]
    return {**getattr(item, "__dict__", {}), **{name: getattr(item, name) for name in slots}}


def copy_of(result: Any, unseal: Callable[[Any], Any], forgets: bool = False) -> Any:
    """`unseal` gives what to put in the place of each SealedCount and SealedReal.

    If it `forgets`, None takes the place of what can never be known, such as the time.
    """
    made: dict[int, Any] = {}

    def copy(item: Any) -> Any:
        kind = type(item)
        if kind in SCALARS:
            return item
        if kind is FaceDownCard:
            return copy(face(item))
        if forgets and issubclass(kind, SealedValue) and (kind is SealedText or item._causes()):
            return None
        if issubclass(kind, (Sealed, RandomFraction)):
            return unseal(item) if kind in (SealedCount,
                                            SealedReal) else bag(item) if kind is SealedBag else item._look()
        if id(item) in made:
            return made[id(item)]
        if isinstance(item, tuple):
            return tuple.__new__(kind, map(copy, item))
        if isinstance(item, (list, deque)):
            made[id(item)] = items = List()
            items += map(copy, item)
            return items
        if isinstance(item, dict):
            counts = isinstance(item,
                                Counter) or (isinstance(item, defaultdict) and item.default_factory is int)
            made[id(item)] = entries = Counts() if counts else Dict()
            dict.update(entries, {copy(key): copy(value) for key, value in item.items()})
            return entries
        if isinstance(item, (set, frozenset)):
            return frozenset(map(copy, item))
        if kind.__module__ == "numpy" and hasattr(item, "tolist"):
            return item.item() if item.ndim == 0 else _array(item, copy)
        if isinstance(item, Iterator):
            raise Refusal("the result is an iterator", "return a list of its items")
        if (attributes := attributes_of(item)) is None:
            return item
        made[id(item)] = record = object.__new__(kind) if kind is not types.SimpleNamespace else kind()
        for name, value in attributes.items():
            object.__setattr__(record, name, copy(value))
        return record

    def bag(item: SealedBag) -> Any:
        item._require_known_keys()
        counts = list(map(copy, item._padded()))
        if counts and type(counts[0]) is not SealedCount:
            kind = Dict if item._kind is dict else Counts
            return kind({key: count for key, count in zip(item._keys, counts) if count})
        other = SealedBag(item._keys, item._kind())
        other._counts = counts
        return other

    return copy(result)


def _array(array: Any, copy: Callable[[Any], Any]) -> Any:
    import numpy

    return numpy.array([copy(item) for item in array.flat]).reshape(
        array.shape) if array.dtype == object else array.copy()


def key_of(result: Any, care: int = LOOSELY, above: tuple[int, ...] = ()) -> Hashable:
    kind: Any = type(result)
    key: Hashable = result
    is_strict = care == STRICTLY
    if kind in SCALARS:
        return (kind, key) if is_strict else key
    if id(result) in above:
        return "the one above", above.index(id(result))
    above = (*above, id(result))
    if kind is SealedCount or kind is SealedReal:
        key = result._form[1:] if kind is SealedCount else (key_of(result._count), result._steps)
    elif kind is SealedBag:
        key = result._keys.site, key_of(result._counts)
    elif isinstance(result, (list, tuple, deque)):
        key = tuple([key_of(item, care, above) for item in result])
    elif isinstance(result, dict):
        entries = [(key_of(name, care, above), key_of(value, care, above)) for name, value in result.items()
                   if not (isinstance(result, Counter) and type(value) is int and value == 0
                           and not is_strict)]
        key = dict, tuple(entries) if is_strict else frozenset(entries)
    elif isinstance(result, (set, frozenset)):
        key = frozenset(key_of(item, care, above) for item in result)
    elif kind.__module__ == "numpy" and hasattr(result, "tolist"):
        key = key_of(result.tolist())
    elif isinstance(result, float) and result != result:
        key = float, "nan"
    elif (attributes := attributes_of(result)) is not None:
        key = kind, key_of(attributes, care, above)
    elif kind in (types.FunctionType, types.MethodType):
        key = kind, result.__name__
    elif kind.__hash__ is None or (kind.__hash__ is object.__hash__ and not isinstance(result, type)):
        key = kind, repr(result) if kind.__repr__ is not object.__repr__ else None
    return (kind, key) if is_strict or (care and hasattr(kind, "_fields")) else key
