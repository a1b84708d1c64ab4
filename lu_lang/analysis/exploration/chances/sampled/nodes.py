"""What can happen within one turn. A node holds for every Darkness, counted from the lightest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from lu_lang.analysis.exploration.chances.layers import Array
from lu_lang.analysis.exploration.conditions import Readings
from lu_lang.analysis.exploration.stepping.forks import Cues
from lu_lang.analysis.exploration.stepping.parts import Situation


@dataclass(eq=False)
class Node:
    onward: Sequence["Node"]
    height: int = field(init=False)
    draws: int = field(init=False)
    """The most treasure that the rest of the turn can bring."""

    def __post_init__(self) -> None:
        self.height = 1 + max([node.height for node in self.onward], default=0)
        self.draws = isinstance(self, Find) + max([node.draws for node in self.onward], default=0)

    @cached_property
    def rest_of_turn(self) -> dict["Node", None]:
        """It and all that can follow."""
        return {self: None} | {it: None for node in self.onward for it in node.rest_of_turn}

    def darkness_onward(self, depths: Array, ranges: Sequence[Array]) -> Iterable[Array]:
        """From a mask of the Darkness that can come here, one for each way on."""
        return [depths] * len(self.onward)


@dataclass(eq=False)
class Ending(Node):
    """The least and the most that it can be worth."""

    low: float
    high: float


@dataclass(eq=False)
class Lot(Node):
    chances: Array
    """By branch, kind of tile and Darkness. With no more than 0 and 1, the place decides."""

    def darkness_onward(self, depths: Array, ranges: Sequence[Array]) -> Iterable[Array]:
        return [*(self.chances.any(axis=1) & depths)]


@dataclass(eq=False)
class Meeting(Lot):
    """An encounter is drawn. The chances are those of a whole deck, and so only a guess."""

    matches: Array
    """By Darkness and card."""
    way_of: Array
    """By card, and last for none."""
    is_open: Array
    """By way and Darkness: whether any state of the deck leads there."""

    def darkness_onward(self, depths: Array, ranges: Sequence[Array]) -> Iterable[Array]:
        return [*(self.is_open & depths)]


@dataclass(eq=False)
class Stir(Node):
    deck: str
    discarded: int | None
    """How many cards go from its top. With None, it is shuffled with its discards."""


@dataclass(eq=False)
class Choice(Node):
    """The first way does the least."""

    is_the_partys: bool
    """Otherwise it isn't followed, as with how a fight goes."""
    cues: Sequence[Cues]


@dataclass(eq=False)
class Shift(Node):
    """Effects have moved the Darkness or the turn marker."""

    darkness: Array
    turns: int

    def darkness_onward(self, depths: Array, ranges: Sequence[Array]) -> Iterable[Array]:
        return [np.bincount(self.darkness[depths], minlength=len(depths)) > 0]


@dataclass(eq=False)
class Test(Node):
    """Quests are tested in a new room."""

    darkness: Array
    marker: int
    readings: Readings


@dataclass(eq=False)
class Due(Node):
    """A turn ends, and with it each quest that has no time left."""

    marker: int


@dataclass(eq=False)
class Another(Node):
    """The second way is taken if some other quest has just been finished."""


@dataclass(eq=False)
class Find(Node):
    """A treasure is drawn. Cards that don't bear take the first way."""

    ranges: int
    """Its place in `Course.ranges`."""
    way_of: Array
    is_withheld: Array
    """Both by card, and last for none. One that isn't followed may take the first way too."""

    @cached_property
    def ways(self) -> list[tuple[Array, Node]]:
        """The cards that take each later way."""
        return [(np.flatnonzero(self.way_of == at), it) for at, it in enumerate(self.onward) if at]

    def darkness_onward(self, depths: Array, ranges: Sequence[Array]) -> Iterable[Array]:
        matching = (ranges[self.ranges][:, cards].any(axis=1) for cards, _ in self.ways)
        return [depths, *(depths & it for it in matching)]


@dataclass(eq=False)
class Taken(Node):
    """The party gets the goal's quest, in a game whose engine holds that card."""


@dataclass(eq=False)
class Leave(Node):
    """The party has done all that it will in its room, but for looking ahead, and picks an exit."""

    situation: Situation
    marker: int


MET, MISSED, UNFOLLOWED = Ending((), 1, 1), Ending((), 0, 0), Ending((), 0, 1)
