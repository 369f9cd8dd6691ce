"""Notices when a game's function changes anything outside itself, and decides whether that is harmless.

The function is run for all plays in turn, so what one run leaves behind meets runs of quite another play.
That is harmless only if no result depends on it. There are two kinds of change:

- One that settles, as a cache's entry does. The states are run again as things are now, as they were at
  first, and as they were when something was taken out, and must give the same results.
- One that goes on, as a counter or a log does. It is replaced by an object that can be added to but not read,
  and all the states are run again.

A change may be undone by a later run, so the smaller places are checked after every run, by a tripwire.

Afterwards everything is as the exploration left it, or as it was at first if the game is refused.
"""

from __future__ import annotations

import functools
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from ._extension import native
from ._outside import Outside, Reached
from ._places import Buffer, Contents, Items, Opaque, Place
from ._real_chance import USE_RNG, is_generator
from ._values import GameError, brief

# Runs a state's every path, each after a call of the second argument, and gives all that came of them.
Rerun = Callable[[Any, Callable[[], None]], list[Any]]

# For each of the comparisons of results: some seconds, and a share of the exploration's time. The clock
# is the thread's own, so that a busy machine compares no less.
_TIME_AFTER_A_CHANGE = 0.25, 1 / 8
_TIME_WITHOUT_ONE = 0.001, 1 / 32
# What the tripwire may cost after each run, in values checked, and what is too little to save.
_MOST_WATCHED = 4000
_CHEAP_TO_WATCH = 12
_MOST_TRIPS = 32  # of one place, which by then is known well enough to change
_MOST_MOMENTS = 4
_WHOLE = object()  # as a key: the place itself, and not one of its values


class _OutOfTime(BaseException):
    pass


class _WasRead(BaseException):
    pass


class _Unreadable:
    def __init__(self, name: str, readers: list[str]) -> None:
        self._name, self._readers = name, readers

    def _add(self, *_: object) -> _Unreadable:
        return self

    def append(self, *_: object) -> None:
        pass

    def _read(self, *_: object) -> NoReturn:
        self._readers.append(self._name)
        raise _WasRead

    def __format__(self, spec: str) -> str:
        return "?"

    __add__ = __radd__ = __sub__ = _add
    appendleft = extend = append
    __bool__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __index__ = __mod__ = _read
    __len__ = __iter__ = __next__ = __getitem__ = __getattr__ = _read


