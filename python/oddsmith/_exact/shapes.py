"""How the objects of each class are taken apart for a snapshot, which native/simulator/shapes.cpp then
does."""

from __future__ import annotations

import array
import enum
import functools
import gc
import itertools
import random
import sys
import types
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Container
from typing import Any, NamedTuple

from .cards import FaceDownCard
from .logs import Keys, SealedBag
from .origins import is_users_class
from .sealed import SealedCount, Unfollowable
from .silence import Sink


class Form(enum.IntEnum):
    VALUE = 0  # equal ones are the same
    CONSTANT = enum.auto()  # it is kept as it is
    TUPLE = enum.auto()
    FROZEN_SET = enum.auto()
    SET = enum.auto()
    LIST = enum.auto()
    DICT = enum.auto()
    INSTANCE = enum.auto()  # it has only attributes
    CELL = enum.auto()
    FUNCTION = enum.auto()
    METHOD = enum.auto()
    ITERATOR = enum.auto()  # over a sequence
    PARTS = enum.auto()  # by a `Parts`
    COUNTER = enum.auto()
    CARD = enum.auto()
    ORDERED_SET = enum.auto()  # with the layout of its table, on which its order depends
    CLASS = enum.auto()  # it must be pinned
    OPAQUE = enum.auto()  # play cannot stop while one is live


class Parts(NamedTuple):
    split: Callable[[Any], tuple[Any, ...]]  # may raise, for an object that cannot be copied
    join: Callable[[Any, tuple[Any, ...]], Any]  # given the class
    # Unless it cannot change, or cannot be put back.
    refill: Callable[[Any, tuple[Any, ...]], Any] | None = None


class Shape(NamedTuple):
    form: Form
    has_dict: bool = False
    slots: tuple[Any, ...] = ()
    parts: Parts | None = None


def _reduced(item: Any) -> tuple[Any, ...]:
    return tuple(item.__reduce__())


def _from_reduced(_: Any, parts: tuple[Any, ...]) -> Any:
    made = parts[0](*parts[1])
    if len(parts) > 2 and parts[2] is not None:
        made.__setstate__(parts[2])
    return made


def _dict_iterator(method: str) -> Parts:
    """Its own way of being copied would miss a value that is changed before it is reached."""
    def split(iterator: Any) -> tuple[Any, ...]:
        held = [each for each in gc.get_referents(iterator) if isinstance(each, dict)]
        return (held[0], len(held[0]) - iterator.__length_hint__()) if held else ({}, 0)

    def join(_: Any, parts: tuple[Any, ...]) -> Any:
        iterator = iter(getattr(dict, method)(parts[0]))
        deque(itertools.islice(iterator, parts[1]), 0)
        return iterator

    return Parts(split, join)


def _dict_view(method: str) -> Parts:
    return Parts(lambda view: tuple(gc.get_referents(view)), lambda _, parts: getattr(dict, method)(parts[0]))


def _builtin(function: Any) -> tuple[Any, ...]:
    if function.__self__ is None or isinstance(function.__self__, types.ModuleType):
        raise TypeError("it is no method, and will be pinned")
    return function.__self__, function.__name__


def _deque(kind: Any, parts: tuple[Any, ...]) -> Any:
    made: Any = deque.__new__(kind)
    deque.__init__(made, parts[1:], parts[0])
    return made


def _refill_ordered(entries: Any, parts: tuple[Any, ...]) -> Any:
    OrderedDict.clear(entries)
    for key, value in zip(parts[::2], parts[1::2]):
        OrderedDict.__setitem__(entries, key, value)
    return entries


def _bag(bag: SealedBag) -> tuple[Any, ...]:
    return bag._keys, bag._kind, bag._has_no_zeros, bag._last_read, *bag._padded()


def _from_bag(_: Any, parts: tuple[Any, ...]) -> SealedBag:
    bag = object.__new__(SealedBag)
    bag._keys, bag._kind, bag._has_no_zeros, bag._last_read, *bag._counts = parts
    bag._last_set = None
    return bag


