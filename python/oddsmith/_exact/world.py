"""All that a simulator can reach before play: its functions, their globals and arguments, and what those
hold."""

from __future__ import annotations

import contextlib
import dis
import functools
import itertools
from collections.abc import Callable, Iterable
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from .._source import with_nested
from .origins import is_users, is_users_class, is_users_module
from .shapes import Form, Shapes

Setter = Callable[[Any], None]
Namespace = dict[str, Any]

_STORES_GLOBAL = {dis.opmap["STORE_GLOBAL"], dis.opmap["DELETE_GLOBAL"]}
_STORES_ATTRIBUTE = {dis.opmap["STORE_ATTR"], dis.opmap["DELETE_ATTR"]}
_BY_ANY_NAME = frozenset("globals eval exec modules __globals__".split())
_BY_ANY_ATTRIBUTE = frozenset("getattr setattr vars __dict__ attrgetter".split())
_SCALARS = (int, str, float, bool, type(None))
_CHANGEABLE = (Form.SET, Form.LIST, Form.DICT, Form.INSTANCE, Form.CELL)


class World:
    def __init__(self, is_replaced: Callable[[Any], bool]) -> None:
        """It does not look inside an object that `is_replaced`."""
        self.objects: dict[int, Any] = {}  # by address
        self.names: dict[int, str] = {}  # of the variables that lead to them
        self.holders: dict[int, list[Setter | None]] = {}  # None where it cannot be replaced
        self.places: list[Any] = []  # the objects that can change, and be put back
        self.entries: dict[tuple[int, str], Namespace] = {}  # the globals that can
        self.namespaces: dict[int, Namespace] = {}
        self.functions: list[FunctionType] = []  # the user's
        self.classes: list[type] = []
        self.iterators: list[Any] = []
        self.foreign: list[Any] = []  # of a library's classes
        self.mentioned: set[str] = set()
        self.shapes = Shapes(self.objects)
        self._is_replaced = is_replaced
        self._modules: list[ModuleType] = []
        self._stored_attributes: set[str] = set()
        self._followed: dict[tuple[int, str], None] = {}
        self._waiting: list[Any] = []
        self._name = ""

    def add(self, holder: list[Any], names: Iterable[str] = ()) -> None:
        """What the list holds, which may be replaced in it."""
        for position, (item, self._name) in enumerate(itertools.zip_longest(holder, names, fillvalue="")):
            self._reach(item, functools.partial(holder.__setitem__, position))
        while self._waiting:
            while self._waiting:
                item = self._waiting.pop()
                self._name = self.names[id(item)]
                self._look_inside(item)
            for module in self._modules:
                is_open = not self.mentioned.isdisjoint(_BY_ANY_ATTRIBUTE)
                self._follow(vars(module), sorted(_public(vars(module)) if is_open else self.mentioned),
                             self._stored_attributes | (_public(vars(module)) if "setattr" in self.mentioned
                                                        else set()))

    def followed(self) -> dict[tuple[int, str], Namespace]:
        """The globals that play reads or sets."""
        return {**{key: self.namespaces[key[0]] for key in self._followed}, **self.entries}

    def can_keep_a_change_to(self, item: Any) -> bool:
        """Whether a snapshot will have whatever takes its place. Its globals are watched from now on."""
        self.entries.update({(address, name): self.namespaces[address] for address, name in self._followed
                             if self.namespaces[address].get(name) is item})
        return all(setter and getattr(setter, "func", None) is not _set_default
                   for setter in self.holders.get(id(item), [None]))

    def _reach(self, item: Any, setter: Setter | None = None) -> None:
        if type(item) in _SCALARS:
            return
        self.holders.setdefault(id(item), []).append(setter)
        if id(item) not in self.objects:
            self.objects[id(item)], self.names[id(item)] = item, self._name
            self._waiting.append(item)

    def _reach_all(self, items: Iterable[Any]) -> None:
        for item in items:
            self._reach(item)

    def _reach_items(self, items: list[Any]) -> None:
        for position, item in enumerate(list.__iter__(items)):
            if type(item) not in _SCALARS:
                self._reach(item, functools.partial(list.__setitem__, items, position))

    def _reach_entries(self, entries: dict[Any, Any]) -> None:
        for key, value in dict.items(entries):
            self._reach(key)
            if type(value) not in _SCALARS:
                self._reach(value, functools.partial(dict.__setitem__, entries, key))

    def _follow(self, namespace: Namespace, read: Iterable[str], stored: Iterable[str]) -> None:
        self.namespaces[id(namespace)] = namespace
        self.entries.update({(id(namespace), name): namespace for name in stored})
        for name in [name
                     for name in read if name in namespace and (id(namespace), name) not in self._followed]:
            self._followed[id(namespace), name] = None
            self._name = name
            self._reach(namespace[name], functools.partial(namespace.__setitem__, name))

    def _look_inside(self, item: Any) -> None:
        kind = type(item)
        shape = self.shapes(kind)
        if self._is_replaced(item):
            return
        if kind is FunctionType:
            return self._in_function(item)
        if kind is ModuleType:
            return self._modules.append(item) if is_users_module(item) else None
        if shape.form is Form.CLASS:
            return self._in_class(item)
        self._reach(kind)
        if hasattr(kind, "__next__") and not is_users_class(kind):
            self.iterators.append(item)
        elif shape.form is Form.OPAQUE:
            return self._in_foreign(item)
        elif shape.form in _CHANGEABLE or shape.has_dict or shape.slots or (shape.parts
                                                                            and shape.parts.refill):
            self.places += [item] * (kind is not functools.partial)
        self._in_contents(item)

    def _in_contents(self, item: Any) -> None:
        form, has_dict, slots, parts = self.shapes(type(item))
        if form is Form.LIST:
            self._reach_items(item)
        elif form is Form.DICT:
            self._reach_entries(item)
        elif form in (Form.TUPLE, Form.SET, Form.FROZEN_SET):
            base: Any = {Form.TUPLE: tuple, Form.SET: set, Form.FROZEN_SET: frozenset}[form]
            self._reach_all(base.__iter__(item))
        elif form is Form.METHOD:
            self._reach_all([item.__func__, item.__self__])
        elif form is Form.CONSTANT and isinstance(item, property):
            self._reach_all([item.fget, item.fset, item.fdel])
        with contextlib.suppress(ValueError, TypeError):  # an empty cell, or something that has no parts
            if form is Form.CELL:
                self._reach(item.cell_contents, functools.partial(setattr, item, "cell_contents"))
            elif form is Form.ITERATOR:
                self._reach_all(item.__reduce__()[1])
            elif parts:
                for part in parts.split(item):  # an iterator is copied together with those inside it
                    self._reach(part, (lambda _: None) if hasattr(type(item), "__next__")
                                and hasattr(type(part), "__next__") else None)
        for slot in slots:
            with contextlib.suppress(AttributeError):
                self._reach(slot.__get__(item), functools.partial(slot.__set__, item))
        if has_dict:
            self._reach_entries(object.__getattribute__(item, "__dict__"))

    def _in_foreign(self, item: Any) -> None:
        wrapped = [getattr(item, name) for name in ("__func__", "__wrapped__", "func")
                   if type(item).__module__ in ("builtins", "functools") and hasattr(item, name)]
        self._reach_all(wrapped)
        if not wrapped and "descriptor" not in type(item).__name__ and "getter" not in type(item).__name__:
            self.foreign.append(item)

    def _in_class(self, kind: type) -> None:
        if not is_users_class(kind):
            return
        self.classes.append(kind)
        self.places += [kind] * (self.shapes(kind).form is not Form.CONSTANT)
        self._reach_all([*kind.__bases__, type(kind)])
        for name, member in vars(kind).items():
            is_special = name.startswith(("__", "_abc_"))
            if not is_special or type(member) in (FunctionType, staticmethod, classmethod):
                self._name = f"{kind.__name__}.{name}"
                self._reach(member, functools.partial(setattr, kind, name))

    def _in_function(self, function: FunctionType) -> None:
        if not is_users(function.__code__.co_filename):
            for cell in function.__closure__ or ():  # as a decorator's wrapper has
                with contextlib.suppress(ValueError):
                    self._reach_all(
                        [cell.cell_contents] * (type(cell.cell_contents) in (FunctionType, MethodType)))
            return self._reach(vars(function).get("__wrapped__"))
        self.functions.append(function)
        for position, default in enumerate(function.__defaults__ or ()):
            self._reach(default, functools.partial(_set_default, function, position))
        self._reach_all([function.__kwdefaults__, vars(function)])
        for self._name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
            self._reach(cell)
        for code in with_nested(function.__code__):
            self.add_code(code, function.__globals__)

    def add_code(self, code: CodeType, namespace: Namespace, assigned: Iterable[str] | None = None) -> None:
        """`assigned` are the globals that a module's own code sets."""
        operations = set(code.co_code[::2])
        self.mentioned.update(code.co_names)
        if not _BY_ANY_NAME.isdisjoint(code.co_names):
            self._follow(namespace, sorted(_public(namespace)), sorted(_public(namespace)))
        stored = [each.argval for each in dis.get_instructions(code) if each.opcode in _STORES_GLOBAL] \
            if operations & _STORES_GLOBAL else []
        self._follow(namespace, code.co_names, [*stored, *sorted(assigned or ())])
        if operations & _STORES_ATTRIBUTE:
            self._stored_attributes.update(code.co_names)
        if dis.opmap["IMPORT_NAME"] in operations:
            self._reach_all(_imported_by(code, namespace))


def _public(namespace: Namespace) -> set[str]:
    return {name
            for name in namespace if not name.startswith("_") and name not in ("In", "Out", "get_ipython")}


def _set_default(function: FunctionType, position: int, value: Any) -> None:
    defaults = function.__defaults__ or ()
    function.__defaults__ = (*defaults[:position], value, *defaults[position + 1:])


def _imported_by(code: CodeType, namespace: Namespace) -> list[ModuleType]:
    """They are imported now, since a module that is first run during play could not be put back."""
    modules = []
    constants: list[Any] = [0, None]
    for each in dis.get_instructions(code):
        if each.opname == "IMPORT_NAME":
            with contextlib.suppress(ImportError):  # which the simulator will meet itself
                modules.append(
                    __import__(each.argval, namespace, None, constants[-1] or (), constants[-2] or 0))
        elif each.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
            constants.append(each.argval)
    return modules
