"""Explores a simulator under what is known of it. Whatever shows that to be wrong starts another attempt."""

from __future__ import annotations

import builtins
import re
import sys
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from .._extension import native
from .._settings import MAX_MEMORY
from .._steps import exact_rng
from .._values import GameError, LimitError, brief
from .._watch import Watch
from .helpers import helpers_for
from .keeper import Keeper
from .machine import Frame, Machine
from .origins import is_users, place_of_error
from .patches import Patches
from .play import Ending, Play, drawing_from
from .present import now
from .program import Program
from .recall import Recall
from .rewrite.facts import Lessons
from .sealed import Sealed
from .signals import Again, Impure, Looked, Refusal, Signal
from .stage import Stage
from .tallies import Tallies
from .uniform import RandomFraction
from .views import Views

MOST_ATTEMPTS = 500


class First(NamedTuple):
    snapshot: bytes
    forms: list[int]  # of its counters


class Settings(NamedTuple):
    bounds: bool | None  # False insists on fractions
    max_states: int
    max_paths: int
    max_memory: int | None  # MiB, of all that a question holds

    @property
    def mib(self) -> int:
        """For the states, and again for the exact numbers."""
        return self.max_memory or MAX_MEMORY

    def means(self, in_bounds: bool, watch: Watch | None) -> native.Means:
        fractions = native.Arithmetic.exact if self.bounds is False else native.Arithmetic.auto
        arithmetic = native.Arithmetic.bounds if in_bounds else fractions
        return native.Means(arithmetic, max(self.max_states, 20_000_000), self.mib << 20, watch)


class Experience(Lessons):
    def learn(self, signal: Signal) -> None:
        Signal.raised = None
        if isinstance(signal, Refusal):
            raise GameError(str(signal)) from None
        if isinstance(signal, Looked):
            self.opened.update(signal.sites)
            self.logs = {number: sites
                         for number, sites in self.logs.items() if self.opened.isdisjoint(sites)}


