"""Sets up the snapshots of one attempt, and answers their questions: see native/simulator/snapshots.hpp."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .._extension import native
from .._values import GameError
from .origins import is_users_class
from .patches import Patches
from .sealed import SealedCount, Unfollowable
from .shapes import Form
from .signals import Looked
from .stage import Stage, owner_of
from .tallies import Tallies

_MOST_ADOPTIONS = 100  # of classes that play itself defines


class Keeper:
    def __init__(self, stage: Stage, tallies: Tallies, compares_identity: bool) -> None:
        self.shape_of = stage.world.shapes.for_snapshots
        self.stand_ins = tallies.stand_ins
        self.obstacle = ""  # the kind of object that last kept play from stopping
        self.on_class: Callable[[type], None] = lambda kind: None
        self._stage = stage
        self._world = stage.world
        self._tallies = tallies
        self._counts = [0, 0, 0]  # of the world's objects, places and entries that have been handed over
        self._adoptions = 0
        self.snapshots = native.Snapshots(self, compares_identity)
        self._numbers = {address: number for number, address in enumerate(self._world.objects)}
        tallies.number_of = lambda item: self._numbers.get(id(item),
                                                           -1) if self.snapshots.is_pinned(item) else None
        tallies.forget_sites()
        for replacement in stage.replacements.values():
            self.snapshots.pin(replacement)

    def _hand_over(self) -> None:
        world, (objects, places, entries) = self._world, self._counts
        iterators = set(map(id, world.iterators))
        for item in list(world.objects.values())[objects:]:
            if id(item) not in iterators and self.shape_of(type(item)).form is not Form.VALUE:
                self.snapshots.pin(item)
        for place in world.places[places:]:
            self.snapshots.watch(place)
        for (_, name), namespace in list(world.entries.items())[entries:]:
            self.snapshots.watch_entry(namespace, name)
        self._counts = [len(world.objects), len(world.places), len(world.entries)]

    @contextmanager
    def playing(self, logs: dict[int, tuple[int, int | None]]) -> Iterator[None]:
        """Inside it, play has copies of the world's iterators, and its logs are sealed."""
        world = self._world
        for iterator in world.iterators:
            if not world.can_keep_a_change_to(iterator):
                raise GameError(f"the simulator can reach `{world.names[id(iterator)]}`, an iterator that "
                                "was made before it and cannot be put back; make it inside the simulator")
        objects = list(world.objects.values())
        for number, (site, _) in logs.items():
            if not 0 <= number < len(objects) or not world.can_keep_a_change_to(objects[number]):
                raise Looked([site])
        self._hand_over()
        with Patches() as patches:
            copyable = [iterator for iterator in world.iterators if self.snapshots.take(iterator, False)]
            copies = dict(
                zip(map(id, copyable), self.snapshots.rebuild(self.snapshots.take(copyable, False) or b"")))
            for iterator in world.iterators:
                what = f"`{world.names[id(iterator)]}`, an iterator that was made before it"
                self._stage.replace(iterator, copies.get(id(iterator), Unfollowable(what)), patches)
            for number, sites in logs.items():
                self._stage.replace(objects[number], self._tallies.sealed(objects[number], *sites), patches)
            try:
                yield
            finally:
                self.snapshots.reset()

    def counter_at(self, position: int, sites: frozenset[int]) -> Any:
        return SealedCount(sites, 0, ((position, 1),))

    def overcome(self, item: Any) -> bool:
        """Pins an object that cannot be copied, if that is safe."""
        is_class = issubclass(type(item), type)
        if is_class and is_users_class(item):
            self._adoptions += 1
            if self._adoptions <= _MOST_ADOPTIONS:
                self._world.add([item], [item.__name__])
                self._hand_over()
                self.on_class(item)
                return True
        elif is_class or _is_function_of_library(item) or _is_lost_file(item):
            self.snapshots.pin(item)
            return True
        self.obstacle = type(item).__name__
        return False


def _is_function_of_library(item: Any) -> bool:
    return type(item).__name__ == "builtin_function_or_method" and type(owner_of(item)) in (type(None),
                                                                                            type(sys))


def _is_lost_file(item: Any) -> bool:
    return issubclass(type(item), io.IOBase) and getattr(item, "name", None) == os.devnull
