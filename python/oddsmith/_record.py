"""Dataclasses that put off importing `dataclasses`, which takes as long as solving a small game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

__all__ = ["frozen_record", "lend_fields"]

_FIELDS = ("__dataclass_fields__", "__dataclass_params__")


class _Borrowed:
    """A member that is taken from a real dataclass with the same fields, when it is first needed."""

    def __init__(self, record: type, name: str, members: Sequence[str]) -> None:
        self._record, self._name, self._members = record, name, members

    def __get__(self, instance: object, owner: type) -> Any:
        from dataclasses import make_dataclass

        real = make_dataclass(self._record.__name__, self._record.__annotations__.items(), frozen=True)
        for name in self._members:
            setattr(self._record, name, getattr(real, name, ()))
        member = getattr(self._record, self._name)
        return member.__get__(instance, owner) if callable(member) else member


def lend_fields(record: type, members: Sequence[str] = _FIELDS) -> None:
    """Lets `replace`, `fields` and `asdict` take a class whose annotations are its constructor's keywords."""
    for name in members:
        setattr(record, name, _Borrowed(record, name, members))


def _refuse_change(self: object, name: str, *_: object) -> NoReturn:
    from dataclasses import FrozenInstanceError

    raise FrozenInstanceError(f"cannot change the field {name!r}")


if TYPE_CHECKING:
    from dataclasses import dataclass as frozen_record
else:
    def frozen_record(record):
        lend_fields(record, ("__init__", "__eq__", "__hash__", "__match_args__", *_FIELDS))
        record.__setattr__ = record.__delattr__ = _refuse_change
        return record