class Attempt(Patches):
    """Inside it, the user's functions have their rewritten code."""

    def __init__(self, stage: Stage, program: Program, experience: Experience, settings: Settings,
                 watch: Watch) -> None:
        super().__init__()
        self.stage, self.program, self.settings, self.watch = stage, program, settings, watch
        self.experience = experience
        self.machine = Machine(self._examine)
        self.search: native.Search | None = None
        self.views = Views()
        self.at_stop: Callable[[list[Frame]], None] | None = None
        self.on_error: Callable[[BaseException], None] = lambda error: None
        self.tallies = Tallies(experience)
        self._new_forks: Counter[tuple[str, int]] = Counter()

    def rewrite(self, more_helpers: dict[str, Any]) -> None:
        facts = self.facts = self.program.facts(self.experience)
        world = self.stage.world
        facts.has_default_dicts = "defaultdict" in facts.names or any(type(item) is defaultdict
                                                                      for item in world.places)
        sets = [world.names[id(item)].rpartition(".")[2]
                for item in world.objects.values() if type(item) in (set, frozenset)]
        facts.makes_sets |= bool(sets)
        sees_set_order = facts.makes_sets and self.program.may_see_set_order(sets)
        world.shapes.keep_set_order(sees_set_order)
        facts.blind_to_order |= set() if sees_set_order else {"set"}
        self.stage.prints_have_effects = facts.prints_have_effects
        cards = self.experience.site("cards")
        is_face_down = (
            facts.deals
            and not facts.matches_deeply
            and not self.program.without_source
            and cards not in self.experience.opened
        )
        self.set(now, "cards_site", cards if is_face_down else None)
        self.set(now, "compares_identity", facts.compares_identity or bool(self.program.without_source))
        self.set(now, "machine", self.machine)
        self.set(now, "lessons", self.experience)
        self.set(now, "decide", self._decide)
        self.helpers = {**helpers_for(self.machine, self.tallies, self.stage), **more_helpers}
        for name, helper in self.helpers.items():
            self.set(builtins, f"<{name}>", helper)
        self.program.install(facts, self.machine.points, self)

    def take_over(self) -> None:
        """Begins to keep the world's state."""
        keeper = self.keeper = Keeper(self.stage, self.tallies, now.compares_identity)
        self.snapshots = keeper.snapshots
        for helper in self.helpers.values():
            self.snapshots.pin(helper)
        if self.facts.makes_sets:
            keeper.on_class = self._steady_hash
            for kind in self.stage.world.classes:
                self._steady_hash(kind)
        self.enter_context(keeper.playing(self.experience.logs))
        self.recall = Recall(
            self.machine, self.snapshots, self.note_fork,
            lambda is_brief: self.settings.means(False, None if is_brief else self.watch))
        self.machine.recall = self.recall.result_of

    def _steady_hash(self, kind: Any) -> None:
        """Or else a set of new objects would have another order in each run, by their addresses."""
        if kind.__hash__ is object.__hash__:
            is_pinned = self.snapshots.is_pinned
            self.set(kind, "__hash__", lambda item: object.__hash__(item) if is_pinned(item) else 0)

    def _decide(self, player: str, moves: tuple[Any, ...], shown: dict[str, Any]) -> int:
        if self.recall.in_hand:
            raise Impure
        view, positions = self.views.number(player, moves, shown)
        return int((now.rng.maximize if player == "max" else now.rng.minimize)(positions, view))

    def first_state(self, stack: list[Frame]) -> First:
        first = self.snapshots.take(stack, True)
        if first is None:
            raise GameError(f"the simulator starts with a {self.keeper.obstacle}, which cannot be copied")
        return First(first, self.snapshots.forms())

    def new_search(self, first: First, end: Callable[[Any], Ending]) -> native.Search:
        self.search = native.Search(self.snapshots, Play(self.machine, end, self.note_fork, self.at_stop),
                                    *first, self.settings.max_paths, now.compares_identity)
        return self.search

    def explore(self, work: int) -> bool:
        """Goes on with the search until it has done so much in all. True if it is finished."""
        assert self.search is not None
        rng = exact_rng(now.compares_identity)
        try:
            with drawing_from(rng), Patches() as patches:
                patches.set(now, "is_exploring", True)
                is_finished = self.search.explore(rng, work, self.settings.max_states)
        except (Exception, SystemExit) as error:
            self.blame(error)
        return is_finished

    # ---- Learning where play forks

    def note_fork(self) -> None:
        """A path has forked again without a stop. That is right, and slow if it happens often."""
        frame: Any = sys._getframe(1)
        lines = self.experience.forking_lines
        while frame.f_code is not _GO_ON:
            line = frame.f_code.co_filename, frame.f_lineno
            if line not in lines and is_users(line[0]):
                self._new_forks[line] += 1
                if self._new_forks[line] > 30 + (self.search.work() if self.search else 0) // 4:
                    self._learn_forks()
            frame = frame.f_back

    def _learn_forks(self) -> NoReturn:
        self.experience.forking_lines.update(self._new_forks)
        raise Again

    # ---- What an exception means

    def _examine(self, error: BaseException) -> None:
        """A function of C may reject a stand-in by its class, without asking it anything."""
        self.on_error(error)
        text = str(error) if isinstance(error, (TypeError, ValueError, AttributeError)) else ""
        if ("FaceDownCard" in text or "dtype('O')" in text) and now.cards_site is not None:
            raise Looked([now.cards_site])
        if "RandomFraction" in text:
            RandomFraction([0, 1])._look(place=place_of_error(error))
        if "Sealed" in text:
            near = [value for frame, _ in traceback.walk_tb(error.__traceback__)
                    for value in frame.f_locals.values()
                    if is_users(frame.f_code.co_filename) and issubclass(type(value), Sealed)]
            if near:
                near[-1]._look()
            if not self.tallies.used <= self.experience.opened:
                raise Looked(self.tallies.used)

    def blame(self, error: BaseException) -> NoReturn:
        if Signal.raised:
            raise Signal.raised
        self._examine(error)
        self.stage.require_nothing_escaped()
        place = place_of_error(error)
        if isinstance(error, LimitError) and not re.search("paths|draws and decisions", str(error)):
            raise LimitError(f"{place}: {error}") from None
        if isinstance(error, LimitError):
            if self._new_forks:
                self._learn_forks()
            raise LimitError(f"{place}: {self._too_many_paths(str(error))}") from None
        if isinstance(error, GameError):
            if "run again" in str(error):
                raise GameError(f"{place}: it did something else when it was run again with the same draws; "
                                "let it depend on its variables and `random` alone") from None
            raise GameError(f"{place}: {error}") from None
        if isinstance(error, MemoryError):
            raise LimitError("the process is out of memory; bound what grows, or allow it more") from None
        raise GameError(f"{place}: some plays raise {brief(error)} here; mend that, or catch it") from error

    def _too_many_paths(self, message: str) -> str:
        cause = ("its draws go on without a statement at which play can stop"
                 if "draws and decisions" in message else
                 f"its draws can fall in more than {self.settings.max_paths:,} ways between two statements")
        if self.program.without_source:
            return (f"{cause}, and the source of {self.program.without_source[0]}() cannot be found or has "
                    "changed; define it in a file or a notebook, and import it afresh")
        if self.keeper.obstacle:
            return (f"{cause}, since a {self.keeper.obstacle} is in use that cannot be copied; use a list in "
                    "its place")
        return f"{cause}; draw fewer at a time, in a loop that keeps only what matters, or raise max_paths="


_GO_ON = Play.go_on.__code__