class Changes:
    def __init__(self, outside: Outside) -> None:
        self._outside = outside
        self._began = time.thread_time()
        self._changed: dict[Place, None] = {}
        self._overwrites: Counter[tuple[Place, Any]] = Counter()
        self._state: Any = None
        self._in_state: list[Place] = []
        self._undone: list[tuple[Any, Place]] = []
        self._objection: GameError | None = None
        self._writers: list[Any] = []  # states in which something has changed
        self._moments: list[dict[Place, Contents]] = []  # how things were before and after a removal
        self._rewrites: dict[Place, Counter[Any]] = {}
        self._trips: Counter[Place] = Counter()
        self._offered = 0
        self._allowance = _MOST_WATCHED
        self.tripwire = native.Tripwire()
        self.watch_new_places()

    def watch_new_places(self) -> None:
        new = [place for place in self._outside.places[self._offered:]
               if self._allowance and not isinstance(place, Opaque)]
        self._offered = len(self._outside.places)
        for place in sorted(new, key=lambda place: place.watch_cost()):
            if place.watch_cost() > self._allowance:
                break
            self._allowance -= place.watch_cost()
            place.watch(self.tripwire, ())

    def relax_if_pure(self) -> None:
        """Leaves the places to look() if nothing has changed, and the source shows no way to change them."""
        is_slow = _MOST_WATCHED - self._allowance > _CHEAP_TO_WATCH
        if is_slow and not (self._changed or self._outside.may_be_written):
            self.tripwire.clear()
            self._allowance = 0

    def note_tripped(self, state: object) -> None:
        """A key that has been rewritten often is left to look(), or a counter would trip at every run."""
        tripped = self.tripwire.take_tripped()
        changed = [place for place in tripped if place.has_changed()]
        for place in changed:
            self._note(place, False)
        if changed and len(self._writers) < 100 and not (self._writers and self._writers[-1] is state):
            self._writers.append(state)
        self._outside.add_held(changed)
        self._trips.update(tripped)
        for place in tripped:
            if self._trips[place] < _MOST_TRIPS:
                rewrites = self._rewrites.get(place, Counter())
                place.watch(self.tripwire, [key for key, count in rewrites.items() if count > 3])
        self.watch_new_places()

    def look(self, is_rerun: bool = False) -> int:
        """Notes what has changed since the last look, and returns what the look cost, in places."""
        if self._objection:
            raise self._objection
        changed, size = [], 0
        for place in self._outside.places:
            size += place.size()
            if place.has_changed():
                self._note(place, is_rerun)
                changed.append(place)
        return len(self._outside.places) + (size + self._outside.add_new(changed)) // 16

    def enter(self, state: object) -> Callable[[], None]:
        """Gives the function to call after each run from a state that can be changed."""
        self._state, self._in_state = state, self._outside.places_in(state)
        return self._look_at_state

    def leave(self) -> None:
        """Empties any cache in the state, which would keep a later state from being found alike."""
        for place in self._in_state:
            if place.last is not place.first:
                self._undone.append((self._state, place))
                place.put_back(place.first)
        self._state, self._in_state = None, []

    def _look_at_state(self) -> None:
        for place in self._in_state:
            if place.has_changed():
                self._note(place, False)

    def _note(self, place: Place, is_rerun: bool) -> None:
        before, now = place.last, place.read()
        place.last = now
        self._changed[place] = None
        if isinstance(place, Opaque):
            self._objection = _refusal(place.name) if not is_generator(place.holder) else GameError(
                f"the function draws from `{place.name}`, whose numbers cannot be followed; {USE_RNG}")
            raise self._objection
        if not is_rerun and len(self._moments) < _MOST_MOMENTS and _has_lost(before, now):
            moment = {each: each.last for each in self._changed}
            self._moments += [{**moment, place: before}, moment]
        if isinstance(place, Buffer) or (isinstance(place, Items) and before.keys != now.keys):
            self._overwrites[place, _WHOLE] += 2 * is_rerun
            return
        old = dict(zip(*before))
        for key, value in zip(*now):
            if old.get(key, value) is not value:
                self._rewrites.setdefault(place, Counter())[key] += 1
                self._overwrites[place, key] += 0 if native.are_alike(old[key], value) else 1 + is_rerun

    def require_harmless(self, list_states: Callable[[], Sequence[Any]], rerun: Rerun,
                         is_explored: bool) -> None:
        """Unless the game `is_explored` to its end, only some of the states are run."""
        self.leave()
        self.look()
        if not (self._changed or self._outside.iterators or self._outside.has_cached_objects()):
            return
        states = list_states()
        self._outside.places += [place for _, place in self._undone]
        left = [(place, place.read()) for place in self._outside.places]
        try:
            for _, place in self._undone:
                place.put_back(place.last)
            suspects = [state for state, _ in self._undone[:20]] + self._writers
            some = self._require_same_results(suspects, states, rerun, [])
            self._require_unread(states if is_explored else some, rerun)
            if caches := self._outside.caches_of_containers():  # last, since emptying them cannot be undone
                for place, contents in left:
                    place.put_back(contents)
                    place.last = contents
                self._require_same_results(suspects, states, rerun, caches)
        except GameError:
            left = [(place, place.first) for place in reversed(self._outside.places)]
            raise
        finally:
            for place, contents in left:
                place.put_back(contents)

    def _require_same_results(self, suspects: list[Any], states: Sequence[Any], rerun: Rerun,
                              caches: list[Reached]) -> list[Any]:
        """Returns the states that there was time for. A cache may save so much that not all can be run."""
        least, share = _TIME_AFTER_A_CHANGE if self._changed else _TIME_WITHOUT_ONE
        seconds = least + share * (time.thread_time() - self._began)

        def in_time(action: Callable[[], object]) -> Callable[[], None]:
            deadline = time.thread_time() + seconds

            def before_run() -> None:
                if time.thread_time() > deadline:
                    raise _OutOfTime
                action()

            return before_run

        def go_back(moment: dict[Place, Contents]) -> None:
            for place in reversed(self._changed):
                place.put_back(moment.get(place, place.first))
            for cache, _ in caches:
                cache.cache_clear()

        as_now: list[tuple[Any, list[Any]]] = []
        with suppress(_OutOfTime):
            before_run = in_time(lambda: self.look(is_rerun=True))
            for state in _spread(suspects, states):
                as_now.append((state, rerun(state, before_run)))
        self.look(is_rerun=True)
        for moment in [{}, *self._moments]:
            with suppress(_OutOfTime):
                before_run = in_time(functools.partial(go_back, moment))
                for state, results in as_now:
                    if not native.have_same_contents(rerun(state, before_run), results):
                        names = [*self._names_of_changes(), *(name for _, name in caches)]
                        raise _refusal(*names, state=[state])
        for place in self._changed:
            place.put_back(place.last)
        return [state for state, _ in as_now]

    def _require_unread(self, states: Sequence[Any], rerun: Rerun) -> None:
        unsettled = [slot for slot, overwrites in self._overwrites.items() if overwrites > 1]
        wholes = [place for place, key in unsettled if key is _WHOLE]
        if not unsettled and not self._outside.iterators:
            return
        readers: list[str] = []
        masked = self._masked(unsettled, readers)
        names = [place.name if key is _WHOLE else place.name_of(key) for place, key in unsettled]

        def put_masks() -> None:
            for place, contents in masked:
                place.put_back(contents)

        for state in states:
            with suppress(_WasRead):
                results = rerun(state, put_masks)
            if readers or (names and isinstance(results[-1], Exception) and not self._fails(state, rerun)):
                raise _refusal(*readers or names, state=[state])
        for place in wholes:  # it is reached in a way that could not be masked
            if isinstance(place, Buffer) or place.has_changed():
                raise _refusal(place.name)

    def _fails(self, state: object, rerun: Rerun) -> bool:
        """Whether the state raises an exception even without the masks."""
        for place in self._outside.places:
            place.put_back(place.last)
        return isinstance(rerun(state, lambda: None)[-1], Exception)

    def _masked(self, unsettled: list[tuple[Place, Any]], readers: list[str]) -> list[tuple[Place, Contents]]:
        objects = {id(place.holder) for place, key in unsettled if key is _WHOLE}
        objects.update(id(iterator) for iterator, _ in self._outside.iterators)
        slots = set(unsettled)
        masked = []
        for place in self._outside.places:
            values = [_Unreadable(place.name_of(key), readers)
                      if id(value) in objects or (place, key) in slots else value
                      for key, value in zip(*place.last)]
            contents = Contents(place.last.keys, tuple(values))
            if not contents.is_same(place.last):
                masked.append((place, contents))
        return masked

    def _names_of_changes(self) -> Iterator[str]:
        for place in self._changed:
            first, last = dict(zip(*place.first)), dict(zip(*place.last))
            keys = [key for key in {**first, **last} if first.get(key, _WHOLE) is not last.get(key, _WHOLE)]
            keys += self._rewrites.get(place, ())
            yield from map(place.name_of, list(dict.fromkeys(keys))[:3]) if keys else [place.name]


def _has_lost(before: Contents, now: Contents) -> bool:
    if isinstance(before.keys, (range, bytes)):
        return len(now.keys) < len(before.keys)
    return not set(now.keys).issuperset(before.keys)


def _spread(suspects: list[Any], states: Sequence[Any]) -> Iterator[Any]:
    """The suspects, and then all states, in an order whose every beginning is spread over the game."""
    yield from suspects
    stride = min(len(states), 61)
    for offset in range(stride):
        yield from states[offset::stride]


def _refusal(*names: str, state: Sequence[Any] = ()) -> GameError:
    where = "".join(f"state {brief(each, 120)}: " for each in state)
    listed = ", ".join(f"`{name}`" for name in list(dict.fromkeys(names))[:3] if name) or "a global"
    return GameError(f"{where}the function changes {listed} and depends on that, so it does not repeat "
                     "itself when it is run again; keep what changes in the state, and return a new state in "
                     "place of changing the old one")
