"""How a run is broken off. These are no Exceptions, and the last one is kept, so that no handler can lose
one."""

from __future__ import annotations

from collections.abc import Collection

from .origins import where


class Signal(BaseException):
    raised: Signal | None = None

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        Signal.raised = self


class Looked(Signal):
    """Something needs a value that was sealed. Exploring starts again, with those of these sites left
    open."""

    def __init__(self, sites: Collection[int]) -> None:
        super().__init__()
        self.sites = sites


class Again(Signal):
    """Exploring starts again, with what has been learnt."""


class Impure(Signal):
    """A call cannot be solved as a game of its own."""


class Refusal(Signal):
    """The simulator cannot be followed."""

    def __init__(self, cause: str, way_round: str, place: str = "") -> None:
        super().__init__(f"{place or where()}: {cause}; {way_round}")
