"""A frozen dataclass that puts off importing `dataclasses`, which takes as long as solving a small game."""

from __future__ import annotations

from typing import TYPE_CHECKING

__all__ = ["frozen_record"]

if TYPE_CHECKING:
    from dataclasses import dataclass as frozen_record
else:
    _MEMBERS = ("__init__", "__eq__", "__hash__", "__match_args__", "__dataclass_fields__",
                "__dataclass_params__")

    class _Borrowed:
        """A member that is taken from a real dataclass with the same fields, when it is first needed."""

        def __init__(self, record, name):
            self._record, self._name = record, name

        def __get__(self, instance, owner):
            from dataclasses import make_dataclass

            real = make_dataclass(self._record.__name__, self._record.__annotations__.items(), frozen=True)
            for name in _MEMBERS:
                setattr(self._record, name, getattr(real, name, ()))
            member = getattr(self._record, self._name)
            return member.__get__(instance, owner) if callable(member) else member

    def _refuse_change(self, name, *_):
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot change the field {name!r}")

    def frozen_record(record):
        for name in _MEMBERS:
            setattr(record, name, _Borrowed(record, name))
        record.__setattr__ = record.__delattr__ = _refuse_change
        return record