_REDUCED = Parts(_reduced, _from_reduced)
_SOME_GENERATOR = random.Random()
_VIEWS = ("keys", "values", "items")
_PARTS: dict[type, Parts] = {
    **dict.fromkeys([enumerate, zip, map, filter, reversed, slice, type(reversed([])), type(iter(set())),
                     type(iter(deque())), type(iter(int, 0))], _REDUCED),
    **{getattr(itertools, name): _REDUCED for name in "accumulate chain combinations count cycle islice "
       "permutations product repeat zip_longest".split()},
    **{type(iter(getattr({}, method)())): _dict_iterator(method) for method in _VIEWS},
    **{type(getattr({}, method)()): _dict_view(method) for method in _VIEWS},
    types.BuiltinFunctionType: Parts(_builtin, lambda _, parts: getattr(*parts)),
    type([].__len__): Parts(_builtin, lambda _, parts: getattr(*parts)),
    functools.partial: Parts(lambda made: (made.func, made.args, made.keywords),
                             lambda kind, parts: kind(parts[0], *parts[1], **parts[2])),
    types.SimpleNamespace: Parts(lambda _: (), lambda kind, _: kind.__new__(kind), lambda *_: None),
    random.Random: Parts(lambda _: (),
                         lambda kind, _: _SOME_GENERATOR if kind is random.Random else kind.__new__(kind),
                         lambda *_: None),
    array.array: Parts(lambda items: (items.typecode, items.tobytes()), lambda kind, parts: kind(*parts),
                       lambda items, parts: items.__setitem__(slice(None), array.array(*parts))),
    bytearray: Parts(lambda data: (bytes(data),), lambda kind, parts: kind(parts[0]),
                     lambda data, parts: data.__setitem__(slice(None), parts[0])),
    deque: Parts(lambda items: (items.maxlen, *deque.__iter__(items)), _deque,
                 lambda items, parts: deque.__init__(items, parts[1:], parts[0])),
    OrderedDict: Parts(lambda entries: tuple(itertools.chain(*OrderedDict.items(entries))),
                       lambda kind, parts: _refill_ordered(OrderedDict.__new__(kind), parts),
                       _refill_ordered),
    super: Parts(lambda above: (above.__thisclass__, above.__self__), lambda _, parts: super(*parts)),
    SealedBag: Parts(_bag, _from_bag)}

_FORMS: dict[type, Form] = {
    **dict.fromkeys(
        [int, float, complex, str, bytes, bool, range, type(None), type(...), type(NotImplemented)],
        Form.VALUE,
    ),
    **dict.fromkeys(
        [
            types.ModuleType,
            types.CodeType,
            types.MethodDescriptorType,
            types.WrapperDescriptorType,
            types.GenericAlias,
            property,
            enum.Enum,
            Keys,
            Sink,
            Unfollowable,
        ],
        Form.CONSTANT,
    ),
    **dict.fromkeys([type(iter(each)) for each in ([], (), range(0), "", "é", b"")], Form.ITERATOR),
    tuple: Form.TUPLE,
    frozenset: Form.FROZEN_SET,
    set: Form.SET,
    list: Form.LIST,
    dict: Form.DICT,
    defaultdict: Form.DICT,
    object: Form.INSTANCE,
    types.CellType: Form.CELL,
    types.FunctionType: Form.FUNCTION,
    types.MethodType: Form.METHOD,
    SealedCount: Form.COUNTER,
    FaceDownCard: Form.CARD,
    type: Form.CLASS,
}

_VALUE_MODULES = ("fractions", "decimal", "datetime", "pathlib", "pathlib._local", "re", "uuid")
_CONSTANT_MODULES = ("logging", "operator", "typing")
_PLAIN_MODULES = ("typing", "abc", "collections", "collections.abc", "argparse", "random")
_HOLD_ATTRIBUTES = (Form.TUPLE, Form.FROZEN_SET, Form.SET, Form.LIST, Form.DICT, Form.INSTANCE, Form.CARD,
                    Form.PARTS)


