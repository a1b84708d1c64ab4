"""Trees of chance and choice, and the limit on the work of growing them."""

from collections.abc import Hashable, Iterable
from enum import Enum, auto
from fractions import Fraction
from typing import Generic, NamedTuple, TypeVar

from lu_lang import progress

L = TypeVar("L", bound=Hashable)


class Decider(Enum):
    CHANCE = auto()
    PARTY = auto()
    UNKNOWN = auto()
    """It isn't followed, as with how a fight goes. A bracket spans every branch."""
    DECK = auto()
    """A forgetful deck gives a card, or one that changes nothing. That branch is the first."""


class Cue(NamedTuple):
    """An answer to one of the engine's questions, for playing the same way in the whole game."""

    question: Hashable
    answer: Hashable


Cues = tuple[Cue, ...]
SURE = Fraction(1)


class Unfollowed(NamedTuple):
    """A leaf after which anything may happen."""

    why: str


class Fork(Generic[L]):
    __slots__ = ("after", "branches", "decider", "leaves")

    def __init__(
        self,
        decider: Decider,
        branches: list[tuple[Fraction, Cues, "L | Fork[L]"]],
        after: tuple[Hashable, ...] = (),
    ) -> None:
        self.decider = decider
        self.branches = branches
        """Each with its chance, where chance decides. The party's first is to do least."""
        self.after = after
        """What has happened so far in its part of the turn."""
        self.leaves: dict[L, Cues] | None = None
        """Kept once they have been listed."""


def fork(
    decider: Decider,
    branches: Iterable[tuple[Fraction, Cues, L | Fork[L]]],
    after: tuple[Hashable, ...] = (),
) -> L | Fork[L]:
    """Branches that end alike are one. A lone branch is no fork, unless it needs its cues."""
    alike: dict[L | Fork[L], tuple[Fraction, Cues]] = {}
    for chance, cues, tree in branches:
        if tree in alike:
            chance, cues = chance + alike[tree][0], alike[tree][1]
        alike[tree] = chance, cues
    if len(alike) == 1 and not any(cues for _, cues in alike.values()):
        return next(iter(alike))
    return Fork(decider, [(chance, cues, tree) for tree, (chance, cues) in alike.items()], after)


class OutOfEffort(Exception):
    pass


class Effort:
    """Counted in steps of a search, so that an answer doesn't depend on the machine."""

    _BETWEEN_PULSES = 2_000

    def __init__(self, steps: int) -> None:
        self.left = steps
        self._pulse_at = steps - self._BETWEEN_PULSES

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfEffort
        if self.left < self._pulse_at:
            self._pulse_at = self.left - self._BETWEEN_PULSES
            progress.pulse()