class Shapes:
    def __init__(self, existing: Container[int]) -> None:
        """`existing` has the addresses of the objects that were there before play."""
        self._existing = existing
        self._known: dict[type, Shape] = {}
        self._keeps_set_order = True

    def keep_set_order(self, keeps: bool) -> None:
        self._keeps_set_order = keeps

    def for_snapshots(self, kind: type) -> Shape:
        shape = self(kind)
        is_ordered = self._keeps_set_order and kind in (set, frozenset)
        return Shape(Form.ORDERED_SET) if is_ordered else shape

    def __call__(self, kind: type) -> Shape:
        if kind not in self._known:
            self._known[kind] = self._shape_of(kind)
        return self._known[kind]

    def _shape_of(self, kind: type) -> Shape:
        if issubclass(kind, enum.Enum):
            return Shape(Form.CONSTANT, is_users_class(kind))
        if kind.__module__ in _CONSTANT_MODULES or kind.__name__ in ("lock", "RLock"):
            return Shape(Form.CLASS if issubclass(kind, type) else Form.CONSTANT)
        if kind.__module__ in _VALUE_MODULES:
            return Shape(Form.VALUE)
        if kind.__module__.partition(".")[0] == "numpy":
            return self._in_numpy(kind)
        if kind.__module__.startswith(__package__) and kind.__name__ in ("ExactGenerator", "_Stream"):
            return Shape(Form.CONSTANT)
        above = list(
            itertools.takewhile(lambda each: each not in _FORMS and each not in _PARTS, kind.__mro__))
        base = kind.__mro__[len(above)]
        form = _FORMS.get(base, Form.PARTS)
        if form in (Form.CONSTANT, Form.CLASS):
            return Shape(form)
        if form not in _HOLD_ATTRIBUTES or not all(map(_is_plain_class, above)):
            return Shape(Form.OPAQUE if above else form)
        holders = [*above, *[base] * (base in (defaultdict, FaceDownCard))]
        slots = [vars(each)[name] for each in holders
                 for name in sorted(vars(each), key=lambda name: name != "_pool")
                 if isinstance(vars(each)[name], types.MemberDescriptorType)]
        has_dict = kind.__dictoffset__ != 0 and kind is not random.Random
        return Shape(form, has_dict, tuple(slots), _PARTS.get(base))

    def _in_numpy(self, kind: type) -> Shape:
        numpy = sys.modules["numpy"]
        if kind is not numpy.ndarray:
            is_value = issubclass(kind, (numpy.number, numpy.bool_, numpy.character))
            is_constant = issubclass(kind, (numpy.dtype, numpy.ufunc)) or "Dispatcher" in kind.__name__
            return Shape(Form.VALUE if is_value else Form.CONSTANT if is_constant else Form.OPAQUE)

        def split(values: Any) -> tuple[Any, ...]:
            is_shared = values.base is not None and (id(values.base) in self._existing
                                                     or _has_other_users(values))
            if values.dtype.names or (is_shared and id(values) not in self._existing):
                raise TypeError("a copy would not share its memory")
            return values.dtype.str, *values.shape, None, *(values.flat if values.dtype == object
                                                            else [values.tobytes()])

        def refill(values: Any, parts: tuple[Any, ...]) -> Any:
            contents = parts[values.ndim + 2:]
            if values.dtype != object:
                values[...] = numpy.frombuffer(contents[0], values.dtype).reshape(values.shape)
            for position, item in enumerate(contents if values.dtype == object else ()):
                values.flat[position] = item
            return values

        return Shape(Form.PARTS, parts=Parts(
            split, lambda _, parts: refill(numpy.empty(parts[1:parts.index(None)], parts[0]), parts), refill))


def _has_other_users(view: Any) -> bool:
    """Whether anything else holds the array whose memory this one uses."""
    alone = sys.modules["numpy"].empty(1)[:]
    return sys.getrefcount(view.base) > sys.getrefcount(alone.base)


def _is_plain_class(kind: type) -> bool:
    """Whether it is written in Python, and keeps all that it knows in its attributes."""
    is_ours = kind.__module__.startswith(__package__)
    is_compiled = isinstance(vars(kind).get("__new__"), types.BuiltinFunctionType)
    return (not is_compiled and bool(kind.__flags__ & 1 << 9) and "__del__" not in vars(kind)
            and (is_ours or kind.__module__ in _PLAIN_MODULES or is_users_class(kind)))
